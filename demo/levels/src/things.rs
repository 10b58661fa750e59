//! What each type of object means.

use animas_platformer::{DVec2, dvec2};
use anyhow::{Result, anyhow, bail, ensure};
use burr_data::hints::quoted;
use burr_data::level::{Kind, MAX_SIZE, Motion, Prop, PropLook, Shape, Sign, Stance, Thing, Track};

use crate::outline::Outline;
use crate::properties::{motion, number};
use crate::tmx::{Form, Object};

/// The types that each version of levels adds.
pub(crate) static TYPES: [&[&str]; 3] = [
    &[
        "start",
        "ground",
        "platform",
        "loop",
        "ring",
        "goal",
        "checkpoint",
        "spring",
        "spikes",
        "crusher",
        "boots",
        "portal",
        "beetle",
        "wasp",
        "toad",
        "boss",
    ],
    &["gateway", "bramble", "updraft", "crumble", "rook", "sign", "prop"],
    &["crab", "jay", "conker", "booster"],
];
const PROPS: [(&str, PropLook); 17] = [
    ("windmill", PropLook::Windmill),
    ("tree", PropLook::Tree),
    ("sunflowers", PropLook::Sunflowers),
    ("oak", PropLook::Oak),
    ("pine", PropLook::Pine),
    ("glowcaps", PropLook::Glowcaps),
    ("abyss", PropLook::Abyss),
    ("cottage", PropLook::Cottage),
    ("fence", PropLook::Fence),
    ("waterfall", PropLook::Waterfall),
    ("cactus", PropLook::Cactus),
    ("arch", PropLook::Arch),
    ("kite", PropLook::Kite),
    ("lamp", PropLook::Lamp),
    ("toadstool", PropLook::Toadstool),
    ("owl", PropLook::Owl),
    ("crystals", PropLook::Crystals),
];
/// The most lines on a sign, and the most letters in each.
const SIGN_SIZE: (usize, usize) = (4, 32);
/// The narrowest lair in which the rook's attacks can be seen coming, in px.
const LEAST_LAIR: f64 = 320.0;
/// The gap between rings along a polyline, in px.
const RING_GAP: f64 = 24.0;
/// Any faster, and Burr could pass a ring between two frames.
const MAX_SPRING: f64 = 1_800.0;
/// The motion lets nothing rise faster than about this.
const MAX_SPRING_UP: f64 = 960.0;
const AIMS: [(&str, DVec2); 8] = [
    ("up", dvec2(0.0, -1.0)),
    ("down", dvec2(0.0, 1.0)),
    ("left", dvec2(-1.0, 0.0)),
    ("right", dvec2(1.0, 0.0)),
    ("up-left", dvec2(-1.0, -1.0)),
    ("up-right", dvec2(1.0, -1.0)),
    ("down-left", dvec2(-1.0, 1.0)),
    ("down-right", dvec2(1.0, 1.0)),
];

/// What one object stands for.
pub(crate) enum Meaning {
    Start(DVec2),
    Shape(Shape),
    Things(Vec<Thing>),
    Prop(Prop),
    Sign(Sign),
}

/// The first version of levels that has this type.
pub(crate) fn version_of(class: &str) -> Option<usize> {
    TYPES.iter().position(|types| types.contains(&class)).map(|place| place + 1)
}

/// The properties that a type reads, in a map of this `version`.
pub(crate) fn properties_of(class: &str, version: u8) -> &'static [&'static str] {
    match (class, version) {
        ("platform" | "conker", 3..) => {
            &["dx", "dy", "rope", "swing", "period", "phase", "picture"]
        }
        ("platform", _) => &["dx", "dy", "period", "picture"],
        ("spring" | "booster", _) => &["speed", "aim", "picture"],
        ("rook", 3..) => &["pace", "hits", "rings", "heals", "picture"],
        ("spikes", _) => &["aim", "picture"],
        ("sign", _) => &["text", "picture"],
        ("prop", _) => &["look", "picture"],
        _ => &["picture"],
    }
}

/// Reads an object of one of the [`TYPES`], in a map of this `version`. What is doubtful goes to `warn`.
pub(crate) fn meaning(
    object: &Object,
    outline: Outline,
    version: u8,
    warn: &mut dyn FnMut(String),
) -> Result<Meaning> {
    ensure!(!outline.points.is_empty(), "it has no points");
    let (centre, half) = outline.bounds();
    let foot = centre + dvec2(0.0, half.y);
    let standing = |kind: Kind| floating(kind, foot - dvec2(0.0, kind.half_size().y));
    let one = |thing: Thing| Meaning::Things(vec![thing]);
    Ok(match &*object.class {
        "start" => Meaning::Start(foot),
        "ground" => Meaning::Shape(ground(outline)?),
        "loop" => {
            let is_circle = (half.x - half.y).abs() <= 1.0 && (40.0..=MAX_SIZE).contains(&half.y);
            ensure!(is_circle, "it must be a circle, from 80 to {} px across", 2.0 * MAX_SIZE);
            Meaning::Shape(Shape::Loop(centre, half.y))
        }
        "platform" => platform(outline, motion(object, version)?, warn)?,
        "spring" => one(spring(object, &outline, aim(object, &outline, warn))?),
        "spikes" => Meaning::Things(spikes(&outline, aim(object, &outline, warn))?),
        "ring" if matches!(object.form, Form::Polyline(_)) => Meaning::Things(
            along(&outline.points)?.into_iter().map(|at| floating(Kind::Ring, at)).collect(),
        ),
        "ring" => one(floating(Kind::Ring, centre)),
        "crusher" => one(sized(Kind::Crusher, &outline)),
        "portal" => one(floating(Kind::Portal, centre)),
        "wasp" => one(floating(Kind::Wasp, centre)),
        "boss" => one(floating(Kind::Boss, centre)),
        "goal" if half.min_element() > 0.0 => one(sized(Kind::Goal, &outline)),
        "goal" => one(standing(Kind::Goal)),
        "checkpoint" => one(standing(Kind::Checkpoint)),
        "boots" => one(standing(Kind::Boots)),
        "beetle" => one(standing(Kind::Beetle)),
        "toad" => one(standing(Kind::Toad)),
        "gateway" => one(floating(Kind::Gateway, centre)),
        "bramble" => one(boxed(Kind::Bramble, &outline)?),
        "updraft" => one(boxed(Kind::Updraft, &outline)?),
        "crumble" => one(boxed(Kind::Crumble, &outline)?),
        "rook" => {
            ensure!(
                half.x * 2.0 >= LEAST_LAIR,
                "it must be a rectangle, {LEAST_LAIR} px wide or more"
            );
            one(boxed(Kind::Rook(Stance::Absent), &outline)?)
        }
        "crab" => one(standing(Kind::Crab)),
        "jay" => one(floating(Kind::Jay, centre)),
        "conker" => {
            one(Thing { motion: motion(object, version)?, ..floating(Kind::Conker, centre) })
        }
        "booster" => one(standing(booster(object)?)),
        "sign" => Meaning::Sign(Sign { lines: sign_lines(object, warn)?, foot }),
        "prop" => Meaning::Prop(Prop { look: prop_look(object)?, foot }),
        _ => bail!("it is not a known type"),
    })
}

/// A thing whose size its maker must give.
fn boxed(kind: Kind, outline: &Outline) -> Result<Thing> {
    let (at, half) = outline.bounds();
    ensure!(half.min_element() >= 1.0, "it must be a rectangle, at least 2 px each way");
    Ok(Thing::new(kind, at, half))
}

fn sign_lines(object: &Object, warn: &mut dyn FnMut(String)) -> Result<Vec<String>> {
    let text = object.properties.get("text").filter(|text| !text.is_empty());
    let text = text.ok_or_else(|| anyhow!("it needs the property `text`"))?;
    let lines = Vec::from_iter(text.lines().map(|line| line.trim().replace('\t', " ")));
    let (most_lines, most_letters) = SIGN_SIZE;
    ensure!(
        lines.len() <= most_lines && lines.iter().all(|line| line.chars().count() <= most_letters),
        "`text` must fit in {most_lines} lines of {most_letters} letters"
    );
    if !text.is_ascii() {
        warn("the game's lettering is ASCII, so other letters show as `?`".into());
    }
    Ok(lines)
}

fn prop_look(object: &Object) -> Result<PropLook> {
    let text = object.properties.get("look").unwrap_or_default();
    let known = PROPS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    known.map(|(_, look)| *look).ok_or_else(|| {
        let names = PROPS.map(|(name, _)| name).join(", ");
        anyhow!("`look` must be one of {names}, but is {}", quoted(text))
    })
}

fn floating(kind: Kind, at: DVec2) -> Thing {
    Thing::new(kind, at, kind.half_size())
}

fn sized(kind: Kind, outline: &Outline) -> Thing {
    let (at, half) = outline.bounds();
    Thing::new(kind, at, if half.min_element() > 0.0 { half } else { half.max(kind.half_size()) })
}

/// The way that a spring or spikes point: as the property `aim` says, or else the object's own up.
fn aim(object: &Object, outline: &Outline, warn: &mut dyn FnMut(String)) -> DVec2 {
    let Some(text) = object.properties.get("aim") else { return outline.up };
    let word = text.to_lowercase().replace([' ', '_'], "-");
    let Some((_, way)) = AIMS.iter().find(|(name, _)| *name == word) else {
        let names = AIMS.map(|(name, _)| name).join(", ");
        warn(format!("`aim` is ignored, as {} is not one of {names}", quoted(text)));
        return outline.up;
    };
    way.normalize()
}

fn ground(Outline { points, is_closed, .. }: Outline) -> Result<Shape> {
    ensure!(
        points.len() > 1,
        "it must be a rectangle, an ellipse, a polygon or a polyline, not a point"
    );
    Ok(if is_closed { Shape::Ground(points) } else { Shape::Surface(points) })
}

fn platform(
    outline: Outline,
    motion: Option<Motion>,
    warn: &mut dyn FnMut(String),
) -> Result<Meaning> {
    let Some(Motion { track, period, .. }) = motion else {
        return Ok(Meaning::Shape(Shape::Platform(plank(outline)?)));
    };
    let (centre, half) = outline.bounds();
    let is_box = outline.points.iter().all(|point| (point - centre).abs().distance(half) <= 1.0);
    if !is_box || (!outline.is_closed && half.y > 1.0) {
        warn("one that moves is always level, so this becomes the box round it".into());
    }
    let travel = if let Track::Line(travel) = track { travel } else { DVec2::ZERO };
    Ok(Meaning::Things(vec![Thing { motion, ..sized(Kind::Lift(travel, period), &outline) }]))
}

fn booster(object: &Object) -> Result<Kind> {
    let speed = number(object, "speed", 600.0, 60.0..=MAX_SPRING)?;
    match &*object.properties.get("aim").unwrap_or("right").to_lowercase() {
        "right" => Ok(Kind::Booster(speed)),
        "left" => Ok(Kind::Booster(-speed)),
        other => bail!("`aim` must be left or right, but is {}", quoted(other)),
    }
}

fn spring(object: &Object, outline: &Outline, up: DVec2) -> Result<Thing> {
    // A diagonal spring gives its full speed on both axes.
    let launch = up / up.abs().max_element() * number(object, "speed", 600.0, 60.0..=MAX_SPRING)?;
    let rise = -launch.y;
    ensure!(
        rise <= MAX_SPRING_UP,
        "it launches upward at {rise:.0} px/s, and the most is {MAX_SPRING_UP}"
    );
    let (centre, half) = outline.bounds();
    let at = if half == DVec2::ZERO { centre + up * 10.0 } else { centre };
    Ok(floating(Kind::Spring(launch), at))
}

/// A row along the outline's base.
fn spikes(outline: &Outline, up: DVec2) -> Result<Vec<Thing>> {
    let (centre, _) = outline.bounds();
    let reach = |way: DVec2| {
        outline.points.iter().map(|point| (point - centre).dot(way)).fold(0.0, f64::max)
    };
    let across = up.perp();
    ensure!(reach(across) * 2.0 <= MAX_SIZE, "it is wider than {MAX_SIZE} px");
    let middle = centre + up * (7.0 - reach(-up));
    let count = (reach(across) / 8.0).round().max(1.0);
    let place = |spike: u32| middle + across * (f64::from(spike) + 0.5 - count / 2.0) * 16.0;
    Ok((0..count as u32).map(|spike| floating(Kind::Spikes(up), place(spike))).collect())
}

/// A platform's polygon. A line gets a little thickness below it.
fn plank(outline: Outline) -> Result<Vec<DVec2>> {
    ensure!(outline.points.len() > 1, "it must have a width, and not be a point");
    if outline.is_closed && outline.bounds().1.y > 0.0 {
        return Ok(outline.points);
    }
    let top = &outline.points[..if outline.is_closed { 2 } else { outline.points.len() }];
    Ok(top.iter().copied().chain(top.iter().rev().map(|point| point + dvec2(0.0, 8.0))).collect())
}

/// Evenly spaced places along a line, from its first point.
fn along(points: &[DVec2]) -> Result<Vec<DVec2>> {
    let mut places = vec![points[0]];
    let mut next = RING_GAP;
    let mut passed = 0.0;
    for leg in points.windows(2) {
        let length = leg[0].distance(leg[1]);
        ensure!(passed + length <= MAX_SIZE, "the line is longer than {MAX_SIZE} px");
        while next <= passed + length + 0.5 && length > 0.0 {
            places.push(leg[0].lerp(leg[1], (next - passed) / length));
            next += RING_GAP;
        }
        passed += length;
    }
    Ok(places)
}
