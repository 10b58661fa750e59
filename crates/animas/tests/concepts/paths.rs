//! The released paths. These lists stand for users' programs, so no name ever leaves them.
#![allow(unused_imports)]

mod root {
    use animas::{
        Active, At, Batch, Boxed, BoxedTask, Channel, Crowd, CrowdOf, Data, Decoupled, Done, Ease,
        Either, Event, Feeds, Fired, FixedStep, Id, Input, Latch, Letter, MAX_INSTANT_SWITCHES,
        Never, Pair, Quiet, Reading, Ref, Report, Request, Rng, Rotation, Runner, Running, Scalar,
        SignalFn, Status, Task, Tick, Time, Vector, Visitor, abort_when, accelerate, accumulate,
        accumulate_filter, accumulate_hold, after, after_each, after_varying, buffer,
        buffer_varying, choice, constant, cooldown, cooldown_varying, count, crowd, delay,
        delay_events, derivative, despawn, drive, dt, during, edge, edge_by, edge_some, emit,
        emit_each, endless, evenly, every, every_varying, evolve, falling_edge, feedback, first,
        fold, forever, grace, grace_varying, held_for, hold, hold_delayed, identity, initially,
        input, integral, integral_bounded, integral_immediate, integral_trapezoid,
        integral_with_impulses, integrate_by, interrupt, interrupt_or_end, join, join_all,
        join_with, lift, map_first, millis, modes, never, noise, now, occasionally, on_input,
        on_output, one_step, parallel, pause, previous, priority, probe, provided, race, race_all,
        race_with, read_input, ready, recur, repeat, replicated, request, run, sample,
        sample_window, scan, script, second, secs, send, signal, skip_events, skippable, smooth,
        smooth_rotation, snap_after, spawn, spawn_with_id, spring, start_with, switch, switch_each,
        switch_frozen, take_events, time, time_held, time_scale, time_since, timeout, trace,
        track_and_hold, tween, tween_rotation, until, wait, when, with_end, zipped,
    };
    #[cfg(feature = "serde")]
    use animas::{
        Archive, Blueprint, Change, ChangeKind, Lost, Patched, Save, SaveBoxed, SaveData,
        SaveError, Saved, Shape,
    };
}

mod prelude {
    use animas::prelude::{
        At, Batch, Boxed, BoxedTask, Crowd, Data, Decoupled, Done, Ease, Either, Event, Feeds,
        Fired, FixedStep, Id, Input, Latch, Letter, Never, Pair, Quiet, Ref, Report, Rng, Runner,
        Running, SignalFn, Status, Task, Tick, Time, Vector, abort_when, accelerate, accumulate,
        accumulate_filter, accumulate_hold, after, after_each, after_varying, buffer, choice,
        constant, cooldown, cooldown_varying, count, crowd, delay, delay_events, derivative,
        despawn, drive, during, edge, edge_by, edge_some, emit, emit_each, endless, evenly, every,
        every_varying, falling_edge, feedback, first, fold, forever, grace, held_for, hold,
        hold_delayed, identity, initially, input, integral, integral_bounded, integral_immediate,
        integral_trapezoid, integral_with_impulses, integrate_by, interrupt, join, join_with, lift,
        map_first, millis, modes, never, noise, now, occasionally, on_input, on_output, one_step,
        parallel, pause, previous, probe, provided, race, race_with, read_input, ready, recur,
        repeat, replicated, run, sample, sample_window, scan, script, second, secs, send, signal,
        skip_events, smooth, snap_after, spawn, spring, start_with, switch, switch_each,
        switch_frozen, take_events, time, time_held, time_scale, time_since, timeout, trace,
        track_and_hold, tween, until, wait, when, with_end, zipped,
    };
    #[cfg(feature = "serde")]
    use animas::prelude::{Save, SaveBoxed, SaveError};
}

mod adapters {
    use animas::adapters::{
        AbortWhen, Accelerate, Accumulate, AccumulateFilter, AccumulateHold, After, AfterEach,
        AfterVarying, AndThen, BatchIter, Buffer, BufferVarying, Choice, Collect, CollectChannel,
        Constant, Cooldown, CooldownVarying, Count, CrowdEdit, CrowdGather, Delay, DelayEvents,
        Derivative, Despawn, Drive, Dt, During, Edge, EdgeBy, EdgeSome, Emit, EmitEach, Endless,
        Every, EveryVarying, Evolve, FallingEdge, Fanout, Feedback, Finally, First, Fold, Forever,
        Frozen, Grace, GraceVarying, HeldFor, Hold, HoldDelayed, Identity, Initially, InputOf,
        Integral, IntegralBounded, IntegralImmediate, IntegralTrapezoid, IntegralWithImpulses,
        IntegrateBy, Interrupt, InterruptOrEnd, Join, JoinAll, Lift, LocalTime, Map, MapFirst,
        MapOutput, MapResult, Modes, NeverFires, Noise, Occasionally, OnChannel, OnInput, OnOutput,
        OneStep, Parallel, Pause, PauseHolding, Previous, Priorities, Priority, Probe, Provided,
        Race, RaceAll, ReadInput, Ready, Recur, Repeat, Replicated, Requesting, Sample,
        SampleWindow, Scan, Second, SendTo, ShowFirst, ShowRunning, Showing, SkipEvents, Skippable,
        Smooth, SmoothRotation, SnapAfter, Spawn, SpawnWithId, Split, Spring, StartWith, Switch,
        SwitchEach, SwitchFrozen, TakeEvents, Then, TimeHeld, TimeScale, TimeSince, Timeout,
        TrackAndHold, Tween, TweenRotation, Until, Wait, When, WithEnd, Zipped,
    };
}

#[test]
fn the_types_in_signatures_can_be_named_in_generic_code() {
    use animas::adapters::signature_types::{Blend, Branch, Branches, Group, Rivals};
    use animas::adapters::{Priorities, Race, Wait};
    use animas::*;

    type Nap = Wait<()>;
    fn fastest<G: Rivals<In = ()>>(tasks: G) -> impl Task<In = (), Result = (usize, G::Result)> {
        race_all(tasks)
    }
    fn all<G: Group<In = ()>>(tasks: G) -> impl Task<In = (), Result = G::Results> {
        join_all(tasks)
    }
    fn or_nap<B: Branches<In = (), Yield = ()>>(above: Priorities<B>) -> impl Task<In = ()> {
        above.otherwise(wait(secs(1.0)))
    }
    fn opaque<F: Blend<(), ()>>(race: Race<Nap, Nap, F, Either<(), ()>>) -> impl Task<In = ()> {
        race
    }
    fn ends_in_a_second(task: impl Task<In = ()>) -> bool {
        trace(task, [(); 2]).pop().unwrap().done().is_some()
    }
    let [short, long]: [Nap; 2] = [wait(secs(1.0)), wait(secs(9.0))];
    let never: Priorities<Branch<_, Nap>> = priority(|()| false, long.clone());
    assert!(ends_in_a_second(or_nap(never)));
    assert!(ends_in_a_second(fastest([short.clone(), long.clone()])));
    assert!(ends_in_a_second(opaque(race(short.clone(), long.clone()))));
    assert!(!ends_in_a_second(all([short, long])));
}

/// A name that two globs offer is an error where it is used, so this compiles only while our modules
/// keep clear of the names that a game or `std` would give to its own.
#[test]
fn the_root_glob_leaves_everyday_module_names_to_the_user() {
    macro_rules! use_beside_ours {
        ($($name:ident)*) => {
            mod game {
                $(pub mod $name { pub struct Own; })*
            }
            use game::*;
            $(let _ = $name::Own;)*
        };
    }
    use animas::*;
    use_beside_ours! {
        script scripts scripting task tasks signal signals event events time timers timing tween
        tweens motion movement crowd crowds save saves saving inspect inspection driver drivers
    }
    // The functions of those names are still ours.
    assert_eq!(trace(time(), [(); 2]), [secs(0.0), secs(1.0)]);
}
