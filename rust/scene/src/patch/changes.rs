//! Finds the patches that differ between two layouts, without working out their parts.
//!
//! Whatever placing reads from a layout must be compared here. `tests/scene/patches.rs` checks that it is.

use super::Aspect;
use crate::placing::{Contents, PatchKey, PatchedLayout};
use city_generator_core::query::navigation::NAVIGATION_REACH;
use city_generator_core::query::roads::CURVE_SIGHT;
use city_generator_core::{BitGrid, Layers, Layout, Rect};

/// How many cells beyond its edge the parts of a patch depend on.
const REACH: i32 = 3;

/// The patches of `new` whose parts for `aspect` may not be those that they had in `old`.
pub fn changed_patches(old: &PatchedLayout, new: &PatchedLayout, aspect: Aspect) -> Vec<PatchKey> {
    let is_comparable = old.area() == new.area()
        && old.layout.size() == new.layout.size()
        && have_equal_tables(&old.layout, &new.layout, aspect);
    if !is_comparable {
        return new.patches().map(|patch| patch.key).collect();
    }
    let changed = changed_cells(&old.layout, &new.layout, aspect);
    let reach = match aspect {
        Aspect::Navigation => NAVIGATION_REACH,
        // A road in the country curves with the roads further on.
        Aspect::Art if new.layout.terrain.is_some() => CURVE_SIGHT + REACH + 1,
        _ => REACH,
    };
    // Comparing the whole lists spares sorting the props into patches.
    let towns = [old, new].map(|map| map.layout.town.as_ref().map(|town| (&town.buildings, &town.props)));
    let towns_differ = aspect == Aspect::Art && towns[0] != towns[1];
    let differs = |&(before, now): &(Contents, Contents)| {
        changed.count_in(now.rect.grow(reach)) > 0
            || !have_equal_heights(before, now)
            || (aspect == Aspect::Art && !have_equal_lists(before, now))
            || (towns_differ && !(before.buildings().eq(now.buildings()) && before.props().eq(now.props())))
    };
    old.patches().zip(new.patches()).filter(differs).map(|(_, now)| now.key).collect()
}

/// What every patch depends on.
fn have_equal_tables(old: &Layout, new: &Layout, aspect: Aspect) -> bool {
    fn of_ground(layout: &Layout) -> impl PartialEq {
        let terrain = layout.terrain.as_ref().map(|terrain| (&terrain.kinds, &terrain.beyond));
        (layout.road_style, &layout.roads_beyond, terrain)
    }
    fn of_art(layout: &Layout) -> impl PartialEq {
        (
            (layout.seed, layout.origin),
            layout.town.as_ref().map(|town| (&town.type_names, &town.district_names, &town.prop_names)),
            layout.maze.as_ref().map(|maze| &maze.barricade_names),
        )
    }
    match aspect {
        Aspect::Collision => true,
        Aspect::Navigation => of_ground(old) == of_ground(new),
        Aspect::Art => of_ground(old) == of_ground(new) && of_art(old) == of_art(new),
    }
}

/// The layers of cells that an aspect reads.
fn grids(layout: &Layout, aspect: Aspect) -> Vec<Option<&BitGrid>> {
    // No `..`, so that a new layer does not compile until it is compared.
    let Layers {
        roads,
        blocks,
        passable,
        town,
        maze,
        planned_classes,
        diagonals,
        plazas,
        wall_line,
        // Tables.
        seed: _,
        origin: _,
        road_style: _,
        roads_beyond: _,
        // Lists and heights, which are compared patch by patch.
        crossings: _,
        terrain: _,
        route: _,
        heights: _,
        grounds: _,
    } = &**layout;
    let (roads, passable, parks) = (Some(roads), Some(passable), town.as_ref().map(|town| &town.parks));
    let (diagonals, plazas, classes) = (diagonals.as_ref(), plazas.as_ref(), planned_classes.as_ref());
    match aspect {
        Aspect::Collision => vec![passable],
        Aspect::Navigation => vec![roads, passable, parks, diagonals, plazas],
        Aspect::Art => vec![
            roads,
            Some(blocks),
            passable,
            parks,
            maze.as_ref().map(|maze| &maze.alleys),
            classes.map(|classes| classes.major()),
            classes.map(|classes| classes.avenues()),
            diagonals,
            plazas,
            wall_line.as_ref(),
        ],
    }
}

/// A layer that is absent equals one without a cell.
fn changed_cells(old: &Layout, new: &Layout, aspect: Aspect) -> BitGrid {
    let pairs = grids(old, aspect).into_iter().zip(grids(new, aspect)).filter(|(one, other)| one != other);
    pairs.fold(BitGrid::new(new.size()), |changed, pair| match pair {
        (Some(one), Some(other)) => changed.or(&one.combine(other, |one, other| one ^ other)),
        (Some(only), None) | (None, Some(only)) => changed.or(only),
        (None, None) => changed,
    })
}

/// Also compares what floors, terraces and rounded crests follow from.
fn have_equal_heights(old: Contents, new: Contents) -> bool {
    fn floors(patch: Contents<'_>) -> impl Iterator<Item = (Rect, f32)> {
        patch.buildings().map(move |building| (building.rect, patch.layout.floor_height(building)))
    }
    let near = new.rect.grow(REACH);
    let yards = |layout: &Layout| [&layout.blocks, &layout.passable, &layout.roads].map(|it| it.cropped(near));
    match (old.layout.heights(), new.layout.heights()) {
        (Some(one), Some(other)) => {
            one.agrees_in(other, near) && floors(old).eq(floors(new)) && yards(old.layout) == yards(new.layout)
        }
        (one, other) => one.is_none() && other.is_none(),
    }
}

fn have_equal_lists(old: Contents, new: Contents) -> bool {
    let is_painted = old.layout.grounds.is_some() || new.layout.grounds.is_some();
    let is_painted_alike = |cell| old.layout.painted_ground(cell) == new.layout.painted_ground(cell);
    byte_rows(old).eq(byte_rows(new))
        && (!is_painted || new.rect.grow(REACH).cells().all(is_painted_alike))
        && old.landmarks().eq(new.landmarks())
        && old.barricades().eq(new.barricades())
        && (old.manholes(), old.crossings()) == (new.manholes(), new.crossings())
}

/// The terrain and the districts round a patch.
fn byte_rows(patch: Contents<'_>) -> impl Iterator<Item = &[u8]> {
    let size = patch.layout.size();
    let near = patch.rect.grow(REACH).intersection(size.rect());
    let (terrain, town) = (patch.layout.terrain.iter(), patch.layout.town.iter());
    terrain.map(|it| &it.cells).chain(town.map(|it| &it.districts)).flat_map(move |cells| {
        (near.y..near.bottom()).map(move |y| &cells[(y * size.width + near.x) as usize..][..near.width as usize])
    })
}
