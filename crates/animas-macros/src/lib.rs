//! The macros of [animas](https://docs.rs/animas). Use them through that crate.

mod derive_save;
mod digest;
mod extent;
mod names;
mod one_line;
mod outline;
mod parts;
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
/// The body means what it would as an `async fn`, or it does not compile. All of Rust's control flow
/// works, with `?`, and `.await` may stand inside any expression except a closure, a macro call or a
/// match guard. `input!()` is the current input.
///
/// A script that ends by awaiting itself runs in constant space. Two scripts can await each other
/// only through a box, and nest one box deeper on each turn; without one, the compiler reports a
/// recursive opaque type. To stay flat, let each end with the next phase, and choose in a `loop`, or
/// with `modes`.
///
/// # Clean-up and background work
///
/// `#[defer] emit(event);` emits the event when its block is left, or when the script is cut short
/// there. `#[background] task;` starts a task or a signal function that steps before the lines after
/// it, until its block is left. Give it a name to read its `output()` or to `stop()` it. These end in
/// reverse order, and a script may have 64 of them.
///
/// ```
/// # use animas::prelude::*;
/// #[script]
/// fn talk() -> impl Task<In = (), Yield = Time, Result = ()> {
///     emit("lock").await;
///     #[defer]
///     emit("unlock");
///     #[background]
///     let clock = time();
///     loop {
///         one_step(clock.output().unwrap()).await;
///     }
/// }
///
/// let steps = trace(timeout(secs(2.0), talk()).collecting::<&str>(), [(); 3]);
/// assert_eq!(steps[1].0, Running(secs(1.0)));
/// assert_eq!(Vec::from_iter(steps.iter().map(|step| step.1.join(""))), ["lock", "", "unlock"]);
/// ```
///
/// # What a script keeps
///
/// - A variable that is used after an `.await` must be `Clone + Send + Sync`, and cannot borrow
///   another variable or the input. It is kept whole, so none of its fields may have been moved out.
/// - Any other variable ends at the `.await`, as does a value with no name. If its type has a
///   `Drop`, the compiler warns: `drop` it after the `.await` to keep it, or use `#[defer]`.
/// - A script that is cut short drops its variables in reverse order, as an `async fn` does.
/// - An argument that is not `mut` is part of the program, not of its state, and is not saved.
/// - A `mut` argument that is assigned before it is read, and then saved, has the type of what is assigned
///   to it. Give a literal its suffix there, as in `lives = 3_u8`.
/// - In a `Save` script, the variables and the `input!()` that an awaited expression or a `for` loop's
///   iterator names are kept too, because a load evaluates that expression again. It must give the
///   same task for the same variables, and change nothing outside the script. A variable that it may
///   change, as in `pay(&mut gold).await`, is saved both as it was and as it became. If it only assigns
///   to one that is saved nowhere else, the compiler warns.
/// - Where the input cannot be saved, as when it borrows, the script keeps what it read instead: the
///   field in `input!().rest`, or the result of `input!().tuning().rest()`. A call that takes a closure,
///   or stands under a condition, needs a `let` first.
/// - To keep those variables and arguments, a script clones one where a line might consume it, as a
///   method of your own might. Write `(&level).height(x)` for a large one, or share it through an
///   `Arc`. Indexing, fields, `&`, `len`, `get`, `iter` and their like only borrow.
/// - A load cannot make a `&'static str`, so a `Save` script cannot keep one, in a variable or in a
///   `hold("idle")`. Use a `Cow<'static, str>`, an enum or an index, as in `say(LINES[i])`.
///
/// # Saves and edits
///
/// `load` takes a save only from the same script, apart from numbers, comments, formatting, and the
/// constants and functions that it uses. `load_patched` follows other edits, and where it would have to
/// guess, its error asks for one of these. The manual's "Shipping a patch" has the rules.
///
/// | On | Write | To say |
/// |---|---|---|
/// | the script | `#[script(was = "old")]` | its earlier name |
/// | | `#[script(restart)]` | that it starts afresh from a save that is otherwise lost |
/// | | `#[script(version = 2)]` | that `load` goes by this number instead of the body |
/// | an `.await`, or its statement or arm | `#[save(label = "ferry")]` | that it is the line with this label, or that had this short name or text |
/// | | `#[save(instead_of = "say(\"Hi\")")]` | that saves from that line or label start this one |
/// | | `#[save(fallback)]` | that saves that are otherwise lost start this one |
/// | a `let`, a `for` or an argument | `#[save(was = "old")]` | the variable's earlier name |
/// | | `#[save(default = 5)]`, `#[save(default)]` | its value where a save has none of its type |
/// | | `#[save(from = \|old: u8\| old > 0)]` | its value where a save has it with that type |
/// | | `#[save(name, was = "old")]` | which of a pattern's variables is meant |
///
/// # What a script cannot see
///
/// Other macros expand after this one, and types are not known yet. Each of these is a compile error:
///
/// | The body has | Write instead |
/// |---|---|
/// | a macro that declares an item, or binds the name of a variable of an outer block | the item or the `let` itself |
/// | a macro that hides a `break` or `continue` of a loop that waits | the jump itself |
/// | a call of the script's own bare name inside an `impl` | `Self::name(..)` or `self::name(..)` |
/// | a call of itself that is not its last act, or has other generic arguments | `.boxed()` on that call |
/// | an upper-case name that a match arm or an `if let` binds, and that is kept at an `.await` | a lower-case name |
/// | an `a += b` on other types than numbers, whose order it cannot keep | the `.await` in a `let` first |
///
/// Rust evaluates the left side of such a `+=` first. A script cannot if the left side waits, or if it is
/// reached through a call, as `*map.entry(key).or_default()` is. That is an error where the input or an
/// assigned variable would be read at the wrong time, and a warning where only a call's effects could show it.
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
/// In an edited signal, `load_patched` knows each call by its text and its `let`, and a new one starts
/// fresh. `#[signal(was = "old")]` and `#[signal(version = 2)]` work as for a [`script`](macro@script).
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
/// `load` needs a type of the same name, with the same saved fields in the same order. `load_patched`
/// goes by the fields' names, and a new part keeps the state that it was built with. Mark a renamed field
/// `#[save(was = "old")]`, and `#[save(restart)]` one that may keep that state where the save's is lost.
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
