//! An input that can be saved is kept itself, so a chain of calls on it may give whatever Rust allows.

use std::fmt::Debug;

use animas::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct Pad {
    speed: f32,
    nick: Option<String>,
    keys: Vec<u8>,
    owner: Owner,
}

#[derive(Clone, Serialize, Deserialize)]
struct Owner {
    name: String,
}

impl Pad {
    fn owner(&self) -> &Owner {
        &self.owner
    }

    fn new_owner(&self) -> Owner {
        self.owner.clone()
    }

    fn keys(&self) -> &Vec<u8> {
        &self.keys
    }

    fn greet(self, name: String) -> impl Task<In = Pad, Yield = String, Result = ()> + Save {
        print(&(self.owner.name + &name))
    }
}

fn print<T: Debug + ?Sized>(
    value: &T,
) -> impl Task<In = Pad, Yield = String, Result = ()> + Save + use<T> {
    wait(secs(1.0)).showing(format!("{value:?}").replace('"', ""))
}

fn sum(keys: &[u8]) -> u8 {
    keys.iter().sum()
}

#[script]
#[allow(unreachable_code)]
fn odd() -> impl Task<In = Pad, Yield = String, Result = ()> + Save {
    let name = String::from("!");
    print::<f64>(&input!().speed.into()).await;
    print(input!().new_owner().name.as_str()).await;
    print(&input!().owner().name).await;
    print(&(input!().owner().name == "ann")).await;
    print(&[input!().new_owner().name]).await;
    print(&input!().keys[1..]).await;
    print(&sum(input!().keys())).await;
    print(&input!().keys.into_iter().next()).await;
    print(input!().nick.as_deref().unwrap_or(7.to_string().as_str())).await;
    print(&(input!().nick.is_some() && input!().nick.unwrap().is_empty())).await;
    print(&input!().keys.iter().map(|key| key + 1).collect::<Vec<_>>()).await;
    print(&input!().speed.max(input!().keys[0].into())).await;
    input!().greet(name).await;
    for key in input!().keys().clone() {
        print(&key).await;
    }
    return;
    print::<f64>(&input!().speed.into()).await;
}

#[test]
fn a_chain_may_borrow_move_coerce_and_be_inferred() {
    let pad = Pad { speed: 0.5, nick: None, keys: vec![1, 2], owner: Owner { name: "ann".into() } };
    let (mut script, mut shown) = (odd(), Vec::new());
    while let Running(text) = script.step(Tick::new(secs(1.0)), pad.clone()) {
        let saved = script.save().unwrap();
        script = odd();
        script.load(&saved).unwrap();
        assert_eq!(script.step(Tick::new(secs(0.0)), pad.clone()), Running(text.clone()));
        shown.push(text);
    }
    assert_eq!(shown.join(" "), "0.5 ann ann true [ann] [2] 3 Some(1) 7 false [2, 3] 1.0 ann! 1 2");
}
