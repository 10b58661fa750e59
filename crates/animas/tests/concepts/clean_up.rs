//! Cancelling, and the clean-up that it emits. `tests/trees` checks the rules on random programs.

use animas::prelude::*;

use crate::common::*;

#[cfg(feature = "serde")]
#[test]
fn a_despawned_member_owes_its_clean_up_across_a_save() {
    let fresh = || crowd(|_, name: char| wait::<()>(secs(9.0)).finally(name));
    let mut members = fresh();
    let ids = ['a', 'b'].map(|name| members.spawn(name));
    members.step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
    members.despawn(ids[1]);
    let unstarted = members.spawn('c');
    members.despawn(unstarted);

    let mut loaded = fresh();
    loaded.load(&members.save().unwrap()).unwrap();
    assert_eq!(loaded.len(), 1);
    let step = |tick: Tick<'_>| loaded.step_each(tick, |_, _, _| (), |_, _| ());
    assert_eq!(Tick::new(FRAME).collect::<char, _>(step).1, ['b']);
    assert_eq!(Tick::FIRST.collect::<char, _>(|tick| loaded.cancel(tick)).1, ['a']);
    assert!(loaded.is_empty());
}

#[cfg(feature = "rayon")]
#[test]
fn threads_keep_clean_up_in_the_serial_order() {
    let mut members = crowd(|_, (name, t): (char, f64)| wait::<()>(secs(t)).finally(name));
    let ids = [('a', 1.0), ('b', 9.0), ('c', 1.0)].map(|seed| members.spawn(seed));
    members.par_step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
    members.despawn(ids[1]);
    let step = |tick: Tick<'_>| members.par_step_each(tick, |_, _, _| (), |_, _| ());
    assert_eq!(Tick::new(secs(1.0)).collect::<char, _>(step).1, ['a', 'b', 'c']);
}

#[test]
fn a_drive_reaches_its_parts_through_visiting() {
    let driven =
        drive(wait::<()>(secs(9.0)).finally('x'), |task, tick, (): ()| task.step(tick, ()));
    let mut driven: Boxed<(), _> =
        driven.visiting(|task, visitor| task.visit_parts(visitor)).boxed();
    driven.step(Tick::FIRST, ());
    assert_eq!(Tick::FIRST.collect::<char, _>(|tick| driven.cancel(tick)).1, ['x']);
}

#[script]
fn nap() -> impl Task<In = (), Yield = (), Result = ()> {
    wait(secs(1.0)).await;
}

#[test]
fn a_cancelled_script_refuses_to_step() {
    let mut script = nap();
    script.step(Tick::FIRST, ());
    script.cancel(Tick::FIRST);
    let message = panic_of(|| script.step(Tick::FIRST, ()));
    assert_eq!(message, "script `nap` was stepped after it was cancelled");
}
