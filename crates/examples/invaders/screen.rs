//! Draws a frame as text. It knows nothing of animas.

use crate::field::{Cell, HEIGHT, Sprite, WIDTH};
use crate::game::{Frame, Scene};
use crate::wave::Battle;

pub fn draw(frame: &Frame) -> String {
    let mut sprites = match &frame.scene {
        Scene::Cutscene(stage) => [text(stage.scout, 3, "<o>"), line(5, &stage.speech)].concat(),
        Scene::Banner { wave } => line(5, &format!("WAVE {wave}")),
        Scene::Battle(battle) => battle_sprites(battle),
        Scene::End { won, score } => {
            let verdict = if *won { "THE PLANET STAYS" } else { "THE PLANET IS THEIRS" };
            [line(4, verdict), line(6, &format!("SCORE {score}"))].concat()
        }
    };
    if frame.paused {
        sprites.extend(line(7, " PAUSED "));
    }

    let on_top = |cell| sprites.iter().rfind(|(at, _)| *at == cell).map_or(' ', |&(_, look)| look);
    let row = |y| String::from_iter((0..WIDTH).map(|x| on_top(Cell { x, y })));
    let rows = String::from_iter((0..HEIGHT).map(|y| format!(":{}:\n", row(y))));
    let border = "-".repeat(WIDTH as usize);
    format!("+{border}+\n{rows}+{border}+")
}

fn battle_sprites(Battle { field, shots, tally }: &Battle) -> Vec<Sprite> {
    let mut sprites = line(0, &format!("SCORE {:03}   LIVES {}", tally.score, tally.lives));
    sprites.extend(field.aliens.iter().map(|alien| (alien.at, 'W')));
    let brick_look = |strength| if strength > 1 { '#' } else { '+' };
    sprites.extend(field.bricks.iter().map(|brick| (brick.at, brick_look(brick.strength))));
    sprites.extend(shots);
    sprites.push((field.cannon, 'A'));
    sprites
}

/// `words` in the middle of row `y`.
fn line(y: i32, words: &str) -> Vec<Sprite> {
    text(WIDTH / 2, y, words)
}

fn text(middle: i32, y: i32, words: &str) -> Vec<Sprite> {
    let columns = middle - words.len() as i32 / 2..;
    columns.map(|x| Cell { x, y }).zip(words.chars()).collect()
}
