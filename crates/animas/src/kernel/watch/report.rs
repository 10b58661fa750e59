//! What a watched step reports.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::Id;
use crate::kernel::description::Description;

/// What [`SignalFn::watch`](crate::SignalFn::watch) saw on one step. Parts that ended on the step are left out.
///
/// Two reports are equal if their scripts and probes are. Their [variables](Self::variables) are
/// neither compared nor printed, since equal values may print differently, as two `HashSet`s do.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Report {
    /// The scripts that are waiting, each before the scripts that it awaits.
    pub active: Vec<Active>,
    /// The probes, in the order that they were stepped.
    pub probes: Vec<Reading>,
    /// The variables of each active script.
    pub(super) variables: Vec<Vec<Reading>>,
}

impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        self.active == other.active && self.probes == other.probes
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { active, probes, .. } = self;
        f.debug_struct("Report").field("active", active).field("probes", probes).finish()
    }
}

/// A script, and the `.await` that it is waiting at.
#[derive(Clone, Copy)]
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
    pub(crate) description: &'static Description,
    /// The index of the await among the description's lines.
    pub(crate) point: u32,
}

impl PartialEq for Active {
    fn eq(&self, other: &Self) -> bool {
        let place = |at: &Self| (at.line, at.depth, at.member);
        let words = |at: &Self| (at.script, at.awaiting, at.file, at.description.source);
        place(self) == place(other) && words(self) == words(other)
    }
}

impl Eq for Active {}

impl Active {
    /// The script's body, from its opening brace, and the number of the line that the brace is on.
    ///
    /// Only with the feature `source` does a program hold this text. A script that another macro
    /// wrote may have none even then.
    pub fn source(&self) -> Option<(&'static str, u32)> {
        self.description.source.filter(|(text, _)| !text.is_empty())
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

/// The value that passed through a [`probe`](crate::probe), or that a script's [variable](Report::variables) holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The name of the probe or the variable.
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

    /// The variables of the script at `self.active[index]`, in the order of their declarations: the
    /// arguments that it uses, and the variables that it keeps at this `.await` because it needs
    /// them later.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// #[script]
    /// fn tower(damage: u32) -> impl Task<In = char, Yield = (), Result = ()> {
    ///     let target = input!();
    ///     wait(secs(1.0)).await;
    ///     emit((target, damage)).await;
    /// }
    ///
    /// let (_, report) = tower(3).watch(Tick::FIRST, 'x');
    /// let shown = report.variables(0).iter().map(|kept| format!("{} = {}", kept.name, kept.text));
    /// assert_eq!(Vec::from_iter(shown), ["damage = 3", "target = 'x'"]);
    /// ```
    ///
    /// - A value is cut at 200 bytes, and one that is not `Debug` reads `_`.
    /// - A loop such as `for shot in 0..3` is called `for shot`, and comes last. It reads `turn 1`
    ///   in a `Save` script, and `1..3 to come` in any other.
    /// - A script that takes a borrow, or a generic type that is not marked `'static`, shows only
    ///   numbers, flags, text, times and ids, and options, lists and pairs of those.
    /// - There are none in a report from [`Report::of`], or in a trace of `animas-test`, whose page
    ///   shows them.
    pub fn variables(&self, index: usize) -> &[Reading] {
        self.variables.get(index).map_or(&[], Vec::as_slice)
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
