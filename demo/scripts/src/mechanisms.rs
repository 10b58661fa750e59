//! The scripts of things that are not alive.

use animas::prelude::*;
use animas_platformer::dvec2;
use burr_data::frame::Sound;

use crate::actor::{Actor, Sight, is_struck};

/// Bears weight for a moment, falls, and grows back. It is solid while it is `active`.
#[script]
pub(crate) fn crumble(me: Actor) -> impl Task<In = Sight, Yield = Actor, Result = Never> + Save {
    let sound = Actor { active: true, ..me };
    loop {
        until(when(is_struck), constant(sound)).await;
        emit(Sound::Skid).await;
        during(secs(0.7), time().map(move |time| trembling(sound, time))).await;
        me.glide(me.at + dvec2(0.0, 400.0), 1.0, Ease::QuadIn).await;
        tween(me.half * 0.1, me.half, secs(0.8), Ease::QuadIn)
            .map_output(move |half| Actor { half, ..me })
            .await;
    }
}

fn trembling(plank: Actor, time: Time) -> Actor {
    Actor { at: plank.at + dvec2(libm::sin(time.as_secs_f64() * 70.0), 0.0), ..plank }
}
