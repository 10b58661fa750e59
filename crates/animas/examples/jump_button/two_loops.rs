//! The second way: one loop for the ground and one for the air. It is clear and right, but it
//! blocks, so it needs a thread of its own, and it cannot be cloned, saved or rewound.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::world::*;

/// Runs until the game hangs up.
fn motion(pads: &Receiver<Pad>, screen: &SyncSender<Body>, dt: f64) -> Option<()> {
    let next_frame = |body: Body| screen.send(body).ok().and_then(|()| pads.recv().ok());
    let (mut x, mut s, mut pad) = (0.0, 0.0, pads.recv().ok()?);
    loop {
        loop {
            let before = pad;
            pad = next_frame(standing((x, s)))?;
            x += s * dt;
            s = (s + before.dpad * RUN_ACCELERATION * dt).clamp(-TOP_SPEED, TOP_SPEED);
            if pad.trigger && !before.trigger {
                break;
            }
        }
        let (mut p, mut v) = standing((x, s));
        v.y = JUMP_IMPULSE;
        loop {
            let (before, was_above) = (pad, p.y > ground(p.x));
            pad = next_frame((p, v))?;
            p = p + v * dt;
            v = v + V2 { x: before.dpad * AIR_ACCELERATION, y: -GRAVITY } * dt;
            if was_above && p.y <= ground(p.x) {
                break;
            }
        }
        (x, s) = (p.x, v.x);
    }
}

/// The body on each frame.
pub fn play(pads: &[Pad], dt: f64) -> Vec<Body> {
    let ((to_motion, from_game), (to_game, from_motion)) = (sync_channel(0), sync_channel(0));
    std::thread::spawn(move || motion(&from_game, &to_game, dt));
    let frame = |pad: &Pad| to_motion.send(*pad).ok().and_then(|()| from_motion.recv().ok());
    pads.iter().map_while(frame).collect()
}
