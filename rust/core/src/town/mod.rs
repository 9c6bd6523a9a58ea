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

pub(crate) use infill::{Infill, infill, street_furniture};
pub(crate) use plazas::FOUNTAIN;
pub use props::PropKind;
pub(crate) use settings::MAX_FOOTPRINT;
pub use settings::{BuildingType, District, Placement, TownSettings};
pub(crate) use surroundings::Seams;

use crate::bits::BitGrid;
use crate::error::Result;
use crate::grid::Rect;
use crate::layout::Layers;
use crate::layout::town::Town;
use crate::plan::Guide;
use crate::streets::StreetMap;
use catalog::Catalog;
use construction::Construction;
use districts::Zoning;
use surroundings::Surroundings;

/// Fills `layers.town` from checked settings. A maze supplies `footprints`, and then buildings
/// stand on those alone.
pub fn build(
    settings: &TownSettings,
    layers: &mut Layers,
    streets: &StreetMap,
    footprints: Option<&[Rect]>,
) -> Result<()> {
    build_guided(settings, layers, streets, footprints, None, None)
}

/// The same, with the centre, districts and plazas of a street plan, and with no building across the `seams`.
pub(crate) fn build_guided(
    settings: &TownSettings,
    layers: &mut Layers,
    streets: &StreetMap,
    footprints: Option<&[Rect]>,
    guide: Option<&Guide>,
    seams: Option<Seams>,
) -> Result<()> {
    let catalog = Catalog::new(settings)?;
    let around = Surroundings { seams, ..Surroundings::new(layers, streets).guided_by(guide) };
    let zoning = Zoning::new(&catalog, &around);
    let mut construction = Construction::new(&catalog, &around, &zoning, footprints);
    let shortfalls = construction.place_least_counts();
    construction.fill_within_greatest_counts();
    let (buildings, unbuilt) = construction.finish();

    let mut town = Town {
        type_names: settings.types.iter().map(|kind| kind.name.clone()).collect(),
        district_names: settings.districts.iter().map(|district| district.name.clone()).collect(),
        prop_names: PropKind::ALL.iter().map(|kind| kind.name().to_owned()).collect(),
        centres: zoning.centres.within(layers.size().rect()).collect(),
        parks: parks(&around, &zoning.parks, &unbuilt),
        districts: zoning.cells,
        buildings,
        shortfalls,
        ..Town::default()
    };
    town.props = props::place(settings, &around, &town, &unbuilt);
    if let Some(cells) = guide.and_then(|guide| guide.extra.plazas.as_ref()) {
        plazas::furnish(settings, cells, &mut town);
    }
    layers.town = Some(town);
    Ok(())
}

/// The unbuilt cells of park districts, and any green five cells across between buildings.
fn parks(around: &Surroundings, park_districts: &BitGrid, unbuilt: &BitGrid) -> BitGrid {
    // A chunk cannot see how far a green goes on beyond its edge.
    if around.is_chunk() {
        return park_districts.and(unbuilt);
    }
    let grow = |cells: &BitGrid| {
        let wide = cells.map_around(|at| at.centre | at.east | at.west);
        wide.map_around(|at| at.centre | at.north | at.south)
    };
    let hearts = grow(&grow(&unbuilt.inverted())).inverted();
    grow(&grow(&hearts)).or(park_districts).and(unbuilt)
}
