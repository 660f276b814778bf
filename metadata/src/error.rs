#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the metadata file {file} is malformed at line {line}, column {column}\n  cause: {cause}\n  \
         fix: correct it or, if it is in a jar, leave it out with --exclude-config"
    )]
    Malformed { file: String, line: usize, column: usize, cause: String },
    #[error("cannot read the metadata in {path}\n  cause: {cause}\n  fix: check the path in the option")]
    Unreadable { path: String, cause: String },
    #[error("{option} has a bad value\n  cause: {cause}\n  fix: correct the option")]
    BadOption { option: String, cause: String },
}

impl Error {
    pub(crate) fn malformed(file: &str, error: &serde_json::Error) -> Error {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message.trim_end_matches(&format!(" at line {line} column {column}")).into();
        Error::Malformed { file: file.into(), line, column, cause }
    }
}
