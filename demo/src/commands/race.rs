//! `burr race`.

use std::time::{Duration, Instant};

use animas::FixedStep;
use animas::Status::{Done, Running};
use anyhow::{Result, bail};
use burr_data::frame::Frame;
use burr_data::level::Levels;
use burr_data::pad::Pad;
use burr_data::recording::Recording;
use burr_data::settings::{Control, Settings};
use burr_shell::{Finish, LONGEST_WAIT, Marshal, Phase, RaceEnd, Standing};
use burr_show::audio::{Mix, Tune};
use burr_show::draw::{Painter, Shot};

use super::{load_levels, print};
use crate::cli::Race as Options;
use crate::devices::Window;
use crate::disk::{self, OptionsFile};
use crate::net::{Link, Race, Weather};
use crate::race::State;

/// How long the window shows what ended the race.
const LAST_WORDS: Duration = Duration::from_secs(4);
/// How long a scripted race may go on after its script has ended.
const OVERTIME: usize = 30 * 60;
const GONE_QUIET: &str = "the other player has gone quiet; waiting for them";

pub fn race(options: &Options) -> Result<()> {
    let (levels, _) = load_levels(options.level.as_deref(), options.campaign)?;
    let script = options.script.as_deref().map(disk::read_recording).transpose()?;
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
    let mut display = Display {
        window: None,
        settings: Settings::default(),
        painter: Painter::new(&levels),
        last: Instant::now(),
    };
    if script.is_none() {
        display.open_window()?;
    }
    let ended = run(options, &levels, script, link, &mut display);
    if let Err(error) = &ended {
        display.explain(error);
    }
    ended
}

/// Does as the marshal says, until the race is over or the player leaves.
fn run(
    options: &Options,
    levels: &Levels,
    script: Option<Recording>,
    mut link: Link,
    display: &mut Display,
) -> Result<()> {
    let mut marshal = Marshal::new(script.is_none());
    let waiting = format!("waiting for the other player at {}", options.peer);
    warn!("{waiting}");
    let start = State::of_race(levels).frame;
    while !link.greet()? {
        let Some(elapsed) = display.show(Shot::of(&start), Some(&waiting))? else { return Ok(()) };
        marshal.step(elapsed, Standing::default());
        if let Done(end) = marshal.status() {
            return leave(end, options);
        }
    }

    let mut racer = Racer::new(Race::new(levels, link)?, script);
    loop {
        let note = match marshal.status() {
            Done(end) => return leave(end, options),
            Running(Phase::Waiting) => Some(waiting.clone()),
            _ if racer.race.is_peer_quiet() => Some(GONE_QUIET.into()),
            Running(Phase::Countdown(seconds)) => Some(format!("get ready: {seconds}")),
            Running(Phase::Racing) => None,
        };
        let Some(elapsed) = display.show(racer.shot(), note.as_deref())? else { return Ok(()) };
        if let Some(finish) = marshal.step(elapsed, racer.poll()?) {
            announce(finish, racer.race.player)?;
        }
        if marshal.status() == Running(Phase::Racing) {
            racer.play(elapsed, display)?;
        } else {
            // Taps that are made meanwhile are dropped, not played late.
            display.pad();
        }
    }
}

fn announce(Finish { frame, winner, checksum }: Finish, player: usize) -> Result<()> {
    let result = match winner {
        None => "dead heat",
        Some(winner) if winner == player => "you win",
        Some(_) => "you lose",
    };
    print(&format!("{result}\nfinished on frame {frame} with checksum {checksum:016x}"))
}

fn leave(end: RaceEnd, options: &Options) -> Result<()> {
    match end {
        RaceEnd::Finished => Ok(()),
        RaceEnd::NoFinish => bail!("the script has ended, and nobody has reached the goal"),
        RaceEnd::NoAnswer => {
            bail!("no answer from the peer at {} in {} s", options.peer, LONGEST_WAIT.as_secs_f64())
        }
    }
}

/// Our end of the race, with what feeds it frames.
struct Racer {
    race: Race,
    script: Option<Recording>,
    clock: FixedStep,
    /// The frame before the latest, to draw between them.
    before: Frame,
    /// A pad that could not be played yet, so that no press is lost while we wait for the peer.
    unplayed: Option<Pad>,
}

impl Racer {
    fn new(race: Race, script: Option<Recording>) -> Self {
        let before = race.state.frame.clone();
        Self { race, script, clock: FixedStep::new(60), before, unplayed: None }
    }

    fn shot(&self) -> Shot<'_> {
        Shot {
            before: &self.before,
            frame: &self.race.state.frame,
            alpha: self.clock.alpha().into(),
            player: self.race.player,
        }
    }

    /// Talks to the peer, and tells how the race stands.
    fn poll(&mut self) -> Result<Standing> {
        let was_quiet = self.race.is_peer_quiet();
        self.race.poll()?;
        if self.race.is_peer_quiet() && !was_quiet {
            warn!("{GONE_QUIET}");
        }
        let frames = self.race.state.frames as usize;
        Ok(Standing {
            has_started: self.race.has_started(),
            finish: self.race.finish(),
            is_overdue: self
                .script
                .as_ref()
                .is_some_and(|script| frames > script.pads.len() + OVERTIME),
        })
    }

    /// Plays the frames that are due.
    fn play(&mut self, elapsed: Duration, display: &mut Display) -> Result<()> {
        for _ in self.clock.advance(elapsed) {
            let number = self.race.state.frames as usize;
            let pad = match (self.unplayed.take(), &self.script) {
                (Some(pad), _) => pad,
                (None, Some(script)) => script.pads.get(number).copied().unwrap_or_default(),
                (None, None) => display.pad(),
            };
            self.before = self.race.state.frame.clone();
            if self.race.step(pad)? {
                display.sound(&self.race.state.frame, self.race.player);
            } else {
                self.unplayed = Some(pad);
            }
        }
        Ok(())
    }
}

/// The window, or in a scripted race just a clock.
struct Display {
    window: Option<Window>,
    settings: Settings,
    painter: Painter,
    last: Instant,
}

impl Display {
    fn open_window(&mut self) -> Result<()> {
        let (_, settings, trouble) = OptionsFile::open();
        if let Some(trouble) = trouble {
            warn!("{trouble}");
        }
        self.window = Some(Window::open(&settings, None)?);
        self.settings = settings;
        Ok(())
    }

    /// The buttons for one frame.
    fn pad(&mut self) -> Pad {
        self.window.as_mut().map(|window| window.controls.sample()).unwrap_or_default()
    }

    /// Plays what `player` hears on `frame`.
    fn sound(&mut self, frame: &Frame, player: usize) {
        if let Some(window) = &mut self.window {
            let mix = Mix::new(Tune::of(frame, player), &self.settings);
            window.sound(mix, frame.sounds.iter().copied());
        }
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
