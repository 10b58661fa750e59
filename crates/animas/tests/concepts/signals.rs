//! `#[signal]`, and lists of signal functions.

use animas::prelude::*;

use crate::common::*;

#[signal]
fn two_counters() -> impl SignalFn<In = (bool, bool), Out = [u64; 2]> {
    let presses = || edge().then(count()).then(hold(0));
    |(a, b)| [presses().on(a), presses().on(b)]
}

#[test]
fn each_call_site_owns_its_state() {
    let inputs = [(false, false), (true, false), (false, true), (true, true)];
    assert_eq!(trace(two_counters(), inputs), [[0, 0], [1, 0], [1, 1], [2, 1]]);
}

#[signal]
fn clocks() -> impl SignalFn<In = i32, Out = Option<f64>> {
    |mode| {
        let mode = u8::try_from(mode).ok()?;
        let after_exit = time().on().as_secs_f64();
        Some(match mode {
            0 => after_exit,
            1 => 10.0 + time().on().as_secs_f64(),
            _ => 20.0 + time().on(mode).as_secs_f64(),
        })
    }
}

#[test]
fn a_site_that_can_be_skipped_starts_when_reached_and_freezes_when_not() {
    let expected =
        [None, Some(0.0), Some(10.0), Some(11.0), Some(20.0), None, Some(12.0), Some(5.0)];
    assert_eq!(trace(clocks(), [-1, 0, 1, 1, 2, -1, 1, 0]), expected);
}

#[signal]
fn height(offset: i32) -> impl SignalFn<In = Pair<Ref<[i32]>, usize>, Out = i32> {
    |(heights, column)| previous(0).on(heights[column] + offset)
}

#[signal]
fn slope() -> impl SignalFn<In = Ref<[i32]>, Out = String> {
    |heights| format!("{}", height(0).on(heights, 1) - height(5).on(heights, 0))
}

#[test]
fn borrows_pass_from_one_signal_to_another() {
    let mut slope = slope();
    slope.step(tick(0), &[1, 9]);
    assert_eq!(slope.step(tick(1), &[0, 0]), "3");
}

#[signal]
fn thermostat() -> impl SignalFn<In = f64, Out = f64> {
    |target| {
        #[rec]
        let heat = integral(0.0).on(if burning { 2.0 } else { -1.0 });
        #[rec]
        let was_burning = previous(false).on(burning);
        let burning = heat < target + if was_burning { 1.0 } else { -1.0 };
        heat
    }
}

#[test]
fn feedback_reads_values_from_below() {
    assert_eq!(trace(thermostat(), [2.0; 9]), [0.0, 2.0, 4.0, 3.0, 2.0, 1.0, 0.0, 2.0, 4.0]);
}

#[test]
fn a_skipped_site_has_no_overshoot() {
    #[signal]
    fn either() -> impl SignalFn<In = bool, Out = Status<(), ()>> {
        |first| if first { wait(millis(90)).on() } else { wait(millis(60)).on() }
    }
    let mut sf = Runner::new(either());
    let overshoots = [true, true, false, false].map(|first| {
        sf.step(Tick::new(millis(100)), first);
        sf.overshoot()
    });
    assert_eq!(overshoots, [None, Some(millis(10)), None, Some(millis(40))]);
}

const SPEED: f32 = 1.0;

#[test]
fn a_receiver_sees_the_items_of_its_block() {
    #[signal]
    fn inner() -> impl SignalFn<In = bool, Out = (f32, f32)> {
        |fast| {
            macro_rules! slow {
                () => {
                    SPEED / 2.0
                };
            }
            if fast {
                const SPEED: f32 = 5.0;
                (constant(SPEED).on(), SPEED)
            } else {
                (constant(slow!()).on(), SPEED)
            }
        }
    }
    assert_eq!(trace(inner(), [true, false]), [(5.0, 5.0), (0.5, 1.0)]);
}

#[test]
fn a_site_below_a_hidden_return_starts_when_it_is_first_reached() {
    macro_rules! or_return {
        ($value:expr) => {
            if $value.is_none() {
                return -1.0;
            }
        };
    }
    #[signal]
    fn clock() -> impl SignalFn<In = Option<()>, Out = f32> {
        |x| {
            or_return!(x);
            time().on().as_secs_f32()
        }
    }
    assert_eq!(trace(clock(), [None, Some(()), Some(())]), [-1.0, 0.0, 1.0]);
    assert_eq!(clock().step(Tick::new(secs(2.0)), Some(())), 2.0);
}

const START: f32 = 100.0;

fn double(x: f32) -> f32 {
    x * 2.0
}

#[signal]
fn local_names() -> impl SignalFn<In = f32, Out = (f32, bool)> {
    #![allow(clippy::float_cmp)]
    |x| {
        const START: f32 = 1.0;
        let double = lift(double).on(x);
        (integral(START).on(double), matches!(previous(0.0).on(x), last if last < x))
    }
}

#[test]
fn a_signal_resolves_names_as_rust_does() {
    assert_eq!(trace(local_names(), [START; 2]), [(1.0, true), (201.0, false)]);
}

#[test]
fn lists_of_members_are_switched_by_taking_them_apart() {
    let full = when(|_, sums: Vec<f64>| sums[0] >= 2.0);
    let swapped = switch_frozen(zipped([integral(0.0), integral(10.0)]), full, |frozen, _| {
        zipped(frozen.into_members().into_iter().rev())
    });
    assert_eq!(
        trace(swapped, vec![vec![1.0, 3.0]; 4]),
        [[0.0, 10.0], [1.0, 13.0], [16.0, 2.0], [17.0, 5.0]]
    );
}

#[test]
fn a_particle_emitter_does_not_change_the_loot() {
    let loot = |with_particles: bool| {
        let mut world = animas::Rng::new(5);
        let particles = with_particles.then(|| noise(world.split(), 0.0..1.0));
        at_60(
            parallel(particles).fanout(noise(world.stream(1), 0.0..100.0)).map(|(_, loot)| loot),
            [(); 20],
        )
    };
    assert_eq!(loot(true), loot(false));
    assert_ne!(loot(true)[0], loot(true)[1]);
}
