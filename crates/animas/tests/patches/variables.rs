//! Every value under its own name.

use std::collections::BTreeMap;

use super::*;

fn shop() -> impl Quest {
    quest!({
        let (mut kills, price) = (0_u32, 500_u32);
        say("a").await;
        kills += 3;
        say("b").await;
        one_step(format!("{kills}/{price}")).await;
    })
}

#[test]
fn lets_can_be_reordered_or_dropped() {
    let swapped = quest!({
        let price = 0_u32;
        let kills = 0_u32;
        say("b").await;
        one_step(format!("{kills}/{price}")).await;
    });
    follows(shop(), swapped, "b 3/500", &[Moved]);
    let dropped = quest!({
        let price = 0_u32;
        say("a").await;
        say("b").await;
        one_step(format!("{price}")).await;
    });
    follows(shop(), dropped, "b 500", &[Dropped]);
}

#[test]
fn fields_and_variants_go_by_name() {
    macro_rules! bag {
        ([$($variant:tt)*], [$($field:tt)*], $($more:tt)*) => { quest!(with {
            #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
            enum Item { $($variant)* }
            #[derive(Clone, Default, Serialize, Deserialize)]
            struct Bag { $($field)* }
        } {
            let bag = Bag { items: BTreeMap::from([(Item::Wood, 500), (Item::Gold, 3)]), $($more)* };
            say("a").await;
            say("b").await;
            one_step(format!("{}w{}k", bag.items[&Item::Wood], bag.keys)).await;
        }) };
    }
    let old = || bag!([Wood, Gold], [items: BTreeMap<Item, u32>, keys: u32], keys: 2);
    follows(
        old(),
        bag!([Gem, Gold, Wood], [keys: u32, items: BTreeMap<Item, u32>], keys: 0),
        "b 500w2k",
        &[],
    );
    let defaulted = bag!([Gold, Wood], [#[serde(default)] maps: u8, items: BTreeMap<Item, u32>, keys: u32], ..Bag::default());
    follows(old(), defaulted, "b 500w2k", &[]);
    let without_default =
        bag!([Gold, Wood], [maps: u8, items: BTreeMap<Item, u32>, keys: u32], ..Bag::default());
    loses(old(), without_default, "missing field `maps`, in `Bag`", "#[serde(default)]");
    let with_more =
        bag!([Gold, Wood], [maps: u8, items: BTreeMap<Item, u32>, keys: u32], ..Bag::default());
    follows(with_more, old(), "b 500w0k", &[Dropped]);
}

#[test]
fn a_renamed_variable_needs_its_old_name() {
    let renamed = quest!({
        let slain = 0_u32;
        say("a").await;
        say("b").await;
        one_step(format!("{slain}")).await;
    });
    loses(shop(), renamed, "`slain`", "#[save(was = ");
    let marked = quest!({
        #[save(slain, was = "kills")]
        let (slain, price) = (0_u32, 0_u32);
        say("a").await;
        say("b").await;
        one_step(format!("{slain}/{price}")).await;
    });
    follows(shop(), marked, "b 3/500", &[]);
}

#[test]
fn lines_that_name_a_renamed_variable_are_found_by_its_old_name() {
    let old = || {
        quest!({
            let (bill, tip) = (7, 1);
            say(bill).await;
            say(format!("{bill:02}+{tip}")).await;
            say(bill + tip).await;
        })
    };
    let unmarked = quest!({
        let (price, tip) = (0, 0);
        say(price).await;
        say(format!("{price:02}+{tip}")).await;
        say(price + tip).await;
    });
    loses(old(), unmarked, "`price` is not in the save", "was = \"bill\"");
    let marked = quest!({
        #[save(was = "cost", was = "bill")]
        let price = 0;
        #[save(was = "tip")]
        let extra = 0;
        say("new").await;
        say(format!("{price:02}+{extra}")).await;
        one_step((price + extra).to_string()).await;
    });
    follows(old(), marked, "07+1 8", &[Moved]);
}

#[test]
fn a_new_variable_needs_a_value_for_old_saves() {
    let lost = loses(
        abc(),
        quest!({
            let bonus = 5;
            say("a").await;
            say("b").await;
            say(bonus).await;
        }),
        "`bonus`",
        "default",
    );
    assert_eq!(lost.line, line!() - 8, "the line of its `let`");
    let marked = quest!({
        #[save(default = 7)]
        let bonus = 5;
        say("a").await;
        say("b").await;
        say(bonus).await;
    });
    follows(abc(), marked, "b 7 7 7", &[Filled]);
}

#[test]
fn a_variable_of_another_type_is_lost_unless_the_author_says_what_to_do() {
    let flag = quest!({
        let kills = false;
        say("a").await;
        say("b").await;
        one_step(format!("{kills}")).await;
    });
    loses(
        shop(),
        flag,
        "`kills` has another type: the save has a `u32` where there is now a `bool`",
        "from = ",
    );
    let with_fallback = quest!({
        #[save(fallback)]
        say("a").await;
        let kills = true;
        say("b").await;
        one_step(format!("{kills}")).await;
    });
    follows(shop(), with_fallback, "a a b b b true", &[Dropped, Dropped, Restarted]);
    let with_default = quest!({
        #[save(default)]
        let kills = true;
        say("a").await;
        say("b").await;
        one_step(format!("{kills}")).await;
    });
    follows(shop(), with_default, "b false", &[Filled, Dropped]);
}

#[test]
fn a_shadowed_variable_is_never_taken_for_the_one_that_hides_it() {
    let old = || {
        quest!({
            let x = 1;
            say("a").await;
            {
                let x = 2;
                say("b").await;
                say(x).await;
            }
            say(x).await;
        })
    };
    follows(old(), old(), "b 2 2 2 1 1 1", &[]);
    loses(
        old(),
        quest!({
            let x = 1;
            say("a").await;
            say("b").await;
            say(x).await;
        }),
        "`x`",
        "fallback",
    );
}

#[test]
fn a_loop_goes_on_from_its_turn() {
    let old = || {
        quest!({
            for n in [1, 2, 3] {
                say(n).await;
            }
        })
    };
    follows(
        old(),
        quest!({
            for n in [1, 2, 30, 40] {
                say(n).await;
            }
        }),
        "2 30 30 30 40 40 40",
        &[Moved],
    );
    follows(
        old(),
        quest!({
            for _ in 0..2 {
                for n in [1, 2, 3] {
                    say(n).await;
                }
            }
        }),
        "2 3 3 3 1 1 1 2 2 2 3 3 3",
        &[Filled],
    );
}

fn pay(gold: &mut u32, price: u32) -> impl Quest + use<> {
    *gold -= price;
    wait(secs(6.0)).showing("paid".to_owned())
}

#[test]
fn what_the_active_line_did_to_a_variable_stays_done() {
    let old = || {
        quest!(with { const PRICE: u32 = 5; } {
            let mut gold = 20;
            pay(&mut gold, PRICE).await;
            one_step(gold.to_string()).await;
        })
    };
    let dearer = quest!(with { const PRICE: u32 = 9; } {
        let mut gold = 20;
        pay(&mut gold, PRICE).await;
        one_step(gold.to_string()).await;
    });
    follows(old(), dearer, "paid 15", &[]);
    let renamed = quest!(with { const PRICE: u32 = 9; } {
        #[save(was = "gold")]
        let mut coins = 20;
        pay(&mut coins, PRICE).await;
        one_step(coins.to_string()).await;
    });
    follows(old(), renamed, "paid 15", &[Moved]);
    // A line that starts afresh begins from the variables as they were before the old one.
    let replaced = quest!({
        let mut gold = 20;
        #[save(instead_of = "pay(&mut gold, PRICE)")]
        timeout(secs(2.0), pay(&mut gold, 1)).await;
        one_step(gold.to_string()).await;
    });
    follows(old(), replaced, "paid 19", &[Restarted]);
}

#[test]
fn a_load_does_not_draw_again_from_outside_the_script() {
    thread_local!(static DRAWS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    fn draw() -> u32 {
        DRAWS.replace(DRAWS.get() + 1) + 1
    }
    let lottery = || {
        quest!({
            let (mut total, mut last) = (100, 0);
            let mut tickets = 1..=1;
            one_step(format!("{last}")).await;
            say({
                last = draw();
                total += last;
                if last == 1 { tickets.next() } else { None }.is_some()
            })
            .await;
            one_step(format!("{total}/{last}/{:?}", tickets.next())).await;
        })
    };
    let [old, _] = settings(lottery());
    let [mut new, _] = settings(lottery());
    new.load(&saved_after(2, old)).unwrap();
    assert!(rest_of(new).ends_with("101/1/None"));
}
