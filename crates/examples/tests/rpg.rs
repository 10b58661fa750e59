//! Tests of the `rpg` example: its stories, rules for its guards, and saves that survive a patch.

#[path = "../rpg/boss.rs"]
mod boss;
#[path = "../rpg/bullet.rs"]
mod bullet;
#[path = "../rpg/demo.rs"]
mod demo;
#[path = "../rpg/dialogue.rs"]
mod dialogue;
#[path = "../rpg/game.rs"]
mod game;
#[path = "../rpg/guard.rs"]
mod guard;
#[path = "../rpg/moves.rs"]
mod moves;
#[path = "../rpg/quest.rs"]
mod quest;
#[path = "../rpg/world.rs"]
mod world;

use animas::ChangeKind;
use animas::prelude::*;
use animas_test::{Failure, Rule, Timeline, Trace};
use animas_test::{assert_trace, check_rewind, check_save, falsify, rolled_timelines};
use glam::vec2;

use demo::{player, record};
use dialogue::Screen;
use game::{Frame, Game};
use moves::Pose;
use world::{Item, Pad};

/// The game once it has played `input` up to `time`.
fn played(input: &Timeline<Pad>, time: Time) -> Game {
    let mut game = Game::new();
    for (_, tick, &pad) in input.steps().take_while(|(now, ..)| *now <= time) {
        game.step(tick, pad);
    }
    game
}

#[test]
fn the_quest_reads_as_its_script_does() {
    assert_trace!(record(&player()).story().script("quest"));
}

#[test]
fn the_boss_and_the_guards_have_their_stories() {
    let trace = record(&player());
    assert_trace!("boss", trace.story().script("boss").signals(["out.boss_phase"]));
    assert_trace!("guards", trace.story().script("guard").during(secs(13.0)..secs(18.0)));
}

#[test]
fn skipping_the_scene_leaves_the_world_as_watching_it_does() {
    let watched = played(&player(), secs(9.8)).world;
    let skipped = played(&player().tap(secs(6.0), |pad| pad.skip = true), secs(6.0)).world;
    assert!(played(&player(), secs(6.0)).world.hero_is_frozen);
    for world in [watched, skipped] {
        assert!(world.gate_is_open && !world.hero_is_frozen);
        assert_eq!(world.villagers, [vec2(10.0, 10.0), vec2(20.0, 20.0), vec2(30.0, 30.0)]);
        assert_eq!(world.bag, [Item::Key, Item::Sword]);
    }
}

#[test]
fn the_shepherd_knows_what_the_world_decided() {
    let answer_with = |gold: u32| {
        let mut game = Game::new();
        game.world.gold = gold;
        Trace::record(game, &player()).samples()[70].output.screen.clone()
    };
    assert_eq!(answer_with(25), Screen::Line("You have 15 gold left.".into()));
    assert_eq!(answer_with(9), Screen::Line("Too poor.".into()));
}

/// Checks `rule` on random brawls in the guards' camp.
fn in_any_brawl(rule: &Rule<Pad, Frame>) -> Result<(), Failure> {
    let mut game = Game::new();
    game.world.hero = vec2(310.0, 10.0);
    let pads = rolled_timelines(90, |dice| Pad {
        stick: vec2(dice.analogue(-1.0..=1.0) as f32, 0.0),
        swing: dice.among(&[false, false, false, true]),
        ..Pad::default()
    });
    falsify(pads, |input| Trace::record(game.clone(), input).check(rule))
}

#[test]
fn one_guard_attacks_at_a_time_and_the_token_is_never_lost() {
    let is_sound = Rule::output("the token is held for one attack", |frame: &Frame| {
        let count =
            |poses: &[Pose]| frame.guards.iter().filter(|pose| poses.contains(pose)).count();
        let attackers = count(&[Pose::WindUp, Pose::Recover]);
        let is_wanted = count(&[Pose::Queue]) + attackers > 0;
        attackers <= 1 && frame.attacker.is_some() == is_wanted
    });
    in_any_brawl(&is_sound.always()).unwrap();

    // The brawls do reach the case that matters.
    let first_is =
        |pose| Rule::output("posed", move |frame: &Frame| frame.guards.first() == Some(&pose));
    in_any_brawl(&first_is(Pose::WindUp).and(first_is(Pose::Stunned).next()).never()).unwrap_err();
}

#[test]
fn a_second_hit_renews_the_stun() {
    let trace = record(&player());
    let stunned = trace.samples().iter().filter(|sample| sample.output.guards[0] == Pose::Stunned);
    let ticks = Vec::from_iter(stunned.map(|sample| sample.tick));
    // The hits are on ticks 900 and 912, and the half second counts from the tick after.
    assert_eq!(ticks, Vec::from_iter(900..943));
}

#[test]
fn the_game_can_be_rewound_and_saved_on_any_tick() -> Result<(), Failure> {
    let input = player().resampled(10);
    check_rewind(Game::new(), &input)?;
    check_save(Game::new(), &input)
}

/// The quest after a patch: a new first line, a reworded one, and a new command near the end.
mod patch {
    use animas::prelude::*;
    use animas::skippable;

    use crate::dialogue::{Screen, choose, play_until, say};
    use crate::quest::{buy_key, open_the_gate};
    use crate::world::{Command, Item, World};

    #[script]
    pub fn quest() -> impl Task<In = Ref<World>, Yield = Screen, Result = ()> + Save {
        say("You there!").await;
        say("Wolves took my sheep.").await;
        loop {
            match choose(&["I'll help", "Buy the key (10 gold)", "Bye"]).await {
                0 => break,
                1 => buy_key().await,
                _ => return,
            }
        }
        let goal = input!().wolves_killed + 3;
        play_until(move |world| world.wolves_killed >= goal).await;
        say("Take my father's sword.").await;
        emit(Command::Give(Item::Sword)).await;
        skippable(when(|world: &World, _| world.pad.skip), open_the_gate()).await;
        emit(Command::Roar).await;
        say("Farewell.").await;
    }
}

#[test]
fn a_save_from_any_moment_survives_a_patch() -> Result<(), SaveError> {
    let input = player().resampled(10);
    let ending = |game: &Game| format!("{:?}", game.world);
    let finished = played(&input, Time::MAX);
    assert!(finished.world.gate_is_open && finished.world.boss_health == 0);
    let expected = ending(&finished);
    let mut shipped = Game::new();
    for (number, (_, tick, &pad)) in input.steps().enumerate() {
        shipped.step(tick, pad);
        if number % 3 != 0 {
            continue;
        }
        let mut patched = Game::new();
        patched.quest = patch::quest().boxed_saveable("quest");
        let save = shipped.save()?;
        assert!(patched.load(&save).is_err(), "the strict load notices the patch");
        let report = patched.load_patched(&save)?;
        assert!(!report.has(ChangeKind::Restarted), "at tick {number}: {report}");
        for (_, tick, &pad) in input.steps().skip(number + 1) {
            patched.step(tick, pad);
        }
        assert_eq!(ending(&patched), expected, "saved at tick {number}");
    }
    Ok(())
}

#[test]
fn a_loaded_quest_speaks_the_patched_words() -> Result<(), SaveError> {
    let mut patched = Game::new();
    patched.quest = patch::quest().boxed_saveable("quest");
    patched.load_patched(&played(&player(), secs(5.2)).save()?)?;
    let frame = patched.step(Tick::new(Time::frames(1, 60)), Pad::default());
    assert_eq!(frame.screen, Screen::Line("Take my father's sword.".into()));
    Ok(())
}
