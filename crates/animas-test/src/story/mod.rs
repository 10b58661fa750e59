//! The story: what each script did, in its own words. Users commit it, so the same trace must give
//! the same text in every release.

mod rows;
mod signals;
mod tally;
mod teller;

use std::fmt;
use std::ops::{Range, RangeBounds};

use serde::Serialize;

use crate::history::{History, Item};
use crate::timeline::ticks_in;
use crate::{Moment, Trace};
use signals::Signals;
use teller::Teller;

/// What the scripts of a trace did: each line that was reached, under the line that awaited its script.
/// Print it, or pass it to [`assert_trace!`](crate::assert_trace).
///
/// The margin has how long each line took, and no clock, so a longer wait changes few other lines.
///
/// ```
/// # use animas::prelude::*;
/// # use animas_test::{Timeline, Trace};
/// #[script]
/// fn gun() -> impl Task<In = (), Yield = (), Result = ()> {
///     for _ in 0..3 {
///         emit("bang").await;
///         wait(millis(80)).await;
///     }
///     wait(secs(9.0)).await;
/// }
///
/// let trace = Trace::record(gun().collecting::<&str>(), &Timeline::<()>::new(secs(1.0)));
/// assert_eq!(trace.story().to_string(), r#"animas story 1: 61 ticks
///           gun (running)
///             3 times:
///               emit("bang")
///    0.080      wait(millis(80))
///      ...    wait(secs(9.0))
/// "#);
/// ```
///
/// | Mark | Means |
/// |---|---|
/// | `0.080`, `...` | the line took so many seconds, or outlasted the trace |
/// | `+0.500` | this began so long after the one above it, or after the line that it is under |
/// | `(ended)`, `(stopped)`, `(running)` | the script returned; was cancelled or left paused; outlasted the trace |
/// | `! event`, `! clean-up event` | an event, unless its line spells it out; see [`Trace::with_events`] |
/// | `? request`, `= reply` | a request and its reply |
/// | `branch 1 of 2` | a branch of a `priority` that is no script; see [`Story::branches`] |
/// | `3 times:`, `36 × line` | the same lines, so many times in a row |
/// | `700 × script` | more than three like scripts side by side; under it, how often they reached each line |
#[must_use = "a story does nothing until it is printed"]
pub struct Story<'a, I, O> {
    trace: &'a Trace<I, O>,
    script: Option<String>,
    member: Option<u64>,
    signals: Vec<String>,
    scope: Scope,
}

/// How much of each run is told.
#[derive(Clone)]
struct Scope {
    ticks: Range<usize>,
    depth: usize,
    is_timed: bool,
    has_branches: bool,
}

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// The story of the scripts: the form to pin for any program that has them.
    pub fn story(&self) -> Story<'_, I, O> {
        let scope = Scope {
            ticks: 0..self.samples.len(),
            depth: usize::MAX,
            is_timed: false,
            has_branches: false,
        };
        Story { trace: self, script: None, member: None, signals: Vec::new(), scope }
    }
}

impl<I: Serialize, O: Serialize> Story<'_, I, O> {
    /// Tells only of the script whose function is called `name`, and of what it awaits.
    ///
    /// # Panics
    ///
    /// If no such script ran.
    #[track_caller]
    pub fn script(self, name: &str) -> Self {
        let runs = &self.trace.history.runs;
        if !runs.iter().any(|run| run.script == name) {
            panic!("no script called `{name}` ran; {}", choices(runs.iter().map(|run| run.script)));
        }
        Self { script: Some(name.into()), ..self }
    }

    /// Tells only of the member whose id has this [`number`](animas::Id::number), in every crowd that has one.
    ///
    /// # Panics
    ///
    /// If no such member ran a script or emitted anything.
    #[track_caller]
    pub fn member(self, number: u64) -> Self {
        let History { runs, events, .. } = &self.trace.history;
        let members =
            runs.iter().map(|run| run.member).chain(events.iter().map(|event| event.sent.member));
        let is_known = members.flatten().any(|id| id.number() == number);
        assert!(is_known, "no member #{number} ran a script or emitted anything");
        Self { member: Some(number), ..self }
    }

    /// Tells only `levels` of scripts. With 1, a script's own lines show, and none of those that it awaits.
    ///
    /// # Panics
    ///
    /// If `levels` is zero.
    #[track_caller]
    pub fn depth(mut self, levels: usize) -> Self {
        assert!(levels > 0, "depth: a story has at least one level");
        self.scope.depth = levels;
        self
    }

    /// Tells only of the lines that were active at some tick of `span`.
    ///
    /// # Panics
    ///
    /// If the span holds no tick.
    #[track_caller]
    pub fn during<M: Moment>(mut self, span: impl RangeBounds<M>) -> Self {
        let instants = Vec::from_iter(self.trace.samples.iter().map(|sample| sample.time));
        self.scope.ticks = ticks_in(&span, &instants);
        let bounds = (span.start_bound(), span.end_bound());
        let ticks = instants.len();
        assert!(
            !self.scope.ticks.is_empty(),
            "none of this trace's {ticks} ticks lies in {bounds:?}"
        );
        self
    }

    /// Shows these signals beside each line that takes time, as they were on its first tick, where they
    /// have changed. A name is a column of the [CSV](Trace::to_csv), such as `in.jump`, `out.body.x` or
    /// `probe.hp`, or a whole struct of them, such as `out`. A crowd's member shows its own probes.
    ///
    /// # Panics
    ///
    /// If there is no such signal.
    #[track_caller]
    pub fn signals<'n>(mut self, names: impl IntoIterator<Item = &'n str>) -> Self {
        for name in names {
            if let Err(known) = signals::find(&self.trace.samples, name) {
                panic!(
                    "there is no signal `{name}`; {}",
                    choices(known.iter().map(String::as_str))
                );
            }
            self.signals.push(name.into());
        }
        self
    }

    /// Puts the time at which each line began in the margin, in place of how long it took. That shows
    /// the order of what different scripts did, but one longer wait then changes every later line.
    pub fn timed(mut self) -> Self {
        self.scope.is_timed = true;
        self
    }

    /// Also tells of each branch of a [`priority`](animas::priority) that is a plain task. One that is
    /// a script is told anyway.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// # use animas::priority;
    /// # use animas_test::{Timeline, Trace};
    /// #[script]
    /// fn guard() -> impl Task<In = bool, Yield = (), Result = ()> {
    ///     priority(|hit: bool| hit, wait(secs(2.0))).otherwise(wait(secs(9.0))).await
    /// }
    ///
    /// let input = Timeline::new(secs(4.0)).tap(secs(1.0), |hit: &mut bool| *hit = true);
    /// let trace = Trace::record(guard(), &input);
    /// assert_eq!(trace.story().branches().to_string(), "\
    /// animas story 1: 241 ticks
    ///           guard (running)
    ///      ...    priority(|hit: bool| hit, wait(secs(2.0))).otherwise(wait(secs(9.0)))
    ///               branch 2 of 2 (stopped)
    ///    1.000        wait(secs(9.0))
    ///   +1.000      branch 1 of 2 (ended)
    ///    2.000        wait(secs(2.0))
    ///   +2.000      branch 2 of 2 (running)
    ///      ...        wait(secs(9.0))
    /// ");
    /// ```
    ///
    /// The line reads `its task` unless the `priority` is spelt out in a script's await or background
    /// task, and can be told from any other of as many branches that runs there.
    pub fn branches(mut self) -> Self {
        self.scope.has_branches = true;
        self
    }

    /// Adds the outermost of `items`, and of all under them, that are of the chosen script and member.
    fn choose(&self, items: &mut dyn Iterator<Item = Item>, chosen: &mut Vec<Item>) {
        let history = &self.trace.history;
        for item in items {
            let run = if let Item::Run(run) = item { Some(&history.runs[run]) } else { None };
            let member = history.member_of(item).map(animas::Id::number);
            let is_script =
                self.script.is_none() || self.script.as_deref() == run.map(|run| run.script);
            let is_member = self.member.is_none() || self.member == member;
            if is_script && is_member {
                chosen.push(item);
            } else if let Some(run) = run {
                self.choose(&mut run.items(), chosen);
            }
        }
    }
}

/// Lists the names that could have been given.
fn choices<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names = std::collections::BTreeSet::from_iter(names);
    if names.is_empty() {
        return "this trace has none".into();
    }
    let list = Vec::from_iter(names).join(", ");
    format!("this trace has {}", crate::cell::clipped(list, 400))
}

impl<I: Serialize, O: Serialize> fmt::Display for Story<'_, I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trace { samples, history } = self.trace;
        let Range { start, end } = self.scope.ticks;
        if end - start == samples.len() {
            writeln!(f, "animas story 1: {} ticks", samples.len())?;
        } else {
            writeln!(f, "animas story 1: ticks {start} to {}", end - 1)?;
        }
        if history.may_have_missed_scripts {
            return writeln!(
                f,
                "no script was stepped with the tick that `record_steps` gave; \
                 for a Bevy `App`, use `bevy_animas_test::record`"
            );
        }
        let mut chosen = Vec::new();
        self.choose(&mut history.top.iter().copied(), &mut chosen);
        chosen.sort_by_key(|item| history.start_of(*item).tick);
        let read = |tick: usize| signals::read(&samples[tick], &self.signals);
        let signals = (!self.signals.is_empty()).then(|| Signals::new(&read));
        Teller::new(history, self.scope.clone(), signals).tell(&chosen, f)
    }
}

impl<I: Serialize, O: Serialize> fmt::Debug for Story<'_, I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
