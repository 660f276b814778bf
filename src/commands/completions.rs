//! Completion for shells, from the table of options.

use super::{BUILD, COMMANDS, Command, HELP, print};
use crate::options::spec::{Effect, Form, Spec};
use crate::options::{self, TOPICS};

pub const COMMAND: Command = Command {
    name: "completions",
    operands: &["bash|zsh|fish"],
    help: "Print the script that makes a shell complete jkiln's arguments",
    options: &[],
    takes_build_options: false,
    run: |request| match request.operands[0].to_str() {
        Some("bash") => print(&bash()),
        Some("zsh") => print(&zsh()),
        Some("fish") => print(&fish()),
        _ => {
            let what = format!("cannot complete for {}", request.operands[0].display());
            Err(options::Error::new(what, "jkiln does not know that shell", "name bash, zsh or fish").into())
        }
    },
};

fn specs() -> impl Iterator<Item = &'static Spec> {
    let own = COMMANDS.iter().chain([&BUILD]).flat_map(|command| command.options).chain([&HELP]);
    let table = TOPICS.iter().flat_map(|topic| topic.specs);
    own.chain(table).filter(|spec| !matches!(spec.effect, Effect::Unneeded | Effect::Refused))
}

fn choices(spec: &Spec) -> impl Iterator<Item = &'static str> + use<> {
    let placeholder = spec.placeholder();
    placeholder.split('|').filter(|_| placeholder.contains('|'))
}

/// Every word that starts with a dash, with the first sentence of its help.
fn words() -> Vec<(String, &'static str)> {
    let mut words = Vec::new();
    for spec in specs() {
        let help = spec.help.split(". ").next().unwrap_or_default();
        for name in spec.names() {
            if spec.form() != Form::Equals {
                words.push((name, help));
            } else if choices(spec).next().is_none() {
                words.push((format!("{name}="), help));
            } else {
                words.extend(choices(spec).map(|choice| (format!("{name}={choice}"), help)));
            }
        }
    }
    words
}

/// The words after which only certain others can come.
fn followers() -> Vec<(String, String)> {
    let separate = specs().filter(|spec| matches!(spec.form(), Form::Separate(_)));
    let of_options = separate.flat_map(|spec| spec.names().map(|name| (name, spec.placeholder())));
    let of_commands = COMMANDS.iter().filter_map(|it| Some((it.name.to_owned(), *it.operands.first()?)));
    let with_choices = of_options.chain(of_commands).filter(|(_, next)| next.contains('|'));
    with_choices.map(|(word, next)| (word, next.replace('|', " "))).collect()
}

fn command_names() -> String {
    COMMANDS.iter().map(|command| command.name).collect::<Vec<_>>().join(" ")
}

fn option_names() -> String {
    words().into_iter().map(|(word, _)| word).collect::<Vec<_>>().join(" ")
}

/// Bash ends its words at `:` and `=`, so the script finds the whole word and drops what bash has passed.
fn bash() -> String {
    let cases: String =
        followers().iter().map(|(word, next)| format!("        {word}) words='{next}' ;;\n")).collect();
    format!(
        r#"_jkiln() {{
    local line=${{COMP_LINE:0:COMP_POINT}} words=
    local word=${{line##* }}
    [ "$COMP_CWORD" = 1 ] && words='{}'
    [[ $word == -* ]] && words='{}'
    case $3 in
{cases}    esac
    COMPREPLY=($(compgen -W "$words" -- "$word"))
    [[ ${{COMPREPLY[0]}} == *= ]] && compopt -o nospace 2>/dev/null
    COMPREPLY=("${{COMPREPLY[@]#"${{word%"$2"}}"}}")
    [[ $COMP_CWORD == 1 && $word != -* ]] && mapfile -t -O ${{#COMPREPLY[@]}} COMPREPLY < <(compgen -f -- "$2")
    return 0
}}
complete -o default -o filenames -F _jkiln jkiln
"#,
        command_names(),
        option_names()
    )
}

fn zsh() -> String {
    let cases: String = followers()
        .iter()
        .map(|(word, next)| format!("        {word}) compadd {next}; return ;;\n"))
        .collect();
    format!(
        r#"#compdef jkiln
_jkiln() {{
    local -a names=({})
    case $words[CURRENT-1] in
{cases}    esac
    if [[ $PREFIX == -* ]] && ! compset -P 1 '*='; then
        compadd -S '' -- ${{(M)names:#*=}}
        compadd -- ${{names:#*=}}
    else
        (( CURRENT == 2 )) && compadd {}
        _files
    fi
}}
compdef _jkiln jkiln
"#,
        option_names(),
        command_names()
    )
}

fn fish() -> String {
    let line = |condition: &str, words: &str, help: &str| {
        let help = help.replace(['`', '\\'], "").replace('\'', "\\'");
        format!("complete -c jkiln -n '{condition}' -a '{words}' -d '{help}'\n")
    };
    let commands = COMMANDS.iter().map(|it| line("__fish_is_first_arg", it.name, it.help));
    let options = words()
        .into_iter()
        .map(|(word, help)| line("string match -q -- \"-*\" (commandline -ct)", &word, help));
    let values =
        followers().into_iter().map(|(word, next)| line(&format!("__fish_prev_arg_in {word}"), &next, ""));
    commands.chain(options).chain(values).collect()
}
