//! Emitted events, their collectors, and channels.

use animas::Channel;
use animas::prelude::*;

use crate::common::*;

#[test]
fn an_event_that_nothing_collects_panics_and_names_its_type() {
    let message = panic_of(|| trace(emit::<_, (), _>('x').collecting::<u8>(), [()]));
    assert!(
        message.starts_with("an event of type `char` was emitted, but nothing collects it"),
        "{message}"
    );
}

#[test]
fn a_step_that_is_taken_twice_emits_once() {
    let noisy = lift(Fired::<i32>).then(emit_each());
    let switched = switch_frozen(noisy, when(|x: i32, ()| x == 2), |frozen, ()| frozen);
    assert_eq!(
        trace(switched.collecting::<i32>().map(|((), sent)| sent), [1, 2, 3]),
        [[1], [2], [3]]
    );
}

#[test]
fn channels_of_one_type_are_collected_apart() {
    const DAMAGE: Channel<u32> = Channel::new("damage");
    const HEALING: Channel<u32> = Channel::new("healing");
    let mut task = DAMAGE.collecting(emit::<(), (), _>(HEALING.of(1)).finally(DAMAGE.of(2)));
    let ((_, damage), healing) = HEALING.collect(Tick::FIRST, |tick| task.step(tick, ()));
    assert_eq!((&damage[..], &healing[..]), (&[2][..], &[1][..]));
}

#[test]
#[should_panic = "give the program to `Channel::collecting`"]
fn an_event_on_a_channel_that_nothing_collects_names_the_remedy() {
    trace(emit::<(), (), _>(animas::Channel::<u32>::new("damage").of(5)), [()]);
}
