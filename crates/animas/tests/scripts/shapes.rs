//! Control flow, run both ways. These bodies have frozen saves, so they never change.

use super::*;

shapes! {
    frozen in &[include_str!("../data/shapes-v1.txt"), include_str!("../data/shapes-v2.txt"), include_str!("../data/shapes-v3.txt")];

    no_await { fn main(n: i32) -> i32 { n + input!() } }

    straight_line { fn main(n: i32) -> i32 {
        let a = ask(n).await;
        let mut b = ask(a + 1).await;
        b *= 2;
        ask(b).await;
        a + b + n
    } }

    patterns { fn main(n: i32) -> i32 {
        let (a, [b, mut c]) = (ask(1).await, [n, ask(2).await]);
        let Spot { x, y: mut height } = Spot { x: a, y: b };
        let whole @ (first, _) = (x, c);
        c += ask(first).await;
        height -= ask(c).await;
        let spot = Spot { x, y: height };
        ask(spot.x).await + spot.y + whole.1
    } }

    inferred_types { fn main(n: i32) -> i32 {
        let (mut seen, mut best, mut scale) = (Vec::new(), None, 1.0);
        while seen.len() < 5 {
            let x = ask(n).await;
            seen.push(x);
            best = best.max(Some(x));
            scale *= 0.5_f32;
        }
        best.unwrap_or(0) + seen.iter().sum::<i32>() + (scale * 64.0) as i32
    } }

    declared_type_outlives_a_dead_value { fn main(n: i32) -> i32 {
        let mut small: u8 = n.unsigned_abs() as u8;
        ask(small.into()).await;
        small = 250;
        ask(1).await;
        small.wrapping_add(10).into()
    } }

    type_from_a_pattern_outlives_a_dead_value { fn main(n: i32) -> i32 {
        for mut small in 0..3_u8 {
            ask(small.into()).await;
            small = 250;
            ask(small.wrapping_add(10).into()).await;
        }
        if let Ok(mut small) = u8::try_from(n) && small < 4 {
            ask(small.into()).await;
            small = 1;
            return (!small).into();
        }
        0
    } }

    branches { fn main(n: i32) -> i32 {
        let mut total = 0;
        loop {
            if input!() > 3 {
                total += ask(1).await;
            } else if ask(2).await > n {
                total -= 1;
            } else {
                ask(total).await;
            }
            let bonus = if total > 2 { ask(3).await } else { 7 };
            if bonus == 0 {
                return total;
            }
        }
    } }

    if_let_and_chains { fn main(n: i32) -> i32 {
        for turn in 0..6 {
            if let Some(a) = positive(ask(turn).await) && a > n && let Some(b) = positive(ask(a).await) && b != a {
                ask(a * b).await;
            } else if let Kind::Small(c) | Kind::Large { size: c } = kind(input!()) && c < 4 {
                ask(c).await;
            }
        }
        0
    } }

    let_else { fn main(n: i32) -> i32 {
        loop {
            let Some(a) = positive(ask(n).await) else { continue };
            let Ok(b) = checked(ask(a).await) else {
                let last = ask(-a).await;
                break last + a;
            };
            emit(a + b).await;
        }
    } }

    matches { fn main(n: i32) -> i32 {
        let mut sum = n;
        while sum < 30 {
            sum += match kind(ask(sum).await) {
                Kind::Small(s) if s > n => ask(s).await + s,
                Kind::Small(s) => s.abs(),
                Kind::Large { size } if size == 4 => break,
                Kind::Large { size } => {
                    ask(size).await;
                    ask(size * 2).await
                }
                Kind::Nothing if sum < -99 => unreachable!("{sum}"),
                Kind::Nothing => continue,
            };
        }
        sum
    } }

    while_forms { fn main(n: i32) -> i32 {
        let mut stack = vec![n, 2, 3];
        while let Some(top) = stack.pop() {
            while ask(top).await > 3 {
                stack.push(input!());
            }
        }
        while let Some(x) = positive(ask(0).await) {
            emit(x).await;
        }
        -1
    } }

    for_forms { fn main(n: i32) -> i32 {
        let (last, mut sum) = (ask(0).await, 0);
        let range = 0..=last;
        for i in range {
            sum += ask(i).await;
        }
        for (place, value) in [n, last, 9].into_iter().enumerate().rev() {
            sum += ask(value).await * place as i32;
        }
        for odd in (0..ask(sum).await * 2).filter(move |i| i % 2 == 1 && *i != last).step_by(2) {
            ask(odd).await;
        }
        sum
    } }

    for_that_changes_its_source { fn main(n: i32) -> i32 {
        let mut queue = vec![n, 1];
        for _ in 0..3 {
            for item in std::mem::take(&mut queue) {
                queue.extend(positive(ask(item).await));
            }
        }
        let mut rest = queue.clone();
        rest.push(8);
        for item in rest {
            ask(item).await;
        }
        queue.len() as i32
    } }

    labels { fn main(n: i32) -> i32 {
        let found = 'rows: loop {
            'columns: for column in 0..4 {
                let x = ask(column).await;
                for plain in 0..4 {
                    match plain + x {
                        -1 => continue 'columns,
                        0 => continue 'rows,
                        2 => break,
                        7 => break 'rows column,
                        _ => continue,
                    }
                }
                emit(x).await;
            }
        };
        'block: {
            if ask(found).await > n {
                break 'block ask(1).await;
            }
            ask(2).await + 100
        }
    } }

    question_mark {
        fn both(n: i32) -> Option<i32> { Some(positive(ask(n).await)? + positive(input!() - 1)? + ask(positive(n + 1)?).await) }
        fn widened(n: i32) -> Result<i32, i32> {
            let a = checked(ask(n).await)?;
            let list = vec![checked(a - 1)?, 4];
            Ok(both(list[0]).await.ok_or(77)? + a)
        }
        fn main(n: i32) -> i32 {
            for _ in 0..8 {
                let (Ok(shown) | Err(shown)) = widened(n).await;
                emit(shown).await;
            }
            0
        }
    }

    order_of_evaluation { fn main(n: i32) -> i32 {
        let mut x = n;
        let a = x * 100 + { x = ask(x).await; x } * 10 + x;
        let b = (input!(), ask(a).await, input!());
        let c = x - { x += 1; ask(x).await };
        x += ask(b.0 - b.2).await * ask(b.1).await;
        let d = ask(ask(c).await + ask(x).await).await.pow(2).max(ask(5).await);
        -ask(d).await + (ask(6).await as i64 * 2) as i32 + Spot { x: input!(), y: ask(7).await }.x
    } }

    places { fn main(n: i32) -> i32 {
        let (mut lists, mut spot, mut cells) = ([vec![n], vec![]], Spot { x: 0, y: 0 }, [0; 3]);
        for turn in 0..4_usize {
            lists[turn % 2].push(ask(1).await);
            spot.y += ask(spot.y).await;
            cells[ask(2).await.rem_euclid(3) as usize] = ask(3).await;
            (spot.x, cells[0]) = (cells[1], ask(cells[2]).await);
        }
        lists.concat().iter().sum::<i32>() + spot.x + cells[0]
    } }

    short_circuits { fn main(n: i32) -> i32 {
        let mut count = 0;
        while count < 9 && (input!() > n || ask(count).await != 0) {
            let both = ask(-1).await > 0 && ask(-2).await > 0;
            count += 1 + i32::from(both);
        }
        count
    } }

    shadowing { fn main(n: i32) -> i32 {
        let x = ask(n).await;
        let x = x + ask(x).await;
        let mut text = String::new();
        for n in 0..3 {
            let x = ask(x + n).await;
            let spot = Spot { x, y: n };
            text += &format!("{x}{{x}}{n:>width$}", width = 2);
            if x > 3 {
                continue;
            }
            let double = |x: i32| x * 2;
            let doubled = double(spot.x);
            ask(doubled + x).await;
        }
        {
            let kind = ask(text.len() as i32).await;
            ask(kind).await;
        }
        x + n + i32::from(matches!(kind(x), Kind::Small(s) if s > n))
    } }

    variables_in_format_strings { fn main(n: i32) -> i32 {
        let (word, width) = (ask(n).await, 6);
        ask(0).await;
        format!("{word:width$}|{word}").len() as i32
    } }

    deferred_initialisation { fn main(n: i32) -> i32 {
        let (a, b, late): (i32, i32, i64);
        if ask(n).await > 0 {
            a = ask(1).await;
        } else if n > 99 {
            panic!("out of range");
        } else {
            a = 5;
        }
        match a {
            0 => b = 1,
            _ => b = 2,
        }
        ask(b).await;
        late = 3;
        a + b + late.pow(2) as i32
    } }

    moved_and_replaced { fn main(n: i32) -> i32 {
        let mut list = vec![n];
        loop {
            let length = std::convert::identity(list).len() as i32;
            let x = ask(length).await;
            if x < 0 {
                list = Vec::new();
                continue;
            }
            list = vec![x; x as usize];
            if x == 5 {
                break length;
            }
        }
    } }

    awaited_expression_changes_a_variable { fn main(mut n: i32) -> i32 {
        let mut rng = animas::Rng::new(3);
        while n < 9 {
            ask(rng.int(0..99) + { n += 1; n }).await;
        }
        rng.int(0..99)
    } }

    borrows_between_awaits { fn main(n: i32) -> i32 {
        let mut list = Vec::from([n, ask(0).await]);
        for _ in 0..5 {
            let first = &mut list[0];
            if *first > 4 {
                break;
            }
            *first += 1;
            match list.last() {
                Some(last) if *last > 0 => {
                    let shown = last * 2;
                    ask(shown).await;
                }
                _ => list.push(ask(-1).await),
            }
        }
        list[0]
    } }

    many_events_in_an_instant { fn main(n: i32) -> i32 {
        const MOST: i32 = 7;
        fn twice(x: i32) -> i32 { x * 2 }
        for _ in 0..9 {
            for i in n..MOST.min(ask(0).await * 2) {
                emit(twice(i)).await;
            }
        }
        emit(MOST).await;
        1
    } }

    many_variables { fn main(n: i32) -> i32 {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, o, p] = [n; 15];
        let mut sum = ask(a).await + ask(b).await + ask(c).await + ask(d).await + ask(e).await;
        sum += ask(f).await + ask(g).await + ask(h).await + ask(i).await + ask(j).await;
        sum + a + b + c + d + e + f + g + h + i + j + k + l + m + o + p
    } }

    jumps_in_an_iterator { fn main(n: i32) -> i32 {
        let mut sum = 0;
        loop {
            let first = positive(ask(sum).await);
            for i in 0..match first { Some(count) => count, None => continue } {
                sum += ask(i).await;
            }
            for i in if input!() == n { break } else { 0..3 } {
                sum += i;
            }
        }
        sum
    } }

    matches_with_a_guard { fn main(n: i32) -> i32 {
        let size = vec![n];
        drop(size);
        while matches!(kind(input!()), Kind::Small(s) | Kind::Large { size: s } if s != n) {
            ask(1).await;
        }
        ask(2).await;
        i32::from(matches!(kind(input!()), Kind::Large { size } if size > 1,))
    } }

    items_keep_their_scope { fn main(n: i32) -> i32 {
        const STEP: i32 = 1;
        if ask(n).await > 0 {
            const STEP: i32 = 2;
            fn kind(x: i32) -> i32 { x * STEP }
            for _ in 0..ask(kind(STEP)).await {
                use Kind::Small as Made;
                if let Made(x) = Made(ask(STEP).await) && x > 1 {
                    ask(kind(x)).await;
                }
            }
        } else {
            const STEP: i32 = 3;
            ask(STEP).await;
        }
        STEP + i32::from(matches!(kind(n), Kind::Nothing))
    } }

    statements_that_are_configured_out { fn main(n: i32) -> i32 {
        let x = ask(n).await;
        #[cfg(false)]
        {
            return 0;
        }
        #[cfg(false)]
        panic!("left out");
        ask(x).await + x
    } }

    nested_scripts {
        fn inner((low, mut high): (i32, i32)) -> i32 {
            while high > low {
                high -= ask(high).await.max(1);
            }
            high
        }
        fn main(n: i32) -> i32 { inner((inner((n, 9)).await, 12)).await }
    }

    inner_items_keep_their_scope {
        fn main(n: i32) -> i32 {
            const DAMAGE: i32 = 1;
            let scale = ask(DAMAGE).await;
            {
                const DAMAGE: i32 = 50;
                type Health = i32;
                macro_rules! twice { ($x:expr) => { $x * 2 }; }
                fn scale(x: Health) -> Health { twice!(x) }
                let hit: Health = ask(scale(DAMAGE)).await;
                ask(scale(twice!(hit))).await;
            }
            ask(DAMAGE + scale + n).await
        }
    }
}
