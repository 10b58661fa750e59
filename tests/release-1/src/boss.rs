use crate::world::*;
use animas::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[script]
fn ring(n: u32, period: f64) -> impl Task<In = Ref<World>, Yield = (), Result = Never> + Save {
    let mut turn = 0.0;
    loop {
        for i in 0..n {
            let vel = Vec2::from_angle(turn + i as f32 * std::f32::consts::TAU / n as f32) * 80.0;
            emit(Cmd::Bullet { pos: Vec2::ZERO, vel }).await;
        }
        turn += 0.1;
        wait(secs(period)).await;
    }
}

#[script]
fn aimed() -> impl Task<In = Ref<World>, Yield = (), Result = Never> + Save {
    loop {
        for _ in 0..3 {
            let vel = input!().player.normalize_or_zero() * 200.0;
            emit(Cmd::Bullet { pos: Vec2::ZERO, vel }).await;
            wait(millis(80)).await;
        }
        wait(secs(1.0)).await;
    }
}

#[script]
fn hp_below(hp: f32, phase: u8) -> impl Task<In = Ref<World>, Yield = u8, Result = ()> + Save {
    until(when(move |w: &World, _| w.boss_hp <= hp), constant(phase)).await;
}

#[script]
pub fn boss() -> impl Task<In = Ref<World>, Yield = u8, Result = ()> + Save {
    race(hp_below(66.0, 1), aimed()).await;
    emit(Cmd::Roar).await;
    wait(secs(1.0)).showing(1).await;
    // The rings outlive one phase, so the rest of the fight has to be a script of its own.
    race(late_phases(), ring(36, 0.25)).await;
}

#[script]
fn late_phases() -> impl Task<In = Ref<World>, Yield = u8, Result = ()> + Save {
    race(hp_below(33.0, 2), aimed()).await;
    emit(Cmd::Roar).await;
    wait(secs(1.0)).showing(2).await;
    race(hp_below(0.0, 3), race(aimed(), ring(24, 0.4))).await;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shot {
    pub pos: Vec2,
    pub vel: Vec2,
}
#[script]
pub fn bullet(shot: Shot) -> impl Task<In = Ref<World>, Yield = Vec2, Result = ()> + Save {
    timeout(
        secs(4.0),
        until(
            when(|w: &World, p: Vec2| p.distance(w.player) < 3.0),
            constant(shot.vel).then(integral(shot.pos)),
        ),
    )
    .await;
}
