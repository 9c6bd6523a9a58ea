//! What a game asks of a `CityLayout`.

use super::{CityLayout, own_cell};
use crate::runtime::convert::{self, cell_array};
use crate::runtime::report::OrReport;
use city_generator_core::Layout;
use city_generator_core::query::Cluster;
use godot::prelude::*;

impl CityLayout {
    fn ask_cluster<T: Default>(&self, number: i64, question: impl FnOnce(Cluster) -> T) -> T {
        self.layout().cluster(number).or_report(Self::CLASS).map(question).unwrap_or_default()
    }
}

#[godot_api(secondary)]
impl CityLayout {
    /// Returns the number of cells in a cluster. Clusters are numbered from 1 to `get_cluster_count()`. For any other
    /// number, each of the cluster methods logs an error and returns an empty result.
    #[func]
    fn get_cluster_area(&self, cluster: i64) -> i64 {
        self.ask_cluster(cluster, |cluster| cluster.area() as i64)
    }

    /// Returns the smallest rectangle that contains all cells of a cluster.
    #[func]
    fn get_cluster_bounds(&self, cluster: i64) -> Rect2i {
        self.ask_cluster(cluster, |cluster| convert::rect2i(cluster.bounds()))
    }

    /// Returns the cells of a cluster, row by row.
    #[func]
    fn get_cluster_cells(&self, cluster: i64) -> Array<Vector2i> {
        self.ask_cluster(cluster, |cluster| cell_array(cluster.cells()))
    }

    /// Returns the outer edge of a cluster as a clockwise polygon. It is measured in cells, and (0, 0) is the top
    /// left corner of the map. The polygon never touches itself. Holes in the cluster lie inside it.
    #[func]
    fn get_cluster_outline(&self, cluster: i64) -> PackedVector2Array {
        let corners = self.ask_cluster(cluster, |cluster| cluster.outline());
        corners.into_iter().map(|corner| convert::vector(corner).to_vector2()).collect()
    }

    /// Returns the open road cell that is nearest to `cell` in a straight line, or (-1, -1) if there is none. `cell`
    /// can be outside the map.
    #[func]
    fn get_nearest_road(&self, cell: Vector2i) -> Vector2i {
        self.layout().nearest_road(own_cell(self.layout(), cell)).map_or(-Vector2i::ONE, convert::vector)
    }

    /// Returns `count` random cells on which the player can walk. They are at least `min_distance` cells apart in a
    /// straight line. You get fewer only if no more fit.
    ///
    /// The same layout and seed always give the same cells. Pass another `variation` to get other cells. A negative
    /// count or distance logs an error.
    #[func]
    fn get_spawn_points(
        &self,
        count: i64,
        #[opt(default = 0.0)] min_distance: f32,
        #[opt(default = 0)] variation: i64,
    ) -> Array<Vector2i> {
        cell_array(
            self.layout().spawn_points(count, min_distance, variation).or_report(Self::CLASS).unwrap_or_default(),
        )
    }

    /// Returns the whole layout as compressed bytes, for a saved game or the network. Read them with `from_bytes()`.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.with_cells().map(|layout| layout.to_bytes().into()).unwrap_or_default()
    }

    /// Makes a layout from the result of `to_bytes()`. If the bytes are damaged, too large or from a newer release of
    /// the addon, it logs an error and returns null.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        Layout::from_bytes(bytes.as_slice()).or_report(Self::CLASS).map(Self::wrap)
    }
}

impl CityLayout {
    /// Logs an error for a layout made with `new()`.
    pub fn with_cells(&self) -> Option<&Layout> {
        if self.layout().size().area() == 0 {
            crate::runtime::report::error(
                Self::CLASS,
                "this layout has no cells. Get one from a generator's generate().",
            );
            return None;
        }
        Some(self.layout())
    }
}
