//! `why` and `flows`, which analyze a program and answer a question about it.

use super::Command;
use crate::driver;
use crate::explain::{Format, Question};
use crate::options::spec::own;

pub const WHY: Command = Command {
    name: "why",
    operands: &["TARGET"],
    help: "Tell why a method, class, field or resource is in the executable, such as `Main.helper`, \
           `'Main.helper(I)V'`, `java.util.HashMap` or `data/a.txt`. The exit code is 1 if it is not",
    options: &[],
    takes_build_options: true,
    run: |request| {
        let target = request.operands[0].display().to_string();
        driver::run(request.options, Some(&Question::Why { target }))
    },
};

pub const FLOWS: Command = Command {
    name: "flows",
    operands: &["METHOD"],
    help: "Print a method's type-flow graph. The exit code is 1 if it is not reachable",
    options: &[
        own("--format text|dot|json", "The default is `text`"),
        own("--depth COUNT", "Also print the methods that are up to so many calls away"),
    ],
    takes_build_options: true,
    run: |request| {
        let formats = [("text", Format::Text), ("dot", Format::Dot), ("json", Format::Json)];
        let question = Question::Flows {
            method: request.operands[0].display().to_string(),
            format: request.options.own("--format").map_or(Ok(Format::Text), |it| it.choice(&formats))?,
            depth: request.options.own("--depth").map_or(Ok(0), |it| it.number())?,
        };
        driver::run(request.options, Some(&question))
    },
};
