//! The game under GGRS: its sync test, and races between real processes on the loopback address.

use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use animas::prelude::*;
use burr::net::{Link, Race, Weather};
use burr::race::{Rollback, State};
use burr_data::campaign::Campaign;
use burr_data::frame::Frame;
use burr_data::level::Levels;
use burr_data::pad::{Button, Pad};
use burr_data::setup::Setup;
use burr_levels::{built_in, parse_level};
use burr_scripts::{game, race};
use ggrs::{GgrsError, SessionBuilder};

use crate::common::*;

/// Rolls back and replays on every frame, comparing the checksums of whole saves.
fn sync_test(mut state: State, frames: usize) -> Result<(), GgrsError> {
    let mut session =
        SessionBuilder::<Rollback>::new().with_check_distance(3).start_synctest_session()?;
    for (first, second) in random_pads(1).zip(random_pads(2)).take(frames) {
        session.add_local_input(0, first)?;
        session.add_local_input(1, second)?;
        for request in session.advance_frame()? {
            state.obey(request);
        }
    }
    assert_eq!(state.frames as usize, frames);
    Ok(())
}

fn whole_game() -> impl SignalFn<In = [Pad; 2], Out = Frame> + Save {
    lift(|[pad, _]: [Pad; 2]| pad).then(game(built_in(Campaign::First), Setup::default()))
}

#[test]
fn the_whole_game_passes_the_sync_test() {
    sync_test(State::new(whole_game().boxed_saveable("whole")), 10_000).unwrap();
}

#[test]
fn the_race_passes_the_sync_test() {
    sync_test(State::new(race(built_in(Campaign::First))), 10_000).unwrap();
}

#[script]
fn impure() -> impl Task<In = [Pad; 2], Yield = u32, Result = Never> + Save {
    static TURNS: AtomicU32 = AtomicU32::new(0);
    loop {
        let turn = TURNS.fetch_add(1, Ordering::Relaxed);
        wait(millis(500)).showing(turn).await;
    }
}

#[test]
fn the_sync_test_catches_an_impure_script() {
    let tainted = whole_game().fanout(impure()).map(|(frame, _)| frame);
    assert!(matches!(
        sync_test(State::new(tainted.boxed_saveable("tainted")), 100),
        Err(GgrsError::MismatchedChecksum { .. })
    ));
}

fn free_addresses() -> [SocketAddr; 2] {
    [(); 2]
        .map(|()| UdpSocket::bind("127.0.0.1:0").unwrap())
        .map(|socket| socket.local_addr().unwrap())
}

fn track(goal: u32) -> String {
    room(&format!(
        "<object type=\"goal\" x=\"{goal}\" y=\"400\"><point/></object><object type=\"ring\" x=\"200\" y=\"386\"><polyline points=\"0,0 400,0\"/></object>"
    ))
}

/// Starts two racers, each with its level and its script, in 40 ms of delay and 10% loss.
fn racers(folder: &std::path::Path, entries: [(String, &str); 2]) -> [Child; 2] {
    let addresses = free_addresses().map(|address| address.to_string());
    [0, 1].map(|player| {
        let level = folder.join(format!("{player}.tmx"));
        let script = folder.join(format!("{player}.txt"));
        std::fs::write(&level, &entries[player].0).unwrap();
        std::fs::write(&script, entries[player].1).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_burr"));
        command.args([
            "race",
            "--listen",
            &addresses[player],
            "--peer",
            &addresses[1 - player],
            "--delay",
            "40",
            "--loss",
            "10",
        ]);
        command
            .arg("--level")
            .arg(level)
            .arg("--script")
            .arg(script)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    })
}

fn said(racer: Child) -> (bool, String) {
    let output = racer.wait_with_output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn two_processes_finish_a_race_with_equal_checksums() {
    let folder = tempfile::tempdir().unwrap();
    let scripts = [
        "0 right\n40 right jump\n50 right\n130 right jump\n170 right\n600 end",
        "20 right\n33 jump\n60 right\n95 right down\n99 right\n600 end",
    ];
    let [(first_ok, first), (second_ok, second)] =
        racers(folder.path(), scripts.map(|script| (track(900), script))).map(said);
    assert!(
        first_ok
            && second_ok
            && first.starts_with("you win\nfinished on frame ")
            && second.starts_with("you lose\n"),
        "{first}\n{second}"
    );
    assert_eq!(first.lines().nth(1), second.lines().nth(1));
}

#[test]
fn a_peer_with_another_level_gets_a_clear_message() {
    let folder = tempfile::tempdir().unwrap();
    for (ok, message) in
        racers(folder.path(), [900, 901].map(|goal| (track(goal), "0 right"))).map(said)
    {
        assert!(!ok && message.contains("has another level"), "{message}");
    }
}

/// Calls `turn` every millisecond until it fails, and gives its message.
fn failure_of(mut turn: impl FnMut() -> anyhow::Result<()>) -> String {
    let began = Instant::now();
    loop {
        if let Err(error) = turn() {
            return error.to_string();
        }
        assert!(began.elapsed() < Duration::from_secs(60), "nothing went wrong");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn links(versions: [&str; 2]) -> [Link; 2] {
    let [a, b] = free_addresses();
    [(a, b, versions[0]), (b, a, versions[1])].map(|(listen, peer, version)| {
        Link::bind(listen, peer, version, 0, Weather::default()).unwrap()
    })
}

#[test]
fn a_peer_with_another_version_gets_a_clear_message() {
    let mut links = links(["1.0.0", "2.0.0"]);
    let message = failure_of(|| links.iter_mut().try_for_each(|link| link.greet().map(drop)));
    assert!(
        message.contains("runs version `")
            && message.contains("1.0.0")
            && message.contains("2.0.0"),
        "{message}"
    );
}

/// Two ends of a race in this process, whose levels have their rings at these heights.
fn races(ring_heights: [&str; 2]) -> [Race; 2] {
    let [mut a, mut b] = links(["1", "1"]);
    while !b.greet().unwrap() {
        a.greet().unwrap();
    }
    while !a.greet().unwrap() {}
    let levels = |height| Levels::only(parse_level(&track(2900).replace("386", height)).unwrap());
    [
        Race::new(&levels(ring_heights[0]), a).unwrap(),
        Race::new(&levels(ring_heights[1]), b).unwrap(),
    ]
}

fn run_on(race: &mut Race) -> anyhow::Result<()> {
    race.poll()?;
    race.step(Pad::from_iter([Button::Right]))?;
    Ok(())
}

#[test]
fn a_desync_gets_a_clear_message() {
    let mut races = races(["386", "86"]);
    assert!(
        failure_of(|| races.iter_mut().try_for_each(run_on))
            .starts_with("out of sync with the peer at 127.0.0.1:")
    );
}

#[test]
fn a_lost_peer_gets_a_clear_message() {
    let [mut stays, mut leaves] = races(["386"; 2]);
    let mut was_quiet = false;
    let message = failure_of(|| {
        was_quiet = stays.is_peer_quiet();
        if stays.state.frames < 20 {
            run_on(&mut leaves)?;
        }
        run_on(&mut stays)
    });
    assert!(was_quiet, "the silence was not told of first");
    assert!(message.starts_with("lost the peer at 127.0.0.1:"), "{message}");
}
