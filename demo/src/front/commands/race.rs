//! `burr race`.

use std::time::{Duration, Instant};

use animas::FixedStep;
use anyhow::{Result, bail, ensure};

use super::{load_levels, print};
use crate::audio::{Mix, Tune};
use crate::draw::{Painter, Shot};
use crate::front::devices::Window;
use crate::front::disk::OptionsFile;
use crate::front::net::{Finish, Link, Race, Weather};
use crate::front::options::Race as Options;
use crate::level::Levels;
use crate::race::State;
use crate::recording::Recording;
use crate::settings::{Control, Settings};

/// How long to wait for the other player to turn up.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// How long to stay after the finish, so that the other player hears our last inputs.
const LINGER: Duration = Duration::from_secs(2);
/// How long a player has to get ready, once both are there.
const COUNTDOWN: Duration = Duration::from_secs(3);
/// How long the window shows what ended the race.
const LAST_WORDS: Duration = Duration::from_secs(4);
/// How long a scripted race may go on after its script has ended.
const OVERTIME: usize = 30 * 60;
const GONE_QUIET: &str = "the other player has gone quiet; waiting for them";

pub fn race(options: &Options) -> Result<()> {
    let (levels, _) = load_levels(options.level.as_deref(), options.campaign)?;
    let script = options.script.as_deref().map(Recording::load).transpose()?;
    let weather = Weather {
        delay: Duration::from_millis(options.delay),
        loss: f64::from(options.loss) / 100.0,
    };
    let link = Link::bind(
        options.listen,
        options.peer,
        env!("CARGO_PKG_VERSION"),
        levels.hash(),
        weather,
    )?;
    let mut screen = Screen {
        window: None,
        settings: Settings::default(),
        painter: Painter::new(&levels),
        last: Instant::now(),
    };
    if script.is_none() {
        screen.open_window()?;
    }
    run(options, &levels, script, link, &mut screen).inspect_err(|error| screen.explain(error))
}

fn run(
    options: &Options,
    levels: &Levels,
    script: Option<Recording>,
    mut link: Link,
    screen: &mut Screen,
) -> Result<()> {
    let began = Instant::now();
    let waiting = format!("waiting for the other player at {}", options.peer);
    let check_patience = || {
        ensure!(
            began.elapsed() < LONGEST_WAIT,
            "no answer from the peer at {} in {} s",
            options.peer,
            LONGEST_WAIT.as_secs()
        );
        Ok(())
    };
    warn!("{waiting}");
    let mut before = State::of_race(levels).frame;
    while !link.greet()? {
        check_patience()?;
        if screen.show(Shot::of(&before), Some(&waiting))?.is_none() {
            return Ok(());
        }
    }

    let mut race = Race::new(levels, link)?;
    let mut clock = FixedStep::new(60);
    let mut finished = None;
    // A pad that could not be played yet is kept, so that no press is lost while we wait for the peer.
    let mut unplayed = None;
    let mut countdown = if script.is_some() { Duration::ZERO } else { COUNTDOWN };
    loop {
        let shot = Shot {
            before: &before,
            frame: &race.state.frame,
            alpha: clock.alpha().into(),
            player: race.player,
        };
        let note = match race.has_started() {
            true if race.is_peer_quiet() => Some(GONE_QUIET.into()),
            true => (!countdown.is_zero())
                .then(|| format!("get ready: {}", countdown.as_secs_f64().ceil())),
            false => Some(waiting.clone()),
        };
        let Some(elapsed) = screen.show(shot, note.as_deref())? else {
            return Ok(());
        };
        let was_quiet = race.is_peer_quiet();
        race.poll()?;
        if race.is_peer_quiet() && !was_quiet {
            warn!("{GONE_QUIET}");
        }
        if !race.has_started() {
            check_patience()?;
        } else if !countdown.is_zero() {
            countdown = countdown.saturating_sub(elapsed);
            if let Some(window) = &mut screen.window {
                window.controls.sample();
            }
            continue;
        }
        for _ in clock.advance(elapsed) {
            let frame = race.state.frames as usize;
            let scripted =
                script.as_ref().map(|script| script.pads.get(frame).copied().unwrap_or_default());
            let pad = unplayed
                .take()
                .or(scripted)
                .or_else(|| Some(screen.window.as_mut()?.controls.sample()))
                .unwrap_or_default();
            before = race.state.frame.clone();
            if !race.step(pad)? {
                unplayed = Some(pad);
            } else if let Some(window) = &mut screen.window {
                let frame = &race.state.frame;
                let mix = Mix::new(Tune::of(frame, race.player), &screen.settings);
                window.sound(mix, frame.sounds.iter().copied());
            }
        }
        match (race.finish(), finished, &script) {
            (Some(finish), None, _) => finished = Some(announce(finish, race.player)?),
            (_, Some(when), Some(_)) if when.elapsed() > LINGER => return Ok(()),
            (None, _, Some(script))
                if race.state.frames as usize > script.pads.len() + OVERTIME =>
            {
                bail!("the script has ended, and nobody has reached the goal")
            }
            _ => {}
        }
    }
}

fn announce(Finish { frame, winner, checksum }: Finish, player: usize) -> Result<Instant> {
    let result =
        winner.map_or("dead heat", |winner| if winner == player { "you win" } else { "you lose" });
    print(&format!("{result}\nfinished on frame {frame} with checksum {checksum:016x}"))?;
    Ok(Instant::now())
}

/// The window, or in a scripted race just a clock.
struct Screen {
    window: Option<Window>,
    settings: Settings,
    painter: Painter,
    last: Instant,
}

impl Screen {
    fn open_window(&mut self) -> Result<()> {
        let (_, settings, trouble) = OptionsFile::open();
        if let Some(trouble) = trouble {
            warn!("{trouble}");
        }
        self.window = Some(Window::open(&settings)?);
        self.settings = settings;
        Ok(())
    }

    /// Shows `error` over the last picture for a while, as the player may not see the terminal.
    fn explain(&mut self, error: &anyhow::Error) {
        let Some(window) = &mut self.window else { return };
        let since = Instant::now();
        self.painter.draw_note(&format!("{error:#}"));
        while since.elapsed() < LAST_WORDS
            && window.show(self.painter.picture()).is_ok()
            && poll(window).is_some()
        {}
    }

    /// Shows one picture, and gives the time that has passed, or `None` to quit.
    fn show(&mut self, shot: Shot<'_>, note: Option<&str>) -> Result<Option<Duration>> {
        let Some(window) = &mut self.window else {
            std::thread::sleep(Duration::from_millis(4));
            let now = Instant::now();
            return Ok(Some(now - std::mem::replace(&mut self.last, now)));
        };
        self.painter.draw(shot);
        if let Some(note) = note {
            self.painter.draw_note(note);
        }
        window.show(self.painter.picture())?;
        Ok(poll(window))
    }
}

/// The time that has passed, or `None` to quit. A race cannot pause, so Escape leaves it.
fn poll(window: &mut Window) -> Option<Duration> {
    let elapsed = window.poll()?;
    let leaves =
        window.controls.take_presses().iter().any(|press| press.control == Control::ESCAPE);
    (!leaves).then_some(elapsed)
}
