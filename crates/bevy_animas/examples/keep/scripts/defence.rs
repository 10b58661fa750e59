//! Creeps, the towers that shoot them, and their bolts.

use animas::prelude::*;
use bevy_animas::received;
use bevy_math::Vec2;

use super::*;

#[script]
pub fn creep(lane: usize) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    let stun = input!().tuning().stun;
    interrupt(received(), move |_: Stunned| stand(stun), march(lane)).await;
    emit(Cmd::Breach).await;
    emit(Cmd::Despawn).await;
}

#[script]
fn march(lane: usize) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    let route = input!().tuning().lanes[lane].clone();
    for point in route {
        walk_to(point, |tuning| tuning.creep_speed).await;
    }
}

const PREY: [Kind; 2] = [Kind::Creep, Kind::Boss];

#[script]
pub fn tower() -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    let mut shots: u32 = 0;
    loop {
        let target =
            find(Vec2::ZERO, |view| view.nearest(&PREY, view.tuning().tower_range)).await.link;
        let aim = input!().tuning().tower_aim;
        stand(aim).await;
        while let Some(prey) = input!().body(target) {
            let from = input!().me.pos;
            if prey.pos.distance(from) > input!().tuning().tower_range {
                break;
            }
            let vel = lead(from, prey, input!().tuning().bolt_speed);
            emit(Cmd::Fire { from, vel }).await;
            shots += 1;
            if shots % 10 == 0 {
                stand(1.0).await;
            }
            let reload = input!().tuning().tower_reload;
            stand(reload).await;
        }
    }
}

#[script]
pub fn bolt(vel: Vec2) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    if let Some(prey) = timeout(secs(1.0), find(vel, |view| view.nearest(&PREY, 0.5))).await {
        emit(Cmd::Damage(prey.link, 1)).await;
    }
    emit(Cmd::Despawn).await;
}
