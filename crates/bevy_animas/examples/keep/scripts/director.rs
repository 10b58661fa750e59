//! The waves of raiders.

use animas::prelude::*;
use animas::request;
use bevy_math::Vec2;

use super::*;

#[script]
pub fn director(mut rng: Rng) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    stand_until(|view| view.progress().siege).await;
    let mut spawned: u32 = 0;
    let waves = input!().tuning().waves.clone();
    for (number, wave) in waves.into_iter().enumerate() {
        emit(Cmd::Banner(format!("Wave {}", number + 1))).await;
        let mut alive = Vec::new();
        for _ in 0..wave.count {
            let lane = rng.int(0..2) as usize;
            alive.push(request(Raider::Creep { lane }).showing(Vec2::ZERO).await);
            spawned += 1;
            stand(wave.gap).await;
        }
        stand_until(move |view| alive.iter().all(|&raider| view.body(raider).is_none())).await;
        emit(Cmd::Gold(10)).await;
        let rest = input!().tuning().rest;
        stand(rest).await;
    }
    let boss = request(Raider::Boss).showing(Vec2::ZERO).await;
    stand_until(move |view| view.body(boss).is_none()).await;
    emit(Cmd::Banner(format!("{spawned} raiders beaten"))).await;
    emit(Cmd::Win).await;
}
