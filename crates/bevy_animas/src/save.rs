//! Saving a script with the seed that builds it.

use std::sync::LazyLock;

use animas::{
    Archive, At, Patched, Runner, Save, SaveData, SaveError, Shape, SignalFn, Task, Tick, Visitor,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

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
/// A load maps no `Entity` inside a seed or a script, so name other entities by ids of your own.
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
}

impl<R: Seed> Script<R> {
    /// Runs the script that `seed` builds. It can be saved.
    pub fn from_seed(seed: R) -> Self {
        let task = Runner::new(seed.clone().script());
        Self { program: Some(Program(Box::new(Seeded { task, seed }))), patched: None }
    }

    /// What deserializing this did to follow the edits made since the save.
    pub fn patched(&self) -> &Patched {
        static NOTHING: LazyLock<Patched> = LazyLock::new(Patched::default);
        self.patched.as_deref().unwrap_or(&NOTHING)
    }
}

/// The shape of what a function builds, whose type has no name.
const fn shape_built_by<R, T: Task + Save>(_: fn(R) -> T) -> Shape {
    Runner::<T>::SHAPE
}

impl<R: Seed> Save for Script<R> {
    /// The number is the version of what `visit` writes.
    const SHAPE: Shape = Shape::named("bevy_animas::Script 1").with(shape_built_by(R::script));

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        if !archive.is_loading()
            && let Some(program) = &self.program
        {
            return program.0.record(archive);
        }
        let mut slot = None;
        archive.seeded(&mut slot, |seed: R| Runner::new(seed.script()))?;
        self.program = slot.map(|(seed, task)| Program(Box::new(Seeded { task, seed })));
        self.patched = None;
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
        let mut script = Self { program: None, patched: None };
        let patched = script.load_patched(&bytes).map_err(de::Error::custom)?;
        script.patched = (!patched.changes.is_empty()).then(|| Box::new(patched));
        Ok(script)
    }
}
