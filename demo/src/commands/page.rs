//! The page that `burr replay --html` writes.

use animas::SignalFn;
use animas_platformer::Cue;
use animas_test::{Timeline, Trace};
use anyhow::{Result, ensure};
use burr_data::frame::{FRAME, Frame, Sound};
use burr_data::pad::{Button, Pad};
use burr_shell::Session;
use serde::{Serialize, Serializer};

const MAX_FRAMES: usize = 30 * 60 * 60;

/// A pad with a lane for each button.
#[derive(Clone)]
struct Buttons(Pad);

impl Serialize for Buttons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Button::ALL.map(|(button, name)| (name, self.0.holds(button))))
    }
}

/// What is plotted of a frame.
#[derive(Serialize)]
struct Outputs {
    screen: &'static str,
    burr: Option<HeroOutputs>,
}

#[derive(Serialize)]
struct HeroOutputs {
    mode: String,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    rings: u64,
    lives: u8,
}

fn outputs(frame: &Frame) -> Outputs {
    let burr = frame.view.scene.as_ref().map(|scene| &scene.heroes[0]).map(|hero| HeroOutputs {
        mode: format!("{:?}", hero.pose.mode),
        x: hero.feet.x,
        y: hero.feet.y,
        vx: hero.velocity.x,
        vy: hero.velocity.y,
        rings: hero.rings.into(),
        lives: hero.lives,
    });
    Outputs { screen: frame.view.screen.name(), burr }
}

/// The page of `pads`, played in `session`, which has just begun. Its ticks are the frames.
pub fn page(session: &Session, pads: &[Pad]) -> Result<String> {
    ensure!(
        pads.len() <= MAX_FRAMES,
        "a page holds at most {MAX_FRAMES} frames, and the recording has {}; choose fewer with --frames",
        pads.len()
    );
    let hz = (1.0 / FRAME.as_secs_f64()).round() as u32;
    let changes = pads.iter().map(|pad| Buttons(*pad)).enumerate();
    let idle = (0, Buttons(Pad::default()));
    let input = Timeline::from_changes(hz, pads.len(), [idle].into_iter().chain(changes));
    let mut game = session.game();
    let trace = Trace::record_steps(&input, |tick, Buttons(pad)| outputs(&game.step(tick, *pad)));
    Ok(trace.with_events::<Sound>().with_events::<Cue>().to_html())
}
