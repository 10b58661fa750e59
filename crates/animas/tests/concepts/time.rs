//! Timers, periods and pauses. Tick 0 is the first sample, at 60 Hz unless stated.

use std::iter::repeat_n;

use animas::prelude::*;

use crate::common::*;

#[test]
fn timers_fire_on_their_exact_tick() {
    for (seconds, tick) in [(0.1, 6), (0.5, 30), (2.0, 120), (300.0, 18_000)] {
        assert_eq!(fired(at_60(after(secs(seconds), ()), repeat_n((), 18_100))), [tick]);
        assert_eq!(end_of(wait(secs(seconds))).0, tick);
    }
}

#[test]
fn a_period_does_not_drift() {
    assert_eq!(fired(at_60(every(millis(125)), repeat_n((), 700)))[79], 600);
}

#[test]
fn a_counting_period_drops_nothing_at_any_rate() {
    for hz in [5, 144] {
        let counts =
            run(every(millis(10)), evenly(Time::frames(1, hz), repeat_n((), 5 * hz as usize + 1)));
        assert_eq!(counts.flatten().sum::<u64>(), 500);
    }
}

#[test]
fn misuse_fails_where_it_is_built_and_names_the_value() {
    assert_eq!(
        panic_of(|| every::<()>(Time::ZERO)),
        "every: the period must be positive, but is 0 s"
    );
    assert_eq!(
        panic_of(|| delay(secs(-1.5), 0)),
        "delay: the time must not be negative, but is -1.5 s"
    );
    assert_eq!(
        panic_of(|| wait::<()>(millis(-2))),
        "wait: the time must not be negative, but is -0.002 s"
    );
    assert_eq!(
        panic_of(|| integral_bounded(0.0, 2.0, 1.0)),
        "integral_bounded: the range 2.0..=1.0 is empty"
    );
    assert_eq!(panic_of(|| secs(f64::NAN)), "secs: the time is NaN");
}

#[test]
fn a_pause_stops_the_timers_inside_it_and_no_others() {
    let outside = on_input(wait(FRAME * 60));
    let inputs = (0..200).map(|tick| ((), (20..120).contains(&tick)));
    let outputs = at_60(pause(wait(FRAME * 60)).fanout(outside), inputs);
    assert_eq!(outputs.iter().position(|(inside, _)| *inside == Some(Done(()))), Some(160));
    assert_eq!(outputs.iter().position(|(_, outside)| *outside == Done(())), Some(60));
}

#[derive(Clone)]
struct Gun {
    shot: Event,
}

#[test]
fn an_event_just_before_a_pause_occurs_once() {
    let gun = || after(FRAME * 2, ()).map(|shot| Gun { shot });
    let paused = || (0..9).map(|tick| ((), (3..6).contains(&tick)));
    assert_eq!(
        fired(
            at_60(pause(gun()), paused()).into_iter().map(|gun| gun.map_or(Quiet, |gun| gun.shot))
        ),
        [2]
    );
    let held = pause(gun()).holding(Gun { shot: Quiet }, |_| Gun { shot: Quiet });
    assert_eq!(fired(at_60(held.map(|gun| gun.shot), paused())), [2]);
    let scales = paused().map(|((), paused)| ((), if paused { 0.0 } else { 1.0 }));
    assert_eq!(fired(at_60(time_scale(gun()).map(|gun| gun.shot), scales)), [2]);
}
