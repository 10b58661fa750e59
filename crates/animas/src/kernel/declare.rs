//! Declares the struct behind a combinator.

use core::marker::PhantomData;

/// Ties a type parameter to an adapter without storing a value of it.
pub(crate) type Tie<T> = PhantomData<fn(T) -> T>;

/// Declares an adapter with `Clone`, `Debug` and `Save`, each bounded on its fields alone.
///
/// A field is a `part` (a nested signal function), `data` (state, which is saved) or `code`
/// (fixed when the program is built, or scratch that is rewritten before it is read).
/// The struct's name and the order of its saved fields belong to the save format.
/// After `custom_save`, fields have no kind and the adapter implements `Save` itself.
macro_rules! adapter {
    ($(#[$meta:meta])* pub struct $name:ident<$($param:ident),*> {
        $($kind:ident $field:ident: $ty:ty),* $(,)?
    }) => {
        adapter! { custom_save $(#[$meta])* pub struct $name<$($param),*> { $($field: $ty),* } }

        #[cfg(feature = "serde")]
        impl<$($param),*> $crate::Save for $name<$($param),*>
        where
            $($ty: Clone + $crate::save::Field<$crate::save::kind::$kind>),*
        {
            const SHAPE: $crate::Shape = $crate::Shape::named(stringify!($name))
                $(.with_some(<$ty as $crate::save::Field<$crate::save::kind::$kind>>::SHAPE))*;

            fn visit(&mut self, archive: &mut $crate::Archive<'_>) -> Result<(), $crate::SaveError> {
                $($crate::save::Field::<$crate::save::kind::$kind>::visit(&mut self.$field, archive)?;)*
                Ok(())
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
