//! What an adapter that emits or asks declares about itself, so that a load neither repeats nor
//! forgets it.

use alloc::borrow::Cow;
use alloc::string::String;
use core::any::Any;

use super::encoding::Tag;
use super::shape::hash_of;
use crate::Data;
use crate::kernel::debts::Debt;

/// An adapter that emits or asks.
pub trait Acts {
    const HAS_EFFECT: bool = true;

    fn effect(&self) -> Effect<'_>;
}

/// How far it has got.
#[derive(Clone, Copy)]
pub enum Effect<'a> {
    Emit { event: &'a dyn AnyEvent, is_sent: bool },
    CleanUp { event: &'a dyn AnyEvent, is_owed: bool },
    Request { is_answered: bool },
}

impl Effect<'_> {
    /// What a save holds of it, if anything.
    pub(super) fn tag(self) -> Option<Tag> {
        match self {
            Self::Emit { is_sent, .. } => is_sent.then_some(Tag::Acted),
            Self::CleanUp { is_owed, .. } => is_owed.then_some(Tag::Owed),
            Self::Request { is_answered } => is_answered.then_some(Tag::Answered),
        }
    }

    /// A hash of its event, or 0.
    pub(super) fn hint(self) -> u32 {
        match self {
            Self::Emit { event, .. } | Self::CleanUp { event, .. } => hint_of(event.as_any()),
            Self::Request { .. } => 0,
        }
    }
}

pub trait AnyEvent {
    fn as_any(&self) -> &dyn Any;
    fn to_debt(&self) -> Debt;
}

impl<E: Data + 'static> AnyEvent for E {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn to_debt(&self) -> Debt {
        Debt::new(self.clone())
    }
}

/// An event need not be `Serialize` or `Hash`, so only text and whole numbers can be told apart.
fn hint_of(event: &dyn Any) -> u32 {
    macro_rules! first_of {
        ($($ty:ty),* => |$value:ident| $bytes:expr) => {$(
            if let Some($value) = event.downcast_ref::<$ty>() {
                return (hash_of($bytes) as u32).max(1);
            }
        )*};
    }
    first_of!(&'static str, String, Cow<'static, str> => |text| text.as_bytes());
    first_of!(u8, u16, u32, u64, i8, i16, i32, i64 => |number| &i128::from(*number).to_le_bytes());
    0
}
