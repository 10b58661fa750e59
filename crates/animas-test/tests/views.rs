//! Timelines, and every view of a trace. The `format_1` snapshots are frozen: users commit this text.

mod common;

use animas::prelude::*;
use animas_test::*;
use common::*;
use serde::Serialize;

fn ten_seconds() -> Trace<Pad, Pose> {
    let input = Timeline::<Pad>::new(secs(10.0))
        .hold(secs(1.0)..secs(6.0), |pad| pad.stick = 1.0)
        .hold(secs(2.0)..secs(2.25), |pad| pad.jump = true)
        .tap(secs(7.0), |pad| pad.jump = true);
    Trace::record(jumper(false), &input)
}

#[test]
fn a_ten_second_jump_fits_on_a_screen() {
    let text = ten_seconds().to_string();
    assert!(text.lines().count() <= 45 && text.lines().all(|line| line.len() <= 80), "{text}");
    assert_trace!("format_1_text", ten_seconds());
    assert_trace!("format_1_diagram", ten_seconds().diagram());
}

#[derive(Clone, Serialize)]
enum Mood {
    Calm,
    Angry { at: (f32, f32) },
}

#[derive(Clone, Serialize)]
struct Everything {
    mood: Mood,
    tiny: f32,
    maybe: Option<u8>,
    since: Time,
    heard: Event<&'static str>,
    list: Vec<i8>,
}

#[test]
fn every_kind_of_value_has_a_form() {
    let sf = time().fanout(identity()).map(|(since, down): (Time, bool)| Everything {
        mood: if down { Mood::Angry { at: (0.1, f32::NAN) } } else { Mood::Calm },
        tiny: -0.0001,
        maybe: down.then_some(3),
        since,
        heard: Event::when(down).tag("a\nb"),
        list: vec![-1; usize::from(down)],
    });
    let input =
        Timeline::uneven([10, 500, 0, 90].map(millis), false).marbles(".# #", |down| *down = true);
    assert_trace!(
        "format_1_values",
        Trace::record(during(millis(600), sf), &input).text().precision(3)
    );
}

#[test]
fn every_shows_more_of_a_curve() {
    let trace = Trace::record(integral(0.0), &Timeline::at_rate(10, secs(2.0), 1.0));
    assert_eq!(
        [20, 5, 1].map(|every| trace.text().every(every).to_string().matches('|').count() / 2),
        [3, 6, 22]
    );
}

#[test]
fn a_timeline_prints_as_code_that_builds_it() {
    let even = Timeline::from_marbles("..##.");
    assert_eq!(
        format!("{even:?}"),
        "Timeline::from_changes(60, 5, [\n    (0, false),\n    (2, true),\n    (4, false),\n])"
    );
    assert_eq!(Timeline::from_changes(60, 5, [(0, false), (2, true), (4, false)]), even);
    let uneven = Timeline::uneven([1, 2].map(Time::from_flicks), 0).hold(1.., |input| *input = 7);
    assert_eq!(
        format!("{uneven:?}"),
        "Timeline::uneven([1, 2].map(Time::from_flicks), 0)\n    .hold(1.., |input| *input = 7)"
    );
}

#[test]
#[should_panic(expected = "tap: 2 s is past the end of this timeline's 61 ticks")]
fn a_press_past_the_end_is_refused() {
    let _ = Timeline::<bool>::new(secs(1.0)).tap(secs(2.0), |down| *down = true);
}

const LABELS: [&str; 4] = ["<script>&", "say \"hi\", 'you'", "=SUM(A1)", " @x"];

fn labelled() -> Trace<usize, (&'static str, f64)> {
    let input = Timeline::from_changes(1, 5, [(0, 0), (1, 1), (2, 2), (3, 3)]);
    Trace::record(probe("=<p>,\"").map(|place: usize| (LABELS[place], -1.5)), &input)
}

#[test]
fn labels_stay_text_in_the_svg() {
    let svg = labelled().to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert!(
        LABELS.iter().chain(&["probe.=<p>,\""]).all(|label| texts.contains(label)),
        "{texts:?}"
    );
    assert!(
        document.descendants().all(|node| !node.has_tag_name("script") && !node.has_tag_name("p"))
    );
}

#[test]
fn labels_stay_text_in_the_csv() {
    let text = labelled().to_csv();
    let rows: Vec<csv::StringRecord> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes())
        .records()
        .flatten()
        .collect();
    assert_eq!(&rows[0], vec!["tick", "time", "in", "out.0", "out.1", "probe.=<p>,\""]);
    assert_eq!(
        Vec::from_iter(rows[1..5].iter().map(|row| &row[3])),
        [LABELS[0], LABELS[1], "'=SUM(A1)", "' @x"]
    );
    assert_eq!(&rows[1][4], "-1.5");
}

#[test]
fn the_csv_names_the_script_line() {
    let csv = ten_seconds().to_csv();
    let row = csv.lines().nth(121).unwrap();
    assert!(
        row.starts_with("120,2,1,1,")
            && row.contains(",0,0,1,300,\"height: until(")
            && row.contains("common/mod.rs:"),
        "{row}"
    );
}

#[test]
fn views_of_empty_and_huge_traces_stay_sound() {
    let empty = Trace::record(edge(), &Timeline::from_marbles(""));
    assert_eq!(
        (
            empty.to_csv().as_str(),
            empty.diagram().lines().count(),
            empty.to_string().lines().count()
        ),
        ("tick,time\n", 1, 2)
    );
    roxmltree::Document::parse(&empty.to_svg()).unwrap();
    let busy = noise(Rng::new(1), 0.0..1.0).map(|x| (x, x > 0.5, Event::when(x > 0.5), x / 0.0));
    let svg = Trace::record(busy, &Timeline::<()>::new(secs(600.0))).to_svg();
    assert!(svg.len() < 400_000 && !svg.contains("NaN"), "{} bytes", svg.len());
}
