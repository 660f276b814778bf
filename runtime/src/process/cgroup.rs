//! The limits that control groups put on this process.

/// The contents of a file of the process's group and of each group above it, for each of their limits
/// applies. `controller` is such as `memory`; the two names are the file's under versions 2 and 1.
pub fn read(controller: &str, unified_file: &str, legacy_file: &str) -> Vec<String> {
    if super::options().flag("UseContainerSupport") == Some(false) {
        return Vec::new();
    }
    let membership = read_file(&["/proc/self/cgroup"]).unwrap_or_default();
    read_under("/sys/fs/cgroup", &membership, controller, [unified_file, legacy_file])
}

fn read_under(root: &str, membership: &str, controller: &str, [unified, legacy]: [&str; 2]) -> Vec<String> {
    let mut values = Vec::new();
    for line in membership.split('\n') {
        let mut parts = line.splitn(3, ':').skip(1);
        let (Some(controllers), Some(group)) = (parts.next(), parts.next()) else { continue };
        let (mount, file) = match controllers {
            "" => ("", unified),
            _ if controllers.split(',').any(|name| name == controller) => (controller, legacy),
            _ => continue,
        };
        // A container may see its own group as the mount's root, where the walk ends.
        let mut next = Some(group.strip_suffix('/').unwrap_or(group));
        while let Some(folder) = next {
            let text = read_file(&[root, "/", mount, folder, "/", file]);
            values.extend(text.map(|text| text.trim_ascii().to_owned()));
            next = folder.bytes().rposition(|byte| byte == b'/').and_then(|end| folder.get(..end));
        }
    }
    values
}

/// Every executable has this code, and would be larger with the standard library's files and paths.
fn read_file(path: &[&str]) -> Option<String> {
    let (path, mut text, mut buffer) = (path.concat() + "\0", Vec::new(), [0_u8; 512]);
    // SAFETY: the path is terminated, the length is the buffer's, and the descriptor is this function's own.
    unsafe {
        let file =
            Some(libc::open(path.as_ptr().cast(), libc::O_RDONLY | libc::O_CLOEXEC)).filter(|&it| it >= 0)?;
        while let count @ 1.. = libc::read(file, buffer.as_mut_ptr().cast(), buffer.len()) {
            text.extend_from_slice(buffer.get(..count as usize)?);
        }
        libc::close(file);
    }
    String::from_utf8(text).ok()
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
        let read =
            |membership| read_under(root.path().to_str().unwrap(), membership, "memory", ["max", "limit"]);
        assert_eq!(read("0::/a/b\n"), ["max", "7"]);
        assert_eq!(read("2:memory:/\n"), ["9"]);
        assert_eq!(read("3:cpu,cpuacct:/c\n2:memory:/unseen/group\n"), ["9"]);
    }
}
