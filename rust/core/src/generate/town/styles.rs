//! One type, roof and style for all the buildings of a cluster.

use super::catalog::{Catalog, Odds};
use super::surroundings::Surroundings;
use crate::grid::rng::Key;
use crate::grid::{Point, Regions, Side};

pub(super) struct ClusterStyles {
    clusters: Regions,
    styles: Vec<ClusterStyle>,
    /// By district, the types that can fill a cluster: those without a greatest count.
    odds: Vec<Odds>,
}

#[derive(Clone, Copy)]
struct ClusterStyle {
    key: Key,
    /// Whether it may go on in the next chunk, which knows nothing of what is claimed here.
    is_shared: bool,
    /// The type of a required building that stands in it.
    claim: Option<u8>,
}

impl ClusterStyles {
    pub fn new(catalog: &Catalog, around: &Surroundings, key: Key) -> Self {
        let layers = around.layers;
        let clusters = Regions::new(&layers.blocks);
        let own = |cluster: u32| ClusterStyle {
            key: key.at(layers.origin).with(cluster.into()),
            is_shared: false,
            claim: None,
        };
        let mut styles: Vec<_> = (0..clusters.count()).map(own).collect();
        // What may cross a seam takes the style of its quarter, which both chunks can work out.
        for cell in Side::ALL.into_iter().flat_map(|side| layers.size().rect().edge(side).cells()) {
            if let (Some(cluster), Some(quarter)) = (clusters.at(cell), around.quarter_at(cell)) {
                let key = key.at(quarter.position() + layers.origin);
                styles[cluster as usize] = ClusterStyle { key, is_shared: true, claim: None };
            }
        }
        let unlimited =
            |district| catalog.odds_in(district, |of| if of.max_count < 0 { of.weight.into() } else { 0.0 });
        Self { clusters, styles, odds: (0..catalog.settings.districts.len()).map(unlimited).collect() }
    }

    /// The number of the cluster at a cell.
    pub fn index(&self, cell: Point) -> usize {
        self.clusters.at(cell).expect("buildings stand on block cells") as usize
    }

    /// The source of the roof and style of the cluster at a cell.
    pub fn key(&self, cell: Point) -> Key {
        self.styles[self.index(cell)].key
    }

    /// The type that fills the cluster at a cell.
    pub fn kind(&self, cell: Point, district: usize) -> Option<u8> {
        let style = self.styles[self.index(cell)];
        style.claim.or_else(|| self.odds[district].pick(style.key.with(0).bits() as u16))
    }

    pub fn can_claim(&self, cell: Point, kind: u8) -> bool {
        let style = self.styles[self.index(cell)];
        !style.is_shared && style.claim.is_none_or(|claim| claim == kind)
    }

    pub fn claim(&mut self, cell: Point, kind: u8) {
        let index = self.index(cell);
        self.styles[index].claim = Some(kind);
    }
}
