//! `#[signal]`, inspection, and crowds.

mod common;

use animas::prelude::*;
use common::*;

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

const PATROL_LINE: u32 = line!() + 3;
#[script]
fn patrol(name: &'static str) -> impl Task<In = (), Yield = (), Result = ()> {
    one_step(()).await;
    during(FRAME * 2, constant(name).then(probe("guard")).map(drop)).await;
}

#[script]
fn shift() -> impl Task<In = (), Yield = (), Result = ()> {
    join(patrol("a").boxed().map(|status| status), timeout(FRAME * 2, patrol("b"))).await;
    patrol("c").await;
}

#[test]
fn watching_shows_what_is_active_after_each_step_through_every_adapter() {
    let mut shift = shift();
    let reports: Vec<Report> = (0..7).map(|number| shift.watch(tick(number), ()).1).collect();
    let summary = |report: &Report| {
        let scripts =
            report.active.iter().map(|active| format!("{}{}", active.depth, active.script));
        scripts
            .chain(report.probes.iter().map(|probe| probe.text.replace('"', "")))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let expected = [
        "0shift 1patrol 1patrol",
        "0shift 1patrol 1patrol a b",
        "0shift 1patrol a",
        "0shift 1patrol",
        "0shift 1patrol c",
        "0shift 1patrol c",
        "",
    ];
    assert_eq!(Vec::from_iter(reports.iter().map(summary)), expected);
    let inner = reports[0].active[1];
    assert_eq!((inner.awaiting, inner.file, inner.line), ("one_step(())", file!(), PATROL_LINE));
    assert_eq!(reports[1].active[1].line, PATROL_LINE + 1);
}

#[test]
fn watching_a_crowd_names_the_member() {
    let mut guards =
        crowd(|_, name| patrol(name)).with_members(["a", "b"]).gather((), |(), _, ()| ());
    guards.step(tick(0), ());
    let (_, report) = guards.watch(tick(1), ());
    let probes =
        report.probes.iter().map(|probe| format!("{} {}", probe.member.unwrap(), probe.text));
    assert_eq!(Vec::from_iter(probes), ["#0 \"a\"", "#1 \"b\""]);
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

/// Reads its mail aloud, and at random writes to, spawns or despawns others.
#[script]
fn gossip(me: Id, friend: Id) -> impl Task<In = Ref<[Letter<u64>]>, Yield = Time, Result = ()> {
    let mut rng = animas::Rng::new(9).stream(me.number());
    for _ in 0..rng.int(3..30) {
        let heard: Vec<_> = input!()
            .iter()
            .map(|letter| format!("{me} hears {:?} {}", letter.from, letter.message))
            .collect();
        for line in heard {
            emit(line).await;
        }
        match rng.int(0..12) {
            0 => spawn(Some(me)).await,
            1 => despawn(friend).await,
            _ => send(friend, rng.bits()).await,
        }
        during(FRAME * 2, time()).await;
    }
}

macro_rules! gossip_log {
    ($step:ident) => {{
        let town = crowd(|me, friend: Option<Id>| gossip(me, friend.unwrap_or(me)))
            .with_mail::<u64>()
            .with_members([None; 40]);
        let town = drive::<(), _, _, _>(town, |town, tick, ()| {
            let mut seen = Vec::new();
            town.$step(tick, |_, _, mail| mail, |id, status| seen.push((id, status)));
            seen
        });
        trace(constant(((), 1.0 / 30.0)).then(time_scale(town.collecting::<String>())), [(); 60])
    }};
}

#[test]
fn mail_arrives_on_the_next_step_and_members_keep_their_order() {
    let log = gossip_log!(step_each);
    assert!(
        log[0].1.is_empty() && log[1].1[0].starts_with("#0 hears Some(Id(0))"),
        "{:?}",
        log[1].1
    );
    assert!(log.iter().all(|(seen, _)| seen.is_sorted_by_key(|(id, _)| *id)));
    assert!(log.iter().any(|(seen, _)| seen.iter().any(|(id, _)| id.number() > 60)));
}

#[cfg(feature = "rayon")]
#[test]
fn a_parallel_step_gives_what_a_serial_one_does() {
    assert_eq!(gossip_log!(par_step_each), gossip_log!(step_each));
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
