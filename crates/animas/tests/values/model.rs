//! Random values over serde's whole data model and its attributes. The oracle is their own `==`.

use std::ffi::CString;

use serde::{Deserializer, Serializer};

use super::*;

macro_rules! data {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

data! {
    /// Each of the 29 types of the data model, and a way into each attribute.
    enum Node {
        Bool(bool),
        Unsigned(u8, u16, u32, u64),
        Signed(i8, i16, i32, i64),
        Floats(f32, f64),
        Text(char, String),
        Bytes(CString),
        Unit(()),
        UnitStruct(Marker),
        UnitVariant,
        Set(HashSet<u8>),
        Option(Option<Option<Box<Node>>>),
        Newtype(Newtype),
        List(Vec<Node>),
        Tuple((Box<Node>, [u8; 2])),
        TupleStruct(Couple),
        Sorted(BTreeMap<(i8, bool), Node>),
        Hashed(HashMap<String, Node>),
        StructVariant { inner: Box<Node> },
        Renamed(Box<Renamed>),
        Adjacent(Box<Adjacent>),
        // Serde reads these three through its buffer,
        Internal(Box<Internal>),
        Untagged(Box<Untagged>),
        Flat(Box<Flat>),
        // which cannot hold these two.
        Huge(u128, i128),
        Flags(Ailments),
        Faulty(Faulty),
    }

    struct Marker;
    struct Newtype(Box<Node>);
    struct Couple(Box<Node>, Marker);

    #[serde(transparent)]
    struct Transparent {
        inner: Node,
    }

    #[serde(into = "u16", try_from = "u16")]
    struct Converted(u8);

    #[serde(rename_all = "SCREAMING-KEBAB-CASE", deny_unknown_fields)]
    struct Renamed {
        #[serde(rename = "x", alias = "y")]
        transparent: Transparent,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        if_any: Option<Option<u8>>,
        #[serde(serialize_with = "write_text", deserialize_with = "read_text")]
        as_text: i32,
        converted: Converted,
    }

    #[serde(tag = "t", content = "c")]
    enum Adjacent { Unit, Newtype(Node), Tuple(u8, Node), Struct { inner: Node } }

    #[serde(tag = "kind")]
    enum Internal { Unit, Map(HashMap<String, u8>), Struct { inner: Node } }

    #[serde(untagged)]
    enum Untagged { Number(u8), Text(String), Tuple(bool, Node), Struct { inner: Node } }

    struct Flat {
        own: Node,
        #[serde(flatten)]
        inner: Inner,
        #[serde(flatten)]
        rest: HashMap<String, u8>,
    }

    struct Inner {
        nested: Option<u8>,
    }

    /// Types that bring some of their values back, and not others.
    enum Faulty {
        Overlapping(Overlapping),
        NoDefault { #[serde(skip_serializing_if = "is_zero")] count: u8 },
        OtherDefault { #[serde(default = "one", skip_serializing_if = "is_zero")] count: u8 },
        NeverRead { #[serde(skip_deserializing, skip_serializing_if = "is_zero")] count: u8 },
        Clamped { #[serde(deserialize_with = "read_at_most_one")] count: u8 },
        Clash { count: u8, #[serde(flatten)] rest: HashMap<String, u8> },
        #[serde(skip)]
        Skipped,
    }

    #[serde(untagged)]
    enum Overlapping { Small(u8), Large(u32), Idle { since: u8 }, Chase { since: u8, target: u8 } }
}

impl From<Converted> for u16 {
    fn from(converted: Converted) -> Self {
        converted.0.into()
    }
}

impl TryFrom<u16> for Converted {
    type Error = std::num::TryFromIntError;

    fn try_from(number: u16) -> Result<Self, Self::Error> {
        number.try_into().map(Self)
    }
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

fn one() -> u8 {
    1
}

fn write_text<S: Serializer>(number: &i32, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(number)
}

fn read_text<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    <&str>::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}

fn read_at_most_one<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    u8::deserialize(from).map(|count| count.min(1))
}

/// Makes values, and knows from how it made one whether that can come back.
struct Maker {
    rng: Rng,
    depth: u32,
    is_buffered: bool,
    is_doomed: bool,
}

impl Maker {
    fn below(&mut self, limit: i32) -> u8 {
        self.rng.int(0..limit) as u8
    }

    /// Bits of any length, so that casts of them are small, large and negative.
    fn bits(&mut self) -> u128 {
        let bits = u128::from(self.rng.bits()) << 64 | u128::from(self.rng.bits());
        let bits = bits >> self.below(128);
        if self.rng.chance(0.3) { !bits } else { bits }
    }

    fn text(&mut self) -> String {
        ["", "a", "ab", "ba", "é\0\"", "Unit"][usize::from(self.below(6))].into()
    }

    fn several<T, C: FromIterator<T>>(&mut self, make: impl Fn(&mut Self, u8) -> T) -> C {
        (0..self.below(5)).map(|number| make(self, number)).collect()
    }

    fn counts(&mut self) -> HashMap<String, u8> {
        self.several(|maker, number| (number.to_string(), maker.below(3)))
    }

    fn boxed(&mut self) -> Box<Node> {
        Box::new(self.node())
    }

    fn buffered(&mut self) -> Node {
        let outer = std::mem::replace(&mut self.is_buffered, true);
        let node = self.node();
        self.is_buffered = outer;
        node
    }

    fn node(&mut self) -> Node {
        if self.rng.chance(f64::from(self.depth) / 5.0) {
            return self.leaf();
        }
        self.depth += 1;
        let node = self.branch();
        self.depth -= 1;
        node
    }

    fn leaf(&mut self) -> Node {
        let bits = self.bits();
        let kind = self.below(15);
        self.is_doomed |= self.is_buffered && matches!(kind, 10 | 11);
        match kind {
            0 => Node::Bool(bits.is_multiple_of(2)),
            1 => Node::Unsigned(bits as u8, bits as u16, bits as u32, bits as u64),
            2 => Node::Signed(bits as i8, bits as i16, bits as i32, bits as i64),
            3 => Node::Floats(1.0 / f32::from(bits as i8), bits as f64 / 3.0),
            4 => Node::Text(char::from_u32(bits as u32 % 0x11_0000).unwrap_or('\0'), self.text()),
            5 => Node::Bytes(CString::new([bits as u8 | 1, 0xff]).unwrap()),
            6 => Node::Unit(()),
            7 => Node::UnitStruct(Marker),
            8 => Node::UnitVariant,
            9 => Node::Set(self.several(|maker, _| maker.below(200))),
            10 => Node::Huge(bits, bits as i128),
            11 => Node::Flags(Ailments::from_bits_retain(bits as u8)),
            _ => Node::Faulty(self.faulty()),
        }
    }

    fn branch(&mut self) -> Node {
        match self.below(13) {
            0 => Node::Option(match self.below(3) {
                0 => None,
                1 => Some(None),
                _ => Some(Some(self.boxed())),
            }),
            1 => Node::Newtype(Newtype(self.boxed())),
            2 => Node::List(self.several(|maker, _| maker.node())),
            3 => Node::Tuple((self.boxed(), [self.below(3), 1])),
            4 => Node::TupleStruct(Couple(self.boxed(), Marker)),
            5 => Node::Sorted(self.several(|maker, key| ((-(key as i8), true), maker.node()))),
            6 => Node::Hashed(self.several(|maker, key| (key.to_string(), maker.node()))),
            7 => Node::StructVariant { inner: self.boxed() },
            8 => Node::Renamed(Box::new(Renamed {
                transparent: Transparent { inner: self.node() },
                if_any: [None, Some(None), Some(Some(0))][usize::from(self.below(3))],
                as_text: self.bits() as i32,
                converted: Converted(self.bits() as u8),
            })),
            9 => Node::Adjacent(Box::new(match self.below(4) {
                0 => Adjacent::Unit,
                1 => Adjacent::Newtype(self.node()),
                2 => Adjacent::Tuple(1, self.node()),
                _ => Adjacent::Struct { inner: self.node() },
            })),
            10 => Node::Internal(Box::new(match self.below(3) {
                0 => Internal::Unit,
                1 => Internal::Map(self.counts()),
                _ => Internal::Struct { inner: self.buffered() },
            })),
            11 => Node::Untagged(Box::new(match self.below(4) {
                0 => Untagged::Number(self.bits() as u8),
                1 => Untagged::Text(self.text()),
                2 => Untagged::Tuple(true, self.buffered()),
                _ => Untagged::Struct { inner: self.buffered() },
            })),
            _ => Node::Flat(Box::new(Flat {
                own: self.node(),
                inner: Inner { nested: self.below(3).checked_sub(1) },
                rest: self.counts(),
            })),
        }
    }

    fn faulty(&mut self) -> Faulty {
        let count = self.below(3);
        let (faulty, is_doomed) = match self.below(10) {
            0 => (Faulty::Overlapping(Overlapping::Small(count)), false),
            1 => (Faulty::Overlapping(Overlapping::Large(u32::from(count) * 200)), count < 2),
            2 => (Faulty::Overlapping(Overlapping::Idle { since: count }), false),
            3 => (Faulty::Overlapping(Overlapping::Chase { since: count, target: 9 }), true),
            4 => (Faulty::NoDefault { count }, count == 0),
            5 => (Faulty::OtherDefault { count }, count == 0),
            6 => (Faulty::NeverRead { count }, count != 0),
            7 => (Faulty::Clamped { count }, count > 1),
            8 => {
                let key = if count == 0 { "count" } else { "other" };
                (Faulty::Clash { count, rest: HashMap::from([(key.into(), 5)]) }, count == 0)
            }
            _ => (Faulty::Skipped, true),
        };
        self.is_doomed |= is_doomed;
        faulty
    }
}

#[test]
fn a_value_comes_back_equal_unless_it_cannot_and_then_it_is_refused() {
    const VALUES: u64 = 4000;
    let mut refused = 0;
    for seed in 0..VALUES {
        let mut maker =
            Maker { rng: Rng::new(seed), depth: 0, is_buffered: false, is_doomed: false };
        let node = maker.node();
        match reloaded(&node) {
            Ok(loaded) => {
                assert_eq!(loaded, node, "seed {seed}");
                assert_eq!(checksum(loaded), checksum(node), "seed {seed}");
            }
            Err(why) => {
                assert!(maker.is_doomed, "seed {seed}: {node:?} is refused: {why}");
                refused += 1;
            }
        }
    }
    println!("{refused} of {VALUES} are refused");
    assert!((VALUES / 20..VALUES / 3).contains(&refused), "{refused} are refused");
}
