//! Declares the struct behind a combinator.

use core::marker::PhantomData;

/// Gives an adapter a type parameter without storing a value of it.
pub(crate) type Phantom<T> = PhantomData<fn(T) -> T>;

/// Declares an adapter with `Clone`, `Debug` and `Save`, each bounded on its fields alone.
///
/// | A field that is | Is |
/// |---|---|
/// | `part` | a nested signal function |
/// | `template` | an unstarted copy of one, for later turns |
/// | `data` | state, which is saved |
/// | `timer` | the same, but a setting while it is in a template |
/// | `code` | fixed when the program is built, or scratch that is rewritten before it is read |
///
/// The struct's name and the order of its saved fields belong to the save format. One with no state
/// of its own leaves no trace in format 2, so a patch can add or remove it.
/// `impl Acts;` after the fields says that it emits or asks, and implements that trait.
/// After `custom_save`, fields have no kind and the adapter implements `Save` itself.
macro_rules! adapter {
    ($(#[$meta:meta])* pub struct $name:ident<$($param:ident),*> {
        $($kind:ident $field:ident: $ty:ty),* $(,)?
    } $(impl $acts:ident;)?) => {
        adapter! { custom_save $(#[$meta])* pub struct $name<$($param),*> { $($field: $ty),* } }

        #[cfg(feature = "serde")]
        impl<$($param),*> $crate::Save for $name<$($param),*>
        where
            $($ty: Clone + $crate::save::Field<$crate::save::kind::$kind>,)*
            $(Self: $crate::save::$acts,)?
        {
            const SHAPE: $crate::Shape = $crate::Shape::adapter(
                    stringify!($name),
                    false $(|| <$ty as $crate::save::Field<$crate::save::kind::$kind>>::IS_STATE)*,
                    &[$(<$ty as $crate::save::Field<$crate::save::kind::$kind>>::SHAPE),*],
                )$(.acting_if(<Self as $crate::save::$acts>::HAS_EFFECT))?;

            save_fields! {
                in (false $(|| <$ty as $crate::save::Field<$crate::save::kind::$kind>>::IS_STATE)*).then_some(stringify!($name));
                record(self, archive) {
                    $($crate::save::Field::<$crate::save::kind::$kind>::record(&self.$field, archive)?;)*
                    $(archive.effect($crate::save::$acts::effect(self));)?
                    Ok(())
                }
                load {
                    $($crate::save::Field::<$crate::save::kind::$kind>::load(&mut self.$field, archive)?;)*
                    $(archive.effect($crate::save::$acts::effect(self))?;)?
                    Ok(())
                }
            }
        }
    };
    (custom_save $(#[$meta:meta])* pub struct $name:ident<$($param:ident),*> {
        $($field:ident: $ty:ty),* $(,)?
    }) => {
        $(#[$meta])*
        #[must_use = "a signal function does nothing until it is stepped or awaited"]
        pub struct $name<$($param),*> { $($field: $ty),* }

        impl<$($param),*> Clone for $name<$($param),*> where $($ty: Clone),* {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }
        }

        impl<$($param),*> core::fmt::Debug for $name<$($param),*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Implements `SignalFn::overshoot` as that of the part in `$field`.
macro_rules! forward_overshoot {
    ($field:tt) => {
        #[inline]
        fn overshoot(&self) -> Option<$crate::Time> {
            self.$field.overshoot()
        }
    };
}

/// Implements `SignalFn::visit_parts` as a visit to the part in each `$field`, in order.
macro_rules! forward_parts {
    ($($field:tt),+) => {
        #[inline]
        fn visit_parts(&mut self, visitor: &mut $crate::Visitor<'_>) {
            $(self.$field.visit_parts(visitor);)+
        }
    };
}

/// Implements `Save`'s methods from code that saves and code that loads, in which `$archive` is a
/// `Writer` and a `Reader`.
/// After `in`, their items are those of a part with that name, if it is `Some`.
#[cfg(feature = "serde")]
macro_rules! save_fields {
    (record $($rest:tt)*) => {
        save_fields! { in None; record $($rest)* }
    };
    (in $name:expr; record($this:ident, $archive:ident) $record:block load $load:block) => {
        fn record(&$this, writer: &mut $crate::save::Writer) -> $crate::save::Visited {
            writer.node_if($name, |$archive| $record)
        }

        fn restore(&mut $this, reader: &mut $crate::save::Reader<'_, '_>) -> $crate::save::Visited {
            reader.node_if($name, |$archive| $load)
        }

        fn visit(&mut self, archive: &mut $crate::Archive<'_>) -> $crate::save::Visited {
            $crate::save::visit(self, archive)
        }
    };
}
