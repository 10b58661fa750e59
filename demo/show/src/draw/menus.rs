//! The title, the pause menu and the options.

use burr_data::campaign::Item;
use burr_data::frame::{FRAME, Frame, Look};
use burr_data::level::Levels;
use burr_data::notices::Offer;
use burr_data::pad::Button;
use burr_data::settings::{Action, Bindings, Control, Device, FULL_VOLUME, OptionsMenu, Row};

use super::burr::{COATS, burr};
use super::canvas::{Canvas, Colour, DIM, GOLD, HEIGHT, WHITE, WIDTH};
use super::counters::{clock, gems, word_on_super};

const FAINT: Colour = 0x8890b4;
const BLUE: Colour = 0x9fe8ff;
const LIT_ROW: Colour = 0xc0ffd23e;

/// What the shell adds to the screens: the names of the controls, and a game to continue.
#[derive(Clone, Default)]
pub(super) struct Legend {
    pub bindings: Bindings,
    /// The one that hints speak of.
    pub device: Device,
    pub offer: Option<Offer>,
}

impl Legend {
    pub fn name(&self, action: Action) -> &'static str {
        self.bindings.name(action, self.device)
    }

    fn chooser(&self) -> &'static str {
        self.bindings.chooser(self.device).map_or("(not set)", Control::name)
    }

    /// As many of an action's controls as fit in so many `letters`.
    fn list(&self, action: Action, device: Device, letters: usize) -> String {
        let mut names = Vec::new();
        if device == Device::Pad && action.is_direction() {
            names.push("stick");
        }
        if device == Device::Keyboard && action == Action::Game(Button::Start) {
            names.push("Esc");
        }
        names.extend(self.bindings.controls(action, device).iter().map(|control| control.name()));
        names.truncate(4);
        while names.len() > 1 && names.join(", ").len() > letters {
            names.pop();
        }
        if names.is_empty() { "-".into() } else { names.join(", ") }
    }
}

fn label(item: Item, levels: &Levels) -> String {
    match item {
        Item::Level(number) => levels[number].name.clone(),
        Item::Resume => "Resume".into(),
        Item::Restart => "Restart level".into(),
        Item::Options => "Options".into(),
        Item::Title => "Back to title".into(),
        Item::Quit => "Quit".into(),
    }
}

fn line(canvas: &mut Canvas<'_>, (x, y): (usize, usize), is_lit: bool, text: &str) {
    if is_lit {
        canvas.text((x - 24, y), 2, GOLD, ">");
    }
    canvas.text((x, y), 2, if is_lit { GOLD } else { DIM }, text);
}

pub(super) fn title(
    canvas: &mut Canvas<'_>,
    frame: &Frame,
    levels: &Levels,
    items: &[Item],
    choice: usize,
    legend: &Legend,
) {
    let seconds = frame.clock.as_secs_f64();
    canvas.text((236, 28), 10, GOLD, "BURR");
    burr(&mut canvas.at((146.0, 66.0), 0.0, (3.0, 3.0)), Look::Run, seconds * 2.0, COATS[0]);
    canvas.shade(0..WIDTH, 120..HEIGHT);
    canvas.centred(128, 2, WHITE, "a seed in a hurry");
    canvas.centred(
        153,
        1,
        BLUE,
        "A demo of animas: every move, enemy and tune is a plain Rust script.",
    );
    let lines = items.len() + usize::from(legend.offer.is_some());
    let spacing = (120 / lines).min(22);
    let mut top = 232 - lines * spacing / 2;
    if let Some(offer) = legend.offer {
        line(canvas, (144, top), offer.is_lit, "Continue");
        let place = format!("{}, at {}", levels[offer.level].name, clock(offer.clock));
        canvas.text((288, top + 5), 1, DIM, &place);
        top += spacing;
    }
    let choice = Some(choice).filter(|_| legend.offer.is_none_or(|offer| !offer.is_lit));
    for (place, item) in items.iter().enumerate() {
        let y = top + place * spacing;
        line(canvas, (144, y), Some(place) == choice, &label(*item, levels));
        if let Item::Level(number) = item
            && let Some(best) = frame.progress.best(frame.campaign)[*number]
        {
            canvas.text((464, y + 5), 1, DIM, &clock(FRAME * best.into()));
        }
    }
    gems(canvas, (320.0, 300.0), 1.2, frame.progress.gems);
    canvas.centred(318, 1, DIM, word_on_super(frame.progress.gems));
    let hints = [
        (legend.chooser(), "choose"),
        (legend.name(Action::Scripts), "show the scripts"),
        (legend.name(Action::Game(Button::Start)), "pause, for all controls"),
    ];
    let hints = hints.map(|(control, what)| format!("{control}: {what}"));
    canvas.centred(342, 1, FAINT, &hints.join("   "));
}

pub(super) fn pause(
    canvas: &mut Canvas<'_>,
    levels: &Levels,
    items: &[Item],
    choice: usize,
    legend: &Legend,
) {
    const COLUMNS: [usize; 3] = [300, 412, 544];
    canvas.veil();
    canvas.text((48, 62), 4, WHITE, "PAUSED");
    for (place, item) in items.iter().enumerate() {
        line(canvas, (48, 128 + place * 30), place == choice, &label(*item, levels));
    }
    canvas.text((COLUMNS[0], 66), 1, BLUE, "Controls");
    canvas.text((COLUMNS[1], 66), 1, BLUE, "Keyboard");
    canvas.text((COLUMNS[2], 66), 1, BLUE, "Pad");
    for ((action, _), y) in Action::ALL.into_iter().zip((88..).step_by(18)) {
        canvas.text((COLUMNS[0], y), 1, DIM, action.label());
        canvas.text((COLUMNS[1], y), 1, WHITE, &legend.list(action, Device::Keyboard, 15));
        canvas.text((COLUMNS[2], y), 1, WHITE, &legend.list(action, Device::Pad, 11));
    }
    canvas.text((COLUMNS[0], 280), 1, DIM, "Spin dash");
    canvas.text((COLUMNS[1], 280), 1, WHITE, "hold down, tap jump,");
    canvas.text((COLUMNS[1], 294), 1, WHITE, "and let go of down");
}

pub(super) fn options(canvas: &mut Canvas<'_>, menu: &OptionsMenu, legend: &Legend) {
    const COLUMNS: [usize; 3] = [96, 256, 440];
    let settings = &menu.settings;
    canvas.veil();
    canvas.centred(12, 3, WHITE, "OPTIONS");
    let mut y = 50;
    for row in Row::all() {
        if row == Row::Bind(Action::ALL[0].0) {
            canvas.text((COLUMNS[1], y + 8), 1, BLUE, "Keyboard");
            canvas.text((COLUMNS[2], y + 8), 1, BLUE, "Pad");
            y += 24;
        } else if row == Row::Reset {
            y += 8;
        }
        let is_lit = row == menu.row;
        if is_lit {
            canvas.block((320.0, y as f64 + 4.0), (248.0, 8.0), LIT_ROW);
            canvas.text((COLUMNS[0] - 16, y), 1, GOLD, ">");
        }
        canvas.text((COLUMNS[0], y), 1, if is_lit { GOLD } else { DIM }, row_name(row));
        let at = (COLUMNS[1], y);
        match (row, menu.listening.filter(|_| is_lit)) {
            (Row::Music, _) => volume(canvas, at, settings.music),
            (Row::Effects, _) => volume(canvas, at, settings.effects),
            (Row::Window, _) => {
                let (width, height) = settings.window_among(menu.window_sizes);
                canvas.text(at, 1, WHITE, &format!("< {width} x {height} >"));
            }
            (Row::Bind(_), Some(seconds)) => {
                canvas.text(at, 1, GOLD, &format!("Press a key or a button... {seconds}"));
            }
            (Row::Bind(action), None) => {
                canvas.text(at, 1, WHITE, &legend.list(action, Device::Keyboard, 22));
                canvas.text((COLUMNS[2], y), 1, WHITE, &legend.list(action, Device::Pad, 15));
            }
            (Row::Reset | Row::Done, _) => {}
        }
        y += 16;
    }
    match &menu.news {
        Some(news) => canvas.centred(336, 1, GOLD, news),
        None => canvas.centred(336, 1, DIM, &advice(menu, legend)),
    }
}

fn row_name(row: Row) -> &'static str {
    match row {
        Row::Music => "Music",
        Row::Effects => "Effects",
        Row::Window => "Window",
        Row::Bind(action) => action.label(),
        Row::Reset => "Reset controls",
        Row::Done => "Done",
    }
}

fn volume(canvas: &mut Canvas<'_>, (x, y): (usize, usize), volume: u8) {
    canvas.gauge(x..x + 160, y..y + 8, f64::from(volume) / f64::from(FULL_VOLUME), GOLD);
    canvas.text((x + 184, y), 1, WHITE, &volume.to_string());
}

fn advice(menu: &OptionsMenu, legend: &Legend) -> String {
    let choose = legend.chooser();
    match menu.row {
        _ if menu.listening.is_some() => "To leave it as it is, press Esc or wait.".into(),
        Row::Music | Row::Effects => "Left and right set the volume.".into(),
        Row::Window => "Left and right set the size, which changes when you are done.".into(),
        Row::Bind(_) => format!("Press {choose}, and then the new key or button."),
        Row::Reset => format!("Press {choose} for the usual keys and buttons."),
        Row::Done => format!("Press {choose} or Esc to go back."),
    }
}
