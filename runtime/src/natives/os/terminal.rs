//! What `java.io.Console` needs.

use super::calls::{Record, call};
use crate::api::{Mutator, Result, natives};

natives!(
    mod java_io_Console {
        /// One bit for each standard descriptor that is a terminal.
        fn ttyStatus() -> i32 {
            (0..=libc::STDERR_FILENO).filter(|&fd| call!(isatty(fd)) == Ok(1)).map(|fd| 1 << fd).sum()
        }
    }

    mod jdk_internal_io_JdkConsoleImpl {
        /// Returns the previous setting.
        fn echo(m: &mut Mutator, on: bool) -> Result<bool> {
            let mut settings = libc::termios::blank();
            call!(m, tcgetattr(libc::STDIN_FILENO, &mut settings))?;
            let was_on = settings.c_lflag & libc::ECHO != 0;
            settings.c_lflag = settings.c_lflag & !libc::ECHO | if on { libc::ECHO } else { 0 };
            call!(m, tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &settings))?;
            Ok(was_on)
        }
    }
);
