//! Keeps the cache within its limit.

use crate::{Cache, DRAFT, Name, folder};
use std::fs;
use std::path::Path;
use std::time::Duration;

/// No build takes this long. A draft that is older was left by a killed one, and a folder that was used longer ago
/// is no longer being read.
const LONGEST_BUILD: Duration = Duration::from_secs(3600);

impl Cache {
    /// Removes the entries that were used longest ago. It leaves alone whatever it did not write.
    pub(crate) fn evict(&self) {
        let mut entries = Vec::new();
        for child in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let (Ok(name), Ok(metadata)) = (child.file_name().into_string(), child.metadata()) else {
                continue;
            };
            let age = metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
            if name.starts_with(DRAFT) && age > LONGEST_BUILD {
                remove(&child.path());
            } else if Name::is_like(&name) {
                let size = if metadata.is_dir() { folder::size(&child.path()) } else { metadata.len() };
                let may_be_in_use = metadata.is_dir() && age < LONGEST_BUILD;
                entries.push((!may_be_in_use, age, size, child.path()));
            }
        }
        entries.sort_unstable();
        let mut total = 0u64;
        for (may_go, _, size, path) in entries {
            total = total.saturating_add(size);
            if may_go && total > self.limit {
                remove(&path);
                total -= size;
            }
        }
    }
}

/// Another build may have been quicker, or the folder may be read-only.
pub(crate) fn remove(entry: &Path) {
    _ = fs::remove_file(entry).or_else(|_| fs::remove_dir_all(entry));
}
