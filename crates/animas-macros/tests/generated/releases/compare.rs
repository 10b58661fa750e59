//! Finds the bodies that a later build has broken.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::known::first_release_saved_more;
use super::results::{Body, Build, Results};
use crate::scratch::checkout;

const NO_LOAD: &str = "a save does not load";

pub struct Release {
    pub name: String,
    pub results: Results,
}

/// Whether `results` agrees with the `async fn` in this aspect.
fn is_right(results: &Results, rust: &Results, name: &str, aspect: &str) -> bool {
    rust.get(name, aspect)
        .is_some_and(|right| right != "panics" && results.get(name, aspect) == Some(right))
}

/// How `later` fails at a body that `release` runs rightly.
pub fn fault(name: &str, rust: &Results, release: &Results, later: &Results) -> Option<String> {
    if let Some(why) = later.get(name, "refused") {
        return Some(format!("it is refused: {why}"));
    }
    let has_gone_wrong = |aspect: &&str| {
        is_right(release, rust, name, aspect) && !is_right(later, rust, name, aspect)
    };
    let aspect = ["steps", "drops", "reloaded"].into_iter().find(has_gone_wrong)?;
    Some(format!("`{aspect}` differs"))
}

/// How `loaded`, which was given the saves of `release`, fails to go on from them.
pub fn load_fault(
    name: &str,
    rust: &Results,
    release: &Results,
    loaded: &Results,
) -> Option<String> {
    let panics = |results: &Results| results.get(name, "reloaded") == Some("panics");
    if panics(loaded) && !panics(release) {
        return Some(NO_LOAD.into());
    }
    fault(name, rust, release, loaded).map(|fault| format!("from its saves, {fault}"))
}

#[derive(Default)]
struct Count {
    bodies: usize,
    compiled: usize,
    right: usize,
    /// Of those that are right, how many each later build has broken.
    broken_by: BTreeMap<String, usize>,
    /// How many more have a known break today.
    known: usize,
}

impl Count {
    fn add(&mut self, build: &str, is_broken: bool) {
        *self.broken_by.entry(build.into()).or_default() += usize::from(is_broken);
    }
}

#[derive(Default)]
pub struct Tally {
    counts: BTreeMap<String, Count>,
    breaks: Vec<String>,
}

impl Tally {
    /// Each release must also have run at least `least_right` bodies rightly.
    pub fn assert_no_breaks(&self, least_right: usize) {
        assert!(self.breaks.is_empty(), "{}\n{self}", self.breaks.join("\n"));
        for (name, count) in &self.counts {
            assert!(count.right >= least_right, "{name} runs too few to judge by:\n{self}");
        }
    }
}

impl Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, Count { bodies, compiled, right, broken_by, known }) in &self.counts {
            write!(out, "{name} compiles {compiled} of {bodies} and runs {right} rightly")?;
            for (later, broken) in broken_by {
                write!(out, "; {later} breaks {broken}")?;
            }
            if *known > 0 {
                write!(out, ", and refuses the saves of {known} of the kinds in docs/design.md")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Builds `bodies` today, as the program `crate_name`, and judges them by `releases`, oldest first.
pub fn compare_with_today(
    crate_name: &'static str,
    bodies: &[Body],
    rust: &Results,
    releases: &[Release],
    tally: &mut Tally,
) {
    let runs =
        |release: &Release, body: &Body| is_right(&release.results, rust, &body.name, "steps");
    let is_promised = |body: &&Body| releases.iter().any(|release| runs(release, body));
    let promised = Vec::from_iter(bodies.iter().filter(is_promised).cloned());
    let build = Build::new(crate_name, checkout(), &promised);
    let today = build.results();

    for (position, release) in releases.iter().enumerate() {
        let results = &release.results;
        let loaded = build.results_from_saves_of(results);
        let count = tally.counts.entry(release.name.clone()).or_default();
        count.bodies += bodies.len();
        count.compiled +=
            bodies.iter().filter(|it| results.get(&it.name, "steps").is_some()).count();
        for Body { name, text, .. } in bodies.iter().filter(|body| runs(release, body)) {
            count.right += 1;
            for later in &releases[position + 1..] {
                count.add(&later.name, fault(name, rust, results, &later.results).is_some());
            }
            let found = fault(name, rust, results, &today)
                .or_else(|| load_fault(name, rust, results, &loaded));
            let is_known = found.as_deref() == Some(NO_LOAD)
                && position == 0
                && first_release_saved_more(text);
            count.known += usize::from(is_known);
            count.add("today", found.is_some() && !is_known);
            if let Some(found) = found.filter(|_| !is_known) {
                let line = format!("{name} works with {}, but today {found}", release.name);
                println!("{line}\n{text}");
                tally.breaks.push(line);
            }
        }
    }
}

#[test]
fn each_kind_of_break_is_noticed() {
    let right = Results::parse("body steps 1\nbody drops 2\nbody reloaded 3");
    let with = |aspect: &str, value: &str| {
        let mut results = right.clone();
        results.set("body", aspect, value);
        results
    };
    assert_eq!(load_fault("body", &right, &right, &right), None);
    for aspect in ["refused", "steps", "drops", "reloaded"] {
        assert!(fault("body", &right, &right, &with(aspect, "9")).is_some(), "{aspect}");
    }
    // What the release got wrong may change, but its saves must still load.
    let wrong = with("reloaded", "8");
    assert_eq!(load_fault("body", &right, &wrong, &with("reloaded", "9")), None);
    assert!(load_fault("body", &right, &wrong, &with("reloaded", "panics")).is_some());
}
