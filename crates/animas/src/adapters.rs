//! The types that the combinators return. You need them only to name a program's type.

// In a module of their own, since `Group` or `Branch` could clash with a user's other glob imports.
#[path = "signature_types.rs"]
pub mod signature_types;

pub use crate::crowd::commands::{Despawn, SendTo, Spawn};
pub use crate::crowd::gather::{CrowdEdit, CrowdGather};
pub use crate::crowd::with_id::SpawnWithId;
pub use crate::inspect::Probe;
pub use crate::kernel::batch::BatchIter;
pub use crate::signal::choice::{Choice, Provided};
pub use crate::signal::cooldown::{Cooldown, CooldownVarying};
pub use crate::signal::count::{Count, SkipEvents, TakeEvents};
pub use crate::signal::delay::{Delay, DelayEvents, Initially, MapFirst, Previous, StartWith};
pub use crate::signal::edge::{Edge, EdgeBy, EdgeSome, FallingEdge, When};
pub use crate::signal::feedback::Feedback;
pub use crate::signal::follow::{Smooth, SmoothRotation, Spring};
pub use crate::signal::forgive::{Buffer, BufferVarying, Grace, GraceVarying};
pub use crate::signal::freeze::{Frozen, SwitchFrozen};
pub use crate::signal::hold::{
    Accumulate, AccumulateFilter, AccumulateHold, Evolve, Fold, Hold, HoldDelayed, Scan,
    TrackAndHold,
};
pub use crate::signal::integrate::{
    Accelerate, Derivative, Integral, IntegralBounded, IntegralImmediate, IntegralTrapezoid,
    IntegralWithImpulses, IntegrateBy,
};
pub use crate::signal::lift::{Constant, Drive, Dt, Identity, InputOf, Lift, LocalTime};
pub use crate::signal::lists::{Parallel, Replicated, Zipped};
pub use crate::signal::pause::{Pause, PauseHolding, TimeScale};
pub use crate::signal::random::{Noise, Occasionally};
pub use crate::signal::stopwatch::{HeldFor, TimeHeld, TimeSince};
pub use crate::signal::switch::{Recur, Switch, SwitchEach};
pub use crate::signal::timer::{
    After, AfterEach, AfterVarying, Every, EveryVarying, NeverFires, Sample, SampleWindow,
    SnapAfter,
};
pub use crate::signal::wiring::{Fanout, First, Map, OnInput, OnOutput, Second, Split, Then};
pub use crate::task::channel::{CollectChannel, OnChannel};
pub use crate::task::emit::{Collect, Emit, EmitEach};
pub use crate::task::finally::Finally;
pub use crate::task::interrupt::{Interrupt, InterruptOrEnd};
pub use crate::task::loops::{Forever, Modes, Repeat};
pub use crate::task::many::{JoinAll, RaceAll};
pub use crate::task::priority::{Priorities, Priority};
pub use crate::task::race::{Join, Race, ShowFirst, ShowRunning};
pub use crate::task::request::Requesting;
pub use crate::task::sequence::{AndThen, MapOutput, MapResult, Showing};
pub use crate::task::simple::{Endless, OneStep, ReadInput, Ready, WithEnd};
pub use crate::task::skip::{MapSkipped, Skippable};
pub use crate::task::tween::{Tween, TweenRotation, TweenWith};
pub use crate::task::until::{AbortWhen, Until};
pub use crate::task::wait::{During, Timeout, Wait};
