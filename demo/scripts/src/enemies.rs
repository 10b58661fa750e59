//! The scripts of enemies, crushers, shots and spilled rings.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::{DVec2, dvec2};
use burr_data::frame::{FRAME, Sound};
use burr_data::level::{Kind, Level, MAX_SIZE};

use crate::actor::{Actor, Seed, Sight, is_struck, until_hit};
use crate::boss::boss;
use crate::crab::scuttling;
use crate::jay::jay;
use crate::mechanisms::crumble;
use crate::rook::fight;

/// Any actor, from its seed to the puff that it leaves.
#[script]
pub(crate) fn actor(
    level: Arc<Level>,
    id: Id,
    seed: Seed,
) -> impl Task<In = Sight, Yield = Actor, Result = ()> + Save {
    let me = seed.actor();
    let beaten = match seed.kind {
        Kind::Beetle => until_hit(beetle(level, me)).await,
        Kind::Wasp => until_hit(wasp(me)).await,
        Kind::Toad => until_hit(toad(level, me)).await,
        Kind::Crab => until_hit(endless(scuttling(level, me))).await,
        Kind::Jay => until_hit(jay(me)).await,
        Kind::Boss => boss(level, me, Rng::new(id.number())).await,
        Kind::Rook(_) => boxed_fight(&level).await,
        Kind::Bramble => until(when(is_struck), constant(me)).await.shrunk(),
        Kind::Puff => me,
        // Nothing beats the rest, so they leave no puff.
        Kind::Crusher => match crusher(level, me).await {},
        Kind::Crumble => match crumble(me).await {},
        Kind::Ring => return loose_ring(level, me, seed.velocity).await,
        Kind::Shot | Kind::Acorn => return missile(me, seed.velocity).await,
        _ => return,
    };
    puff(beaten).await;
}

fn boxed_fight(level: &Level) -> SaveBoxed<Sight, Status<Actor, Actor>> {
    fight(level.lair.expect("a level with a rook has a lair")).boxed_saveable("rook")
}

/// What is left of one that is beaten.
fn puff(beaten: Actor) -> impl Task<In = Sight, Yield = Actor, Result = ()> + Save {
    tween(beaten.half * 0.6, beaten.half * 1.8, millis(300), Ease::QuadOut)
        .map_output(move |half| Actor { kind: Kind::Puff, half, ..beaten })
        .map_result(drop)
}

/// Flies straight for three seconds.
fn missile(me: Actor, velocity: DVec2) -> impl Task<In = Sight, Yield = Actor, Result = ()> + Save {
    during(secs(3.0), constant(velocity).then(integral(me.at)).map(move |at| Actor { at, ..me }))
}

/// Plods to and fro, and turns at a ledge.
#[script]
fn beetle(
    level: Arc<Level>,
    mut me: Actor,
) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    loop {
        me = until(when(|_, (_, blocked): (Actor, bool)| blocked), plod(level.clone(), me))
            .map_output(|(me, _)| me)
            .await
            .0;
        me.rest(0.6).await;
        me.faces_left = !me.faces_left;
    }
}

/// Walks the way that it faces, and says when it has gone far enough or the floor ends.
#[signal]
fn plod(level: Arc<Level>, start: Actor) -> impl SignalFn<In = Sight, Out = (Actor, bool)> + Save {
    |_| {
        #[rec]
        let before = previous(start).on(me);
        let way = if start.faces_left { -1.0 } else { 1.0 };
        let walked = Actor { at: dvec2(integral(start.at.x).on(way * 36.0), before.at.y), ..start };
        let me = walked.standing(&level).unwrap_or(walked);
        let ahead = Actor { at: me.at + dvec2(way * me.half.x, 0.0), ..me };
        (me, (me.at.x - start.at.x).abs() >= 96.0 || ahead.standing(&level).is_none())
    }
}

/// Patrols the air, and stops to sting a hero who is below it.
#[script]
fn wasp(mut me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    let home = me.at;
    loop {
        for side in [-56.0, 56.0] {
            me = me.glide(home + dvec2(side, 0.0), 1.3, Ease::SineInOut).await;
            let target = input!().hero;
            if target.distance(me.at) < 170.0 && target.y > me.at.y {
                Actor { active: true, ..me.facing(target.x) }.rest(0.5).await;
                me.shoot(target, 130.0).await;
            }
        }
    }
}

/// Sits until a hero is near, and then hops that way wherever there is floor to land on.
#[script]
fn toad(
    level: Arc<Level>,
    mut me: Actor,
) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    loop {
        until(when(|sight: Sight, me: Actor| sight.hero.distance(me.at) < 150.0), constant(me))
            .await;
        me = me.facing(input!().hero.x);
        me.rest(0.7).await;
        let ahead =
            Actor { at: me.at + dvec2(if me.faces_left { -56.0 } else { 56.0 }, 0.0), ..me };
        let landing = ahead.standing(&level).unwrap_or(me);
        tween(0.0, 1.0, secs(0.7), Ease::Linear)
            .map_output(move |t| hopping(me, landing.at, t))
            .await;
        me = landing;
    }
}

fn hopping(from: Actor, to: DVec2, t: f64) -> Actor {
    Actor { at: from.at.lerp(to, t) - dvec2(0.0, 200.0 * t * (1.0 - t)), active: true, ..from }
}

/// Hangs, trembles, slams down to the floor, and winds back up.
#[script]
fn crusher(
    level: Arc<Level>,
    me: Actor,
) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    let floor = level.terrain.floor_below(me.at, MAX_SIZE).unwrap_or(me.at.y + 128.0);
    let down = Actor { at: dvec2(me.at.x, floor - me.half.y), ..me };
    loop {
        me.rest(1.1).await;
        tween(me.at.y, me.at.y - 4.0, secs(0.4), Ease::ElasticOut)
            .map_output(move |y| Actor { at: me.at.with_y(y), ..me })
            .await;
        Actor { active: true, ..me }.glide(down.at, 0.3, Ease::QuadIn).await;
        if input!().hero.distance(down.at) < 240.0 {
            emit(Sound::Thud).await;
        }
        down.rest(0.4).await;
        down.glide(me.at, 0.9, Ease::SineInOut).await;
    }
}

/// Bounces until it is picked up, or its time is over.
fn loose_ring(
    level: Arc<Level>,
    me: Actor,
    velocity: DVec2,
) -> impl Task<In = Sight, Yield = Actor, Result = ()> + Save {
    timeout(FRAME * 255, until(when(is_struck), bouncing(level, me, velocity))).map_result(drop)
}

/// Falls, ignores all walls but a lair's gates, and keeps three quarters of its speed at each bounce.
fn bouncing(
    level: Arc<Level>,
    me: Actor,
    velocity: DVec2,
) -> impl SignalFn<In = Sight, Out = Actor> + Save {
    scan((me.at, velocity), move |(at, velocity), dt, sight: Sight| {
        if let Some(lair) = sight.fence {
            let is_at_gate = lair.holds(*at, 0.0) && !lair.holds(*at, me.half.x);
            let is_leaving = velocity.x * (at.x - lair.floor.x) > 0.0;
            if is_at_gate && is_leaving {
                velocity.x *= -0.75;
            }
        }
        velocity.y += 337.5 * dt.as_secs_f64();
        let path = *velocity * dt.as_secs_f64();
        if velocity.y > 0.0 && level.terrain.floor_below(*at, me.half.y + path.y).is_some() {
            velocity.y *= -0.75;
        } else {
            *at += path;
        }
        Actor { at: *at, ..me }
    })
}
