//! The game that docs/tutorial.md builds: jump over the slime, and reach the flag.
//!
//! The arrows or a gamepad run, Space jumps, and Esc saves to `first_game.save` and quits.

use std::fs;
use std::time::Instant;

use animas::prelude::*;
use gilrs::{Axis, Button, Gilrs};
use minifb::{Key, Scale, Window, WindowOptions};
use serde::{Deserialize, Serialize};

const WIDTH: usize = 320;
const HEIGHT: usize = 180;
/// The row of pixels where the ground begins.
const GROUND: usize = 150;
/// The side of a character's square.
const SIZE: f32 = 12.0;
const BLUE: u32 = 0x20_30_60;
const GREEN: u32 = 0x30_70_40;
const WHITE: u32 = 0xff_ff_ff;

/// In pixels and seconds.
const RUN_SPEED: f32 = 120.0;
const JUMP_SPEED: f32 = 300.0;
const GRAVITY: f32 = 900.0;
const RIGHT_EDGE: f32 = WIDTH as f32 - SIZE;

const START: Place = Place { x: 20.0, y: 0.0 };

const FLAG: Place = Place { x: 300.0, y: 0.0 };
const RED: u32 = 0x80_20_20;
const GOLD: u32 = 0xc0_90_20;
const PINK: u32 = 0xf0_70_c0;

const SAVE_FILE: &str = "first_game.save";

/// What the player is pressing.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Pad {
    /// From -1 for left to 1 for right.
    run: f32,
    jump: bool,
}

/// Pixels from the left edge, and up from the ground.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Place {
    x: f32,
    y: f32,
}

/// All that there is to draw.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Scene {
    hero: Place,
    slime: Place,
    sky: u32,
}

#[script]
fn game() -> impl Task<In = Pad, Yield = Scene, Result = Never> + Save {
    loop {
        let end = until(when(|_, scene| is_won(scene) || is_lost(scene)), level()).await;
        if is_won(end) {
            wait(secs(2.0)).showing(Scene { sky: GOLD, ..end }).await;
        } else {
            wait(secs(1.0)).showing(Scene { sky: RED, ..end }).await;
        }
    }
}

#[signal]
fn level() -> impl SignalFn<In = Pad, Out = Scene> + Save {
    |pad| Scene { hero: hero().on(pad).output(), slime: slime().on(()).output(), sky: BLUE }
}

fn is_won(scene: Scene) -> bool {
    scene.hero.x >= FLAG.x
}

fn is_lost(Scene { hero, slime, .. }: Scene) -> bool {
    (hero.x - slime.x).abs() < SIZE && (hero.y - slime.y).abs() < SIZE
}

/// On the ground until a jump, and in the air until landing.
#[script]
fn hero() -> impl Task<In = Pad, Yield = Place, Result = Never> + Save {
    let mut place = START;
    loop {
        place = until(jump(), on_ground(place)).await;
        place = until(when(|_, now: Place| now.y < 0.0), in_air(place)).await;
    }
}

#[signal]
fn on_ground(start: Place) -> impl SignalFn<In = Pad, Out = Place> + Save {
    |pad| {
        let x = integral_bounded(start.x, 0.0, RIGHT_EDGE).on(pad.run * RUN_SPEED);
        Place { x, y: 0.0 }
    }
}

#[signal]
fn in_air(start: Place) -> impl SignalFn<In = Pad, Out = Place> + Save {
    |pad| {
        let x = integral_bounded(start.x, 0.0, RIGHT_EDGE).on(pad.run * RUN_SPEED);
        let (y, _speed) = accelerate(start.y, JUMP_SPEED).on(-GRAVITY);
        Place { x, y }
    }
}

/// Fires when the button goes down, with the place where that happened.
#[signal]
fn jump() -> impl SignalFn<In = Pair<Pad, Place>, Out = Event<Place>> + Save {
    |(pad, place)| edge().on(pad.jump).tag(place)
}

#[script]
fn slime() -> impl Task<In = (), Yield = Place, Result = Never> + Save {
    #[save(default = 1)]
    let mut hops = 1;
    loop {
        crawl(260.0, 100.0).await;
        wait(secs(1.0)).showing(Place { x: 100.0, y: 0.0 }).await;
        for _ in 0..hops {
            hop(100.0).await;
        }
        hops = i32::min(hops + 1, 3);
        crawl(100.0, 260.0).await;
    }
}

#[script]
fn crawl(from: f32, to: f32) -> impl Task<In = (), Yield = Place, Result = ()> + Save {
    tween(from, to, secs(2.0), Ease::Linear).map_output(|x| Place { x, y: 0.0 }).await;
}

#[script]
fn hop(x: f32) -> impl Task<In = (), Yield = Place, Result = ()> + Save {
    tween(0.0, 40.0, secs(0.3), Ease::QuadOut).map_output(move |y| Place { x, y }).await;
    tween(40.0, 0.0, secs(0.3), Ease::QuadIn).map_output(move |y| Place { x, y }).await;
}

fn main() -> anyhow::Result<()> {
    let mut game = game();
    load(&mut game)?;
    let options = WindowOptions { scale: Scale::X2, ..WindowOptions::default() };
    let mut window = Window::new("First game", WIDTH, HEIGHT, options)?;
    window.set_target_fps(60);
    let mut pixels = vec![0; WIDTH * HEIGHT];
    let mut clock = FixedStep::new(60);
    let mut gamepads = Gilrs::new().ok();
    let mut last_frame = Instant::now();

    while window.is_open() && !window.is_key_down(Key::Escape) {
        let mut pad = read_keys(&window);
        if let Some(gamepads) = &mut gamepads {
            read_gamepads(gamepads, &mut pad);
        }
        let now = Instant::now();
        for tick in clock.advance(now - last_frame) {
            draw(&mut pixels, game.step(tick, pad).output());
        }
        last_frame = now;
        window.update_with_buffer(&pixels, WIDTH, HEIGHT)?;
    }
    save(&game)
}

fn read_keys(window: &Window) -> Pad {
    let held = |key| f32::from(window.is_key_down(key));
    Pad { run: held(Key::Right) - held(Key::Left), jump: window.is_key_down(Key::Space) }
}

/// Adds what the gamepads are pressing to `pad`.
fn read_gamepads(gamepads: &mut Gilrs, pad: &mut Pad) {
    // Taking the events brings each gamepad's state up to date.
    while gamepads.next_event().is_some() {}
    for (_, gamepad) in gamepads.gamepads() {
        let held = |button| f32::from(gamepad.is_pressed(button));
        let d_pad = held(Button::DPadRight) - held(Button::DPadLeft);
        let tilt = gamepad.value(Axis::LeftStickX) + d_pad;
        if tilt.abs() > 0.25 {
            pad.run = tilt.clamp(-1.0, 1.0);
        }
        pad.jump |= gamepad.is_pressed(Button::South);
    }
}

fn draw(pixels: &mut [u32], scene: Scene) {
    pixels.fill(scene.sky);
    pixels[GROUND * WIDTH..].fill(GREEN);
    draw_square(pixels, FLAG, GOLD);
    draw_square(pixels, scene.slime, PINK);
    draw_square(pixels, scene.hero, WHITE);
}

fn draw_square(pixels: &mut [u32], place: Place, colour: u32) {
    let bottom = GROUND as f32 - place.y;
    for row in (bottom - SIZE) as usize..HEIGHT.min(bottom as usize) {
        for column in place.x as usize..WIDTH.min((place.x + SIZE) as usize) {
            pixels[row * WIDTH + column] = colour;
        }
    }
}

fn load(game: &mut impl Save) -> anyhow::Result<()> {
    if fs::exists(SAVE_FILE)? {
        let changes = game.load_patched(&fs::read(SAVE_FILE)?)?;
        print!("{changes}");
    }
    Ok(())
}

/// Writes another file first, so that a crash cannot leave half a save.
fn save(game: &impl Save) -> anyhow::Result<()> {
    let draft = format!("{SAVE_FILE}.new");
    fs::write(&draft, game.save()?)?;
    Ok(fs::rename(draft, SAVE_FILE)?)
}

#[test]
fn a_jump_over_the_slime_wins() {
    use animas_test::{Timeline, Trace, assert_trace};

    let input = Timeline::new(secs(3.0))
        .hold(secs(0.0).., |pad: &mut Pad| pad.run = 1.0)
        .tap(secs(0.9), |pad| pad.jump = true);
    assert_trace!(Trace::record(game(), &input).story());
}
