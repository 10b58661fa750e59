//! Judges a load by what the player gets: the old release up to the save, and the new one after it.

use animas::adapters::Emit;
use animas::{Request, request};

use super::*;

pub fn tell(event: impl ToString) -> Emit<(), String, String> {
    emit(event.to_string())
}

/// Shows `name` for a while, and then unlocks it.
pub fn hold_lock(name: impl ToString, seconds: f64) -> impl Quest {
    let name = name.to_string();
    wait(secs(seconds)).showing(name.clone()).finally(format!("unlock {name}"))
}

#[derive(Clone)]
struct Pay;

impl Request for Pay {
    type Reply = ();
}

/// Asks for a payment, which [`play`] shows as `<paid>`.
pub fn pay() -> impl Quest {
    request(Pay).showing("wait".to_owned())
}

/// What the task shows on each of at most `steps` steps, with its events as `<event>`.
pub fn play(task: &mut impl Task<In = (), Yield = String>, steps: usize) -> Vec<String> {
    let mut seen = Vec::new();
    for _ in 0..steps {
        let (status, events) = Tick::new(SECOND).collect::<String, _>(|tick| task.step(tick, ()));
        seen.extend(events.iter().map(|event| format!("<{event}>")));
        task.answer(|Pay| {
            seen.push("<paid>".into());
            Some(())
        });
        let Running(shown) = status else { break };
        seen.push(shown);
    }
    seen
}

pub struct Spliced {
    /// Both runs, with a `|` between them.
    pub run: String,
    pub report: Patched,
}

impl Spliced {
    #[track_caller]
    pub fn is(self, run: &str) -> Self {
        assert_eq!(self.run, run, "{}", self.report);
        self
    }

    /// The report must have a change of this kind with these words, which is a guess or is not.
    #[track_caller]
    fn has(self, kind: ChangeKind, is_guess: bool, words: &str) -> Self {
        let fits = |change: &animas::Change| {
            (change.kind, change.is_guess) == (kind, is_guess) && change.what.contains(words)
        };
        assert!(self.report.changes.iter().any(fits), "{}", self.report);
        self
    }

    #[track_caller]
    pub fn reports(self, kind: ChangeKind, words: &str) -> Self {
        self.has(kind, false, words)
    }

    #[track_caller]
    pub fn guesses(self, kind: ChangeKind, words: &str) -> Self {
        self.has(kind, true, words)
    }

    /// The report must have nothing but certain moves.
    #[track_caller]
    pub fn is_certain(&self) {
        let is_move = |change: &animas::Change| change.kind == Moved && !change.is_guess;
        assert!(self.report.changes.iter().all(is_move), "{}", self.report);
    }
}

pub fn try_splice(mut old: Boxed, steps: usize, fresh: Boxed) -> Result<Spliced, SaveError> {
    let before = play(&mut old, steps).join(" ");
    let mut new = fresh.clone();
    let report = new.load_patched(&old.save()?)?;
    // A game may save again before it takes a step.
    let mut again = fresh;
    again.load(&new.save()?)?;
    let after = play(&mut new, 12).join(" ");
    assert_eq!(play(&mut again, 12).join(" "), after, "when saved again at once");
    Ok(Spliced { run: format!("{before} | {after}"), report })
}

pub type Boxed = SaveBoxed<(), Status<String, ()>>;

#[track_caller]
pub fn splice(old: impl Quest, steps: usize, new: impl Quest) -> Spliced {
    let outcome = try_splice(old.boxed_saveable("quest"), steps, new.boxed_saveable("quest"));
    outcome.unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn refusal(old: impl Quest, steps: usize, new: impl Quest) -> Lost {
    match try_splice(old.boxed_saveable("quest"), steps, new.boxed_saveable("quest")) {
        Err(SaveError::Lost(lost)) => *lost,
        Err(error) => panic!("{error}"),
        Ok(spliced) => panic!("it is not lost: {}", spliced.run),
    }
}
