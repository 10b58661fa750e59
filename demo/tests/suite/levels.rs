//! Loading Tiled maps, sound and broken.

use std::io::Write;
use std::path::Path;

use animas_platformer::{Layer, dvec2};
use base64::Engine;
use burr::disk::{read_level, read_level_and_sources};
use burr_data::campaign::Campaign;
use burr_data::level::{Kind, Levels};
use burr_data::recording::Recording;
use burr_levels::{built_in, parse_level};

use crate::common::*;

/// Of format version 1, and frozen: it uses a template, an external tileset with collision shapes,
/// flips, groups with offsets, rotation and every type of object.
#[test]
fn the_frozen_level_opens_whole() {
    let level = read_level(Path::new("tests/data/everything-v1.tmx")).unwrap();
    assert_eq!((level.warnings.len(), level.tiles, level.start), (0, 5, dvec2(40.0, 144.0)));
    let floors = [8.0, 68.0, 84.0, 250.0, 420.0, 520.0, 600.0]
        .map(|x| level.terrain.floor_below(dvec2(x, 0.0), 400.0).map(f64::round));
    assert_eq!(floors, [144.0, 156.0, 148.0, 150.0, 100.0, 120.0, 60.0].map(Some));
    let things = level.things.iter().map(|thing| format!("{:?} at {:.0}\n", thing.kind, thing.at));
    insta::assert_snapshot!(format!(
        "{}hash {:016x}",
        String::from_iter(things),
        Levels::only(level).hash()
    ));
}

#[test]
fn the_built_in_levels_have_no_warnings_and_hold_all_seven_portals() {
    let levels = built_in(Campaign::First);
    assert!(levels.iter().all(|level| level.warnings.is_empty()));
    assert_eq!(
        levels
            .iter()
            .flat_map(|level| &level.things)
            .filter(|thing| thing.kind == Kind::Portal)
            .count(),
        7
    );
}

#[test]
fn only_a_start_is_needed_and_below_the_map_is_a_pit() {
    let heroes = play(
        &map(
            "<objectgroup><object class=\"START\" x=\"50\" y=\"600\"><point/></object></objectgroup>",
        ),
        "0\n60 end",
    );
    assert_eq!(
        (heroes[0].feet.round(), heroes[20].is_dying(), heroes[59].is_dying()),
        (dvec2(50.0, 600.0), false, true)
    );
}

#[test]
fn a_ground_polyline_is_solid_from_above_only() {
    let heroes = play(
        &room(
            "<object type=\"Ground\" x=\"60\" y=\"340\"><polyline points=\"0,0 80,0\"/></object>",
        ),
        "1 jump\n90 end",
    );
    assert_eq!(heroes[89].feet.y.round(), 340.0);
}

#[test]
fn a_level_of_a_later_version_is_refused() {
    let of_version = |version: u8| {
        let property = format!(
            "<properties><property name=\"burr-level\" type=\"int\" value=\"{version}\"/></properties>"
        );
        parse_level(&room("").replacen("<objectgroup", &(property + "<objectgroup"), 1)).err()
    };
    assert!((1..=3).all(|version| of_version(version).is_none()));
    assert!(of_version(4).unwrap().to_string().contains("reads versions 1 to 3 of levels"));
}

#[test]
fn an_unknown_type_is_a_warning_with_the_nearest_name() {
    let level = parse_level(&room("<object id=\"7\" type=\"Sprnig\" x=\"1\" y=\"1\"/>")).unwrap();
    assert_eq!(
        level.warnings,
        ["line 3: the type `sprnig` is unknown, so it is left out; did you mean `spring`?"]
    );
}

const TILESET: &str = "<tileset firstgid=\"1\" name=\"t\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"2\" columns=\"2\"><image source=\"absent.png\" width=\"32\" height=\"16\"/></tileset>";

fn tiled(data: &str) -> String {
    room("").replace(
        "<objectgroup>",
        &format!(
            "{TILESET}<layer name=\"l\" width=\"250\" height=\"40\">\n{data}</layer><objectgroup>"
        ),
    )
}

fn csv(first: &str) -> String {
    tiled(&format!("<data encoding=\"csv\">{first}{}</data>", ",0".repeat(9_999)))
}

#[test]
fn tiles_with_no_picture_are_still_solid() {
    let level = parse_level(&csv("1")).unwrap();
    assert!(
        level.terrain.contains(dvec2(8.0, 8.0), Layer::Front)
            && level.warnings[0].contains("absent.png"),
        "{:?}",
        level.warnings
    );
}

#[test]
fn a_broken_map_is_refused_for_its_cause() {
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![0; 1 << 22]).unwrap();
    let bomb = base64::engine::general_purpose::STANDARD.encode(bomb.finish().unwrap());
    let cases = [
        (String::new(), "line 1: there is no XML here"),
        (room("")[..200].into(), "line 2: the XML is broken"),
        ("{\"layers\": []}".into(), "Tiled's JSON format"),
        ("<html/>".into(), "this is not a Tiled file"),
        (map(""), "there is no `start` object"),
        (
            room("<object id=\"9\" type=\"start\" x=\"5\" y=\"5\"/>"),
            "line 3: `start`: there is already one",
        ),
        (
            room("<object type=\"ground\" x=\"0\" y=\"300\" width=\"200\" height=\"100\"/>"),
            "is inside the ground",
        ),
        (
            room("<object type=\"ring\" x=\"NaN\" y=\"1\"/>"),
            "line 3: `x` must be a number from -250000 to 250000, but is `NaN`",
        ),
        (
            room("<object type=\"ground\" x=\"0\" y=\"1\" width=\"1e30\" height=\"1\"/>"),
            "`width` must be a number",
        ),
        (
            room(
                "<object type=\"ground\" x=\"0\" y=\"1\"><polygon points=\"0,0 inf,1 2,2\"/></object>",
            ),
            "`points` must be a number",
        ),
        (room("<object type=\"ground\" x=\"0\" y=\"1\"><point/></object>"), "not a point"),
        (
            room(
                "<object type=\"loop\" x=\"500\" y=\"1\" width=\"20\" height=\"20\"><ellipse/></object>",
            ),
            "from 80 to 4000 px across",
        ),
        (
            room(
                "<object type=\"spring\"><properties><property name=\"speed\" value=\"fast\"/></properties></object>",
            ),
            "`speed` must be a number",
        ),
        (room("<object template=\"absent.tx\"/>"), "absent.tx: No such file"),
        (room(&"<object type=\"ring\" x=\"5\" y=\"5\"/>".repeat(2_001)), "more than 2000 things"),
        (room("").replace("orthogonal", "isometric"), "only orthogonal maps"),
        (
            room("").replace("tilewidth=\"16\"", "tilewidth=\"0\""),
            "`tilewidth` must be a number from 1",
        ),
        (map(&"<group>".repeat(100_000)), "nest more than 48 deep"),
        (
            csv("1").replace("tilecount=\"2\"", "tilecount=\"2000000000\""),
            "`tilecount` must be a number from 0 to 65536",
        ),
        (
            tiled("<data encoding=\"csv\">1,2</data>"),
            "line 3: the tile data holds 2 tiles, but its layer has 10000 cells",
        ),
        (tiled("<data encoding=\"csv\"></data>"), "this tile layer has no data"),
        (tiled("<data><tile gid=\"1\"/></data>"), "line 3: the tile data holds 1 tiles"),
        (tiled("<data encoding=\"csv\">1,\n2,\nx</data>"), "line 5: the tile data holds `x`"),
        (
            csv("1").replace("<image ", "\n<image trans=\"pink\" "),
            "line 3: `trans` must be a colour",
        ),
        (
            csv("1").replace("firstgid=\"1\"", ""),
            "line 2: `tileset` needs the attribute `firstgid`",
        ),
        (room("").replace("type=\"start", "name=\"start"), "line 2: this object is named `start`"),
        (
            room(
                &("<object type=\"ground\" y=\"9\" width=\"9\" height=\"9\"/>".repeat(4_999)
                    + &"<object type=\"toad\"/>".repeat(1_001)),
            ),
            "enemies and crushers in 1000 px",
        ),
        ("<tileset/>".into(), "line 1: this is a tileset, not a map"),
        (
            room(&"<object type=\"ground\" y=\"9\" width=\"9\" height=\"9\"/>".repeat(25_001)),
            "more than 100000 edges in the 64 px",
        ),
        (
            tiled(&format!("<data encoding=\"base64\" compression=\"zlib\">{bomb}</data>")),
            "holds too many tiles",
        ),
        (
            tiled("<data encoding=\"base64\" compression=\"zstd\">AAAA</data>"),
            "cannot be decompressed",
        ),
    ];
    for (text, cause) in cases {
        let error = format!(
            "{:#}",
            parse_level(&text).err().unwrap_or_else(|| panic!("it loads, despite: {cause}"))
        );
        assert!(error.contains(cause), "expected {cause:?}, got {error:?}");
    }
}

#[test]
fn a_template_that_names_itself_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("me.tx"),
        "<template>\n<object template=\"me.tx\"/></template>",
    )
    .unwrap();
    std::fs::write(folder.path().join("map.tmx"), room("<object template=\"me.tx\"/>")).unwrap();
    let error = format!("{:#}", read_level(&folder.path().join("map.tmx")).unwrap_err());
    assert!(
        error.contains("map.tmx: ")
            && error.ends_with("me.tx: line 2: a template cannot itself use a template"),
        "{error}"
    );
}

#[test]
fn damaged_maps_never_panic() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["everything-v1.tmx", "tiles.tsx", "ring.tx", "tiles.png"];
    let sound = names.map(|name| std::fs::read(Path::new("tests/data").join(name)).unwrap());
    let mut rng = animas::Rng::new(1);
    let mut loaded = 0;
    for _ in 0..1_500 {
        let mut files = sound.clone();
        let victim = &mut files[[0, 0, 0, 1, 2, 3][rng.int(0..6) as usize]];
        let digits: Vec<usize> = (0..victim.len())
            .filter(|at| victim[*at].is_ascii_digit() || rng.chance(0.05))
            .collect();
        let at = digits[rng.int(0..digits.len() as i32) as usize];
        victim.splice(
            at..=at,
            ["0", "", "-1", "99999", "4294967295", "1e9", "<", "\""][rng.int(0..8) as usize]
                .bytes(),
        );
        for (name, bytes) in names.iter().zip(files) {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        loaded += usize::from(read_level(&folder.path().join(names[0])).is_ok());
    }
    assert!((100..1_400).contains(&loaded), "{loaded} loaded");
}

#[test]
fn likely_mistakes_are_pointed_out() {
    let with = |kind: &str, name: &str, value: u32, shape: &str| {
        format!(
            "<object id=\"7\" type=\"{kind}\" x=\"500\" y=\"300\">\
             <properties><property name=\"{name}\" value=\"{value}\"/></properties>{shape}</object>"
        )
    };
    let checkpoint =
        |x, y| format!("<object type=\"checkpoint\" x=\"{x}\" y=\"{y}\"><point/></object>");
    let objects = [
        with("spring", "sped", 900, "<point/>"),
        with("spring", "colour", 900, "<point/>"),
        with("spring", "speed", 1200, "<point/>"),
        with("platform", "dx", 90, "<polyline points=\"0,0 100,0\"/>"),
        with("platform", "dx", 90, "<polyline points=\"0,0 100,80\"/>"),
        checkpoint(500, 430),
        checkpoint(3100, 400),
        "<object type=\"ground\" x=\"0\" y=\"700\" width=\"9\" height=\"9\"/>".into(),
        "<object id=\"7\" type=\"loop\" x=\"0\" y=\"0\" width=\"40\" height=\"40\"><ellipse/></object>".into(),
    ];
    let verdicts = String::from_iter(objects.map(|object| match parse_level(&room(&object)) {
        Ok(level) => format!("loads: {:?}\n", level.warnings),
        Err(error) => format!("refused: {error:#}\n"),
    }));
    insta::assert_snapshot!(verdicts);
}

#[test]
fn spikes_turn_with_their_object() {
    let wall =
        "<object type=\"spikes\" x=\"200\" y=\"100\" width=\"48\" height=\"16\" rotation=\"90\"/>";
    let things = parse_level(&room(wall)).unwrap().things;
    assert_eq!(
        Vec::from_iter(things.iter().map(|thing| (thing.kind, thing.at))),
        [108.0, 124.0, 140.0].map(|y| (Kind::Spikes(dvec2(1.0, 0.0)), dvec2(191.0, y)))
    );
}

#[test]
fn a_map_that_fails_still_names_the_files_to_watch() {
    let folder = tempfile::tempdir().unwrap();
    let [map, template] = ["map.tmx", "absent.tx"].map(|name| folder.path().join(name));
    std::fs::write(&map, room("<object template=\"absent.tx\" x=\"1\" y=\"1\"/>")).unwrap();
    let (level, sources) = read_level_and_sources(&map);
    assert_eq!((level.is_err(), sources), (true, vec![map, template]));
}

#[test]
fn a_player_who_waits_where_a_life_starts_is_safe() {
    let idle = Recording::parse("0\n600 end").unwrap();
    for name in ["meadow", "canyon", "night"] {
        let load = || read_level(format!("levels/{name}.tmx").as_ref()).unwrap();
        let checkpoints = load().things.into_iter().filter(|thing| thing.kind == Kind::Checkpoint);
        for feet in checkpoints.map(|thing| thing.foot()).chain([load().start]) {
            let mut level = load();
            level.start = feet;
            let heroes = heroes(&frames(&Levels::only(level), &idle));
            assert!(heroes.iter().all(|hero| !hero.is_dying()), "{name} at {feet}");
        }
    }
}
