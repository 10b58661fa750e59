//! Saving a running program to bytes, and resuming it.

mod archive;
mod boxed;
mod envelope;
mod layout;
mod parts;
mod shape;

use alloc::vec::Vec;

pub use archive::Archive;
pub use boxed::SaveBoxed;
pub use envelope::SaveError;
pub use parts::{Field, kind};
pub use shape::Shape;

use crate::SignalFn;

/// A value that can be part of a save: `Clone + Serialize + DeserializeOwned`.
///
/// A `&'static str` is not one, since a load cannot make it: keep a `String`, an enum or an index.
///
/// Saves do not describe themselves, so serde's `untagged`, `tag`, `flatten` and
/// `skip_serializing_if` do not work; [`Save::save`] reports them.
pub trait SaveData: Clone + serde::Serialize + serde::de::DeserializeOwned {}

impl<T: Clone + serde::Serialize + serde::de::DeserializeOwned> SaveData for T {}

/// A program whose state can be saved, and loaded into the same program in any process.
///
/// Every combinator is `Save` when its parts are and its state is [`SaveData`]. A function that
/// returns `impl SignalFn` or `impl Task` must add `+ Save`. For your own type, derive it.
///
/// A save holds state, never code. What a program was built with (constants, closures, a script's
/// arguments that are not `mut`) comes from the program that it is loaded into.
///
/// ```
/// # use animas::prelude::*;
/// #[script]
/// fn fuse() -> impl Task<In = (), Yield = u8, Result = ()> + Save {
///     for left in [3, 2, 1] {
///         wait(secs(1.0)).showing(left).await;
///     }
/// }
///
/// let second = Tick::new(secs(1.0));
/// let mut lit = fuse();
/// lit.step(Tick::FIRST, ());
/// assert_eq!(lit.step(second, ()), Running(2));
/// let bytes = lit.save()?;
///
/// let mut resumed = fuse();
/// resumed.load(&bytes)?;
/// assert_eq!(resumed.step(second, ()), Running(1));
/// # Ok::<(), SaveError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "add `+ Save` to the return type of the function that makes it, derive `Save` for your \
            own type, or box it with `.boxed_saveable(name)`"
)]
pub trait Save: Clone {
    /// A fingerprint of the program's structure. A save loads only where this is the same.
    const SHAPE: Shape;

    /// Passes each piece of state through `archive`, which either records or replaces it.
    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError>;

    /// The program's state as bytes. They have been test-loaded before they are returned.
    fn save(&self) -> Result<Vec<u8>, SaveError> {
        let mut copy = self.clone();
        let bytes = envelope::seal(Self::SHAPE, &Archive::record(&mut copy)?);
        Archive::restore(&mut copy, envelope::open(Self::SHAPE, &bytes)?).map_err(|error| {
            SaveError::Unsupported(alloc::format!("it would not load again ({error})"))
        })?;
        Ok(bytes)
    }

    /// Replaces the program's state with a saved one. The program may be fresh or running.
    /// On an error it is left as it was.
    fn load(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        let state = envelope::open(Self::SHAPE, bytes)?;
        let mut copy = self.clone();
        Archive::restore(&mut copy, state)?;
        *self = copy;
        Ok(())
    }

    /// Like [`SignalFn::boxed`], but still saveable.
    ///
    /// A box hides which code it holds, so give each piece of code its own `name`: a save loads
    /// only into a box of the same name and shape.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let double = lift(|x: i32| x * 2).boxed_saveable("double");
    /// let mut negate = lift(|x: i32| -x).boxed_saveable("negate");
    /// assert_eq!(negate.load(&double.save()?), Err(SaveError::OtherProgram));
    /// assert_eq!(trace(negate, [1, 2]), [-1, -2]);
    /// # Ok::<(), SaveError>(())
    /// ```
    fn boxed_saveable(self, name: &str) -> SaveBoxed<Self::In, Self::Out>
    where
        Self: SignalFn + 'static,
    {
        SaveBoxed::new(name, self)
    }
}
