//! A scripted player, for tests and for the command line.

use bevy_app::App;
use bevy_math::{Vec2, vec2};

use crate::model::*;
use crate::roles::Steer;
use crate::*;

/// Plays the frames in `span`. What the player does depends only on the frame and the screen.
pub fn play(app: &mut App, span: std::ops::Range<u32>) {
    for frame in span {
        let world = app.world_mut();
        let screen = world.query::<&Screen>().single(world).unwrap().clone();
        if frame % HZ == HZ - 1 {
            match screen {
                Screen::Line(text) => {
                    world.resource_mut::<Log>().0.push(format!("Read {text:?}"));
                    world.trigger(Pressed(Notice::Confirm));
                }
                Screen::Menu => {
                    world.resource_mut::<Menu>().pick = Some(usize::from(frame < 3 * HZ))
                }
                _ => {}
            }
        }
        if frame == 3 * HZ {
            world.trigger(StoneThrown(vec2(42.0, 36.0)));
        }
        if frame == 12 * HZ {
            world.trigger(Flashbang(vec2(3.0, 0.0)));
            world.trigger(Flashbang(vec2(3.0, 20.0)));
        }
        if frame == 18 * HZ {
            world.trigger(Flashbang(vec2(40.0, 30.0)));
        }
        let walk = match frame / HZ {
            10..12 => vec2(5.0, 0.0),
            22..24 => vec2(-8.0, 0.0),
            _ => Vec2::ZERO,
        };
        let hero = world.resource::<roles::Index>().0[&Uid(0)];
        world.entity_mut(hero).insert(Steer(walk));
        app.update();
    }
}
