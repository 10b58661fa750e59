//! An object, from its own element, its template and its tile.

use std::rc::Rc;

use animas_platformer::{DVec2, dvec2};
use anyhow::Result;
use burr_data::hints::quoted;

use super::Properties;
use super::map::{Form, Object, Placed};
use super::xml::{COORDINATE, Element};

impl Object {
    /// What `element` says, and for the rest what its template does.
    pub(super) fn read(element: &Element, template: &Self, tile: Option<Placed>) -> Result<Self> {
        let side = |name| element.number(name, 0.0..=*COORDINATE.end());
        let mut properties = Properties::of(element);
        properties.inherit(&template.properties);
        let name = element.get("name").map(str::trim);
        Ok(Self {
            line: element.line,
            is_named_start: name
                .map_or(template.is_named_start, |name| name.eq_ignore_ascii_case("start")),
            class: element.class().unwrap_or_else(|| template.class.clone()),
            position: element.point(["x", "y"], DVec2::ZERO)?,
            size: dvec2(
                side("width")?.map_or(template.size.x, f64::from),
                side("height")?.map_or(template.size.y, f64::from),
            ),
            rotation: element.number("rotation", COORDINATE)?.map_or(template.rotation, f64::from),
            is_hidden: element
                .flag("visible")?
                .map_or(template.is_hidden, |is_visible| !is_visible),
            opacity: element.opacity()?.or(template.opacity),
            form: form(element)?.unwrap_or_else(|| template.form.clone()),
            tile: tile.or_else(|| template.tile.clone()),
            properties,
        })
    }

    /// Takes from its tile whatever it does not say itself.
    pub(super) fn inherit_from_tile(&mut self) {
        let Some(Placed { tile, .. }) = &self.tile else { return };
        self.properties.inherit(&tile.properties);
        if self.class.is_empty() {
            self.class.clone_from(&tile.class);
        }
        self.size = DVec2::select(self.size.cmpeq(DVec2::ZERO), tile.size, self.size);
    }
}

fn form(object: &Element) -> Result<Option<Form>> {
    for child in &object.children {
        return Ok(Some(match &*child.name {
            "ellipse" => Form::Ellipse,
            "capsule" => Form::Capsule,
            "point" => Form::Point,
            "text" => Form::Text,
            "polygon" => Form::Polygon(points(child)?),
            "polyline" => Form::Polyline(points(child)?),
            _ => continue,
        }));
    }
    Ok(None)
}

fn points(shape: &Element) -> Result<Rc<[DVec2]>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').ok_or_else(|| {
            shape.fault(format!("`points` must be pairs such as `3,4`, but holds {}", quoted(pair)))
        })?;
        let [x, y] = [x, y].map(|word| shape.parse("points", word, COORDINATE));
        Ok(dvec2(x?.into(), y?.into()))
    };
    shape.get("points").unwrap_or_default().split_ascii_whitespace().map(point).collect()
}
