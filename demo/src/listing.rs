//! Which of the running scripts the overlay shows. All that it knows of them comes from [`Active`].

use animas::Active;

use crate::game::{Key, Scene, Sprite};
use crate::level::Kind;
use crate::session::Moment;

/// Whose script to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Subject {
    /// The hero's, on the ground and in the air.
    Hero,
    /// The nearest enemy's.
    Enemy,
    /// The boss's.
    Boss,
    /// The special stage's.
    Special,
    /// The one that puts the screens in order.
    Story,
}

/// A running script, and its place among the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// Whose it is.
    pub subject: Subject,
    /// The scripts that it runs inside, outermost first.
    pub callers: Vec<Active>,
    /// The script.
    pub script: Active,
    /// The script that it is running in turn, if any.
    pub callee: Option<Active>,
    /// The enemy that it moves.
    pub sprite: Option<Sprite>,
}

impl Subject {
    /// In the order that the button goes through them.
    pub const ALL: [Self; 5] = [Self::Hero, Self::Enemy, Self::Boss, Self::Special, Self::Story];

    /// What a press of the button leads to: the next that is running, and after the last, none.
    pub fn after(chosen: Option<Self>, now: &Moment) -> Option<Self> {
        let Some(chosen) = chosen else { return Some(Self::Hero) };
        let shown = chosen.listing_or_other(now)?.subject;
        let mut later = Self::ALL.into_iter().skip(shown as usize + 1);
        later.find(|subject| subject.listing(now).is_some())
    }

    /// Its script or, while that is not running, the one that the player is in.
    pub fn listing_or_other(self, now: &Moment) -> Option<Listing> {
        let choices = [self, Self::Special, Self::Hero, Self::Story];
        choices.into_iter().find_map(|subject| subject.listing(now))
    }

    /// Its script, if that is running or paused.
    pub fn listing(self, now: &Moment) -> Option<Listing> {
        let view = &now.frame.view;
        let scripts: &[Active] = if self == Self::Story { &now.scripts } else { &now.in_play };
        let story_file = scripts.first()?.file;
        let named = |name: &str| scripts.iter().position(|active| active.script == name);
        let sprite = match self {
            Self::Enemy => Some(*nearest_enemy(view.scene.as_ref()?)?),
            Self::Boss => Some(*view.scene.as_ref()?.boss()?),
            Self::Hero | Self::Special | Self::Story => None,
        };
        let place = match self {
            // The motion ends with each life, and the hero's own script goes on.
            Self::Hero => named("player").or_else(|| named("hero"))?,
            Self::Enemy | Self::Boss => script_of(&sprite?, scripts)?,
            Self::Special if !view.screen.is_special() => return None,
            Self::Special => scripts.iter().position(|active| active.file != story_file)?,
            Self::Story => scripts.iter().rposition(|active| active.file == story_file)?,
        };
        Some(Listing {
            subject: self,
            callers: callers(scripts, place),
            script: scripts[place],
            callee: callee(scripts, place).map(|callee| scripts[callee]),
            sprite,
        })
    }
}

/// Of the level's own things that run a script, the nearest but for the boss.
fn nearest_enemy(scene: &Scene) -> Option<&Sprite> {
    let is_enemy = |sprite: &&Sprite| {
        let is_scripted = matches!(sprite.key, Key::Actor(_)) && sprite.thing.is_some();
        is_scripted && !sprite.kind.is_boss() && !matches!(sprite.kind, Kind::Bramble | Kind::Puff)
    };
    let distance = |sprite: &Sprite| sprite.at.distance(scene.heroes[0].feet);
    scene.sprites.iter().filter(is_enemy).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Every actor starts in the same script, which runs the one for its kind.
fn script_of(sprite: &Sprite, scripts: &[Active]) -> Option<usize> {
    let Key::Actor(id) = sprite.key else { return None };
    let shared = scripts.iter().position(|active| active.member == Some(id))?;
    Some(callee(scripts, shared).unwrap_or(shared))
}

/// A report lists each script before those that it runs, which are one deeper.
fn callee(scripts: &[Active], place: usize) -> Option<usize> {
    let next = scripts.get(place + 1)?;
    (next.depth > scripts[place].depth).then_some(place + 1)
}

fn callers(scripts: &[Active], place: usize) -> Vec<Active> {
    let mut callers = Vec::new();
    let mut depth = scripts[place].depth;
    for active in scripts[..place].iter().rev() {
        if active.depth < depth {
            depth = active.depth;
            callers.insert(0, *active);
        }
    }
    callers
}
