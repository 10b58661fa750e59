//! The mistakes whose message names a closure. `tests/ui` cannot pin those, since the compiler lays
//! them out by the length of the checkout's path.

use crate::scratch::Program;

#[test]
fn each_gets_one_error_on_its_line() {
    let scratch = Program::new("mistakes");
    for (source, line, words) in [
        (include_str!("until_a_closure.case.rs"), 10, "write `when(|input, output| ..)`"),
        (include_str!("namesake_in_an_impl.case.rs"), 10, "mismatched types"),
    ] {
        let errors = Vec::from_iter(scratch.build(source).into_iter().filter(|it| it.is_error));
        let [error] = &errors[..] else { panic!("{} errors, for {words}", errors.len()) };
        assert!(error.lines.contains(&line) && error.in_full.contains(words), "{}", error.in_full);
    }
}
