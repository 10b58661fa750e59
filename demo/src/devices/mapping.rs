//! The marks in SDL's pad mappings that gilrs drops: `+` and `-` for half an axis, and `~` for an inverted one.

use burr_data::pad::Button;
use burr_data::settings::Control;
use burr_shell::Ends;

/// gilrs does not show its database, so these are the axes in it that run the other way on Linux.
/// Only their ends matter, so they are numbered freely. A d-pad of two plain axes needs no entry.
const REVERSED: [(&str, &str); 9] = [
    ("030000007e0500006920000011010000", "lefty:a0~"),
    ("030000007e0500007320000011010000", "lefty:a0~"),
    ("050000007e0500000620000001800000", "lefty:a0~"),
    ("050000007e0500000720000001800000", "leftx:a0~"),
    ("030000005e0400008e02000001000000", "dpdown:h0.1,dpleft:h0.2,dpright:h0.8,dpup:h0.4"),
    ("030000008f0e00001330000010010000", "dpdown:h0.8,dpleft:h0.2,dpright:h0.1,dpup:h0.4"),
    ("03000000401700007f05000001010000", "lefttrigger:-a0,righttrigger:-a1"),
    ("03000000a306000022f6000011010000", "lefttrigger:+a0,righttrigger:-a0"),
    ("05000000503200000210000047010000", "righttrigger:-a0"),
];

/// The mapping of the pad with this id: the last in `custom`, which has one a line, or else ours.
pub fn mapping_for(id: [u8; 16], custom: &str) -> &str {
    let id = format!("{:032x}", u128::from_be_bytes(id));
    let is_for_pad =
        |line: &&str| line.split(',').next().is_some_and(|own| own.eq_ignore_ascii_case(&id));
    let ours = REVERSED.iter().find(|(own, _)| cfg!(target_os = "linux") && *own == id);
    custom.lines().rfind(is_for_pad).or(ours.map(|(_, mapping)| *mapping)).unwrap_or_default()
}

/// One `target:source` of a mapping, whose source is an axis or a hat.
struct Binding<'a> {
    /// What gilrs calls the source if this is its last binding. A d-pad on a hat is `hatx` and `haty`.
    name: &'a str,
    source: &'a str,
    ends: Ends,
}

fn binding(text: &str) -> Option<Binding<'_>> {
    let (target, source) = text.split_once(':')?;
    let plain_target = target.trim_start_matches(['+', '-']);
    let plain_source = source.trim_matches(['+', '-', '~']);
    let (axis, is_low) = match plain_source {
        "h0.8" => ("hatx", true),
        "h0.2" => ("hatx", false),
        "h0.1" => ("haty", true),
        "h0.4" => ("haty", false),
        axis if axis.starts_with('a') => (axis, source.starts_with('-') != source.ends_with('~')),
        _ => return None,
    };
    let name = match plain_target {
        "dpleft" | "dpright" if axis.starts_with('h') => "hatx",
        "dpup" | "dpdown" if axis.starts_with('h') => "haty",
        other => other,
    };
    let direction = |button| Some(Control::Direction(button));
    let mut ends = match target {
        "leftx" => [direction(Button::Left), direction(Button::Right)],
        "lefty" => [direction(Button::Up), direction(Button::Down)],
        "dpleft" | "-leftx" => [None, direction(Button::Left)],
        "dpright" | "+leftx" => [None, direction(Button::Right)],
        "dpup" | "-lefty" => [None, direction(Button::Up)],
        "dpdown" | "+lefty" => [None, direction(Button::Down)],
        "lefttrigger" => [None, Some(Control::PadButton("LT"))],
        "righttrigger" => [None, Some(Control::PadButton("RT"))],
        _ => return None,
    };
    if is_low {
        ends.reverse();
    }
    Some(Binding { name, source: axis, ends })
}

/// What `mapping` says of the axis that gilrs calls `name`, if anything.
pub fn ends_of(mapping: &str, name: &str) -> Option<Ends> {
    let bindings = || mapping.split(',').filter_map(binding);
    let source = bindings().rfind(|binding| binding.name == name)?.source;
    let on_axis = bindings().filter(|binding| binding.source == source);
    on_axis
        .map(|binding| binding.ends)
        .reduce(|so_far, ends| [ends[0].or(so_far[0]), ends[1].or(so_far[1])])
}
