//! Burr: its lives, its rings and its Super form, round the motion of `animas-platformer`.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::character::{controlled, player};
use animas_platformer::{Controls, Cue, DVec2, Mode, Platform, Pose, Push, Senses, Tuning, dvec2};
use serde::{Deserialize, Serialize};

use super::contacts::Touches;
use super::looks::animation;
use super::{FRAME, Hero, Look, Sound};
use crate::level::Level;
use crate::pad::{Button, Pad};
use crate::progress::ALL_GEMS;

/// How much higher the boots make a jump: three blocks.
const BOOTS: f64 = 48.0;
const RINGS_FOR_SUPER: u32 = 50;

/// What the hero reads.
#[derive(Clone)]
pub(super) struct Stimulus {
    pub pad: Pad,
    /// What it touched on the last frame.
    pub touches: Touches,
    pub platforms: Vec<Platform>,
    pub gems: u8,
}

#[script]
pub(super) fn hero(
    level: Arc<Level>,
    mut lives: Option<u8>,
) -> impl Task<In = Stimulus, Yield = Hero, Result = Never> + Save {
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
fn death_hop(fallen: Hero) -> impl SignalFn<In = Stimulus, Out = Hero> + Save {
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
) -> impl SignalFn<In = Stimulus, Out = Hero> + Save {
    |Stimulus { pad, touches, platforms, gems }| {
        #[rec]
        let (rings_before, last_pose) = previous((0, None)).on(rings, Some(pose));
        let form = form().on(Spark { pose: last_pose, rings: rings_before, gems }).output();
        let is_super = form != Form::Plain;
        let hit = touches.hazard.gate(!is_super);
        let drained = u32::from(form == Form::Super { draining: true });
        let rings =
            if hit.is_fired() { 0 } else { (rings_before + touches.rings).saturating_sub(drained) };
        emit_each().on(hit.gate(rings_before > 0).tag(Sound::Hurt));

        let has_boots = hold(false).on(Event::when(touches.boots).tag(true));
        let has_finished = hold(false).on(Event::when(touches.goal).tag(true));
        let controls = if has_finished { Controls::default() } else { controls(pad) };
        let tuning = tuning(is_super, has_boots);
        let senses = Senses::new(controls, &tuning, &level.terrain)
            .with_platforms(&platforms)
            .with_push(hit.map(Push::Hurt).or(touches.push));
        // While it turns Super, its motion's clock stands still.
        let pace = if form == Form::Changing { 0.0 } else { 1.0 };
        let (pose, cues) = time_scale(controlled(player(start))).on(senses, pace);
        emit_each().on(Event::first_of(cues.into_iter().map(sound_of)));

        let feet = pose.body.feet();
        let reeling = pose.mode == Mode::Hurt;
        let dies = !has_finished
            && (touches.crushed
                || feet.y > level.bounds.1.y + 32.0
                || (hit.is_fired() && rings_before == 0));
        let (look, phase) = animation().on(pose, has_finished || form == Form::Changing);
        Hero {
            pose,
            feet,
            velocity: pose.body.velocity(),
            look: if dies { Look::Dying } else { look },
            phase,
            rings,
            spilled: hit.map_or(0, |_| rings_before),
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

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Form {
    Plain,
    Changing,
    Super { draining: bool },
}

/// What decides the form.
#[derive(Clone, Copy)]
struct Spark {
    pose: Option<Pose>,
    rings: u32,
    gems: u8,
}

/// With every gem and enough rings, the top of a jump turns Burr Super until the rings run out.
#[script]
fn form() -> impl Task<In = Spark, Yield = Form, Result = Never> + Save {
    loop {
        until(when(is_ready), constant(Form::Plain)).await;
        emit(Sound::PowerUp).await;
        wait(FRAME * 36).showing(Form::Changing).await;
        until(
            when(|spark: Spark, _| spark.rings == 0),
            every(FRAME * 61).map(|due| Form::Super { draining: due.is_fired() }),
        )
        .await;
    }
}

fn is_ready(Spark { pose, rings, gems }: Spark, _: Form) -> bool {
    let at_the_top =
        |pose: Pose| pose.mode == Mode::Jump && (0.0..60.0).contains(&pose.body.velocity().y);
    gems == ALL_GEMS && rings >= RINGS_FOR_SUPER && pose.is_some_and(at_the_top)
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
