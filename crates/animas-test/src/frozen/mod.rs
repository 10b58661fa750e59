//! Saves of past releases, which every later build must load.

mod awaits;
mod file;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use animas::__private::{ScriptLine, places};
use animas::{Change, ChangeKind, Feeds, Save, SaveError, SignalFn};

use crate::files::write_whole;
use crate::trial::{self, Purpose};
use crate::{Failure, Timeline};
use awaits::Awaits;
use file::Frozen;

const EXTENSION: &str = "saves";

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
    let folder = folder.as_ref();
    if release.contains(['/', '\\']) || release.is_empty() {
        return Err(Failure::new(0, format!("the release {release:?} cannot name a file\n")));
    }
    let mut awaits = Awaits::default();
    let saves = play(sf.clone(), input, &mut awaits)?;
    let mut findings = Findings { awaits, ..Findings::default() };
    for path in releases(folder).map_err(|error| fault(folder.display(), error))? {
        findings.load_release(&path, &sf)?;
    }
    let path = folder.join(format!("{release}.{EXTENSION}"));
    if findings.losses.is_empty() && !path.exists() {
        freeze(&path, &saves)?;
        findings.load_release(&path, &sf)?;
    }
    findings.conclude()
}

fn fault(place: impl Display, cause: impl Display) -> Failure {
    Failure::new(0, format!("{place}: {cause}\n"))
}

/// Plays `input`, notes each script in `met`, and gives the saves to freeze with what each is for.
fn play<S, I>(
    mut sf: S,
    input: &Timeline<I>,
    met: &mut Awaits,
) -> Result<Vec<(Frozen, Vec<String>)>, Failure>
where
    S: SignalFn + Save,
    I: Clone + Feeds<S::In>,
{
    let mut reached = Awaits::default();
    let mut saves = Vec::new();
    let mut steps = input.steps();
    for tick in 0..=input.values().len() {
        let unsaved = |error: SaveError| {
            Failure::new(tick, format!("saving fails before tick {tick}: {error}\n"))
        };
        let places = places(&sf).map_err(unsaved)?;
        for (script, _) in &places {
            met.meet(script);
        }
        let mut reasons = reached.cover(&places);
        reasons.extend((tick == 0).then(|| "the start".to_owned()));
        let step = steps.next();
        reasons.extend(step.is_none().then(|| "the end".to_owned()));
        if !reasons.is_empty() {
            saves.push((Frozen { tick, bytes: sf.save().map_err(unsaved)? }, reasons));
        }
        if let Some((_, tick, input)) = step {
            sf.step(tick, input.clone().feed());
        }
    }
    Ok(saves)
}

fn freeze(path: &Path, saves: &[(Frozen, Vec<String>)]) -> Result<(), Failure> {
    if env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str())) {
        let cause =
            "this release has no frozen saves; run the test outside CI, and commit the file";
        return Err(fault(path.display(), cause));
    }
    write_whole(path, &file::write(saves)).map_err(|error| fault(path.display(), error))?;
    tell(&format!("froze {} saves in {}: commit it\n", saves.len(), path.display()));
    Ok(())
}

/// The files of frozen saves in `folder`, in the order of their names.
fn releases(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<PathBuf>>>()?;
    paths.retain(|path| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case(EXTENSION)));
    paths.sort();
    Ok(paths)
}

/// Prints where the test harness, which hides `eprintln!` in a test that passes, cannot hide it.
fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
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
    fn load_release(&mut self, path: &Path, fresh: &impl Save) -> Result<(), Failure> {
        let at = |line: usize| format!("{}:{line}", path.display());
        let text = fs::read_to_string(path).map_err(|error| fault(path.display(), error))?;
        for (line, save) in file::read(&text).map_err(|(line, cause)| fault(at(line), cause))? {
            // A load runs the author's awaited expressions, which may panic.
            let Err(failure) = trial::attempt(Purpose::Search, || self.load(&save, fresh.clone()))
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

    fn load(&mut self, save: &Frozen, mut program: impl Save) -> Result<(), Failure> {
        let refused = |error: SaveError| Failure::new(save.tick, format!("{error}\n"));
        for mut change in program.load_patched(&save.bytes).map_err(refused)?.changes {
            change.count = 1;
            self.changes.insert(change);
        }
        let places: Vec<ScriptLine> = places(&program).map_err(refused)?;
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

fn list(heading: &str, lines: &[String]) {
    if !lines.is_empty() {
        tell(&format!("{heading}:\n  {}\n", lines.join("\n  ")));
    }
}
