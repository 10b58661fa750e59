//! The page of a failure.

use animas::prelude::*;
use animas_test::*;

use crate::browser::Browser;
use crate::common::{Pad, Pose, jumper};
use crate::keep::{Hero, LAST_TICK, keep};

#[test]
fn a_failure_writes_its_page_or_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/page.html");
    let down = Rule::input("down", |down: &bool| *down).never();
    let check = |input: &Timeline<bool>| Trace::record(edge(), input).check(&down);
    let failure = falsify(button_timelines(50), check).unwrap_err();
    let report = failure.clone().with_page(&path).to_string();
    assert!(report.ends_with(&format!("open {}\n", path.display())), "{report}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), failure.to_html());
    let plain = folder.path().join("plain.html");
    std::fs::write(&plain, "").unwrap();
    let [mode, usual] = [&path, &plain].map(|file| file.metadata().unwrap().permissions());
    assert_eq!(mode, usual);
    assert!(failure.to_html().contains(r#""name":"in""#), "the shrunk trace is on the page");
    assert!(failure.with_page(path.join("page.html")).to_string().contains("cannot write"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_broken_rule_has_its_parts_and_a_way_back() {
    let is_hit = Rule::input("hit", |hero: &Hero| hero.hits.is_some());
    let is_unhurt = Rule::output("unhurt", |wounds: &usize| *wounds == 0);
    let failure = keep().check(&is_hit.implies(is_unhurt).always()).unwrap_err();
    let page = &mut Browser::open(&failure.to_html());
    assert_eq!(page.tick(), 200);
    assert_eq!(page.evaluate("document.title"), "page · animas failure");
    assert_eq!(page.happenings()[0], "guard #0 › attack ! clean-up Sheathe");
    let parts = ["always (if hit then unhurt)", "(if hit then unhurt)", "hit", "unhurt"];
    assert_eq!(page.texts("[data-lane^=rule] .label"), parts);
    assert_eq!(page.texts(".name.broken .label"), ["unhurt"]);
    assert!(page.is_drawn("rule 3", 50, LAST_TICK) && !page.is_drawn("rule 3", 250, LAST_TICK));
    assert!(!page.is_drawn("rule 0", 50, LAST_TICK) && page.is_drawn("rule 0", 250, LAST_TICK));
    assert!(page.is_in_sight("#key-rule"));
    page.picture("rule");

    page.press("End");
    page.click("#to-broken", "tick 200");
    assert_eq!(page.tick(), 200);
    page.press("Home b");
    assert_eq!(page.tick(), 200);
    page.visit("#tick=7");
    assert_eq!(page.tick(), 7);
}

#[test]
#[ignore = "needs Chromium"]
fn a_shrunk_input_is_the_one_on_the_page() {
    let leaps = Rule::output("leaps", |pose: &Pose| pose.leap.is_fired());
    let rule = leaps.implies(Rule::output("low", |pose: &Pose| pose.y == 0.0)).always();
    let inputs = rolled_timelines(200, |dice| Pad { stick: 0.0, jump: dice.flag() });
    let check = |input: &Timeline<Pad>| Trace::record(jumper(true), input).check(&rule);
    let failure = falsify(inputs, check).unwrap_err();
    let page = &mut Browser::open(&failure.to_html());
    assert_eq!(page.tick(), failure.tick());
    assert_eq!([page.value("in.jump"), page.value("out.leap")], ["true", "!"]);
    assert!(page.texts("#failure pre")[0].contains("Timeline::from_changes"));
    page.press("End");
    assert!(page.tick() < 10, "the input has been shrunk");
}

#[test]
#[ignore = "needs Chromium"]
fn a_comparison_opens_at_its_tick_in_a_long_trace_with_what_was_expected() {
    let presses =
        (0..100_000).step_by(50).map(|tick| (tick, Pad { stick: 1.0, jump: tick % 100 == 50 }));
    let input = Timeline::from_changes(60, 100_000, presses);
    let expected = Trace::record(jumper(false), &input);
    let got = Trace::record(jumper(false), &input.hold(77_750..77_800, |pad| pad.jump = false));
    let page = &mut Browser::open(&got.compare(&expected, 0.0).unwrap_err().to_html());
    assert_eq!(page.tick(), 77_750);
    assert_eq!(page.value("out.grounded"), "true (expected false)");
    assert_eq!(page.texts(".name.broken .label"), ["expected out.grounded", "expected out.leap"]);
    assert!(page.is_in_sight("#key-expected"));
    page.picture("comparison");

    page.press("0 End ArrowLeft");
    assert_eq!(page.value("out.x"), "166663.3");
    let exact = got.samples()[99_998].output.x.to_string();
    assert_eq!(page.evaluate("document.querySelector(`[data-signal='out.x']`).title"), exact);
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_with_no_ticks_works() {
    let page = &mut Browser::open(&Failure::new(3, "my own check").to_html());
    page.press("n f + b ArrowDown Escape");
    page.click("#axis canvas", "");
    assert_eq!(page.texts("#failure summary"), ["my own check"]);
    assert_eq!(page.tick(), 0);
}
