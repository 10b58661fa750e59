//! Bodies in which the macro must guess at names, other macros, `cfg` or the order of evaluation.
#![allow(non_snake_case, unused_mut, reason = "the bodies are odd on purpose")]

use super::*;

macro_rules! bind {
    ($name:ident = $value:expr) => {
        let $name = $value;
    };
}

macro_rules! translate {
    ($text:expr, $value:expr) => {
        $text.replace("{name}", &$value.to_string())
    };
}

macro_rules! or_none {
    ($value:expr) => {
        $value?
    };
}

macro_rules! break_if {
    ($test:expr) => {
        if $test {
            break;
        }
    };
}

shapes! {
    frozen in &[include_str!("../data/guesses-v2.txt"), include_str!("../data/guesses-v3.txt")];

    cfg_on_a_let { fn main(mut hp: i32) -> i32 {
        hp -= 30;
        ask(0).await;
        #[cfg(false)]
        let hp = 999;
        #[cfg(true)]
        let bonus = 1;
        #[cfg(false)]
        let bonus = 2;
        ask(1).await;
        hp + bonus
    } }

    cfg_on_blocks_arms_and_elements { fn main(mut hp: i32) -> i32 {
        #[cfg(false)]
        ask(1).await;
        #[cfg(true)]
        ask(2).await;
        #[cfg(false)]
        {
            hp = 999;
        }
        #[cfg(false)]
        return 0;
        let list = [#[cfg(false)] ask(3).await, input!(), #[cfg(true)] ask(4).await];
        match list[0] {
            #[cfg(false)]
            1 => ask(5).await,
            #[cfg(true)]
            2 => ask(6).await,
            _ => hp + list.len() as i32,
        }
    } }

    local_macros_read_variables_and_keep_their_order { fn main(mut hp: i32) -> i32 {
        macro_rules! dead { () => { hp <= 0 } }
        macro_rules! hit { () => { 1 } }
        let mut hits = 0;
        while !dead!() && hits < 50 {
            hp -= hit!();
            let hp = 100;
            hits += ask(hp).await.signum() + 2 + i32::from(dead!());
        }
        macro_rules! hit { () => { 7 } }
        ask(hit!()).await;
        hits + hit!()
    } }

    macros_that_bind { fn main(mut hp: i32) -> i32 {
        hp += 1;
        bind!(hp = hp * 2);
        bind!(fresh = hp + 1);
        ask(fresh).await;
        hp + fresh
    } }

    upper_case_bindings { fn main(n: i32) -> i32 {
        let N = n + 1;
        ask(0).await;
        let N = N * 2;
        for K in 0..2 {
            ask(K).await;
            emit(K + N).await;
        }
        N
    } }

    names_stay_out_of_strings { fn main(n: i32) -> i32 {
        let name = n;
        for name in [77] {
            let text = translate!("Hi {name}", name) + stringify!(name+1) + stringify!(input!());
            assert_eq!(text, "Hi 77name+1input!()");
            ask(0).await;
        }
        name
    } }

    macros_with_familiar_names { fn main(n: i32) -> i32 {
        macro_rules! todo { () => { () } }
        let x = ask(n).await;
        todo!();
        ask(x).await
    } }

    hidden_jumps {
        fn inner(n: i32) -> Option<i32> {
            let mut turns = 0;
            loop {
                turns += 1;
                break_if!(turns > n);
            }
            let a = positive(ask(turns).await)?;
            Some(a + or_none!(positive(input!() - 2)))
        }
        fn main(n: i32) -> i32 { inner(n).await.unwrap_or(-1) }
    }

    compound_assignment_goes_by_type { fn main(n: i32) -> i32 {
        let mut rng = animas::Rng::new(3);
        let (mut times, mut numbers) = ([animas::Time::ZERO; 4], [0; 4]);
        for _ in 0..3 {
            times[rng.int(0..4) as usize] += animas::millis(ask(rng.int(1..100)).await.into());
            numbers[rng.int(0..4) as usize] += ask(rng.int(1..100)).await;
        }
        (0..4).fold(n, |sum, at| sum * 7 + numbers[at] + 3 * (times[at] / animas::millis(1)) as i32)
    } }

    closures_receivers_and_callees { fn main(mut n: i32) -> i32 {
        fn call(f: impl Fn() -> i32, more: i32) -> i32 { f() * 10 + more }
        let a = call(move || n, { n += 2; ask(n).await });
        let b = n.wrapping_sub({ n += 5; ask(n).await });
        let mut list = vec![a];
        list.push(ask(list.len() as i32).await);
        list[1] + a * 100 + b
    } }

    if_let_guards { fn main(n: i32) -> i32 {
        match positive(n) {
            Some(a) if let Some(b) = positive(a - 1) => ask(b).await + b,
            _ => ask(0).await,
        }
    } }

    input_in_an_awaited_expression { fn main(n: i32) -> i32 {
        for turn in 0..input!().max(1) {
            ask(input!() * 10 + turn + format!("{}", input!()).len() as i32).await;
        }
        n
    } }
}

#[script]
fn there() -> impl Task<In = (), Yield = u8, Result = ()> {
    one_step(3).await;
    back().await;
}

#[script]
fn back() -> impl Task<In = (), Yield = u8, Result = ()> {
    one_step(4).await;
    there().boxed().await;
}

#[test]
fn scripts_await_each_other_through_a_box() {
    assert_eq!(trace(there(), [(); 3]), [Running(3), Running(4), Running(3)]);
}

#[test]
fn a_users_own_until_may_take_a_closure() {
    fn until(
        test: impl Fn(u8) -> bool + Clone + Send + Sync,
        shown: u8,
    ) -> impl Task<In = u8, Yield = u8, Result = u8> {
        animas::until(when(move |input, _: u8| test(input)), constant(shown))
    }

    #[script]
    fn climb() -> impl Task<In = u8, Yield = u8, Result = u8> {
        until(|height| height > 1, 7).await
    }
    assert_eq!(trace(climb(), [0, 2]), [Running(7), Done(7)]);
}
