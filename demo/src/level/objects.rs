//! What each type of Tiled object becomes.

use animas_platformer::{DVec2, dvec2};
use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::DAffine2;
use tiled::{Object, ObjectData, ObjectShape};

use super::builder::Builder;
use super::outline::Outline;
use super::properties::text_property;
use super::{Kind, MAX_SIZE, Shape, Thing};
use crate::hints::{nearest, quoted};

const TYPES: [&str; 16] = [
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
];
/// The gap between rings along a polyline, in px.
const RING_GAP: f64 = 24.0;
/// Any faster, and Burr could pass a ring between two frames.
const MAX_SPRING: f64 = 1_800.0;
/// The motion lets nothing rise faster than about this.
const MAX_SPRING_UP: f64 = 960.0;

fn number(
    object: &ObjectData,
    name: &str,
    default: f64,
    range: std::ops::RangeInclusive<f64>,
) -> Result<f64> {
    let Some(text) = text_property(&object.properties, name) else { return Ok(default) };
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| {
        anyhow!(
            "`{name}` must be a number from {} to {}, but is {}",
            range.start(),
            range.end(),
            quoted(&text)
        )
    })
}

impl Builder<'_> {
    pub(super) fn add_object(&mut self, object: &Object<'_>, offset: DVec2) -> Result<()> {
        let place = self
            .lines
            .get(&object.id())
            .map_or_else(|| format!("object {}", object.id()), |line| format!("line {line}"));
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let name = tile
            .filter(|_| object.user_type.is_empty())
            .map(|tile| tile.user_type.clone())
            .unwrap_or_else(|| object.user_type.clone());
        let name = name.trim().to_lowercase();
        if TYPES.contains(&&*name) {
            let outline = Outline::of(object, DAffine2::from_translation(offset));
            let (place, first) = (format!("{place}: `{name}`"), self.warnings.len());
            self.add_typed(&name, object, outline).with_context(|| place.clone())?;
            self.warnings[first..]
                .iter_mut()
                .for_each(|warning| *warning = format!("{place}: {warning}"));
            return Ok(());
        }
        if !name.is_empty() {
            self.warnings.push(format!(
                "{place}: the type {} is unknown, so it is left out; did you mean `{}`?",
                quoted(&name),
                nearest(&name, TYPES)
            ));
        } else if !matches!(object.shape, ObjectShape::Text { .. }) {
            self.warnings
                .push(format!("{place}: this object has no type or class, so it is left out"));
        }
        Ok(())
    }

    fn add_typed(&mut self, name: &str, object: &ObjectData, outline: Outline) -> Result<()> {
        ensure!(!outline.points.is_empty(), "it has no points");
        let (centre, half) = outline.bounds();
        let foot = centre + dvec2(0.0, half.y);
        let standing = |kind: Kind| Thing {
            kind,
            at: foot - dvec2(0.0, kind.half_size().y),
            half: kind.half_size(),
        };
        let floating = |kind: Kind| Thing { kind, at: centre, half: kind.half_size() };
        let sized = |kind: Kind| Thing {
            kind,
            at: centre,
            half: if half.min_element() > 0.0 { half } else { half.max(kind.half_size()) },
        };
        let things = match name {
            "start" => {
                ensure!(
                    self.start.replace(foot).is_none(),
                    "there is already one; a level has one `start`"
                );
                return self.include(foot);
            }
            "ground" => {
                ensure!(
                    outline.points.len() > 1,
                    "it must be a rectangle, an ellipse, a polygon or a polyline, not a point"
                );
                return self.add_shape(
                    if outline.is_closed {
                        Shape::Ground(outline.points)
                    } else {
                        Shape::Surface(outline.points)
                    },
                    true,
                );
            }
            "loop" => {
                ensure!(
                    (half.x - half.y).abs() <= 1.0 && (40.0..=MAX_SIZE).contains(&half.y),
                    "it must be a circle, from 80 to {} px across",
                    2.0 * MAX_SIZE
                );
                return self.add_shape(Shape::Loop(centre, half.y), true);
            }
            "platform" => {
                self.check_spelling(&object.properties, &["dx", "dy", "period"]);
                let travel = dvec2(
                    number(object, "dx", 0.0, -MAX_SIZE..=MAX_SIZE)?,
                    number(object, "dy", 0.0, -MAX_SIZE..=MAX_SIZE)?,
                );
                if travel == DVec2::ZERO {
                    return self.add_shape(Shape::Platform(plank(outline)?), true);
                }
                if outline.points.iter().any(|point| (point - centre).abs().distance(half) > 1.0)
                    || (!outline.is_closed && half.y > 1.0)
                {
                    self.warnings.push(
                        "one that moves is always level, so this becomes the box round it".into(),
                    );
                }
                vec![sized(Kind::Lift(travel, number(object, "period", 4.0, 0.5..=600.0)?))]
            }
            "spring" => {
                self.check_spelling(&object.properties, &["speed"]);
                // A diagonal spring gives its full speed on both axes.
                let launch = outline.up / outline.up.abs().max_element()
                    * number(object, "speed", 600.0, 60.0..=MAX_SPRING)?;
                ensure!(
                    -launch.y <= MAX_SPRING_UP,
                    "it launches upward at {:.0} px/s, and the most is {MAX_SPRING_UP}",
                    -launch.y
                );
                vec![if half == DVec2::ZERO {
                    Thing { at: centre + outline.up * 10.0, ..floating(Kind::Spring(launch)) }
                } else {
                    floating(Kind::Spring(launch))
                }]
            }
            "spikes" => {
                let (up, across, kind) = (outline.up, outline.up.perp(), Kind::Spikes(outline.up));
                let reach = |way: DVec2| {
                    outline.points.iter().map(|point| (point - centre).dot(way)).fold(0.0, f64::max)
                };
                ensure!(reach(across) * 2.0 <= MAX_SIZE, "it is wider than {MAX_SIZE} px");
                let (middle, count) =
                    (centre + up * (7.0 - reach(-up)), (reach(across) / 8.0).round().max(1.0));
                let spike = |n: u32| Thing {
                    at: middle + across * (f64::from(n) + 0.5 - count / 2.0) * 16.0,
                    ..floating(kind)
                };
                (0..count as u32).map(spike).collect()
            }
            "ring" if matches!(object.shape, ObjectShape::Polyline { .. }) => {
                along(&outline.points)?
                    .into_iter()
                    .map(|at| Thing { at, ..floating(Kind::Ring) })
                    .collect()
            }
            "ring" => vec![floating(Kind::Ring)],
            "crusher" => vec![sized(Kind::Crusher)],
            "portal" => vec![floating(Kind::Portal)],
            "wasp" => vec![floating(Kind::Wasp)],
            "boss" => vec![floating(Kind::Boss)],
            "goal" if half.min_element() > 0.0 => vec![sized(Kind::Goal)],
            "goal" => vec![standing(Kind::Goal)],
            "checkpoint" => vec![standing(Kind::Checkpoint)],
            "boots" => vec![standing(Kind::Boots)],
            "beetle" => vec![standing(Kind::Beetle)],
            "toad" => vec![standing(Kind::Toad)],
            _ => bail!("it is not a known type"),
        };
        for thing in things {
            ensure!(thing.half.max_element() * 2.0 <= MAX_SIZE, "it is larger than {MAX_SIZE} px");
            self.include(thing.at)?;
            self.things.push(thing);
        }
        Ok(())
    }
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
    let (mut places, mut next, mut passed) = (vec![points[0]], RING_GAP, 0.0);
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
