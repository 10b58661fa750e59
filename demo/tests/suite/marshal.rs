//! The order of a race, with no network.

use std::time::Duration;

use animas::Status::{self, Done, Running};
use burr_shell::{Finish, Marshal, Phase, RaceEnd, Standing};

const FINISH: Finish = Finish { frame: 9, winner: Some(1), checksum: 7 };
const STARTED: Standing = Standing { has_started: true, finish: None, is_overdue: false };
const FINISHED: Standing = Standing { finish: Some(FINISH), ..STARTED };

/// The status after each of `seconds`, and the finishes that were announced.
fn run(is_person: bool, seconds: &[Standing]) -> (Vec<Status<Phase, RaceEnd>>, Vec<Finish>) {
    let mut marshal = Marshal::new(is_person);
    let mut statuses = Vec::new();
    let mut finishes = Vec::new();
    for standing in seconds {
        finishes.extend(marshal.step(Duration::from_secs(1), *standing));
        statuses.push(marshal.status());
    }
    (statuses, finishes)
}

#[test]
fn a_person_gets_a_countdown_and_stays_after_the_finish() {
    let seconds = [&[Standing::default()][..], &[STARTED; 4], &[FINISHED; 100]].concat();
    let (statuses, finishes) = run(true, &seconds);
    assert_eq!(statuses[0], Running(Phase::Waiting));
    assert_eq!(statuses[1..4], [3, 2, 1].map(Phase::Countdown).map(Running));
    assert_eq!(statuses[4..], [Running(Phase::Racing); 101]);
    assert_eq!(finishes, [FINISH]);
}

#[test]
fn a_recording_starts_at_once_and_leaves_two_seconds_after_the_finish() {
    let (statuses, finishes) = run(false, &[STARTED, FINISHED, FINISHED, FINISHED]);
    assert_eq!(statuses[..3], [Running(Phase::Racing); 3]);
    assert_eq!(statuses[3], Done(RaceEnd::Finished));
    assert_eq!(finishes, [FINISH]);
}

#[test]
fn a_peer_that_never_comes_or_a_recording_that_runs_out_ends_the_race() {
    let (statuses, _) = run(true, &[Standing::default(); 60]);
    assert_eq!(statuses[58..], [Running(Phase::Waiting), Done(RaceEnd::NoAnswer)]);
    let (statuses, finishes) = run(false, &[STARTED, Standing { is_overdue: true, ..STARTED }]);
    assert_eq!(statuses[1], Done(RaceEnd::NoFinish));
    assert_eq!(finishes, []);
}
