//! Selecting a character or a script, and following it.

use crate::browser::Browser;
use crate::keep::{LAST_TICK, keep};

#[test]
#[ignore = "needs Chromium"]
fn a_selection_is_followed_through_all_its_runs_and_no_other() {
    let page = &mut Browser::open(&keep().to_html());
    page.click("#tree .row", "guard #0");
    assert_eq!(page.ticks_by("n", 9), [60, 90, 91, 121, 151, 152, 182, 200, 230]);
    assert_eq!(page.ticks_by("P", 3), [200, 90, 0], "his own changes");
    page.press("N N");
    assert_eq!(page.ticks_by("p", 1), [182]);
    let lanes = ["guard #0", "patrol", "fight", "attack"];
    assert_eq!(page.texts(".name.script .label"), lanes);
    assert_eq!(page.evaluate("document.title"), "guard #0 · page · animas trace");

    // The lane has each of his attacks, and none of the other guard's.
    page.click("#tree .row", "attack wait");
    assert_eq!(page.selected(), "guard #0 / fight / attack");
    let drawn =
        [80, 110, 170, 215, 250].map(|tick| page.is_drawn("guard.0/fight/attack", tick, LAST_TICK));
    assert_eq!(drawn, [false, true, true, false, true]);

    page.press("n ArrowRight");
    assert_eq!(page.tick(), 201);
    let status = "attack is not running. It was stopped on tick 200. It starts again on tick 230.";
    assert_eq!(page.texts("#status"), [status]);
    assert!(page.lit().is_empty() && page.texts("#tree .chosen").is_empty());
    page.click("#status button", "230");
    assert_eq!((page.tick(), page.texts("#status").concat()), (230, String::new()));

    page.press("Escape");
    assert_eq!(page.selected(), "");
    assert!(page.texts(".name.script .label").contains(&"guard #1".into()));
    assert_eq!(page.ticks_by("p", 1), [223]);
}

#[test]
#[ignore = "needs Chromium"]
fn one_that_ends_shows_its_last_line_and_stays_selected() {
    let page = &mut Browser::open(&keep().to_html());
    page.visit("#tick=40");
    page.click("#tree .row", "5 × arrow");
    page.click("#tree .row", "arrow #3");
    assert_eq!(page.variables(), ["place", "503"]);
    assert_eq!(page.ticks_by("n", 2), [90, 90]);
    assert_eq!(page.texts("#notice"), ["arrow #3 has no later change."]);
    assert_eq!(page.texts("#status"), ["arrow #3 is not running. It returned on this tick."]);
    assert_eq!(page.lit(), ["emit(Order::Wound).await;"]);
    assert_eq!(page.ticks_by("p", 1), [30]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_band_a_name_and_an_event_each_select() {
    let page = &mut Browser::open(&keep().to_html());
    let band = page.point("guard.1/fight/attack", 115, LAST_TICK);
    page.click_at(band, "right");
    assert_eq!((page.tick(), page.selected()), (0, String::new()));
    page.click_at(band, "left");
    assert_eq!((page.tick(), page.selected()), (115, "guard #1 / fight / attack".into()));
    assert_eq!(page.variables(), ["strength", "10"]);
    assert_eq!(page.lit(), ["wait(", "secs(0.5),", ")", ".await;"]);

    // Under the selection, the first click only lights the source.
    page.click(".label", "guard #1");
    assert_eq!(page.selected(), "guard #1");
    assert_eq!(page.lit(), [".or(|senses| senses.sees_hero, fight())"]);
    let band = page.point("guard.1/patrol", 70, LAST_TICK);
    page.click_at(band, "left");
    assert_eq!(page.selected(), "guard #1");
    assert_eq!(page.variables(), ["place", "21"]);
    page.click_at(band, "left");
    assert_eq!(page.selected(), "guard #1 / patrol");

    page.press("Escape");
    let pin = page.point("? request Strength", 152, LAST_TICK);
    page.click_at(pin, "left");
    assert_eq!((page.tick(), page.selected()), (151, "guard #0 / fight / attack".into()));
    assert_eq!(page.lit(), ["let strength = request(Strength(5)).await;"]);

    // A crowd is selected whole, and one of it is then shown in the tree though the rest are folded.
    page.press("Escape");
    page.click(".label", "5 × arrow");
    assert_eq!(page.ticks_by("p", 2), [90, 30]);
    page.visit("#tick=40&select=arrow.2/flight");
    assert!(page.is_in_sight("#tree .chosen"));
    assert_eq!(page.texts("#tree .row").iter().filter(|row| row.starts_with("arrow")).count(), 1);
}

#[test]
#[ignore = "needs Chromium"]
fn members_of_one_number_in_two_crowds_have_their_own_probes() {
    let page = &mut Browser::open(&keep().to_html());
    for (selection, place) in [("guard.1", "21"), ("guard.1/patrol", "21"), ("arrow.1", "501")] {
        page.visit(&format!("#tick=70&select={selection}"));
        assert_eq!(page.texts("#values .probe"), ["probe.place#1"]);
        assert_eq!(page.value("probe.place#1"), place);
        assert_eq!(page.texts(".name.probe .label"), ["probe.place#1"]);
    }
}
