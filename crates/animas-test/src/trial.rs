//! Running a check for a search: a panic becomes a failure, and prints nothing.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::Failure;

/// Why a check is run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Only to learn whether it fails.
    Search,
    /// For the failure that the user will see. A panic prints its place and backtrace as usual.
    Report,
}

thread_local! {
    static SEARCHING: Cell<bool> = const { Cell::new(false) };
    /// The tick that a trace is in the middle of recording. A panic leaves it set.
    static RECORDING: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Whether any failure on this thread will be thrown away unread.
pub(crate) fn is_searching() -> bool {
    SEARCHING.get()
}

/// Runs `step`, so that a panic in it is put down to `tick`.
pub(crate) fn at_tick<O>(tick: usize, step: impl FnOnce() -> O) -> O {
    let outer = RECORDING.replace(Some(tick));
    let output = step();
    RECORDING.set(outer);
    output
}

/// Runs `check`, and turns a panic into a failure.
pub(crate) fn attempt(
    purpose: Purpose,
    check: impl FnOnce() -> Result<(), Failure>,
) -> Result<(), Failure> {
    silence_searches();
    let was_searching = SEARCHING.replace(is_searching() || purpose == Purpose::Search);
    let outer_tick = RECORDING.take();
    let outcome = panic::catch_unwind(AssertUnwindSafe(check));
    SEARCHING.set(was_searching);
    let tick = RECORDING.replace(outer_tick);
    outcome.unwrap_or_else(|payload| {
        let place = tick.map(|tick| format!(" at tick {tick}")).unwrap_or_default();
        let report = format!("it panics{place}: {}\n", message_of(&*payload));
        Err(Failure::new(tick.unwrap_or(0), report))
    })
}

/// Shrinking may panic thousands of times. Panics outside a search still go to the former hook.
fn silence_searches() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let former = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_searching() {
                former(panic);
            }
        }));
    });
}

fn message_of(payload: &dyn Any) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("(no message)")
}
