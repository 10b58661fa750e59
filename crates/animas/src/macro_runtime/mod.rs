//! What the macros expand to. None of it is public API.

mod answers;
mod backgrounds;
mod checks;
mod control;
#[cfg(feature = "serde")]
mod input_chains;
mod kept;
mod points;
mod questions;
#[cfg(feature = "serde")]
mod save_points;
#[cfg(feature = "serde")]
mod save_questions;
#[cfg(feature = "serde")]
mod save_script;
mod script;
mod sealed;
mod signal;
mod views;

pub use answers::*;
pub use backgrounds::*;
pub use checks::*;
pub use control::*;
#[cfg(feature = "serde")]
pub use input_chains::*;
pub use kept::*;
pub use points::*;
pub use questions::*;
pub use script::*;
pub use sealed::*;
pub use signal::*;
pub use views::*;

/// The methods that a script's code finds where the inherent ones do not apply.
pub mod fallbacks {
    pub use super::{AlreadyRefused as _, AsItIs as _, NotKnown as _, Otherwise as _};
    #[cfg(feature = "serde")]
    pub use super::{PartIsNotSaved as _, PartIsSaved as _};
}

pub use crate::kernel::description::*;
#[cfg(feature = "serde")]
pub use crate::save::support::*;
pub use crate::task::InstantSwitches;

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
