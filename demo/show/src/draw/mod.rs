//! Turns a [`Frame`] into a picture. All of the game's own art is drawn here, in code.

mod backdrop;
mod burr;
mod canvas;
mod clip;
mod counters;
mod creatures;
mod font;
mod lettering;
mod level;
mod mechanisms;
mod menus;
mod notices;
mod overlay;
mod overview;
mod pieces;
mod props;
mod rook;
mod screens;
mod signs;
mod special;
mod sprites;

use animas_platformer::{DVec2, dvec2};
use burr_data::frame::{Frame, Scene, Screen, Sprite};
use burr_data::level::{Costume, Level, Levels, Theme};
use burr_data::notices::{Invitation, Offer, Rewinding};
use burr_data::overlay::Inspection;
use burr_data::settings::{Action, Bindings, Device, OptionsMenu};
use tiny_skia::Pixmap;

use canvas::{Canvas, MIDDLE};
use level::{LevelPainter, Viewport};
use menus::Legend;
use overlay::Overlay;

pub use canvas::{HEIGHT, WIDTH};
pub use clip::{Clip, FRAMES_PER_PICTURE};
pub use overview::overview;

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
    painters: Vec<LevelPainter>,
    legend: Legend,
    picture: Pixmap,
    /// The picture with the overlay beside it, and whether that is the latest.
    overlay: Overlay,
    is_wide: bool,
}

impl Painter {
    /// Prepares to draw `levels`.
    pub fn new(levels: &Levels) -> Self {
        Self {
            levels: levels.clone(),
            painters: levels
                .iter()
                .map(|level| LevelPainter::new(level, level.camera.zoom()))
                .collect(),
            legend: Legend::default(),
            picture: Pixmap::new(WIDTH as u32, HEIGHT as u32).expect("the size is not zero"),
            overlay: Overlay::new(),
            is_wide: false,
        }
    }

    /// What has been drawn.
    pub fn picture(&self) -> &Pixmap {
        if self.is_wide { &self.overlay.picture } else { &self.picture }
    }

    /// Has the screens name these controls, and their hints those of `device`.
    pub fn name_controls(&mut self, bindings: &Bindings, device: Device) {
        self.legend.bindings.clone_from(bindings);
        self.legend.device = device;
    }

    /// Has the title offer a game to continue.
    pub fn offer(&mut self, offer: Option<Offer>) {
        self.legend.offer = offer;
    }

    /// Draws the game afresh.
    pub fn draw(&mut self, shot: Shot<'_>) {
        self.draw_behind_screen(shot);
        let mut canvas = Canvas::of(&mut self.picture);
        if let Some(scene) = &shot.frame.view.scene
            && !shot.frame.view.screen.is_special()
        {
            let is_playing = shot.frame.view.screen == Screen::Play;
            let name = if is_playing { &self.levels[scene.level].name } else { "" };
            counters::counters(&mut canvas, scene, shot.player, name);
        }
        screens::screen(&mut canvas, shot.frame, &self.levels, shot.player, &self.legend);
    }

    /// Draws the options afresh, in place of the menu that opened them.
    pub fn draw_options(&mut self, shot: Shot<'_>, menu: &OptionsMenu) {
        self.draw_behind_screen(shot);
        let mut canvas = Canvas::of(&mut self.picture);
        if let Screen::Pause(_, Some(_)) = shot.frame.view.screen {
            canvas.pixels().fill(canvas::rgba(canvas::INK));
        }
        menus::options(&mut canvas, menu, &self.legend);
    }

    fn draw_behind_screen(&mut self, shot: Shot<'_>) {
        self.is_wide = false;
        let frame = shot.frame;
        let seconds = frame.clock.as_secs_f64();
        match (&frame.view.screen, &frame.view.scene) {
            (screen, _) if screen.is_special() => {}
            (_, Some(scene)) => self.draw_scene(shot, scene),
            (screen, None) => {
                let scrolled = if *screen == Screen::Ending { 0.0 } else { seconds * 240.0 };
                backdrop::backdrop(
                    &mut Canvas::of(&mut self.picture),
                    Theme::Meadow,
                    dvec2(scrolled, 0.0),
                    seconds,
                );
            }
        }
    }

    fn draw_scene(&mut self, shot: Shot<'_>, scene: &Scene) {
        let level = &self.levels[scene.level];
        let painter = &mut self.painters[scene.level];
        let seconds = shot.frame.clock.as_secs_f64();
        let before = shot.before.view.scene.as_ref().map(|scene| scene.cameras[shot.player]);
        let zoom = level.camera.zoom();
        // On whole pixels, so that the ground's pattern and its edges move as one.
        let scrolled = (shot.between(before, scene.cameras[shot.player]) * zoom).round();
        let camera = scrolled / zoom;
        let view = Viewport {
            origin: MIDDLE - scrolled,
            zoom,
            camera: Some(camera),
            millis: (seconds * 1e3) as u64,
            visitor: Some(scene.heroes[shot.player].pose.body.centre()),
        };
        let mut canvas = Canvas::of(&mut self.picture);
        match level.scenery.background {
            Some(_) => canvas.pixels().fill(backdrop::flat_sky(level)),
            None => backdrop::backdrop(&mut canvas, level.theme, camera - level.start, seconds),
        }
        let mut world = canvas.at(view.origin, 0.0, DVec2::splat(zoom));
        painter.draw_behind_props(world.pixmap, view);
        props::props(&mut world, &level.scenery.props, seconds);
        painter.draw_behind(world.pixmap, view);
        signs::signs(&mut world, &level.scenery.signs);
        if let Some(lair) = level.lair {
            rook::lair(&mut world, lair, scene, seconds);
        }
        draw_sprites(&mut world, &shot, scene, level, view);
        draw_heroes(&mut world, &shot, scene);
        painter.draw_in_front(canvas.pixmap, view);
        if level.scenery.background.is_none() {
            backdrop::motes(&mut canvas, level.theme, scrolled, seconds);
        }
        if let Some(lair) = level.lair {
            rook::health_bar(&mut canvas, lair.temper, scene);
        }
    }

    /// Adds a few lines of news near the top.
    pub fn draw_note(&mut self, note: &str) {
        notices::note(&mut Canvas::of(&mut self.picture), note);
    }

    /// Adds an invitation near the top.
    pub fn draw_invitation(&mut self, invitation: Invitation) {
        notices::invitation(&mut Canvas::of(&mut self.picture), invitation, &self.legend);
    }

    /// Adds the rewind's gauge near the top.
    pub fn draw_rewind(&mut self, rewinding: Rewinding) {
        notices::rewind(&mut Canvas::of(&mut self.picture), rewinding);
    }

    /// Puts a running script beside what has been drawn, in a picture of twice the size.
    pub fn draw_overlay(&mut self, inspection: Inspection<'_>) {
        let button = self.legend.name(Action::Scripts);
        self.overlay.draw(&self.picture, inspection, button);
        self.is_wide = true;
    }

    /// The same for a script that runs in another game than the player's, of which it adds a `shot`.
    pub fn draw_example(&mut self, inspection: Inspection<'_>, shot: Shot<'_>) {
        self.draw_overlay(inspection);
        self.draw(shot);
        self.overlay.draw_example(&self.picture);
        self.is_wide = true;
    }
}

/// Replaces `packed` with the pixels of `picture`, each as `0xRRGGBB`. It is here to be optimised
/// in every build.
pub fn pack(picture: &Pixmap, packed: &mut Vec<u32>) {
    let pixels = picture.data().as_chunks().0.iter();
    packed.clear();
    packed.extend(pixels.map(|[r, g, b, _]| u32::from_be_bytes([0, *r, *g, *b])));
}

fn draw_sprites(
    canvas: &mut Canvas<'_>,
    shot: &Shot<'_>,
    scene: &Scene,
    level: &Level,
    view: Viewport,
) {
    let before = shot.before.view.scene.as_ref().map_or(&[][..], |scene| &scene.sprites);
    let camera = view.camera.unwrap_or_default();
    let in_view = level.camera.half_view() + 30.0;
    let mut budget = level::budget(canvas.pixmap);
    for sprite in &scene.sprites {
        // A picture from the map may be of any size.
        let has_picture = sprite
            .thing
            .is_some_and(|thing| matches!(level.scenery.costumes[thing], Costume::Own(..)));
        let motion = sprite.thing.and_then(|thing| level.things[thing].motion);
        let reach =
            sprite.half + motion.and_then(|motion| motion.pivot()).map_or(0.0, DVec2::length);
        if has_picture || ((sprite.at - camera).abs() - reach).cmplt(in_view).all() {
            let was = before.iter().find(|old| old.key == sprite.key);
            let at = shot.between(was.map(|old| old.at), sprite.at);
            sprites::dressed(canvas, level, &Sprite { at, ..*sprite }, view, &mut budget);
        }
    }
}

fn draw_heroes(canvas: &mut Canvas<'_>, shot: &Shot<'_>, scene: &Scene) {
    let before = shot.before.view.scene.as_ref();
    let seconds = shot.frame.clock.as_secs_f64();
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
