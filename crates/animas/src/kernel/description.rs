//! What a script or a signal knows about its own source.

pub trait Source {
    const DESCRIPTION: &'static Description;
    /// The indices of a script's lines that stand in a loop with no way out.
    const IN_ENDLESS_LOOP: &'static [usize] = &[];
    /// The names of the variables that a watched script shows.
    const VARIABLES: &'static [&'static str] = &[];
    /// Whether some of those are arguments that its closure holds.
    const SHOWS_ARGUMENTS: bool = false;
}

pub struct Description {
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
    /// A hash of its tokens, which formatting and numbers do not change, or its `version`.
    pub outline: &'static str,
    /// Its earlier names.
    pub was: &'static [&'static str],
    /// Whether it starts afresh where a save cannot follow its edits.
    pub restart: bool,
    /// A script's start and then each `.await`, or each `.on(..)` of a `Save` signal.
    pub lines: &'static [Line],
    /// Each `#[background]` and `#[defer]`.
    pub backgrounds: &'static [Line],
    /// A script's body, from its opening brace, and the line of that. It needs the feature `source`.
    pub source: Option<(&'static str, u32)>,
    pub layout: Layout,
}

/// What stands round and between the lines of a `Save` script.
pub struct Layout {
    /// Each block, after the number of the one that holds it. They count from 1, and the body is 0.
    pub blocks: &'static [(usize, Block)],
    /// The statements that neither wait nor declare.
    pub statements: &'static [Statement],
    /// The name of every variable.
    pub names: &'static [&'static str],
}

impl Layout {
    pub const NONE: Self = Self { blocks: &[], statements: &[], names: &[] };
}

/// A branch or a loop. `if !a` is the same test as `if a`, and `match x { 1 =>` as `if x == 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    /// A hash of the condition, or of what the loop goes through.
    pub test: u64,
    /// The same without literals.
    pub skeleton: u64,
    /// Which `if`, `match` or loop of the script it belongs to.
    pub owner: u32,
    /// Which of that one's branches it is.
    pub arm: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BlockKind {
    IfTrue,
    IfFalse,
    Loop,
    For,
}

/// Where something stands in a script.
#[derive(Clone, Copy)]
pub struct Position {
    /// Its number among the awaits, background tasks and statements, in the order that they run.
    pub order: u32,
    pub block: usize,
}

pub struct Statement {
    pub text: &'static str,
    pub line: u32,
    pub digest: u64,
    pub form: u64,
    /// The digests that its text had under its variables' earlier names.
    pub formerly: &'static [u64],
    pub position: Position,
}

/// A task in the `priority`, `join` or `race` that a line spells out.
pub struct Part {
    pub text: &'static str,
    /// Its `context` is the condition that chooses it.
    pub key: Key,
    pub parts: &'static [Part],
}

/// Where an awaited expression, a background task or a branch is written, for whoever watches.
pub struct Extent {
    pub first_line: u32,
    pub last_line: u32,
    /// The branches of each `priority` that it spells out.
    pub selectors: &'static [&'static [WrittenBranch]],
}

/// A branch of a `priority`.
pub struct WrittenBranch {
    /// The lowest branch has none.
    pub condition: Option<&'static str>,
    pub task: &'static str,
    pub extent: Extent,
}

impl Description {
    /// Each background task that runs while the script waits at `line`, with its number.
    pub fn backgrounds_at(
        &self,
        line: &Line,
    ) -> impl Iterator<Item = (usize, &'static Line)> + use<> {
        let in_scope = line.backgrounds;
        self.backgrounds.iter().enumerate().filter(move |(number, _)| in_scope >> number & 1 == 1)
    }
}

/// A script, and the index of one of its lines.
pub type ScriptLine = (&'static Description, usize);

pub struct Line {
    pub text: &'static str,
    pub line: u32,
    pub extent: Extent,
    /// A bit for each background task that runs meanwhile.
    pub backgrounds: u64,
    pub key: Key,
    /// The digests that its text had under its variables' earlier names.
    pub formerly: &'static [u64],
    pub position: Position,
    pub is_defer: bool,
    pub parts: &'static [Part],
    /// Its other labels, beside the one in its key.
    pub labels: &'static [u64],
    /// The variables that another of their name hides here, each with its key here.
    pub hidden: &'static [(usize, &'static str)],
    /// The digests of removed lines whose saves go on here.
    pub instead_of: &'static [u64],
    /// Whether saves that are otherwise lost go on here.
    pub fallback: bool,
    /// What is saved, in the order that it is stored.
    pub variables: &'static [Variable],
    /// Those that the awaited expression may change, which are saved as they are after it too.
    pub changed: &'static [Variable],
}

impl Line {
    pub const fn new(text: &'static str, line: u32, backgrounds: u64) -> Self {
        Self {
            text,
            line,
            extent: Extent { first_line: line, last_line: line, selectors: &[] },
            backgrounds,
            key: Key::of([0; Key::HASHES]),
            formerly: &[],
            position: Position { order: 0, block: 0 },
            is_defer: false,
            parts: &[],
            labels: &[],
            hidden: &[],
            instead_of: &[],
            fallback: false,
            variables: &[],
            changed: &[],
        }
    }
}

/// The hashes that a save knows a line by. See `save::patch::matcher`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// Of its text.
    pub digest: u64,
    /// Of its text without the numbers.
    pub form: u64,
    /// Of its text without any literals.
    pub skeleton: u64,
    /// Of the words of its form, whatever their order.
    pub words: u64,
    /// Of the patterns and conditions that it stands under.
    pub context: u64,
    /// Of what the `for` loops round it go through.
    pub loops: u64,
    /// Of its label, or 0.
    pub label: u64,
    /// Of what it calls, without the arguments, or 0 if that is not known.
    pub callee: u64,
}

impl Key {
    pub const HASHES: usize = 8;

    pub const fn of(
        [digest, form, skeleton, words, context, loops, label, callee]: [u64; Self::HASHES],
    ) -> Self {
        Self { digest, form, skeleton, words, context, loops, label, callee }
    }

    pub const fn hashes(self) -> [u64; Self::HASHES] {
        let Self { digest, form, skeleton, words, context, loops, label, callee } = self;
        [digest, form, skeleton, words, context, loops, label, callee]
    }
}

pub struct Variable {
    /// Its number in the script.
    pub id: usize,
    pub key: &'static str,
    pub line: u32,
    pub mutable: bool,
    pub was: &'static [&'static str],
    /// For the iterator of a `for`, the variables that it is made from. For a part of the input that
    /// a chain of calls starts with, the chain's value, which is saved if the part cannot be.
    pub parts: &'static [Variable],
    /// For an iterator, the expression that makes it, with each of those under its key.
    pub expression: &'static str,
}

#[cfg(feature = "source")]
#[doc(hidden)]
#[macro_export]
macro_rules! __source_text {
    ($text:expr, $line:expr) => {
        ::core::option::Option::Some(($text, $line))
    };
}

#[cfg(not(feature = "source"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __source_text {
    ($text:expr, $line:expr) => {
        ::core::option::Option::None
    };
}
