//! Districts, buildings and props.

mod catalog;
mod centres;
mod construction;
mod counts;
mod defaults;
mod districts;
mod infill;
mod lots;
mod plazas;
mod props;
mod settings;
mod styles;
mod surroundings;
mod vacancies;

pub(crate) use centres::{centres_of_chunk, most_centres_in};
pub(crate) use infill::{Infill, infill, street_furniture};
pub(crate) use plazas::FOUNTAIN;
pub use settings::{BuildingType, District, Placement, TownSettings};
pub(crate) use settings::{MAX_ENTRIES, MAX_FOOTPRINT};
pub(crate) use surroundings::Seams;

use crate::error::Result;
use crate::generate::plan::Guide;
use crate::generate::streets::StreetMap;
use crate::grid::{BitGrid, Rect};
use crate::layout::Layers;
use crate::layout::town::{PropKind, Town};
use catalog::Catalog;
use construction::Construction;
use districts::Zoning;
use surroundings::Surroundings;

/// Fills `layers.town` from checked settings. A maze supplies `footprints`, and then buildings
/// stand on those alone. A street plan's `guide` has its centre and districts. No building lies across the `seams`.
pub(super) fn build(
    settings: &TownSettings,
    layers: &mut Layers,
    streets: &StreetMap,
    footprints: Option<&[Rect]>,
    guide: Option<&Guide>,
    seams: Option<Seams>,
) -> Result<()> {
    let catalog = Catalog::new(settings)?;
    let around = Surroundings { guide, seams, ..Surroundings::new(layers, streets) };
    let zoning = Zoning::new(&catalog, &around);
    let mut construction = Construction::new(&catalog, &around, &zoning, footprints);
    let shortfalls = construction.place_least_counts();
    construction.fill_within_greatest_counts();
    let (buildings, unbuilt) = construction.finish();

    let parks = parks(&around, &zoning.parks, &unbuilt);
    let mut town = Town { parks, buildings, shortfalls, ..zoned(settings, zoning, layers) };
    (0..).zip(&settings.types).for_each(|(kind, of)| town.rules.set_facings(kind, of.facings));
    town.props = props::place(settings, &around, &town, &unbuilt);
    if let Some(cells) = &layers.plazas {
        plazas::furnish(settings, cells, &mut town);
    }
    layers.town = Some(town);
    Ok(())
}

/// Fills `layers.town` with districts, centres and the props of plazas alone.
pub(super) fn zone(
    settings: &TownSettings,
    layers: &mut Layers,
    streets: &StreetMap,
    guide: Option<&Guide>,
) -> Result<()> {
    let around = Surroundings { guide, ..Surroundings::new(layers, streets) };
    let mut town = zoned(settings, Zoning::new(&Catalog::new(settings)?, &around), layers);
    layers.plazas.iter().for_each(|cells| plazas::furnish(settings, cells, &mut town));
    layers.town = Some(town);
    Ok(())
}

fn zoned(settings: &TownSettings, zoning: Zoning, layers: &Layers) -> Town {
    Town {
        type_names: settings.types.iter().map(|kind| kind.name.clone()).collect(),
        district_names: settings.districts.iter().map(|district| district.name.clone()).collect(),
        prop_names: PropKind::ALL.iter().map(|kind| kind.name().to_owned()).collect(),
        centres: zoning.centres.within(layers.size().rect()).collect(),
        parks: zoning.parks,
        districts: zoning.cells,
        ..Town::default()
    }
}

/// The unbuilt cells of park districts, and any green five cells across between buildings.
fn parks(around: &Surroundings, park_districts: &BitGrid, unbuilt: &BitGrid) -> BitGrid {
    // A chunk cannot see how far a green goes on beyond its edge.
    if around.is_endless() {
        return park_districts.and(unbuilt);
    }
    let grow = |cells: &BitGrid| {
        let wide = cells.map_around(|at| at.centre | at.east | at.west);
        wide.map_around(|at| at.centre | at.north | at.south)
    };
    let hearts = grow(&grow(&unbuilt.inverted())).inverted();
    grow(&grow(&hearts)).or(park_districts).and(unbuilt)
}
