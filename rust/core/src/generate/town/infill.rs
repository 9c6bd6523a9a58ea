//! Buildings and props for a part of a town that already stands.

use super::catalog::Catalog;
use super::centres::{Centre, Centres, radius_of_town};
use super::construction::Construction;
use super::districts::Zoning;
use super::surroundings::{Surroundings, framed};
use super::{PropKind, TownSettings, parks, props};
use crate::error::Result;
use crate::generate::streets::{Quarters, StreetMap, StreetSettings};
use crate::grid::{BitGrid, Point, Regions};
use crate::layout::Layers;
use crate::layout::town::{Building, Prop, Town};

/// A window of a layout. All cells are local to it, and all indices are those of the settings.
pub(crate) struct Infill<'a> {
    pub layers: &'a Layers,
    pub seed: i64,
    pub main_roads: BitGrid,
    /// The cells that may be built on, each of which has a district.
    pub land: BitGrid,
    /// The cells at which a lot may begin.
    pub starts: BitGrid,
    pub districts: Vec<u8>,
    pub standing: Vec<Building>,
    /// The centre and the number of cells of a finite city. `None` in an endless one.
    pub city: Option<(Point, usize)>,
}

/// Returns a town that holds only the new buildings, the parks and trees of the land, and the shortfalls.
pub(crate) fn infill(settings: &TownSettings, infill: Infill) -> Result<Town> {
    let (catalog, size) = (Catalog::new(settings)?, infill.layers.size());
    let centres = match infill.city {
        Some((cell, cells)) => {
            Centres::One { centre: Centre { cell, territory: size.rect() }, radius: radius_of_town(cells) }
        }
        None => Centres::recurring(infill.layers.seed, settings.centre_spacing as i32, infill.layers.origin),
    };
    let layers = Layers { seed: infill.seed, ..infill.layers.clone() };
    let streets = street_map(&layers, infill.main_roads, infill.city.is_none());
    let around = Surroundings { land: framed(&infill.land), ..Surroundings::new(&layers, &streets) };
    let is_park =
        |cell| settings.districts.get(usize::from(infill.districts[size.index(cell)])).is_some_and(|it| it.park);
    let zoning = Zoning::given(BitGrid::from_fn(size, is_park), infill.districts, centres);

    let mut construction = Construction::new(&catalog, &around, &zoning, None);
    let starts = framed(&infill.starts);
    construction.occupancy.starts.iter_mut().for_each(|cells| *cells = cells.and(&starts));
    for building in &infill.standing {
        construction.occupancy.mark(building.rect, Some(building.kind));
        construction.styles.iter_mut().for_each(|styles| styles.claim(building.rect.position(), building.kind));
    }
    let shortfalls = construction.place_least_counts();
    construction.fill_within_greatest_counts();
    let (mut buildings, unbuilt) = construction.finish();
    if settings.uniform_clusters {
        copy_styles(&Regions::new(&layers.blocks), &infill.standing, &mut buildings);
    }

    let parks = parks(&around, &zoning.parks, &unbuilt);
    let mut town = Town { parks, districts: zoning.cells, buildings, shortfalls, ..Town::default() };
    town.props = props::place(settings, &around, &town, &unbuilt);
    town.props.retain(|prop| prop.kind == PropKind::Tree as u8);
    Ok(town)
}

/// The props on the streets of a window of a layout, of which `town` needs the doors and the parks.
pub(crate) fn street_furniture(densities: [f32; 7], layers: &Layers, main_roads: BitGrid, town: &Town) -> Vec<Prop> {
    let settings = TownSettings { prop_densities: densities, ..TownSettings::default() };
    // Like a chunk, a window cannot see the whole city.
    let streets = street_map(layers, main_roads, true);
    props::place(&settings, &Surroundings::new(layers, &streets), town, &BitGrid::new(layers.size()))
}

fn street_map(layers: &Layers, main_roads: BitGrid, is_endless: bool) -> StreetMap {
    let bounds = layers.size().rect().grow(2);
    let quarters = is_endless.then(|| Quarters {
        columns: [bounds.x, bounds.right()].map(|x| x + layers.origin.x).to_vec(),
        rows: [bounds.y, bounds.bottom()].map(|y| y + layers.origin.y).to_vec(),
    });
    StreetMap { settings: StreetSettings::default(), backbone: BitGrid::new(layers.size()), main_roads, quarters }
}

/// Gives each new building the roof and style of one of its type that stands in its cluster.
fn copy_styles(clusters: &Regions, standing: &[Building], new: &mut [Building]) {
    let mut examples = vec![None; clusters.count() as usize];
    for building in standing {
        clusters.at(building.rect.position()).into_iter().for_each(|it| examples[it as usize] = Some(building));
    }
    for building in new {
        let example = clusters.at(building.door).and_then(|cluster| examples[cluster as usize]);
        if let Some(example) = example.filter(|example| example.kind == building.kind) {
            (building.roof, building.style) = (example.roof, example.style);
        }
    }
}
