//! A spawn that gives the new member's id.

use super::Id;
use super::commands::announce_spawn_request;
use crate::adapters::Requesting;
use crate::{At, Data, Input, Request, SignalFn, Status, Tick, request};

/// What a member asks of its crowd, which answers as the step ends.
#[derive(Clone)]
pub struct SpawnRequest<K>(pub(super) K);

impl<K: Data + 'static> Request for SpawnRequest<K> {
    type Reply = Id;
}

/// A [`spawn`](crate::spawn) that outputs `()` for one step, and ends with the new member's id on
/// the step of that member's first sample.
///
/// It is a [`request`] that the crowd answers, so nothing is spawned if the task is cancelled, or
/// its member ends, on the step that it starts.
///
/// # Panics
///
/// When stepped outside a crowd with seeds of this type.
///
/// ```
/// # use animas::prelude::*;
/// use animas::spawn_with_id;
///
/// #[script]
/// fn mage(summons: bool) -> impl Task<In = (), Yield = (), Result = Never> {
///     if summons {
///         let wolf = spawn_with_id(false).await;
///         wait(secs(1.0)).await;
///         despawn(wolf).await;
///     }
///     endless(constant(())).await
/// }
///
/// let field = crowd(|_, summons| mage(summons)).with_members([true]);
/// assert_eq!(trace(field.gather(0, |count, _, ()| count + 1), [(); 4]), [1, 2, 2, 1]);
/// ```
#[inline]
pub fn spawn_with_id<I: Input, K: Data + 'static>(seed: K) -> SpawnWithId<I, K> {
    SpawnWithId { request: request(SpawnRequest(seed)) }
}

adapter! {
    /// See [`spawn_with_id`].
    pub struct SpawnWithId<I, K> { part request: Requesting<I, SpawnRequest<K>, Id> }
}

impl<I: Input, K: Data + 'static> SignalFn for SpawnWithId<I, K> {
    type In = I;
    type Out = Status<(), Id>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Self::Out {
        if !self.request.has_started() {
            announce_spawn_request::<K>(tick);
        }
        self.request.step(tick, input)
    }

    forward_parts!(request);
}
