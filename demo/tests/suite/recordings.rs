//! The text of recordings.

use burr_data::recording::Recording;

use crate::common::PLAIN;

#[test]
fn a_recording_may_be_typed_loosely() {
    let loose =
        "\u{feff}# a run\r\n\r\n0\tRIGHT  # go\r\n 10 Jump, right\r\n12 \r\n30 End\r\n\r\n# done";
    assert_eq!(Recording::parse(loose).unwrap(), Recording::parse(PLAIN).unwrap());
    let recording = Recording::parse(&format!(
        "burr-recording 1\nlevels ab\nbegin title\ngems 2\nbest 3 77\nall-gems\n{PLAIN}"
    ))
    .unwrap();
    assert_eq!(
        (recording.pads.len(), Recording::parse(&recording.to_string()).unwrap()),
        (30, recording)
    );
    assert_eq!(Recording::parse("5 left").unwrap().pads.len(), 125);
}

#[test]
fn a_bad_recording_is_refused_with_its_line_and_cause() {
    let cases = [
        ("", "there is no `FRAME BUTTON..` line"),
        ("0 right\n\n5 jmup", "line 3: `jmup` is not a button; did you mean `jump`?"),
        ("0 space", "`space` is not a button. The buttons are"),
        ("gem 3\n5 end", "but found `gem`; did you mean `gems`?"),
        ("9 right\n9 left", "line 2: frame 9 must be later than frame 9"),
        ("-1 right", "line 1: expected a frame number from 0 to 2000000, but found `-1`"),
        ("99999999999 end", "expected a frame number"),
        ("5 end\n6 left", "line 2: only comments may follow `end`"),
        ("5 left end", "`end` cannot share a line"),
        ("burr-recording 4\n5 end", "reads versions 1 to 3 of recordings, not `4`"),
        ("best 4-1 9\n5 end", "`best` takes a level from 1 to 3, or for a later campaign"),
        ("begin level 1 at nan 3\n5 end", "`at` takes an x and a y"),
        ("gems 8\n5 end", "`gems` takes a number from 0 to 7"),
    ];
    for (text, cause) in cases {
        let error = format!("{:#}", Recording::parse(text).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}
