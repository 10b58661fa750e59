//! Which like lines a diff would join.

use alloc::vec;
use alloc::vec::Vec;

/// The most pairs of lines that are compared. Past it, like lines are lost.
const MAX_PAIRS: usize = 1 << 22;

/// The pairs of an old line and a new one that every shortest diff joins.
pub(super) fn certain_pairs(
    rows: usize,
    columns: usize,
    fits: impl Copy + Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    if rows.saturating_mul(columns) > MAX_PAIRS {
        return Vec::new();
    }
    let before = common_lengths(rows, columns, fits);
    let after = common_lengths(rows, columns, |old, new| fits(rows - 1 - old, columns - 1 - new));
    // The longest common run through the first `i` and `j` lines, and those from `k` and `l` on.
    let through = |(i, j): (usize, usize), (k, l): (usize, usize)| {
        before[i][j] + after[rows - k][columns - l]
    };
    let longest = before[rows][columns];
    let mut joined = Vec::new();
    for old in 0..rows {
        let can_skip = (0..=columns).any(|new| through((old, new), (old + 1, new)) == longest);
        let is_on_a_diff = |new: &usize| {
            fits(old, *new) && through((old, *new), (old + 1, new + 1)) + 1 == longest
        };
        let mut partners = (0..columns).filter(is_on_a_diff);
        if let (false, Some(only), None) = (can_skip, partners.next(), partners.next()) {
            joined.push((old, only));
        }
    }
    joined
}

/// At `[i][j]`, how many of the first `i` old lines and the first `j` new ones can be joined in order.
fn common_lengths(
    rows: usize,
    columns: usize,
    fits: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<u32>> {
    let mut lengths = vec![vec![0; columns + 1]; rows + 1];
    for old in 0..rows {
        for new in 0..columns {
            let skipping = lengths[old][new + 1].max(lengths[old + 1][new]);
            lengths[old + 1][new + 1] = skipping.max(lengths[old][new] + u32::from(fits(old, new)));
        }
    }
    lengths
}
