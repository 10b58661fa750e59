//! The page. The tests that need Chromium run with `cargo test -p animas-test --test page -- --ignored`.
#![cfg(unix)]

mod browser;
#[path = "../common/mod.rs"]
mod common;

use animas::prelude::*;
use animas_test::*;
use browser::Browser;
use common::fight::three_second_fight;
use common::{Pad, jumper};

fn tick(browser: &mut Browser) -> String {
    browser.evaluate("document.getElementById('tick').value").as_str().unwrap().into()
}

fn value(browser: &mut Browser, signal: &str) -> String {
    browser.texts(&format!("[data-signal='{signal}']")).concat()
}

fn lit_line(browser: &mut Browser) -> String {
    browser.texts(".lit").concat().trim().into()
}

#[test]
fn the_boss_fight_is_under_two_megabytes() {
    let bytes = three_second_fight().to_html().len();
    assert!(bytes < 2_000_000, "{bytes} bytes");
}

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
    assert!(failure.to_html().contains(r#""name":"in""#), "the shrunk trace is on the page");
    assert!(failure.with_page(path.join("page.html")).to_string().contains("cannot write"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_cursor_lights_the_line_and_shows_the_values() {
    let trace = three_second_fight();
    let outputs = Vec::from_iter(trace.outputs().map(usize::to_string));
    let browser = &mut Browser::open(&trace.to_html());
    assert_eq!(lit_line(browser), "calm_phase().await;");

    browser.click("#track", 0.5);
    assert_eq!(tick(browser), "90");
    assert_eq!(lit_line(browser), "angry_phase(roar).await;");
    assert_eq!([value(browser, "in"), value(browser, "out")], ["40", &outputs[90]]);
    browser.click("#tree button:nth-child(2)", 0.1);
    assert_eq!(lit_line(browser), "wait(roar).await;");

    // The roar ends at 1.8 s, and the chosen script's next change is there.
    browser.press("n");
    assert_eq!(tick(browser), "108");
    assert_eq!(lit_line(browser), "race(health_below(0.0), ring(100, millis(270))).await;");
    assert_eq!(value(browser, "out"), outputs[108]);
    assert!(browser.texts("#happenings div").contains(&"100 × ring ! Shot".into()));
    assert!(browser.texts("#tree button").contains(&format!("▸ {} × bullet", outputs[108])));
    browser.picture("trace-page");
    browser.press("ArrowLeft");
    assert_eq!([tick(browser), lit_line(browser)], ["107", "wait(roar).await;"]);

    // Zooming keeps the cursor still, so the far end of the lanes comes half as near.
    browser.press("+");
    browser.click("#track", 0.999);
    assert_eq!(tick(browser), "143");
    browser.press("End");
    assert_eq!([tick(browser), value(browser, "out")], ["180", &outputs[180]]);

    browser.resize(380, 700);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
    browser.picture("narrow");
    assert_eq!(browser.events_called("Network.requestWillBeSent").len(), 1, "only the page itself");
}

const MARKUP: &str = "</script><!--<script><b>&amp;\"";

#[script]
fn quoting() -> impl Task<In = bool, Yield = &'static str, Result = ()> {
    emit(MARKUP).await;
    during(secs(9.0), constant("</script><b>").then(probe(MARKUP))).await; // </script>
}

#[test]
#[ignore = "needs Chromium"]
fn markup_stays_text() {
    let program = quoting().collecting::<&str>().map(|_| MARKUP);
    let trace = Trace::record(program, &Timeline::from_marbles("..#"));
    let failure = trace.check(&Rule::input(MARKUP, |down: &bool| *down).always()).unwrap_err();
    let browser = &mut Browser::open(&failure.to_html());
    assert_eq!(value(browser, "out"), MARKUP);
    assert!(browser.texts(".name").contains(&format!("probe.{MARKUP}")));
    assert!(
        lit_line(browser)
            .ends_with(r#"constant("</script><b>").then(probe(MARKUP))).await; // </script>"#)
    );
    assert_eq!(browser.texts("#happenings div"), [format!("quoting ! {MARKUP:?}")]);
    assert_eq!(browser.texts("#failure pre"), [failure.to_string()]);
    assert_eq!([browser.texts("b").len(), browser.texts("script").len()], [0, 2]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_failure_opens_at_its_tick_in_a_long_trace() {
    let presses =
        (0..100_000).step_by(50).map(|tick| (tick, Pad { stick: 1.0, jump: tick % 100 == 50 }));
    let input = Timeline::from_changes(60, 100_000, presses);
    let expected = Trace::record(jumper(false), &input);
    let got = Trace::record(jumper(false), &input.hold(77_750..77_800, |pad| pad.jump = false));
    let browser = &mut Browser::open(&got.compare(&expected, 0.0).unwrap_err().to_html());
    assert_eq!(tick(browser), "77750");
    assert_eq!(value(browser, "out.grounded"), "true (expected false)");
    browser.picture("comparison");

    browser.press("0");
    browser.press("End");
    let x = got.outputs().last().unwrap().x;
    assert_eq!(value(browser, "out.x"), x.to_string());
    browser.picture("long");
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_with_no_ticks_works() {
    let browser = &mut Browser::open(&Failure::new(3, "my own check").to_html());
    browser.press("n");
    browser.click("#track", 0.5);
    assert_eq!(browser.texts("#failure summary"), ["my own check"]);
    assert_eq!(tick(browser), "0");
}
