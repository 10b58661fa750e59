//! Small levels and short recordings for tests.

use animas::{Rng, Time};
use animas_test::Timeline;
use burr_data::frame::{FRAME, Frame, Hero};
use burr_data::level::{Level, Levels};
use burr_data::pad::{Button, Pad};
use burr_data::recording::Recording;
use burr_data::settings::Settings;
use burr_levels::{load_level, parse_level};
use burr_shell::Session;

/// A short recording.
pub const PLAIN: &str = "0 right\n10 right jump\n12\n30 end\n";

/// A map of 4,000 by 640 px that holds `layers`.
pub fn map(layers: &str) -> String {
    format!(
        "<map version=\"1.8\" orientation=\"orthogonal\" width=\"250\" height=\"40\" tilewidth=\"16\" tileheight=\"16\">\n{layers}\n</map>"
    )
}

/// A floor at y = 400 up to x = 3,000, a start at x = 100, and `objects`.
pub fn room(objects: &str) -> String {
    map(&format!(
        "<objectgroup><object id=\"101\" type=\"start\" x=\"100\" y=\"400\"><point/></object>\
         <object id=\"102\" type=\"ground\" x=\"0\" y=\"400\" width=\"3000\" height=\"40\"/>\n{objects}</objectgroup>"
    ))
}

/// Every frame of a recording.
pub fn frames(levels: &Levels, recording: &Recording) -> Vec<Frame> {
    let mut session = Session::for_replay(levels, recording, 0).unwrap();
    recording.pads.iter().map(|pad| session.step(*pad).clone()).collect()
}

/// The ticks that a session gives a new game for `pads`. One with nothing held comes before frame 0.
pub fn timeline(pads: &[Pad]) -> Timeline<Pad> {
    let gaps = (0..pads.len()).map(|frame| if frame == 0 { Time::ZERO } else { FRAME });
    let idle = Timeline::uneven(gaps, Pad::default());
    (1..)
        .zip(pads)
        .fold(idle, |input, (tick, pad): (usize, _)| input.tap(tick, |held| *held = *pad))
}

/// The hero on every frame that has one, when `recording` is played on `map`.
pub fn play(map: &str, recording: &str) -> Vec<Hero> {
    heroes(&frames(&Levels::only(parse_level(map).unwrap()), &Recording::parse(recording).unwrap()))
}

pub fn heroes(frames: &[Frame]) -> Vec<Hero> {
    frames.iter().filter_map(|frame| Some(frame.view.scene.as_ref()?.heroes[0])).collect()
}

/// The options in `text`, which has no mistake.
pub fn sound_options(text: &str) -> Settings {
    let (settings, mistakes) = Settings::parse(text).unwrap();
    assert_eq!(mistakes, [""; 0]);
    settings
}

/// Endless play that mostly heads right.
pub fn random_pads(seed: u64) -> impl Iterator<Item = Pad> {
    let mut rng = Rng::new(seed);
    let mut pad = Pad::default();
    std::iter::repeat_with(move || {
        if rng.chance(0.07) {
            let odds = [
                (Button::Right, 0.75),
                (Button::Left, 0.15),
                (Button::Jump, 0.45),
                (Button::Down, 0.12),
                (Button::Up, 0.1),
                (Button::Start, 0.002),
            ];
            pad = odds
                .into_iter()
                .filter(|(_, odds)| rng.chance(*odds))
                .map(|(button, _)| button)
                .collect();
        }
        pad
    })
}

/// The colours of the two tiles in `sheet.png`, which is 32 by 16 px.
pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];

/// The file of an image with those two tiles.
pub fn sheet(format: image::ImageFormat) -> Vec<u8> {
    let pixels =
        image::RgbImage::from_fn(32, 16, |x, _| image::Rgb(if x < 16 { RED } else { BLUE }));
    let mut file = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A tileset of `sheet.png`, with no attribute that it can do without.
pub fn tileset(attributes: &str, tiles: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16" {attributes}><image source="sheet.png"/>{tiles}</tileset>"#
    )
}

/// A tile layer that is empty but for the `(column, row, tile)` of `cells`.
pub fn layer(attributes: &str, properties: &str, cells: &[(usize, usize, u32)]) -> String {
    let mut tiles = vec!["0".to_owned(); 250 * 40];
    for (column, row, tile) in cells {
        tiles[row * 250 + column] = tile.to_string();
    }
    format!(
        r#"<layer {attributes}>{properties}<data encoding="csv">{}</data></layer>"#,
        tiles.join(",")
    )
}

pub fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// The [`room`] with `objects`, between what is `behind` it and what is `in_front`.
pub fn room_between(behind: &str, objects: &str, in_front: &str) -> String {
    let room = room(objects).replacen("<objectgroup", &format!("{behind}<objectgroup"), 1);
    room.replace("</map>", &format!("{in_front}</map>"))
}

/// Loads `map`, for which any PNG or BMP is the [`sheet`].
pub fn load(map: &str) -> anyhow::Result<Level> {
    load_level("map.tmx".as_ref(), &|file| {
        Ok(image::ImageFormat::from_path(file).map_or_else(|_| map.into(), sheet))
    })
}
