//! Finds the loops that have no way out, at which a skip stops.

use std::collections::BTreeSet;

use quote::quote;

use super::{Exit, Flow};
use crate::script::marker::Marker;
use crate::script::program::{AwaitId, BlockId, Program};
use crate::tokens::find_ident;

impl Flow {
    /// The awaits that the script keeps coming back to for ever, whichever way it goes from them.
    pub fn endless_awaits(&self, program: &Program) -> BTreeSet<AwaitId> {
        if program.tries {
            return BTreeSet::new();
        }
        let returns = |block: &BlockId| {
            let statements = &program.blocks[*block].statements;
            let is_return = |name: &syn::Ident| matches!(Marker::named(name), Some(Marker::Return));
            find_ident(quote!(#(#statements)*), is_return).is_some()
        };
        let forward = self.neighbours(|exit| (exit.from, exit.to));
        let backward = self.neighbours(|exit| (exit.to, exit.from));
        let can_end = spread(&backward, (0..program.blocks.len()).filter(returns));
        let is_endless = |id: &AwaitId| {
            let resume = program.awaits[*id].resume;
            if can_end.contains(&resume) {
                return false;
            }
            let later = spread(&forward, forward[resume].iter().copied());
            later.contains(&resume) && later.is_subset(&spread(&backward, [resume]))
        };
        (0..program.awaits.len()).filter(is_endless).collect()
    }

    /// For each block, those that an exit joins it to. `ends` gives an exit's two blocks.
    fn neighbours(&self, ends: impl Fn(&Exit) -> (BlockId, BlockId)) -> Vec<Vec<BlockId>> {
        let mut neighbours = vec![Vec::new(); self.reachable.len()];
        for (block, neighbour) in self.exits.iter().map(ends) {
            neighbours[block].push(neighbour);
        }
        neighbours
    }
}

/// The blocks `from`, and all that can be reached from them.
fn spread(
    neighbours: &[Vec<BlockId>],
    from: impl IntoIterator<Item = BlockId>,
) -> BTreeSet<BlockId> {
    let mut reached = BTreeSet::new();
    let mut pending = Vec::from_iter(from);
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(&neighbours[block]);
        }
    }
    reached
}
