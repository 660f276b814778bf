//! `--help` and the reference page, both from the table of options.

use super::{BUILD, COMMANDS, Command, HELP, print};
use crate::options::TOPICS;
use crate::options::spec::{Effect, Spec, own};

const WIDTH: usize = 100;
const HELP_COLUMN: usize = 32;

const BUILD_FORMS: &str = "jkiln [OPTIONS] -jar JAR [OUTPUT]
jkiln [OPTIONS] [-cp PATH] CLASS [OUTPUT]
jkiln [OPTIONS] [-cp PATH] FILE.java... [CLASS]";

pub const COMMAND: Command = Command {
    name: "help",
    operands: &[],
    help: "Describe the commands and options",
    options: &[own("--markdown", "As the reference page, with the options that do nothing or are refused")],
    takes_build_options: false,
    run: |request| print(&if request.options.own("--markdown").is_some() { page() } else { overview() }),
};

pub fn usage(command: &Command) -> String {
    let options = command.options.iter().map(|spec| format!("[{}]", spec.usage));
    let rest = command.takes_build_options.then(|| "BUILD-ARGUMENTS...".to_owned());
    let start = ["jkiln", command.name].into_iter().chain(command.operands.iter().copied());
    start.map(str::to_owned).chain(options).chain(rest).collect::<Vec<_>>().join(" ")
}

pub fn of_command(command: &Command) -> String {
    if command.name == BUILD.name {
        return overview();
    }
    let options: String = command.options.iter().chain([&HELP]).map(|it| row(it.usage, it.help)).collect();
    format!("{}.\n\nUsage: {}\n\n{options}", wrapped(command.help, 0), usage(command))
}

fn overview() -> String {
    let mut text = format!("{}.\n\nUsage: {}\n\n", BUILD.help, BUILD_FORMS.replace('\n', "\n       "));
    text += &row("@FILE", "Stands for the arguments in the file");
    text.extend(BUILD.options.iter().chain([&HELP]).map(|spec| row(spec.usage, spec.help)));
    text += "\nCommands\n";
    text.extend(COMMANDS.iter().map(|it| row(&[&[it.name], it.operands].concat().join(" "), it.help)));
    for topic in TOPICS {
        let working =
            topic.specs.iter().filter(|it| !matches!(it.effect, Effect::Unneeded | Effect::Refused));
        let rows: String = working.map(|spec| row(spec.usage, spec.help)).collect();
        if !rows.is_empty() {
            text += &format!("\n{}\n{rows}", topic.title);
        }
    }
    text + "\n`jkiln help --markdown` also lists the options of native-image that do nothing here, or are refused.\n"
}

fn row(term: &str, help: &str) -> String {
    let width = HELP_COLUMN - 2;
    let gap = if term.chars().count() + 2 > width { format!("\n{:HELP_COLUMN$}", "") } else { String::new() };
    format!("  {term:width$}{gap}{}\n", wrapped(help, HELP_COLUMN))
}

/// For a first line that is at `indent` already.
fn wrapped(markdown: &str, indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in markdown.replace('`', "").split(' ') {
        match lines.last_mut() {
            Some(line) if indent + line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join(&format!("\n{:indent$}", ""))
}

fn page() -> String {
    let mut text = format!(
        "# Options\n\n`jkiln help --markdown > docs/options.md` writes this page. [Command line](command-line.md) tells \
         where arguments come from.\n\n```text\n{BUILD_FORMS}\n```\n\nIn a name, `±` stands for `+` or `-`. The last \
         setting wins. A *refused* option ends the build with exit code 20.\n\n## Commands\n\n\
         | Command | Meaning |\n|---|---|\n"
    );
    for command in COMMANDS {
        let options: String =
            command.options.iter().map(|it| format!(". `{}`: {}", it.usage, it.help)).collect();
        text += &table_row(&usage(command), &[command.help, &options].concat());
    }
    for topic in TOPICS {
        text += &format!("\n## {}\n\n| Option | Meaning |\n|---|---|\n", topic.title);
        text.extend(topic.specs.iter().map(|spec| table_row(spec.usage, &meaning(spec))));
    }
    text
}

fn meaning(spec: &Spec) -> String {
    match spec.effect {
        Effect::Unneeded => format!("*Does nothing.* {}", spec.help),
        Effect::Refused => format!("*Refused.* {}", spec.help),
        _ => spec.help.into(),
    }
}

fn table_row(term: &str, help: &str) -> String {
    format!("| `{}` | {} |\n", term.replace('|', "\\|"), help.replace('|', "\\|"))
}
