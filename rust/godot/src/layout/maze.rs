//! What a game asks about a maze.

use crate::layout::CityLayout;
use crate::runtime::convert::{self, cell_array, column, names, packed, pair, vector};
use crate::runtime::report::OrReport;
use city_generator_core::generate::maze::{FloorPlan, TILES_PER_CELL};
use city_generator_core::layout::maze::{Maze, WallKind};
use city_generator_core::{Error, Point, Result};
use godot::prelude::*;

const NOWHERE: Point = Point::new(-1, -1);

#[godot_api(secondary)]
impl CityLayout {
    /// The number of tiles of a floor plan that fit along one side of a cell.
    #[constant]
    const FLOOR_PLAN_SCALE: i64 = TILES_PER_CELL as i64;

    /// Returns the cell at which the maze begins, or (-1, -1) if the city is not a maze.
    #[func]
    fn get_maze_start(&self) -> Vector2i {
        vector(self.maze().map_or(NOWHERE, |maze| maze.start))
    }

    /// Returns the cell that takes the longest walk from the start, or (-1, -1) if the city is not a maze.
    #[func]
    fn get_maze_goal(&self) -> Vector2i {
        vector(self.maze().map_or(NOWHERE, |maze| maze.goal))
    }

    /// Returns the cells of a shortest walk from the start to the goal, including both. It is empty if the city is
    /// not a maze.
    #[func]
    fn get_maze_route(&self) -> Array<Vector2i> {
        cell_array(self.layout().maze_route())
    }

    /// Returns a dictionary for each closed street. `kind` is `&"barricade"`, `&"alley"`, `&"built_over"` or
    /// `&"feature"`. `street` is the `Rect2i` of its cells. `from` and `to` are the ends of the wall across it, as
    /// corners of cells. On a large map, use `get_maze_wall_arrays()` to save memory.
    #[func]
    fn get_maze_walls(&self) -> Array<VarDictionary> {
        let entries = self.maze().into_iter().flat_map(|maze| &maze.walls).map(|wall| {
            let (kind, [from, to]) = (StringName::from(wall.kind.name()), wall.street.wall_line().map(vector));
            vdict! { "kind" => &kind, "street" => convert::rect2i(wall.street.rect), "from" => from, "to" => to }
        });
        entries.collect()
    }

    /// Returns the data of `get_maze_walls()` as a dictionary of `PackedInt32Array`s. `kinds` holds indices into the
    /// `PackedStringArray` `kind_names`. `streets` holds x, y, width and height for each wall. `from` and `to` hold x
    /// and y for each wall.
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

    /// Returns a dictionary for each road cell that has a barricade. `cell` is its place, and `kind` is one of
    /// `CityMazeSettings.barricade_kinds`. `facing` is a direction in which the street runs.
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

    /// Returns the data of `get_barricades()` as a dictionary of `PackedInt32Array`s. `kinds` holds indices into the
    /// `PackedStringArray` `kind_names`. `cells` and `facings` hold x and y for each barricade.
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

    /// Returns one byte for each cell. It is 1 where a feature of a maze, such as a lake, covers a street, and 0
    /// elsewhere. That street may be gone, or it may still be a way through the feature.
    #[func]
    fn get_swallowed_streets(&self) -> PackedByteArray {
        packed(self.layout().size().area(), |cells| {
            self.maze().iter().for_each(|maze| maze.swallowed.add_to_bytes(cells, 1));
        })
    }

    /// Returns the cells of a maze's manholes. If the maze has a sewer, the player can stand on these cells in both
    /// layouts.
    #[func]
    fn get_manholes(&self) -> Array<Vector2i> {
        cell_array(self.maze().into_iter().flat_map(|maze| maze.manholes.iter().copied()))
    }

    /// Returns the sewer as a new layout, with the same size and coordinates as this one. Its tunnels are road cells,
    /// and all of them are connected. It returns null if `CityMazeSettings.sewer_enabled` was off.
    #[func]
    fn get_sewer(&self) -> Option<Gd<Self>> {
        self.layout().sewer().map(Self::wrap)
    }

    /// Returns the rooms on one floor of a building. Floor 0 is the ground floor. A plan is made of small tiles, with
    /// `FLOOR_PLAN_SCALE` tiles along each side of a cell.
    ///
    /// `size` is the size in tiles. `walls` has a byte for each tile, which is 1 for a wall. `door`, `stairs_up` and
    /// `stairs_down` are tiles, or (-1, -1) if this floor has none. `loot` is an array with one tile in each room. If
    /// the building or the floor does not exist, it logs an error and returns an empty dictionary.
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
