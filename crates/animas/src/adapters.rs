//! The types that the combinators return. You need them only to name a program's type.

pub use crate::arrow::{Fanout, First, Map, OnInput, OnOutput, Second, Split, Then};
pub use crate::basic::{Constant, Drive, Identity, InputOf, Lift, LocalTime};
pub use crate::batch::BatchIter;
pub use crate::choice::{Choice, Provided};
pub use crate::count::{Count, SkipEvents, TakeEvents};
pub use crate::crowd::gather::{CrowdEdit, CrowdGather};
pub use crate::crowd::orders::{Despawn, SendTo, Spawn};
pub use crate::delay::{Delay, DelayEvents, Initially, MapFirst, Previous, StartWith};
pub use crate::edge::{Edge, EdgeBy, EdgeSome, FallingEdge, When};
pub use crate::emit::{Collect, Emit, EmitEach};
pub use crate::feedback::Feedback;
pub use crate::follow::{Smooth, Spring};
pub use crate::freeze::{Frozen, SwitchFrozen};
pub use crate::hold::{
    Accumulate, AccumulateFilter, AccumulateHold, Fold, Hold, HoldDelayed, Scan, TrackAndHold,
};
pub use crate::inspect::Probe;
pub use crate::integrate::{
    Accelerate, Derivative, Integral, IntegralBounded, IntegralImmediate, IntegralTrapezoid,
    IntegralWithImpulses, IntegrateBy,
};
pub use crate::parallel::{Parallel, Replicated, Zipped};
pub use crate::pause::{Pause, PauseHolding, TimeScale};
pub use crate::random::{Noise, Occasionally};
pub use crate::switch::{Recur, Switch, SwitchEach};
pub use crate::task::interrupt::Interrupt;
pub use crate::task::loops::{Forever, Modes, Repeat};
pub use crate::task::race::{Join, Race, ShowFirst, ShowRunning};
pub use crate::task::sequence::{AndThen, MapOutput, MapResult, Showing};
pub use crate::task::simple::{Endless, OneStep, ReadInput, Ready, WithEnd};
pub use crate::task::tween::Tween;
pub use crate::task::until::{AbortWhen, Until};
pub use crate::task::wait::{During, Timeout, Wait};
pub use crate::timer::{
    After, AfterEach, AfterVarying, Every, EveryVarying, NeverFires, Sample, SampleWindow,
    SnapAfter,
};
pub use crate::window::{Buffer, Cooldown, CooldownVarying, Grace, HeldFor, TimeHeld, TimeSince};
