//! The game's only output: all that drawing and sound may know.

use animas::{Batch, Time};
use animas_platformer::{DVec2, Mode, Pose, dvec2};
use serde::{Deserialize, Serialize};

use crate::arena::Arena;
use crate::campaign::Campaign;
use crate::level::{Camera, Kind, Stance};
use crate::progress::Progress;

/// The length of one frame.
pub const FRAME: Time = Time::frames(1, 60);

/// One frame of the game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    /// What to draw.
    pub view: View,
    /// The sounds that start on this frame.
    pub sounds: Batch<Sound>,
    /// What the player asks for on this frame that the game cannot do itself.
    pub requests: Batch<Request>,
    /// The campaign that is played.
    pub campaign: Campaign,
    /// The gems and best times so far.
    pub progress: Progress,
    /// The time since the game began, which runs on during a pause.
    pub clock: Time,
}

impl Frame {
    /// This frame, with the best times of `known` too. They may have been set in play that was rewound.
    #[must_use]
    pub fn with_times_of(mut self, known: Progress) -> Self {
        self.progress.times = self.progress.merged(known).times;
        if let Screen::Results { frames, is_record } = &mut self.view.screen
            && let Some(scene) = &self.view.scene
        {
            let best = self.progress.best(self.campaign)[scene.level];
            *is_record &= best.is_none_or(|best| *frames <= best);
        }
        self
    }
}

/// What a menu asks of the shell around the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Request {
    /// Show the options.
    Options,
    /// End the program.
    Quit,
}

/// A screen, perhaps over a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// What is in front.
    pub screen: Screen,
    /// The level behind it.
    pub scene: Option<Scene>,
}

/// What is in front.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    /// The title, whose menu has so many levels.
    Title {
        /// The lit line of the menu.
        choice: usize,
        /// How many levels it offers.
        levels: usize,
    },
    /// Nothing but the level and its counters.
    Play,
    /// The pause menu, with this line lit, and the special stage if that is what it pauses.
    Pause(usize, Option<Arena>),
    /// The special stage.
    Special(Arena),
    /// The end of a level.
    Results {
        /// The time taken.
        frames: u32,
        /// Whether that is the best so far.
        is_record: bool,
    },
    /// No lives are left.
    GameOver,
    /// The last level is done.
    Ending,
    /// This player has won the race; `None` for a dead heat.
    Winner(Option<usize>),
    /// The player has chosen to quit.
    Quit,
}

impl Screen {
    /// Its name in a trace.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title { .. } => "title",
            Self::Play => "play",
            Self::Pause(..) => "pause",
            Self::Special(_) => "special",
            Self::Results { .. } => "results",
            Self::GameOver => "game-over",
            Self::Ending => "ending",
            Self::Winner(_) => "winner",
            Self::Quit => "quit",
        }
    }

    /// Whether it shows the special stage, running or paused.
    pub fn is_special(&self) -> bool {
        matches!(self, Self::Special(_) | Self::Pause(_, Some(_)))
    }

    /// This screen in front of `scene`.
    pub fn over(self, scene: Option<Scene>) -> View {
        View { screen: self, scene }
    }
}

impl View {
    /// The pause menu over this view.
    pub fn paused(self, line: usize) -> Self {
        let arena = if let Screen::Special(arena) = self.screen { Some(arena) } else { None };
        Screen::Pause(line, arena).over(self.scene)
    }
}

/// A level on one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Which level, from 0.
    pub level: usize,
    /// The time spent in it.
    pub clock: Time,
    /// The players.
    pub heroes: Vec<Hero>,
    /// How much of the level a view holds.
    pub camera: Camera,
    /// The middle of each player's view.
    pub cameras: Vec<DVec2>,
    /// Everything else that is near a player.
    pub sprites: Vec<Sprite>,
    /// How far the lair's gates have shut, from 0 to 1.
    pub gates_shut: f64,
    /// Whether the rook's way of fighting has hurt a player, who is then told the answer to it.
    #[serde(default)]
    pub shows_hint: bool,
    /// How many gems the player has.
    pub gems: u8,
}

impl Scene {
    /// The boss, while the fight is on.
    pub fn boss(&self) -> Option<&Sprite> {
        let mut bosses = self.sprites.iter().filter(|sprite| sprite.kind.is_boss());
        bosses.find(|boss| boss.health > 0 && boss.kind != Kind::Rook(Stance::Absent))
    }
}

/// Burr on one frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// Its motion, which stands still once it is dying.
    pub pose: Pose,
    /// Where its feet are.
    pub feet: DVec2,
    /// How fast it moves.
    pub velocity: DVec2,
    /// Which animation shows.
    pub look: Look,
    /// How many cycles of that animation have played.
    pub phase: f64,
    /// The rings that it holds.
    pub rings: u32,
    /// The rings that it drops on this frame.
    pub spilled: u32,
    /// The lives left, this one included.
    pub lives: u8,
    /// Whether it is Super.
    pub is_super: bool,
    /// Whether it has the boots that make jumps higher.
    pub has_boots: bool,
    /// Whether a recent hit still shields it.
    pub is_shielded: bool,
    /// Whether it can pick up rings.
    pub can_collect: bool,
    /// Where it comes back after a death.
    pub checkpoint: DVec2,
    /// Whether it has passed the goal.
    pub has_finished: bool,
}

impl Hero {
    /// Whether it has lost this life.
    pub fn is_dying(&self) -> bool {
        self.look == Look::Dying
    }

    /// Whether it is spinning on the ground.
    pub fn is_rolling(&self) -> bool {
        matches!(self.pose.mode, Mode::Roll | Mode::Charge) && self.pose.body.is_grounded()
    }
}

/// One of Burr's animations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    /// Standing.
    Stand,
    /// Tapping a toe, when left alone.
    Tap,
    /// Running.
    Run,
    /// Braking.
    Skid,
    /// Crouching.
    Crouch,
    /// A spinning ball.
    Spin,
    /// Knocked back.
    Hurt,
    /// Falling off the screen.
    Dying,
    /// Past the goal, or turning Super.
    Cheer,
}

/// Something in a level, other than a player or the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// What tells it from the others, from frame to frame.
    pub key: Key,
    /// Which of the level's things it is, if any.
    pub thing: Option<usize>,
    /// What it is.
    pub kind: Kind,
    /// Its centre.
    pub at: DVec2,
    /// Half of its size.
    pub half: DVec2,
    /// Whether it faces left.
    pub faces_left: bool,
    /// Whether it is lit, open or attacking, as its kind has it.
    pub active: bool,
    /// The hits that a boss can still take.
    pub health: u8,
}

impl Sprite {
    /// The middle of its base.
    pub fn foot(&self) -> DVec2 {
        self.at + dvec2(0.0, self.half.y)
    }

    /// The middle of its top.
    pub fn top(&self) -> DVec2 {
        self.at - dvec2(0.0, self.half.y)
    }
}

/// What tells one sprite from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    /// Its place among the level's things.
    Thing(usize),
    /// Its id among the scripted actors.
    Actor(animas::Id),
}

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Sound {
    Jump,
    Roll,
    Rev,
    Dash,
    Skid,
    Ring,
    Spring,
    Pop,
    Shot,
    Thud,
    Hurt,
    Die,
    Checkpoint,
    PowerUp,
    Warp,
    Fanfare,
    Blip,
}
