//! What can be turned by the short way.

use core::f64::consts::TAU;

/// A facing: an angle in radians (`f32` or `f64`), glam's quaternions (with the feature for its
/// version), or yours.
///
/// ```
/// use animas::Rotation;
///
/// let halfway = 350_f64.to_radians().turned_toward(30_f64.to_radians(), 0.5);
/// assert_eq!(halfway.to_degrees().round(), 370.0);
/// ```
pub trait Rotation: Copy + Send + Sync {
    /// This facing, turned by `fraction` of the short way to `target`. An angle is not wrapped, so
    /// it moves without a jump.
    #[must_use]
    fn turned_toward(self, target: Self, fraction: f64) -> Self;
}

impl Rotation for f64 {
    #[inline]
    fn turned_toward(self, target: Self, fraction: f64) -> Self {
        self + libm::remainder(target - self, TAU) * fraction
    }
}

impl Rotation for f32 {
    #[inline]
    fn turned_toward(self, target: Self, fraction: f64) -> Self {
        f64::from(self).turned_toward(target.into(), fraction) as Self
    }
}
