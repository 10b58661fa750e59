//! A boss with two phases, who fires 700 scripted bullets in three seconds.

use animas::prelude::*;
use animas_test::{Timeline, Trace};

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub angle: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Roar,
    Burst,
}

#[script]
fn ring(shots: u32, period: Time) -> impl Task<In = f64, Yield = (), Result = Never> {
    loop {
        for shot in 0..shots {
            emit(Shot { angle: f64::from(shot) / f64::from(shots) }).await;
        }
        wait(period).await;
    }
}

#[script]
fn health_below(limit: f64) -> impl Task<In = f64, Yield = (), Result = ()> {
    until(when(move |health: f64, _| health < limit), constant(())).await;
}

#[script]
fn calm_phase() -> impl Task<In = f64, Yield = (), Result = ()> {
    race(health_below(50.0), ring(40, millis(300))).await;
}

#[script]
fn angry_phase(roar: Time) -> impl Task<In = f64, Yield = (), Result = ()> {
    emit(Cue::Roar).await;
    wait(roar).await;
    race(health_below(0.0), ring(100, millis(270))).await;
}

#[script]
fn boss(roar: Time) -> impl Task<In = f64, Yield = (), Result = ()> {
    calm_phase().await;
    angry_phase(roar).await;
}

#[script]
fn bullet(shot: Shot) -> impl Task<In = (), Yield = f64, Result = ()> {
    timeout(secs(1.0 + shot.angle), endless(constant(80.0).then(integral(0.0)))).await;
    emit(Cue::Burst).await;
    wait(millis(100)).showing(0.0).await;
}

/// The input is the boss's health, and the output is the number of bullets.
pub fn fight(length: Time, roar: Time) -> Trace<f64, usize> {
    let health = Timeline::<f64>::new(length)
        .hold::<usize>(.., |health| *health = 100.0)
        .hold(secs(1.4).., |health| *health = 40.0);
    let mut boss = boss(roar).collecting::<Shot>().collecting::<Cue>();
    let mut bullets = crowd(|_, shot| bullet(shot));
    let trace = Trace::record_steps(&health, |tick, &health| {
        let ((_, shots), _) = boss.step(tick, health);
        for shot in shots {
            bullets.spawn(shot);
        }
        tick.collect::<Cue, _>(|tick| bullets.step_each(tick, |_, _, _| (), |_, _| ()));
        bullets.len()
    });
    trace.with_events::<Cue>()
}

pub fn three_second_fight() -> Trace<f64, usize> {
    fight(secs(3.0), millis(400))
}
