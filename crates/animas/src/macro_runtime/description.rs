//! What a script or a signal knows about its own source.

pub trait Source {
    const DESCRIPTION: &'static Description;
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
    pub sides: &'static [Line],
    /// A script's body, from its opening brace, and the line of that. It needs the feature `source`.
    pub source: Option<(&'static str, u32)>,
}

/// A script, and the index of one of its lines.
pub type Place = (&'static Description, usize);

pub struct Line {
    pub text: &'static str,
    pub line: u32,
    /// A bit for each side that runs meanwhile.
    pub sides: u64,
    /// What a save knows it by. See `save::align`.
    pub digest: u64,
    pub context: u64,
    pub label: u64,
    /// The digests of removed lines whose saves go on here.
    pub instead_of: &'static [u64],
    /// Whether saves that are otherwise lost go on here.
    pub fallback: bool,
    /// What is saved, in the order of the seed.
    pub variables: &'static [Variable],
}

impl Line {
    pub const fn new(text: &'static str, line: u32, sides: u64) -> Self {
        Self {
            text,
            line,
            sides,
            digest: 0,
            context: 0,
            label: 0,
            instead_of: &[],
            fallback: false,
            variables: &[],
        }
    }
}

pub struct Variable {
    pub key: &'static str,
    pub line: u32,
    pub mutable: bool,
    pub was: &'static [&'static str],
    /// For the iterator of a `for`, the variables that it is made from.
    pub parts: &'static [Variable],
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
