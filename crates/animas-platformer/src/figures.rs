//! Reads and checks the figures of a tuning file. Each is checked as it is read, so that the format's
//! error gives its line.

use glam::DVec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::geometry::check_size;

fn check_amount<E: Error>(figure: f64) -> Result<f64, E> {
    if figure >= 0.0 && figure.is_finite() {
        Ok(figure)
    } else {
        Err(E::custom(format!("this figure must be finite and not negative, but is {figure}")))
    }
}

/// A length, a speed or an acceleration.
pub(crate) fn amount<'de, D: Deserializer<'de>>(file: D) -> Result<f64, D::Error> {
    check_amount(f64::deserialize(file)?)
}

/// An amount, or none.
pub(crate) fn limit<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f64>, D::Error> {
    Option::deserialize(file)?.map(check_amount).transpose()
}

/// A body's width and height.
pub(crate) fn size<'de, D: Deserializer<'de>>(file: D) -> Result<DVec2, D::Error> {
    // Some formats would drop a third number in silence if they were asked for two.
    match Vec::<f64>::deserialize(file)?[..] {
        [width, height] => check_size(DVec2::new(width, height)).map_err(D::Error::custom),
        _ => Err(D::Error::custom("a size is two numbers: [width, height]")),
    }
}

/// Writes what [`size`] reads.
pub(crate) fn write_size<S: serde::Serializer>(size: &DVec2, file: S) -> Result<S::Ok, S::Error> {
    file.collect_seq(size.to_array())
}

/// A time, written in seconds.
pub(crate) mod seconds {
    use animas::{Time, secs};
    use serde::{Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(time: &Time, file: S) -> Result<S::Ok, S::Error> {
        file.serialize_f64(time.as_secs_f64())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(file: D) -> Result<Time, D::Error> {
        super::amount(file).map(secs)
    }
}
