//! Checking a rule, and finding the part of it and the tick to blame.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde::Serialize;

use super::{Kind, Look, Rule};
use crate::excerpt::excerpt;
use crate::page::RulePart;
use crate::{Failure, Sample, Trace};

/// The most parts of a rule that a page has lanes for.
const MOST_PARTS: usize = 64;

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// Checks that `rule` holds at tick 0, in time linear in the trace's length. An empty trace fails.
    pub fn check(&self, rule: &Rule<I, O>) -> Result<(), Failure> {
        let Some(last) = self.samples.last() else {
            return Err(Failure::new(0, format!("rule broken: {rule}\nthe trace has no ticks\n")));
        };
        let mut judge = Judge { samples: &self.samples, known: HashMap::new() };
        if judge.truths(rule)[0] {
            return Ok(());
        }
        let (part, tick) = judge.blame(rule, 0);
        let time = self.samples[tick].time;
        let is_cut_short = match &*part.0 {
            Kind::Any(Look::Ahead, limit, _) => limit.is_none_or(|limit| time + limit > last.time),
            Kind::Step(look, _) | Kind::Until(look, ..) => *look == Look::Ahead,
            _ => false,
        };
        let mut verdict = match &*part.0 {
            Kind::Not(rule) => format!("`{rule}` is true"),
            _ => format!("`{part}` is false"),
        };
        if is_cut_short {
            verdict += &format!(", and the trace ends at tick {}", last.tick);
        }
        let rows = excerpt(self, tick, None);
        let report =
            format!("rule broken: {rule}\nat tick {tick} ({time:.3}), {verdict}\n\n{rows}");
        let page = || vec![self.page_data_with(&judge.parts(rule, &part))];
        Err(Failure::new(tick, report).showing(page))
    }
}

/// Works out each part of a rule once, however often the rule or the blame comes back to it.
struct Judge<'a, I, O> {
    samples: &'a [Sample<I, O>],
    known: HashMap<*const Kind<I, O>, Rc<[bool]>>,
}

impl<I, O> Judge<'_, I, O> {
    /// The truth of `rule` at every tick.
    fn truths(&mut self, rule: &Rule<I, O>) -> Rc<[bool]> {
        let key = Rc::as_ptr(&rule.0);
        if !self.known.contains_key(&key) {
            let truths = self.work_out(&rule.0);
            self.known.insert(key, truths.into());
        }
        Rc::clone(&self.known[&key])
    }

    fn work_out(&mut self, kind: &Kind<I, O>) -> Vec<bool> {
        let samples = self.samples;
        match kind {
            Kind::Test(_, test) => samples.iter().map(test).collect(),
            Kind::AtEnd => (1..=samples.len()).map(|count| count == samples.len()).collect(),
            Kind::Not(rule) => self.truths(rule).iter().map(|truth| !truth).collect(),
            Kind::And(a, b) => self.both(a, b, |a, b| a && b),
            Kind::Or(a, b) => self.both(a, b, |a, b| a || b),
            Kind::Implies(a, b) => self.both(a, b, |a, b| !a || b),
            Kind::Step(look, rule) => sweep(*look, &self.truths(rule), false, |beyond, _, now| {
                std::mem::replace(beyond, now)
            }),
            Kind::All(look, rule) => sweep(*look, &self.truths(rule), true, |all, _, now| {
                *all &= now;
                *all
            }),
            Kind::Any(look, limit, rule) => {
                sweep(*look, &self.truths(rule), None, |nearest, tick, now| {
                    let time = samples[tick].time;
                    if now {
                        *nearest = Some(time);
                    }
                    let distance = nearest.map(|at| (at - time).max(time - at));
                    distance.is_some_and(|distance| limit.is_none_or(|limit| distance <= limit))
                })
            }
            Kind::Until(look, rule, goal) => {
                let meanwhile = self.truths(rule);
                sweep(*look, &self.truths(goal), false, |holds, tick, reached| {
                    *holds = reached || (meanwhile[tick] && *holds);
                    *holds
                })
            }
        }
    }

    fn both(&mut self, a: &Rule<I, O>, b: &Rule<I, O>, join: fn(bool, bool) -> bool) -> Vec<bool> {
        let [a, b] = [a, b].map(|rule| self.truths(rule));
        a.iter().zip(b.iter()).map(|(a, b)| join(*a, *b)).collect()
    }

    /// `rule` and its parts, each once and before its own parts. `blamed` is always among them.
    fn parts(&mut self, rule: &Rule<I, O>, blamed: &Rule<I, O>) -> Vec<RulePart> {
        let mut parts = Vec::new();
        let mut seen = HashSet::new();
        let mut to_visit = vec![(rule, 0)];
        while let Some((part, depth)) = to_visit.pop() {
            if !seen.insert(Rc::as_ptr(&part.0)) {
                continue;
            }
            let is_blamed = Rc::ptr_eq(&part.0, &blamed.0);
            if parts.len() < MOST_PARTS || is_blamed {
                let truths = self.truths(part);
                parts.push(RulePart { text: part.to_string(), depth, is_blamed, truths });
            }
            to_visit.extend(part.parts().into_iter().rev().map(|inner| (inner, depth + 1)));
        }
        parts
    }

    /// The part of `rule`, which is false at `tick`, and the tick at which that shows.
    fn blame(&mut self, rule: &Rule<I, O>, tick: usize) -> (Rule<I, O>, usize) {
        let ticks = self.samples.len();
        let inner = match &*rule.0 {
            Kind::All(Look::Ahead, part) | Kind::Until(Look::Ahead, part, _) => {
                let truths = self.truths(part);
                (tick..ticks).find(|at| !truths[*at]).map(|at| (part, at))
            }
            Kind::And(a, b) => Some((if self.truths(a)[tick] { b } else { a }, tick)),
            Kind::Implies(_, part) => Some((part, tick)),
            Kind::Step(Look::Ahead, part) => (tick + 1 < ticks).then_some((part, tick + 1)),
            _ => None,
        };
        inner.map_or_else(|| (rule.clone(), tick), |(part, at)| self.blame(part, at))
    }
}

/// Rewrites each truth with `step(state, tick, truth)`, starting from the end that the rule looks to.
fn sweep<S>(
    look: Look,
    truths: &[bool],
    mut state: S,
    mut step: impl FnMut(&mut S, usize, bool) -> bool,
) -> Vec<bool> {
    let mut truths = truths.to_vec();
    for count in 0..truths.len() {
        let tick = if look == Look::Back { count } else { truths.len() - 1 - count };
        truths[tick] = step(&mut state, tick, truths[tick]);
    }
    truths
}
