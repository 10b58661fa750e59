//! Every world that release 1.0 saved is played to its end in release 1.2.

use std::fs;

use keep_patched::model::State;
use keep_patched::player::play;
use keep_patched::{HZ, game, save};

/// For three waves and the boss.
const BOUNTIES: u32 = 3 * 10 + 100;
/// The player haggles before this frame, with the menu's second option. In 1.2 that is only a question.
const HAGGLED: u32 = 3 * HZ;
const LAST_FRAME: u32 = 90 * HZ;
const WORLDS: &str = "../release-2/tests/worlds/1.0.0";

/// What a player gets from a saved world.
struct Ending {
    saved_at: u32,
    /// What the load did to follow the edits.
    notes: Vec<String>,
    gold: u32,
}

fn play_to_the_end(world: &str) -> Ending {
    let mut app = game();
    let (saved_at, notes) = save::load(app.world_mut(), world).unwrap();
    for frame in saved_at..LAST_FRAME {
        if app.world().resource::<State>().won {
            break;
        }
        play(&mut app, frame..frame + 1);
    }
    let State { won, gold, token, letterbox, .. } = *app.world().resource::<State>();
    assert_eq!((won, token, letterbox), (true, None, false), "{notes:#?}");
    Ending { saved_at, notes, gold }
}

#[test]
fn each_reward_is_paid_once() {
    let files = Vec::from_iter(fs::read_dir(WORLDS).unwrap().map(|file| file.unwrap().path()));
    assert_eq!(files.len(), 16);
    for file in files {
        let Ending { saved_at, notes, gold } = play_to_the_end(&fs::read_to_string(&file).unwrap());
        let fee = if saved_at < HAGGLED { 20 } else { 30 };
        assert_eq!(gold, BOUNTIES + fee, "{file:?}: {notes:#?}");
    }
}

/// None of the frozen worlds is at the line that the fee crosses, so 1.0 plays on to there.
fn world_at_pay_day() -> String {
    use keep::model::Screen;

    let mut app = keep::game();
    let earlier = fs::read_to_string(format!("{WORLDS}/14.json")).unwrap();
    let (saved_at, _) = keep::save::load(app.world_mut(), &earlier).unwrap();
    for frame in saved_at..LAST_FRAME {
        let world = app.world_mut();
        let screen = world.query::<&Screen>().single(world).unwrap();
        if matches!(screen, Screen::Line(text) if text.contains("your pay")) {
            return keep::save::save(world, frame).unwrap();
        }
        keep::player::play(&mut app, frame..frame + 1);
    }
    panic!("the quest never pays");
}

#[test]
fn the_report_names_the_fee_that_has_moved_above_the_saved_line() {
    let Ending { notes, gold, .. } = play_to_the_end(&world_at_pay_day());
    let is_named = |note: &String| note.contains("Gold(reward)") && note.contains("never runs");
    assert!(notes.iter().any(is_named), "{notes:#?}");
    assert_eq!(gold, BOUNTIES);
}

#[test]
fn the_edits_need_three_annotations() {
    let files = fs::read_dir("edits").unwrap();
    let edits =
        String::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
    assert_eq!(edits.matches("#[save(").count() + edits.matches("#[script(").count(), 3);
}
