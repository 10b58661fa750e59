//! The address, the zoom, the keyboard, touch and small windows.

use crate::browser::Browser;
use crate::keep::{LAST_TICK, keep};

#[test]
#[ignore = "needs Chromium"]
fn the_address_holds_the_view() {
    let page = &mut Browser::open(&keep().to_html());
    page.press("t 1 8 0 Enter");
    page.click("#tree .row", "guard #1");
    page.press("+");
    let link = page.fragment();
    assert_eq!(link, "#tick=180&select=guard.1&zoom=1.5-4.5");
    let view = |page: &mut Browser| (page.tick(), page.selected(), page.zoom());
    let linked = (180, "guard #1".to_owned(), Some([1.5, 4.5]));
    page.reload();
    assert_eq!(view(page), linked);
    page.leave();
    page.back();
    assert_eq!(view(page), linked);
    page.back();
    assert_eq!(view(page), (180, String::new(), None));
    page.back();
    assert_eq!(page.tick(), 0);
    page.visit(&link);
    assert_eq!(view(page), linked);

    // Steps leave nothing to go back through, and a reload loses none of them.
    page.press("ArrowRight ArrowRight ArrowRight");
    page.reload();
    assert_eq!(page.tick(), 183);
    page.press("End");
    page.back();
    assert_eq!(page.tick(), 183);

    page.visit("#tick=-x&select=guard.7/%&zoom=9-NaN&pin=none");
    assert_eq!(view(page), (0, String::new(), None));
    assert_eq!(page.texts("#notice"), ["This trace has no guard.7/%."]);
}

#[test]
#[ignore = "needs Chromium"]
fn zooming_keeps_to_what_is_in_view_and_lanes_fold_and_pin() {
    let page = &mut Browser::open(&keep().to_html());
    let fight = page.point("guard.0", 300, LAST_TICK);
    page.zoom_by_wheel(fight);
    page.zoom_by_wheel(fight);
    let [from, to] = page.zoom().unwrap();
    assert!(from < 5.0 && 5.0 < to && (to - from - 1.5).abs() < 1e-3, "{from} to {to}");
    page.press("+");
    let [closer_from, closer_to] = page.zoom().unwrap();
    assert!(from < closer_from && closer_to < to, "{closer_from} to {closer_to}");
    page.click(".label", "arrow");
    page.press("f");
    assert_eq!(page.zoom(), Some([0.45, 1.55]));
    page.press("0 Escape");
    assert_eq!(page.zoom(), None);

    page.click("[data-lane='guard.0'] .fold", "");
    let lanes = page.texts(".name.script .label");
    assert_eq!(lanes[..3], ["guard #0", "guard #1", "patrol"]);
    for lane in ["out", "guard.1/fight"] {
        let name = page.bounds(&format!("[data-lane='{lane}'] .label"), "");
        page.mouse("mouseMoved", [name.left + 5.0, name.top + 5.0], "none");
        page.click(&format!("[data-lane='{lane}'] .pin"), "");
    }
    page.click(".heading button", "scripts");
    assert!(page.texts("#lanes .name.script").is_empty());
    page.reload();
    assert_eq!(page.texts("#pinned .label"), ["out", "fight"]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_does_everything() {
    let page = &mut Browser::open(&keep().to_html());
    page.press("t 9 5 Enter n");
    assert_eq!(page.tick(), 100);
    page.press("t Backspace Enter");
    assert_eq!(page.tick(), 100, "an empty box");
    page.press("t 7 Escape");
    assert_eq!(page.tick(), 100, "typing that is given up");
    page.press("t 8 9 + 0");
    assert_eq!((page.tick(), page.zoom()), (89, None));

    // On the next tick, a row comes in above the one that has the focus.
    let focused = "document.activeElement.textContent";
    page.press("ArrowDown ArrowDown ArrowDown ArrowDown ArrowUp");
    assert_eq!(page.evaluate(focused), "guard #1 patrol(post)");
    page.press("ArrowRight");
    assert_eq!(page.evaluate(focused), "guard #1 patrol(post)");
    page.press("Enter ArrowDown n");
    assert_eq!((page.tick(), page.selected()), (100, "guard #1".into()));
    page.press("ArrowLeft");
    assert!(page.evaluate(focused).as_str().unwrap().starts_with("patrol"), "it comes back");

    page.press("?");
    assert!(page.is_in_sight("#help kbd"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_scrolls_pinches_and_keeps_the_lit_line_in_sight() {
    let page = &mut Browser::open(&keep().to_html());
    page.be_a_phone();
    page.visit("");
    let fits = "document.documentElement.scrollWidth <= innerWidth && document.body.scrollHeight <= innerHeight";
    assert_eq!(page.evaluate(fits), true);
    assert!(page.is_in_sight("#show-help"));

    let [x, y] = page.point("guard.0/fight/attack", 140, LAST_TICK);
    page.touch(&[[[x, y], [x, y]]]);
    assert_eq!((page.tick(), page.selected()), (140, "guard #0 / fight / attack".into()));
    page.click("#next-change", "");
    assert!(page.is_in_sight("#source .lit") && page.is_in_sight("#happenings .event"));
    page.picture("narrow");

    page.touch(&[[[220.0, y], [190.0, y]], [[280.0, y], [310.0, y]]]);
    let [from, to] = page.zoom().unwrap();
    assert!((to - from - 3.0).abs() < 0.1, "{from} to {to}");
    page.touch(&[[[300.0, y], [260.0, y]]]);
    assert!(page.zoom().unwrap()[0] > from + 0.3);
    page.touch(&[[[250.0, 280.0], [253.0, 130.0]]]);
    assert_eq!(page.evaluate("document.getElementById('plots').scrollTop > 50"), true);
    assert_eq!(page.tick(), 151);

    page.click("#tabs button", "Scripts");
    assert!(page.is_in_sight("#tree .chosen"));
}
