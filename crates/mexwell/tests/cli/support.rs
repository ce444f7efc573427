use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// An empty working directory.
pub struct Shell(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mexwell"));
        command.current_dir(&self.0).args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs a command that must end with `status`.
    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, status, "{line}: {}", ran.err);
        ran
    }

    /// Runs a command that must answer.
    #[track_caller]
    pub fn answer(&self, line: &str) -> String {
        self.exits(0, line).out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.exits(0, &format!("{line} --json")).json()
    }

    /// Runs a command that must be refused as bad input, with `cause` in its message.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}: {}", ran.err);
        assert!(ran.err.contains(cause), "{line}: {}", ran.err);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Whether a text in the SVG file `name` is exactly `text`.
    pub fn shows(&self, name: &str, text: &str) -> bool {
        let svg = self.read(name);
        roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some(text))
    }

    /// Sends `signal` once the command has shown its progress, and so is at work.
    #[cfg(unix)]
    pub fn signalled(&self, line: &str, signal: &str) -> Ran {
        use std::io::Read;

        let mut child = start(&mut self.command(line));
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        send(signal, &child);
        child.wait_with_output().unwrap().into()
    }
}

pub fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[cfg(unix)]
pub fn send(signal: &str, child: &Child) {
    let kill = format!("kill -s {signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
