//! What a save holds of a script, a signal or a group of parts itself, so that a load can compare
//! that with the edited program.

mod bytes;
mod path;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub(crate) use path::Path;

use super::shape::{hash_of, mix};
use crate::kernel::description::{Description, Key, Line, Position, Statement};

#[derive(Clone, Default)]
pub(crate) struct Outline<'a> {
    pub name: &'a str,
    /// A hash of its tokens, apart from the numbers.
    pub body: u64,
    /// Whether it is from format 2, which has no blocks, statements or effects.
    pub is_flat: bool,
    /// A script's awaits, a signal's sites, or a group's parts.
    pub lines: Vec<Node<'a>>,
    pub backgrounds: Vec<Node<'a>>,
    pub statements: Vec<Node<'a>>,
}

/// Anything that can be matched with its edited self.
#[derive(Clone)]
pub(crate) struct Node<'a> {
    pub key: Key,
    /// A save has this only for background tasks and sites.
    pub text: &'a str,
    /// Its line in today's source.
    pub line: u32,
    /// In today's source, the digests that it had under its variables' earlier names.
    pub formerly: &'static [u64],
    pub order: u64,
    /// How many places in it may emit or ask.
    pub effects: u32,
    pub path: Path,
}

impl Node<'_> {
    pub(crate) fn of(key: Key) -> Self {
        Self { key, text: "", line: 0, formerly: &[], order: 0, effects: 0, path: Path::default() }
    }
}

/// How many effects the task of each of a script's awaits and background tasks has.
pub(crate) trait Effects {
    fn of_line(&self, _number: usize) -> u32 {
        0
    }

    fn of_background(&self, _number: usize) -> u32 {
        0
    }
}

/// For a signal, and for a script whose types are not at hand.
impl Effects for () {}

impl Outline<'static> {
    /// The outline of today's code.
    pub(crate) fn of(description: &'static Description, effects: &dyn Effects) -> Self {
        let placed = |key: Key, position: Position| Node {
            order: position.order.into(),
            path: Path::to(position.block, description.layout.blocks),
            ..Node::of(key)
        };
        let node = |line: &Line, effects: u32| Node {
            text: line.text,
            line: line.line,
            formerly: line.formerly,
            effects,
            ..placed(line.key, line.position)
        };
        let statement =
            |&Statement { text, line, digest, form, formerly, position }: &Statement| {
                let key = Key { digest, form, ..Key::of([0; Key::HASHES]) };
                Node { text, line, formerly, effects: 1, ..placed(key, position) }
            };
        let lines = description.lines.iter().enumerate();
        let backgrounds = description.backgrounds.iter().enumerate();
        Self {
            name: description.name,
            body: hash_of(description.outline.as_bytes()),
            is_flat: false,
            lines: lines.map(|(number, line)| node(line, effects.of_line(number))).collect(),
            backgrounds: backgrounds
                .map(|(number, line)| node(line, effects.of_background(number)))
                .collect(),
            statements: description.layout.statements.iter().map(statement).collect(),
        }
    }
}

impl<'a> Outline<'a> {
    pub(crate) fn is_of(&self, description: &Description) -> bool {
        self.name == description.name || description.was.contains(&self.name)
    }

    /// Whether the two have the same body, whatever they are called.
    pub(crate) fn has_body_of(&self, description: &Description) -> bool {
        let saved = self.lines.iter().map(|node| node.key.digest).skip(1);
        self.body == hash_of(description.outline.as_bytes())
            && saved.eq(description.lines.iter().map(|line| line.key.digest).skip(1))
    }

    /// Whether the two share a line other than their start, as a script and its renamed self would.
    pub(crate) fn resembles(&self, description: &Description) -> bool {
        let is_kept = |node: &Node<'_>| {
            description.lines.iter().any(|line| line.key.digest == node.key.digest)
        };
        self.lines.iter().skip(1).any(is_kept)
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Node<'a>> {
        self.lines.iter().chain(&self.backgrounds).chain(&self.statements)
    }

    /// Whether something that emits or asks stands above the line of this number.
    pub(crate) fn acts_before(&self, line: usize) -> bool {
        let Some(here) = self.lines.get(line) else { return false };
        let acts_before = |node: &Node<'_>| {
            node.effects > 0 && node.order < here.order && !node.path.excludes(&here.path)
        };
        self.lines.iter().any(acts_before)
    }
}

/// The name that messages give the node of this number, and that annotations accept for it.
///
/// It goes by the node's text alone, and so is the same in every release, unless others have that text.
pub(crate) fn short_name(nodes: &[Node<'_>], number: usize) -> String {
    let digest = nodes[number].key.digest;
    let has_twin = nodes.iter().filter(|node| node.key.digest == digest).count() > 1;
    let hash = match has_twin {
        true => nodes.iter().fold(number as u64, |hash, node| mix(hash, node.key.digest)),
        false => mix(0, digest),
    };
    format!("line_{:06x}", hash >> 40)
}

/// The digest that the macro makes of that name.
pub(crate) fn short_name_digest(nodes: &[Node<'_>], number: usize) -> u64 {
    hash_of((short_name(nodes, number) + " ").as_bytes())
}
