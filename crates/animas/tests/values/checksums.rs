//! Equal states have equal checksums, and an order that is state counts.

use indexmap::IndexMap;

use super::*;

type Stats = HashMap<String, u32>;

fn stats(last: u32) -> Stats {
    (0..20).map(|n| (n.to_string(), if n == 19 { last } else { n })).collect()
}

#[track_caller]
fn sees_the_entries_but_not_their_order<T: Value>(holder: impl Fn(Stats) -> T) {
    assert_eq!(checksum(holder(stats(1))), checksum(holder(stats(1))));
    assert_ne!(checksum(holder(stats(1))), checksum(holder(stats(2))));
}

#[test]
fn the_order_of_a_hash_table_does_not_count_however_it_is_written() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        stats: Stats,
    }
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Bag(Stats),
        Names { names: HashSet<(String, u32)> },
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Pairs(#[serde(serialize_with = "as_pairs")] Stats);
    fn as_pairs<S: serde::Serializer>(stats: &Stats, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(stats.iter().map(|(name, value)| (value, name)))
    }

    sees_the_entries_but_not_their_order(|stats| stats);
    sees_the_entries_but_not_their_order(|stats| Flat { stats });
    sees_the_entries_but_not_their_order(Tagged::Bag);
    sees_the_entries_but_not_their_order(|stats| Tagged::Names {
        names: HashSet::from_iter(stats),
    });
    sees_the_entries_but_not_their_order(Pairs);
}

#[test]
fn the_order_of_anything_else_counts() {
    #[derive(Clone, Deserialize)]
    struct SpatialHashSet(Vec<u8>);
    impl<'a> IntoIterator for &'a SpatialHashSet {
        type Item = &'a u8;
        type IntoIter = std::slice::Iter<'a, u8>;

        fn into_iter(self) -> Self::IntoIter {
            self.0.iter()
        }
    }
    impl Serialize for SpatialHashSet {
        fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            to.collect_seq(self)
        }
    }

    let sets = |order: [u8; 2]| order.map(|n| HashSet::from([n])).to_vec();
    let index = |order: [u8; 2]| IndexMap::<_, _>::from_iter(order.map(|n| (n, ())));
    assert_ne!(checksum(SpatialHashSet(vec![1, 2])), checksum(SpatialHashSet(vec![2, 1])));
    assert_ne!(checksum(sets([1, 2])), checksum(sets([2, 1])));
    assert_ne!(checksum(index([1, 2])), checksum(index([2, 1])));
}

#[test]
fn no_one_or_two_changed_bits_leave_a_checksum_as_it_was() {
    let with_flipped = |bits: [usize; 2]| {
        let mut words = [0_u32; 4];
        for bit in bits.into_iter().filter(|bit| *bit < 128) {
            words[bit / 32] |= 1 << (bit % 32);
        }
        previous(words.map(f32::from_bits)).checksum().unwrap()
    };
    let pairs = Vec::from_iter((0..=128).flat_map(|a| (a + 1..=128).map(move |b| [a, b])));
    let checksums = std::collections::BTreeSet::from_iter(pairs.iter().copied().map(with_flipped));
    assert_eq!(checksums.len(), pairs.len());
}
