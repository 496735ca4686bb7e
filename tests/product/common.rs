//! Runs the `nqueens` program in a scratch folder.

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use tempfile::TempDir;

/// The program to test. `make test-all` names that of the release build.
pub fn program() -> &'static str {
    static NAMED: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("NQUEENS").ok());
    NAMED.as_deref().unwrap_or(env!("CARGO_BIN_EXE_nqueens"))
}

pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(program());
        command.args(args.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a script, in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Output {
        Command::new("sh").args(["-c", script, program()]).current_dir(&self.0).output().unwrap()
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, args: &str, input: &str) -> (i32, String, String) {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// The output of a run that must succeed, and say nothing else.
    pub fn ok(&self, args: &str) -> String {
        let (status, output, errors) = self.run(args, "");
        assert_eq!((status, errors.as_str()), (0, ""), "{args}");
        output
    }

    /// The message of a run that must fail, and print no result.
    pub fn fails(&self, args: &str, status: i32, cause: &str) -> String {
        let (actual, output, errors) = self.run(args, "");
        assert!(
            actual == status && output.is_empty() && errors.contains(cause),
            "{args}: {actual} {output} {errors}"
        );
        errors
    }
}
