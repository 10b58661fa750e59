//! The game for macroquad in docs/engines.md.
#![cfg(feature = "game")]
#![allow(dead_code, reason = "nothing calls the `main` of a library")]

use animas::prelude::*;
use macroquad::prelude::*;

#[script]
fn hopper(mut place: Vec2) -> impl Task<In = bool, Yield = Vec2, Result = Never> {
    loop {
        until(on_input(edge()), constant(place)).await;
        let gravity = constant(vec2(0.0, 900.0));
        let flight = gravity.then(accelerate(place, vec2(90.0, -450.0))).map(|(at, _)| at);
        let landing = until(when(move |_, at: Vec2| at.y > place.y), flight).await;
        place.x = landing.x;
    }
}

#[macroquad::main("Hopper")]
async fn main() {
    let start = vec2(100.0, 300.0);
    let mut game = hopper(start);
    let (mut clock, mut button) = (FixedStep::new(60), Latch::default());
    let (mut before, mut after) = (start, start);
    loop {
        if is_key_pressed(KeyCode::Space) {
            button.set(true);
        }
        button.set(is_key_down(KeyCode::Space));
        for tick in clock.advance(secs(get_frame_time().into())) {
            (before, after) = (after, game.step(tick, button.sample()).output());
        }
        let at = before.lerp(after, clock.alpha());
        clear_background(DARKBLUE);
        draw_circle(at.x, at.y, 20.0, GOLD);
        next_frame().await;
    }
}
