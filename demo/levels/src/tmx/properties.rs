//! The custom properties of a map, a layer, a tile or an object.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::xml::Element;

/// Values by their names in lower case: its own first, and then those that it inherits.
#[derive(Clone, Default)]
pub struct Properties(Vec<Rc<BTreeMap<String, String>>>);

impl Properties {
    pub(super) fn of(owner: &Element) -> Self {
        let mut listed =
            Vec::from_iter(owner.all("properties").flat_map(|list| list.all("property")));
        // Of names that differ only in letter case, the one that sorts first counts.
        listed.sort_by_key(|property| std::cmp::Reverse(property.get("name")));
        let own = BTreeMap::from_iter(listed.into_iter().map(|property| {
            (property.get("name").unwrap_or_default().trim().to_lowercase(), value(property))
        }));
        Self(if own.is_empty() { Vec::new() } else { vec![Rc::new(own)] })
    }

    pub(super) fn inherit(&mut self, parent: &Self) {
        self.0.extend(parent.0.iter().cloned());
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find_map(|values| values.get(name)).map(|value| value.trim())
    }

    /// Whether the property `name` is there, and says no.
    pub fn denies(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| {
            ["false", "no", "0"].iter().any(|no| value.eq_ignore_ascii_case(no))
        })
    }

    /// Whether the property `name` is there, and does not say no.
    pub fn affirms(&self, name: &str) -> bool {
        self.get(name).is_some() && !self.denies(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|values| values.keys()).map(String::as_str)
    }
}

fn value(property: &Element) -> String {
    let text = property.get("value").unwrap_or(&property.text);
    match (property.get("type"), text.parse::<f32>()) {
        // In single precision, on which levels' hashes rest.
        (Some("float"), Ok(number)) => number.to_string(),
        _ => text.chars().take(200).collect(),
    }
}
