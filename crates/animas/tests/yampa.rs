//! Runs programs that were recorded from Yampa 0.15. `YAMPA_CASES=FILE` checks another such file.
//!
//! The interpreter only wires up public combinators. `tests/data/README.md` defines its language.

use std::ops::Add;
use std::sync::Arc;

use animas::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// With saving on, every case is also saved and resumed at every sample.
#[cfg(feature = "serde")]
mod erased {
    use super::*;
    pub type Sf<O> = SaveBoxed<f64, O>;

    pub fn boxed<S: SignalFn<In = f64> + Save + 'static>(sf: S) -> Sf<S::Out> {
        sf.boxed_saveable("case")
    }

    pub fn resumed<O>(running: &Sf<O>, mut other: Sf<O>) -> Sf<O> {
        other.load(&running.save().unwrap()).unwrap();
        other
    }
}

#[cfg(not(feature = "serde"))]
mod erased {
    use super::*;
    pub type Sf<O> = Boxed<f64, O>;

    pub fn boxed<S: SignalFn<In = f64> + 'static>(sf: S) -> Sf<S::Out> {
        sf.boxed()
    }

    pub fn resumed<O>(running: &Sf<O>, _: Sf<O>) -> Sf<O> {
        running.clone()
    }
}

use erased::{Sf, boxed, resumed};

/// `[operator, argument..]`.
#[derive(Clone)]
struct Program(Arc<Value>);

impl Program {
    fn operator(&self) -> &str {
        self.0[0].as_str().expect("a program starts with its operator")
    }

    fn part(&self, index: usize) -> Self {
        Self(Arc::new(self.0[index].clone()))
    }

    fn list(&self, index: usize) -> Vec<Self> {
        self.0[index].as_array().expect("a list").iter().cloned().map(Arc::new).map(Self).collect()
    }

    fn number(&self, index: usize) -> f64 {
        self.0[index].as_f64().expect("a number")
    }
}

fn weigh<L: IntoIterator<Item = f64>>(values: L) -> f64 {
    values.into_iter().zip(1..).map(|(value, weight)| value * f64::from(weight)).sum()
}

fn weigh_any(batch: Batch<f64>) -> Event<f64> {
    Event::when(!batch.is_empty()).map(|()| weigh(batch))
}

/// `S+v`.
fn plus(program: &Program, v: f64) -> Sf<f64> {
    boxed(signal(program).map(move |y| y + v))
}

fn above(h: f64) -> Sf<Option<f64>> {
    boxed(lift(move |x| (x > h).then_some(x)))
}

fn signal(p: &Program) -> Sf<f64> {
    let (n, s, e) = (|i| p.number(i), |i| signal(&p.part(i)), |i| event(&p.part(i)));
    let one = || n(1);
    match p.operator() {
        "identity" => boxed(identity()),
        "time" => boxed(time().map(Time::as_secs_f64)),
        "integral" => boxed(integral(0.0)),
        "trapezoidIntegral" => boxed(integral_trapezoid(0.0)),
        "derivative" => boxed(derivative()),
        "constant" => boxed(constant(one())),
        "imIntegral" => boxed(integral_immediate(one())),
        "iPre" => boxed(previous(one())),
        "initially" => boxed(initially(one())),
        "delay" => boxed(delay(secs(one()), n(2))),
        "fby" => boxed(s(2).then(previous(one()))),
        ">>>" => boxed(s(1).then(s(2))),
        "&&&" => boxed(s(1).fanout(s(2)).map(|(a, b)| weigh([a, b]))),
        "impulseIntegral" => boxed(identity().fanout(e(1)).then(integral_with_impulses(0.0))),
        "sscan" => boxed(fold(one(), f64::max)),
        "-->" => boxed(s(2).then(initially(one()))),
        "-:>" => boxed(start_with(one(), s(2))),
        ">--" => boxed(initially(one()).then(s(2))),
        "hold" => boxed(e(2).then(hold(one()))),
        "dHold" => boxed(e(2).then(hold_delayed(one()))),
        "trackAndHold" => boxed(above(n(2)).then(track_and_hold(one()))),
        "dTrackAndHold" => boxed(above(n(2)).then(track_and_hold(one())).then(previous(one()))),
        "accumHoldBy" => boxed(e(2).then(accumulate_hold(one(), f64::add))),
        "dAccumHoldBy" => boxed(e(2).then(accumulate_hold(one(), f64::add)).then(previous(one()))),
        "parB" => boxed(parallel(p.list(1).iter().map(signal)).map(weigh)),
        "loopPre" => boxed(feedback(previous(one()), loop_body(s(2)))),
        "loopIntegral" => boxed(feedback(integral(0.0), loop_body(s(1)))),
        "runTask" => {
            boxed(task(&p.part(1), 0.0).map_result(|r| r + 1000.0).map(|(Running(y) | Done(y))| y))
        }
        operator if operator.contains("witch") => switching(p),
        _ => signal_with_number(p, one()),
    }
}

fn signal_with_number(p: &Program, c: f64) -> Sf<f64> {
    let (n, s) = (|i| p.number(i), |i| signal(&p.part(i)));
    let side = move |x| if x > c { Either::Left(x) } else { Either::Right(x) };
    match p.operator() {
        "arr" => boxed(
            constant(n(2)).fanout(identity()).map(move |(offset, x): (f64, f64)| c * x + offset),
        ),
        "|||" => boxed(lift(side).then(choice(s(2), s(3)))),
        "provided" => boxed(provided(move |x| x > c, s(2), s(3))),
        "pause" => boxed(
            identity().fanout(above(n(2)).map(|x| x.is_some())).then(pause(s(3)).holding(c, |y| y)),
        ),
        "-=>" => boxed(s(2).then(map_first(move |y: f64| y + c))),
        ">=-" => boxed(map_first(move |x: f64| x + c).then(s(2))),
        other => panic!("unknown signal operator {other}"),
    }
}

fn loop_body(
    sf: Sf<f64>,
) -> animas::adapters::Then<
    animas::adapters::Lift<Pair<f64, f64>, fn((f64, f64)) -> f64>,
    Sf<(f64, f64)>,
> {
    let mix: fn((f64, f64)) -> f64 = |(x, back)| x - back / 2.0;
    input().map(mix).then(boxed(sf.map(|y| (y, y))))
}

/// What a member of `rpSwitchB` is built from.
#[derive(Clone, Serialize, Deserialize)]
enum Seed {
    Listed(usize),
    Added(f64),
}

fn switching(p: &Program) -> Sf<f64> {
    let (source, last) = (event(&p.part(2)), p.part(3));
    macro_rules! timed {
        ($switch:expr) => {{
            let switch = $switch;
            if p.operator().starts_with('d') { switch.delayed() } else { switch }
        }};
    }
    match p.operator().trim_start_matches('d').to_lowercase().as_str() {
        "switch" => {
            boxed(timed!(switch(signal(&p.part(1)).fanout(source), move |v| plus(&last, v))))
        }
        "rswitch" => boxed(
            identity()
                .fanout(source)
                .then(timed!(switch_each(signal(&p.part(1)), move |v| plus(&last, v)))),
        ),
        "kswitch" => {
            boxed(timed!(switch_frozen(signal(&p.part(1)), on_output(source), |frozen, v| frozen
                .map(move |y| y + v))))
        }
        "pswitchb" => {
            let trigger = on_output(lift(weigh::<Vec<f64>>).then(source));
            let switch =
                switch_frozen(parallel(p.list(1).iter().map(signal)), trigger, move |frozen, v| {
                    let kept =
                        frozen.into_members().into_iter().map(boxed).skip(usize::from(v <= 0.0));
                    parallel(kept.chain((v > 0.0).then(|| plus(&last, v))))
                });
            boxed(timed!(switch).map(weigh))
        }
        "rpswitchb" => {
            let listed = p.list(1);
            let seeds = (0..listed.len()).map(Seed::Listed);
            let members = crowd(move |_, seed| match seed {
                Seed::Listed(index) => endless(signal(&listed[index])),
                Seed::Added(v) => endless(plus(&last, v)),
            });
            let weighed = members
                .with_members(seeds)
                .gather((0.0, 1.0), |(sum, weight), _, y| (sum + weight * y, weight + 1.0));
            let edited = weighed.edited(|members, v: f64| {
                let oldest = members.members().map(|(id, _)| id).next();
                if v > 0.0 {
                    members.spawn(Seed::Added(v));
                } else if let Some(oldest) = oldest {
                    members.despawn(oldest);
                }
            });
            boxed(identity().fanout(source).then(timed!(edited)).map(|(sum, _)| sum))
        }
        other => panic!("unknown switch {other}"),
    }
}

fn event(p: &Program) -> Sf<Event<f64>> {
    let (n, t, e) = (|i| p.number(i), |i| secs(p.number(i)), |i| event(&p.part(i)));
    let schedule =
        || after_each(p.list(1).iter().map(|entry| (secs(entry.number(0)), entry.number(1))));
    let rising = |h, edge| {
        above(h)
            .map(|x| x.is_some())
            .then(edge)
            .fanout(identity())
            .map(|(e, x): (Event, f64)| e.tag(x))
    };
    let both = |merge: fn(Event<f64>, Event<f64>) -> Event<f64>| {
        boxed(e(1).fanout(e(2)).map(move |(a, b)| merge(a, b)))
    };
    match p.operator() {
        "never" => boxed(never()),
        "now" => boxed(now(n(1))),
        "after" => boxed(after(t(1), n(2))),
        "repeatedly" => boxed(every(t(1)).fanout(constant(n(2))).map(|(e, c)| e.tag(c))),
        "snap" => boxed(snap_after(Time::ZERO)),
        "snapAfter" => boxed(snap_after(t(1))),
        "sample" => boxed(sample(t(1))),
        "afterEach" => boxed(schedule().map(Batch::into_first)),
        "afterEachCat" => boxed(schedule().map(weigh_any)),
        "delayEvent" => boxed(e(2).then(delay_events(t(1))).map(Batch::into_first)),
        "delayEventCat" => boxed(e(2).then(delay_events(t(1))).map(weigh_any)),
        "sampleWindow" => boxed(sample_window(n(1) as usize, t(2)).map(|e| e.map(weigh))),
        "maybeToEvent" => boxed(above(n(1)).map(Event::from)),
        "edge" => boxed(rising(n(1), edge())),
        "iEdge" => boxed(rising(n(2), edge().starting(n(1) == 1.0))),
        "edgeJust" => boxed(above(n(1)).then(edge_some())),
        "edgeBy" => boxed(edge_by(n(1), |old, new| (new < old).then_some(old - new))),
        "notYet" => boxed(e(1).then(initially(Quiet))),
        "once" => boxed(e(1).then(take_events(1))),
        "takeEvents" => boxed(e(2).then(take_events(n(1) as u32))),
        "dropEvents" => boxed(e(2).then(skip_events(n(1) as u32))),
        "count" => boxed(e(1).then(count()).map(|e| e.map(|n| n as f64))),
        "recur" => boxed(recur(e(1))),
        "andThen" => {
            let second = e(2);
            boxed(switch(e(1).map(|e| (e, e)), move |_| second.clone()).delayed())
        }
        "lMerge" => both(Event::or),
        "rMerge" => both(|a, b| b.or(a)),
        "mergeBy" => both(|a, b| a.merge_with(b, |a, b| a - b)),
        "joinE" => both(|a, b| a.zip(b).map(|(a, b)| a - b)),
        "gate" => boxed(e(2).fanout(above(n(1))).map(|(e, x)| e.gate(x.is_some()))),
        "filterE" => boxed(e(2).fanout(constant(n(1))).map(|(e, h)| e.filter(|value| *value > h))),
        "accumBy" => boxed(e(2).then(accumulate(n(1), f64::add))),
        "accumFilter" => boxed(e(2).then(accumulate_filter(n(1), |sum, value: f64| {
            let old = std::mem::replace(sum, *sum + value);
            (*sum > 0.0).then_some(old)
        }))),
        "on" => boxed(signal(&p.part(1)).then(e(2))),
        other => panic!("unknown event operator {other}"),
    }
}

fn task(p: &Program, v: f64) -> Sf<Status<f64, f64>> {
    let (n, inner) = (|i| p.number(i), p.part(2));
    match p.operator() {
        "until" => boxed(until(
            input::<Pair<f64, f64>>().map(|(x, y)| x + y).then(event(&p.part(1))),
            plus(&inner, v),
        )),
        "constT" => boxed(endless(constant(n(1) + v)).map_result(|never| match never {})),
        "sleepT" => boxed(until(after(secs(n(1)), v), constant(n(2) + v))),
        "snapT" => boxed(read_input(|x: f64| x)),
        "return" => boxed(ready(n(1) + v)),
        ">>=" => boxed(task(&p.part(1), v).and_then(move |v| task(&inner, v))),
        "timeOut" => boxed(
            abort_when(after(secs(n(1)), ()), task(&inner, v)).map_result(|r| r.unwrap_or(-1.0)),
        ),
        "abortWhen" => boxed(
            abort_when(on_input(event(&p.part(1))), task(&inner, v))
                .map_result(|r| r.unwrap_or_else(|e| -e)),
        ),
        "forever" => {
            let turn = p.part(1);
            boxed(forever(v, move |v| task(&turn, v)).map_result(|never| match never {}))
        }
        other => panic!("unknown task operator {other}"),
    }
}

#[derive(Deserialize)]
struct Case {
    name: String,
    kind: String,
    program: Value,
    dt: Vec<f64>,
    input: Vec<f64>,
    output: Vec<Option<f64>>,
}

fn check(case: &Case) -> Result<(), String> {
    let program = Program(Arc::new(case.program.clone()));
    let fresh = if case.kind == "event" {
        boxed(event(&program).map(Event::value))
    } else {
        boxed(signal(&program).map(Some))
    };
    let ticks: Vec<_> =
        [Tick::FIRST].into_iter().chain(case.dt.iter().map(|dt| Tick::new(secs(*dt)))).collect();
    assert!(
        ticks.len() == case.input.len() && ticks.len() == case.output.len(),
        "{}: lengths differ",
        case.name
    );
    let mut finished = fresh.clone();
    let straight: Vec<_> =
        ticks.iter().zip(&case.input).map(|(tick, x)| finished.step(*tick, *x)).collect();
    let mut sf = fresh.clone();
    for (sample, (&ours, &yampas)) in straight.iter().zip(&case.output).enumerate() {
        let close = |(a, b): (f64, f64)| (a - b).abs() <= 1e-9 * b.abs().max(1.0);
        if !ours.zip(yampas).map_or(ours == yampas, close) {
            return Err(format!(
                "{}, sample {sample}: Yampa has {yampas:?}, we have {ours:?}",
                case.name
            ));
        }
        sf = resumed(&sf, if sample % 2 == 0 { fresh.clone() } else { finished.clone() });
        assert_eq!(
            sf.step(ticks[sample], case.input[sample]),
            ours,
            "{} resumed at sample {sample}",
            case.name
        );
    }
    Ok(())
}

fn cases() -> Vec<Case> {
    let path = std::env::var("YAMPA_CASES").unwrap_or_else(|_| "tests/data/cases.jsonl".into());
    // Cargo runs tests in the crate's folder, but a relative path is typed in the workspace's.
    let text = std::fs::read_to_string(&path)
        .or_else(|_| std::fs::read_to_string(std::path::Path::new("../..").join(&path)));
    let text = text.unwrap_or_else(|error| panic!("{path}: {error}"));
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines
        .map(|(line, number)| {
            serde_json::from_str(line).unwrap_or_else(|error| panic!("{path}:{number}: {error}"))
        })
        .collect()
}

#[test]
fn every_case_agrees_with_yampa() {
    let cases = cases();
    let failures: Vec<String> = cases.iter().filter_map(|case| check(case).err()).collect();
    println!("{} of {} cases agree", cases.len() - failures.len(), cases.len());
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_wrong_output_is_caught() {
    let mut case = cases().remove(0);
    case.output[0] = Some(case.output[0].unwrap_or(0.0) * 1.001 + 0.001);
    assert!(check(&case).unwrap_err().contains("sample 0"));
}
