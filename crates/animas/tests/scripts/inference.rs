//! Types that the compiler learns late, or from a line far from the declaration.

use std::num::Wrapping;

use super::*;

macro_rules! scripts {
    ($($save:ident)?) => {
        #[script]
        fn settled_after_two_awaits() -> impl Task<In = (), Yield = (), Result = Vec<u8>> $(+ $save)? {
            let list = Default::default();
            one_step(()).await;
            one_step(()).await;
            list
        }

        #[script]
        fn late_sums() -> impl Task<In = i32, Yield = (), Result = String> $(+ $save)? {
            let mut sums = [Wrapping(1) + Wrapping(2); 2];
            // These are not plain numbers, so the index is read before the wait.
            sums[input!() as usize] += { one_step(()).await; Wrapping(3) + Wrapping(4) };
            format!("{sums:?}")
        }
    };
}

#[cfg(feature = "serde")]
scripts!(Save);
#[cfg(not(feature = "serde"))]
scripts!();

#[test]
fn a_line_after_an_await_may_settle_a_type() {
    assert_eq!(trace(settled_after_two_awaits(), [(); 3])[2], Done(Vec::new()));
}

#[test]
fn a_compound_assignment_goes_by_a_type_that_is_known_last() {
    assert_eq!(trace(late_sums(), [0, 1])[1], Done("[10, 3]".into()));
}

#[script]
fn shifted(mut bits: u8) -> impl Task<In = (), Yield = (), Result = String> {
    bits = 200;
    one_step(()).await;
    (bits << 1).to_string()
}

#[test]
fn an_argument_that_is_assigned_before_it_is_read_keeps_its_type() {
    assert_eq!(trace(shifted(0), [(); 2])[1], Done("144".into()));
}
