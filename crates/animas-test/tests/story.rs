//! The story. The `story_format_1` snapshots are frozen: users commit this text.

mod common;

use animas::prelude::*;
use animas_test::*;
use common::fight::{fight, three_second_fight};

fn idle(seconds: f64) -> Timeline<()> {
    Timeline::new(secs(seconds))
}

#[test]
fn a_boss_with_700_bullets_fits_on_a_screen() {
    let story = three_second_fight().story().to_string();
    assert!(story.len() <= 6000, "{} bytes", story.len());
    for words in ["calm_phase", "angry_phase", "700 × bullet"] {
        assert!(story.contains(words), "{story}");
    }
    assert_trace!("story_format_1_fight", story);
}

#[test]
fn a_longer_wait_changes_few_lines() {
    let [before, after] = [400, 413].map(|roar| fight(secs(3.0), millis(roar)).story().to_string());
    assert_eq!(before.lines().count(), after.lines().count());
    let changed = before.lines().zip(after.lines()).filter(|(a, b)| a != b).count();
    assert!((1..=4).contains(&changed), "{before}\n{after}");
}

#[test]
fn a_story_can_be_narrowed() {
    let trace = three_second_fight();
    let stories = [
        trace.story().depth(1),
        trace.story().script("ring"),
        trace.story().member(7),
        trace.story().script("boss").signals(["in", "out"]).depth(2),
        trace.story().during(secs(1.3)..secs(1.5)).timed(),
    ];
    assert_trace!("story_format_1_narrowed", stories.map(|story| story.to_string()).join("\n"));
}

#[test]
#[should_panic(expected = "no script called `rign` ran; this trace has angry_phase, boss, bullet,")]
fn a_misspelt_script_is_refused() {
    let _ = three_second_fight().story().script("rign");
}

#[test]
#[should_panic(expected = "there is no signal `ou`; this trace has in, out")]
fn a_misspelt_signal_is_refused() {
    let _ = three_second_fight().story().signals(["ou"]);
}

#[test]
#[should_panic(expected = "no member #700")]
fn a_member_that_never_was_is_refused() {
    let _ = three_second_fight().story().member(700);
}

#[script]
fn walk(first: i64, second: i64) -> impl Task<In = (), Yield = (), Result = ()> {
    wait(millis(first)).await;
    wait(millis(second)).await;
}

#[test]
fn like_scripts_side_by_side_keep_their_own_lines() {
    let walkers = join(join(walk(330, 110), walk(110, 550)), walk(220, 10)).map(|_| ());
    assert_trace!(Trace::record(walkers, &idle(1.0)).story(), @"
    animas story 1: 61 ticks
              walk (ended)
       0.330    wait(millis(first))
       0.110    wait(millis(second))
              walk (ended)
       0.110    wait(millis(first))
       0.550    wait(millis(second))
              walk (ended)
       0.220    wait(millis(first))
       0.010    wait(millis(second))
    ");
}

#[test]
fn waits_are_told_alike_at_any_rate() {
    let [slow, fast] = [10, 144].map(|hz| {
        let story =
            Trace::record(walk(33, 21), &Timeline::at_rate(hz, secs(1.0), ())).story().to_string();
        story.split_once('\n').unwrap().1.to_owned()
    });
    assert_eq!(slow, fast);
}

#[script]
fn blink() -> impl Task<In = bool, Yield = u8, Result = Never> {
    loop {
        wait(millis(250)).showing(1).await;
        until(after(millis(100), ()), constant(0).then(probe("glow"))).await;
    }
}

#[script]
fn say(text: &'static str) -> impl Task<In = bool, Yield = u8, Result = ()> {
    until(on_input(edge()), constant(text.len() as u8)).await;
}

#[derive(Clone)]
struct Unnamed<T>(T);

#[script]
fn scene() -> impl Task<In = bool, Yield = u8, Result = ()> {
    say("Hello").await;
    let greeting = "hi";
    emit(greeting).await;
    until(on_input(identity::<bool>().then(edge())), constant(2)).await;
    timeout(millis(1300), blink()).await;
    wait(millis(50)).showing(3).and_then(|()| emit(Unnamed(Some(1)))).await;
    interrupt(on_input(edge()), |()| say("Paused"), timeout(secs(1.0), blink())).await;
}

#[test]
fn every_kind_of_happening_has_a_form() {
    let presses = [30, 60, 160, 190].into_iter();
    let input =
        presses.fold(Timeline::new(secs(5.0)), |input, tick| input.tap(tick, |down| *down = true));
    let program = scene().collecting::<&str>().collecting::<Unnamed<Option<i32>>>();
    let trace = Trace::record(program.map(|((status, _), _)| status), &input);
    assert_trace!("story_format_1_scene", trace.story());
    assert_trace!("story_format_1_signals", trace.story().signals(["out", "probe.glow"]));
}

#[test]
fn a_script_that_began_before_the_trace_is_told_from_where_it_is() {
    let mut walker = walk(100, 200);
    walker.step(Tick::FIRST, ());
    walker.step(Tick::new(millis(150)), ());
    assert_trace!(Trace::record(walker, &idle(1.0)).story(), @"
    animas story 1: 61 ticks
              walk (ended)
       0.150    wait(millis(second))
    ");
}

#[test]
fn a_trace_with_no_scripts_or_no_ticks_has_only_a_header() {
    for (marbles, story) in [("", "animas story 1: 0 ticks\n"), (".#", "animas story 1: 2 ticks\n")]
    {
        assert_eq!(
            Trace::record(edge(), &Timeline::from_marbles(marbles)).story().to_string(),
            story
        );
    }
}

#[test]
fn failures_in_a_large_program_stay_short() {
    let trace = three_second_fight();
    let rule = Rule::output("under 250 bullets", |bullets: &usize| *bullets < 250).always();
    let broken = trace.check(&rule).unwrap_err().to_string();
    let differs = trace.compare(&fight(secs(3.0), millis(500)), 0.0).unwrap_err().to_string();
    assert!(broken.len() < 3000 && differs.len() < 6000, "{broken}\n{differs}");
    assert_trace!(broken);
}

#[derive(Clone, Debug)]
struct Pay(u32);

impl animas::Request for Pay {
    type Reply = bool;
}

const DAMAGE: animas::Channel<u32> = animas::Channel::new("damage");

#[script]
fn hum() -> impl Task<In = (), Yield = (), Result = Never> {
    #[defer]
    emit("hush");
    loop {
        emit("hum").await;
        wait(millis(400)).await;
    }
}

#[script]
fn trade(price: u32) -> impl Task<In = (), Yield = (), Result = ()> {
    #[defer]
    emit("unlock");
    #[background]
    hum();
    animas::request(Pay(price)).await;
    wait(millis(300)).finally("thanks").await;
    emit(DAMAGE.of(5)).await;
    timeout(millis(500), walk(200, 900).finally("trip")).await;
    animas::skippable(after(millis(100), ()), walk(5000, 5000)).await;
}

/// So many traders, of whom the first is despawned on tick 10.
fn market(traders: u32) -> Trace<(), ()> {
    let mut market = crowd(|_, price| trade(price)).with_members(0..traders);
    let first = market.members().next().unwrap().0;
    let mut ticks = 0..;
    let trace = Trace::record_steps(&idle(1.5), |tick, ()| {
        if ticks.next() == Some(10) {
            market.despawn(first);
        }
        let step = |tick: Tick<'_>| market.step_each(tick, |_, _, _| (), |_, _| ());
        DAMAGE.collect(tick, |tick| tick.collect::<&str, _>(step));
        market.answer(|_, Pay(price)| Some(price < 5));
    });
    trace.with_events::<Pay>()
}

#[test]
fn clean_ups_requests_and_background_scripts_are_told() {
    assert_trace!("story_format_1_trades", format!("{}\n{}", market(2).story(), market(9).story()));
}

mod branches {
    use animas::{pause, priority};

    use super::*;

    #[script]
    fn guard() -> impl Task<In = bool, Yield = (), Result = ()> {
        priority(|hit: bool| hit, wait(secs(2.0))).otherwise(patrol()).await
    }

    #[script]
    fn patrol() -> impl Task<In = bool, Yield = (), Result = ()> {
        wait(secs(5.0)).await;
        wait(secs(6.0)).await;
    }

    /// No script spells this one out.
    fn flinching() -> impl Task<In = bool, Yield = (), Result = ()> {
        priority(|hit: bool| hit, wait(secs(0.25))).otherwise(wait(secs(7.0)))
    }

    #[script]
    fn crew() -> impl Task<In = bool, Yield = (), Result = ()> {
        #[background]
        priority(|hit: bool| hit, emit("ouch")).otherwise(wait(secs(8.0)));
        join(
            priority(|_: bool| false, wait(secs(0.1))).otherwise(wait(secs(0.5))),
            priority(|hit: bool| hit, wait(secs(0.2))).otherwise(wait(secs(1.5))),
        )
        .await;
        timeout(
            secs(0.5),
            race(
                flinching(),
                priority(|_: bool| false, wait(secs(0.3))).otherwise(wait(secs(9.0))),
            ),
        )
        .await;
        priority(|_: bool| false, wait(secs(0.4)))
            .otherwise(wait(secs(0.25)))
            .and_then(|()| flinching())
            .await;
    }

    fn hit_at_one_second() -> Timeline<bool> {
        Timeline::new(secs(4.0)).tap(secs(1.0), |hit: &mut bool| *hit = true)
    }

    #[test]
    fn a_plain_branch_is_told_on_request() {
        let input = hit_at_one_second();
        let alone = Trace::record(guard(), &input);
        assert!(!alone.story().to_string().contains("branch"));
        let together = Trace::record(crew().collecting::<&str>().map(drop), &input);
        let mut guards = crowd(|_, ()| guard());
        (0..5).for_each(|_| _ = guards.spawn(()));
        let many = Trace::record_steps(&input, |tick, &hit| {
            guards.step_each(tick, |_, _, _| hit, |_, _| ());
        });
        let stories = [
            alone.story().branches().to_string(),
            together.story().branches().to_string(),
            many.story().branches().to_string(),
        ];
        assert_trace!("story_format_1_branches", stories.join("\n"));
    }

    #[test]
    fn a_paused_branch_is_told_once() {
        let mut paused = pause(flinching());
        let trace = Trace::record_steps(&hit_at_one_second(), |tick, &is_paused| {
            paused.step(tick, (false, is_paused))
        });
        let story = trace.story().branches().to_string();
        assert_eq!(story.matches("branch").count(), 1, "{story}");
        assert!(story.contains("branch 2 of 2 (running)"), "{story}");
    }
}
