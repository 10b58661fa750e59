//! The third way: a script. It reads like the two loops, but it is a value that the game steps.

use animas::prelude::*;

use super::world::*;

#[script]
pub fn motion(mut x: f64, mut s: f64) -> impl Task<In = Pad, Yield = Body, Result = Never> {
    loop {
        let (p, mut v) = until(jump(), ground_motion(x, s)).await;
        v.y = JUMP_IMPULSE;
        let (p, v) = until(land(), air_motion(p, v)).await;
        (x, s) = (p.x, v.x);
    }
}

#[signal]
pub fn jump() -> impl SignalFn<In = Pair<Pad, Body>, Out = Event<Body>> {
    |(pad, body)| edge().on(pad.trigger).tag(body)
}

#[signal]
pub fn land() -> impl SignalFn<In = Pair<Pad, Body>, Out = Event<Body>> {
    |(_, (p, v))| edge().on(p.y <= ground(p.x)).tag((p, v))
}

/// On the ground there is only x and a limited speed.
#[signal]
pub fn ground_motion(x: f64, s: f64) -> impl SignalFn<In = Pad, Out = Body> {
    |pad| {
        let speed = integral_bounded(s, -TOP_SPEED, TOP_SPEED).on(pad.dpad * RUN_ACCELERATION);
        standing((integral(x).on(speed), speed))
    }
}

/// In the air there is gravity, weaker steering and no speed limit.
#[signal]
pub fn air_motion(p: V2, v: V2) -> impl SignalFn<In = Pad, Out = Body> {
    |pad| {
        let velocity = integral(v).on(V2 { x: pad.dpad * AIR_ACCELERATION, y: -GRAVITY });
        (integral(p).on(velocity), velocity)
    }
}
