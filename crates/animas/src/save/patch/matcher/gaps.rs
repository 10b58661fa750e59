//! Guessing at reworded nodes: those left over in one branch, between the same matched neighbours.

use alloc::vec::Vec;

use super::{Order, Pairs};
use crate::kernel::description::Key;
use crate::save::outline::Node;

/// The nearest matched nodes above and below, by their new numbers.
type Neighbours = [Option<usize>; 2];

/// Which matched nodes count as neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    Narrow,
    /// Not those that emit or ask, since the report names each that crosses a line. Only literals may differ.
    AcrossEffects,
}

/// What reworded nodes may still have in common, the most first. Each is 0 if it is not known.
const LIKENESSES: [fn(&Key) -> u64; 4] =
    [|key| key.digest, |key| key.form, |key| key.skeleton, |key| key.callee];

/// The neighbours of the node at `place`. One in a rival branch is none, so branches may swap.
fn neighbours(
    nodes: &[Node<'_>],
    place: usize,
    matched: impl Fn(usize) -> Option<usize>,
) -> Neighbours {
    let beside =
        |other: usize| matched(other).filter(|_| !nodes[other].path.excludes(&nodes[place].path));
    [(0..place).rev().find_map(beside), (place + 1..nodes.len()).find_map(beside)]
}

impl Pairs<'_, '_> {
    pub(super) fn by_gaps(&mut self, gap: Gap) {
        let counts = |new: &usize| gap == Gap::Narrow || self.new[*new].effects == 0;
        let if_matched = |old: usize| self.to[old].filter(counts);
        let unmatched = (0..self.old.len()).filter(|old| self.to[*old].is_none());
        let olds =
            Vec::from_iter(unmatched.map(|old| (old, neighbours(self.old, old, if_matched))));
        let if_taken = |new: usize| self.taken[new].then_some(new).filter(counts);
        let untaken = (0..self.new.len()).filter(|new| !self.taken[*new]);
        let news = Vec::from_iter(untaken.map(|new| (new, neighbours(self.new, new, if_taken))));
        let mut guesses = Vec::new();
        for &(old, [above, below]) in &olds {
            let is_between = |(new, own): &&(usize, Neighbours)| {
                above.is_none_or(|above| above < *new)
                    && below.is_none_or(|below| *new < below)
                    && (own[0] == above || own[1] == below)
            };
            let rivals = olds.iter().filter(|(_, own)| *own == [above, below]);
            let rivals = Vec::from_iter(rivals.map(|(rival, _)| *rival));
            let candidates = Vec::from_iter(news.iter().filter(is_between).map(|(new, _)| *new));
            let Some(new) = self.guess(old, &rivals, &candidates) else { continue };
            // If either text is also unaccounted for on the other side, that node may have moved.
            let (was, is) = (self.old[old].key.digest, self.new[new].key.digest);
            let may_have_moved = news.iter().any(|(other, _)| self.new[*other].key.digest == was)
                || olds.iter().any(|(other, _)| self.old[*other].key.digest == is);
            let is_likely = match gap {
                Gap::Narrow => was == is || !may_have_moved,
                Gap::AcrossEffects => {
                    !may_have_moved && self.old[old].key.skeleton == self.new[new].key.skeleton
                }
            };
            if is_likely {
                guesses.push((old, new));
            }
        }
        for &(old, new) in &guesses {
            if guesses.iter().filter(|(_, other)| *other == new).count() == 1 {
                self.join(old, new);
            }
        }
    }

    /// Which of the `candidates` the `old` node is, where the `rivals` share its gap.
    fn guess(&self, old: usize, rivals: &[usize], candidates: &[usize]) -> Option<usize> {
        let branch = self.old_branch[old];
        let olds = Vec::from_iter(rivals.iter().filter(|old| self.old_branch[**old] == branch));
        let news = Vec::from_iter(candidates.iter().filter(|new| self.new_branch[**new] == branch));
        if let ([_], [new], []) = (rivals, candidates, &news[..]) {
            let fits = self.may_be_reworded_branch(old, *new) && self.keeps_role(old, *new);
            return fits.then_some(*new);
        }
        for likeness in LIKENESSES {
            let wanted = likeness(&self.old[old].key);
            let olds = olds.iter().filter(|old| likeness(&self.old[***old].key) == wanted);
            let news = news.iter().filter(|new| likeness(&self.new[***new].key) == wanted);
            if wanted != 0 && olds.clone().count() == news.clone().count() {
                let (_, new) = olds.zip(news).find(|(rival, _)| ***rival == old)?;
                return self.keeps_role(old, **new).then_some(**new);
            }
        }
        let ([_], [new]) = (&olds[..], &news[..]) else { return None };
        self.keeps_role(old, **new).then_some(**new)
    }

    /// Where order is free, neighbours say little. So a node must keep either its `let` or its
    /// condition, or else what it calls.
    fn keeps_role(&self, old: usize, new: usize) -> bool {
        let (was, is) = (self.old[old].key, self.new[new].key);
        let keeps_callee = match was.callee {
            // Format 2 cannot tell. Other names throughout look like a rename.
            0 => was.skeleton != is.skeleton,
            callee => callee == is.callee,
        };
        self.rules.order == Order::Counts || was.context == is.context || keeps_callee
    }
}
