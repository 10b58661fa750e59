//! The game against Tiled's own programs.

use std::fs;
use std::path::Path;

use tiny_skia::{ColorU8, IntRect, Pixmap};

use crate::rig::*;

/// A pixel matches if no part of its colour is further off than this, of 255.
const COLOUR_TOLERANCE: u8 = 4;
/// How many pixels may fail to match. The two may round differently at the edge of a scaled tile.
const MOST_STRAYS: usize = 40;
/// Burr stands below this many rows.
const ROWS_COMPARED: u32 = 160;

/// Each feature of the map, as a text in it and what to put there to do without.
const FEATURES: [(&str, &str); 16] = [
    (" visible=\"0\" name=\"hidden\"", ""),
    (" opacity=\"0.5\"", ""),
    (" opacity=\"0.8\"", ""),
    (" tintcolor=\"#ff8040\"", ""),
    (" tintcolor=\"#c060ff80\"", ""),
    (" repeatx=\"1\"", ""),
    (" trans=\"ff00ff\"", ""),
    ("<frame tileid=\"3\" duration=\"100\"/>", ""),
    (" x=\"40\" y=\"8\" width=\"24\"", " width=\"24\""),
    (" tilerendersize=\"grid\"", ""),
    (" fillmode=\"preserve-aspect-fit\"", ""),
    (" objectalignment=\"center\"", ""),
    ("<tileoffset x=\"4\" y=\"-6\"/>", ""),
    (" renderorder=\"left-up\"", ""),
    (" draworder=\"index\"", ""),
    ("2684354561", "1"),
];

/// Blocks of random colours, with some of magenta and some that are clear.
fn atlas() -> Pixmap {
    let mut atlas = Pixmap::new(64, 64).unwrap();
    for (place, pixel) in (0..).zip(atlas.pixels_mut()) {
        let mut rng = animas::Rng::new(place / 256 * 16 + place % 64 / 4);
        let [r, g, b] = [(); 3].map(|()| rng.int(0..256) as u8);
        let colour = match rng.int(0..12) {
            0 => ColorU8::from_rgba(255, 0, 255, 255),
            1 => ColorU8::from_rgba(0, 0, 0, 0),
            _ => ColorU8::from_rgba(r, g, b, 255),
        };
        *pixel = colour.premultiply();
    }
    atlas
}

/// Debian's Tiled is 1.8, which is older than three of the features. This says the same without them:
/// the part of an image is a file of its own, and each fitted tile is drawn as a sized object.
fn for_tiled_1_8(map: &str) -> String {
    let (before, rest) = map.split_once("<!-- fitted -->").unwrap();
    let (_, after) = rest.split_once("<!-- the same in 1.8:").unwrap();
    let map = before.to_owned() + &after.replacen("-->", "", 1);
    map.replace(
        " x=\"40\" y=\"8\" width=\"24\" height=\"40\"><image source=\"atlas.png\"",
        "><image source=\"part.png\"",
    )
}

fn strays(ours: &Pixmap, theirs: &Pixmap) -> usize {
    let places = (0..ROWS_COMPARED).flat_map(|y| (0..ours.width()).map(move |x| (x, y)));
    let differs = |(x, y): &(u32, u32)| {
        let [a, b] = [ours, theirs].map(|picture| picture.pixel(*x, *y).unwrap());
        let gaps =
            [a.red().abs_diff(b.red()), a.green().abs_diff(b.green()), a.blue().abs_diff(b.blue())];
        gaps.iter().any(|gap| *gap > COLOUR_TOLERANCE)
    };
    places.filter(differs).count()
}

#[test]
#[ignore = "needs tests/run"]
fn a_map_is_drawn_as_tmxrasterizer_draws_it() {
    let desktop = Desktop::new();
    let map = include_str!("looks.tmx");
    atlas().save_png(desktop.path("atlas.png")).unwrap();
    let part = atlas().clone_rect(IntRect::from_xywh(40, 8, 24, 40).unwrap()).unwrap();
    part.save_png(desktop.path("part.png")).unwrap();
    let drawn = |map: &str, program: &str, arguments: &str| {
        desktop.write("map.tmx", map);
        let output = desktop
            .command(program, arguments)
            .env("QT_QPA_PLATFORM", "offscreen")
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        Pixmap::load_png(desktop.path("out.png")).unwrap()
    };
    let theirs = drawn(&for_tiled_1_8(map), "tmxrasterizer", "--no-smoothing map.tmx out.png");
    let strays_of =
        |map: &str| strays(&drawn(map, &burr(), "check map.tmx --png out.png"), &theirs);
    let found = strays_of(map);
    println!("{found} pixels differ");
    assert!(found <= MOST_STRAYS);
    for (feature, without) in FEATURES {
        assert!(
            strays_of(&map.replacen(feature, without, 1)) > MOST_STRAYS,
            "{feature} makes no difference"
        );
    }
}

#[test]
#[ignore = "needs tests/run"]
fn levels_saved_again_by_tiled_play_the_same() {
    let desktop = Desktop::new();
    let demo = Path::new(env!("CARGO_MANIFEST_DIR")).join("../demo");
    for (map, run) in [
        ("levels/meadow", "meadow"),
        ("levels/canyon", "canyon"),
        ("levels/night", "night"),
        ("tests/data/everything-v1", "gem"),
    ] {
        let original = demo.join(map).with_extension("tmx");
        let mut tiled = desktop.command("tiled", "--export-map tmx");
        assert!(
            tiled
                .arg(&original)
                .arg("again.tmx")
                .env("QT_QPA_PLATFORM", "offscreen")
                .env("HOME", desktop.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
        let recording =
            fs::read_to_string(demo.join("tests/play").join(run).with_extension("txt")).unwrap();
        desktop.write(
            "run.txt",
            &String::from_iter(
                recording.split_inclusive('\n').filter(|line| line.starts_with(char::is_numeric)),
            ),
        );
        let said = |map: &Path, arguments: &str| {
            desktop.command(&burr(), arguments).arg(map).output().unwrap().stdout
        };
        for arguments in ["check", "replay run.txt --trace - --level"] {
            let before = said(&original, arguments);
            let after = said(&desktop.path("again.tmx"), arguments);
            assert!(!before.is_empty() && before == after, "{map}: {arguments}");
        }
    }
}
