//! What each tick says of itself.

use animas::pause;
use animas::prelude::*;
use animas_test::{Timeline, Trace};

use crate::browser::Browser;
use crate::keep::{LAST_TICK, keep};

#[test]
#[ignore = "needs Chromium"]
fn a_tick_lists_its_events_and_what_stopped_and_a_click_lights_each() {
    let page = &mut Browser::open(&keep().to_html());
    page.visit("#tick=200&select=guard.0");
    let hit = "branch 1 of 3, as |senses: Senses| senses.is_hit holds";
    let told = [
        "guard #0 › attack ! clean-up Sheathe",
        "guard #0 › fight is stopped",
        &format!("by {hit}"),
        "guard #0 › attack is stopped",
        &format!("with fight, by {hit}"),
        "guard #0 takes branch 1 of 3, wait(secs(0.5))",
        "as |senses: Senses| senses.is_hit holds",
    ];
    assert_eq!(page.happenings(), told);
    assert!(page.is_in_sight("#happenings .event"));
    let branch = "priority(|senses: Senses| senses.is_hit, wait(secs(0.5)))";
    assert_eq!(page.lit(), [branch]);
    page.click("#happenings .row", "Sheathe");
    assert_eq!(page.lit(), ["#[defer]", "emit(Order::Sheathe);"]);
    page.click("#happenings .row", "attack is stopped");
    assert_eq!(page.lit(), ["wait(millis(50) * i64::from(strength)).await;"]);
    page.click("#happenings .row", "with fight");
    assert_eq!(page.lit(), [branch]);

    page.press("n");
    assert_eq!(
        page.happenings()[..2],
        [
            "guard #0 › attack ? request Strength(5)",
            "guard #0 finishes branch 1 of 3, wait(secs(0.5))"
        ]
    );
    page.visit("#tick=151&select=guard.0");
    let in_order = [
        "guard #0 › attack returns",
        "guard #0 › fight goes on to attack()",
        "guard #0 › attack starts at request(Strength(5))",
    ];
    assert_eq!(page.happenings()[2..], in_order);
    page.visit("#tick=300");
    let told = page.happenings();
    assert_eq!(told[1..3], ["guard #1 is stopped", "by a despawn, or by the task round it"]);
    page.visit("#tick=90&select=arrow.0");
    let told = page.happenings();
    assert_eq!(
        told[1..3],
        ["arrow #0 › flight is stopped", "as timeout(secs(1.0), flight(place)) ends"]
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_lanes_show_whatever_lasts_only_an_instant() {
    let page = &mut Browser::open(&keep().to_html());
    assert!(page.is_drawn("in.hits", 200, LAST_TICK) && !page.is_drawn("in.hits", 190, LAST_TICK));

    let tooltip = "document.querySelector('canvas:hover').title";
    let pin = page.point("! Order", 121, LAST_TICK);
    page.mouse("mouseMoved", pin, "none");
    assert_eq!(page.evaluate(tooltip), "guard #0 › attack ! Wound\nguard #0 › attack ! Shout");

    let [x, y] = page.point("guard.0/fight/attack", 122, LAST_TICK);
    page.click_at([x, y - 11.0], "left");
    assert_eq!((page.tick(), page.lit()), (121, vec!["emit(Order::Wound).await;".into()]));
}

#[script]
fn sentry() -> impl Task<In = (), Yield = (), Result = ()> {
    #[background]
    hum();
    wait(secs(1.0)).await;
}

#[script]
fn hum() -> impl Task<In = (), Yield = (), Result = ()> {
    wait(secs(9.0)).await;
}

#[test]
#[ignore = "needs Chromium"]
fn a_pause_and_the_end_of_a_background_task_are_told() {
    let input = Timeline::<bool>::new(secs(2.0)).hold(10..20, |is_paused| *is_paused = true);
    let mut sentry = pause(sentry());
    let trace = Trace::record_steps(&input, |tick, is_paused| sentry.step(tick, ((), *is_paused)));
    let page = &mut Browser::open(&trace.to_html());
    page.click("#tree .row", "hum");
    page.press("n");
    assert_eq!(page.happenings()[0], "hum is paused");
    assert_eq!(page.texts("#status"), ["hum is paused. It resumes on tick 20."]);
    assert_eq!(page.ticks_by("n", 2), [20, 70]);
    assert_eq!(page.happenings()[..2], ["hum is stopped", "as sentry returns"]);
    page.click("#happenings .row", "as sentry");
    assert_eq!(page.lit(), ["#[background]", "hum();"]);
}
