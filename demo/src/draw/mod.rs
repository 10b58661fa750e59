//! Turns a [`Frame`] into a picture. All art is drawn here, in code.

mod backdrop;
mod burr;
mod canvas;
mod clip;
mod ground;
mod overlay;
mod screens;
mod sprites;

use animas_platformer::{DVec2, dvec2};
use tiny_skia::{Pixmap, Transform};

use crate::game::{Frame, HALF_VIEW, Scene, Screen};
use crate::level::{Levels, Theme};
use crate::session::Session;
use canvas::{Canvas, MIDDLE};
pub use canvas::{HEIGHT, WIDTH};
pub use clip::{Clip, FRAMES_PER_PICTURE};
use ground::Ground;

/// Picture pixels to one of the level's.
const ZOOM: f64 = 1.5;

/// What to draw: a moment between two frames, as one player sees it.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    /// The frame before.
    pub before: &'a Frame,
    /// The latest frame.
    pub frame: &'a Frame,
    /// How far from the one to the other, from 0 to 1.
    pub alpha: f64,
    /// Whose view it is.
    pub player: usize,
}

impl<'a> Shot<'a> {
    /// Exactly `frame`, for player 1.
    pub fn of(frame: &'a Frame) -> Self {
        Self { before: frame, frame, alpha: 1.0, player: 0 }
    }

    /// Between two places, unless they are so far apart that it was a jump cut.
    fn between(&self, before: Option<DVec2>, now: DVec2) -> DVec2 {
        before
            .filter(|before| before.distance(now) < 64.0)
            .map_or(now, |before| before.lerp(now, self.alpha))
    }
}

/// Draws frames of some levels.
pub struct Painter {
    levels: Levels,
    grounds: Vec<Ground>,
    picture: Pixmap,
}

impl Painter {
    /// Prepares to draw `levels`.
    pub fn new(levels: &Levels) -> Self {
        let picture = Pixmap::new(WIDTH as u32, HEIGHT as u32).expect("the size is not zero");
        Self {
            levels: levels.clone(),
            grounds: levels.iter().map(|level| Ground::new(level)).collect(),
            picture,
        }
    }

    /// What has been drawn.
    pub fn picture(&self) -> &Pixmap {
        &self.picture
    }

    /// Draws the game afresh.
    pub fn draw(&mut self, shot: Shot<'_>) {
        let (frame, mut canvas) =
            (shot.frame, Canvas { pixmap: &mut self.picture, transform: Transform::identity() });
        let seconds = frame.clock.as_secs_f64();
        match (&frame.view.screen, &frame.view.scene) {
            (Screen::Special(_) | Screen::Pause(_, Some(_)), _) => {}
            (_, Some(scene)) => {
                let (level, before) = (&self.levels[scene.level], shot.before.view.scene.as_ref());
                let camera = shot.between(
                    before.map(|scene| scene.cameras[shot.player]),
                    scene.cameras[shot.player],
                );
                // On whole pixels, so that the ground's pattern and its edges move as one.
                let camera = (camera * ZOOM).round() / ZOOM;
                backdrop::backdrop(&mut canvas, level.theme, camera - level.start, seconds);
                let mut world = canvas.at(MIDDLE - camera * ZOOM, 0.0, DVec2::splat(ZOOM));
                self.grounds[scene.level].draw(&mut world, camera);
                cast(&mut world, &shot, scene, camera);
                screens::counters(
                    &mut canvas,
                    scene,
                    shot.player,
                    if frame.view.screen == Screen::Play { &level.name } else { "" },
                );
            }
            (screen, None) => backdrop::backdrop(
                &mut canvas,
                Theme::Meadow,
                dvec2(if *screen == Screen::Ending { 0.0 } else { seconds * 240.0 }, 0.0),
                seconds,
            ),
        }
        screens::screen(&mut canvas, frame, &self.levels, shot.player);
    }

    /// Adds the motion script, with its active line lit, and plots of the last three seconds.
    pub fn draw_overlay(&mut self, session: &Session) {
        overlay::overlay(
            &mut Canvas { pixmap: &mut self.picture, transform: Transform::identity() },
            session,
        );
    }

    /// Adds one line of news near the top.
    pub fn draw_note(&mut self, note: &str) {
        let mut canvas = Canvas { pixmap: &mut self.picture, transform: Transform::identity() };
        let letters: Vec<char> = note.chars().collect();
        for (place, line) in letters.chunks(76).take(4).enumerate() {
            canvas.shade(0..WIDTH, 38 + place * 14..52 + place * 14);
            canvas.centred(41 + place * 14, 1, canvas::WHITE, &String::from_iter(line));
        }
    }
}

/// The sprites and the heroes.
fn cast(canvas: &mut Canvas<'_>, shot: &Shot<'_>, scene: &Scene, camera: DVec2) {
    let (before, seconds) = (shot.before.view.scene.as_ref(), shot.frame.clock.as_secs_f64());
    for sprite in scene
        .sprites
        .iter()
        .filter(|sprite| ((sprite.at - camera).abs() - sprite.half).cmplt(HALF_VIEW + 30.0).all())
    {
        let was = before.and_then(|scene| scene.sprites.iter().find(|old| old.key == sprite.key));
        sprites::sprite(canvas, sprite, shot.between(was.map(|old| old.at), sprite.at), seconds);
    }
    // Our own hero comes last, so that it is in front.
    for player in (1..=scene.heroes.len()).map(|place| (shot.player + place) % scene.heroes.len()) {
        let hero = &scene.heroes[player];
        burr::hero(
            canvas,
            hero,
            shot.between(before.map(|scene| scene.heroes[player].feet), hero.feet),
            player,
            seconds,
        );
    }
}
