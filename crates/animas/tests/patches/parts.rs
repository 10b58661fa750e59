//! Signals, derived structs, crowds and hand-written parts.

use animas::adapters::{Edge, LocalTime};
use animas::{Archive, Shape};

use super::*;

fn steps() -> impl SignalFn<In = (), Out = u32> + Save {
    fold(0, |n, ()| n + 1)
}

macro_rules! gauge {
    ($($body:tt)*) => {{
        #[signal]
        fn gauge() -> impl SignalFn<In = (), Out = String> + Save { |()| { $($body)* } }
        during(secs(6.0), gauge())
    }};
}

#[test]
fn a_new_site_starts_fresh_and_the_others_keep_their_state() {
    let old =
        || gauge!(let a = steps().on(); let b = fold(100, |n, ()| n + 1).on(); format!("{a}/{b}"));
    let added = gauge!(let c = steps().on(); let b = fold(0, |n, ()| n + 1).on(); let a = steps().on(); format!("{a}/{b}/{c}"));
    follows(old(), added, "6/106/1", &[Filled, Moved]);
    follows(old(), gauge!(let a = steps().on(); format!("{a}")), "6", &[Dropped]);
    let reshaped = gauge!(let a = steps().on(); let b = time().on(); format!("{a}/{b}"));
    follows(old(), reshaped, "6/1 s", &[Restarted]);
    let below_a_macro = gauge!(let a = steps().on(); assert!(a > 0); let b = fold(100, |n, ()| n + 1).on(); format!("{a}/{b}"));
    follows(old(), below_a_macro, "6/106", &[]);
}

macro_rules! world {
    ($($(#[$note:meta])* $field:ident: $ty:ty = $value:expr),*) => {{
        #[derive(Clone, Save)]
        struct World { $($(#[$note])* $field: $ty),* }
        World { $($field: $value),* }
    }};
}

fn old_world() -> Vec<u8> {
    let mut world = world!(gold: u32 = 25, #[save(part)] clock: LocalTime<()> = time());
    world.clock.step(Tick::new(SECOND), ());
    world.save().unwrap()
}

fn kinds(report: Result<Patched, SaveError>) -> Vec<ChangeKind> {
    report.unwrap().changes.iter().map(|change| change.kind).collect()
}

#[test]
fn a_new_part_of_a_struct_starts_fresh_and_the_others_keep_their_state() {
    let mut world = world!(#[save(part)] press: Edge = edge(), #[save(part)] clock: LocalTime<()> = time(), gold: u32 = 0);
    assert_eq!(kinds(world.load_patched(&old_world())), [Filled]);
    assert_eq!((world.gold, world.clock.step(Tick::FIRST, ())), (25, SECOND));
    assert_eq!(world.load(&old_world()), Err(SaveError::OtherProgram));
}

#[test]
fn a_renamed_or_reshaped_field_is_lost_unless_it_is_marked() {
    let mut renamed = world!(coins: u32 = 0, #[save(part)] clock: LocalTime<()> = time());
    let message = renamed.load_patched(&old_world()).unwrap_err().to_string();
    assert!(
        message.contains("`coins` is not in the save") && message.contains("was = \"gold\""),
        "{message}"
    );
    let mut marked =
        world!(#[save(was = "gold")] coins: u32 = 0, #[save(part)] clock: LocalTime<()> = time());
    assert_eq!((kinds(marked.load_patched(&old_world())), marked.coins), (vec![], 25));

    let mut reshaped = world!(gold: u32 = 0, #[save(part)] clock: Edge = edge());
    let Err(SaveError::Lost(lost)) = reshaped.load_patched(&old_world()) else { panic!() };
    assert_eq!((&*lost.path, reshaped.gold), ("World.clock", 0));
    let mut marked = world!(gold: u32 = 0, #[save(part, restart)] clock: Edge = edge());
    assert_eq!((kinds(marked.load_patched(&old_world())), marked.gold), (vec![Restarted], 25));
}

#[test]
fn a_marked_member_alone_starts_afresh_from_its_seed() {
    macro_rules! guards {
        (|$post:ident| $($body:tt)*) => {{
            #[script(restart)]
            fn guard(mut $post: u32) -> impl Task<In = (), Yield = String, Result = ()> + Save { $post *= 10; $($body)*; _ = $post; }
            let guards = crowd(|_, post| guard(post)).with_members([1, 2]);
            guards.gather(String::new(), |all, _, one| all + &one)
        }};
    }
    let mut new = guards!(|post| one_step(post.to_string()).await; emit("b").await);
    let report = new.load_patched(&saved_after(1, guards!(|post| say("old").await))).unwrap();
    assert_eq!(
        (report.changes.len(), report.changes[0].kind, report.changes[0].count),
        (1, Restarted, 2)
    );
    assert_eq!(new.step(Tick::new(SECOND), ()), "1020");
}

#[derive(Clone)]
struct ByHand<Q, const VERSION: u8>(u32, Q);

impl<Q: Save, const VERSION: u8> Save for ByHand<Q, VERSION> {
    const SHAPE: Shape =
        Shape::named("ByHand").with(Shape::named(["1", "2"][VERSION as usize])).with(Q::SHAPE);

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        archive.data(&mut self.0)?;
        self.1.visit(archive)
    }
}

#[test]
fn a_patch_reaches_through_a_hand_written_part_of_the_same_shape() {
    let mut old = ByHand::<_, 0>(7, abc());
    old.1.step(Tick::FIRST, ());
    let edited = quest!({
        say("z").await;
        say("a").await;
    });
    let mut new = ByHand::<_, 0>(0, edited.clone());
    assert_eq!((kinds(new.load_patched(&old.save().unwrap())), new.0), (vec![Moved], 7));
    assert!(matches!(
        ByHand::<_, 1>(0, edited).load_patched(&old.save().unwrap()),
        Err(SaveError::Lost(_))
    ));
}

#[test]
fn a_tuned_timer_counts_from_the_next_turn() {
    let mut new = repeat(3, wait::<()>(secs(1.0)));
    new.load_patched(&saved_after(0, repeat(3, wait::<()>(secs(5.0))))).unwrap();
    assert_eq!(new.step(Tick::new(secs(6.5)), ()), Running(()));
    assert_eq!(new.step(Tick::new(secs(0.5)), ()), Done(()));
}
