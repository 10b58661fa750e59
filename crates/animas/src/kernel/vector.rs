//! What can be integrated.

use core::ops::{Add, Div, Mul, Sub};

/// A quantity that can be added and scaled: `f32`, `f64`, glam's vectors (with the feature for
/// its version), or yours.
///
/// ```
/// # use animas::prelude::*;
/// # use std::ops::{Add, Mul, Sub};
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Metres(f32);
/// # impl Add for Metres { type Output = Self; fn add(self, o: Self) -> Self { Self(self.0 + o.0) } }
/// # impl Sub for Metres { type Output = Self; fn sub(self, o: Self) -> Self { Self(self.0 - o.0) } }
/// # impl Mul<f32> for Metres { type Output = Self; fn mul(self, k: f32) -> Self { Self(self.0 * k) } }
/// // ... with `Add`, `Sub` and `Mul<f32>`, and then:
/// impl Vector for Metres {
///     type Scalar = f32;
///     const ZERO: Self = Metres(0.0);
/// }
///
/// assert_eq!(trace(integral(Metres(1.0)), [Metres(2.0); 2]), [Metres(1.0), Metres(3.0)]);
/// ```
#[doc(alias = "VectorSpace")]
pub trait Vector:
    Copy
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<<Self as Vector>::Scalar, Output = Self>
{
    /// What it is scaled by.
    type Scalar: Scalar;
    /// The vector that adds nothing.
    const ZERO: Self;
}

/// `f32` or `f64`.
pub trait Scalar: Vector<Scalar = Self> + Div<Output = Self> + PartialOrd + sealed::Float {}

mod sealed {
    pub trait Float: core::fmt::Debug {
        fn from_f64(value: f64) -> Self;
    }
}

/// `vector * factor`, at the vector's own precision.
#[inline]
pub(crate) fn scale<V: Vector>(vector: V, factor: f64) -> V {
    vector * <V::Scalar as sealed::Float>::from_f64(factor)
}

macro_rules! scalars {
    ($($float:ty),*) => {$(
        impl Scalar for $float {}

        impl sealed::Float for $float {
            #[inline]
            fn from_f64(value: f64) -> Self {
                value as $float
            }
        }

        impl Vector for $float {
            type Scalar = Self;
            const ZERO: Self = 0.0;
        }
    )*};
}

scalars!(f32, f64);
