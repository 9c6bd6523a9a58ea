//! A theme as tables of plain data, which any thread may read.

use super::art::{Art, Color, Model, Shape};
use super::form::{Bounds, Triangle};
use super::slot::Slot;
use crate::geometry::{Geometry, Space, TileGrid};
use city_generator_core::grid::rng::{Key, Weights};
use city_generator_core::names::same_name;
use city_generator_core::{Rect, Size};
use std::sync::{Arc, OnceLock};

pub const STREET: &str = "street";
pub const BLOCK: &str = "block";
/// The roads at 45°. They need few shapes, since other roads stand in for the rest.
pub const DIAGONALS: [&str; 4] = ["diagonal", "diagonal_avenue", "diagonal_bridge", "country_diagonal"];
pub const COUNTRY_ROAD: &str = "country_road";

#[derive(Clone)]
pub struct Lookup {
    pub space: Space,
    pub geometry: Geometry,
    /// How many times larger than modelled the art is shown. All lengths here, the cell size too, include it.
    pub scale: f32,
    pub tile_grid: TileGrid,
    pub ground_depth: f32,
    /// False where a terrain addon draws the ground of a map in 3D.
    pub has_ground: bool,
    pub roads: Slots,
    pub grounds: Slots,
    pub props: Slots,
    pub landmarks: Slots,
    pub vehicles: Slots,
    pub people: Slots,
    pub styles: Vec<Style>,
    pub resources: Resources,
}

/// What stands behind the indices in the art. An id stays the same when its theme is compiled again, and is
/// another for anything that looks different, so equal ids mean that a node can stay.
#[derive(Clone, Default)]
pub struct Resources {
    pub tile_set: u64,
    /// Whether the tile set has physics or navigation layers.
    pub has_solid_tiles: bool,
    pub wall_material: u64,
    pub textures: Vec<u64>,
    pub meshes: Vec<u64>,
    pub scenes: Vec<SceneFacts>,
    /// With the box round each.
    pub shapes: Vec<(u64, Bounds)>,
    /// For each mesh. They are read only once something needs them, since that asks the graphics card.
    pub triangles: Arc<OnceLock<Vec<Vec<Triangle>>>>,
}

#[derive(Clone)]
pub struct SceneFacts {
    pub id: u64,
    pub node_count: u64,
    /// Whether it sees to its own collision.
    pub has_body: bool,
    pub model: Model,
}

#[derive(Clone, Default)]
pub struct Slots(pub Vec<(String, Slot)>);

impl Slots {
    /// The index of the first of `names` that has art.
    pub fn position(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|wanted| self.0.iter().position(|(name, _)| same_name(name, wanted)))
    }

    pub fn find(&self, names: &[&str]) -> Option<&Slot> {
        self.position(names).map(|index| self.at(index))
    }

    pub fn at(&self, index: usize) -> &Slot {
        &self.0[index].1
    }

    pub fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.0.iter().map(|(_, slot)| slot)
    }
}

#[derive(Clone)]
pub struct Style {
    pub types: Vec<String>,
    pub footprint: Option<Size>,
    pub weight: f32,
    pub scene: Option<usize>,
    pub ground_floor: Option<Slot>,
    pub door: Option<Slot>,
    pub upper_floor: Option<Slot>,
    pub roofs: Slots,
    /// What closes a building that has no roof.
    pub cap: Option<Slot>,
    pub tints: Vec<Color>,
    pub roof_tints: Vec<Color>,
    pub ground_floor_height: f32,
    pub floor_height: f32,
    /// How tall `scene` is.
    pub scene_height: f32,
}

impl Style {
    /// How far above the ground `floor` begins; the ground floor is 0.
    pub fn lift(&self, floor: u8) -> f32 {
        floor.checked_sub(1).map_or(0.0, |upper| self.ground_floor_height + f32::from(upper) * self.floor_height)
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> {
        [&self.ground_floor, &self.door, &self.upper_floor, &self.cap].into_iter().flatten().chain(self.roofs.iter())
    }

    pub fn roof(&self, roof: Option<u8>) -> Option<&Slot> {
        match roof.and_then(|index| usize::from(index).checked_rem(self.roofs.0.len())) {
            Some(index) => Some(self.roofs.at(index)),
            None => self.cap.as_ref(),
        }
    }
}

/// The styles that can draw one type and size of building.
pub struct StyleVariants<'a> {
    styles: Vec<&'a Style>,
    weights: Option<Weights>,
}

impl<'a> StyleVariants<'a> {
    pub fn pick(&self, key: Key) -> Option<&'a Style> {
        self.weights.as_ref().map(|weights| self.styles[weights.pick(key)])
    }

    pub fn is_empty(&self) -> bool {
        self.styles.is_empty()
    }
}

impl Lookup {
    /// Styles that name the type come before general ones, and those for the footprint before those for any.
    pub fn styles_for(&self, type_name: &str, rect: Rect) -> StyleVariants<'_> {
        let size = Size::new(rect.width, rect.height);
        let rank = |style: &Style| {
            let suits = style.types.is_empty() || style.types.iter().any(|name| same_name(name, type_name));
            // A scene in 3D turns with its door, so it suits a lot that lies the other way too.
            let turns = style.scene.is_some() && self.space == Space::ThreeD;
            let fit = match style.footprint {
                None => 0,
                Some(footprint) if footprint == size => 2,
                Some(footprint) if turns && footprint == Size::new(size.height, size.width) => 1,
                Some(_) => return None,
            };
            suits.then_some((!style.types.is_empty(), fit))
        };
        let best = self.styles.iter().filter_map(rank).max();
        let styles: Vec<_> = self.styles.iter().filter(|style| best.is_some() && rank(style) == best).collect();
        StyleVariants { weights: Weights::new(styles.iter().map(|style| style.weight)), styles }
    }

    /// The box round a model or a scene, with the piece's transform applied. It needs no triangles.
    pub fn bounds_of(&self, art: &Art) -> Option<Bounds> {
        let [low, high] = match &art.shape {
            Shape::Model(model) => model.bounds,
            &Shape::Scene(scene) => self.resources.scenes[scene].model.bounds,
            Shape::None | Shape::Picture(_) => return None,
        };
        Some(Bounds { low, high }.transformed(art.transform))
    }

    pub fn is_empty(&self) -> bool {
        self.styles.is_empty() && self.arts().next().is_none()
    }

    /// The art of the roads and the grounds.
    pub fn surface_arts(&self) -> impl Iterator<Item = &Art> {
        self.roads.iter().chain(self.grounds.iter()).flat_map(Slot::arts)
    }

    pub fn arts(&self) -> impl Iterator<Item = &Art> {
        let standing = self.props.iter().chain(self.landmarks.iter()).chain(self.styles.iter().flat_map(Style::slots));
        self.surface_arts().chain(standing.flat_map(Slot::arts))
    }

    /// Names the shapes of street that have no piece, if there are any. A bridge or a tunnel needs only a few shapes.
    pub fn missing_masks_warning(&self) -> Option<String> {
        let street = self.roads.find(&[STREET]).filter(|slot| slot.has_shapes)?;
        // A road on its own, mask 0, is in no generated city.
        let missing: Vec<_> = street.missing_masks().into_iter().filter(|&mask| mask != 0).collect();
        (!missing.is_empty()).then(|| {
            format!(
                "CityTheme: \"{STREET}\" has no piece for the masks {missing:?}, so the nearest piece is used. Add \
                 pieces to roads, or turn on their rotates."
            )
        })
    }
}
