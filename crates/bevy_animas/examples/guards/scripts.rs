//! What the guards and the thief do. Of Bevy, this file knows only `Vec2`.

use animas::prelude::*;
use animas::{Request, request};
use bevy_math::Vec2;

/// A guard's input.
#[derive(Clone, Copy)]
pub struct Sight {
    pub place: Vec2,
    pub thief: Vec2,
}

impl Sight {
    fn range(self) -> f32 {
        self.place.distance(self.thief)
    }
}

#[derive(Clone)]
pub struct Say(pub &'static str);

/// Asks for the one horn. The reply is whether this guard got it.
#[derive(Clone)]
pub struct TakeHorn;

impl Request for TakeHorn {
    type Reply = bool;
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub enum Letterbox {
    On,
    Off,
}

/// Yields where the guard is, and ends when he has caught the thief.
#[script]
pub fn guard(route: [Vec2; 2]) -> impl Task<In = Sight, Yield = Vec2, Result = ()> + Save {
    let _ = abort_when(when(|sight: Sight, _| sight.range() < 4.0), patrol(route)).await;
    let here = input!().place;
    if request(TakeHorn).showing(here).await {
        emit(Say("Thief!")).await;
        wait(secs(2.0)).showing(here).await;
    } else {
        emit(Say("I'll get him.")).await;
    }
    until(when(|sight: Sight, _| sight.range() < 0.5), chase(here)).await;
    emit(Say("Got you.")).await;
}

fn chase(from: Vec2) -> impl SignalFn<In = Sight, Out = Vec2> + Save {
    lift(|sight: Sight| (sight.thief - sight.place).normalize_or_zero() * 2.0).then(integral(from))
}

#[script]
fn patrol(route: [Vec2; 2]) -> impl Task<In = Sight, Yield = Vec2, Result = Never> + Save {
    loop {
        tween(route[0], route[1], secs(2.0), Ease::QuadInOut).await;
        tween(route[1], route[0], secs(2.0), Ease::QuadInOut).await;
    }
}

/// The cutscene, which yields where the thief is. However it ends, the letterbox goes.
#[script]
pub fn break_in(vault: Vec2) -> impl Task<In = (), Yield = Vec2, Result = Vec2> + Save {
    emit(Letterbox::On).await;
    #[defer]
    emit(Letterbox::Off);
    emit(Say("Nobody about.")).await;
    tween(Vec2::ZERO, vault, secs(12.0), Ease::Linear).await
}
