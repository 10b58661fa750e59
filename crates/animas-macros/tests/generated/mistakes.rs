//! The mistakes whose message names a closure. `tests/ui` cannot pin those, since the compiler lays
//! them out by the length of the checkout's path.

use crate::scratch::Program;

const UNTIL_A_CLOSURE: &[&str] = &[
    "error[E0277]: `{closure@src/main.rs:10:11: 10:26}` is not a signal function",
    "--> src/main.rs:10:11",
    "the trait `SignalFn` is not implemented for closure",
    "note: make one from a value with `constant(..)`, or from a closure with `lift(..)`",
    "note: for the event of an `until` or an `abort_when`, write `when(|input, output| ..)`",
    "note: required by a bound in `animas::until`",
];

const NAMESAKE_IN_AN_IMPL: &[&str] = &[
    "error[E0308]: mismatched types",
    "--> src/main.rs:10:5",
    "the expected opaque type",
    "expected opaque type, found `Sealed<",
    "because of return type",
];

#[test]
fn each_gets_one_error_on_its_line() {
    let scratch = Program::new("mistakes");
    for (source, phrases) in [
        (include_str!("until_a_closure.case.rs"), UNTIL_A_CLOSURE),
        (include_str!("namesake_in_an_impl.case.rs"), NAMESAKE_IN_AN_IMPL),
    ] {
        let errors = Vec::from_iter(scratch.build(source).into_iter().filter(|it| it.is_error));
        let [error] = &errors[..] else { panic!("{} errors, for {}", errors.len(), phrases[0]) };
        assert!(error.lines.contains(&10));
        for phrase in phrases {
            assert!(error.in_full.contains(phrase), "no {phrase:?} in\n{}", error.in_full);
        }
    }
}

#[test]
fn scripts_that_await_each_other_each_get_the_error_that_the_manual_names() {
    let messages = Program::new("circle").build(include_str!("scripts_await_each_other.case.rs"));
    let errors = Vec::from_iter(messages.iter().filter(|message| message.is_error));
    assert_eq!(errors.len(), 3);
    assert!(errors.iter().all(|error| error.in_full.contains("recursive opaque type")));
}
