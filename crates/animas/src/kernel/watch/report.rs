//! What a watched step reports.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::Id;

/// What [`SignalFn::watch`](crate::SignalFn::watch) saw on one step. Parts that ended on the step are left out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The scripts that are waiting, each before the scripts that it awaits.
    pub active: Vec<Active>,
    /// The probes, in the order that they were stepped.
    pub probes: Vec<Reading>,
}

/// A script, and the `.await` that it is waiting at.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Active {
    /// The name of the script's function.
    pub script: &'static str,
    /// The awaited expression, on one line.
    pub awaiting: &'static str,
    /// The script's source file.
    pub file: &'static str,
    /// The line of the `.await`, from 1.
    pub line: u32,
    /// How many scripts enclose this one.
    pub depth: usize,
    /// The member of the innermost [`Crowd`](crate::Crowd) that it runs in, if any.
    pub member: Option<Id>,
    pub(super) source: &'static Option<(&'static str, u32)>,
}

impl Active {
    /// The script's body, from its opening brace, and the number of the line that the brace is on.
    ///
    /// Only with the feature `source` does a program hold this text. A script that another macro
    /// wrote may have none even then.
    pub fn source(&self) -> Option<(&'static str, u32)> {
        self.source.filter(|(text, _)| !text.is_empty())
    }
}

impl fmt::Debug for Active {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Active")
            .field("script", &self.script)
            .field("awaiting", &self.awaiting)
            .field("file", &self.file)
            .field("line", &self.line)
            .field("depth", &self.depth)
            .field("member", &self.member)
            .finish()
    }
}

/// The value that passed through a [`probe`](crate::probe).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The probe's name.
    pub name: &'static str,
    /// The value, as `Debug` prints it.
    pub text: String,
    /// The member of the innermost [`Crowd`](crate::Crowd) that it runs in, if any.
    pub member: Option<Id>,
}

impl Reading {
    /// The value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        self.text.parse().ok()
    }
}

impl Report {
    /// The first probe called `name`.
    pub fn probe(&self, name: &str) -> Option<&Reading> {
        self.probes.iter().find(|reading| reading.name == name)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Active { script, awaiting, file, line, depth, .. } in &self.active {
            writeln!(f, "{:1$}{script}: {awaiting} ({file}:{line})", "", depth * 2)?;
        }
        for Reading { name, text, .. } in &self.probes {
            writeln!(f, "{name} = {text}")?;
        }
        Ok(())
    }
}
