//! What survives a patch: dialogue as data with a string cursor, and a script inside a serde struct.
use crate::{quest::*, world::*};
use animas::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub type Table = &'static [(&'static str, &'static str)];

#[script(version = 1)]
pub fn talk(
    table: Table,
    mut at: String,
) -> impl Task<In = bool, Yield = String, Result = ()> + Save {
    while let Some(next) = after_key(table, &at) {
        at = next;
        until(on_input(edge()), constant(text(table, &at))).await;
    }
}
fn after_key(table: Table, key: &str) -> Option<String> {
    let i = table.iter().position(|(k, _)| *k == key).map_or(0, |i| i + 1);
    table.get(i).map(|(k, _)| k.to_string())
}
fn text(table: Table, key: &str) -> String {
    table.iter().find(|(k, _)| *k == key).map_or("?", |(_, t)| t).to_string()
}

pub type QuestBox = Runner<SaveBoxed<Ref<World>, (Status<Ui, ()>, Batch<Cmd>)>>;
pub fn new_quest() -> QuestBox {
    Runner::new(quest().collecting().boxed_saveable("quest"))
}

#[derive(Serialize, Deserialize)]
pub struct SaveFile {
    pub world: World,
    #[serde(serialize_with = "put", deserialize_with = "get")]
    pub quest: QuestBox,
}
fn put<S: Serializer>(q: &QuestBox, s: S) -> Result<S::Ok, S::Error> {
    q.save().map_err(serde::ser::Error::custom)?.serialize(s)
}
fn get<'d, D: Deserializer<'d>>(d: D) -> Result<QuestBox, D::Error> {
    let mut q = new_quest();
    q.load(&Vec::<u8>::deserialize(d)?).map_err(serde::de::Error::custom)?;
    Ok(q)
}
