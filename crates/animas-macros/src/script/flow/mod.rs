//! Finds which blocks can be reached, and which variables are live as each one starts.
//!
//! A variable that is wrongly thought live may have been moved or never set, which would not compile.
//! So this follows the control flow inside the blocks too, and drops code that cannot be reached.

mod endless;
mod graph;

use super::marker::JumpId;
use super::program::{Await, BlockId, Program};
use crate::names::{Origin, Usage, VarId, VarSet};
use graph::Graph;

pub(super) struct Flow {
    pub reachable: Vec<bool>,
    /// For each block, the variables that it is handed.
    pub live: Vec<VarSet>,
    /// For each block, the variables of other blocks that it assigns without being handed them.
    pub reassigned: Vec<VarSet>,
    /// The variables that are given a new value anywhere.
    pub assigned: VarSet,
    /// What a macro seemed to declare, but must be functions, as `wait` is after `log!(wait = 3)`.
    pub functions: VarSet,
    pub nodes: Vec<Node>,
    pub exits: Vec<Exit>,
}

/// A point in the code. The first nodes are the starts of the blocks, in order of [`BlockId`].
pub(super) type NodeId = usize;

#[derive(Clone, Default)]
pub(super) struct Node {
    pub before: Vec<NodeId>,
    pub event: Option<(VarId, Event)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    Used(Usage),
    /// It gets a value, or is declared without one.
    Set {
        has_value: bool,
    },
}

/// A way out of a block into another.
pub(super) struct Exit {
    pub from: BlockId,
    pub to: BlockId,
    pub node: NodeId,
    /// `None` if it is an `.await`.
    pub jump: Option<JumpId>,
}

pub(super) fn analyse(program: &mut Program) -> Flow {
    let count = program.blocks.len();
    let resumes = program.awaits.iter().map(|wait| wait.resume).collect();
    let mut graph = Graph::new(&program.names, resumes, count);
    let mut reachable = vec![false; count];
    let mut reassigned = vec![VarSet::new(); count];
    let mut assigned = VarSet::new();
    // Every block that can be reached at all is reached from one before it in source order.
    for &block in &program.sequence {
        let background = program.backgrounds.iter().find(|background| background.make == block);
        let entered = background.map_or(block, |background| background.next);
        reachable[block] = block == program.sequence[0] || !graph.nodes[entered].before.is_empty();
        if !reachable[block] {
            continue;
        }
        graph.block = block;
        graph.here = vec![block];
        if let Some(wait) = program.awaits.iter().find(|wait| wait.resume == block) {
            graph.add(Some((wait.result, Event::Set { has_value: true })));
        }
        graph.statements(&mut program.blocks[block].statements);
        let declared = std::mem::take(&mut graph.declared);
        let is_outer = |id: &VarId| *id < program.first_local || !declared.contains(id);
        reassigned[block] = graph.assigned.iter().copied().filter(is_outer).collect();
        assigned.append(&mut graph.assigned);
    }
    let Graph { nodes, exits, .. } = graph;
    let live = vec![VarSet::new(); count];
    let functions = VarSet::new();
    let mut flow = Flow { reachable, live, reassigned, assigned, functions, nodes, exits };
    for id in (0..program.names.vars.len()).filter(|id| !program.is_ambient(*id)) {
        let blocks = flow.blocks_needing(id);
        let var = &program.names.vars[id];
        let is_saved_at = |wait: &Await| wait.build.is_some_and(|build| blocks.contains(&build));
        if var.origin == Origin::Macro && !var.is_data && program.awaits.iter().any(is_saved_at) {
            flow.functions.insert(id);
            continue;
        }
        for block in blocks {
            flow.live[block].insert(id);
            flow.reassigned[block].remove(&id);
        }
    }
    flow
}

impl Flow {
    /// Walks back from each use of a variable to the places that set it.
    fn blocks_needing(&self, id: VarId) -> Vec<BlockId> {
        let event = |node: NodeId| self.nodes[node].event.filter(|(own, _)| *own == id);
        let is_use = |node: &NodeId| matches!(event(*node), Some((_, Event::Used(_))));
        let mut live = vec![false; self.nodes.len()];
        let mut pending: Vec<NodeId> = (0..self.nodes.len()).filter(is_use).collect();
        while let Some(node) = pending.pop() {
            let is_set = matches!(event(node), Some((_, Event::Set { .. })));
            if !is_set && !std::mem::replace(&mut live[node], true) {
                pending.extend(&self.nodes[node].before);
            }
        }
        (0..self.live.len()).filter(|block| live[*block]).collect()
    }
}
