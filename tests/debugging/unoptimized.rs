//! At `-O0`, where every line is a stop and every local has a value.

use crate::executables::{CLASSES, UNOPTIMIZED, output_of, verify};
use crate::gdb::session;
use crate::harness;
use std::process::Command;

#[test]
fn llvm_accepts_it() {
    verify(&UNOPTIMIZED);
}

#[test]
fn prints_values_of_every_kind() {
    session(
        &UNOPTIMIZED,
        &[
            ("break «Main.java values»", "Breakpoint 1"),
            (
                "run word",
                "Main.values (one=1, word=\"word\") at «Main.java values»\n…System.out.println(point.scaled",
            ),
            (
                "bt",
                "#1 …Main.tour (one=1, word=\"word\") at «Main.java calls values»\n#2 …Main.main (args=java.lang.String[1] = {...}) at «Main.java calls tour»",
            ),
            ("print flag", "= true"),
            ("print small", "= -1\n"),
            ("print letter", "'w'"),
            ("print medium", "= 300"),
            ("print large", "= 1099511627776"),
            ("print single", "= 0.25"),
            ("print real * 2", "= -5"),
            ("print constant", "= 42"),
            ("print wide", "= \"word€\""),
            ("print numbers", "= int[3] = {1, 2, 3}"),
            ("print numbers.length + numbers[1]", "= 5"),
            ("print numbers[3]", "Index 3 out of bounds for length 3"),
            ("print words", "= java.lang.String[3] = {\"word\", null, \"literal\"}"),
            ("print words[2]", "= \"literal\""),
            ("print grid", "= long[2][] = {long[2] = {1, 2}, long[1] = {3}}"),
            ("print grid[0][1]", "= 2"),
            ("print missing", "= null"),
            ("print $address(missing) == 0 && $address(numbers) != 0", "= true"),
            (
                "print point",
                "= Main$Point@0x… = {id = 0, x = 3, y = 0.5, label = \"word\", next = Main$Point@0x",
            ),
            ("print point.next.next.x", "= 3"),
            ("print point.next == shape && point.label != null", "= true"),
            ("print shape", "= Main$Point@0x…x = 3"),
            ("print $java(shape).label", "= \"word\""),
            ("print boxed", "= 1000"),
            ("print colour", "= GREEN"),
            ("print list", "= java.util.ArrayList@0x… = {\"word\", \"b\"}"),
            ("print map", "= {[\"word\"] = 1}"),
            ("print greeting", "= \"hello\""),
            ("print 'Main.visits'", "= 0"),
            ("print LIMIT", "= 3"),
            ("ptype point", "struct Main$Point {…int x;…double y;…java.lang.String *label;"),
            ("step", "Main$Point.scaled (this=Main$Point@0x… = {...}, factor=2) at «Main.java scaled»"),
            ("print x + this.x", "= 6"),
            ("next", "// calls twice"),
            ("print visits", "= 1"),
            ("step", "Main$Point.twice (this=Main$Point@0x…) at «Main.java twice»"),
            ("up 2", "Main.values (one=1, word=\"word\")"),
            ("print words[0]", "= \"word\""),
        ],
    );
}

#[test]
fn steps_by_lines() {
    session(
        &UNOPTIMIZED,
        &[
            ("break Main.sum", "Breakpoint 1"),
            ("run word", "Main.sum (count=3) at «Main.java sum 1»"),
            ("info locals", "No locals."),
            ("next", "// sum 2"),
            ("next", "// sum 3"),
            ("next", "// sum 4"),
            ("next", "// sum 2"),
            ("print square", "No symbol"),
            ("next", "// sum 3"),
            ("break «Main.java sum 4» if i == 2", "Breakpoint 2"),
            ("continue", "«Main.java sum 4»"),
            ("info locals", "square = 4\ni = 2\ntotal = 1\n"),
            ("next 2", "// sum 5"),
            ("finish", "Main.tour (one=1, word=\"word\") at «Main.java calls sum»…Value returned is $1 = 5"),
            ("next", "// calls guarded"),
            ("tbreak «Main.java applies»", "breakpoint 3"),
            ("continue", "Main$Apply.twice (function=Main$$Lambda"),
            ("step", "Main.lambda$tour$0 (one=1, value=40) at «Main.java in lambda»"),
            ("advance «Main.java runs a task»", "Main$Apply.all"),
            ("step", "Main$$Lambda"),
            ("step", "Main.lambda$tour$1 (word=\"word\", one=1) at «Main.java in task»"),
            ("tbreak «Main.java runs a task»", "breakpoint 4"),
            ("continue", "Main$Apply.all"),
            ("step", "Main.lambda$tour$2 () at «Main.java in small task»"),
            ("tbreak Main.many", "breakpoint 5"),
            (
                "continue",
                "Main.many (a=1, b=2, c=3.5, d=4, e=5, f=6, g=7, h=8, i=\"word\") at «Main.java many»",
            ),
            ("continue", "exited normally"),
        ],
    );
}

#[test]
fn follows_exceptions() {
    session(
        &UNOPTIMIZED,
        &[
            ("tbreak jkiln.vm.Faults.nullPointer", "breakpoint 1"),
            ("break «Main.java finally»", "Breakpoint 2"),
            ("run word", "jkiln.vm.Faults.nullPointer"),
            ("up", "Main.guarded (text=null) at «Main.java may fail»"),
            ("print witness", "{7}"),
            ("next", "catch (NullPointerException failure)"),
            ("next", "// caught"),
            ("print failure", "java.lang.NullPointerException@0x"),
            // As without `-g`.
            ("next", "because \"<parameter1>\" is null"),
            ("continue", "Main.guarded (text=null) at «Main.java finally»"),
            ("continue", "Main.guarded (text=\"word\") at «Main.java finally»"),
            ("continue", "exited normally"),
            ("break jkiln_throw", "Breakpoint 3"),
            ("run fail", "jkiln_throw"),
            ("up", "Main.fail (reason=\"fail\") at «Main.java throws»"),
        ],
    );
}

#[test]
fn stops_at_a_crash() {
    session(
        &UNOPTIMIZED,
        &[
            ("break «Main.java scaled»", "Breakpoint 1"),
            ("run word", "Main$Point.scaled"),
            ("set $pc = 8", ""),
            ("continue", "The program has crashed"),
            ("bt", "<signal handler called>"),
        ],
    );
}

#[test]
fn locals_keep_what_the_interpreter_keeps() {
    let mut java = Command::new(harness::JDK.tool("java"));
    let expected =
        output_of(java.args(["-Xint", "-XX:+UseSerialGC", "-cp"]).arg(&*CLASSES).args(["Main", "lifetimes"]));
    assert!(expected.contains("unused kept") && expected.contains("oneBranch collected"));
    assert_eq!(output_of(Command::new(&*UNOPTIMIZED).arg("lifetimes")), expected);
}
