//! How one kind of script is wired to the world.

use animas::{At, Data, Input, Status};
use bevy_ecs::query::{IterQueryData, QueryItem};
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem};
use bevy_reflect::TypePath;

/// One kind of script, such as a guard's or a cutscene: its types, and where in the world its input
/// comes from and its output goes.
///
/// Any number of scripts can share a role, and an entity can have one script of each role. The
/// simplest need no wiring of their own: see [`Plays`](crate::Plays).
///
/// ```
/// use animas::Status;
/// use bevy_animas::Role;
/// use bevy_ecs::prelude::*;
///
/// #[derive(Resource)]
/// struct Night(bool);
///
/// #[derive(Component, bevy_reflect::TypePath)]
/// struct Lamp { is_lit: bool }
///
/// impl Role for Lamp {
///     type In = bool;
///     type Yield = bool;
///     type Result = ();
///     type Components = &'static mut Lamp;
///     type Resources = Res<'static, Night>;
///
///     fn read(_: &Mut<Lamp>, night: &Res<Night>) -> bool {
///         night.0
///     }
///
///     fn write(status: Status<bool, ()>, lamp: &mut Mut<Lamp>) {
///         lamp.is_lit = status.running().unwrap_or(false);
///     }
/// }
/// ```
pub trait Role: TypePath + Send + Sync + Sized + 'static {
    /// The script's input.
    type In: Input + 'static;
    /// What it outputs while it runs.
    type Yield: Data + 'static;
    /// What it ends with.
    type Result: Data + 'static;
    /// What is read and written on the script's own entity, as in a `Query`:
    /// `(&'static Health, &'static mut Transform)`.
    ///
    /// A script whose entity lacks any of them stands still, and the first such is logged as a
    /// warning.
    type Components: IterQueryData + 'static;
    /// What is read from the rest of the world, as a system's parameters: `Res<'static, Alarm>`, a
    /// read-only `Query`, a tuple of those, or `()`. A query that reads what `Components` writes needs
    /// the filter `Without<Script<Self>>`.
    type Resources: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static;

    /// The input for one step, which may borrow.
    fn read<'a>(
        components: &'a QueryItem<'_, '_, Self::Components>,
        resources: &'a SystemParamItem<'_, '_, Self::Resources>,
    ) -> At<'a, Self::In>;

    /// Stores the output of one step. The last is `Done`, which for a tween holds its end value.
    fn write(
        status: Status<Self::Yield, Self::Result>,
        components: &mut QueryItem<'_, '_, Self::Components>,
    );
}

/// What a step of a role's script gives.
pub(crate) type Out<R> = Status<<R as Role>::Yield, <R as Role>::Result>;
