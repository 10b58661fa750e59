//! A tuning as it is stored.
//!
//! A compact format such as postcard holds no names, so a field added at the end would be read from
//! whatever follows an older tuning. In binary formats the [`Later`] settings therefore go in the list
//! that holds the size, which has a length, and only if one of them is on. In text they are fields.

use animas::Time;
use glam::DVec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::figures;
use crate::Jump;
use crate::geometry::check_size;

/// Declares the stored tuning. The fields given come first, and are the same in both structs.
macro_rules! stored_tuning {
    ($($(#[$check:meta])* $field:ident: $type:ty,)*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct Tuning {
            $($(#[$check])* $field: $type,)*
            size: Size,
            #[serde(deserialize_with = "figures::limit")]
            top_fall_speed: Option<f64>,
            rolls: bool,
            drops_through: bool,
            keeps_platform_speed: bool,
            #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "text_flag")]
            upright: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "text_slope")]
            steepest_slope: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "text_amount")]
            corner_nudge: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "text_amount")]
            air_friction: Option<f64>,
        }

        impl Tuning {
            fn new(tuning: &super::Tuning, is_text: bool) -> Self {
                let later = Later::of(tuning);
                let is_in_size = !is_text && later != Later::default();
                Self {
                    $($field: tuning.$field,)*
                    size: Size { size: tuning.size, later: is_in_size.then_some(later) },
                    top_fall_speed: tuning.top_fall_speed,
                    rolls: tuning.rolls,
                    drops_through: tuning.drops_through,
                    keeps_platform_speed: tuning.keeps_platform_speed,
                    upright: is_text.then_some(later.upright),
                    steepest_slope: later.steepest_slope.filter(|_| is_text),
                    corner_nudge: is_text.then_some(later.corner_nudge),
                    air_friction: is_text.then_some(later.air_friction),
                }
            }
        }

        impl From<Tuning> for super::Tuning {
            fn from(stored: Tuning) -> Self {
                let later = stored.size.later.unwrap_or_default();
                Self {
                    $($field: stored.$field,)*
                    size: stored.size.size,
                    top_fall_speed: stored.top_fall_speed,
                    rolls: stored.rolls,
                    drops_through: stored.drops_through,
                    keeps_platform_speed: stored.keeps_platform_speed,
                    upright: stored.upright.unwrap_or(later.upright),
                    steepest_slope: stored.steepest_slope.or(later.steepest_slope),
                    corner_nudge: stored.corner_nudge.unwrap_or(later.corner_nudge),
                    air_friction: stored.air_friction.unwrap_or(later.air_friction),
                }
            }
        }
    };
}

stored_tuning! {
    jump: Jump,
    #[serde(deserialize_with = "figures::amount")]
    acceleration: f64,
    #[serde(deserialize_with = "figures::amount")]
    braking: f64,
    #[serde(deserialize_with = "figures::amount")]
    friction: f64,
    #[serde(deserialize_with = "figures::amount")]
    top_speed: f64,
    #[serde(deserialize_with = "figures::amount")]
    turn_speed: f64,
    #[serde(deserialize_with = "figures::amount")]
    skid_speed: f64,
    #[serde(deserialize_with = "figures::amount")]
    slope_pull: f64,
    #[serde(deserialize_with = "figures::amount")]
    roll_pull_uphill: f64,
    #[serde(deserialize_with = "figures::amount")]
    roll_pull_downhill: f64,
    #[serde(deserialize_with = "figures::amount")]
    roll_friction: f64,
    #[serde(deserialize_with = "figures::amount")]
    roll_braking: f64,
    #[serde(deserialize_with = "figures::amount")]
    roll_start_speed: f64,
    #[serde(deserialize_with = "figures::amount")]
    roll_top_speed: f64,
    #[serde(deserialize_with = "figures::amount")]
    dash_speed: f64,
    #[serde(deserialize_with = "figures::amount")]
    dash_speed_per_charge: f64,
    #[serde(deserialize_with = "figures::amount")]
    slip_speed: f64,
    #[serde(with = "figures::seconds")]
    slip_lock: Time,
    #[serde(with = "figures::seconds")]
    spring_lock: Time,
    #[serde(deserialize_with = "figures::amount")]
    snap_distance: f64,
    #[serde(deserialize_with = "figures::amount")]
    head_room: f64,
    #[serde(deserialize_with = "figures::amount")]
    air_acceleration: f64,
    steer_roll_jumps: bool,
    #[serde(deserialize_with = "figures::amount")]
    air_drag: f64,
    #[serde(deserialize_with = "figures::amount")]
    air_drag_below: f64,
    #[serde(deserialize_with = "figures::amount")]
    rise_limit: f64,
    #[serde(deserialize_with = "figures::amount")]
    hurt_away: f64,
    #[serde(deserialize_with = "figures::amount")]
    hurt_up: f64,
    #[serde(deserialize_with = "figures::amount")]
    hurt_gravity: f64,
    #[serde(with = "figures::seconds")]
    ledge_grace: Time,
    #[serde(with = "figures::seconds")]
    jump_buffer: Time,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new(&super::Tuning::classic(), false)
    }
}

impl Serialize for super::Tuning {
    fn serialize<S: Serializer>(&self, file: S) -> Result<S::Ok, S::Error> {
        Tuning::new(self, file.is_human_readable()).serialize(file)
    }
}

/// The settings that the first stored tunings lack. By default all are off.
#[derive(Clone, Copy, Default, PartialEq)]
struct Later {
    upright: bool,
    steepest_slope: Option<f64>,
    corner_nudge: f64,
    air_friction: f64,
}

impl Later {
    fn of(tuning: &super::Tuning) -> Self {
        let super::Tuning { upright, steepest_slope, corner_nudge, air_friction, .. } = *tuning;
        Self { upright, steepest_slope, corner_nudge, air_friction }
    }
}

/// `[width, height]`, which in a binary format may go on with `upright` as 0 or 1, `steepest_slope`
/// as infinity if there is none, `corner_nudge` and `air_friction`.
struct Size {
    size: DVec2,
    later: Option<Later>,
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, file: S) -> Result<S::Ok, S::Error> {
        let mut numbers = Vec::from(self.size.to_array());
        if let Some(Later { upright, steepest_slope, corner_nudge, air_friction }) = self.later {
            let slope = steepest_slope.unwrap_or(f64::INFINITY);
            numbers.extend([f64::from(upright), slope, corner_nudge, air_friction]);
        }
        numbers.serialize(file)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        let is_text = file.is_human_readable();
        let numbers = Vec::<f64>::deserialize(file)?;
        let later = match numbers[..] {
            [_, _] => None,
            [_, _, upright, slope, corner_nudge, air_friction] if !is_text => Some(Later {
                upright: upright != 0.0,
                steepest_slope: (slope != f64::INFINITY)
                    .then(|| figures::check_slope(slope))
                    .transpose()?,
                corner_nudge: figures::check_amount(corner_nudge)?,
                air_friction: figures::check_amount(air_friction)?,
            }),
            _ => return Err(D::Error::custom("a size is two numbers: [width, height]")),
        };
        let size = check_size(DVec2::from_slice(&numbers)).map_err(D::Error::custom)?;
        Ok(Self { size, later })
    }
}

// Each of these reads a field that only text has, and takes nothing from a binary format.

fn text_flag<'de, D: Deserializer<'de>>(file: D) -> Result<Option<bool>, D::Error> {
    file.is_human_readable().then(|| bool::deserialize(file)).transpose()
}

fn text_amount<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f64>, D::Error> {
    file.is_human_readable().then(|| figures::amount(file)).transpose()
}

fn text_slope<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f64>, D::Error> {
    if file.is_human_readable() { figures::slope(file) } else { Ok(None) }
}
