//! Finds the values that a cut would end sooner than Rust does.
//!
//! A variable that is never used again is not handed to the next block, though its scope goes on.
//! Where it is sure to be whole, it is prolonged: handed on unseen until its scope ends or the script
//! waits. Any other ends early, and gets a warning if its type shows that this matters.

use std::collections::BTreeMap;

use super::flow::{Event, Exit, Flow};
use super::marker::JumpId;
use super::program::Program;
use crate::names::{Origin, Usage, Value, VarId, VarSet};

pub(super) struct Lifetimes {
    /// For each block, the prolonged variables that it may be handed.
    pub prolonged: Vec<VarSet>,
    /// For each jump, the variables that it prolongs.
    pub prolonged_by: BTreeMap<JumpId, VarSet>,
    pub ended_early: VarSet,
}

/// What a variable holds as a block is left.
#[derive(Clone, Copy, PartialEq)]
enum Contents {
    /// The block was not handed it.
    NotHere,
    Moved,
    Whole,
    Doubtful,
}

pub(super) fn analyse(program: &Program, flow: &Flow) -> Lifetimes {
    let mut lifetimes = Lifetimes {
        prolonged: vec![VarSet::new(); program.blocks.len()],
        prolonged_by: BTreeMap::new(),
        ended_early: VarSet::new(),
    };
    let mut passing = Vec::new();
    for exit in &flow.exits {
        // A load enters a block that builds a task, and has nothing prolonged to hand it.
        let is_build = program.awaits.iter().any(|wait| wait.build == Some(exit.to));
        let jump = exit.jump.filter(|_| !is_build);
        for id in left_behind(program, flow, exit) {
            match (contents_at(flow, exit, id), jump) {
                (Contents::Moved, _) => {}
                (Contents::NotHere, _) => passing.push((exit, id, jump.is_some())),
                (Contents::Whole, Some(jump @ 1..)) if can_prolong(program, flow, id) => {
                    lifetimes.prolonged_by.entry(jump).or_default().insert(id);
                    lifetimes.prolonged[exit.to].insert(id);
                }
                _ => {
                    lifetimes.ended_early.insert(id);
                }
            }
        }
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(exit, id, goes_on) in &passing {
            if lifetimes.prolonged[exit.from].contains(&id) && goes_on {
                changed |= lifetimes.prolonged[exit.to].insert(id);
            } else if lifetimes.prolonged[exit.from].contains(&id) {
                lifetimes.ended_early.insert(id);
            }
        }
    }
    lifetimes
}

/// The user's variables whose scope goes on past `exit`, but which nothing there needs.
fn left_behind(program: &Program, flow: &Flow, exit: &Exit) -> Vec<VarId> {
    let may_matter = |id: &VarId| {
        let var = &program.names.vars[*id];
        var.origin == Origin::Pattern
            && !matches!(var.value, Value::Number | Value::Borrow | Value::InclusiveRange)
            && !program.is_ambient(*id)
            && !flow.live[exit.to].contains(id)
    };
    program.variables_in_scope(exit.to).filter(may_matter).collect()
}

fn can_prolong(program: &Program, flow: &Flow, id: VarId) -> bool {
    !program.names.vars[id].borrowed && !flow.assigned.contains(&id)
}

/// Walks back from `exit` along every path, to what last happened to the variable.
fn contents_at(flow: &Flow, exit: &Exit, id: VarId) -> Contents {
    let mut seen = std::collections::BTreeSet::new();
    let mut pending = vec![exit.node];
    let mut verdict = None;
    while let Some(node) = pending.pop() {
        let event = flow.nodes[node].event.filter(|(own, _)| *own == id).map(|(_, event)| event);
        let contents = match event {
            _ if !seen.insert(node) => continue,
            _ if node == exit.from && flow.live[node].contains(&id) => Contents::Whole,
            _ if node == exit.from => Contents::NotHere,
            Some(Event::Set { has_value: true }) => Contents::Whole,
            Some(Event::Set { has_value: false } | Event::Used(Usage::Move)) => Contents::Moved,
            Some(Event::Used(Usage::Unknown | Usage::Printed | Usage::Field)) => Contents::Doubtful,
            _ => {
                pending.extend(&flow.nodes[node].before);
                continue;
            }
        };
        if *verdict.get_or_insert(contents) != contents {
            return Contents::Doubtful;
        }
    }
    verdict.unwrap_or(Contents::NotHere)
}
