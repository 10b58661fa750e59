//! The macros of [animas](https://docs.rs/animas). Use them through that crate.

mod derive_save;
mod digest;
mod names;
mod one_line;
mod outline;
mod script;
mod signal;
mod signature;
mod syntax;
mod tokens;

use proc_macro::TokenStream;

/// Turns a function that awaits tasks into a task, which can be cloned, watched and saved in
/// mid-flight.
///
/// The function returns `impl Task<In = I, Yield = Y, Result = R>`, plus `Save` if it is to be
/// saved. Every task that it awaits reads `I` and yields `Y`. The code between two awaits takes no
/// time: when a task ends, the next one starts on the same step, with the same input.
///
/// ```
/// # use animas::prelude::*;
/// #[script]
/// fn countdown(from: u32) -> impl Task<In = bool, Yield = u32, Result = &'static str> {
///     for left in (1..=from).rev() {
///         if input!() {
///             return "aborted";
///         }
///         wait(secs(1.0)).showing(left).await;
///     }
///     "lift-off"
/// }
///
/// assert_eq!(trace(countdown(2), [false; 3]), [Running(2), Running(1), Done("lift-off")]);
/// assert_eq!(trace(countdown(2), [false, true]), [Running(2), Done("aborted")]);
/// ```
///
/// All of Rust's control flow works, with `?`, and `.await` may stand inside any expression except a
/// closure, a macro call or a match guard. `input!()` is the current input. A script that ends by
/// awaiting itself runs in constant space. Two scripts can await each other only through a box, and
/// nest one box deeper on each turn. To stay flat, let each end with the next phase, and choose in a
/// `loop`, or with `modes`.
///
/// # What a script keeps
///
/// - A variable that is used after an `.await` must be `Clone + Send + Sync`, and cannot borrow
///   another variable or the input. The rest are dropped at the `.await`.
/// - An argument that is not `mut` is part of the program, not of its state: it is not saved, and
///   is cloned for each stretch of code that names it. Share a large one through an `Arc`.
/// - In a `Save` script, the variables that an awaited expression or a `for` loop's iterator names
///   are kept too, because a load evaluates that expression again. It must depend on nothing else:
///   a `HashMap` comes back from a load in another order, so loop over a `BTreeMap` instead.
/// - Nothing that is `Save` can keep a `&'static str`, as `hold("idle")` would, or
///   `for line in ["a", "b"]` round an `.await`. The compiler says "implementation of `Deserialize` is
///   not general enough". Keep an enum or an index, or pass the text to a script as an argument.
/// - A variable is kept whole, so none of its fields may have been moved out.
///
/// # Saves and edits
///
/// A save knows a script by its name and its body, apart from numbers, brackets that only group,
/// comments, formatting, and the constants and functions that it uses. Any other edit makes old saves
/// refuse to load. With `#[script(version = 1)]` they go by that number
/// instead of the body, so you can mend a script and keep your players' saves. They are still refused
/// if the awaited combinators or the types of the kept variables change. It is then up to you to
/// raise the number when the saved state changes its meaning, as when two like awaits swap places.
///
/// A load runs your awaited expression on the saved variables. If you shorten a table that a saved
/// index points into, look it up with `get`, or give the script a new version.
///
/// # What a script cannot see
///
/// A call by the script's own bare name is taken for recursion; from an associated function, call a
/// free function of the same name as `self::name(..)`. A variable that is a method's receiver is read
/// after any `.await` in that method's arguments. Declare a struct, an enum or a static at the top of
/// the script, not in an inner block that waits.
///
/// Other macros expand after this one. A macro cannot hide a `return`, a `?`, or a `break` or
/// `continue` of a loop that waits, and a `macro_rules!` in the body must be passed the variables
/// that it uses. Write `if cfg!(..)` instead of `#[cfg(..)]` on a statement that waits or jumps.
#[proc_macro_attribute]
pub fn script(arguments: TokenStream, item: TokenStream) -> TokenStream {
    signature::expand_fn(signature::Kind::Script, arguments.into(), item.into(), script::expand)
        .into()
}

/// Writes a signal function as a closure over one sample, in which `sf.on(x)` is the output of the
/// signal function `sf` for the signal `x`.
///
/// The function returns `impl SignalFn<In = I, Out = O>`, plus `Save` if it is to be saved, and ends
/// with the closure. Each `.on(..)` has its own state, built once when the function is called.
/// `.on()` passes `()`, and `.on(a, b)` passes `(a, b)`.
///
/// ```
/// # use animas::prelude::*;
/// #[signal]
/// fn odometer() -> impl SignalFn<In = (f32, bool), Out = f32> {
///     |(speed, engaged)| if engaged { integral(0.0).on(speed) } else { -1.0 }
/// }
///
/// let inputs = [true, true, false, true].map(|engaged| (2.0, engaged));
/// assert_eq!(trace(odometer(), inputs), [0.0, 2.0, -1.0, 4.0]);
/// ```
///
/// Under `if` or `match`, a call starts when it is first reached, and is frozen while it is not.
/// It cannot stand in a loop or a closure.
///
/// `#[signal(version = 1)]` keeps saves valid across edits, as it does for a [`script`](macro@script).
///
/// # Feedback
///
/// The input of a `#[rec] let` may name variables that are defined below it. Its signal function
/// must be `Decoupled`, as integrals and delays are.
///
/// ```
/// # use animas::prelude::*;
/// #[signal]
/// fn oscillator(k: f64) -> impl SignalFn<In = (), Out = f64> {
///     |()| {
///         #[rec]
///         let x = integral(1.0).on(v);
///         let v = integral(0.0).on(-k * x);
///         x
///     }
/// }
///
/// assert_eq!(trace(oscillator(0.5), [(); 4]), [1.0, 1.0, 0.5, -0.5]);
/// ```
#[proc_macro_attribute]
#[doc(alias("proc", "rec"))]
pub fn signal(arguments: TokenStream, item: TokenStream) -> TokenStream {
    signature::expand_fn(signature::Kind::Signal, arguments.into(), item.into(), signal::expand)
        .into()
}

/// Makes your own signal function saveable.
///
/// Each field is saved through serde, unless it is marked `#[save(part)]` (a nested signal function)
/// or `#[save(skip)]` (fixed when the program is built). An enum is saved whole, through serde.
/// A save loads only into a type of the same name, with the same saved fields in the same order.
///
/// ```
/// # use animas::{adapters::Edge, prelude::*};
/// #[derive(Clone, Save)]
/// struct Score {
///     total: u32,
///     #[save(part)]
///     press: Edge,
///     #[save(skip)]
///     points: u32,
/// }
///
/// let mut score = Score { total: 0, press: edge(), points: 10 };
/// score.load(&Score { total: 30, press: edge(), points: 5 }.save()?)?;
/// assert_eq!((score.total, score.points), (30, 10));
/// # Ok::<(), SaveError>(())
/// ```
#[proc_macro_derive(Save, attributes(save))]
pub fn derive_save(item: TokenStream) -> TokenStream {
    syn::parse(item)
        .and_then(derive_save::expand)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
