//! What a game asks about a maze.

use crate::layout::CityLayout;
use crate::runtime::convert::{self, cell_array, column, names, packed, pair, vector};
use crate::runtime::report::OrReport;
use city_generator_core::layout::maze::{Maze, WallKind};
use city_generator_core::maze::{FloorPlan, TILES_PER_CELL};
use city_generator_core::{Error, Point, Result};
use godot::prelude::*;

const NOWHERE: Point = Point::new(-1, -1);

#[godot_api(secondary)]
impl CityLayout {
    /// How many tiles of a floor plan span one cell of the map.
    #[constant]
    const FLOOR_PLAN_SCALE: i64 = TILES_PER_CELL as i64;

    /// The passable cell at which the maze begins, or (-1, -1) without a maze.
    #[func]
    fn get_maze_start(&self) -> Vector2i {
        vector(self.maze().map_or(NOWHERE, |maze| maze.start))
    }

    /// The passable cell that is the longest walk from the start, or (-1, -1) without a maze.
    #[func]
    fn get_maze_goal(&self) -> Vector2i {
        vector(self.maze().map_or(NOWHERE, |maze| maze.goal))
    }

    /// The cells of a shortest walk from the start to the goal, both included. Empty without a maze.
    #[func]
    fn get_maze_route(&self) -> Array<Vector2i> {
        cell_array(self.layout().maze_route())
    }

    /// The closed streets. Each entry has `kind` (`&"barricade"`, `&"alley"`, `&"built_over"` or
    /// `&"feature"`), `street` (the `Rect2i` of its cells), and `from` and `to`: the ends of the wall across
    /// it, as corners of cells. For a large map, `get_maze_wall_arrays()` takes far less memory.
    #[func]
    fn get_maze_walls(&self) -> Array<VarDictionary> {
        let entries = self.maze().into_iter().flat_map(|maze| &maze.walls).map(|wall| {
            let (kind, [from, to]) = (StringName::from(wall.kind.name()), wall.street.wall_line().map(vector));
            vdict! { "kind" => &kind, "street" => convert::rect2i(wall.street.rect), "from" => from, "to" => to }
        });
        entries.collect()
    }

    /// The same as `PackedInt32Array`s: `kinds` (indices into the `PackedStringArray` `kind_names`), `streets` (x, y,
    /// width and height for each), and `from` and `to` (x and y for each).
    #[func]
    fn get_maze_wall_arrays(&self) -> VarDictionary {
        const KINDS: [WallKind; 4] = [WallKind::Barricade, WallKind::Alley, WallKind::BuiltOver, WallKind::Feature];
        let walls = self.maze().map_or(&[][..], |maze| &maze.walls);
        vdict! {
            "kinds" => &column(walls, |wall| [wall.kind as i32]),
            "streets" => &column(walls, |wall| {
                let rect = wall.street.rect;
                [rect.x, rect.y, rect.width, rect.height]
            }),
            "from" => &column(walls, |wall| pair(wall.street.wall_line()[0])),
            "to" => &column(walls, |wall| pair(wall.street.wall_line()[1])),
            "kind_names" => &KINDS.map(|kind| GString::from(kind.name())).into_iter().collect::<PackedStringArray>(),
        }
    }

    /// The road cells that cannot be passed. Each entry has `kind` (one of
    /// `CityMazeSettings.barricade_kinds`), `cell`, and `facing`, a direction in which the street runs.
    #[func]
    fn get_barricades(&self) -> Array<VarDictionary> {
        let Some(maze) = self.maze() else { return Array::new() };
        let names: Vec<_> = maze.barricade_names.iter().map(StringName::from).collect();
        let entries = maze.barricades.iter().map(|barricade| {
            let (kind, facing) = (&names[usize::from(barricade.kind)], vector(barricade.facing.offset()));
            vdict! { "kind" => kind, "cell" => vector(barricade.cell), "facing" => facing }
        });
        entries.collect()
    }

    /// The same as `PackedInt32Array`s: `kinds` (indices into the `PackedStringArray` `kind_names`), and `cells` and
    /// `facings` (x and y for each).
    #[func]
    fn get_barricade_arrays(&self) -> VarDictionary {
        let barricades = self.maze().map_or(&[][..], |maze| &maze.barricades);
        vdict! {
            "kinds" => &column(barricades, |barricade| [i32::from(barricade.kind)]),
            "cells" => &column(barricades, |barricade| pair(barricade.cell)),
            "facings" => &column(barricades, |barricade| pair(barricade.facing.offset())),
            "kind_names" => &names(self.maze().map_or(&[][..], |maze| &maze.barricade_names)),
        }
    }

    /// For every cell, 1 where a maze's feature has swallowed a street, be it gone or still a way through,
    /// and 0 elsewhere.
    #[func]
    fn get_swallowed_streets(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |cells| {
            self.maze().iter().for_each(|maze| maze.swallowed.add_to_bytes(cells, 1));
        })
    }

    /// The cells of a maze's manholes. With a sewer, each is passable both here and there.
    #[func]
    fn get_manholes(&self) -> Array<Vector2i> {
        cell_array(self.maze().into_iter().flat_map(|maze| maze.manholes.iter().copied()))
    }

    /// The sewer, as a new layout with the same size and coordinates. Its tunnels are road, and all
    /// connected. Null unless `CityMazeSettings.sewer_enabled` was on.
    #[func]
    fn get_sewer(&self) -> Option<Gd<Self>> {
        self.layout().sewer().map(Self::wrap)
    }

    /// One floor of any building; 0 is the ground floor. The result has `size` in tiles (`FLOOR_PLAN_SCALE`
    /// to a cell), `walls` (for every tile, 1 if it is wall), the tiles `door`, `stairs_up` and
    /// `stairs_down`, each (-1, -1) if this floor has none, and `loot`, an array with a tile in each room.
    /// Logs an error and is empty if there is no such building or floor.
    #[func]
    fn get_floor_plan(&self, building: i64, #[opt(default = 0)] floor: i64) -> VarDictionary {
        let Some(plan) = self.floor_plan(building, floor).or_report(Self::CLASS) else { return VarDictionary::new() };
        let tile = |tile: Option<Point>| vector(tile.unwrap_or(NOWHERE));
        vdict! {
            "size" => convert::size_vector(plan.size),
            "walls" => &PackedByteArray::from(plan.walls),
            "door" => tile(plan.door),
            "stairs_up" => tile(plan.stairs_up),
            "stairs_down" => tile(plan.stairs_down),
            "loot" => &cell_array(plan.loot),
        }
    }
}

impl CityLayout {
    fn maze(&self) -> Option<&Maze> {
        self.layout().maze.as_ref()
    }

    fn floor_plan(&self, index: i64, floor: i64) -> Result<FloorPlan> {
        let buildings = self.layout().town.as_ref().map_or(&[][..], |town| &town.buildings);
        let building = usize::try_from(index).ok().and_then(|index| buildings.get(index)).ok_or_else(|| {
            Error::new(format!(
                "building is {index}, but this layout has {} buildings, counted from 0.",
                buildings.len()
            ))
        })?;
        FloorPlan::new(building, floor)
    }
}
