//! A crowd against a plain list, under random spawns, despawns, mail and ends.

use std::collections::BTreeMap;

use animas::prelude::*;
use animas::{Letter, Rng};

use crate::common::*;

/// What happens to a member on a step.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Happening {
    Ran { id: Id, age: Time, mail: Vec<u32> },
    CleanedUp(Id),
}

struct Mortal {
    life: Time,
    /// None until its first step.
    age: Option<Time>,
    mail: Vec<u32>,
    is_despawned: bool,
}

fn step_model(model: &mut BTreeMap<Id, Mortal>) -> Vec<Happening> {
    let mut log = Vec::new();
    model.retain(|&id, mortal| {
        let age = mortal.age.map_or(Time::ZERO, |age| age + FRAME);
        let stays = !mortal.is_despawned && age < mortal.life;
        if stays {
            log.push(Happening::Ran { id, age, mail: std::mem::take(&mut mortal.mail) });
        } else if mortal.age.is_some() {
            log.push(Happening::CleanedUp(id));
        }
        mortal.age = Some(age);
        stays
    });
    log
}

#[test]
fn a_crowd_does_what_a_plain_list_does() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let member = |id, life| {
            let report = move |age: &mut Time, dt, mail| {
                *age += dt;
                Happening::Ran { id, age: *age, mail }
            };
            during(life, scan(Time::ZERO, report)).finally(Happening::CleanedUp(id))
        };
        let mut members = crowd(member).with_mail::<u32>();
        let mut model = BTreeMap::new();
        let mut ids = Vec::new();
        let mut steps = 0;
        for message in 0..1500 {
            // Mostly the young, who are still there.
            let id = ids.iter().rev().nth(rng.int(0..60) as usize).copied();
            let mortal = id.and_then(|id| model.get_mut(&id));
            match (rng.int(0..10), id) {
                (0, Some(id)) => {
                    let staying = mortal.filter(|mortal: &&mut Mortal| !mortal.is_despawned);
                    assert_eq!(members.despawn(id), staying.is_some(), "seed {seed}");
                    staying.into_iter().for_each(|mortal| mortal.is_despawned = true);
                }
                (1..=2, Some(id)) => {
                    members.send(id, message);
                    mortal.into_iter().for_each(|mortal| mortal.mail.push(message));
                }
                (3..=4, _) => {
                    let ((), log) = Tick::new(FRAME).collect::<Happening, _>(|tick| {
                        let read = |_, _: &Time, mail: &[Letter<u32>]| {
                            Vec::from_iter(mail.iter().map(|letter| letter.message))
                        };
                        members.step_each(tick, read, |_, status| {
                            status.running().into_iter().for_each(|ran| tick.emit(ran));
                        });
                    });
                    assert_eq!(log[..], step_model(&mut model)[..], "seed {seed}");
                    steps += log.len();
                }
                #[cfg(feature = "serde")]
                (5, _) if rng.chance(0.1) => {
                    let save = members.save().unwrap();
                    members = crowd(member).with_mail();
                    members.load(&save).unwrap();
                }
                _ => {
                    let life = FRAME * rng.int(1..40).into();
                    ids.push(members.spawn(life));
                    let mortal = Mortal { life, age: None, mail: Vec::new(), is_despawned: false };
                    model.insert(ids[ids.len() - 1], mortal);
                }
            }
            let staying = model.iter().filter(|(_, mortal)| !mortal.is_despawned);
            let staying = Vec::from_iter(staying.map(|(id, mortal)| (*id, &mortal.life)));
            assert_eq!(Vec::from_iter(members.members()), staying, "seed {seed}");
            assert_eq!(members.len(), staying.len(), "seed {seed}");
        }
        assert!(steps > 5000, "seed {seed} stepped only {steps} members");
    }
}
