//! Saving a script with the seed that builds it.

mod loss;
mod relink;

use std::sync::LazyLock;

use animas::__private::{has_debts, visit_optional};
use animas::{
    Archive, At, Patched, Runner, Save, SaveData, SaveError, Shape, SignalFn, Task, Tick, Visitor,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

pub use loss::ScriptLost;
pub(crate) use loss::{Loss, report_loss, report_losses};
pub(crate) use relink::Relink;

use crate::mail::Bundled;
use crate::program::{Erased, Program};
use crate::role::Out;
use crate::{Role, Script};

/// A role whose values say which script to build, so that its scripts can be saved.
///
/// A save holds state, never code. So a [`Script`] is saved with its seed, and a load builds the
/// script from that before it restores the state. Deserializing follows the edits made to the script
/// since the save, as [`Save::load_patched`] does. To choose among scripts, make the seed an enum, and
/// `match` on it in one `#[script]`.
///
/// To name another entity in a seed or a script, use a [`Link`](crate::Link).
///
/// ```
/// use animas::{Save, Status, Task, secs, wait};
/// use bevy_animas::{Role, Script, Seed};
///
/// #[derive(Clone, bevy_reflect::TypePath, serde::Serialize, serde::Deserialize)]
/// struct Fuse { seconds: f64 }
/// # impl Role for Fuse {
/// #     type In = (); type Yield = (); type Result = (); type Components = (); type Resources = ();
/// #     fn read((): &(), (): &()) {}
/// #     fn write(_: Status<(), ()>, (): &mut ()) {}
/// # }
///
/// impl Seed for Fuse {
///     fn script(self) -> impl Task<In = (), Yield = (), Result = ()> + Save {
///         wait(secs(self.seconds))
///     }
/// }
///
/// let text = serde_json::to_string(&Script::from_seed(Fuse { seconds: 3.0 }))?;
/// let loaded: Script<Fuse> = serde_json::from_str(&text)?;
/// assert!(loaded.patched().changes.is_empty());
/// # Ok::<(), serde_json::Error>(())
/// ```
pub trait Seed: Role + SaveData {
    /// The script for this seed, not yet started.
    fn script(
        self,
    ) -> impl Task<In = Self::In, Yield = Self::Yield, Result = Self::Result> + Save + 'static;
}

struct Seeded<R, T> {
    task: Runner<T>,
    seed: R,
}

impl<R, T> Erased<R> for Seeded<R, T>
where
    R: Seed,
    T: Task<In = R::In, Yield = R::Yield, Result = R::Result> + Save + 'static,
{
    fn step(&mut self, tick: Tick<'_>, input: At<'_, R::In>) -> Out<R> {
        self.task.step(tick, input)
    }

    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.task.visit_parts(visitor);
    }

    fn duplicate(&self) -> Program<R> {
        Program(Box::new(Self { task: self.task.clone(), seed: self.seed.clone() }))
    }

    fn record(&self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        let mut slot = Some((self.seed.clone(), self.task.clone()));
        archive.seeded(&mut slot, |_| unreachable!("only a load builds"))
    }

    fn relinker(&self) -> Option<Relink<R>> {
        Some(relink::relink)
    }
}

/// What a script keeps from the load that made it.
pub(crate) struct Loaded<R: Role> {
    patched: Patched,
    pub loss: Option<Loss<R>>,
    /// Whether its lines have been shown.
    pub is_shown: bool,
    /// A clean-up that a patch leaves owing is saved as the old save's bytes, which no mapping changes.
    has_debts_by_old_ids: bool,
}

impl<R: Role> Default for Loaded<R> {
    fn default() -> Self {
        let patched = Patched::default();
        Self { patched, loss: None, is_shown: false, has_debts_by_old_ids: false }
    }
}

impl<R: Role> Clone for Loaded<R> {
    fn clone(&self) -> Self {
        Self { patched: self.patched.clone(), loss: self.loss.clone(), ..*self }
    }
}

impl<R: Seed> Script<R> {
    /// Runs the script that `seed` builds. It can be saved.
    pub fn from_seed(seed: R) -> Self {
        let task = Runner::new(seed.clone().script());
        Self { program: Some(Program(Box::new(Seeded { task, seed }))), loaded: None }
    }

    /// What deserializing this did to follow the edits made since the save.
    pub fn patched(&self) -> &Patched {
        static NOTHING: LazyLock<Patched> = LazyLock::new(Patched::default);
        self.loaded.as_ref().map_or(&NOTHING, |loaded| &loaded.patched)
    }

    pub(crate) fn try_from_save(bytes: &[u8]) -> Result<Self, SaveError> {
        let mut script = Self::default();
        let patched = script.load_patched(bytes)?;
        script.loaded.get_or_insert_default().patched = patched;
        Ok(script)
    }

    /// Refuses a save that would not load as this script stands.
    fn expect_saveable(&self) -> Result<(), SaveError> {
        let Some(loaded) = &self.loaded else { return Ok(()) };
        let cause = if loaded.loss.is_some() {
            "was lost in a load; restart or remove it when `ScriptLost` comes"
        } else if loaded.has_debts_by_old_ids && has_debts(&self.without_history())? {
            "owes a clean-up after a patch, and holds links; let it take one step first"
        } else {
            return Ok(());
        };
        Err(SaveError::Unsupported(format!("a `Script<{}>` {cause}", R::short_type_path())))
    }

    fn without_history(&self) -> Self {
        Self { program: self.program.clone(), loaded: None }
    }
}

/// The name of the events that wait, which follow the script if there are any.
const MAIL: &str = "mail 1";

/// The shape of what a function builds, whose type has no name.
const fn shape_built_by<R, T: Task + Save>(_: fn(R) -> T) -> Shape {
    Runner::<T>::SHAPE
}

impl<R: Seed> Save for Script<R> {
    /// The number is the version of what `visit` writes.
    const SHAPE: Shape = Shape::named("bevy_animas::Script 1").with(shape_built_by(R::script));

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        if !archive.is_loading() {
            self.expect_saveable()?;
            if let Some(Program(program)) = &self.program {
                program.record(archive)?;
                let mail = program.mailbox().map(|mailbox| mailbox.bundled());
                return visit_optional(MAIL, &mut mail.transpose()?.flatten(), archive);
            }
        }
        let mut slot = None;
        archive.seeded(&mut slot, |seed: R| Runner::new(seed.script()))?;
        self.program = slot.map(|(seed, task)| Program(Box::new(Seeded { task, seed })));
        self.loaded = Some(Box::default());

        let mut mail: Option<Vec<Bundled>> = None;
        visit_optional(MAIL, &mut mail, archive)?;
        for bundle in mail.unwrap_or_default() {
            if let Some(mailbox) = self.mailbox() {
                mailbox.add_bundle(bundle);
            }
        }
        Ok(())
    }
}

impl<R: Seed> Serialize for Script<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, R: Seed> Deserialize<'de> for Script<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Vec::<u8>::deserialize(deserializer)?;
        Self::try_from_save(&bytes).map_err(de::Error::custom)
    }
}
