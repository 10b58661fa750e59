//! `cargo live`: saving a script rebuilds the game, which goes on in the new code.
//!
//! The old build plays while Cargo works. Then it saves the game, and turns into the new build if
//! that can load the save.

mod cargo;
mod reload;
mod sources;

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, io};

use animas::Patched;
use anyhow::{Context, Result, bail, ensure};
use burr_data::level::Levels;
use burr_data::notices::REWIND_FRAMES;
use burr_data::overlay::Subject;
use burr_data::saved_game::SavedGame;
use burr_data::setup::{Setup, Start};
use burr_shell::{NOTE_TIME, Session, Shell};
use serde::{Deserialize, Serialize};

use crate::devices::Placement;
use crate::windowed::WindowedGame;
use cargo::Cargo;
use reload::Build;
use sources::Revision;

/// How often the sources and the build are looked at.
const LOOK_EVERY: Duration = Duration::from_millis(100);
const WELCOME: &str = "Edit demo/scripts/src/rook.rs and save it: the fight goes on in your code.\n\
                       docs/first-edits.md has three edits to try.";

/// All that one build hands to the next.
#[derive(Serialize, Deserialize)]
struct Handover {
    game: Vec<u8>,
    /// The overlay's place in [`Subject::ALL`].
    overlay: Option<usize>,
    is_held: bool,
    is_slow: bool,
    window: Placement,
    /// What the new build was made from.
    built: Revision,
}

/// What the former build was doing.
pub struct Resumed {
    session: Session,
    patched: Patched,
    handover: Handover,
}

impl Resumed {
    /// Loads what the former build handed over, if anything. Call it before anything is opened or written.
    pub fn load(levels: &Levels) -> Result<Option<Self>> {
        let load = |bytes: &[u8]| {
            let handover: Handover = postcard::from_bytes(bytes)?;
            let saved = SavedGame::parse(&handover.game)?;
            let (session, patched) = Session::resume(levels, &saved, REWIND_FRAMES)?;
            anyhow::Ok(Self { session, patched, handover })
        };
        Ok(reload::resume(load)?)
    }

    /// Where its window was.
    pub fn placement(&self) -> Placement {
        self.handover.window
    }
}

/// Rebuilds the game when a source is saved.
pub struct Rebuilder {
    root: PathBuf,
    build: Build,
    /// The sources of the latest build, which may be under way or have failed.
    built: Revision,
    cargo: Option<Cargo>,
    looked: Instant,
    /// The start of the boss's fight, if the levels have one.
    fight: Option<Vec<u8>>,
}

impl Rebuilder {
    /// Fails unless this is the executable that `cargo live` makes.
    pub fn new() -> Result<Self> {
        const HOW: &str = "start live editing with `cargo live`, in a checkout of animas";
        ensure!(cfg!(unix), "live editing needs Unix, where a running program can be replaced");
        let is_live_build =
            env::current_exe()?.parent().is_some_and(|folder| folder.ends_with("live"));
        let package = env::var_os("CARGO_MANIFEST_DIR").filter(|_| is_live_build).context(HOW)?;
        let root = PathBuf::from(package).parent().context(HOW)?.to_owned();
        Ok(Self {
            built: Revision::of(&root),
            root,
            build: Build::running()?,
            cargo: None,
            looked: Instant::now(),
            fight: None,
        })
    }

    /// Goes on where the former build was, or else starts the boss's fight with his script on show.
    pub fn begin(
        &mut self,
        levels: &Levels,
        resumed: Option<Resumed>,
        shell: &mut Shell,
    ) -> Result<()> {
        let setup = shell.session.recording().setup;
        let start = in_lair(levels).filter(|_| setup.start == Start::Title);
        let fight =
            start.map(|start| Session::new(levels, Setup { start, ..setup }, REWIND_FRAMES));
        self.fight = fight.as_ref().map(Session::save).transpose()?.map(|saved| saved.to_bytes());
        let Some(Resumed { session, patched, handover }) = resumed else {
            if let Some(fight) = fight {
                shell.session = fight;
                shell.overlay = Some(Subject::Boss);
                shell.tell(WELCOME.into(), NOTE_TIME);
            }
            return Ok(());
        };
        self.built = handover.built;
        shell.session = session;
        shell.overlay = handover.overlay.map(|place| Subject::ALL[place]);
        if handover.is_slow {
            shell.slow_down();
        }
        if handover.is_held {
            shell.hold();
        }
        let news = what_moved(&patched, self.built.saved.elapsed().unwrap_or_default());
        warn!("{news}");
        shell.tell(news, NOTE_TIME);
        Ok(())
    }

    /// Call it on every turn. It tells whether a new build is ready for [`Self::hand_over`].
    pub fn is_ready(&mut self, game: &mut WindowedGame) -> bool {
        // Nobody is at the controls of a game whose player has gone to the editor.
        if game.window.has_lost_focus() {
            game.shell.hold();
        }
        if self.looked.elapsed() < LOOK_EVERY {
            return false;
        }
        self.looked = Instant::now();
        game.window.spare_processor(self.cargo.is_some());
        match self.look(&mut game.shell) {
            Ok(is_ready) => is_ready,
            Err(error) => {
                refuse(&mut game.shell, "The build failed", &format!("{error:#}"));
                false
            }
        }
    }

    fn look(&mut self, shell: &mut Shell) -> Result<bool> {
        // After a game over, the title leads back to the fight.
        if let (Some(fight), None) = (&self.fight, shell.offered()) {
            shell.offer(fight)?;
        }
        // The options would not survive a hand-over, so that waits for them.
        if shell.menu().is_some() || self.cargo.as_mut().is_some_and(|cargo| !cargo.has_ended()) {
            return Ok(false);
        }
        let ended = self.cargo.take();
        let sources = Revision::of(&self.root);
        if std::mem::replace(&mut self.built, sources) != sources {
            self.cargo = Some(Cargo::start(&self.root)?);
            shell.tell("Building your edit...".into(), Duration::MAX);
            return Ok(false);
        }
        let Some(cargo) = ended else { return Ok(false) };
        cargo.outcome()?;
        if !self.build.is_replaced() {
            bail!("Cargo found nothing to compile; does a `mod` line name the new file?");
        }
        Ok(true)
    }

    /// Turns into the new build. It returns only if the game cannot go on in that, and has then said why.
    pub fn hand_over(&self, game: &mut WindowedGame) {
        let refusal = match self.pack(game) {
            Ok(bytes) => {
                // The sound's thread hushes standard error under this lock, and must not leave it so.
                let _unhushed = io::stderr().lock();
                self.build.hand_over(&bytes).into()
            }
            Err(error) => error,
        };
        let why =
            format!("{refusal:#}\nOr quit, and start the new build afresh with `cargo live`.");
        refuse(&mut game.shell, "The new build cannot go on from here", &why);
    }

    fn pack(&self, game: &WindowedGame) -> Result<Vec<u8>> {
        let shell = &game.shell;
        Ok(postcard::to_allocvec(&Handover {
            game: shell.save()?.to_bytes(),
            overlay: shell.overlay.map(|subject| subject as usize),
            is_held: shell.is_held() || shell.session.now().is_paused(),
            is_slow: shell.is_slow(),
            window: game.window.placement(),
            built: self.built,
        })?)
    }
}

/// A start just inside the last lair.
fn in_lair(levels: &Levels) -> Option<Start> {
    let mut lairs =
        levels.iter().enumerate().filter_map(|(number, level)| Some((number, level.lair?)));
    lairs.next_back().map(|(number, lair)| Start::Within(number, lair.at(-0.5, 0.0)))
}

fn what_moved(patched: &Patched, since_edit: Duration) -> String {
    let mut news =
        format!("Playing the new code, {:.1} s after the edit.", since_edit.as_secs_f64());
    if patched.changes.is_empty() {
        news += " No running line has moved.";
    }
    for change in &patched.changes {
        let guess = if change.is_guess { "a guess: " } else { "" };
        news += &format!("\n{}:{}: {guess}{}", change.file, change.line, change.what);
    }
    news
}

/// Shows why the old build plays on, until the next edit.
fn refuse(shell: &mut Shell, what: &str, why: &str) {
    let news = format!("{what}, so the old one plays on.\n{why}");
    warn!("{news}");
    shell.tell(news, Duration::MAX);
}
