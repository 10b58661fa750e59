//! The overlay: a running script beside the game, which it never covers.
//!
//! The script is on the right, under the names of its callers. The one that it runs in turn goes
//! below it if there is room, and else below the game, in place of the plots.

mod plots;
mod sheet;
mod source;

use std::ops::Range;

use animas::Active;
use burr_data::frame::{Screen, Sprite, View};
use burr_data::overlay::{Inspection, Listing, Subject, place_of};
use tiny_skia::Pixmap;

use super::canvas::{Colour, DIM, GOLD, HEIGHT, INK, MIDDLE, WHITE, WIDTH};
use super::font::{HEADING, LABEL};
use sheet::{PANEL, RULE, Sheet};

/// The size of the picture with the overlay.
const SIZE: (usize, usize) = (2 * WIDTH, 2 * HEIGHT);
const GROUND: Colour = 0x14172b;
const FAINT: Colour = 0x596088;
const MARGIN: usize = 12;
/// In letters.
const LONGEST_PLACE: usize = 52;
const TABS_HEIGHT: usize = 32;
const LOWER_HEADING: usize = HEIGHT + 6;
const LOWER_BODY: usize = HEIGHT + 32;
const BOTTOM: usize = SIZE.1 - 4;

/// The picture with the overlay. Its text is drawn again only when that changes.
pub(super) struct Overlay {
    pub picture: Pixmap,
    text: Option<Text>,
    has_plots: bool,
}

/// All that the overlay's text depends on.
#[derive(PartialEq)]
struct Text {
    /// Without its sprite, which moves.
    listing: Listing,
    /// Which of [`Subject::ALL`] are running.
    running: [bool; 5],
    /// What goes on to the next.
    button: &'static str,
    has_samples: bool,
}

impl Overlay {
    pub fn new() -> Self {
        let picture = Pixmap::new(SIZE.0 as u32, SIZE.1 as u32).expect("the size is not zero");
        Self { picture, text: None, has_plots: false }
    }

    /// Draws `game` and a script beside it.
    pub fn draw(&mut self, game: &Pixmap, inspection: Inspection<'_>, button: &'static str) {
        let Inspection { view, listing, running, samples } = inspection;
        let mut sheet = Sheet(&mut self.picture);
        sheet.paste(game, 0);
        let Some(mut listing) = listing else { return };
        if let Some(sprite) = listing.sprite.take() {
            brackets(&mut sheet, &sprite, view);
        }
        let text = Text { listing, running, button, has_samples: !samples.is_empty() };
        if self.text.as_ref() != Some(&text) {
            self.has_plots = write(&mut sheet, &text);
            self.text = Some(text);
        }
        if self.has_plots {
            plots::plots(&mut sheet, MARGIN..WIDTH - MARGIN, LOWER_BODY..BOTTOM, &samples);
        }
    }

    /// Puts a picture of another game below the player's, in place of the plots.
    pub fn draw_example(&mut self, example: &Pixmap) {
        let mut sheet = Sheet(&mut self.picture);
        sheet.paste(example, HEIGHT);
        sheet.fill(0..WIDTH, HEIGHT..LOWER_BODY + 4, PANEL);
        sheet.text(
            (MARGIN, LOWER_HEADING + 2),
            &HEADING,
            WHITE,
            "An example: the script on the right moves this Burr",
        );
        self.text = None;
    }
}

/// Draws all but the game and the plots, and tells whether it has left room for plots.
fn write(sheet: &mut Sheet<'_>, text: &Text) -> bool {
    let listing = &text.listing;
    sheet.fill(WIDTH..SIZE.0, 0..SIZE.1, GROUND);
    sheet.fill(0..WIDTH, HEIGHT..SIZE.1, GROUND);
    sheet.fill(WIDTH..WIDTH + 1, 0..SIZE.1, RULE);
    tabs(sheet, text);
    let top = headings(sheet, listing);
    let end = source::source(sheet, WIDTH + 1..SIZE.0, top..BOTTOM, &listing.script);
    let callee_is_under_game = end > HEIGHT && listing.callee.is_some();
    callee(sheet, if callee_is_under_game { 0..WIDTH } else { WIDTH + 1..SIZE.0 }, listing);
    let has_plots = text.has_samples && !callee_is_under_game;
    if has_plots {
        sheet.text((MARGIN, LOWER_HEADING), &HEADING, DIM, "Burr's last three seconds");
    }
    has_plots
}

fn tabs(sheet: &mut Sheet<'_>, text: &Text) {
    let shown = text.listing.subject;
    sheet.fill(WIDTH + 1..SIZE.0, 0..TABS_HEIGHT, PANEL);
    let mut x = WIDTH + 1;
    for subject in Subject::ALL {
        let name = format!(" {subject:?} ");
        let end = x + name.len() * HEADING.width + 4;
        let colour = if subject == shown {
            sheet.fill(x..end, 0..TABS_HEIGHT, GOLD);
            INK
        } else if text.running[subject as usize] {
            WHITE
        } else {
            FAINT
        };
        sheet.text((x + 2, 6), &HEADING, colour, &name);
        x = end;
    }
    let next = if text.running[shown as usize + 1..].contains(&true) { "next" } else { "close" };
    to_the_right(sheet, (SIZE.0, 8), DIM, &format!("{}: {next}", text.button));
}

/// Names the script's callers and its place, and gives the y below them.
fn headings(sheet: &mut Sheet<'_>, listing: &Listing) -> usize {
    let y = TABS_HEIGHT + 8;
    let mut x = WIDTH + MARGIN;
    for caller in &listing.callers {
        x = sheet.text((x, y), &HEADING, DIM, caller.script);
        x = sheet.text((x, y), &HEADING, FAINT, " > ");
    }
    sheet.text((x, y), &HEADING, GOLD, listing.script.script);
    let y = y + HEADING.height;
    sheet.text((WIDTH + MARGIN, y), &LABEL, WHITE, &place(&listing.script));
    to_the_right(sheet, (SIZE.0, y), DIM, "to edit: cargo live");
    let y = y + LABEL.height + 6;
    sheet.fill(WIDTH..SIZE.0, y..y + 1, RULE);
    y + 6
}

/// The script that the listed one runs, if any, in the lower half of the picture.
fn callee(sheet: &mut Sheet<'_>, x: Range<usize>, listing: &Listing) {
    let Some(callee) = &listing.callee else { return };
    sheet.fill(x.clone(), HEIGHT..HEIGHT + 1, RULE);
    let end = sheet.text((x.start + MARGIN, LOWER_HEADING), &HEADING, DIM, listing.script.script);
    let end = sheet.text((end, LOWER_HEADING), &HEADING, FAINT, " > ");
    sheet.text((end, LOWER_HEADING), &HEADING, GOLD, callee.script);
    to_the_right(sheet, (x.end, LOWER_HEADING + 2), DIM, &place(callee));
    source::source(sheet, x, LOWER_BODY..BOTTOM, callee);
}

fn to_the_right(sheet: &mut Sheet<'_>, (edge, y): (usize, usize), colour: Colour, text: &str) {
    sheet.text((edge - MARGIN - text.chars().count() * LABEL.width, y), &LABEL, colour, text);
}

/// Where the script waits. Of a long path, as in a build outside the checkout, only the end fits.
fn place(script: &Active) -> String {
    let place = place_of(script);
    match place.char_indices().nth_back(LONGEST_PLACE) {
        Some((start, _)) => format!("..{}", &place[start..]),
        None => place,
    }
}

/// Marks the corners of the enemy whose script is shown, if it is in view.
fn brackets(sheet: &mut Sheet<'_>, sprite: &Sprite, view: &View) {
    const ARM: usize = 7;
    let Some(scene) = view.scene.as_ref().filter(|_| view.screen == Screen::Play) else { return };
    let offset = sprite.at - scene.cameras[0];
    let half = sprite.half + 7.0;
    if (offset.abs() + half + 2.0).cmpgt(scene.camera.half_view()).any() {
        return;
    }
    let [low, high] =
        [offset - half, offset + half].map(|corner| MIDDLE + corner * scene.camera.zoom());
    let [left, top, right, bottom] = [low.x, low.y, high.x, high.y].map(|edge| edge as usize);
    for (x, arm_x) in [(left, left), (right - 2, right - ARM)] {
        for (y, arm_y) in [(top, top), (bottom - 2, bottom - ARM)] {
            sheet.fill(arm_x..arm_x + ARM, y..y + 2, GOLD);
            sheet.fill(x..x + 2, arm_y..arm_y + ARM, GOLD);
        }
    }
}
