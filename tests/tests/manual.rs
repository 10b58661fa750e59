//! What the manual holds besides code: its plots, its links, its quotations and its table of Yampa's names.

use std::fs;
use std::path::{Path, PathBuf};

use animas::prelude::*;
use animas_test::{Timeline, Trace, assert_trace, check_rewind};
use serde::Serialize;

#[path = "../../crates/animas/examples/jump_button/script.rs"]
mod script;
#[path = "../../crates/animas/examples/jump_button/unified.rs"]
mod unified;
#[path = "../../crates/animas/examples/jump_button/world.rs"]
mod world;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[derive(Clone, Copy, Default, Serialize)]
struct Button {
    jump: bool,
}

impl Button {
    fn pad(self) -> world::Pad {
        world::Pad { dpad: 0.0, trigger: self.jump }
    }
}

#[derive(Clone, Serialize)]
struct Flight {
    height: f64,
    vy: f64,
}

fn flight((p, v): world::Body) -> Flight {
    Flight { height: p.y - world::ground(p.x), vy: v.y }
}

fn one_press() -> Timeline<Button> {
    Timeline::at_rate(64, secs(4.0), Button::default()).hold(16..28, |button| button.jump = true)
}

fn scripted() -> impl SignalFn<In = Button, Out = Flight> {
    lift(Button::pad).then(script::motion(0.0, 0.0)).map(|body| flight(body.output()))
}

#[test]
fn a_jump_of_the_ground_and_air_script_is_pinned() {
    assert_trace!(Trace::record(scripted(), &one_press()).text().every(16));
    check_rewind(scripted(), &one_press()).unwrap();
}

fn check_plot(name: &str, svg: &str) {
    let path = format!("docs/plots/{name}.svg");
    if std::env::var_os("UPDATE_PLOTS").is_some() {
        fs::write(root().join(&path), svg).unwrap();
    }
    assert!(read(&path) == svg, "{path} is out of date; run this test with UPDATE_PLOTS=1");
}

#[test]
fn the_plots_are_up_to_date() {
    #[derive(Clone, Serialize)]
    struct Presses {
        edge: Event,
        presses: u64,
    }
    let presses = edge().then(identity().fanout(count().then(hold(0))));
    let presses = presses.map(|(edge, presses)| Presses { edge, presses });
    let button = Timeline::from_marbles(".....########......###.......#............######....");
    check_plot("edge", &Trace::record(presses, &button).to_svg());

    let pads = Vec::from_iter(one_press().values().iter().map(|button| button.pad()));
    let mut flights = unified::play(&pads, 1.0 / 64.0).into_iter().map(flight);
    check_plot("unified", &Trace::record_steps(&one_press(), |_, _| flights.next()).to_svg());
    check_plot("script", &Trace::record(scripted(), &one_press()).to_svg());
}

/// The names of `names` that the first column of no table in `page` has.
fn unmapped<'a>(page: &str, names: &'a str) -> Vec<&'a str> {
    let firsts =
        Vec::from_iter(page.lines().filter_map(|row| row.strip_prefix("| ")?.split(" | ").next()));
    let is_mapped = |name: &str| firsts.iter().any(|cell| cell.contains(&format!("`{name}`")));
    names.split_whitespace().filter(|name| !is_mapped(name)).collect()
}

#[test]
fn every_name_of_yampa_is_mapped() {
    let (page, names) = (read("docs/yampa.md"), read("crates/animas/tests/data/names.txt"));
    assert_eq!(unmapped(&page, &names), [""; 0]);
    assert_eq!(unmapped(&page, "dHold hold_delayed"), ["hold_delayed"]);
}

/// The links of `text`, a page in `folder`, that lead to no file or no heading.
fn broken_links<'a>(folder: &Path, text: &'a str) -> Vec<&'a str> {
    let anchor =
        |heading: &str| heading.to_lowercase().replace(' ', "-").replace([',', '`', '\''], "");
    let is_broken = |link: &&str| {
        let (file, heading) = link.split_once('#').unwrap_or((link, ""));
        let target =
            if file.is_empty() { Ok(text.into()) } else { fs::read_to_string(folder.join(file)) };
        let has = |page: String| {
            page.lines()
                .filter_map(|line| line.split_once("# "))
                .any(|(_, own)| anchor(own) == heading)
        };
        !(folder.join(file).exists() && (heading.is_empty() || target.is_ok_and(has)))
    };
    let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    links.filter(|link| !link.starts_with("https:")).filter(is_broken).collect()
}

#[test]
fn every_page_is_listed_and_run_and_its_links_lead_somewhere() {
    let (readme, doctests, docs) =
        (read("README.md"), read("tests/src/lib.rs"), root().join("docs"));
    assert_eq!(broken_links(&root(), &readme), [""; 0]);
    for path in fs::read_dir(&docs).unwrap().map(|entry| entry.unwrap().path()) {
        let Some(page) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md"))
        else {
            continue;
        };
        assert!(readme.contains(&format!("(docs/{page}.md)")) && doctests.contains(page), "{page}");
        assert_eq!(broken_links(&docs, &read(&format!("docs/{page}.md"))), [""; 0], "in {page}");
    }
    assert_eq!(
        broken_links(&docs, "[a](none.md) [b](timing.md#none) [c](timing.md#ties)"),
        ["none.md", "timing.md#none"]
    );
}

#[test]
fn the_macroquad_game_is_the_one_that_is_compiled() {
    let page = read("docs/engines.md");
    let block = page.split("```rust,ignore\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(read("tests/macroquad/src/lib.rs").split_once("\n\n").unwrap().1, block);
}

/// The messages that the tables of `page` quote in double backticks.
fn quoted_messages(page: &str) -> Vec<&str> {
    page.lines().filter_map(|row| row.strip_prefix("| ``")?.split("``").next()).collect()
}

#[test]
fn the_compile_errors_are_quoted_as_the_compiler_gives_them() {
    let cases = fs::read_dir(root().join("crates/animas-macros/tests/ui")).unwrap();
    let paths = cases.map(|entry| entry.unwrap().path());
    let errors = paths.filter(|path| path.extension().is_some_and(|ending| ending == "stderr"));
    let messages = String::from_iter(errors.map(|path| fs::read_to_string(path).unwrap()));

    let page = read("docs/errors.md");
    let quotes = quoted_messages(&page);
    assert!(quotes.len() > 10);
    for quote in quotes {
        assert!(messages.contains(quote.trim()), "no error says: {quote}");
    }
}
