//! A number that still fits its new type loads as it is.

use std::fmt::Debug;

use animas::SaveData;

use super::*;

/// What a patched load makes of `saved` in a program that holds a `New`, or why it is lost.
fn as_type<New>(saved: impl SaveData + Send + Sync + 'static) -> Result<New, String>
where
    New: SaveData + Default + Debug + Send + Sync + 'static,
{
    let bytes = previous(saved).save().unwrap();
    let mut new = previous(New::default());
    assert_eq!(new.load(&bytes), Err(SaveError::OtherProgram), "a strict load takes no other type");
    match new.load_patched(&bytes) {
        Ok(_) => Ok(new.step(Tick::FIRST, New::default())),
        Err(SaveError::Lost(lost)) => Err(lost.cause),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn an_integer_goes_by_its_value() {
    assert_eq!(as_type(500_u32), Ok(500_u64));
    assert_eq!(as_type(255_i64), Ok(u8::MAX));
    assert_eq!(as_type(-128_i128), Ok(i8::MIN));
    assert_eq!(as_type(i128::MAX), Ok(u128::MAX / 2));
    assert_eq!(as_type(vec![(1_u8, Some(2_i8))]), Ok(vec![(1_usize, Some(2_u16))]));
    assert_eq!(
        as_type::<u8>(256_u32).unwrap_err(),
        "the save has a `u32` of 256 where there is now a `u8`"
    );
    assert!(as_type::<u128>(-1_i8).unwrap_err().contains("an `i8` of -1"));
    assert!(as_type::<i128>(u128::MAX).is_err());
}

#[test]
fn a_float_takes_only_what_it_holds_exactly() {
    assert_eq!(as_type(0.1_f32), Ok(f64::from(0.1_f32)));
    assert_eq!(as_type(0.5_f64), Ok(0.5_f32));
    assert_eq!(as_type(f64::NEG_INFINITY), Ok(f32::NEG_INFINITY));
    assert!(as_type::<f32>(f64::NAN).unwrap().is_nan());
    assert!(as_type::<f32>(0.1_f64).unwrap_err().contains("an `f64` of 0.1"));
    assert!(as_type::<f32>(1e300_f64).is_err());

    assert_eq!(as_type(0_u8), Ok(0.0_f32));
    assert_eq!(as_type(-16_777_216_i32), Ok(-16_777_216.0_f32));
    assert_eq!(as_type(i128::MIN), Ok(-(2.0_f64.powi(127))));
    assert_eq!(as_type((1_u64 << 53) - 1), Ok(9_007_199_254_740_991.0_f64));
    assert!(as_type::<f32>(16_777_217_u32).is_err());
    assert!(as_type::<f64>((1_u64 << 53) + 1).is_err());
    assert!(as_type::<f64>(u128::MAX).is_err());
}

#[test]
fn nothing_else_becomes_a_number() {
    assert!(as_type::<u32>(3.0_f32).unwrap_err().contains("an `f32` of 3.0"));
    assert!(as_type::<u32>('a').is_err());
    assert!(as_type::<u32>(true).is_err());
    assert!(as_type::<Time>(30_u32).is_err(), "30 frames are not 30 nanoseconds");
}

#[test]
fn a_variable_and_a_field_widen_with_no_annotation() {
    macro_rules! purse {
        ($number:ty, $value:literal) => {
            quest!(with {
                #[derive(Clone, Serialize, Deserialize)]
                struct Gold($number);
            } {
                let (kills, gold): ($number, Gold) = ($value, Gold($value));
                say("a").await;
                say("b").await;
                one_step(format!("{kills}/{}", gold.0)).await;
            })
        };
    }
    follows(purse!(u32, 500), purse!(u64, 0), "b 500/500", &[]);
    loses(purse!(u32, 500), purse!(u8, 0), "a `u32` of 500 where there is now a `u8`", "");
}
