//! One short text of all that this build does to the saves of every release.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use animas::{Change, ChangeKind, Feeds, Lost, Save, SaveError, SignalFn};

use super::awaits::Awaits;
use super::file::Frozen;
use super::takes::{Detail, Takes};
use super::{Loaded, Refusal, file_of, freeze, list, load_into, read_release, releases};
use crate::trial::{self, Purpose};
use crate::{Failure, Timeline};

const HEADER: &str = "patch review 1";

/// Loads the saves of every release into `sf`, which must be newly built, and describes all that a
/// person should read before a patch ships. Pin the text with [`assert_trace!`](crate::assert_trace).
///
/// It lists each loss with its remedy, each guess, restart and dropped clean-up, and each emit or
/// request that will run twice or never. It leaves out what has only moved, and has no line numbers.
///
/// ```text
/// patch review 1
///
/// 1.0: 9 saves
///
/// 1.0 > quest (src/quest.rs)
///   runs again  `emit(Gold(fee))` runs again: it is now below `say("Your pay.")` (1 save)
///   guess       `say("Raiders come.").await` goes on as `say("Raiders!").await` (2 saves)
/// ```
///
/// If no save is lost and `folder` has no file `RELEASE.saves`, it plays each of `timelines`, and
/// freezes in that file a save at each await, branch and stage that any of them reaches. Commit the
/// file. It is never written again. Where the variable `CI` is set, a missing file is a failure.
///
/// ```no_run
/// # use animas::prelude::*;
/// # use animas_test::*;
/// # let (game, helpful, rude) = (edge(), Timeline::from_marbles(".#"), Timeline::from_marbles("#."));
/// let release = env!("CARGO_PKG_VERSION");
/// assert_trace!(review_patches("tests/saves", release, game, &[helpful, rude])?);
/// # Ok::<(), Failure>(())
/// ```
pub fn review_patches<S, I>(
    folder: impl AsRef<Path>,
    release: &str,
    sf: S,
    timelines: &[Timeline<I>],
) -> Result<String, Failure>
where
    S: SignalFn + Save,
    I: Clone + Feeds<S::In>,
{
    let mut takes = Takes::new(Detail::Situations);
    for timeline in timelines {
        takes.play(sf.clone(), timeline)?;
    }
    review_takes(folder.as_ref(), release, takes, &|bytes| load_into(&sf, bytes))
}

/// [`review_patches`], for a program that has been played, and whose saves `load` loads.
pub fn review_takes(
    folder: &Path,
    release: &str,
    takes: Takes,
    load: &dyn Fn(&[u8]) -> Loaded,
) -> Result<String, Failure> {
    let path = file_of(folder, release)?;
    let Takes { met: mut awaits, saves, .. } = takes;
    if saves.is_empty() {
        return Err(Failure::new(0, "a review needs a timeline to freeze saves from\n"));
    }
    let mut reviews = Vec::new();
    for path in releases(folder)? {
        reviews.push(Release::review(&path, load, &mut awaits)?);
    }
    if !path.exists() && !reviews.iter().any(Release::has_losses) {
        freeze(&path, &saves)?;
        reviews.push(Release::review(&path, load, &mut awaits)?);
    }
    reviews.sort_by_key(|review| numbers_in(&review.name));
    // A save that is lost is at no await.
    if !reviews.iter().any(Release::has_losses) {
        list("no frozen save is at these awaits", &awaits.uncovered());
    }
    let mut text = format!("{HEADER}\n");
    for review in &reviews {
        review.describe(&mut text);
    }
    if !path.exists() {
        _ = writeln!(text, "\n{release} is not frozen while a save is lost");
    }
    Ok(text)
}

/// Puts 1.9 before 1.10.
fn numbers_in(name: &str) -> (Vec<u64>, String) {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
    (numbers.collect(), name.to_owned())
}

/// The sorts of finding, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Lost,
    RunsAgain,
    NeverRuns,
    Restarts,
    Guess,
    Dropped,
    New,
}

impl Sort {
    fn of(change: &Change) -> Option<Self> {
        Some(match change.kind {
            ChangeKind::Repeated => Self::RunsAgain,
            ChangeKind::Skipped => Self::NeverRuns,
            ChangeKind::Restarted => Self::Restarts,
            _ if change.is_guess => Self::Guess,
            ChangeKind::Dropped => Self::Dropped,
            ChangeKind::Filled => Self::New,
            _ => return None,
        })
    }

    fn word(self) -> &'static str {
        match self {
            Self::Lost => "lost",
            Self::RunsAgain => "runs again",
            Self::NeverRuns => "never runs",
            Self::Restarts => "restarts",
            Self::Guess => "guess",
            Self::Dropped => "dropped",
            Self::New => "new",
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    /// The way down to it, and its file.
    place: String,
    sort: Sort,
    what: String,
    remedy: Option<String>,
}

fn place(path: &str, file: &str) -> String {
    if path.is_empty() { String::new() } else { format!(" > {path} ({})", file.replace('\\', "/")) }
}

impl Finding {
    fn of_change(change: Change) -> Option<Self> {
        let sort = Sort::of(&change)?;
        Some(Self {
            place: place(&change.path, change.file),
            sort,
            what: change.what,
            remedy: None,
        })
    }

    fn of_loss(lost: &Lost) -> Self {
        Self {
            place: place(&lost.path, lost.file),
            sort: Sort::Lost,
            what: lost.cause.clone(),
            remedy: Some(lost.remedy.clone()),
        }
    }

    fn of_failure(failure: &Failure) -> Self {
        let what = failure.report.trim().to_owned();
        Self { place: String::new(), sort: Sort::Lost, what, remedy: None }
    }
}

fn findings_of(
    save: &Frozen,
    loaded: Loaded,
    awaits: &mut Awaits,
) -> Result<BTreeSet<Finding>, Failure> {
    match loaded {
        Ok((patched, places)) => {
            awaits.cover(&places);
            Ok(patched.changes.into_iter().filter_map(Finding::of_change).collect())
        }
        Err(Refusal::Load(SaveError::Lost(lost))) => {
            Ok([&*lost].into_iter().chain(&lost.others).map(Finding::of_loss).collect())
        }
        Err(Refusal::Load(error)) => Err(Failure::new(save.tick, error.to_string())),
        Err(Refusal::Other(cause)) => Err(Failure::new(save.tick, cause)),
    }
}

struct Release {
    name: String,
    saves: usize,
    /// In how many saves each thing was found.
    findings: BTreeMap<Finding, usize>,
}

fn count_of_saves(count: usize) -> String {
    format!("{count} save{}", if count == 1 { "" } else { "s" })
}

impl Release {
    fn review(
        path: &Path,
        load: &dyn Fn(&[u8]) -> Loaded,
        awaits: &mut Awaits,
    ) -> Result<Self, Failure> {
        let saves = read_release(path)?;
        let mut findings = BTreeMap::new();
        for (_, save) in &saves {
            let mut found = BTreeSet::new();
            // A load runs the author's awaited expressions, which may panic.
            let outcome = trial::attempt(Purpose::Search, || {
                found = findings_of(save, load(&save.bytes), awaits)?;
                Ok(())
            });
            found.extend(outcome.err().as_ref().map(Finding::of_failure));
            for finding in found {
                *findings.entry(finding).or_default() += 1;
            }
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, saves: saves.len(), findings })
    }

    fn has_losses(&self) -> bool {
        self.findings.keys().any(|finding| finding.sort == Sort::Lost)
    }

    fn describe(&self, text: &mut String) {
        _ = writeln!(text, "\n{}: {}", self.name, count_of_saves(self.saves));
        let mut heading = None;
        for (Finding { place, sort, what, remedy }, count) in &self.findings {
            if heading.replace(place) != Some(place) {
                _ = writeln!(text, "\n{}{place}", self.name);
            }
            _ = writeln!(text, "  {:<11} {what} ({})", sort.word(), count_of_saves(*count));
            if let Some(remedy) = remedy {
                _ = writeln!(text, "  {:<11} {remedy}", "");
            }
        }
    }
}
