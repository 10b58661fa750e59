//! The properties of maps and objects.

use tiled::{Properties, PropertyValue};

/// A property of any simple type as text, whatever the letter case of its name.
pub(super) fn text_property(properties: &Properties, name: &str) -> Option<String> {
    let found = properties
        .iter()
        .filter(|(own, _)| own.trim().eq_ignore_ascii_case(name))
        .min_by_key(|(own, _)| *own);
    Some(match found?.1 {
        PropertyValue::StringValue(text) => text.clone(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        other => format!("{other:?}"),
    })
}
