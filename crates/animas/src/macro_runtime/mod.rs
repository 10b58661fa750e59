//! What the macros expand to. None of it is public API.

mod checks;
mod control;
mod points;
mod script;
#[cfg(feature = "serde")]
mod script_save;
mod signal;

pub use checks::*;
pub use control::*;
pub use points::*;
pub use script::*;
pub use signal::*;

pub use crate::task::Spin;

/// The current input, directly inside a [`#[script]`](macro@crate::script).
///
/// It is the input of the step on which that line runs, and may borrow.
///
/// ```
/// # use animas::prelude::*;
/// #[script]
/// fn echo() -> impl Task<In = char, Yield = char, Result = ()> {
///     let heard = input!();
///     wait(secs(2.0)).showing(heard).await;
/// }
///
/// assert_eq!(trace(echo(), ['a', 'b', 'c']), [Running('a'), Running('a'), Done(())]);
/// ```
#[macro_export]
macro_rules! input {
    () => {
        ::core::compile_error!(
            "`input!()` works only directly in a `#[script]`; for a closure, read it into a `let` first"
        )
    };
}
