//! A save belongs to the program that made it.

use animas::prelude::*;

macro_rules! version {
    ($name:ident: $first:ident, $second:ident; $x:ident, $s:ident) => {
        mod $name {
            use super::*;

            #[derive(Clone, Default, Save)]
            pub struct Body {
                $first: f32,
                $second: f32,
            }

            #[script]
            pub fn slide(
                mut $first: f32,
                mut $second: f32,
            ) -> impl Task<In = (), Yield = f32, Result = Never> + Save {
                loop {
                    one_step($x).await;
                    ($x, $s) = ($x + $s, $s / 2.0);
                }
            }
        }
    };
}
version!(old: x, s; x, s);
version!(new: s, x; x, s);

#[test]
fn swapped_arguments_or_fields_do_not_load_as_each_other() {
    let (script, body) = (old::slide(1.0, 2.0).save(), old::Body::default().save());
    assert_eq!(new::slide(2.0, 1.0).load(&script.unwrap()), Err(SaveError::OtherProgram));
    assert_eq!(new::Body::default().load(&body.unwrap()), Err(SaveError::OtherProgram));
}
