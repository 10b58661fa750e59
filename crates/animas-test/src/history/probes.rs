//! Finding whose each probe is. Two crowds may each have a member of one number, so a member is known
//! by its outermost script.

use std::iter::successors;

use animas::Id;

use super::History;

/// The probes of one tick.
#[derive(Default)]
pub(super) struct Probes {
    /// The innermost script round each probe, and the turn in which it was read.
    read: Vec<(Option<usize>, Option<usize>)>,
    /// The first script of each turn, which lasts until a crowd turns to another member.
    turns: Vec<Option<usize>>,
}

impl Probes {
    pub fn turn(&mut self) {
        self.turns.push(None);
    }

    /// Notes that `run` is stepped.
    pub fn meet(&mut self, run: usize) {
        if let Some(first) = self.turns.last_mut() {
            first.get_or_insert(run);
        }
    }

    /// Notes a probe that is read inside `run`, and gives its number.
    pub fn read(&mut self, run: Option<usize>) -> usize {
        self.read.push((run, self.turns.len().checked_sub(1)));
        self.read.len() - 1
    }

    /// The outermost script of `member` round `probe`, or else beside it.
    pub fn owner(&self, probe: usize, member: Option<Id>, history: &History) -> Option<usize> {
        let (inside, turn) = self.read[probe];
        let is_of_member = |run: &usize| member.is_some() && history.runs[*run].member == member;
        let callers = successors(inside, |run| history.runs[*run].origin.run);
        callers.take_while(is_of_member).last().or_else(|| self.turns[turn?].filter(is_of_member))
    }

    pub fn clear(&mut self) {
        self.read.clear();
        self.turns.clear();
    }
}
