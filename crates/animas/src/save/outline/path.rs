//! The branches and loops that a line stands in.

use alloc::vec::Vec;

use crate::kernel::description::{Block, BlockKind};
use crate::save::shape::{hash_of, mix};

/// The blocks round a line, outermost first.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Path(pub Vec<Block>);

fn is_branch(block: &&Block) -> bool {
    matches!(block.kind, BlockKind::IfTrue | BlockKind::IfFalse)
}

impl Path {
    pub(super) fn to(mut block: usize, blocks: &[(usize, Block)]) -> Self {
        let mut path = Vec::new();
        while let Some(index) = block.checked_sub(1) {
            path.push(blocks[index].1);
            block = blocks[index].0;
        }
        path.reverse();
        Self(path)
    }

    /// All that format 2 knows: one hash of every condition and pattern.
    pub(crate) fn of_context(context: u64) -> Self {
        if context == hash_of(&[]) || context == 0 {
            return Self::default();
        }
        let kind = BlockKind::IfTrue;
        Self([Block { kind, test: context, skeleton: context, owner: 0, arm: 0 }].into())
    }

    pub(crate) fn tests(&self) -> impl Iterator<Item = &Block> {
        self.0.iter().filter(is_branch)
    }

    pub(crate) fn loops(&self) -> impl Iterator<Item = &Block> {
        self.0.iter().filter(|block| !is_branch(block))
    }

    pub(crate) fn for_loops(&self) -> impl Iterator<Item = &Block> {
        self.0.iter().filter(|block| block.kind == BlockKind::For)
    }

    fn hash_tests(&self, hash: fn(&Block) -> u64) -> u64 {
        let each = self.tests().map(|block| mix(hash(block), block.kind as u64));
        each.fold(0, u64::wrapping_add)
    }

    /// A hash of what chooses this branch, in whatever order that is asked.
    pub(crate) fn branch(&self) -> u64 {
        self.hash_tests(|block| block.test)
    }

    /// The same without literals.
    pub(crate) fn loose_branch(&self) -> u64 {
        self.hash_tests(|block| block.skeleton)
    }

    /// A hash of the loops, without literals.
    pub(crate) fn loose_loops(&self) -> u64 {
        self.loops().fold(0, |hash, block| mix(hash, block.skeleton))
    }

    /// Whether the two are in different branches of one `if` or `match` of the same script.
    pub(crate) fn excludes(&self, other: &Self) -> bool {
        let is_rival = |a: &Block, b: &Block| a.owner == b.owner && a.arm != b.arm;
        self.tests().any(|own| other.tests().any(|theirs| is_rival(own, theirs)))
    }

    /// Whether the two need different answers to one test.
    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        let is_opposite = |a: &Block, b: &Block| a.test == b.test && a.kind != b.kind;
        self.tests().any(|own| other.tests().any(|theirs| is_opposite(own, theirs)))
    }

    /// Whether one loop of the same script holds both.
    pub(crate) fn shares_loop(&self, other: &Self) -> bool {
        self.loops().any(|own| other.loops().any(|theirs| own.owner == theirs.owner))
    }

    /// The path of a line in a sub-script, when that is awaited here.
    pub(crate) fn joined(&self, inner: &Self) -> Self {
        let apart = |block: &Block| Block { owner: !block.owner, ..*block };
        Self(self.0.iter().copied().chain(inner.0.iter().map(apart)).collect())
    }
}
