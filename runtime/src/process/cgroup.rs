//! The limits that control groups put on this process.

use std::path::Path;

/// The contents of a file of the process's group and of each group above it, for each of their limits
/// applies. `controller` is such as `memory`; the two names are the file's under versions 2 and 1.
pub fn read(controller: &str, unified_file: &str, legacy_file: &str) -> Vec<String> {
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    read_under(Path::new("/sys/fs/cgroup"), &membership, controller, [unified_file, legacy_file])
}

fn read_under(root: &Path, membership: &str, controller: &str, [unified, legacy]: [&str; 2]) -> Vec<String> {
    let mut values = Vec::new();
    for line in membership.lines() {
        let mut parts = line.splitn(3, ':').skip(1);
        let (Some(controllers), Some(group)) = (parts.next(), parts.next()) else { continue };
        let (mount, file) = match controllers {
            "" => (root.to_owned(), unified),
            _ if controllers.split(',').any(|name| name == controller) => (root.join(controller), legacy),
            _ => continue,
        };
        // A container may see its own group as the mount's root, where the walk ends.
        for folder in Path::new(group.trim_start_matches('/')).ancestors() {
            values.extend(
                std::fs::read_to_string(mount.join(folder).join(file)).map(|text| text.trim().to_owned()),
            );
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_level_of_both_versions() {
        let root = tempfile::tempdir().unwrap();
        for (path, value) in
            [("a/b/max", "max\n"), ("a/max", "7\n"), ("memory/limit", "9\n"), ("cpu/c/limit", "1")]
        {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, value).unwrap();
        }
        let read = |membership| read_under(root.path(), membership, "memory", ["max", "limit"]);
        assert_eq!(read("0::/a/b\n"), ["max", "7"]);
        assert_eq!(read("3:cpu,cpuacct:/c\n2:memory:/unseen/group\n"), ["9"]);
    }
}
