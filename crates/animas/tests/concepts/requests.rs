//! Asking the world, and waiting for its reply.

use animas::prelude::*;
use animas::{Request, join_all, request};

#[derive(Clone)]
pub struct Double(pub i32);

impl Request for Double {
    type Reply = i32;
}

#[test]
fn only_waiting_requests_are_offered() {
    let lost = timeout(Time::ZERO, request(Double(1)));
    let later = wait(secs(9.0)).and_then(|()| request(Double(2)));
    let mut task = join_all((lost, request(Double(3)), later, request::<(), _>(Double(4))));
    let mut offers = Vec::new();
    for round in 0..4 {
        task.answer(|Double(n)| {
            offers.push((round, n));
            (n == 3 || round == 2).then_some(n)
        });
        task.step(Tick::FIRST, ());
    }
    assert_eq!(offers, [(1, 3), (1, 4), (2, 4)]);
}
