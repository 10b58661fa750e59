//! The warlord, who paces and calls for help.

use animas::prelude::*;
use animas::request;
use bevy_math::{Vec2, vec2};

use super::*;

#[script]
pub fn boss() -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    emit(Cmd::Banner("The Warlord".into())).await;
    phase(20, 1.0).await;
    emit(Cmd::Banner("To me!".into())).await;
    stand(1.0).await;
    #[background]
    summon(3.0);
    phase(0, 2.0).await;
    emit(Cmd::Gold(100)).await;
    emit(Cmd::Despawn).await;
}

/// Paces until his health is down to `floor`.
#[script]
fn phase(floor: i32, haste: f32) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    let _ = abort_when(
        when(move |view: View, _| view.me.hp <= floor),
        pace().map_output(move |vel| vel * haste),
    )
    .await;
}

#[script]
fn pace() -> impl Task<In = Senses, Yield = Vec2, Result = Never> + Save {
    loop {
        walk_to(vec2(10.0, 13.0), |tuning| tuning.boss_speed).await;
        walk_to(vec2(10.0, 7.0), |tuning| tuning.boss_speed).await;
    }
}

#[script]
fn summon(period: f64) -> impl Task<In = Senses, Yield = (), Result = Never> + Save {
    loop {
        request(Raider::Creep { lane: 0 }).await;
        wait(secs(period)).await;
    }
}
