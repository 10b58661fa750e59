//! A build that runs beside the game, and its errors in few words.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

/// A run of Cargo. Dropping it stops that.
pub struct Cargo {
    process: Child,
    /// What it prints. Unlike a pipe, a file never makes it wait.
    output: File,
}

impl Cargo {
    /// Starts the alias `live-build` of the checkout at `root`.
    pub fn start(root: &Path) -> Result<Self> {
        let output = tempfile::tempfile()?;
        let process = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["live-build", "--quiet", "--color=never", "--message-format=json"])
            .current_dir(root)
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?)
            .spawn();
        Ok(Self { process: process.context("cannot start cargo")?, output })
    }

    /// Whether it has ended.
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.process.try_wait(), Ok(None))
    }

    /// If it failed, this prints every error in full, and gives the first in short.
    pub fn outcome(mut self) -> Result<()> {
        if self.process.wait()?.success() {
            return Ok(());
        }
        self.output.rewind()?;
        let output = io::read_to_string(&self.output)?;
        let reports = output.lines().filter_map(|line| serde_json::from_str(line).ok());
        let messages = reports.map(|Report { message }| message);
        let errors = Vec::from_iter(messages.filter(|message| message.level == "error"));
        let Some(first) = errors.first() else {
            let cargos_own = output.lines().filter(|line| !line.starts_with('{'));
            bail!(Vec::from_iter(cargos_own).join("\n"));
        };
        for error in &errors {
            warn!("{}", error.rendered.as_deref().unwrap_or_default().trim_end());
        }
        bail!(first.in_short())
    }
}

impl Drop for Cargo {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// A line of Cargo's output that comes from the compiler.
#[derive(Deserialize)]
struct Report {
    message: Message,
}

#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    spans: Vec<Span>,
    children: Vec<Message>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
}

impl Message {
    /// Its place and cause, and a line for each remedy.
    fn in_short(&self) -> String {
        let mut text = self.message.clone();
        if let Some(span) = self.spans.iter().find(|span| span.is_primary) {
            text = format!("{}:{}: {text}", span.file_name, span.line_start);
            text.extend(span.label.as_ref().map(|label| format!(" ({label})")));
        }
        for help in self.children.iter().filter(|child| child.level == "help") {
            let codes = help.spans.iter().filter_map(|span| span.suggested_replacement.as_deref());
            let code = codes.map(str::trim).find(|code| !code.is_empty());
            text += &format!("\nhelp: {}", help.message);
            text.extend(code.map(|code| format!(": `{code}`")));
        }
        text
    }
}
