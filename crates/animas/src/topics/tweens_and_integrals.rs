//! Moving a value: by its speed, to a place in a set time, or after a target.
//!
//! These move any [`Vector`] and turn any [`Rotation`]. That is `f32` and `f64`, your own types, and
//! glam's once the feature for its version is on. Rates are per second.
//!
//! ```
//! use animas::prelude::*;
//!
//! assert_eq!(trace(integral(10.0), [2.0, 2.0, 2.0]), [10.0, 12.0, 14.0]);
//!
//! let slide = tween(0.0, 8.0, secs(2.0), Ease::Linear);
//! assert_eq!(trace(slide, [(); 3]), [Running(0.0), Running(4.0), Done(8.0)]);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | go from one value to another in a set time | [`tween`], [`tween_rotation`] |
//! | do that with a colour, or any other type | [`tween_with`] |
//! | follow a target that moves | [`smooth`], [`smooth_rotation`], [`spring`] |
//! | move by a speed | [`integral`], [`integral_bounded`], [`integral_with_impulses`] |
//! | move by an acceleration | [`accelerate`] |
//! | integrate by another rule | [`integral_immediate`], [`integral_trapezoid`], [`integrate_by`] |
//! | measure a speed | [`derivative`] |

pub use crate::kernel::rotation::Rotation;
pub use crate::kernel::vector::{Scalar, Vector};
pub use crate::signal::follow::{smooth, smooth_rotation, spring};
pub use crate::signal::integrate::{
    accelerate, derivative, integral, integral_bounded, integral_immediate, integral_trapezoid,
    integral_with_impulses, integrate_by,
};
pub use crate::task::tween::{Ease, tween, tween_rotation, tween_with};
