//! Each version of glam integrates, tweens, smooths, turns and saves.

macro_rules! versions {
    ($($glam:ident: $feature:literal),*) => {$(
        #[cfg(feature = $feature)]
        mod $glam {
            use ::$glam::{DQuat, DVec2, DVec3, DVec4, Quat, Vec2, Vec3, Vec3A, Vec4};
            use animas::prelude::*;
            use animas::{smooth_rotation, tween_rotation};

            fn check<V: Vector + PartialEq + std::fmt::Debug>(one: V) {
                let two = one + one;
                assert_eq!(trace(integral(one), [one; 2]), [one, two]);
                let slide = tween(V::ZERO, two, secs(2.0), Ease::Linear);
                assert_eq!(trace(slide, [(); 3]), [Running(V::ZERO), Running(one), Done(two)]);
                assert_eq!(trace(smooth(V::ZERO, secs(1.0)), [two; 2]), [V::ZERO, one]);
            }

            #[test]
            fn every_vector_integrates_tweens_and_smooths() {
                check(Vec2::ONE);
                check(Vec3::ONE);
                check(Vec3A::ONE);
                check(Vec4::ONE);
                check(DVec2::ONE);
                check(DVec3::ONE);
                check(DVec4::ONE);
            }

            #[test]
            fn quaternions_turn_the_short_way() {
                let facing = |degrees: f64| DQuat::from_rotation_z(degrees.to_radians());
                let (from, to, halfway) = (facing(10.0), facing(330.0), facing(-10.0));
                let turn = tween_rotation(from.as_quat(), to.as_quat(), secs(2.0), Ease::Linear);
                let tweened: Quat = trace(turn, [(); 2])[1].running().unwrap();
                assert!(tweened.angle_between(halfway.as_quat()) < 0.01, "{tweened}");
                let smoothed = trace(smooth_rotation(from, secs(1.0)), [to; 2])[1];
                assert!(smoothed.angle_between(halfway) < 0.01, "{smoothed}");
            }

            #[cfg(feature = "serde")]
            fn flight() -> impl SignalFn<In = (Vec3, Quat), Out = (Vec3, Quat)> + Save {
                lift(|(velocity, _)| velocity)
                    .then(integral(Vec3::ZERO))
                    .fanout(lift(|(_, aim)| aim).then(smooth_rotation(Quat::IDENTITY, secs(1.0))))
            }

            /// A save of a flight that has gone on for a second.
            #[cfg(feature = "serde")]
            pub fn saved() -> Vec<u8> {
                let (mut flight, input) = (flight(), (Vec3::X, Quat::from_rotation_z(1.0)));
                flight.step(Tick::FIRST, input);
                flight.step(Tick::new(secs(1.0)), input);
                flight.save().unwrap()
            }

            #[cfg(feature = "serde")]
            #[test]
            fn a_save_from_any_version_goes_on() {
                for bytes in super::saves() {
                    let mut flight = flight();
                    flight.load(&bytes).unwrap();
                    let input = (Vec3::X, Quat::from_rotation_z(1.0));
                    let (place, facing) = flight.step(Tick::new(secs(1.0)), input);
                    assert_eq!(place, Vec3::X * 2.0);
                    assert!(facing.angle_between(Quat::from_rotation_z(0.75)) < 0.01, "{facing}");
                }
            }
        }
    )*

        #[cfg(all(feature = "serde", any($(feature = $feature),*)))]
        fn saves() -> Vec<Vec<u8>> {
            vec![$(#[cfg(feature = $feature)] $glam::saved()),*]
        }
    };
}

versions!(glam: "glam", glam027: "glam027", glam032: "glam032", glam033: "glam033");
