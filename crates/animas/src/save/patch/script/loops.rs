//! Gives each `for` loop round a line the position of the saved loop that it is.

use alloc::vec;
use alloc::vec::Vec;

use super::Resumer;
use super::resume::Arrival;
use super::waiting::Waiting;
use crate::kernel::description::Block;
use crate::save::ChangeKind;
use crate::save::encoding::Bytes;
use crate::save::outline::{Node, Outline};
use crate::save::patch::Alignment;
use crate::save::read::Fields;
use crate::save::variables::key::{is_loop, loop_depth};

/// The saved position of each loop round a line, outermost first. One that is never read again has none.
pub(super) fn positions<'a>(waiting: &Waiting<'a>) -> Vec<Option<Bytes<'a>>> {
    let saved = || {
        let items = waiting.running.variables.left_items();
        items.filter_map(|(key, item)| Some((loop_depth(key)?, item)))
    };
    let count = match waiting.outline.is_flat {
        true => saved().count(),
        false => waiting.node().path.for_loops().count(),
    };
    let at_depth = |depth: usize| saved().find(|(own, _)| *own == depth).map(|(_, item)| item);
    (0..count).rev().map(at_depth).collect()
}

fn has_loop(outline: &Outline<'_>, wanted: &Block) -> bool {
    outline.nodes().flat_map(|node| node.path.for_loops()).any(|block| block.test == wanted.test)
}

/// For each `new` loop, the old one with its text, or else one in its place that was reworded.
fn pair_loops(waiting: &Waiting<'_>, now: &Outline<'_>, new: &[&Block]) -> Vec<Option<usize>> {
    let old = Vec::from_iter(waiting.node().path.for_loops());
    let mut pairs = vec![None; new.len()];
    let mut next = 0;
    for (pair, block) in pairs.iter_mut().zip(new) {
        *pair = (next..old.len()).find(|place| old[*place].test == block.test);
        next = pair.map_or(next, |place| place + 1);
    }
    // Like loops may have taken each other's numbers.
    let is_retuned =
        |(old, new): (&&Block, &&Block)| (old.owner, old.skeleton) == (new.owner, new.skeleton);
    if old.len() == new.len() && old.iter().zip(new).all(is_retuned) {
        return (0..new.len()).map(Some).collect();
    }
    let is_gone = |place: &usize| !has_loop(now, old[*place]);
    let is_new =
        |place: &usize| pairs[*place].is_none() && !has_loop(&waiting.outline, new[*place]);
    let gone = Vec::from_iter((0..old.len()).filter(is_gone));
    let come = Vec::from_iter((0..new.len()).filter(is_new));
    if gone.len() == come.len() {
        for (old, new) in gone.into_iter().zip(come) {
            pairs[new] = Some(old);
        }
    }
    pairs
}

/// Format 2 has one hash of all the loops round a line. It shows whether the outer ones are the same
/// where inner ones were added or cut.
fn pair_flat_loops(
    waiting: &Waiting<'_>,
    now: &Outline<'_>,
    line: &Node<'_>,
    saved: usize,
) -> Option<Vec<Option<usize>>> {
    let loops = Vec::from_iter(line.path.for_loops());
    let shared = saved.min(loops.len());
    let is_in_just_those =
        |node: &&Node<'_>| node.path.for_loops().eq(loops[..shared].iter().copied());
    let was_there = |node: &Node<'_>| match saved == shared {
        true => node.key.loops == waiting.node().key.loops,
        false => waiting.outline.lines.iter().any(|old| old.key.loops == node.key.loops),
    };
    let is_clear = shared == 0
        || saved == loops.len()
        || now.lines.iter().filter(is_in_just_those).any(was_there);
    is_clear.then(|| (0..loops.len()).map(|place| (place < shared).then_some(place)).collect())
}

impl<'a> Resumer<'_, 'a> {
    /// Files the saved positions in `variables` under the keys that the line of this `number` reads.
    pub(super) fn carry_loops(
        &mut self,
        variables: &mut Fields<'a>,
        waiting: &Waiting<'a>,
        alignment: &Alignment,
        number: usize,
        arrival: Arrival,
    ) {
        let node = &alignment.now.lines[number];
        let loops = Vec::from_iter(node.path.for_loops());
        let saved = positions(waiting);
        let pairs = match waiting.outline.is_flat {
            true => pair_flat_loops(waiting, &alignment.now, node, saved.len()),
            false => Some(pair_loops(waiting, &alignment.now, &loops)),
        };
        let Some(pairs) = pairs.filter(|_| self.loader.follows_edits()) else { return };
        variables.retain(|key| !is_loop(key));
        let log = &mut self.loader.log;
        let mut starts_a_loop = false;
        for variable in self.description.lines[number].variables {
            let Some(place) =
                loop_depth(variable.key).and_then(|depth| loops.len().checked_sub(depth + 1))
            else {
                continue;
            };
            // A save that goes on must not start a loop that it had finished, or had yet to reach.
            let may_start =
                arrival == Arrival::Restarted || !was_elsewhere(waiting, node, loops[place]);
            match pairs[place].and_then(|old| saved[old]) {
                Some(position) => variables.push(variable.key, position),
                None if may_start => {
                    variables.push(variable.key, Bytes::default());
                    starts_a_loop = true;
                }
                None => {}
            }
        }
        let kept = pairs.iter().flatten().count();
        if starts_a_loop {
            let what = || {
                "a `for` loop round the line is new to the save, and is in its first turn".into()
            };
            log.guess(ChangeKind::Filled, what);
        } else if arrival == Arrival::Shared || self.outer.is_some() {
            // The move is reported as a whole.
        } else if kept < saved.len() {
            let what = || "the position of a `for` loop is no longer needed".into();
            log.remark_or_guess(ChangeKind::Dropped, arrival == Arrival::Resumed, what);
        } else if node.key.loops != waiting.node().key.loops {
            log.guess(ChangeKind::Moved, || {
                "the `for` loops round the line were edited, and go on from the number of their turn".into()
            });
        }
    }
}

/// Whether a loop that `line` now stands in was in the old script, but not round the saved line.
fn was_elsewhere(waiting: &Waiting<'_>, line: &Node<'_>, block: &Block) -> bool {
    match waiting.outline.is_flat {
        true => waiting.outline.lines.iter().any(|old| old.key.loops == line.key.loops),
        false => has_loop(&waiting.outline, block),
    }
}
