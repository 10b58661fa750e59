//! Temporal logic over a finite trace.

mod check;

use std::fmt;
use std::ops::Not;
use std::rc::Rc;

use animas::Time;

use crate::Sample;

/// A statement that is true or false at each tick of a trace. [`Trace::check`](crate::Trace::check) asks it of tick 0.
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
    /// The rules that this is made of.
    fn parts(&self) -> Vec<&Self> {
        match &*self.0 {
            Kind::Test(..) | Kind::AtEnd => Vec::new(),
            Kind::Not(a) | Kind::Step(_, a) | Kind::All(_, a) | Kind::Any(_, _, a) => vec![a],
            Kind::And(a, b) | Kind::Or(a, b) | Kind::Implies(a, b) | Kind::Until(_, a, b) => {
                vec![a, b]
            }
        }
    }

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
