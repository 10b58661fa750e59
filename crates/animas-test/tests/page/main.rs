//! The page. The tests that need a browser run with `cargo test -p animas-test --test page -- --ignored`.
#![cfg(unix)]

mod browser;
#[path = "../common/mod.rs"]
mod common;
mod controls;
mod failures;
mod firefox;
mod keep;
mod reading;
mod selection;
mod ticks;

use animas::prelude::*;
use animas_test::*;
use browser::Browser;
use common::fight::three_second_fight;

#[test]
fn the_boss_fight_is_under_two_megabytes() {
    let bytes = three_second_fight().to_html().len();
    assert!(bytes < 2_000_000, "{bytes} bytes");
}

#[test]
#[ignore = "needs Chromium"]
fn the_cursor_lights_the_line_and_shows_the_values() {
    let trace = three_second_fight();
    let outputs = Vec::from_iter(trace.outputs().map(usize::to_string));
    let page = &mut Browser::open(&trace.to_html());
    assert_eq!(page.lit(), ["calm_phase().await;"]);
    assert_eq!(page.evaluate("document.title"), "page · animas trace");

    page.click("#axis canvas", "");
    assert_eq!(page.tick(), 90);
    assert_eq!(page.lit(), ["angry_phase(roar).await;"]);
    assert_eq!([page.value("in"), page.value("out")], ["40", &outputs[90]]);
    page.click("#tree .row", "angry_phase wait");
    assert_eq!(page.lit(), ["wait(roar).await;"]);

    // The roar ends at 1.8 s, and the chosen script's next change is there.
    page.press("n");
    assert_eq!(page.tick(), 108);
    assert_eq!(page.lit(), ["race(health_below(0.0), ring(100, millis(270))).await;"]);
    assert_eq!(page.value("out"), outputs[108]);
    assert_eq!(page.happenings()[0], "▸ 100 × ring ! Shot");
    assert!(page.texts("#tree .row").contains(&format!("▸ {} × bullet", outputs[108])));

    // Each of the like events has the variables that it was sent with.
    page.click("#happenings .row", "100 × ring");
    page.click("#happenings .row:nth-child(4)", "Shot");
    assert_eq!(
        page.variables(),
        ["shots", "100", "period", "0.27 s", "for shot", "3..100 to come"]
    );
    assert_eq!(page.events_called("Network.requestWillBeSent").len(), 1, "only the page itself");
}

const MARKUP: &str = "</script><!--<script><b>&amp;\"";

#[script]
fn quoting(words: &'static str) -> impl Task<In = bool, Yield = &'static str, Result = ()> {
    emit(words).await;
    during(secs(9.0), constant("</script><b>").then(probe(MARKUP))).await; // </script>
}

#[test]
#[ignore = "needs Chromium"]
fn markup_stays_text() {
    let program = quoting(MARKUP).collecting::<&str>().map(|_| MARKUP);
    let trace = Trace::record(program, &Timeline::from_marbles("..#"));
    let failure = trace.check(&Rule::input(MARKUP, |down: &bool| *down).always()).unwrap_err();
    let page = &mut Browser::open(&failure.to_html());
    assert_eq!(page.value("out"), MARKUP);
    assert!(page.texts(".label").contains(&format!("probe.{MARKUP}")));
    assert!(
        page.lit()[0]
            .ends_with(r#"constant("</script><b>").then(probe(MARKUP))).await; // </script>"#)
    );
    assert_eq!(page.happenings()[0], format!("quoting ! {MARKUP:?}"));
    assert_eq!(page.variables(), ["words", &format!("{MARKUP:?}")]);
    assert_eq!(page.texts("#failure pre"), [failure.to_string()]);
    assert_eq!([page.texts("b").len(), page.texts("script").len()], [0, 2]);
}
