//! A player who does the same in every run, and a log of what comes of it.

use animas::secs;
use animas_test::Timeline;
use bevy_animas::Emitted;
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, vec2};
use serde::Serialize;

use crate::game::{Flashbang, Menu, StoneThrown};
use crate::model::{Body, Cmd, Confirm, Kind, Screen, Skip, Steer};

/// The steps in a second of `FixedUpdate`.
pub const HZ: usize = 64;

/// What the player does in one frame.
#[derive(Clone, Default, Serialize)]
pub struct Pad {
    pub confirm: bool,
    pub skip: bool,
    pub pick: Option<usize>,
    pub stone: Option<Vec2>,
    pub flashbang: Option<Vec2>,
    pub walk: Vec2,
}

/// A whole game, which is won.
pub fn playthrough() -> Timeline<Pad> {
    let mut pads = Timeline::at_rate(HZ as u32, secs(56.0), Pad::default());
    for second in 1..56 {
        pads = pads.tap(second * HZ - 1, |pad| pad.confirm = true);
    }
    pads.tap(secs(2.5), |pad| pad.pick = Some(1))
        .tap(secs(3.5), |pad| pad.pick = Some(0))
        .tap(secs(3.0), |pad| pad.stone = Some(vec2(42.0, 36.0)))
        .tap(secs(10.0), |pad| pad.flashbang = Some(vec2(3.0, 0.0)))
        .tap(secs(10.5), |pad| pad.flashbang = Some(vec2(3.0, 20.0)))
        .tap(secs(18.0), |pad| pad.flashbang = Some(vec2(40.0, 30.0)))
        .hold(secs(10.0)..secs(12.0), |pad| pad.walk = vec2(5.0, 0.0))
        .hold(secs(22.0)..secs(24.0), |pad| pad.walk = vec2(-8.0, 0.0))
}

pub fn press(world: &mut World, pad: &Pad) {
    world.write_message_batch(pad.confirm.then_some(Confirm));
    world.write_message_batch(pad.skip.then_some(Skip));
    world.resource_mut::<Menu>().pick = pad.pick;
    if let Some(at) = pad.stone {
        world.trigger(StoneThrown(at));
    }
    if let Some(at) = pad.flashbang {
        world.trigger(Flashbang(at));
    }
    for (kind, mut steer) in world.query::<(&Kind, &mut Steer)>().iter_mut(world) {
        if *kind == Kind::Hero {
            steer.0 = pad.walk;
        }
    }
    world.flush();
}

/// What has happened since it was last emptied, in words that name no entity by its id.
#[derive(Resource, Default)]
struct Log(Vec<String>);

pub fn with_log(mut app: App) -> App {
    app.init_resource::<Log>().add_observer(log);
    app
}

fn log(cmd: On<Emitted<Cmd>>, units: Query<(&Kind, &Body)>, mut log: ResMut<Log>) {
    let name = |entity: Entity| match units.get(entity) {
        Ok((Kind::Logic, _)) => "The game".to_owned(),
        Ok((kind, body)) => format!("{kind:?} at {}", body.pos),
        Err(_) => "someone dead".to_owned(),
    };
    log.0.push(match cmd.event {
        Cmd::Damage(victim, _) => format!("{} hits {}", name(cmd.entity), name(victim.entity())),
        ref other => format!("{}: {other:?}", name(cmd.entity)),
    });
}

/// Plays these frames of the playthrough, and tells what happened in each.
pub fn play(app: &mut App, frames: std::ops::Range<usize>) -> Vec<String> {
    let pads = playthrough();
    let mut told = Vec::new();
    for frame in frames {
        let (world, pad) = (app.world_mut(), &pads.values()[frame]);
        if let (true, Ok(Screen::Line(text))) =
            (pad.confirm, world.query::<&Screen>().single(world))
        {
            told.push(format!("{frame}: The player reads {text:?}"));
        }
        press(world, pad);
        app.update();
        let mut log = app.world_mut().resource_mut::<Log>();
        told.extend(log.0.drain(..).map(|line| format!("{frame}: {line}")));
    }
    told
}
