//! What an object layer becomes.

use animas_platformer::DVec2;
use anyhow::{Context, Result, ensure};
use burr_data::art::Stamp;
use burr_data::hints::{misspelt, quoted};
use burr_data::level::{Costume, Kind, MAX_SIZE, Thing};
use glam::DAffine2;

use crate::builder::{Builder, Placement, StartObject, Traits};
use crate::outline::{Outline, stamp_of};
use crate::properties::temper;
use crate::things::{Meaning, meaning, properties_of, version_of};
use crate::tmx::{Form, Object};

/// Templates let a small file name one long outline many times over.
const MAX_OUTLINE_POINTS: usize = 8_000_000;
const MAX_THINGS: usize = 1_000_000;

impl Builder {
    pub(crate) fn add_objects(
        &mut self,
        objects: &[Object],
        is_top_down: bool,
        layer: Traits,
    ) -> Result<()> {
        let mut stamps = Vec::new();
        for object in objects {
            let traits = Traits { is_visible: layer.is_visible && !object.is_hidden, ..layer };
            let mut stamp = stamp_of(object, traits.offset).filter(|_| traits.is_visible);
            if self.knows(&object.class) {
                self.add_typed(object, traits, &mut stamp)
                    .with_context(|| format!("line {}: `{}`", object.line, object.class))?;
            } else {
                self.warn_of_untyped(object);
            }
            stamps.extend(stamp.map(|stamp| (object.position.y, stamp)));
        }
        if is_top_down {
            stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.draw_stamps(stamps.into_iter().map(|(_, stamp)| stamp));
        Ok(())
    }

    fn warn_of_untyped(&mut self, object: &Object) {
        if object.is_named_start {
            self.named_start = Some(object.line);
        }
        let is_picture = object.tile.is_some();
        let fate = if is_picture { "it is scenery" } else { "it is left out" };
        let unknown = format!("the type {} is unknown, so {fate}", quoted(&object.class));
        let warning = match misspelt(&object.class, self.types()) {
            _ if let Some(version) = version_of(&object.class) => {
                format!("{unknown}; to use it, set the map's property `burr-level` to {version}")
            }
            Some(meant) => format!("{unknown}; did you mean `{meant}`?"),
            None if is_picture || matches!(object.form, Form::Text) => return,
            None if object.class.is_empty() => {
                let is_box = !matches!(object.form, Form::Point) && object.size != DVec2::ZERO;
                let advice =
                    if is_box { "; if it is solid, give it the class `ground`" } else { "" };
                format!("this object has no type or class, so {fate}{advice}")
            }
            None => unknown,
        };
        self.warnings.add(object.line, warning);
    }

    /// `stamp` is the object's picture. It is left there if it is to be drawn with its layer.
    fn add_typed(
        &mut self,
        object: &Object,
        traits: Traits,
        stamp: &mut Option<Stamp>,
    ) -> Result<()> {
        let Object { line, class, properties, .. } = object;
        let owner = format!("`{class}`");
        self.check_spelling(*line, &owner, properties, properties_of(class, self.version));
        if properties.denies("picture") {
            *stamp = None;
        }
        let outline = Outline::of(object, DAffine2::from_translation(traits.offset));
        self.outline_points += outline.points.len();
        ensure!(
            self.outline_points <= MAX_OUTLINE_POINTS,
            "the objects have more than {MAX_OUTLINE_POINTS} points in all"
        );
        let mut warn = |text: String| self.warnings.add(*line, format!("{owner}: {text}"));
        match meaning(object, outline, self.version, &mut warn)? {
            Meaning::Start(feet) => {
                ensure!(self.start.is_none(), "there is already one; a level has one `start`");
                self.start = Some(StartObject { feet, line: *line, behind: self.layers.len() });
                *stamp = None;
                self.solids.include(feet)
            }
            Meaning::Shape(shape) => {
                self.add_shape(shape, traits, traits.is_visible && stamp.is_none())
            }
            Meaning::Prop(prop) => {
                if self.version >= 3 && self.props.is_empty() {
                    self.behind_props = self.layers.len() - 1;
                }
                self.props.extend((traits.is_visible && stamp.is_none()).then_some(prop));
                Ok(())
            }
            Meaning::Sign(sign) => {
                self.signs.extend(traits.is_visible.then_some(sign));
                Ok(())
            }
            Meaning::Things(_) if !traits.is_solid => {
                warn("its layer is scenery, so it takes no part in play".into());
                Ok(())
            }
            Meaning::Things(things) => {
                if class == "rook" {
                    self.temper = Some(temper(object, self.version)?);
                }
                if !traits.is_visible && things.iter().any(|thing| thing.kind.is_hazard()) {
                    warn("it is hidden, so it is not drawn, but it still hurts".into());
                }
                for thing in things {
                    let costume = costume(thing, traits, stamp);
                    self.add_thing(thing, costume, *line)?;
                }
                Ok(())
            }
        }
    }

    fn add_thing(&mut self, thing: Thing, costume: Costume, line: usize) -> Result<()> {
        ensure!(thing.half.max_element() * 2.0 <= MAX_SIZE, "it is larger than {MAX_SIZE} px");
        ensure!(self.things.len() < MAX_THINGS, "there are more than {MAX_THINGS} things");
        self.things.push(Placement { thing, costume, line });
        self.solids.include(thing.at)
    }
}

/// A thing that moves or vanishes takes its picture with it. Any other leaves it in its layer.
fn costume(
    Thing { kind, motion, .. }: Thing,
    traits: Traits,
    stamp: &mut Option<Stamp>,
) -> Costume {
    let stays = motion.is_none()
        && matches!(
            kind,
            Kind::Spikes(_)
                | Kind::Spring(_)
                | Kind::Goal
                | Kind::Checkpoint
                | Kind::Updraft
                | Kind::Booster(_)
        );
    if !traits.is_visible || (stays && stamp.is_some()) {
        return Costume::Unseen;
    }
    if matches!(kind, Kind::Rook(_)) {
        // Its picture is of the lair.
        return Costume::Usual;
    }
    stamp.take().map_or(Costume::Usual, |stamp| Costume::Own(stamp, traits.style.tint))
}
