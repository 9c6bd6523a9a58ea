//! Layouts of every kind, and a theme with art of its own for all that they hold.

use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::generate::terrain::TerrainSettings;
use city_generator_core::generate::town::TownSettings;
use city_generator_core::layout::town::PropKind;
use city_generator_core::{CitySettings, Layout, Point, Side, Size};
use city_generator_scene::geometry::{Geometry, PixelRect, Space, TileGrid};
use city_generator_scene::glam::{Affine2, Affine3A, Vec2, Vec4};
use city_generator_scene::patch::{PatchSettings, Walls};
use city_generator_scene::placing::PatchedLayout;
use city_generator_scene::theme::*;
use std::sync::Arc;

pub fn town(size: Size) -> CitySettings {
    CitySettings { size, town: Some(TownSettings::default()), ..CitySettings::default() }
}

/// A town, a maze, a town on a coast and a chunk, none of which is a whole number of patches.
pub fn layouts(seed: i64) -> Vec<Layout> {
    let plain = town(Size::new(100, 70));
    let maze = CitySettings { maze: Some(MazeSettings::default()), ..plain.clone() };
    let mut coast = plain.clone();
    let fill = city_generator_core::generate::terrain::Fill::Noise;
    coast.site.terrain = Some(TerrainSettings { size: plain.size, fill, ..TerrainSettings::default() });
    let chunk = plain.generate_chunk(seed, Point::new(-3, 2));
    [plain.generate(seed), maze.generate(seed), coast.generate(seed), chunk].map(Result::unwrap).into()
}

pub fn whole(layout: Layout) -> PatchedLayout {
    let area = layout.size().rect();
    PatchedLayout::new(Arc::new(layout), area)
}

pub fn art(shape: Shape, fit: Fit) -> Art {
    Art {
        shape,
        cell: None,
        fit,
        turns: &[],
        flat: false,
        tint: Vec4::ONE,
        offset: Vec2::ZERO,
        transform: Affine3A::IDENTITY,
        prop: None,
        joins: Vec::new(),
        frames: 1,
        top_speed: f32::MAX,
        form: Default::default(),
    }
}

/// Hands out a texture or mesh of its own for each piece.
pub struct Artist {
    pub space: Space,
    pub count: usize,
}

impl Artist {
    pub fn entry(&mut self, fit: Fit, mask: u8, facing: Option<Side>) -> Entry {
        self.count += 1;
        let shape = match self.space {
            Space::TwoD => Shape::Picture(Picture {
                texture: self.count - 1,
                uv: PixelRect { position: Vec2::ZERO, size: Vec2::ONE },
                frame: Affine2::IDENTITY,
                size: Vec2::ONE,
                stands: true,
                modulate: Vec4::ONE,
                needs_layer: false,
            }),
            Space::ThreeD => {
                let mesh = PlacedMesh {
                    mesh: self.count - 1,
                    transform: Affine3A::IDENTITY,
                    stands_alone: false,
                    is_replaceable: true,
                };
                Shape::Model(Model { meshes: vec![mesh], ..Model::default() })
            }
        };
        Entry { art: art(shape, fit), mask, facing, weight: 1.0, peering: None }
    }

    fn shaped(&mut self) -> Slot {
        Slot::new(shapes(u8::MAX).map(|mask| self.entry(Fit::EachCell, mask, None)).collect()).unwrap()
    }

    fn facing(&mut self, fit: Fit) -> Slot {
        Slot::new(Side::ALL.map(|side| self.entry(fit, 0, Some(side))).into()).unwrap()
    }
}

pub fn lookup(space: Space) -> Lookup {
    let mut artist = Artist { space, count: 0 };
    let mut shaped = |names: &[&str]| Slots(names.iter().map(|&name| (name.to_owned(), artist.shaped())).collect());
    let roads = shaped(&["street", "bridge", "path"]);
    let grounds = shaped(&["block", "yard", "park", "lot", "alley", "water", "shop"]);
    let names = PropKind::ALL.map(PropKind::name).into_iter().chain(["fire", "rubble", "wreck"]);
    let props = Slots(names.map(|name| (name.to_owned(), artist.facing(Fit::EachCell))).collect());
    let style = Style {
        types: Vec::new(),
        footprint: None,
        weight: 1.0,
        scene: None,
        ground_floor: Some(artist.facing(Fit::EachWall)),
        door: Some(artist.facing(Fit::EachCell)),
        upper_floor: Some(artist.facing(Fit::EachWall)),
        roofs: Slots(vec![(String::new(), artist.shaped())]),
        cap: None,
        tints: Vec::new(),
        roof_tints: Vec::new(),
        ground_floor_height: 1.0,
        floor_height: 1.0,
        scene_height: 0.0,
    };
    let ids: Vec<u64> = (0..artist.count as u64).collect();
    Lookup {
        space,
        geometry: Geometry { cell_size: Vec2::ONE, isometric: false },
        scale: 1.0,
        tile_grid: TileGrid::Square,
        ground_depth: 0.0,
        has_ground: true,
        roads,
        grounds,
        props,
        vehicles: Default::default(),
        people: Default::default(),
        landmarks: Slots::default(),
        styles: vec![style],
        resources: Resources { textures: ids.clone(), meshes: ids, ..Resources::default() },
    }
}

pub fn settings(space: Space) -> PatchSettings {
    let walls = Some(Walls { height: 2.0, enclose: true, follow_art: false, has_buildings: true, has_posts: true });
    PatchSettings {
        lookup: Arc::new(lookup(space)),
        walls,
        navigation: Some(Default::default()),
        detail_distance: None,
        has_art: true,
    }
}
