//! A save never leaves its branch. A branch is known by what chooses it, and not by its position.

use alloc::collections::{BTreeMap, BTreeSet};

use super::Pairs;
use crate::kernel::description::{Block, BlockKind};
use crate::save::outline::{Node, Outline};

/// Each test that a script made, with the answer that led to one of its lines.
#[derive(Clone, Default)]
pub(crate) struct KnownTests(BTreeSet<(u64, BlockKind)>);

impl KnownTests {
    pub(crate) fn of(outline: &Outline<'_>) -> Self {
        let tests = outline.nodes().flat_map(|node| node.path.tests());
        Self(tests.map(|block| (block.test, block.kind)).collect())
    }
}

/// Notes that `key` leads to `value`, or to nothing if it leads to two values.
fn note(map: &mut BTreeMap<u64, Option<u64>>, key: u64, value: u64) {
    let known = map.entry(key).or_insert(Some(value));
    if *known != Some(value) {
        *known = None;
    }
}

impl Pairs<'_, '_> {
    /// Whether the `new` node is in a branch that a save at the `old` one did not choose: one that
    /// wants the other answer to a test that it made, or one that was there and that it is not in.
    pub(super) fn changes_branch(&self, old: usize, new: usize) -> bool {
        let chosen = &self.old[old].path;
        let is_other = |block: &Block| {
            let is_asked = chosen.tests().any(|own| own.test == block.test);
            let is_chosen =
                chosen.tests().any(|own| (own.test, own.kind) == (block.test, block.kind));
            !is_chosen && (is_asked || self.rules.known.0.contains(&(block.test, block.kind)))
        };
        self.new[new].path.tests().any(is_other)
    }

    /// Whether the branch of `old` is gone, and that of `new` was not there, as when a condition is reworded.
    pub(super) fn may_be_reworded_branch(&self, old: usize, new: usize) -> bool {
        !self.new_branch.contains(&self.old_branch[old])
            && !self.old_branch.contains(&self.new_branch[new])
            && !self.changes_branch(old, new)
    }

    /// Finds the branches whose conditions were reworded: by the lines that went with them, or else
    /// because only their literals differ.
    pub(super) fn follow_reworded_branches(&mut self) {
        let mut by_lines = BTreeMap::new();
        for (old, new) in self.to.iter().enumerate() {
            if let Some(new) = *new
                && self.may_be_reworded_branch(old, new)
            {
                note(&mut by_lines, self.old_branch[old], self.new_branch[new]);
            }
        }
        let gone = unshared(self.old, &self.new_branch);
        let come = unshared(self.new, &self.old_branch);
        for (node, branch) in self.old.iter().zip(&mut self.old_branch) {
            let loose = node.path.loose_branch();
            let is_only_one_gone = gone.get(&loose) == Some(&Some(*branch));
            let retuned = come.get(&loose).filter(|_| is_only_one_gone);
            if let Some(&Some(reworded)) = by_lines.get(branch).or(retuned) {
                *branch = reworded;
            }
        }
    }
}

/// The branches of `nodes` that are not among the `others`, by their wording without literals.
fn unshared(nodes: &[Node<'_>], others: &[u64]) -> BTreeMap<u64, Option<u64>> {
    let mut branches = BTreeMap::new();
    for node in nodes.iter().filter(|node| !others.contains(&node.path.branch())) {
        note(&mut branches, node.path.loose_branch(), node.path.branch());
    }
    branches
}
