//! Against the rook: do what his hints say.

use animas::Rng;
use burr_data::frame::Sprite;
use burr_data::level::{Kind, Stance};
use burr_data::pad::Button::{Down, Jump};

use super::sight::Sight;
use super::{LAG, Plan, hold, stop, toward};

pub fn plan(sight: &Sight<'_>, rook: &Sprite, rng: &mut Rng) -> Plan {
    let speed = sight.hero.velocity.x;
    let x = sight.hero.feet.x + speed * LAG;
    let gap = rook.at.x - x;
    let closing = speed * gap.signum();
    // Nobody judges a distance to the pixel.
    let distance = gap.abs() * rng.between(0.9..1.1);
    let is_coming = rook.faces_left == (gap > 0.0);
    match rook.kind {
        Kind::Rook(Stance::Swooping) if is_coming && distance < 185.0 * sight.rooks_pace() => {
            // If he is close, a full jump would come down behind him.
            let held = if distance < 165.0 * sight.rooks_pace() { 4 } else { 40 };
            vec![hold(&[Jump], held), hold(&[], 70 - held)]
        }
        Kind::Rook(Stance::Stalking) if closing > 80.0 && distance < 50.0 + closing * 0.3 => {
            vec![hold(&[Down], 45)]
        }
        Kind::Rook(Stance::Stalking) if distance < 70.0 => vec![hold(&[toward(-gap)], 20)],
        Kind::Rook(Stance::Stalking) => vec![hold(&[toward(gap)], 4)],
        Kind::Rook(Stance::Aiming) if distance < 55.0 => {
            vec![hold(&[toward(sight.middle().x - rook.at.x)], 50), hold(&[], 20)]
        }
        Kind::Rook(Stance::Stuck) if distance < 110.0 && closing > -30.0 => {
            vec![hold(&[toward(gap), Jump], 8), hold(&[toward(gap)], 16), hold(&[], 24)]
        }
        Kind::Rook(Stance::Stuck) => vec![hold(&[toward(gap)], 4)],
        Kind::Rook(Stance::Swooping | Stance::Aiming | Stance::Diving) => stop(speed),
        _ => bide(sight, x, speed),
    }
}

/// Between attacks it fetches a ring if it has none, and otherwise keeps away from the gates.
fn bide(sight: &Sight<'_>, x: f64, speed: f64) -> Plan {
    let rings = sight.sprites.iter().filter(|sprite| sprite.kind == Kind::Ring);
    let ring = rings.map(|ring| ring.at.x - x).min_by(|a, b| a.abs().total_cmp(&b.abs()));
    let middle = Some(sight.middle().x - x).filter(|gap| gap.abs() > 120.0);
    match ring.filter(|_| sight.hero.rings == 0).or(middle) {
        Some(gap) if speed * gap.signum() < 120.0 => vec![hold(&[toward(gap)], 6)],
        _ => stop(speed),
    }
}
