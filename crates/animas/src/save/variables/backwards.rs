//! The variables of an await, held in the order that Rust drops them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{VariableReader, VariableWriter, Variables};
use crate::save::{SaveError, Visited};

/// A tuple of variables with the latest first, so that it drops them as their scope would. They are
/// saved with the earliest first.
#[derive(Clone)]
pub struct Backwards<T>(pub T);

/// Reverses the names, and then implements the traits for a tuple of that length.
macro_rules! backwards {
    ([$($forward:ident)*] [$($backward:ident)*] $next:ident $($rest:ident)*) => {
        backwards!([$($forward)* $next] [$next $($backward)*] $($rest)*);
    };
    ([$($forward:ident)*] [$($backward:ident)*]) => {
        #[allow(non_snake_case, unused_variables)]
        impl<$($forward: Variables),*> Variables for Backwards<($($backward,)*)> {
            fn record(&self, writer: &mut VariableWriter<'_>) -> Visited {
                let Self(($($backward,)*)) = self;
                $($forward.record(writer)?;)*
                Ok(())
            }

            #[inline]
            fn read(reader: &mut VariableReader<'_, '_>) -> Result<Self, SaveError> {
                let ($($forward,)*) = Variables::read(reader)?;
                Ok(Self(($($backward,)*)))
            }
        }

        #[allow(non_snake_case)]
        impl<$($forward: Serialize),*> Serialize for Backwards<($($backward,)*)> {
            fn serialize<To: Serializer>(&self, serializer: To) -> Result<To::Ok, To::Error> {
                let Self(($($backward,)*)) = self;
                ($($forward,)*).serialize(serializer)
            }
        }

        #[allow(non_snake_case)]
        impl<'de, $($forward: Deserialize<'de>),*> Deserialize<'de> for Backwards<($($backward,)*)> {
            fn deserialize<From: Deserializer<'de>>(deserializer: From) -> Result<Self, From::Error> {
                let ($($forward,)*) = Deserialize::deserialize(deserializer)?;
                Ok(Self(($($backward,)*)))
            }
        }
    };
    ($($part:ident)*) => {
        backwards!([] [] $($part)*);
    };
}

with_tuples!(backwards);
