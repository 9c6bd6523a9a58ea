//! The road graph, and the engine's two path finders filled from a layout.

use crate::layout::CityLayout;
use crate::runtime::convert::{self, cell_array, column, pair};
use crate::runtime::report;
use city_generator_core::Point;
use city_generator_core::grid::merged_rectangles;
use godot::classes::a_star_grid_2d::{DiagonalMode, Heuristic};
use godot::classes::{AStar2D, AStarGrid2D};
use godot::prelude::*;

#[godot_api(secondary)]
impl CityLayout {
    /// Returns a path finder for the cells on which the player can walk. Its ids are the cells of this layout, and
    /// its points are the middles of those cells in the world. It takes no diagonal steps.
    ///
    /// Do not change its region, offset or cell size, because Godot then forgets which cells are solid. If
    /// `cell_size` is not positive, it logs an error and returns null.
    #[func]
    fn create_astar_grid(&self, cell_size: Vector2) -> Option<Gd<AStarGrid2D>> {
        let (middle_of, layout) = (self.middles(cell_size)?, self.with_cells()?);
        let mut grid = AStarGrid2D::new_gd();
        grid.set_region(convert::rect2i(layout.size().rect()));
        grid.set_cell_size(cell_size);
        grid.set_offset(middle_of(Point::ZERO));
        grid.set_diagonal_mode(DiagonalMode::NEVER);
        grid.set_default_compute_heuristic(Heuristic::MANHATTAN);
        grid.set_default_estimate_heuristic(Heuristic::MANHATTAN);
        // First, because it erases solid points.
        grid.update();
        for solid in merged_rectangles(layout.passable.inverted()) {
            grid.fill_solid_region(convert::rect2i(solid));
        }
        Some(grid)
    }

    /// Returns the cells of all dead ends, T-junctions and crossroads. A wide road counts as one street along its
    /// middle, and a street ends at a barricade. A ring of road that has no junction gets one.
    #[func]
    fn get_junctions(&self) -> Array<Vector2i> {
        cell_array(self.layout().road_graph().junctions.iter().copied())
    }

    /// Returns a dictionary for each street between two junctions. `from` and `to` are indices into
    /// `get_junctions()`. `length` is the number of steps from cell to cell. `bends` lists the cells where the street
    /// turns, in order. On a large map, use `get_street_arrays()` to save memory.
    #[func]
    fn get_streets(&self) -> Array<VarDictionary> {
        let streets = self.layout().road_graph().streets.iter().map(|street| {
            let bends = cell_array(street.bends.iter().copied());
            vdict! { "from" => street.from, "to" => street.to, "length" => street.length, "bends" => &bends }
        });
        streets.collect()
    }

    /// Returns the data of `get_streets()` as a dictionary of `PackedInt32Array`s. `from`, `to` and `lengths` hold
    /// one value for each street. `bends` holds x and y for each bend of all streets. The bends of street `i` start
    /// at bend `first_bends[i]` and end before bend `first_bends[i + 1]`.
    #[func]
    fn get_street_arrays(&self) -> VarDictionary {
        let streets = &self.layout().road_graph().streets;
        let ends = streets.iter().scan(0, |count, street| {
            *count += street.bends.len() as i32;
            Some(*count)
        });
        let bends: Vec<Point> = streets.iter().flat_map(|street| &street.bends).copied().collect();
        vdict! {
            "from" => &column(streets, |street| [street.from as i32]),
            "to" => &column(streets, |street| [street.to as i32]),
            "lengths" => &column(streets, |street| [street.length as i32]),
            "bends" => &column(&bends, |&bend| pair(bend)),
            "first_bends" => &[0].into_iter().chain(ends).collect::<PackedInt32Array>(),
        }
    }

    /// Returns a path finder for the roads. It is much smaller and faster than the one from `create_astar_grid()`.
    /// The id of a junction is its index in `get_junctions()`. The higher ids are bends, so every path stays on the
    /// road. If `cell_size` is not positive, it logs an error and returns null.
    #[func]
    fn create_astar_2d(&self, cell_size: Vector2) -> Option<Gd<AStar2D>> {
        let (middle_of, graph) = (self.middles(cell_size)?, self.with_cells()?.road_graph());
        let mut finder = AStar2D::new_gd();
        let bends = graph.streets.iter().flat_map(|street| &street.bends);
        for (id, &cell) in (0..).zip(graph.junctions.iter().chain(bends)) {
            finder.add_point(id, middle_of(cell));
        }
        let mut bend_ids = graph.junctions.len() as i64..;
        for street in &graph.streets {
            let mut last = street.from.into();
            for id in bend_ids.by_ref().take(street.bends.len()).chain([street.to.into()]) {
                finder.connect_points(last, id);
                last = id;
            }
        }
        Some(finder)
    }
}

impl CityLayout {
    /// Gives the middle of a cell in the world.
    fn middles(&self, cell_size: Vector2) -> Option<impl Fn(Point) -> Vector2> {
        if !(cell_size.is_finite() && cell_size.x > 0.0 && cell_size.y > 0.0) {
            report::error(Self::CLASS, format!("cell_size is {cell_size}, but both parts must be more than 0."));
            return None;
        }
        let origin = self.layout().origin;
        Some(move |cell| (convert::vector(origin + cell).to_vector2() + Vector2::splat(0.5)) * cell_size)
    }
}
