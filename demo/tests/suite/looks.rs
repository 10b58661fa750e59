//! How a map looks in play. `tests/tests/desktop/tiled.rs` compares still pictures with Tiled's own.

use animas_platformer::{DVec2, dvec2};
use burr_data::level::Levels;
use burr_data::recording::Recording;
use burr_show::draw::{Painter, Shot, overview};
use tiny_skia::Pixmap;

use crate::common::*;

const SKY: [u8; 3] = [0, 255, 0];
/// The middle of Burr, at the start.
const BURR: DVec2 = dvec2(100.0, 386.0);

fn colour(picture: &Pixmap, at: DVec2) -> [u8; 3] {
    let pixel = picture.pixel(at.x as u32, at.y as u32).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

/// The last picture of a recording.
struct Still {
    picture: Pixmap,
    camera: DVec2,
}

impl Still {
    fn of(map: &str, recording: &str) -> Self {
        let map = map.replacen("<map ", "<map backgroundcolor=\"#00ff00\" ", 1);
        let levels = Levels::only(load(&map).unwrap());
        let frame = frames(&levels, &Recording::parse(recording).unwrap()).pop().unwrap();
        let mut painter = Painter::new(&levels);
        painter.draw(Shot::of(&frame));
        Self { picture: painter.picture().clone(), camera: frame.view.scene.unwrap().cameras[0] }
    }

    /// The colour at a place in the level.
    fn at(&self, place: impl Into<DVec2>) -> [u8; 3] {
        colour(&self.picture, (place.into() - self.camera) * 1.5 + dvec2(320.0, 180.0))
    }
}

fn scenery(attributes: &str, cells: &[(usize, usize, u32)]) -> String {
    layer(attributes, &property("solid", "false"), cells)
}

#[test]
fn layers_above_the_start_are_in_front_of_burr() {
    let set = tileset("", "");
    let tiles = scenery("", &[(6, 24, 1)]);
    let behind = Still::of(&room_between(&(set.clone() + &tiles), "", ""), "1 end");
    let in_front = Still::of(&room_between(&set, "", &tiles), "1 end");
    assert_ne!(behind.at(BURR), RED);
    assert_eq!(in_front.at(BURR), RED);
}

#[test]
fn what_is_hidden_is_not_drawn() {
    for visible in ["0", "1"] {
        let tiles = tileset("", "") + &layer(&format!("visible=\"{visible}\""), "", &[(10, 22, 1)]);
        let objects = format!(
            r#"<object type="ground" visible="{visible}" x="200" y="340" width="30" height="30"/>
               <object type="spring" visible="{visible}" x="260" y="400"/>"#
        );
        let still = Still::of(&room_between(&tiles, &objects, ""), "1 end");
        for place in [(168.0, 360.0), (215.0, 360.0), (260.0, 390.0)] {
            assert_eq!(still.at(place) == SKY, visible == "0", "{place:?}");
        }
    }
}

#[test]
fn tiles_are_animated() {
    let frames = r#"<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="200"/></animation></tile>"#;
    let map = room_between(&(tileset("", frames) + &scenery("", &[(10, 22, 1)])), "", "");
    let seen =
        [3, 9, 16, 21].map(|frame| Still::of(&map, &format!("{frame} end")).at((168.0, 360.0)));
    assert_eq!(seen, [RED, BLUE, BLUE, RED]);
}

#[test]
fn a_layer_with_parallax_lags_by_the_cameras_distance_from_the_origin() {
    let group = format!(
        r#"<group parallaxx="0.5">{}</group>"#,
        scenery(r#"parallaxx="0.5""#, &[(10, 22, 1)])
    );
    let map = room_between(&(tileset("", "") + &group), "", "").replacen(
        "<map ",
        r#"<map parallaxoriginx="100" "#,
        1,
    );
    for recording in ["1 end", "0 right\n130 end"] {
        let still = Still::of(&map, recording);
        let left = 160.0 + (still.camera.x - 100.0) * 0.75;
        assert_eq!(
            [-2.0, 2.0, 14.0, 18.0].map(|x| still.at((left + x, 360.0))),
            [SKY, RED, RED, SKY]
        );
    }
}

#[test]
fn ground_takes_its_layers_opacity_and_a_layer_may_blend() {
    let ground = r##"<objectgroup opacity="0.5" tintcolor="#000000"><object type="ground" x="200" y="340" width="30" height="30"/></objectgroup>"##;
    let behind = tileset("", "") + ground + &scenery(r#"mode="add""#, &[(10, 22, 1)]);
    let still = Still::of(&room_between(&behind, "", ""), "1 end");
    assert_eq!([still.at((215.0, 360.0)), still.at((168.0, 360.0))], [[0, 128, 0], [255, 255, 0]]);
}

#[test]
fn a_typed_tile_object_wears_its_own_picture() {
    let map = |object: &str| room_between(&tileset("", ""), object, "");
    let ring = map(r#"<object type="ring" gid="2" x="140" y="396"/>"#);
    assert_eq!(Still::of(&ring, "1 end").at((148.0, 388.0)), BLUE);
    assert_eq!(Still::of(&ring, "0 right\n70 end").at((148.0, 388.0)), SKY);
    let usual = map(&format!(
        r#"<object type="spring" gid="2" x="140" y="396">{}</object>"#,
        property("picture", "false")
    ));
    assert!(![BLUE, SKY].contains(&Still::of(&usual, "1 end").at((148.0, 388.0))));
    // It walks left at 36 px/s.
    let walked = Still::of(&map(r#"<object type="beetle" gid="2" x="292" y="400"/>"#), "61 end");
    assert_eq!([264.0, 305.0].map(|x| walked.at((x, 386.0))), [BLUE, SKY]);
}

#[test]
fn earth_is_not_painted_over_a_maps_own_picture_of_its_ground() {
    let tiles = |rows: std::ops::Range<usize>| {
        let cells = rows.flat_map(|row| (0..188).map(move |column| (column, row, 1)));
        tileset("", "") + &scenery("", &Vec::from_iter(cells))
    };
    let ground =
        |behind: &str| Still::of(&room_between(behind, "", ""), "1 end").at((168.0, 420.0));
    assert_eq!(ground(&tiles(25..28)), RED);
    // A backdrop is no picture of the ground, and a theme asks for ours.
    assert_ne!(ground(&tiles(0..40)), RED);
    assert_ne!(ground(&(property("theme", "meadow") + &tiles(25..28))), RED);
}

#[test]
fn a_booster_lies_along_its_slope() {
    let hill =
        r#"<object type="ground" x="160" y="400"><polygon points="0,0 160,-80 160,0"/></object>"#;
    let booster = r#"<object type="booster" x="240" y="360"><point/></object>"#;
    let map = room_between(&property("burr-level", "3"), &format!("{hill}{booster}"), "");
    let still = Still::of(&map, "1 end");
    let [raised_end, level_end] = [(254.0, 346.0), (222.0, 355.0)].map(|place| still.at(place));
    assert_eq!([raised_end, level_end], [[0x2a, 0x27, 0x40], SKY]);
}

#[test]
fn a_secret_layer_hides_what_is_behind_it_until_burr_walks_in() {
    let cover = r#"<object type="ground" x="200" y="300" width="400" height="110"/>"#;
    let secret = format!("<objectgroup>{}{cover}</objectgroup>", property("secret", "true"));
    let behind = property("burr-level", "3") + &tileset("", "") + &scenery("", &[(18, 21, 2)]);
    let map = room_between(&behind, "", &secret);
    let [before, inside] =
        ["1 end", "0 right\n80 end"].map(|run| Still::of(&map, run).at((296.0, 344.0)));
    assert!(before[2] < 100 && inside[2] > 200, "{before:?} and {inside:?}");
}

#[test]
fn each_letter_has_a_shape_of_its_own() {
    let levels = Levels::only(load(&room("")).unwrap());
    let mut seen = std::collections::HashMap::new();
    for letter in ' '..='~' {
        let mut painter = Painter::new(&levels);
        painter.draw_note(&format!("[{letter}]"));
        let top = painter.picture().data()[..640 * 4 * 80].to_vec();
        assert_eq!(seen.insert(top, letter), None, "{letter}");
    }
}

#[test]
fn the_overview_shows_the_whole_map_and_its_outlines() {
    let objects =
        r#"<object type="platform" visible="0" x="3900" y="100" width="50" height="10"/>"#;
    let level =
        load(&room_between(&(tileset("", "") + &layer("", "", &[(10, 22, 1)])), objects, ""))
            .unwrap();
    let (picture, zoom) = overview(&level);
    assert_eq!((picture.width(), picture.height(), zoom), (4000, 640, 1.0));
    let seen =
        [(168.0, 360.0), (168.0, 352.0), (3925.0, 100.0)].map(|at| colour(&picture, at.into()));
    assert_eq!(seen, [RED, [255, 0, 255], [0, 255, 255]]);
    let (picture, _) = overview(&load(&room("").replace("\"250\"", "\"25000\"")).unwrap());
    assert_eq!((picture.width(), picture.height()), (16_384, 26));
}

#[test]
fn a_sign_is_as_wide_in_the_overview_as_in_play() {
    let text = property("text", "A SIGN OF SOME LENGTH");
    let sign = format!(r#"<object type="sign" x="240" y="400">{text}<point/></object>"#);
    let map = room_between(&property("burr-level", "2"), &sign, "");
    let still = Still::of(&map, "1 end");
    let (whole, _) = overview(&load(&map).unwrap());
    // Through the lettering, where the board hides the sky.
    let row = || (130..350).map(|x| dvec2(x.into(), 361.0));
    let in_play = row().filter(|at| still.at(*at) != SKY).count();
    let sky = colour(&whole, dvec2(130.0, 361.0));
    let in_overview = row().filter(|at| colour(&whole, *at) != sky).count();
    assert!(in_play > 100 && in_play.abs_diff(in_overview) <= 4, "{in_play} and {in_overview}");
}
