//! The types of other crates that games keep.

use fixedbitset::FixedBitSet;
use glam::{Affine2, DVec3, Mat4, Quat, Vec2, Vec3A};
use indexmap::{IndexMap, IndexSet};
use rand_chacha::ChaCha8Rng;
use rand_pcg::rand_core::{Rng as Generator, SeedableRng};
use rand_pcg::{Pcg32, Pcg64};
use rand_xoshiro::Xoshiro256PlusPlus;
use slotmap::{SecondaryMap, SlotMap};
use uuid::Uuid;

use super::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Say { line: String },
    Holds { value: T },
}

#[test]
fn glam_comes_back_plain_or_tagged() {
    let turn = Quat::from_xyzw(0.0, 0.6, 0.0, 0.8);
    let all = (
        Vec2::new(0.1, -0.0),
        Vec3A::Y,
        DVec3::MAX,
        turn,
        Mat4::from_quat(turn),
        Affine2::IDENTITY,
    );
    comes_back(all);
    comes_back(Tagged::Holds { value: all });
}

#[test]
fn bitflags_and_uuids_come_back_unless_serde_buffers_them() {
    let id = Uuid::from_u128(0x0123_4567_89ab_cdef_0011_2233_4455_6677);
    comes_back((Ailments::all(), Ailments::from_bits_retain(0xf0), id));
    comes_back(Tagged::Holds { value: id });
    comes_back(Tagged::<Ailments>::Say { line: "ouch".into() });
    is_refused(Tagged::Holds { value: Ailments::BURNING }, "try it without that attribute");
}

#[test]
#[allow(deprecated, reason = "the script warns of any `Drop`, and this one only frees memory")]
fn a_script_keeps_a_bit_set() {
    #[script]
    fn explore() -> impl Task<In = (), Yield = usize, Result = ()> + Save {
        let mut seen = FixedBitSet::with_capacity(100);
        seen.insert_range(3..70);
        wait(secs(1.0)).showing(0).await;
        wait(secs(1.0)).showing(seen.count_ones(..)).await;
    }
    let (mut running, mut loaded) = (explore(), explore());
    running.step(Tick::FIRST, ());
    loaded.load(&running.save().unwrap()).unwrap();
    assert_eq!(loaded.step(Tick::new(secs(1.0)), ()), Running(67));
}

#[test]
fn a_slot_map_keeps_its_keys() {
    let mut foes = SlotMap::new();
    let [bat, rat, owl] = ["bat", "rat", "owl"].map(|name| foes.insert(name.to_owned()));
    foes.remove(rat);
    let health = SecondaryMap::from_iter([(owl, 3_u8)]);
    let (foes, health, keys) = reloaded(&(foes, health, [bat, rat, owl])).unwrap();
    assert_eq!(keys.map(|key| foes.get(key).map(|name| &**name)), [Some("bat"), None, Some("owl")]);
    assert_eq!(keys.map(|key| health.get(key)), [None, None, Some(&3)]);
}

#[test]
fn an_index_map_keeps_its_order() {
    let order = [5_u8, 1, 9, 3];
    let map = IndexMap::<_, _>::from_iter(order.map(|key| (key, ())));
    let (map, set) = reloaded(&(map, IndexSet::<_>::from_iter(order))).unwrap();
    assert!(map.into_keys().eq(order) && set.into_iter().eq(order));
}

#[test]
fn a_generator_goes_on_with_the_same_numbers() {
    fn goes_on<G: Value + Generator + SeedableRng>() {
        let mut generator = G::seed_from_u64(7);
        for _ in 0..70 {
            assert_eq!(reloaded(&generator).unwrap().next_u32(), generator.next_u32());
        }
    }
    goes_on::<Pcg32>();
    goes_on::<Pcg64>();
    goes_on::<Xoshiro256PlusPlus>();
    goes_on::<ChaCha8Rng>();
    is_refused(Tagged::Holds { value: Pcg64::seed_from_u64(7) }, "`u128`");
}
