//! What Tiled's features mean for play.

use animas_platformer::{DVec2, Layer, dvec2};
use base64::Engine;
use burr_data::level::{Kind, Level, Levels};
use burr_data::recording::Recording;
use burr_data::setup::Start;
use burr_shell::Session;

use crate::common::*;

/// One tile, whose top is at y = 320, over the start.
const OVERHEAD: [(usize, usize, u32); 1] = [(6, 20, 1)];

fn is_solid_overhead(level: &Level) -> bool {
    level.terrain.contains(dvec2(100.0, 328.0), Layer::Front)
}

fn kinds(level: &Level) -> Vec<Kind> {
    level.things.iter().map(|thing| thing.kind).collect()
}

#[test]
fn whatever_the_format_makes_optional_may_be_left_out() {
    let tiles = layer("", "", &OVERHEAD);
    let plain = tileset("", "");
    let png = base64::engine::general_purpose::STANDARD.encode(sheet(image::ImageFormat::Png));
    let embedded = format!(r#"<image format="png"><data encoding="base64">{png}</data></image>"#);
    let listed = format!(
        r#"<layer width="7" height="21"><data>{}<tile gid="1"/></data></layer>"#,
        "<tile/>".repeat(146)
    );
    let unset_colour = r#"<properties><property name="tint" type="color" value=""/></properties>"#;
    let cases = [
        format!("{plain}{tiles}"),
        format!(
            r#"{plain}<tileset firstgid="9" tilewidth="1" tileheight="0" tilecount="0"/>{tiles}"#
        ),
        format!(
            r#"<tileset firstgid="1"><tile id="0"><image source="sheet.png"/></tile></tileset>{tiles}"#
        ),
        format!("{plain}{unset_colour}{tiles}<layer/><imagelayer/><group/>"),
        format!("{plain}{listed}"),
        plain.replace(r#"<image source="sheet.png"/>"#, &embedded) + &tiles,
        plain.replace(".png", ".bmp") + &tiles,
    ];
    for (number, case) in cases.iter().enumerate() {
        let level = load(&room_between(case, "", "")).unwrap();
        assert!(is_solid_overhead(&level), "case {number}");
        assert_eq!((level.tiles, level.warnings), (1, vec![]), "case {number}");
    }
}

#[test]
fn scenery_is_not_solid_and_a_hidden_layer_is() {
    let tiles = |attributes: &str, properties: &str| layer(attributes, properties, &OVERHEAD);
    let ground = r#"<object type="ground" x="96" y="320" width="16" height="16"/>"#;
    let cases = [
        (tiles("", &property("solid", "false")), false),
        (tiles("", &property("Collides", "False")), false),
        (tiles(r#"parallaxy="0.5""#, ""), false),
        (format!("<group>{}{}</group>", property("solid", "false"), tiles("", "")), false),
        (format!(r#"<group parallaxx="2"><objectgroup>{ground}</objectgroup></group>"#), false),
        (layer("", "", &[(6, 20, 2)]), false),
        (tiles("", &property("solid", "true")), true),
        (tiles(r#"visible="0""#, ""), true),
        (format!(r#"<objectgroup visible="0">{ground}</objectgroup>"#), true),
    ];
    let set = tileset("", &format!(r#"<tile id="1">{}</tile>"#, property("collides", "false")));
    for (number, (layers, is_solid)) in cases.into_iter().enumerate() {
        let level = load(&room_between(&(set.clone() + &layers), "", "")).unwrap();
        assert_eq!(is_solid_overhead(&level), is_solid, "case {number}");
    }
}

#[test]
fn a_solid_backdrop_is_named_as_the_cause() {
    let sky = tileset("", "")
        + "\n"
        + &layer(
            r#"name="Sky""#,
            "",
            &[5, 6].map(|column| [23, 24].map(|row| (column, row, 1))).concat(),
        );
    let error = load(&room_between(&sky.replace("Sky\">", "Sky\" offsety=\"-2\">"), "", ""))
        .unwrap_err()
        .to_string();
    assert!(
        error.ends_with(
            "if the layer `Sky` on line 3 is a backdrop, give it the property `solid`, set to false"
        ),
        "{error}"
    );
}

#[test]
fn a_tile_of_the_class_platform_is_one_way() {
    let shape = r#"<objectgroup><object width="16" height="4"/></objectgroup>"#;
    for (class, shape, feet) in
        [("platform", "", 320.0), ("platform", shape, 320.0), ("", "", 400.0)]
    {
        let set = tileset("", &format!(r#"<tile id="0" class="{class}">{shape}</tile>"#));
        let level = load(&room_between(&(set + &layer("", "", &OVERHEAD)), "", "")).unwrap();
        let heroes =
            heroes(&frames(&Levels::only(level), &Recording::parse("1 jump\n90 end").unwrap()));
        assert_eq!(heroes[89].feet.y.round(), feet, "{class} {shape}");
    }
}

#[test]
fn a_tile_object_takes_its_tiles_type_properties_and_flips() {
    let set =
        tileset("", &format!(r#"<tile id="0" type="spring">{}</tile>"#, property("speed", "900")));
    let objects = [
        r#"<object gid="1" x="200" y="400"/>"#.to_owned(),
        format!(r#"<object gid="1" x="300" y="400">{}</object>"#, property("Speed", "700")),
        r#"<object gid="1073741825" x="400" y="400"/>"#.into(),
        r#"<object gid="2" x="500" y="400"/><object gid="2" type="bush" x="500" y="400"/>"#.into(),
    ];
    let level = load(&room_between(&set, &objects.concat(), "")).unwrap();
    assert_eq!(kinds(&level), [-900.0, -700.0, 900.0].map(|speed| Kind::Spring(dvec2(0.0, speed))));
    assert_eq!((level.things[0].at, level.warnings), (dvec2(208.0, 392.0), vec![]));
}

#[test]
fn a_tile_object_is_solid_where_it_is_drawn() {
    let object = r#"<object gid="1" type="ground" x="500" y="208" width="100" height="32"/>"#;
    let cases = [
        (tileset("", ""), 176.0),
        (tileset(r#"objectalignment="topleft""#, ""), 208.0),
        (tileset(r#"objectalignment="center""#, ""), 192.0),
        (tileset("", r#"<tileoffset x="0" y="4"/>"#), 184.0),
    ];
    for (set, top) in cases {
        let level = load(&room_between(&set, object, "")).unwrap();
        assert_eq!(level.terrain.floor_below(dvec2(520.0, 0.0), 400.0), Some(top), "{set}");
    }
}

#[test]
fn a_point_is_aimed_by_a_property_and_a_rectangle_by_turning_it() {
    let point = |class: &str, x: u32, aim: &str| {
        format!(
            r#"<object type="{class}" x="{x}" y="300">{}<point/></object>"#,
            property("aim", aim)
        )
    };
    let turned = r#"<object type="spring" x="500" y="300" width="20" height="20" rotation="-90"/>"#;
    let level = load(&room(
        &(point("spring", 200, "Up right")
            + &point("spikes", 300, "down")
            + &point("spikes", 400, "north")
            + turned),
    ))
    .unwrap();
    let aimed = [
        Kind::Spring(dvec2(600.0, -600.0)),
        Kind::Spikes(DVec2::Y),
        Kind::Spikes(DVec2::NEG_Y),
        Kind::Spring(dvec2(-600.0, 0.0)),
    ];
    assert_eq!(kinds(&level), aimed);
    assert_eq!(level.things[1].at, dvec2(300.0, 307.0));
    assert!(level.warnings[0].contains("`north` is not one of up, down,"));
}

#[test]
fn like_warnings_are_counted_together_and_only_close_names_are_suggested() {
    let objects = [
        "<object type=\"fruit\"/>\n".repeat(30),
        r#"<object type="spikes" visible="0" x="300" y="400"/>"#.into(),
        r#"<object type="ring" visible="0" x="300" y="300"/>"#.into(),
        r#"<object type="stair"/><object gid="1" type="beetel"/>"#.into(),
    ];
    let behind = tileset("", r#"<tile id="1" type="ring"/>"#)
        + &layer(r#"name="A""#, &property("collide", "false"), &[(0, 0, 2), (1, 0, 2)]);
    let in_front = r#"<objectgroup parallaxx="2"><object type="toad"/></objectgroup>"#;
    let level = load(&room_between(&behind, &objects.concat(), in_front)).unwrap();
    insta::assert_snapshot!(level.warnings.join("\n"));
    let unlike =
        String::from_iter((0..500).map(|number| format!("<object type=\"fruit{number}\"/>")));
    assert_eq!(load(&room(&unlike)).unwrap().warnings[50..], ["there are 450 other warnings"]);
}

#[test]
fn cells_that_name_a_deleted_tile_are_left_empty_with_one_warning() {
    let set = r#"<tileset firstgid="1" name="bits" columns="0">
        <tile id="0"><image source="sheet.png"/></tile><tile id="2"><image source="sheet.png"/></tile>
        </tileset>"#;
    let tiles = layer("", "", &[(6, 20, 2), (30, 20, 1), (9, 21, 2)]);
    let level = load(&room_between(&format!("{set}{tiles}"), "", "")).unwrap();
    assert!(level.tiles == 1 && !is_solid_overhead(&level));
    let cause = "the cell at column 6, row 20 holds tile 1, which the tileset `bits` lacks";
    assert_eq!(level.warnings, [format!("line 4: {cause}; 2 such cells are left empty")]);
}

/// A game in which Burr has run to the right, moved to `map`.
fn reloaded(map: &str) -> (DVec2, Levels, Session) {
    let levels = Levels::only(load(&room("")).unwrap());
    let run = Recording::parse("0 right\n60\n200 end").unwrap();
    let mut session = Session::for_replay(&levels, &run, 0).unwrap();
    for pad in run.pads {
        session.step(pad);
    }
    let feet = session.now().frame.view.scene.as_ref().unwrap().heroes[0].feet;
    let levels = Levels::only(load(map).unwrap());
    let session = session.moved_to(&levels);
    (feet, levels, session)
}

#[test]
fn a_reload_keeps_burr_in_place_if_there_is_room_and_a_floor() {
    let walled = room(r#"<object type="ground" x="150" y="0" width="900" height="400"/>"#);
    for map in [walled, room("").replace("3000", "150")] {
        assert_eq!(reloaded(&map).2.recording().setup.start, Start::Level(0));
    }
    let (feet, levels, mut session) = reloaded(&room(r#"<object type="ring" x="9" y="9"/>"#));
    let restart = Recording::parse("0\n9 start\n12\n15 down\n18\n21 jump\n24\n40 end").unwrap();
    let played = Vec::from_iter(restart.pads.iter().map(|pad| session.step(*pad).clone()));
    let heroes = heroes(&played);
    assert!(feet.x > 150.0 && heroes[0].feet.distance(feet) < 0.01);
    assert_eq!(heroes[39].feet.x, 100.0);
    let written = Recording::parse(&session.recording().to_string()).unwrap();
    assert_eq!(frames(&levels, &written), played);
}

/// This header line is part of version 1 of recordings, and frozen.
#[test]
fn a_recording_may_begin_anywhere_that_has_room() {
    assert_eq!(play(&room(""), "begin level 1 at 250.5 400\n1 end")[0].feet.x, 250.5);
    let buried = Recording::parse("begin level 1 at 250 435\n1 end").unwrap();
    let error =
        Session::for_replay(&Levels::only(load(&room("")).unwrap()), &buried, 0).err().unwrap();
    assert_eq!(error.to_string(), "it begins at [250, 435], where there is no room for Burr");
}
