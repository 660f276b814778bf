//! What `/proc` says about processes, for `ProcessHandle`.

use super::calls::call;
use super::clock::NANOSECONDS_PER_SECOND;
use super::encoding::{new_optional_text, new_texts};
use super::users;
use crate::api::{Array, Handle, Mutator, Objects, Result, Text, natives};
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;

/// The unit of times in `/proc`, which Linux fixes whatever its own tick.
const TICKS_PER_SECOND: i64 = 100;

/// In milliseconds since 1970. Read once, since it follows the clock, and start times tell processes apart.
static BOOT_TIME: LazyLock<i64> = LazyLock::new(|| {
    let statistics = fs::read_to_string("/proc/stat").unwrap_or_default();
    1000 * statistics.lines().find_map(|line| line.strip_prefix("btime ")?.parse::<i64>().ok()).unwrap_or(0)
});

#[derive(Debug, PartialEq, Eq)]
struct Status {
    parent: i64,
    processor_ticks: i64,
    start_ticks: i64,
}

impl Status {
    fn read(id: i64) -> Option<Status> {
        Status::parse(&String::from_utf8_lossy(&fs::read(format!("/proc/{id}/stat")).ok()?))
    }

    fn parse(line: &str) -> Option<Status> {
        // The second field is the name, which may hold spaces and brackets.
        let fields: Vec<_> = line.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
        Some(Status { parent: field(4)?, processor_ticks: field(14)? + field(15)?, start_ticks: field(22)? })
    }

    fn start_time(&self) -> i64 {
        *BOOT_TIME + self.start_ticks * 1000 / TICKS_PER_SECOND
    }

    /// The process, unless its id has been reused. A start time of zero matches any.
    fn read_if_started_at(id: i64, start_time: i64) -> Option<Status> {
        Status::read(id).filter(|status| start_time == 0 || status.start_time() == start_time)
    }
}

/// Every process if `parent` is zero.
fn children(parent: i64) -> Vec<(i64, Status)> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter_map(|id| Some((id, Status::read(id)?)))
        .filter(|(_, status)| parent == 0 || status.parent == parent)
        .collect()
}

natives!(
    mod java_lang_ProcessHandleImpl {
        fn getCurrentPid0() -> i64 {
            std::process::id().into()
        }

        fn isAlive0(m: &mut Mutator, id: i64) -> i64 {
            m.blocking(|| Status::read(id).map_or(-1, |status| status.start_time()))
        }

        fn parent0(m: &mut Mutator, id: i64, start_time: i64) -> i64 {
            m.blocking(|| Status::read_if_started_at(id, start_time)).map_or(-1, |status| status.parent)
        }

        fn destroy0(m: &mut Mutator, id: i64, start_time: i64, forcibly: bool) -> bool {
            let signal = if forcibly { libc::SIGKILL } else { libc::SIGTERM };
            m.blocking(|| {
                Status::read_if_started_at(id, start_time).is_some() && call!(kill(id as i32, signal)).is_ok()
            })
        }

        /// Returns how many there are, which may be more than fit.
        fn getProcessPids0(
            m: &mut Mutator,
            parent: i64,
            ids: Handle<Array<i64>>,
            parents: Option<Handle<Array<i64>>>,
            start_times: Option<Handle<Array<i64>>>,
        ) -> i32 {
            let rows: Vec<_> = m.blocking(|| {
                children(parent)
                    .iter()
                    .map(|(id, status)| [*id, status.parent, status.start_time()])
                    .collect()
            });
            for (column, array) in [Some(ids), parents, start_times].into_iter().enumerate() {
                if let Some(array) = array {
                    m.slice_mut(array).iter_mut().zip(&rows).for_each(|(cell, row)| *cell = row[column]);
                }
            }
            rows.len() as i32
        }
    }

    mod java_lang_ProcessHandleImpl_Info {
        fn readStartTime(m: &mut Mutator, id: i64) -> i64 {
            java_lang_ProcessHandleImpl::isAlive0(m, id)
        }

        fn readProcessorTime(m: &mut Mutator, id: i64) -> i64 {
            let status = m.blocking(|| Status::read(id));
            status.map_or(-1, |status| status.processor_ticks * (NANOSECONDS_PER_SECOND / TICKS_PER_SECOND))
        }

        fn readUser(m: &mut Mutator, id: i64) -> Result<Option<Handle<Text>>> {
            let user = m.blocking(|| users::user(fs::metadata(format!("/proc/{id}")).ok()?.uid()).ok());
            new_optional_text(m, user.map(|user| user.name))
        }

        fn readExecutable(m: &mut Mutator, id: i64) -> Result<Option<Handle<Text>>> {
            let path = m.blocking(|| fs::read_link(format!("/proc/{id}/exe")).ok());
            new_optional_text(m, path.map(|path| path.into_os_string().into_vec()))
        }

        fn readCommandLine(m: &mut Mutator, id: i64) -> Result<Handle<Objects<Text>>> {
            let block = m.blocking(|| fs::read(format!("/proc/{id}/cmdline"))).unwrap_or_default();
            new_texts(
                m,
                block.split(|&byte| byte == 0).take_while(|word| !word.is_empty()).collect::<Vec<_>>(),
            )
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_look_like_fields() {
        let line = "77 (a) S 9 (b) R 12 77 77 0 -1 4194304 90 0 0 0 30 4 0 0 20 0 1 0 5150 2306048";
        assert_eq!(Status::parse(line), Some(Status { parent: 12, processor_ticks: 34, start_ticks: 5150 }));
    }

    #[test]
    fn this_process_is_among_its_parents_children() {
        let family = children(std::os::unix::process::parent_id().into());
        assert!(family.iter().any(|(id, _)| *id == i64::from(std::process::id())));
    }
}
