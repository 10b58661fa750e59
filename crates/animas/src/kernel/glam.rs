//! glam's vectors and quaternions, in each version that has a feature.

macro_rules! versions {
    ($($glam:ident: $feature:literal),*) => {$(
        #[cfg(feature = $feature)]
        mod $glam {
            use ::$glam::{DQuat, DVec2, DVec3, DVec4, Quat, Vec2, Vec3, Vec3A, Vec4};

            versions!(@vectors f32: Vec2, Vec3, Vec3A, Vec4);
            versions!(@vectors f64: DVec2, DVec3, DVec4);
            versions!(@quaternion f32: Quat);
            versions!(@quaternion f64: DQuat);
        }
    )*};
    (@vectors $float:ty: $($vector:ty),*) => {$(
        impl crate::Vector for $vector {
            type Scalar = $float;
            const ZERO: Self = Self::ZERO;
        }
    )*};
    (@quaternion $float:ty: $quaternion:ty) => {
        impl crate::Rotation for $quaternion {
            #[inline]
            fn turned_toward(self, target: Self, fraction: f64) -> Self {
                self.slerp(target, fraction as $float).normalize()
            }
        }
    };
}

versions!(glam: "glam", glam027: "glam027", glam032: "glam032", glam033: "glam033");
