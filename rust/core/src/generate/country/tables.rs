//! The names of building types, districts and props. Every chunk has the same lists, whichever towns it holds.

use crate::error::{Error, Result};
use crate::generate::city::CitySettings;
use crate::generate::parks::{PARK_GATE, PARK_PATH};
use crate::generate::town::FOUNTAIN;
use crate::layout::town::{ANY_FACING, NO_DISTRICT, PropKind, Town};
use crate::names::same_name;

/// A town without cells that has the names of all `cities`. `None` if they have no buildings. Fails if there are more
/// names than an index can reach.
pub fn shared_names(cities: &[CitySettings]) -> Result<Option<Town>> {
    let mut shared = Town { prop_names: PropKind::ALL.map(|kind| kind.name().to_owned()).into(), ..Town::default() };
    for city in cities {
        let Some(town) = &city.town else { return Ok(None) };
        enrol(&mut shared.type_names, town.types.iter().map(|it| it.name.as_str()), "types")?;
        for of in town.types.iter().filter(|of| of.facings != ANY_FACING) {
            let kind = shared.type_names.iter().position(|name| same_name(name, &of.name)).unwrap_or(0) as u8;
            shared.rules.set_facings(kind, of.facings);
        }
        shared.rules.open_yards |= town.open_yards;
        enrol(&mut shared.district_names, town.districts.iter().map(|it| it.name.as_str()), "districts")?;
        enrol(&mut shared.prop_names, city.street_plan.iter().map(|_| FOUNTAIN), "props")?;
        enrol(&mut shared.prop_names, [PARK_PATH, PARK_GATE].into_iter().filter(|_| town.open_parks), "props")?;
    }
    Ok(Some(shared))
}

fn enrol<'a>(known: &mut Vec<String>, names: impl Iterator<Item = &'a str>, list: &str) -> Result<()> {
    for name in names {
        if !known.iter().any(|it| same_name(it, name)) {
            known.push(name.to_owned());
        }
    }
    if known.len() <= usize::from(NO_DISTRICT) {
        return Ok(());
    }
    Err(Error::new(format!(
        "town_generators have more than {NO_DISTRICT} different names in their buildings.{list} together, which is all \
         that a chunk holds. Remove some, or give them the same names."
    )))
}

/// Makes the indices of `town` count in the lists of `shared`.
pub fn renumber(town: &mut Town, shared: &Town) {
    let table = |own: &[String], shared: &[String]| -> [u8; 256] {
        let index = |name: &String| shared.iter().position(|it| same_name(it, name));
        std::array::from_fn(|at| own.get(at).and_then(index).map_or(NO_DISTRICT, |index| index as u8))
    };
    let types = table(&town.type_names, &shared.type_names);
    let districts = table(&town.district_names, &shared.district_names);
    let props = table(&town.prop_names, &shared.prop_names);
    for building in &mut town.buildings {
        building.kind = types[usize::from(building.kind)];
        building.district = districts[usize::from(building.district)];
    }
    town.shortfalls.iter_mut().for_each(|it| it.kind = types[usize::from(it.kind)]);
    town.districts.iter_mut().for_each(|it| *it = districts[usize::from(*it)]);
    town.props.iter_mut().for_each(|it| it.kind = props[usize::from(it.kind)]);
}
