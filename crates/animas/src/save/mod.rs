//! Saving a running program to bytes, and resuming it.
//!
//! | Where | Does |
//! |---|---|
//! | `write/` | writes the latest format |
//! | `read/` | reads each format |
//! | `patch/` | follows the edits that were made since the save |
//! | `encoding/`, `envelope.rs`, `outline/` | define the bytes |
//! | `variables/`, `script.rs`, `erased.rs`, `parts.rs`, `effect.rs` | are how scripts, structs and adapters take part |

mod archive;
mod boxed;
mod effect;
mod encoding;
mod envelope;
#[doc(hidden)]
mod erased;
mod error;
mod nesting;
mod outline;
mod parts;
mod patch;
mod read;
mod saved;
pub(crate) mod script;
mod shape;
#[doc(hidden)]
pub(crate) mod variables;
mod write;

use alloc::vec::Vec;

pub use archive::Archive;
pub use boxed::SaveBoxed;
pub use effect::{Acts, Effect};
pub use error::{Lost, SaveError};
pub use parts::{Field, kind};
pub use patch::{Change, ChangeKind, Patched};
use read::Edits;
pub use saved::{Blueprint, Saved};
pub use shape::Shape;
pub(crate) use support::*;

/// What the macros' code and the test kit call.
pub(crate) mod support {
    pub use super::archive::{visit, visit_optional};
    pub use super::encoding::REMAPPED;
    pub use super::erased::*;
    pub use super::read::Reader;
    pub use super::variables::backwards::Backwards;
    pub use super::variables::cursor::*;
    pub use super::variables::migrated::*;
    pub use super::variables::views::*;
    pub use super::variables::wrappers::*;
    pub use super::write::{Surveyed, Writer, has_debts, places};
}

use crate::SignalFn;

pub(crate) type Visited = Result<(), SaveError>;

/// The name of the node round a part whose `Save` is written by hand.
const HAND_WRITTEN: &str = "a hand-written part";

/// A value that can be part of a save: `Clone + Serialize + DeserializeOwned`.
///
/// A `&'static str` is not one, since a load cannot make it: keep a `Cow<'static, str>`, an enum or
/// an index. [`Save::save`] refuses a value that would not load as it was written. It cannot see what a
/// type's own `Serialize` leaves out, such as a skipped field, or that an `a..=b` inside a struct has
/// given its last item.
pub trait SaveData: Clone + serde::Serialize + serde::de::DeserializeOwned {}

impl<T: Clone + serde::Serialize + serde::de::DeserializeOwned> SaveData for T {}

/// A program whose state can be saved, and loaded in any process, even after the program is edited.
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
    /// A fingerprint of the program's structure. [`load`](Self::load) needs it to be the same.
    ///
    /// If you write this trait by hand, change the name here whenever `visit` changes.
    const SHAPE: Shape;

    /// Passes each piece of state through `archive`, which either records or replaces it.
    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError>;

    /// What [`visit`](Self::visit) does while saving, without the clone that it takes to call that.
    #[doc(hidden)]
    fn record(&self, writer: &mut Writer) -> Result<(), SaveError> {
        self.clone().visit(&mut Archive::saving(writer))
    }

    /// What [`visit`](Self::visit) does while loading.
    #[doc(hidden)]
    fn restore(&mut self, reader: &mut Reader<'_, '_>) -> Result<(), SaveError> {
        self.visit(&mut Archive::loading(reader))
    }

    /// Adds itself to the parts that run side by side. A tuple adds what it holds.
    #[doc(hidden)]
    fn add_to<'s>(&'s self, members: &mut Vec<&'s dyn AnyPart>) {
        members.push(self);
    }

    /// The same, for a load.
    #[doc(hidden)]
    fn add_mut_to<'s>(&'s mut self, members: &mut Vec<&'s mut dyn AnyPart>) {
        members.push(self);
    }

    /// The program's state as bytes.
    ///
    /// Each value but a plain number is loaded again, and compared with what was written. If it would not
    /// come back, the error is [`SaveError::Unsupported`], and names the script, the variable and the
    /// cause. The copy is then dropped, so a `Drop` of yours may run, as it does in a load.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
    /// #[serde(untagged)]
    /// enum Mood {
    ///     Idle { since: u8 },
    ///     Chase { since: u8, target: u8 },
    /// }
    ///
    /// assert!(previous(Mood::Idle { since: 1 }).save().is_ok());
    /// let refusal = previous(Mood::Chase { since: 1, target: 9 }).save().unwrap_err();
    /// assert!(refusal.to_string().contains("the field `target` is lost"));
    /// ```
    fn save(&self) -> Result<Vec<u8>, SaveError> {
        write::save(self, Self::SHAPE)
    }

    /// Replaces the program's state with one that the same program saved. The program may be fresh
    /// or running. On an error it is left as it was.
    fn load(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        let mut copy = self.clone();
        read::load(Self::SHAPE, bytes, Edits::Refuse, &mut |reader| reader.load(&mut copy))?;
        *self = copy;
        Ok(())
    }

    /// Like [`load`](Self::load), but follows the edits made to the program since the save, and
    /// reports what it moved, restarted or filled in, what it had to guess, and each emit that will now
    /// run twice or never. Where it cannot follow, it gives [`SaveError::Lost`].
    ///
    /// Load into a program that is newly built: a part that starts afresh keeps the state that it
    /// has here. A save of format 1 holds no names, so it loads only where `load` takes it.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// mod shipped {
    /// #   use animas::prelude::*;
    ///     #[script]
    ///     pub fn quest() -> impl Task<In = (), Yield = char, Result = ()> + Save {
    ///         wait(secs(1.0)).showing('a').await;
    ///         wait(secs(2.0)).showing('b').await;
    ///     }
    /// }
    ///
    /// #[script]
    /// fn quest() -> impl Task<In = (), Yield = char, Result = ()> + Save {
    ///     emit("fanfare").await;
    ///     wait(secs(1.0)).showing('a').await;
    ///     wait(secs(2.0)).showing('B').await;
    /// }
    ///
    /// let mut old = shipped::quest();
    /// old.step(Tick::FIRST, ());
    /// old.step(Tick::new(secs(2.0)), ());
    ///
    /// let mut new = quest();
    /// let report = new.load_patched(&old.save()?)?;
    /// assert!(report.has(animas::ChangeKind::Moved));
    /// assert_eq!(trace(new, [(); 2]), [Running('B'), Done(())]);
    /// # Ok::<(), SaveError>(())
    /// ```
    fn load_patched(&mut self, bytes: &[u8]) -> Result<Patched, SaveError> {
        let mut copy = self.clone();
        let patched =
            read::load(Self::SHAPE, bytes, Edits::Follow, &mut |reader| reader.load(&mut copy))?;
        *self = copy;
        Ok(patched)
    }

    /// A hash of the program's state, to compare between the peers of a rollback game.
    ///
    /// It neither clones nor test-loads, apart from cloning a part with a hand-written `Save`. The
    /// order of a `HashMap` or a `HashSet` does not count, nor that of the entries under serde's `flatten`
    /// or `tag`. That of a `Vec` or an `IndexMap` does. It may differ between releases of this crate.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let (mut ours, theirs) = (previous(0), previous(0));
    /// assert_eq!(ours.checksum()?, theirs.checksum()?);
    /// ours.step(Tick::FIRST, 1);
    /// assert_ne!(ours.checksum()?, theirs.checksum()?);
    /// # Ok::<(), SaveError>(())
    /// ```
    fn checksum(&self) -> Result<u64, SaveError> {
        write::checksum(self)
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
