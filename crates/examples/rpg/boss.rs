//! The boss: three phases in one script, with patterns of bullets in the background.

use std::f32::consts::TAU;

use animas::prelude::*;
use glam::Vec2;

use crate::bullet::Shot;
use crate::world::{Command, LAIR, World};

/// Its output is its phase.
#[script]
pub fn boss() -> impl Task<In = Ref<World>, Yield = u8, Result = ()> + Save {
    until(when(|world: &World, _| world.gate_is_open), constant(0)).await;
    fight_down_to(6).showing(1).await;
    roar().showing(1).await;
    #[background]
    rings(36, secs(0.25));
    fight_down_to(3).showing(2).await;
    roar().showing(2).await;
    #[background]
    rings(24, secs(0.4));
    fight_down_to(0).showing(3).await;
}

#[script]
fn fight_down_to(health: u32) -> impl Task<In = Ref<World>, Yield = (), Result = ()> + Save {
    #[background]
    aimed_bursts();
    until(when(move |world: &World, _| world.boss_health <= health), constant(())).await;
}

#[script]
fn roar() -> impl Task<In = Ref<World>, Yield = (), Result = ()> + Save {
    emit(Command::Roar).await;
    wait(secs(1.0)).await;
}

#[script]
fn aimed_bursts() -> impl Task<In = Ref<World>, Yield = (), Result = Never> + Save {
    loop {
        for _ in 0..3 {
            emit(Shot((input!().hero - LAIR).normalize_or(Vec2::X) * 200.0)).await;
            wait(millis(80)).await;
        }
        wait(secs(1.0)).await;
    }
}

#[script]
fn rings(shots: u8, period: Time) -> impl Task<In = Ref<World>, Yield = (), Result = Never> + Save {
    let mut turn = 0.0;
    loop {
        for shot in 0..shots {
            let angle = turn + TAU * f32::from(shot) / f32::from(shots);
            emit(Shot(Vec2::from_angle(angle) * 80.0)).await;
        }
        turn += 0.1;
        wait(period).await;
    }
}
