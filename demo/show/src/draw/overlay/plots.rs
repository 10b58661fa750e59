//! Plots of the hero's motion.

use std::ops::Range;

use burr_data::overlay::{PLOTTED_FRAMES, Sample};

use super::sheet::{PANEL, RULE, Sheet};
use crate::draw::canvas::{Colour, GOLD};
use crate::draw::font::LABEL;

/// A signal that varies by less is not blown up to fill its plot.
const SMALLEST_RANGE: f64 = 40.0;
const GAP: usize = 8;

/// Plots `samples`, which are newest first, with the newest at the right.
pub(super) fn plots(sheet: &mut Sheet<'_>, x: Range<usize>, y: Range<usize>, samples: &[Sample]) {
    let lowest = samples.iter().map(|sample| sample.feet.y).fold(f64::MIN, f64::max);
    let signals: [(&str, Colour, &dyn Fn(&Sample) -> f64); 3] = [
        ("height, px", GOLD, &|sample| lowest - sample.feet.y),
        ("speed across, px/s", 0x6fe0ff, &|sample| sample.velocity.x),
        ("speed down, px/s", 0xff8fb0, &|sample| sample.velocity.y),
    ];
    let height = y.len() / signals.len();
    for ((name, colour, signal), top) in signals.into_iter().zip(y.step_by(height)) {
        let values = Vec::from_iter(samples.iter().map(signal));
        let bottom = top + height - GAP;
        sheet.fill(x.clone(), top..bottom, PANEL);
        // Adding zero turns -0 into 0.
        let now = values.first().map_or(0.0, |now| now.round() + 0.0);
        sheet.text((x.start + GAP, top + 2), &LABEL, colour, &format!("{name}: {now:.0}"));
        let across = x.start + GAP..x.end - GAP;
        curve(sheet, across, top + LABEL.height + 4..bottom - GAP, colour, &values);
    }
}

fn curve(sheet: &mut Sheet<'_>, x: Range<usize>, y: Range<usize>, colour: Colour, values: &[f64]) {
    let low = values.iter().copied().fold(f64::MAX, f64::min);
    let high = values.iter().copied().fold(f64::MIN, f64::max);
    let range = (high - low).max(SMALLEST_RANGE);
    let row = |value: f64| {
        let share = 0.5 - (value - (low + high) / 2.0) / range;
        y.start + (share * y.len() as f64) as usize
    };
    if (low..=high).contains(&0.0) {
        sheet.fill(x.clone(), row(0.0)..row(0.0) + 1, RULE);
    }
    for back in 0..x.len() - 1 {
        let [newer, older] = [back, back + 1].map(|back| {
            let age = (back * PLOTTED_FRAMES) as f64 / x.len() as f64;
            let pair = values.get(age as usize..age as usize + 2)?;
            Some(row(pair[0] + (pair[1] - pair[0]) * age.fract()))
        });
        let Some((newer, older)) = newer.zip(older) else { break };
        sheet.fill(x.end - back - 2..x.end - back, newer.min(older)..newer.max(older) + 2, colour);
    }
}
