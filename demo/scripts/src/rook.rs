//! The boss of the later campaigns: an old rook, who fights in three ways between two gates.

use std::ops::ControlFlow::{Break, Continue};

use animas::prelude::*;
use animas_platformer::{DVec2, dvec2};
use burr_data::frame::Sound;
use burr_data::level::Stance::*;
use burr_data::level::{Kind, Lair, Stance};

use crate::actor::{Actor, Seed, Sight, until_hit};

/// How far above the floor he is when he stands on it, is out of a jump's reach, and is out of sight.
const LOW: f64 = 17.0;
const HIGH: f64 = 160.0;
const SKY: f64 = 300.0;
/// How far aside or below Burr must be before an attack begins.
const ELBOW_ROOM: f64 = 64.0;

/// What the rook's script tells the gates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gates {
    Shut,
    Open,
}

/// The whole fight. If Burr loses a life the rook leaves, and comes back as his temper has it.
pub(crate) fn fight(lair: Lair) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    let temper = lair.temper;
    let bouts = modes(temper.health(), move |health| {
        let bout = move |me| abort_when(burr_is_gone(lair), rook(lair, me));
        let arrival = lurk(lair, Actor { health, ..Actor::rook(lair) });
        arrival.and_then(bout).map_result(move |end| match end {
            Ok(beaten) => Break(beaten),
            Err(_) if temper.heals => Continue(temper.health()),
            Err(left) => Continue(left.health),
        })
    });
    lift(move |sight: Sight| (sight, temper.pace)).then(time_scale(bouts))
}

#[rustfmt::skip]
#[script]
fn rook(lair: Lair, mut me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    // However this script ends, the gates open.
    emit(Gates::Shut).await;
    #[defer] emit(Gates::Open);
    me = entrance(lair, me).await;

    // He skims the ground: jump on his back.
    while me.health > 2 * lair.temper.hits {
        me = until_hit(swoop(lair, me)).await;
        me = reel(lair, me).await;
    }

    // He puts on a hat of thorns: roll into him.
    while me.health > lair.temper.hits {
        me = until_hit(stalk(lair, me)).await;
        me = reel(lair, me).await;
    }

    // He dives: step aside, and then strike.
    #[background] let hail = acorns(lair);
    while me.health > 0 {
        me = until_hit(dive(lair, me)).await;
        me = reel(lair, me).await;
    }
    hail.stop();

    downfall(lair, me).await
}

#[script]
fn entrance(
    lair: Lair,
    mut me: Actor,
) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    emit(Sound::Thud).await;
    me.is(Flying).rest(0.6).await;
    // Across the lair, and back down for a look at Burr.
    me = me.fly(lair.at(-0.6, HIGH), 1.0).await;
    me = me.fly(lair.at(0.5, 90.0), 1.0).await;
    me.is(Cawing).caw(input!().hero, 1.0).await
}

#[script]
fn swoop(lair: Lair, mut me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    loop {
        // From the far side, with fair warning.
        let side = lair.far_side(input!().hero);
        me = me.fly(lair.at(side, 90.0), 0.8).await;
        me = me.fly(lair.at(side, LOW), 0.4).await;
        me = me.is(Poised).caw(lair.floor, 0.7).await;

        let across = lair.at(-side, LOW);
        me = me.is(Swooping).go(across, 160.0).await;
        me = me.fly(lair.at(0.0, HIGH), 0.8).await;
    }
}

#[script]
fn stalk(lair: Lair, mut me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    let side = lair.far_side(input!().hero);
    me = me.fly(lair.at(side, LOW), 1.0).await;
    me = me.is(Bristling).caw(lair.floor, 0.7).await;
    loop {
        // A few steps toward Burr, and a stare.
        let gap = input!().hero.x - me.at.x;
        let ahead = me.at + DVec2::X * gap.clamp(-50.0, 50.0);
        me = me.is(Stalking).go(ahead, 55.0).await;
        me.rest(0.5).await;
    }
}

#[script]
fn dive(lair: Lair, mut me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    loop {
        let above = lair.over(input!().hero, HIGH);
        me = me.fly(above, 0.7).await;

        // His shadow shows where he will land.
        emit(Sound::Rev).await;
        me.is(Aiming).rest(1.3).await;
        let ground = lair.over(me.at, LOW);
        me = me.is(Diving).go(ground, 480.0).await;

        emit(Sound::Thud).await;
        me.is(Stuck).rest(2.4).await;
        me = me.fly(above, 0.6).await;
    }
}

#[script]
fn acorns(lair: Lair) -> impl Task<In = Sight, Yield = (), Result = Never> + Save {
    loop {
        for across in [-0.8, 0.3, -0.3, 0.8, 0.0] {
            wait(secs(1.2)).await;
            let bough = lair.at(across, SKY);
            spawn(Seed::loose(Kind::Acorn, bough, DVec2::Y * 100.0)).await;
        }
    }
}

#[script]
fn reel(lair: Lair, mut me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    me.health -= 1;
    // Each hit shakes some rings out of him.
    let inward = lair.far_side(me.at);
    for ring in 0..lair.temper.rings {
        let speed = 10.0 + 20.0 * f64::from(ring);
        let toss = dvec2(inward * speed, -170.0);
        spawn(Seed::loose(Kind::Ring, me.at, toss)).await;
    }
    let up = lair.over(me.at, 110.0);
    me.is(Reeling).glide(up, 0.9, Ease::CubicOut).await
}

#[script]
fn downfall(lair: Lair, me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    for burst in 0..10 {
        let at = me.at + Rng::new(burst).between(-24.0..24.0);
        spawn(Seed::loose(Kind::Puff, at, DVec2::ZERO)).await;
        emit(Sound::Pop).await;
        me.rest(0.12).await;
    }
    let ground = lair.over(me.at, LOW);
    me.glide(ground, 0.5, Ease::QuadIn).await
}

fn burr_is_gone(lair: Lair) -> impl SignalFn<In = Pair<Sight, Actor>, Out = Event<Actor>> + Save {
    when(move |sight: Sight, _| !lair.holds(sight.hero, 0.0))
}

/// Stays out of sight until Burr is well inside.
fn lurk(lair: Lair, me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Actor> + Save {
    until(when(move |sight: Sight, _| lair.holds(sight.hero, 48.0)), constant(me.is(Absent)))
}

fn is_clear(sight: Sight, me: Actor) -> bool {
    let gap = sight.hero - me.at;
    gap.x.abs() > ELBOW_ROOM || gap.y > ELBOW_ROOM
}

impl Actor {
    fn rook(lair: Lair) -> Self {
        Seed::loose(Kind::Rook(Absent), lair.at(1.0, SKY), DVec2::ZERO).actor()
    }

    fn is(self, stance: Stance) -> Self {
        Self { kind: Kind::Rook(stance), ..self }
    }

    fn fly(
        self,
        to: DVec2,
        seconds: f64,
    ) -> impl Task<In = Sight, Yield = Self, Result = Self> + Save {
        self.is(Flying).glide(to, seconds, Ease::SineInOut)
    }

    /// Moves at a steady `speed`, in px/s.
    fn go(
        self,
        to: DVec2,
        speed: f64,
    ) -> impl Task<In = Sight, Yield = Self, Result = Self> + Save {
        self.glide(to, self.at.distance(to) / speed, Ease::Linear)
    }

    /// Calls out, and goes on calling while Burr is beside him, so that no attack begins with a hit.
    fn caw(
        self,
        at: DVec2,
        seconds: f64,
    ) -> impl Task<In = Sight, Yield = Self, Result = Self> + Save {
        let me = self.facing(at.x);
        let call = emit(Sound::Shot).and_then(move |()| me.rest(seconds));
        call.and_then(move |()| until(when(is_clear), constant(me)))
    }
}
