//! Burr: its lives, around the motion of `animas-platformer`.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::character::{controlled, player};
use animas_platformer::{Controls, Cue, DVec2, Jump, Mode, Platform, Push, Senses, Tuning, dvec2};
use burr_data::frame::{FRAME, Hero, Look, Sound};
use burr_data::level::Level;
use burr_data::pad::{Button, Pad};

use crate::contacts::Touches;
use crate::easy_roll::easy_roll;
use crate::form::{Form, FormInput, form};
use crate::looks::animation;
use crate::rings::{RingInput, rings};

/// How high a full jump goes, in px: the classic 96.6. Recordings rest on the exact figure.
const JUMP_HEIGHT: f64 = 676.0 / 7.0;
/// The same for Super Burr: 146.3.
const SUPER_JUMP_HEIGHT: f64 = 1024.0 / 7.0;
/// How much higher the boots make a jump: three blocks.
const BOOTS: f64 = 48.0;

/// What the hero reads.
#[derive(Clone)]
pub(crate) struct HeroInput {
    pub pad: Pad,
    /// What it touched on the last frame.
    pub touches: Touches,
    pub platforms: Vec<Platform>,
    /// Whether it is between the lair's gates, and they are shut.
    pub is_shut_in: bool,
    pub gems: u8,
}

#[script]
pub(crate) fn hero(
    level: Arc<Level>,
    mut lives: Option<u8>,
) -> impl Task<In = HeroInput, Yield = Hero, Result = Never> + Save {
    let mut start = level.start;
    loop {
        let fallen = until(
            when(|_, hero: Hero| hero.is_dying()),
            alive(level.clone(), start, lives.unwrap_or(1)),
        )
        .await;
        emit(Sound::Die).await;
        during(secs(1.6), death_hop(fallen)).await;
        start = fallen.checkpoint;
        lives = lives.map(|lives| lives.saturating_sub(1));
        if lives == Some(0) {
            return endless(constant(Hero {
                lives: 0,
                feet: fallen.feet + dvec2(0.0, 400.0),
                ..fallen
            }))
            .await;
        }
    }
}

#[signal]
fn death_hop(fallen: Hero) -> impl SignalFn<In = HeroInput, Out = Hero> + Save {
    |_| {
        let (feet, velocity) = accelerate(fallen.feet, dvec2(0.0, -420.0)).on(dvec2(0.0, 787.5));
        Hero { feet, velocity, spilled: 0, ..fallen }
    }
}

/// One life.
#[signal]
fn alive(
    level: Arc<Level>,
    start: DVec2,
    lives: u8,
) -> impl SignalFn<In = HeroInput, Out = Hero> + Save {
    |HeroInput { pad, touches, platforms, is_shut_in, gems }| {
        #[rec]
        let (last_rings, last_pose) = previous((0, None)).on(rings.held, Some(pose));
        let form = form().on(FormInput { pose: last_pose, rings: last_rings, gems }).output();
        let is_super = form != Form::Plain;
        let hit = touches.hazard.gate(!is_super);
        let drains = form == Form::Super { drains: true };
        let rings = rings().on(RingInput { picked_up: touches.rings, drains, hit: hit.tag(()) });

        let has_boots = hold(false).on(Event::when(touches.boots).tag(true));
        let has_finished = hold(false).on(Event::when(touches.goal).tag(true));
        let controls = if has_finished { Controls::default() } else { controls(pad) };
        let (controls, shove) = match last_pose {
            Some(pose) if level.has_easy_roll => easy_roll().on(controls, pose),
            _ => (controls, Quiet),
        };
        let tuning = tuning(is_super, has_boots);
        let senses = Senses::new(controls, &tuning, level.terrain_for(is_shut_in))
            .with_platforms(&platforms)
            .with_push(hit.map(Push::Hurt).or(touches.push).or(shove));
        // While it turns Super, its motion's clock stands still.
        let pace = if form == Form::Changing { 0.0 } else { 1.0 };
        let (pose, cues) = time_scale(controlled(player(start))).on(senses, pace);
        emit_each().on(Event::first_of(cues.into_iter().map(sound_of)));

        let feet = pose.body.feet();
        let reeling = pose.mode == Mode::Hurt;
        let is_in_pit = feet.y > level.bounds.1.y + 32.0;
        let dies = !has_finished && (touches.crushed || is_in_pit || rings.is_fatal);
        let (look, phase) = animation().on(pose, has_finished || form == Form::Changing);
        Hero {
            pose,
            feet,
            velocity: pose.body.velocity(),
            look: if dies { Look::Dying } else { look },
            phase,
            rings: rings.held,
            spilled: rings.spilled,
            lives,
            is_super,
            has_boots,
            is_shielded: grace(FRAME * 120).on(reeling),
            can_collect: !grace(FRAME * 30).on(reeling),
            checkpoint: hold(start).on(touches.checkpoint),
            has_finished,
        }
    }
}

fn controls(pad: Pad) -> Controls {
    Controls {
        left: pad.holds(Button::Left),
        right: pad.holds(Button::Right),
        down: pad.holds(Button::Down),
        jump: pad.holds(Button::Jump),
    }
}

/// The classic figures, with a little forgiveness.
fn tuning(is_super: bool, has_boots: bool) -> Tuning {
    let mut tuning = if is_super { Tuning::classic_super() } else { Tuning::classic() };
    tuning.ledge_grace = FRAME * 6;
    tuning.jump_buffer = FRAME * 5;
    let height = if is_super { SUPER_JUMP_HEIGHT } else { JUMP_HEIGHT };
    let hop = tuning.jump.tap_height().min(height);
    tuning.jump = Jump::cut(tuning.jump.gravity(), hop, height).expect("a jump has a height");
    if has_boots {
        tuning.jump =
            tuning.jump.raised(BOOTS).expect("a higher jump is as sound as the classic one");
    }
    tuning
}

fn sound_of(cue: Cue) -> Event<Sound> {
    match cue {
        Cue::Jump => Fired(Sound::Jump),
        Cue::Roll => Fired(Sound::Roll),
        Cue::Rev => Fired(Sound::Rev),
        Cue::Dash => Fired(Sound::Dash),
        Cue::Skid => Fired(Sound::Skid),
        _ => Quiet,
    }
}
