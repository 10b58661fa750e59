//! Where the lines of a saved script or signal are now.

use alloc::vec::Vec;

use super::matcher::{KnownTests, Match, Order, Rules, match_up};
use crate::kernel::description::{Description, Key, Line};
use crate::save::outline::{Effects, Node, Outline, Path, short_name_digest};

pub(crate) struct Alignment {
    /// The outline of the edited code.
    pub now: Outline<'static>,
    pub lines: Vec<Option<Match>>,
    pub backgrounds: Vec<Option<Match>>,
    /// Whether the two outlines are the same.
    pub is_unedited: bool,
    /// For each saved line, whether a script that waits there has nothing to follow: the code is unedited,
    /// and the line holds only its variables and its task.
    pub is_plain: Vec<bool>,
    /// Whether a line is marked `#[save(fallback)]`.
    pub has_fallback: bool,
}

impl Alignment {
    /// `order` is that of the lines, which is free in a signal.
    pub(crate) fn new(
        saved: &Outline<'_>,
        description: &'static Description,
        effects: &dyn Effects,
        order: Order,
    ) -> Self {
        let now = Outline::of(description, effects);
        let is_signal = order == Order::IsFree;
        let line_up = |old: &[Node<'_>], new: &[Node<'_>], lines: &[Line], order: Order| {
            let rules = Rules {
                order,
                same_body: saved.body == now.body,
                labelled: labelled(old, lines),
                known: KnownTests::of(saved),
            };
            let mut old = Vec::from_iter(old.iter().map(|node| respelt(node, lines)));
            let mut new = new.to_vec();
            if saved.is_flat {
                for node in &mut new {
                    flatten(node);
                }
            }
            // A signal has no branches: its contexts are only the names of its `let`s.
            if is_signal {
                for node in old.iter_mut().chain(&mut new) {
                    node.path = Path::default();
                }
            }
            match_up(&old, &new, &rules)
        };
        let lines = line_up(&saved.lines, &now.lines, description.lines, order);
        let backgrounds =
            line_up(&saved.backgrounds, &now.backgrounds, description.backgrounds, Order::IsFree);
        let is_unedited = is_same(saved, &now);
        let is_as_saved = is_unedited && !saved.is_flat && saved.name == description.name;
        let is_plain = |(number, (found, line)): (usize, (&Option<Match>, &Line))| {
            let is_in_place = found.is_some_and(|found| found.to == number && !found.is_guess);
            is_as_saved && is_in_place && line.backgrounds == 0 && line.changed.is_empty()
        };
        let is_plain = lines.iter().zip(description.lines).enumerate().map(is_plain).collect();
        let has_fallback = description.lines.iter().any(|line| line.fallback);
        Self { now, lines, backgrounds, is_unedited, is_plain, has_fallback }
    }
}

/// Leaves of a node what format 2 would have saved.
fn flatten(node: &mut Node<'_>) {
    node.key.callee = 0;
    node.path = Path::of_context(node.key.context);
}

fn is_same(saved: &Outline<'_>, now: &Outline<'_>) -> bool {
    if saved.is_flat {
        let key = |node: &Node<'_>| Key { callee: 0, ..node.key };
        let now = now.lines.iter().chain(&now.backgrounds);
        return saved.nodes().map(key).eq(now.map(key));
    }
    let all = |node: &Node<'_>| (node.key, node.order, node.effects, node.path.clone());
    saved.nodes().map(all).eq(now.nodes().map(all))
}

/// A line that differs only by a renamed variable counts as unedited.
fn respelt<'a>(saved: &Node<'a>, lines: &[Line]) -> Node<'a> {
    let Some(line) = lines.iter().find(|line| line.formerly.contains(&saved.key.digest)) else {
        return saved.clone();
    };
    let Key { digest, form, skeleton, words, .. } = line.key;
    Node { key: Key { digest, form, skeleton, words, ..saved.key }, ..saved.clone() }
}

/// The old and new lines that labels join. A label may be the old line's own, its short name, or
/// its text, if no other line had that.
fn labelled(old: &[Node<'_>], new: &[Line]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (number, line) in new.iter().enumerate() {
        for label in [line.key.label].iter().chain(line.labels).filter(|label| **label != 0) {
            let mut by_text = (0..old.len()).filter(|place| old[*place].key.digest == *label);
            let found = (old.iter().position(|node| node.key.label == *label))
                .or_else(|| (0..old.len()).find(|place| short_name_digest(old, *place) == *label))
                .or_else(|| by_text.next().filter(|_| by_text.next().is_none()));
            pairs.extend(found.map(|found| (found, number)));
        }
    }
    // Where two labels claim one line, its own comes last, and wins.
    pairs.sort_by_key(|(found, number)| {
        old[*found].key.label != 0 && old[*found].key.label == new[*number].key.label
    });
    pairs
}
