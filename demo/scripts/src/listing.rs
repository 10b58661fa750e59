//! Which of the running scripts the overlay shows. All that it knows of them comes from [`Active`].

use animas::Active;
use animas_platformer::character::player;
use burr_data::frame::{Key, Scene, Sprite, View};
use burr_data::level::Kind;
use burr_data::overlay::{Listing, Subject};

use crate::hero::hero;
use crate::special::gem_hunt;
use crate::story;

/// The script of `subject` among those that were running when the game showed `view`.
pub fn listing(subject: Subject, scripts: &[Active], view: &View) -> Option<Listing> {
    let sprite = match subject {
        Subject::Enemy => Some(*nearest_enemy(view.scene.as_ref()?)?),
        Subject::Boss => Some(*view.scene.as_ref()?.boss()?),
        Subject::Hero | Subject::Special | Subject::Story => None,
    };
    let place = match subject {
        // The motion ends with each life, and the hero's own script goes on.
        Subject::Hero => innermost(&script_names![hero, player], scripts)?,
        Subject::Enemy | Subject::Boss => script_of(&sprite?, scripts)?,
        Subject::Special if !view.screen.is_special() => return None,
        Subject::Special => innermost(&script_names![gem_hunt], scripts)?,
        Subject::Story => innermost(&story::SCRIPTS, scripts)?,
    };
    Some(Listing {
        subject,
        callers: callers(scripts, place),
        script: scripts[place],
        callee: callee(scripts, place).map(|callee| scripts[callee]),
        sprite,
    })
}

/// The place of the innermost script that has one of `names`.
fn innermost(names: &[&str], scripts: &[Active]) -> Option<usize> {
    scripts.iter().rposition(|active| names.contains(&active.script))
}

/// Of the level's own things that run a script, the nearest but for the boss.
fn nearest_enemy(scene: &Scene) -> Option<&Sprite> {
    let is_enemy = |sprite: &&Sprite| {
        let is_scripted = matches!(sprite.key, Key::Actor(_)) && sprite.thing.is_some();
        is_scripted && !sprite.kind.is_boss() && !matches!(sprite.kind, Kind::Bramble | Kind::Puff)
    };
    let distance = |sprite: &Sprite| sprite.at.distance(scene.heroes[0].feet);
    scene.sprites.iter().filter(is_enemy).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Every actor starts in the same script, which runs the one for its kind.
fn script_of(sprite: &Sprite, scripts: &[Active]) -> Option<usize> {
    let Key::Actor(id) = sprite.key else { return None };
    let shared = scripts.iter().position(|active| active.member == Some(id))?;
    Some(callee(scripts, shared).unwrap_or(shared))
}

/// A report lists each script before those that it runs, which are one deeper.
fn callee(scripts: &[Active], place: usize) -> Option<usize> {
    let next = scripts.get(place + 1)?;
    (next.depth > scripts[place].depth).then_some(place + 1)
}

fn callers(scripts: &[Active], place: usize) -> Vec<Active> {
    let mut callers = Vec::new();
    let mut depth = scripts[place].depth;
    for active in scripts[..place].iter().rev() {
        if active.depth < depth {
            depth = active.depth;
            callers.insert(0, *active);
        }
    }
    callers
}
