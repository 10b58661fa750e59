//! A body as it is saved. Format 1 fixes these fields and their order, and has no room for more, so
//! whatever a classic body lacks is kept in a variant of `layer`.

use animas::Time;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::terrain::Layer;

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    centre: DVec2,
    velocity: DVec2,
    up: DVec2,
    grounded: bool,
    faces_left: bool,
    layer: LayerAndMore,
    lock: Time,
}

#[derive(Serialize, Deserialize)]
enum LayerAndMore {
    Front,
    Back,
    Custom { layer: Layer, half_size: DVec2, dropping: bool, ride: DVec2 },
}

impl From<super::Body> for Body {
    fn from(body: super::Body) -> Self {
        let super::Body {
            centre,
            velocity,
            up,
            grounded,
            faces_left,
            layer,
            lock,
            half_size,
            dropping,
            ride,
        } = body;
        let is_classic = half_size == super::Body::HALF_SIZE && !dropping && ride == DVec2::ZERO;
        let layer = match layer {
            Layer::Front if is_classic => LayerAndMore::Front,
            Layer::Back if is_classic => LayerAndMore::Back,
            _ => LayerAndMore::Custom { layer, half_size, dropping, ride },
        };
        Self { centre, velocity, up, grounded, faces_left, layer, lock }
    }
}

impl From<Body> for super::Body {
    fn from(Body { centre, velocity, up, grounded, faces_left, layer, lock }: Body) -> Self {
        let classic =
            Self { velocity, up, grounded, faces_left, lock, ..Self::at(centre, Self::HALF_SIZE) };
        match layer {
            LayerAndMore::Front => Self { layer: Layer::Front, ..classic },
            LayerAndMore::Back => Self { layer: Layer::Back, ..classic },
            LayerAndMore::Custom { layer, half_size, dropping, ride } => {
                Self { layer, half_size, dropping, ride, ..classic }
            }
        }
    }
}
