//! What a game asks of a `CityLayout`.

use crate::layout::CityLayout;
use crate::runtime::convert::{self, cell_array};
use crate::runtime::report::OrReport;
use city_generator_core::Layout;
use city_generator_core::queries::Cluster;
use godot::prelude::*;

impl CityLayout {
    fn ask_cluster<T: Default>(&self, number: i64, question: impl FnOnce(Cluster) -> T) -> T {
        self.layout().cluster(number).or_report(Self::CLASS).map(question).unwrap_or_default()
    }
}

#[godot_api(secondary)]
impl CityLayout {
    /// The number of cells in a cluster. Clusters count from 1 to `get_cluster_count()`; any other number
    /// logs an error and gives an empty result, here and in the other cluster methods.
    #[func]
    fn get_cluster_area(&self, cluster: i64) -> i64 {
        self.ask_cluster(cluster, |cluster| cluster.area() as i64)
    }

    /// The smallest rectangle round a cluster's cells.
    #[func]
    fn get_cluster_bounds(&self, cluster: i64) -> Rect2i {
        self.ask_cluster(cluster, |cluster| convert::rect2i(cluster.bounds()))
    }

    /// A cluster's cells, in reading order.
    #[func]
    fn get_cluster_cells(&self, cluster: i64) -> Array<Vector2i> {
        self.ask_cluster(cluster, |cluster| cell_array(cluster.cells()))
    }

    /// The corners of a cluster's outer edge, clockwise, in cells: (0, 0) is the map's top left corner.
    /// The polygon never touches itself, and includes whatever the cluster encloses.
    #[func]
    fn get_cluster_outline(&self, cluster: i64) -> PackedVector2Array {
        let corners = self.ask_cluster(cluster, |cluster| cluster.outline());
        corners.into_iter().map(|corner| convert::vector(corner).to_vector2()).collect()
    }

    /// The passable road cell nearest to `cell` as the crow flies, or (-1, -1) if there is none. `cell` may
    /// lie outside the map.
    #[func]
    fn get_nearest_road(&self, cell: Vector2i) -> Vector2i {
        self.layout().nearest_road(convert::point(cell)).map_or(-Vector2i::ONE, convert::vector)
    }

    /// Up to `count` random passable cells, at least `min_distance` cells apart as the crow flies. There
    /// are fewer only if no further one fits. They follow from the layout and its seed, and each `variation`
    /// gives another set. A negative count or distance logs an error.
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

    /// The whole layout, compressed and with a checksum, for a save file or the network. `from_bytes()` reads it.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.with_cells().map(|layout| layout.to_bytes().into()).unwrap_or_default()
    }

    /// Reads what `to_bytes()` returned. Logs an error and returns null for bytes that are cut short, altered,
    /// oversized or from a newer release.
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
