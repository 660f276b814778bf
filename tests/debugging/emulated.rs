//! An executable for the other processor, which gdb reaches through QEMU.

use crate::emulation::{OTHER, emulator, target_option};
use crate::executables::{from_classes, verify};
use crate::gdb::session;
use std::process::Stdio;

#[test]
#[cfg_attr(not(has_both_targets), ignore = "jkiln lacks the other runtime")]
fn gdb_works_through_an_emulator() {
    let executable = from_classes("emulated", &["-g", "-O0", "--static", &target_option(OTHER)]);
    verify(&executable);
    // A socket's path must be short.
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("gdb");
    let mut qemu = emulator(OTHER);
    let qemu = KillOnDrop(
        qemu.arg("-g").arg(&socket).arg(&executable).arg("word").stdout(Stdio::null()).spawn().unwrap(),
    );
    for _ in (0..1000).take_while(|_| !socket.exists()) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    session(
        &executable,
        &[
            (&format!("target remote {}", socket.display()), ""),
            ("break «Main.java values»", "Breakpoint 1"),
            ("continue", "Main.values (one=1, word=\"word\") at «Main.java values»"),
            ("bt", "Main.tour (one=1, word=\"word\") at «Main.java calls values»…jkiln.vm.Launcher.run"),
            ("info locals", "point = Main$Point@0x…numbers = int[3] = {1, 2, 3}…real = -2.5"),
            ("step", "Main$Point.scaled (this=Main$Point@0x… = {...}, factor=2) at «Main.java scaled»"),
            ("python steps = 150; exec(open('whole_stacks.py').read())", "broken: []"),
            ("tbreak «Main.java may fail»", "breakpoint 2"),
            ("continue", "Main.guarded (text=null)"),
            ("next", "catch (NullPointerException failure)"),
            ("break java.io.PrintStream.println", "Breakpoint 3"),
            ("continue", "java.io.PrintStream.println (this=java.io.PrintStream@0x…\"Cannot invoke"),
        ],
    );
    drop(qemu);
}

struct KillOnDrop(std::process::Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
