//! Temporal logic over a finite trace.

use std::fmt;
use std::ops::Not;
use std::rc::Rc;

use animas::Time;
use serde::Serialize;

use crate::table::Table;
use crate::text::excerpt;
use crate::{Failure, Sample, Trace};

/// A statement that is true or false at each tick of a trace. [`Trace::check`] asks it of tick 0.
///
/// Start from [`input`](Self::input), [`output`](Self::output) or [`sample`](Self::sample), and go on
/// in the order that you would say it. `!rule` is its opposite.
///
/// # The ends of a trace
///
/// Nothing happens after the last tick, or before the first. So a promise that is still open at the
/// end is broken: `next`, `eventually`, `within`, `until` and `leads_to` are false if the trace ends
/// first. `always` and `never` speak only of the ticks that there are. To excuse an open promise,
/// promise `rule.or(Rule::at_end())`.
///
/// ```
/// # use animas::prelude::*;
/// # use animas_test::{Rule, Timeline, Trace};
/// let pressed = Rule::input("pressed", |down: &bool| *down);
/// let charged = Rule::output("charged", |full: &bool| *full);
/// let trace = Trace::record(held_for(millis(50)), &Timeline::from_marbles(".#####.."));
///
/// trace.check(&charged.clone().implies(pressed.clone().previously()).always())?;
/// let too_quick = pressed.leads_to_within(millis(20), charged);
/// assert_eq!(trace.check(&too_quick).unwrap_err().tick(), 1);
/// # Ok::<(), animas_test::Failure>(())
/// ```
#[must_use = "a rule does nothing until a trace checks it"]
pub struct Rule<I, O>(Rc<Kind<I, O>>);

/// Which way a rule looks from the present tick.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Ahead,
    Back,
}

enum Kind<I, O> {
    Test(String, Box<dyn Fn(&Sample<I, O>) -> bool>),
    AtEnd,
    Not(Rule<I, O>),
    And(Rule<I, O>, Rule<I, O>),
    Or(Rule<I, O>, Rule<I, O>),
    Implies(Rule<I, O>, Rule<I, O>),
    Step(Look, Rule<I, O>),
    All(Look, Rule<I, O>),
    /// At some tick, no further away than the limit.
    Any(Look, Option<Time>, Rule<I, O>),
    Until(Look, Rule<I, O>, Rule<I, O>),
}

impl<I, O> Clone for Rule<I, O> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<I, O> Not for Rule<I, O> {
    type Output = Self;

    fn not(self) -> Self {
        Kind::Not(self).rule()
    }
}

impl<I, O> Kind<I, O> {
    fn rule(self) -> Rule<I, O> {
        Rule(Rc::new(self))
    }
}

impl<I, O> Rule<I, O> {
    /// `test` passes on this tick. Failures call it `name`.
    pub fn sample(name: &str, test: impl Fn(&Sample<I, O>) -> bool + 'static) -> Self {
        Kind::Test(name.into(), Box::new(test)).rule()
    }

    /// `test` passes on this tick's input.
    pub fn input(name: &str, test: impl Fn(&I) -> bool + 'static) -> Self {
        Self::sample(name, move |sample| test(&sample.input))
    }

    /// `test` passes on this tick's output.
    pub fn output(name: &str, test: impl Fn(&O) -> bool + 'static) -> Self {
        Self::sample(name, move |sample| test(&sample.output))
    }

    /// This is the last tick.
    pub fn at_end() -> Self {
        Kind::AtEnd.rule()
    }

    /// Both hold.
    pub fn and(self, other: Self) -> Self {
        Kind::And(self, other).rule()
    }

    /// At least one holds.
    pub fn or(self, other: Self) -> Self {
        Kind::Or(self, other).rule()
    }

    /// If this holds, so does `other`.
    pub fn implies(self, other: Self) -> Self {
        Kind::Implies(self, other).rule()
    }

    /// This holds now and on every later tick.
    pub fn always(self) -> Self {
        Kind::All(Look::Ahead, self).rule()
    }

    /// This holds neither now nor on any later tick.
    pub fn never(self) -> Self {
        (!self).always()
    }

    /// This holds now or on some later tick.
    pub fn eventually(self) -> Self {
        Kind::Any(Look::Ahead, None, self).rule()
    }

    /// This holds now or at most `limit` from now.
    pub fn within(self, limit: Time) -> Self {
        Kind::Any(Look::Ahead, Some(limit), self).rule()
    }

    /// There is a next tick, and this holds on it.
    pub fn next(self) -> Self {
        Kind::Step(Look::Ahead, self).rule()
    }

    /// `goal` holds now or later, and this holds on every tick before that.
    pub fn until(self, goal: Self) -> Self {
        Kind::Until(Look::Ahead, self, goal).rule()
    }

    /// Whenever this holds, `effect` holds then or later.
    pub fn leads_to(self, effect: Self) -> Self {
        self.implies(effect.eventually()).always()
    }

    /// Whenever this holds, `effect` holds then or at most `limit` later.
    pub fn leads_to_within(self, limit: Time, effect: Self) -> Self {
        self.implies(effect.within(limit)).always()
    }

    /// This holds now and held on every earlier tick.
    pub fn always_so_far(self) -> Self {
        Kind::All(Look::Back, self).rule()
    }

    /// This holds neither now nor on any earlier tick.
    pub fn never_so_far(self) -> Self {
        (!self).always_so_far()
    }

    /// This holds now or held on some earlier tick.
    pub fn once(self) -> Self {
        Kind::Any(Look::Back, None, self).rule()
    }

    /// This holds now or held at most `limit` ago.
    pub fn within_last(self, limit: Time) -> Self {
        Kind::Any(Look::Back, Some(limit), self).rule()
    }

    /// There is a tick before this one, and this held on it.
    pub fn previously(self) -> Self {
        Kind::Step(Look::Back, self).rule()
    }

    /// `start` holds now or held earlier, and this has held on every tick after that.
    pub fn since(self, start: Self) -> Self {
        Kind::Until(Look::Back, self, start).rule()
    }

    /// Whenever this holds, `cause` holds then or held earlier.
    pub fn preceded_by(self, cause: Self) -> Self {
        self.implies(cause.once()).always()
    }

    /// This holds now, and did not on the tick before.
    pub fn begins(self) -> Self {
        self.clone().and(!self.previously())
    }

    /// The truth at every tick, in one pass over the trace for each part of the rule.
    fn truths(&self, samples: &[Sample<I, O>]) -> Vec<bool> {
        let both = |a: &Self, b: &Self, join: fn(bool, bool) -> bool| {
            a.truths(samples).into_iter().zip(b.truths(samples)).map(|(a, b)| join(a, b)).collect()
        };
        match &*self.0 {
            Kind::Test(_, test) => samples.iter().map(test).collect(),
            Kind::AtEnd => (1..=samples.len()).map(|count| count == samples.len()).collect(),
            Kind::Not(rule) => rule.truths(samples).into_iter().map(bool::not).collect(),
            Kind::And(a, b) => both(a, b, |a, b| a && b),
            Kind::Or(a, b) => both(a, b, |a, b| a || b),
            Kind::Implies(a, b) => both(a, b, |a, b| !a || b),
            Kind::Step(look, rule) => {
                sweep(*look, rule.truths(samples), false, |beyond, _, now| {
                    std::mem::replace(beyond, now)
                })
            }
            Kind::All(look, rule) => sweep(*look, rule.truths(samples), true, |all, _, now| {
                *all &= now;
                *all
            }),
            Kind::Any(look, limit, rule) => {
                sweep(*look, rule.truths(samples), None, |nearest, tick, now| {
                    let time = samples[tick].time;
                    *nearest = if now { Some(time) } else { *nearest };
                    nearest.is_some_and(|at| {
                        limit.is_none_or(|limit| (at - time).max(time - at) <= limit)
                    })
                })
            }
            Kind::Until(look, rule, goal) => {
                let meanwhile = rule.truths(samples);
                sweep(*look, goal.truths(samples), false, |holds, tick, reached| {
                    *holds = reached || (meanwhile[tick] && *holds);
                    *holds
                })
            }
        }
    }

    /// The part of this rule, which is false at `tick`, and the tick at which that shows.
    fn blame(&self, samples: &[Sample<I, O>], tick: usize) -> (Self, usize) {
        let inner = match &*self.0 {
            Kind::All(Look::Ahead, rule) | Kind::Until(Look::Ahead, rule, _) => {
                let truths = rule.truths(samples);
                (tick..truths.len()).find(|at| !truths[*at]).map(|at| (rule, at))
            }
            Kind::And(a, b) => Some((if a.truths(samples)[tick] { b } else { a }, tick)),
            Kind::Implies(_, rule) => Some((rule, tick)),
            Kind::Step(Look::Ahead, rule) => (tick + 1 < samples.len()).then_some((rule, tick + 1)),
            _ => None,
        };
        inner.map_or_else(|| (self.clone(), tick), |(rule, at)| rule.blame(samples, at))
    }
}

/// Rewrites each truth with `step(state, tick, truth)`, starting from the end that the rule looks to.
fn sweep<S>(
    look: Look,
    mut truths: Vec<bool>,
    mut state: S,
    mut step: impl FnMut(&mut S, usize, bool) -> bool,
) -> Vec<bool> {
    for count in 0..truths.len() {
        let tick = if look == Look::Back { count } else { truths.len() - 1 - count };
        truths[tick] = step(&mut state, tick, truths[tick]);
    }
    truths
}

impl<I, O> fmt::Display for Rule<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |look: &Look, ahead: &'static str, back: &'static str| {
            if *look == Look::Ahead { ahead } else { back }
        };
        match &*self.0 {
            Kind::Test(name, _) => f.write_str(name),
            Kind::AtEnd => f.write_str("at the end"),
            Kind::Not(rule) => write!(f, "not {rule}"),
            Kind::And(a, b) => write!(f, "({a} and {b})"),
            Kind::Or(a, b) => write!(f, "({a} or {b})"),
            Kind::Implies(a, b) => write!(f, "(if {a} then {b})"),
            Kind::Step(look, rule) => write!(f, "{} {rule}", word(look, "next", "previously")),
            Kind::All(look, rule) => write!(f, "{} {rule}", word(look, "always", "always so far")),
            Kind::Any(look, None, rule) => write!(f, "{} {rule}", word(look, "eventually", "once")),
            Kind::Any(look, Some(limit), rule) => {
                write!(f, "{} {limit:.3} {rule}", word(look, "within", "within the last"))
            }
            Kind::Until(look, rule, goal) => {
                write!(f, "({rule} {} {goal})", word(look, "until", "since"))
            }
        }
    }
}

impl<I, O> fmt::Debug for Rule<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// Checks that `rule` holds at tick 0, in time linear in the trace's length. An empty trace fails.
    pub fn check(&self, rule: &Rule<I, O>) -> Result<(), Failure> {
        match rule.truths(&self.samples).first() {
            Some(true) => return Ok(()),
            Some(false) => {}
            None => {
                return Err(Failure::new(
                    0,
                    format!("rule broken: {rule}\nthe trace has no ticks\n"),
                ));
            }
        }
        let (part, tick) = rule.blame(&self.samples, 0);
        let (time, last) = (self.samples[tick].time, &self.samples[self.samples.len() - 1]);
        let is_cut_short = match &*part.0 {
            Kind::Any(Look::Ahead, limit, _) => limit.is_none_or(|limit| time + limit > last.time),
            Kind::Step(look, _) | Kind::Until(look, ..) => *look == Look::Ahead,
            _ => false,
        };
        let ending = if is_cut_short {
            format!(", and the trace ends at tick {}", last.tick)
        } else {
            String::new()
        };
        let verdict = if let Kind::Not(rule) = &*part.0 {
            format!("`{rule}` is true")
        } else {
            format!("`{part}` is false")
        };
        let rows = excerpt(&Table::of(self.around(tick)), tick);
        Err(Failure::new(
            tick,
            format!("rule broken: {rule}\nat tick {tick} ({time:.3}), {verdict}{ending}\n\n{rows}"),
        ))
    }
}
