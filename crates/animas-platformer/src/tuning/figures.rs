//! Reads and checks the figures of a tuning file. Each is checked as it is read, so that the format's
//! error gives its line.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

pub(super) fn check_amount<E: Error>(figure: f64) -> Result<f64, E> {
    if figure >= 0.0 && figure.is_finite() {
        Ok(figure)
    } else {
        Err(E::custom(format!("this figure must be finite and not negative, but is {figure}")))
    }
}

pub(super) fn check_slope<E: Error>(degrees: f64) -> Result<f64, E> {
    if (0.0..=90.0).contains(&degrees) {
        Ok(degrees)
    } else {
        Err(E::custom(format!("a slope must be from 0 to 90 degrees, but is {degrees}")))
    }
}

/// A length, a speed or an acceleration.
pub(super) fn amount<'de, D: Deserializer<'de>>(file: D) -> Result<f64, D::Error> {
    check_amount(f64::deserialize(file)?)
}

/// An amount, or none.
pub(super) fn limit<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f64>, D::Error> {
    Option::deserialize(file)?.map(check_amount).transpose()
}

/// An angle in degrees, or none.
pub(super) fn slope<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f64>, D::Error> {
    Option::deserialize(file)?.map(check_slope).transpose()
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
