//! The arrow laws, and stateful combinators against plain models, on random traces with uneven steps.

mod common;

use animas::prelude::*;
use proptest::prelude::*;

type Sf = Boxed<i64, i64>;

/// Steps of 0 to 40 ms, with small inputs.
fn samples() -> impl Strategy<Value = Vec<(Time, i64)>> {
    prop::collection::vec(((0..5_i64).prop_map(|n| millis(n * 10)), -3..4_i64), 1..40)
}

fn stateful() -> impl Strategy<Value = Sf> {
    (0..5, 0..5_i64).prop_map(|(kind, k)| match kind {
        0 => previous(k).boxed(),
        1 => fold(k, |sum, x: i64| sum + x).boxed(),
        2 => delay(millis(k * 15), k).boxed(),
        3 => time().fanout(identity()).map(|(t, x): (Time, i64)| t.as_flicks() + x).boxed(),
        _ => lift(move |x| x > k - 2)
            .then(edge())
            .then(count())
            .then(hold(0))
            .map(|n| n as i64)
            .boxed(),
    })
}

fn outputs<S: SignalFn, T: Feeds<S::In> + Clone>(sf: S, samples: &[(Time, T)]) -> Vec<S::Out> {
    run(sf, samples.iter().cloned()).collect()
}

/// The instant of each sample.
fn instants<T>(samples: &[(Time, T)]) -> Vec<Time> {
    (0..samples.len())
        .map(|last| samples[..=last].iter().skip(1).map(|(dt, _)| *dt).sum())
        .collect()
}

fn converted<T>(samples: &[(Time, i64)], convert: impl Fn(i64) -> T) -> Vec<(Time, T)> {
    samples.iter().map(|(dt, x)| (*dt, convert(*x))).collect()
}

macro_rules! same {
    ($samples:expr, $left:expr, $right:expr) => {
        prop_assert_eq!(outputs($left, &$samples), outputs($right, &$samples))
    };
}

proptest! {
    #![proptest_config(common::seeded(128))]

    #[test]
    fn category_laws(xs in samples(), f in stateful(), g in stateful(), h in stateful()) {
        same!(xs, identity::<i64>().then(f.clone()), f.clone());
        same!(xs, f.clone().then(identity()), f.clone());
        same!(xs, f.clone().then(g.clone()).then(h.clone()), f.then(g.then(h)));
    }

    #[test]
    fn arrow_laws(xs in samples(), f in stateful(), g in stateful()) {
        let (double, negate) = (|x: i64| x * 2, |x: i64| 1 - x);
        let pairs = converted(&xs, |x| (x, x * x));
        same!(xs, lift(|x: i64| x), identity::<i64>());
        same!(xs, lift(move |x| negate(double(x))), lift(double).then(lift(negate)));
        same!(pairs, first(lift(double)), lift(move |(a, b): (i64, i64)| (double(a), b)));
        same!(pairs, first::<_, i64>(f.clone().then(g.clone())), first::<_, i64>(f.clone()).then(first(g.clone())));
        same!(pairs, first::<_, i64>(f.clone()).map(|(a, _)| a), lift(|(a, _): (i64, i64)| a).then(f.clone()));
        same!(pairs, first(f.clone()).map(move |(a, b)| (a, negate(b))), second::<_, i64>(lift(negate)).then(first(f.clone())));
        same!(pairs, f.clone().split(g.clone()), first::<_, i64>(f.clone()).then(second(g.clone())));
        same!(xs, f.clone().fanout(g.clone()), lift(|x: i64| (x, x)).then(f.clone().split(g)));
        let (nested, assoc) = (converted(&xs, |x| ((x, -x), x * x)), |((a, b), c): ((i64, i64), i64)| (a, (b, c)));
        same!(nested, first::<_, i64>(first::<_, i64>(f.clone())).map(assoc), lift(assoc).then(first(f)));
    }

    #[test]
    fn choice_and_loop_laws(xs in samples(), f in stateful(), g in stateful()) {
        same!(xs, lift(Either::<i64, i64>::Left).then(choice(f.clone(), g.clone())), f.clone());
        same!(xs, lift(Either::<i64, i64>::Right).then(choice(f.clone(), g.clone())), g.clone());
        let body = || input::<Pair<i64, i64>>().map(|(x, back)| (x + back, x - back));
        same!(xs, feedback(previous(1), first::<_, i64>(f.clone()).then(body())), f.then(feedback(previous(1), body())));
        same!(xs, feedback(previous(1), body().then(first::<_, i64>(g.clone()))), feedback(previous(1), body()).then(g));
    }

    #[test]
    fn delay_shows_the_latest_sample_that_is_old_enough(xs in samples(), by in 0..90_i64) {
        let at = instants(&xs);
        let model = (0..xs.len()).map(|i| (0..=i).rev().find(|j| at[*j] + millis(by) <= at[i]).map_or(9, |j| xs[j].1));
        prop_assert_eq!(outputs(delay(millis(by), 9), &xs), Vec::from_iter(model));
    }

    #[test]
    fn windows_match_their_definitions(xs in samples(), length in 1..90_i64) {
        let (at, levels, length) = (instants(&xs), converted(&xs, |x| x >= 0), millis(length));
        let lately = (0..xs.len()).map(|i| (0..=i).any(|j| levels[j].1 && at[i] - at[j] <= length));
        prop_assert_eq!(outputs(grace(length), &levels), Vec::from_iter(lately));
        let held = (0..xs.len()).map(|i| (0..=i).any(|j| at[i] - at[j] >= length && (j..=i).all(|k| levels[k].1)));
        prop_assert_eq!(outputs(held_for(length), &levels), Vec::from_iter(held));
        let mut last = None;
        let passes = (0..xs.len()).map(|i| Event::when(levels[i].1 && last.is_none_or(|last| at[i] - last >= length)).map(|()| last = Some(at[i])));
        prop_assert_eq!(outputs(cooldown(length), &converted(&xs, |x| Event::when(x >= 0))), Vec::from_iter(passes));
    }

    #[test]
    fn every_counts_the_periods_that_have_passed(xs in samples(), period in 1..90_i64) {
        let counted = every(millis(period)).then(accumulate_hold(0, |sum, n: u64| sum + n as i64));
        let model = instants(&xs).into_iter().map(|t| t.as_flicks() / millis(period).as_flicks());
        prop_assert_eq!(outputs(counted, &xs), Vec::from_iter(model));
    }

    #[test]
    fn followers_and_accelerate_take_the_same_path_at_any_rate(xs in samples(), damping in prop::sample::select(vec![0.0, 0.3, 1.0, 2.5])) {
        let follow = || smooth(0.0, millis(70)).fanout(spring(0.0, millis(200), damping)).fanout(accelerate(1.0, 2.0));
        let ((a, b), (c, _)): ((f64, f64), (f64, f64)) = outputs(follow(), &converted(&xs, |_| 8.0)).pop().unwrap();
        let ((x, y), (z, _)) = outputs(follow(), &[(Time::ZERO, 8.0), (instants(&xs).pop().unwrap(), 8.0)]).pop().unwrap();
        prop_assert!([a - x, b - y, c - z].iter().all(|gap| gap.abs() < 1e-9), "{:?}", [a - x, b - y, c - z]);
    }

    #[test]
    fn derivative_survives_steps_of_no_time(xs in samples()) {
        let rates = outputs(time().map(|t| t.as_secs_f64() * 3.0).then(derivative()), &xs);
        for (rate, at) in rates.into_iter().zip(instants(&xs)) {
            let expected = if at == Time::ZERO { 0.0 } else { 3.0 };
            prop_assert!((rate - expected).abs() < 1e-9);
        }
    }

    #[test]
    fn the_driver_delivers_each_press_exactly_once(frames in prop::collection::vec((0..70_i64, 0..3), 1..30)) {
        let (mut clock, mut latch, mut presses) = (FixedStep::new(60), Latch::default(), edge());
        let (mut seen, mut made) = (0, 0);
        for (elapsed, taps) in [(0, 0)].into_iter().chain(frames).chain([(250, 0); 2]) {
            for _ in 0..taps.min(8 - (made - seen) - 1) {
                [true, true, false].into_iter().for_each(|down| latch.set(down));
                made += 1;
            }
            seen += clock.advance(millis(elapsed)).filter(|tick| presses.step(*tick, latch.sample()).is_fired()).count() as i32;
            prop_assert!((0.0..1.0).contains(&clock.alpha()));
        }
        prop_assert_eq!(seen, made);
    }
}

#[test]
fn the_driver_never_drifts_at_a_rate_that_is_not_exact() {
    let mut clock = FixedStep::new(165);
    let ticks: Vec<Time> = (0..10_000)
        .flat_map(|_| clock.advance(millis(7)).map(Tick::dt).collect::<Vec<_>>())
        .collect();
    assert_eq!((ticks.len(), ticks.into_iter().sum::<Time>()), (70 * 165 + 1, secs(70.0)));
}

#[test]
fn the_driver_caps_its_catch_up_and_gives_an_interpolation_factor() {
    let mut clock = FixedStep::new(100).max_catch_up(millis(50));
    assert_eq!(clock.advance(millis(25)).count(), 3);
    assert_eq!(clock.alpha(), 0.5);
    assert_eq!(clock.advance(std::time::Duration::MAX).count(), 5);
    assert_eq!(clock.advance(millis(4)).count(), 0);
}

#[test]
fn random_numbers_are_frozen() {
    // The first outputs of the reference SplitMix64 for this seed.
    let mut rng = animas::Rng::new(1_234_567);
    assert_eq!([rng.bits(), rng.bits()], [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    let drawn = (rng.float(), rng.int(-5..100), rng.stream(3).bits(), rng.split().bits());
    insta::assert_snapshot!(format!("{drawn:?}"));
}

#[test]
fn occasionally_picks_the_same_instants_at_any_rate() {
    let seconds_with_an_event = |hz: u32| {
        let events = run(
            occasionally(animas::Rng::new(2), secs(3.0)),
            evenly(Time::frames(1, hz), vec![(); 60 * hz as usize + 1]),
        );
        common::fired(events)
            .into_iter()
            .map(|tick| tick.div_ceil(hz as usize))
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(seconds_with_an_event(1), seconds_with_an_event(144));
    assert!(seconds_with_an_event(1).len() > 9);
}

#[test]
fn every_easing_runs_from_0_to_1() {
    use Ease::*;
    for ease in [
        Linear, QuadIn, QuadOut, QuadInOut, CubicIn, CubicOut, CubicInOut, SineInOut, BackOut,
        ElasticOut,
    ] {
        assert_eq!((ease.at(0.0), ease.at(1.0)), (0.0, 1.0), "{ease:?}");
        assert!(
            (0..1000)
                .all(|i| (ease.at(f64::from(i + 1) / 1000.0) - ease.at(f64::from(i) / 1000.0))
                    .abs()
                    < 0.02),
            "{ease:?}"
        );
    }
}

#[cfg(feature = "glam")]
#[test]
fn glam_vectors_integrate() {
    use glam::vec2;
    assert_eq!(
        trace(integral(vec2(1.0, 0.0)), [vec2(2.0, -1.0); 2]),
        [vec2(1.0, 0.0), vec2(3.0, -1.0)]
    );
}
