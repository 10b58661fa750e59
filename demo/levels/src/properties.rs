//! The properties that tune an object: how it moves, and how hard the rook fights.

use std::ops::RangeInclusive;

use animas_platformer::{DVec2, dvec2};
use anyhow::{Result, anyhow, bail, ensure};
use burr_data::hints::quoted;
use burr_data::level::{MAX_SIZE, Motion, Temper, Track};

use crate::tmx::Object;

/// The longest rope, in px.
const MAX_ROPE: f64 = 400.0;

pub(crate) fn number(
    object: &Object,
    name: &str,
    default: f64,
    range: RangeInclusive<f64>,
) -> Result<f64> {
    let Some(text) = object.properties.get(name) else { return Ok(default) };
    text.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        anyhow!("`{name}` must be a number from {least} to {most}, but is {}", quoted(text))
    })
}

fn count(object: &Object, name: &str, default: u8, range: RangeInclusive<u8>) -> Result<u8> {
    let range = f64::from(*range.start())..=f64::from(*range.end());
    let value = number(object, name, default.into(), range)?;
    ensure!(value.fract() == 0.0, "`{name}` must be a whole number, but is {value}");
    Ok(value as u8)
}

/// How an object moves, if it does. Before `version` 3 it can only go along a line.
pub(crate) fn motion(object: &Object, version: u8) -> Result<Option<Motion>> {
    let [dx, dy] = ["dx", "dy"].map(|name| number(object, name, 0.0, -MAX_SIZE..=MAX_SIZE));
    let travel = dvec2(dx?, dy?);
    let rope = if version >= 3 { number(object, "rope", 0.0, 0.0..=MAX_ROPE)? } else { 0.0 };
    let track = match (travel != DVec2::ZERO, rope > 0.0) {
        (false, false) => return Ok(None),
        (true, false) => Track::Line(travel),
        (false, true) => hanging(rope, number(object, "swing", 60.0, -360.0..=360.0)?)?,
        (true, true) => bail!("it cannot have both a `rope` and a `dx` or `dy`"),
    };
    let period = number(object, "period", 4.0, 0.5..=600.0)?;
    let phase = if version >= 3 { number(object, "phase", 0.0, 0.0..=1.0)? } else { 0.0 };
    Ok(Some(Motion { track, period, phase }))
}

fn hanging(rope: f64, degrees: f64) -> Result<Track> {
    if degrees.abs() == 360.0 {
        return Ok(Track::Wheel { rope, way: degrees.signum() });
    }
    ensure!(
        degrees.abs() <= 180.0,
        "`swing` must be at most 180 degrees, or 360 to go all the way round, but is {degrees}"
    );
    Ok(Track::Swing { rope, angle: degrees.to_radians() })
}

/// How hard a `rook` fights. Before `version` 3 the map has no say.
pub(crate) fn temper(object: &Object, version: u8) -> Result<Temper> {
    let usual = Temper::USUAL;
    if version < 3 {
        return Ok(usual);
    }
    Ok(Temper {
        pace: number(object, "pace", usual.pace, 0.5..=2.0)?,
        hits: count(object, "hits", usual.hits, 1..=4)?,
        rings: count(object, "rings", usual.rings, 0..=8)?,
        heals: object.properties.affirms("heals"),
        holds_rings: true,
    })
}
