//! The output file, which changes only once the whole build has succeeded.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::program::is_input_file;
use super::{Error, scratch};

pub struct Output {
    path: PathBuf,
    /// Beside the output, so that a rename can replace that in one step.
    draft: TempPath,
}

impl Output {
    pub fn prepare<'a>(
        path: PathBuf,
        mut inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<Output, Error> {
        if let Ok(existing) = fs::canonicalize(&path) {
            if !existing.is_file() {
                return Err(refusal(
                    &path,
                    if existing.is_dir() { "it is a folder" } else { "it is not a regular file" },
                ));
            }
            if inputs.any(|input| fs::canonicalize(input).is_ok_and(|input| input == existing)) {
                return Err(refusal(&path, "it is one of the inputs"));
            }
            if is_input_file(&existing) {
                return Err(refusal(&path, "it is an existing source, class or jar file"));
            }
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(refusal(&path, format!("there is no folder {}", folder.display())));
        }
        let probe =
            NamedTempFile::with_prefix_in(".jkiln-", folder).map_err(|cause| refusal(&path, cause.kind()))?;
        let draft = probe.into_temp_path();
        scratch::remove_on_signal(&draft);
        // Only the name is kept until the end, so that even a build that is killed leaves nothing behind.
        fs::remove_file(&draft).map_err(|cause| refusal(&path, cause))?;
        Ok(Output { path, draft })
    }

    /// Where the pipeline writes the executable.
    pub fn draft(&self) -> &Path {
        &self.draft
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the executable's path and size.
    pub fn install(self) -> Result<(PathBuf, u64), Error> {
        let installed = fs::rename(self.draft(), &self.path).and_then(|()| fs::metadata(&self.path));
        let size = installed.map_err(|cause| refusal(&self.path, cause))?.len();
        Ok((self.path, size))
    }
}

fn refusal(path: &Path, cause: impl Display) -> Error {
    Error::Output { path: path.to_owned(), cause: cause.to_string() }
}
