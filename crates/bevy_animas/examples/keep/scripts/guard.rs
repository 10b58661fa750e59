//! Guards, who patrol, look into noises, and fight the hero one at a time.

use animas::prelude::*;
use animas::{priority, request};
use bevy_animas::{Link, received};
use bevy_math::Vec2;

use super::*;

#[script]
pub fn guard(route: Vec<Vec2>) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    loop {
        let _ = abort_when(received::<_, Stunned>(), on_duty(route.clone())).await;
        stand(1.0).await;
    }
}

#[script]
fn on_duty(route: Vec<Vec2>) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    priority(|view: View| view.hero().is_some(), fight())
        .otherwise(interrupt(received(), |noise: Noise| investigate(noise.at), patrol(route)))
        .await
}

#[script]
fn patrol(route: Vec<Vec2>) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    loop {
        for post in route.clone() {
            walk_to(post, |tuning| tuning.guard_speed * 0.5).await;
            stand(0.5).await;
        }
    }
}

#[script]
fn investigate(spot: Vec2) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    stand(0.3).await;
    timeout(secs(4.0), walk_to(spot, |tuning| tuning.guard_speed)).await;
    stand(1.0).await;
}

#[script]
fn fight() -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    while let Some(hero) = input!().hero() {
        if hero.pos.distance(input!().me.pos) > 1.0 {
            let vel = input!().toward(hero.pos, input!().tuning().guard_speed);
            one_step(vel).await;
        } else {
            let _ =
                abort_when(when(|view: View, _| view.hero().is_none()), attack(hero.link)).await;
        }
    }
}

#[script]
fn attack(victim: Link) -> impl Task<In = Senses, Yield = Vec2, Result = ()> + Save {
    #[defer]
    emit(Cmd::ReturnToken);
    request(TakeToken).showing(Vec2::ZERO).await;
    let wind_up = input!().tuning().guard_wind_up;
    stand(wind_up).await;
    emit(Cmd::Damage(victim, 1)).await;
    stand(0.3).await;
}
