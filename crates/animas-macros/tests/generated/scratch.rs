//! Builds and runs a generated program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Something that the compiler said, and the lines of the program that it points at.
pub struct Message {
    pub is_error: bool,
    pub text: String,
    /// With its notes, as the user sees it.
    pub in_full: String,
    pub lines: Vec<usize>,
}

pub struct Program {
    root: PathBuf,
    name: &'static str,
}

/// The root of this checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

impl Program {
    pub fn new(name: &'static str) -> Self {
        Self::against(name, checkout())
    }

    /// A program that uses the library in `tree`, which is laid out like this checkout.
    pub fn against(name: &'static str, tree: &Path) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let animas = tree.join("crates/animas");
        fs::create_dir_all(root.join("src")).unwrap();
        fs::copy(checkout().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
        // Optimising the macros takes longer than it saves, unless they never change.
        let macro_level = u8::from(tree != checkout());
        let manifest = format!(
            "package = {{ name = '{name}', edition = '2024' }}
            dependencies.animas = {{ path = {animas:?}, features = ['serde'] }}
            dependencies.glam = {{ version = '0.34', default-features = false, features = ['serde', 'std'] }}
            dependencies.serde = {{ version = '1', features = ['derive'] }}
            [profile.dev]
            debug = false
            overflow-checks = false
            incremental = false
            build-override.opt-level = 1
            package.animas-macros.opt-level = {macro_level}
            [workspace]"
        );
        fs::write(root.join("Cargo.toml"), manifest).unwrap();
        Self { root, name }
    }

    fn target(&self) -> PathBuf {
        self.root.with_file_name("generated-target")
    }

    /// Compiles `source`, and gives the compiler's errors and warnings.
    pub fn build(&self, source: &str) -> Vec<Message> {
        fs::write(self.root.join("src/main.rs"), source).unwrap();
        let output = Command::new(env!("CARGO"))
            .args(["build", "--offline", "--message-format=json", "--target-dir"])
            .arg(self.target())
            .current_dir(&self.root)
            .output()
            .unwrap();
        let reports = String::from_utf8(output.stdout).unwrap();
        let reports = reports.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let messages = Vec::from_iter(reports.filter_map(|report| message(&report["message"])));
        let explained = messages.iter().any(|message| message.is_error);
        assert!(
            output.status.success() || explained,
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        messages
    }

    /// Writes a file beside the main one.
    pub fn add_module(&self, name: &str, source: &str) {
        fs::write(self.root.join("src").join(name), source).unwrap();
    }

    pub fn command(&self) -> Command {
        Command::new(self.target().join("debug").join(self.name))
    }

    /// What the program prints.
    pub fn run(&self, arguments: impl IntoIterator<Item = String>) -> String {
        let output = self.command().args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

fn message(report: &Value) -> Option<Message> {
    let mut lines = Vec::new();
    for span in report["spans"].as_array()? {
        let mut span = span;
        while let Some(line) = span["line_start"].as_u64() {
            lines.extend((span["file_name"] == "src/main.rs").then_some(line as usize));
            span = &span["expansion"]["span"];
        }
    }
    let text = report["message"].as_str()?.to_owned();
    let in_full = report["rendered"].as_str()?.to_owned();
    let is_error = report["level"] == "error";
    (!lines.is_empty()).then_some(Message { is_error, text, in_full, lines })
}
