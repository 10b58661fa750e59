//! The part of a level that is on the screen. The model knows nothing else of it.

use animas_platformer::{DVec2, Layer, dvec2};
use burr_data::frame::{Hero, Scene, Sprite};
use burr_data::level::{Kind, LOOP_THICKNESS, Level, Shape};

pub struct Sight<'a> {
    level: &'a Level,
    /// The corners of the screen.
    low: DVec2,
    high: DVec2,
    pub hero: Hero,
    pub sprites: Vec<Sprite>,
    /// The centre and the outer radius of each loop.
    pub loops: Vec<(DVec2, f64)>,
}

impl<'a> Sight<'a> {
    pub fn of(level: &'a Level, scene: &Scene) -> Self {
        let camera = scene.cameras[0];
        let half_view = level.camera.half_view();
        let shows = |at: DVec2, half: DVec2| ((at - camera).abs() - half).cmplt(half_view).all();
        let loops = level.shapes.iter().filter_map(|shape| match *shape {
            Shape::Loop(centre, radius) => Some((centre, radius + LOOP_THICKNESS)),
            _ => None,
        });
        Self {
            level,
            low: camera - half_view,
            high: camera + half_view,
            hero: scene.heroes[0],
            sprites: scene.sprites.iter().filter(|one| shows(one.at, one.half)).copied().collect(),
            loops: loops.filter(|(centre, radius)| shows(*centre, DVec2::splat(*radius))).collect(),
        }
    }

    pub fn shows(&self, point: DVec2) -> bool {
        point.cmpge(self.low).all() && point.cmple(self.high).all()
    }

    /// How fast the rook is, which anyone who watches him can tell.
    pub fn rooks_pace(&self) -> f64 {
        self.level.lair.map_or(1.0, |lair| lair.temper.pace)
    }

    /// The middle of the screen.
    pub fn middle(&self) -> DVec2 {
        (self.low + self.high) / 2.0
    }

    /// The first floor that shows below `point`.
    pub fn floor_below(&self, point: DVec2) -> Option<f64> {
        if !self.shows(point.with_y(self.high.y)) {
            return None;
        }
        let point = point.max(self.low);
        let planks = self.over(point.x).filter(|sprite| match sprite.kind {
            Kind::Crumble => sprite.active,
            kind => matches!(kind, Kind::Lift(..)),
        });
        let planks = planks.map(|plank| plank.top().y).filter(|top| *top >= point.y);
        planks.chain(self.level.terrain.floor_below(point, self.high.y - point.y)).reduce(f64::min)
    }

    /// Whether there is a floor as high as `ledge` within a jump of it.
    pub fn goes_on(&self, ledge: DVec2) -> bool {
        let mut floors = (3..10)
            .filter_map(|step| self.floor_below(ledge + dvec2(f64::from(step) * 24.0, -50.0)));
        floors.any(|floor| floor < ledge.y + 24.0)
    }

    pub fn is_rock(&self, point: DVec2) -> bool {
        self.shows(point) && self.level.terrain.contains(point, Layer::Front)
    }

    /// Whether spikes hang so low over the ground at `point` that a full jump would meet them.
    pub fn has_low_spikes(&self, point: DVec2) -> bool {
        self.sprites.iter().any(|sprite| {
            let offset = point - sprite.at;
            let is_hanging = matches!(sprite.kind, Kind::Spikes(way) if way.y > 0.5);
            is_hanging && offset.x.abs() < 60.0 && (0.0..140.0).contains(&offset.y)
        })
    }

    /// The nearest lift within a few steps.
    pub fn lift(&self) -> Option<&Sprite> {
        let gap = |sprite: &Sprite| (sprite.at.x - self.hero.feet.x).abs();
        let lifts =
            self.sprites.iter().filter(|it| matches!(it.kind, Kind::Lift(..)) && gap(it) < 150.0);
        lifts.min_by(|a, b| a.at.distance(self.hero.feet).total_cmp(&b.at.distance(self.hero.feet)))
    }

    pub fn is_windy(&self, x: f64) -> bool {
        self.over(x).any(|sprite| sprite.kind == Kind::Updraft)
    }

    fn over(&self, x: f64) -> impl Iterator<Item = &Sprite> {
        self.sprites.iter().filter(move |sprite| (sprite.at.x - x).abs() <= sprite.half.x + 2.0)
    }

    /// Whether a flight that is steered by `steer`, from -1 to 1, seems to end in a pit.
    pub fn ends_in_pit(&self, mut feet: DVec2, mut velocity: DVec2, steer: f64) -> bool {
        const STEP: f64 = 1.0 / 30.0;
        while feet.y < self.high.y {
            if feet.x >= self.high.x || self.is_windy(feet.x) {
                return false;
            }
            velocity += dvec2(steer * 337.5, 787.5) * STEP;
            velocity.x = velocity.x.min(360.0);
            let next = feet + velocity * STEP;
            if self.floor_below(dvec2(next.x, feet.y - 8.0)).is_some_and(|floor| floor <= next.y) {
                return false;
            }
            feet = next;
        }
        true
    }
}
