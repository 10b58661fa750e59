//! A test that fails on any frozen save that is lost.

use std::collections::BTreeSet;
use std::path::Path;

use animas::{Change, ChangeKind, Feeds, Lost, Save, SaveError, SignalFn};

use super::awaits::Awaits;
use super::file::Frozen;
use super::takes::{Detail, Takes};
use super::{Loaded, Refusal, file_of, freeze, list, load_into, read_release, releases};
use crate::trial::{self, Purpose};
use crate::{Failure, Timeline};

/// What [`check_frozen_saves`] found that is no failure, but is worth knowing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveCoverage {
    /// Each await that no frozen save goes on at, as `FILE:LINE: SCRIPT: TEXT`. It looks at every
    /// script that the timeline or a save gets into.
    pub uncovered: Vec<String>,
    /// Each different thing that loading the frozen saves moves, restarts, fills in or leaves out.
    pub changes: Vec<Change>,
}

/// Checks that the saves of every past release still load into `sf`, which must be newly built.
///
/// It gives each save of each release in `folder` to [`load_patched`](Save::load_patched). A save that
/// is lost is a failure, which says what to annotate. The rest of what it finds is printed, even by a test
/// that passes, apart from the lines that have only moved or been reworded.
///
/// If those load and there is no file `RELEASE.saves`, it runs `sf` over `input`, and freezes in that file
/// a save at each await that is reached, and at the start and the end. Commit the file. It is never
/// written again: to freeze more, name a new release. Where the variable `CI` is set, a missing file
/// is a failure.
///
/// [`review_patches`](super::review_patches) reads the same files, and also shows each guess.
///
/// ```no_run
/// # use animas::prelude::*;
/// # use animas_test::*;
/// # let (game, playthrough) = (edge(), Timeline::from_marbles(".#"));
/// check_frozen_saves("tests/saves", env!("CARGO_PKG_VERSION"), game, &playthrough)?;
/// # Ok::<(), Failure>(())
/// ```
pub fn check_frozen_saves<S, I>(
    folder: impl AsRef<Path>,
    release: &str,
    sf: S,
    input: &Timeline<I>,
) -> Result<SaveCoverage, Failure>
where
    S: SignalFn + Save,
    I: Clone + Feeds<S::In>,
{
    let mut takes = Takes::new(Detail::Awaits);
    takes.play(sf.clone(), input)?;
    check_takes(folder.as_ref(), release, takes, &|bytes| load_into(&sf, bytes))
}

/// [`check_frozen_saves`], for a program that has been played, and whose saves `load` loads.
pub fn check_takes(
    folder: &Path,
    release: &str,
    takes: Takes,
    load: &dyn Fn(&[u8]) -> Loaded,
) -> Result<SaveCoverage, Failure> {
    let path = file_of(folder, release)?;
    let mut findings = Findings { awaits: takes.met, ..Findings::default() };
    for path in releases(folder)? {
        findings.load_release(&path, load)?;
    }
    if findings.losses.is_empty() && !path.exists() {
        freeze(&path, &takes.saves)?;
        findings.load_release(&path, load)?;
    }
    findings.conclude()
}

/// The saves that fail for one cause.
struct Loss {
    cause: String,
    /// The file and line of the first.
    first: String,
    tick: usize,
    count: usize,
}

#[derive(Default)]
struct Findings {
    awaits: Awaits,
    changes: BTreeSet<Change>,
    losses: Vec<Loss>,
}

impl Findings {
    fn load_release(&mut self, path: &Path, load: &dyn Fn(&[u8]) -> Loaded) -> Result<(), Failure> {
        let at = |line: usize| format!("{}:{line}", path.display());
        for (line, save) in read_release(path)? {
            // A load runs the author's awaited expressions, which may panic.
            let Err(failure) =
                trial::attempt(Purpose::Search, || self.note(&save, load(&save.bytes)))
            else {
                continue;
            };
            match self.losses.iter_mut().find(|loss| loss.cause == failure.report) {
                Some(loss) => loss.count += 1,
                None => {
                    let cause = failure.report;
                    self.losses.push(Loss { cause, first: at(line), tick: save.tick, count: 1 });
                }
            }
        }
        Ok(())
    }

    fn note(&mut self, save: &Frozen, loaded: Loaded) -> Result<(), Failure> {
        let refused = |refusal: Refusal| Failure::new(save.tick, first_of(refusal) + "\n");
        let (patched, places) = loaded.map_err(refused)?;
        for mut change in patched.changes {
            change.count = 1;
            self.changes.insert(change);
        }
        self.awaits.cover(&places);
        Ok(())
    }

    fn conclude(self) -> Result<SaveCoverage, Failure> {
        if let Some(earliest) = self.losses.first() {
            let mut report = "this build loses frozen saves\n".to_owned();
            for Loss { cause, first, count, .. } in &self.losses {
                let others =
                    if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
                report += &format!("\n{first}{others}:\n  {cause}");
            }
            return Err(Failure::new(earliest.tick, report));
        }
        let changes = Vec::from_iter(self.changes);
        let notable = changes.iter().filter(|change| change.kind != ChangeKind::Moved);
        list("loading the frozen saves does this", &Vec::from_iter(notable.map(Change::to_string)));
        let coverage = SaveCoverage { uncovered: self.awaits.uncovered(), changes };
        list("no frozen save is at these awaits", &coverage.uncovered);
        Ok(coverage)
    }
}

/// What went wrong, with only the first loss of a save that has several.
fn first_of(refusal: Refusal) -> String {
    match refusal {
        Refusal::Load(SaveError::Lost(lost)) => Lost::to_string(&lost),
        Refusal::Load(other) => other.to_string(),
        Refusal::Other(cause) => cause,
    }
}
