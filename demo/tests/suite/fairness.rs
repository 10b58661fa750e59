//! The second and third campaigns are fair. Each check gives the places that break its rule, and is shown to find
//! one in a level that does.

use std::collections::BTreeMap;
use std::sync::Arc;

use animas_platformer::{DVec2, Layer, dvec2};
use burr_data::campaign::Campaign;
use burr_data::frame::{Frame, Scene, Screen};
use burr_data::level::{Kind, Level, Levels, Shape, Thing};
use burr_data::pad::{Button, Pad};
use burr_data::recording::Recording;
use burr_data::setup::Start;
use burr_levels::{built_in, parse_level};

use crate::common::{self, map, property, random_pads};
use crate::person::{played, setup, try_level, until_over};

const TOP_SPEED: f64 = 360.0;
const JUMP_SPEED: f64 = 390.0;
const FAIR: [Campaign; 2] = [Campaign::Second, Campaign::Third];

fn fair_levels() -> Vec<Arc<Level>> {
    FAIR.into_iter().flat_map(|campaign| built_in(campaign).to_vec()).collect()
}

/// A level of version 2, with a start at x = 100 and a floor at y = 400 over each of `floors`.
fn level(camera: &str, floors: &[(u32, u32)], objects: &str) -> Levels {
    let floors = String::from_iter(floors.iter().map(|(from, to)| {
        format!(r#"<object type="ground" x="{from}" y="400" width="{}" height="240"/>"#, to - from)
    }));
    let properties = property("burr-level", "2") + &property("camera", camera);
    let start = point("start", 100, 400);
    let text = map(&format!("{properties}<objectgroup>{start}{floors}{objects}</objectgroup>"));
    Levels::only(parse_level(&text).unwrap())
}

fn point(kind: &str, x: u32, y: u32) -> String {
    format!(r#"<object type="{kind}" x="{x}" y="{y}"><point/></object>"#)
}

fn things(level: &Level, kind: Kind) -> impl Iterator<Item = &Thing> {
    level.things.iter().filter(move |thing| thing.kind == kind)
}

fn scenes(frames: &[Frame]) -> impl Iterator<Item = &Scene> {
    frames
        .iter()
        .filter(|frame| frame.view.screen == Screen::Play)
        .flat_map(|frame| &frame.view.scene)
}

fn shows(level: &Level, scene: &Scene, at: DVec2, half: DVec2) -> bool {
    ((at - scene.cameras[0]).abs() - half).cmplt(level.camera.half_view()).all()
}

/// Whether what falls from `point` meets a floor, a plank or the wind within `reach`.
fn is_caught(level: &Level, point: DVec2, reach: f64) -> bool {
    let catches = |thing: &Thing| {
        let offset = thing.at - point;
        matches!(thing.kind, Kind::Crumble | Kind::Updraft)
            && offset.x.abs() <= thing.half.x
            && (-thing.half.y..=reach + thing.half.y).contains(&offset.y)
    };
    level.terrain.floor_below(point, reach).is_some()
        || level.things[level.things_near(point.x, 0.0)].iter().any(catches)
}

fn is_pit(level: &Level, x: f64) -> bool {
    let (low, high) = level.bounds;
    !is_caught(level, dvec2(x, low.y), high.y - low.y)
}

/// Where a flight leaves the bottom of the level, if it does.
fn fatal_end(level: &Level, mut feet: DVec2, mut velocity: DVec2) -> Option<f64> {
    while feet.y < level.bounds.1.y {
        velocity.y += 787.5 / 60.0;
        let step = velocity / 60.0;
        if level.terrain.contains(feet + dvec2(step.x, -8.0), Layer::Front) {
            velocity.x = 0.0;
        }
        feet.x += velocity.x / 60.0;
        if step.y > 0.0 && is_caught(level, feet - dvec2(0.0, 8.0), step.y + 8.0) {
            return None;
        }
        feet.y += step.y;
    }
    Some(feet.x)
}

/// The lips of each pit, from left to right.
fn pits(level: &Level) -> Vec<[DVec2; 2]> {
    let (low, high) = level.bounds;
    let lip = |x: f64| {
        dvec2(x, level.terrain.floor_below(dvec2(x, low.y), high.y - low.y).unwrap_or(high.y))
    };
    let places = Vec::from_iter((1..high.x as u32 / 8).map(|step| f64::from(step) * 8.0 + 0.5));
    let stretches = places.chunk_by(|a, b| is_pit(level, *a) == is_pit(level, *b));
    let pits = stretches.filter(|stretch| is_pit(level, stretch[0]));
    pits.map(|pit| [lip(pit[0] - 8.0), lip(pit[pit.len() - 1] + 8.0)]).collect()
}

/// The hazards, pits among them, that Burr gets to before they have been in view for `warning` frames.
fn ambushes(level: &Level, frames: &[Frame], warning: usize) -> Vec<f64> {
    let pits = pits(level);
    let mut seen_for: BTreeMap<String, usize> = BTreeMap::new();
    let mut ambushes = Vec::new();
    for scene in scenes(frames) {
        let hero = scene.heroes[0];
        // A shot has its shooter for a warning.
        let sprites = scene
            .sprites
            .iter()
            .filter(|sprite| sprite.kind.is_hazard() && sprite.kind != Kind::Shot);
        let sprites = sprites.map(|sprite| (format!("{:?}", sprite.key), sprite.at, sprite.half));
        let lips = pits
            .iter()
            .map(|[lip, _]| (lip.to_string(), *lip + dvec2(10.0, 0.0), DVec2::splat(1.0)));
        for (name, at, half) in sprites.chain(lips) {
            let frames = seen_for.entry(name).or_default();
            *frames += usize::from(shows(level, scene, at, half));
            let gap = (at - hero.pose.body.centre()).abs() - half;
            if *frames < warning && gap.cmplt(dvec2(9.0, 40.0)).all() {
                ambushes.push(at.x);
                *frames = warning;
            }
        }
    }
    ambushes
}

fn holding_right(levels: &Levels, start: Start, frames: usize) -> Vec<Frame> {
    let right = Pad::from_iter([Button::Right]);
    until_over(played(levels, setup(start), |_| right), frames)
}

/// Runs that hold right from each checkpoint, and from each gateway until its special stage is over.
fn restarts(levels: &Levels, level: usize) -> impl Iterator<Item = Vec<Frame>> {
    [(Kind::Checkpoint, 300), (Kind::Gateway, 2700)].into_iter().flat_map(move |(kind, frames)| {
        things(&levels[level], kind).map(move |thing| {
            let start = Start::Within(level, thing.at + dvec2(0.0, thing.half.y));
            holding_right(levels, start, frames)
        })
    })
}

#[test]
fn every_hazard_is_in_view_well_before_burr_gets_to_it() {
    // The third campaign's slopes, boosters and swings close a gap faster than Burr runs.
    for (campaign, warning) in [(Campaign::Second, 60), (Campaign::Third, 40)] {
        let levels = built_in(campaign);
        let found = [0, 1, 2].map(|number| {
            let runs = (0..6).map(|seed| try_level(&levels, number, seed, false));
            let runs = runs
                .chain([holding_right(&levels, Start::Level(number), 3600)])
                .chain(restarts(&levels, number));
            Vec::from_iter(runs.flat_map(|frames| ambushes(&levels[number], &frames, warning)))
        });
        assert_eq!(found, [[0.0; 0]; 3], "{campaign:?}");
    }
    let ambushes_with = |camera| {
        let levels = level(camera, &[(0, 3000)], &point("spikes", 2000, 400));
        ambushes(&levels[0], &holding_right(&levels, Start::Level(0), 420), 60)
    };
    assert_eq!([ambushes_with("wide"), ambushes_with("close")], [vec![], vec![2000.0]]);
}

/// The rings from which a fall, or the rest of a jump that takes them, ends in a pit or at a crusher.
fn lures(level: &Level) -> Vec<f64> {
    let lures = things(level, Kind::Ring).filter(|ring| {
        let invites_a_jump = !is_caught(level, ring.at, 40.0);
        let rises: &[f64] =
            if invites_a_jump { &[0.0, JUMP_SPEED / 2.0, JUMP_SPEED] } else { &[0.0] };
        let flights = rises
            .iter()
            .flat_map(|rise| [0.0, 0.5, 1.0].map(|pace| dvec2(pace * TOP_SPEED, -rise)));
        let is_crushed =
            things(level, Kind::Crusher).any(|crusher| (crusher.at.x - ring.at.x).abs() < 100.0);
        is_crushed
            || flights.into_iter().any(|velocity| fatal_end(level, ring.at, velocity).is_some())
    });
    lures.map(|ring| ring.at.x).collect()
}

#[test]
fn rings_never_lead_to_death() {
    for level in fair_levels() {
        assert_eq!(lures(&level), [0.0; 0], "{}", level.name);
    }
    let rings = point("ring", 300, 310) + &point("ring", 900, 310);
    assert_eq!(lures(&level("wide", &[(0, 1000), (1200, 4000)], &rings)[0]), [900.0]);
}

/// The ledges from which no landing shows, or from which a run or a jump can end in a pit whose far
/// side does not show.
fn blind_leaps(level: &Level) -> Vec<f64> {
    let pits = pits(level);
    let shapes = level.shapes.iter().chain(level.tile_shapes.iter());
    let floors = shapes.filter(|shape| !matches!(shape, Shape::Loop(..))).flat_map(Shape::edges);
    let ends = floors.filter(|[from, to]| to.x - from.x > (to.y - from.y).abs()).map(|[_, to]| to);
    let is_open = |point: DVec2| !level.terrain.contains(point, Layer::Front);
    let ledges = ends.filter(|end| {
        is_open(end + dvec2(-2.0, -4.0))
            && is_open(end + dvec2(4.0, -4.0))
            && !is_caught(level, end + dvec2(4.0, -8.0), 24.0)
    });
    let is_blind = |ledge: &DVec2| {
        // As the camera stands for one who has stopped at the edge.
        let shows = |point: DVec2| {
            (point - ledge + dvec2(0.0, 14.0 + level.camera.rise()))
                .abs()
                .cmplt(level.camera.half_view())
                .all()
        };
        let depth = level.camera.half_view().y - 14.0 - level.camera.rise();
        let mut ahead = (1..30).map(|step| ledge + dvec2(f64::from(step) * 8.0, -96.0));
        if !ahead.any(|point| is_caught(level, point, 96.0 + depth)) {
            return true;
        }
        let flights = [0.0, JUMP_SPEED]
            .into_iter()
            .flat_map(|rise| [0.3, 0.6, 1.0].map(|pace| dvec2(pace * TOP_SPEED, -rise)));
        let mut ends =
            flights.filter_map(|velocity| fatal_end(level, ledge + dvec2(9.0, 0.0), velocity));
        ends.any(|x| !pits.iter().any(|[near, far]| (near.x..=far.x).contains(&x) && shows(*far)))
    };
    ledges
        .filter(is_blind)
        .map(|ledge| ledge.x)
        .filter(|x| (level.start.x..level.bounds.1.x).contains(x))
        .collect()
}

#[test]
fn there_are_no_blind_leaps() {
    for level in built_in(Campaign::Second).iter() {
        assert_eq!(blind_leaps(level), [0.0; 0], "{}", level.name);
    }
    // The third campaign's high roads are too high to see down from, so it has no pit to fall into.
    for level in built_in(Campaign::Third).iter() {
        assert!(pits(level).is_empty(), "{}", level.name);
    }
    let gaps = level("wide", &[(0, 1000), (1120, 2000), (2300, 4000)], "");
    assert_eq!(pits(&gaps[0]).len(), 2);
    assert_eq!(blind_leaps(&gaps[0]), [2000.0]);
    let high_road = r#"<object type="platform" x="500" y="230" width="300" height="10"/>"#;
    assert_eq!(blind_leaps(&level("wide", &[(0, 4000)], high_road)[0]), [800.0]);
}

/// The hazards that are so near a pit that a hit could knock Burr into it.
fn pushers(level: &Level) -> Vec<f64> {
    let lips = pits(level).concat();
    let hazards = level.things.iter().filter(|thing| thing.kind.is_hazard());
    hazards.map(|it| it.at.x).filter(|x| lips.iter().any(|lip| (lip.x - x).abs() < 400.0)).collect()
}

#[test]
fn nothing_knocks_burr_into_a_pit() {
    for level in fair_levels() {
        assert_eq!(pushers(&level), [0.0; 0], "{}", level.name);
    }
    let wasps = point("wasp", 500, 310) + &point("wasp", 720, 310);
    assert_eq!(pushers(&level("wide", &[(0, 1000), (1120, 4000)], &wasps)[0]), [720.0]);
}

/// How many of 24 runners, who jump at random, lose a life in their first ten seconds.
fn early_deaths(levels: &Levels, level: usize) -> usize {
    let dies = |seed: &u64| {
        let mut whims = random_pads(*seed).map(|pad| *seed > 0 && pad.holds(Button::Jump));
        let runner = |_: &Frame| {
            let jump = whims.next().filter(|jumps| *jumps).map(|_| Button::Jump);
            Pad::from_iter(jump.into_iter().chain([Button::Right]))
        };
        let frames = until_over(played(levels, setup(Start::Level(level)), runner), 600);
        scenes(&frames).any(|scene| scene.heroes[0].is_dying())
    };
    (0..24).filter(dies).count()
}

#[test]
fn running_for_the_first_ten_seconds_kills_nobody() {
    for levels in FAIR.map(built_in) {
        assert_eq!([0, 1, 2].map(|level| early_deaths(&levels, level)), [0; 3]);
    }
    assert!(early_deaths(&level("wide", &[(0, 1500), (1620, 4000)], ""), 0) > 0);
}

/// The gateways that set Burr down near a pit or a hazard, or have no floor close below.
fn unsafe_exits(level: &Level) -> Vec<f64> {
    let is_unsafe = |gateway: &&Thing| {
        let x = gateway.at.x;
        let is_near =
            |thing: &Thing| thing.kind.is_hazard() && thing.at.distance(gateway.at) < 200.0;
        ![-26.0, 0.0, 26.0]
            .into_iter()
            .all(|side| is_caught(level, gateway.at + dvec2(side, 0.0), 48.0))
            || (-25..25).any(|step| is_pit(level, x + f64::from(step) * 8.0 + 0.5))
            || level.things.iter().any(is_near)
    };
    things(level, Kind::Gateway).filter(is_unsafe).map(|gateway| gateway.at.x).collect()
}

#[test]
fn a_gateway_returns_burr_to_safe_ground() {
    for level in fair_levels() {
        assert_eq!(unsafe_exits(&level), [0.0; 0], "{}", level.name);
    }
    let gateways = point("gateway", 400, 380) + &point("gateway", 950, 380);
    assert_eq!(unsafe_exits(&level("wide", &[(0, 1000), (1120, 4000)], &gateways)[0]), [950.0]);
}

#[test]
fn there_are_more_gateways_than_gems_and_seven_show_from_the_low_road() {
    let levels = built_in(Campaign::Second);
    let [mut all, mut seen] = [0, 0];
    for (number, level) in levels.iter().enumerate() {
        let frames = try_level(&levels, number, 0, false);
        for gateway in things(level, Kind::Gateway) {
            let in_view = scenes(&frames).filter(|scene| {
                scene.heroes[0].pose.body.is_grounded()
                    && shows(level, scene, gateway.at, -gateway.half)
            });
            all += 1;
            seen += usize::from(in_view.count() >= 30);
        }
    }
    assert!(all > 7 && seen >= 7, "{seen} of {all}");
}

#[test]
fn signs_teach_each_move_before_it_is_first_needed() {
    let first = &built_in(Campaign::Second)[0];
    let says_before = |word: &str, x: f64| {
        let mut near =
            first.scenery.signs.iter().filter(|sign| (x - 450.0..x).contains(&sign.foot.x));
        near.any(|sign| sign.lines.concat().contains(word))
    };
    let loops = first.shapes.iter().filter_map(|shape| match shape {
        Shape::Loop(centre, _) => Some(centre.x),
        _ => None,
    });
    let first_loop = loops.clone().reduce(f64::min).unwrap();
    let first_bramble = things(first, Kind::Bramble).next().unwrap().at.x;
    assert!(says_before("ROLL", first_bramble));
    assert!(says_before("LOOP", first_loop));
    assert!(loops.into_iter().all(|x| says_before("SPIN DASH", x)));
    assert!(first.scenery.signs.iter().any(|sign| sign.lines.concat().contains("SUPER")));
}

#[test]
fn one_who_has_stalled_in_a_loop_gets_round_by_doing_as_its_sign_says() {
    let levels = built_in(Campaign::Second);
    for shape in levels[0].shapes.iter() {
        let Shape::Loop(centre, radius) = *shape else { continue };
        let gets_round = |moves: &str| {
            let begin =
                format!("begin level 1 at {} {}", centre.x - radius - 30.0, centre.y + radius);
            let recording =
                Recording::parse(&format!("burr-recording 2\n{begin}\n{moves}")).unwrap();
            let heroes = common::heroes(&common::frames(&levels, &recording));
            heroes.iter().any(|hero| hero.feet.x > centre.x + radius + 30.0)
        };
        assert!(!gets_round("0 right\n180 end"), "{centre}");
        assert!(gets_round("0 down\n10 down jump\n20 down\n30\n180 end"), "{centre}");
    }
}

#[test]
fn where_no_sign_teaches_the_spin_dash_a_step_back_onto_a_booster_gets_round_each_loop() {
    let levels = built_in(Campaign::Third);
    for (number, level) in (1..).zip(levels.iter()) {
        for shape in level.shapes.iter() {
            let Shape::Loop(centre, radius) = *shape else { continue };
            let gets_round = |moves: &str| {
                let begin = format!(
                    "begin level {number} at {} {}",
                    centre.x - 30.0,
                    centre.y + radius - 12.0
                );
                let recording = Recording::parse(&format!("burr-recording 3\n{begin}\n{moves}"));
                let heroes = common::heroes(&common::frames(&levels, &recording.unwrap()));
                heroes.iter().any(|hero| hero.feet.x > centre.x + radius + 30.0)
            };
            let mut steps_back = (60..120).step_by(10);
            assert!(
                steps_back.any(|frames| gets_round(&format!("0 left\n{frames} right\n260 end"))),
                "{centre}"
            );
        }
    }
}
