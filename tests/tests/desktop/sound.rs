//! Sound, through ALSA's plug-in that writes to a file.

use std::fs::File;
use std::io::Read;
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::Duration;

use crate::rig::*;

const RATE: usize = 48_000;

/// Sets up a default device that takes the formats of `slave`, and is there while the folder `card` is.
fn set_up_alsa(desktop: &Desktop, slave: &str) {
    let device = format!("type file; slave.pcm {{ {slave} }}; file \"card/sound.raw\"; format raw");
    desktop.write("alsa.conf", &format!("pcm.!default {{ {device} }}"));
}

/// A sound device. ALSA writes as fast as it can, so it writes to a pipe, which we read at about the true pace.
struct Card(Receiver<Vec<u8>>);

impl Card {
    /// Returns once the game is playing to it.
    fn plug_in(desktop: &Desktop) -> Self {
        // The folder appears with the pipe in it, or ALSA might make a plain file there.
        std::fs::create_dir(desktop.path("new")).unwrap();
        assert!(desktop.command("mkfifo", "new/sound.raw").status().unwrap().success());
        std::fs::rename(desktop.path("new"), desktop.path("card")).unwrap();
        let path = desktop.path("card/sound.raw");
        let (sender, blocks) = channel();
        std::thread::spawn(move || {
            let mut pipe = File::open(path).unwrap();
            let mut block = vec![0; RATE * 8 / 100];
            while pipe.read_exact(&mut block).is_ok() && sender.send(block.clone()).is_ok() {
                sleep(Duration::from_millis(5));
            }
        });
        wait_for("the game to open the device", || blocks.try_recv().is_ok());
        Self(blocks)
    }

    fn unplug(self, desktop: &Desktop) {
        std::fs::remove_dir_all(desktop.path("card")).unwrap();
    }

    /// Makes Burr jump, and gives the bytes from the silence before to the silence after.
    fn hear_jump(&self, desktop: &Desktop) -> Vec<u8> {
        desktop.xdotool("key space");
        let mut heard = Vec::new();
        wait_for("the jump", || {
            heard.extend(self.0.try_iter().flatten());
            heard.iter().rposition(|byte| *byte != 0).is_some_and(|last| heard.len() - last > RATE)
        });
        heard
    }
}

/// Checks for one note of 0.16 s that slides up from 260 Hz to 720 Hz, in the left of two channels.
fn assert_is_the_jump<const N: usize>(bytes: &[u8], level: fn([u8; N]) -> f32) {
    let samples = Vec::from_iter(bytes.as_chunks().0.iter().step_by(2).copied().map(level));
    let first = samples.iter().position(|level| *level != 0.0).unwrap();
    let last = samples.iter().rposition(|level| *level != 0.0).unwrap();
    assert!((last - first).abs_diff(RATE * 16 / 100) < 50, "from {first} to {last}");
    let cycles =
        |part: &[f32]| part.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    let (start, end) = samples[first..last].split_at((last - first) / 2);
    let [start, end] = [start, end].map(cycles);
    assert!(start.abs_diff(30) <= 1 && end.abs_diff(48) <= 1, "{start} and {end} cycles");
}

#[test]
#[ignore = "needs tests/run"]
fn the_jump_is_heard_when_a_device_comes_and_when_it_comes_back() {
    let desktop = Desktop::new();
    set_up_alsa(&desktop, "type null");
    desktop.set_options("music 0");
    let game = desktop.start("--level room.tmx");
    for _ in 0..2 {
        let card = Card::plug_in(&desktop);
        assert_is_the_jump(&card.hear_jump(&desktop), f32::from_ne_bytes);
        card.unplug(&desktop);
        // Burr has to land.
        sleep(Duration::from_secs(2));
    }
    desktop.quit(game);
}

#[test]
#[ignore = "needs tests/run"]
fn the_jump_is_heard_on_a_device_that_takes_only_integers() {
    let desktop = Desktop::new();
    set_up_alsa(&desktop, "type linear; slave { pcm { type null }; format S16_LE }");
    desktop.set_options("music 0");
    let game = desktop.start("--level room.tmx");
    let heard = Card::plug_in(&desktop).hear_jump(&desktop);
    assert_is_the_jump(&heard, |bytes| i32::from_ne_bytes(bytes) as f32);
    desktop.quit(game);
}

#[test]
#[ignore = "needs tests/run"]
fn the_title_has_music_until_it_is_turned_down() {
    let desktop = Desktop::new();
    set_up_alsa(&desktop, "type null");
    desktop.set_options("music 1\neffects 0");
    let game = desktop.start("");
    let Card(blocks) = Card::plug_in(&desktop);
    // How many hundredths of the next two seconds are not silent.
    let sounding = || {
        while blocks.try_recv().is_ok() {}
        blocks.iter().take(200).filter(|block| block.iter().any(|byte| *byte != 0)).count() / 2
    };
    assert!(sounding() > 90);
    desktop.xdotool("key --delay 200 Down space Left");
    wait_for("silence", || sounding() == 0);
    drop(blocks);
    desktop.quit(game);
}
