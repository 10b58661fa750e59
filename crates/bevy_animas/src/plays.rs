//! Roles that need no wiring of their own.

use std::any::{Any, type_name};
use std::fmt;
use std::marker::PhantomData;

use animas::{At, Data, Done, Running, Save, SaveData, Status, Task};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_ecs::system::SystemParamItem;
use bevy_reflect::TypePath;

use crate::{Role, Seed};

/// A [`Seed`] that is wired to the world as another role is. It is a [`Role`] in its own right, with
/// its own plugin and its own [`Script`](crate::Script) component.
///
/// The wiring can be a role of yours, which many seeds then share, or [`Drives`], or `()` for a
/// script with no input and no output. The [crate's page](crate) has an example.
pub trait Plays: TypePath + SaveData + Send + Sync {
    /// The role whose input and output it has.
    type Role: Role;

    /// The script for this seed, not yet started.
    fn script(
        self,
    ) -> impl Task<
        In = <Self::Role as Role>::In,
        Yield = <Self::Role as Role>::Yield,
        Result = <Self::Role as Role>::Result,
    > + Save
    + 'static;
}

#[diagnostic::do_not_recommend]
impl<P: Plays> Role for P {
    type In = <P::Role as Role>::In;
    type Yield = <P::Role as Role>::Yield;
    type Result = <P::Role as Role>::Result;
    type Components = <P::Role as Role>::Components;
    type Resources = <P::Role as Role>::Resources;

    #[inline]
    fn read<'a>(
        components: &'a QueryItem<'_, '_, Self::Components>,
        resources: &'a SystemParamItem<'_, '_, Self::Resources>,
    ) -> At<'a, Self::In> {
        <P::Role as Role>::read(components, resources)
    }

    #[inline]
    fn write(
        status: Status<Self::Yield, Self::Result>,
        components: &mut QueryItem<'_, '_, Self::Components>,
    ) {
        <P::Role as Role>::write(status, components);
    }
}

#[diagnostic::do_not_recommend]
impl<P: Plays> Seed for P {
    fn script(
        self,
    ) -> impl Task<In = Self::In, Yield = Self::Yield, Result = Self::Result> + Save + 'static {
        Plays::script(self)
    }
}

/// The role of a script that only emits, asks and receives.
impl Role for () {
    type In = ();
    type Yield = ();
    type Result = ();
    type Components = ();
    type Resources = ();

    fn read((): &(), (): &()) {}

    fn write(_: Status<(), ()>, (): &mut ()) {}
}

/// The role of a script whose input is the component `C` of its entity, and which yields that
/// component's next value. It ends with an `R`. If that is a `C` too, as a tween's is, it is stored.
pub struct Drives<C, R = ()>(PhantomData<fn() -> (C, R)>);

impl<C: Component<Mutability = Mutable> + Clone, R: Data + 'static> Role for Drives<C, R> {
    type In = C;
    type Yield = C;
    type Result = R;
    type Components = &'static mut C;
    type Resources = ();

    #[inline]
    fn read<'a>(
        component: &'a QueryItem<'_, '_, Self::Components>,
        (): &'a SystemParamItem<'_, '_, Self::Resources>,
    ) -> At<'a, Self::In> {
        C::clone(component)
    }

    #[inline]
    fn write(status: Status<C, R>, component: &mut QueryItem<'_, '_, Self::Components>) {
        match status {
            Running(next) => **component = next,
            Done(result) => {
                if let Some(last) = (&result as &dyn Any).downcast_ref::<C>() {
                    **component = last.clone();
                }
            }
        }
    }
}

/// By hand, so that `C` and `R` need none. No save holds it, since `Drives` is not a seed.
impl<C: 'static, R: 'static> TypePath for Drives<C, R> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<Self>().trim_start_matches(concat!(module_path!(), "::"))
    }
}

impl<C, R> fmt::Debug for Drives<C, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Drives")
    }
}
