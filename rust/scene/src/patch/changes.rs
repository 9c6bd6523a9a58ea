//! Finds the patches that differ between two layouts, without working out their parts.
//!
//! Whatever placing reads from a layout must be compared here. `tests/scene/patches.rs` checks that it is.

use super::Aspect;
use crate::placing::{Contents, PatchKey, PatchedLayout};
use city_generator_core::roads::NAVIGATION_REACH;
use city_generator_core::{BitGrid, Layout, Rect};

/// How many cells beyond its edge the parts of a patch depend on.
const REACH: i32 = 2;

/// The patches of `new` whose parts for `aspect` may not be those that they had in `old`.
pub fn changed_patches(old: &PatchedLayout, new: &PatchedLayout, aspect: Aspect) -> Vec<PatchKey> {
    let is_comparable = old.area() == new.area()
        && old.layout.size() == new.layout.size()
        && (aspect != Aspect::Art || have_equal_tables(&old.layout, &new.layout));
    let is_equal = |patch: Contents| {
        old.patch(patch.key).filter(|_| is_comparable).is_some_and(|before| match aspect {
            Aspect::Collision => are_equal(Some(&before.layout.passable), Some(&patch.layout.passable), patch.rect),
            Aspect::Navigation => have_equal_navigation(before.layout, patch.layout, patch.rect),
            Aspect::Art => have_equal_art(before, patch),
        })
    };
    new.patches().filter(|&patch| !is_equal(patch)).map(|patch| patch.key).collect()
}

/// What every patch's art depends on.
fn have_equal_tables(old: &Layout, new: &Layout) -> bool {
    fn tables(layout: &Layout) -> impl PartialEq {
        (
            (layout.seed, layout.origin, layout.road_style, &layout.roads_beyond),
            layout.terrain.as_ref().map(|terrain| (&terrain.kinds, &terrain.beyond)),
            layout.town.as_ref().map(|town| (&town.type_names, &town.district_names, &town.prop_names)),
            layout.maze.as_ref().map(|maze| &maze.barricade_names),
        )
    }
    tables(old) == tables(new)
}

fn have_equal_navigation(old: &Layout, new: &Layout, patch: Rect) -> bool {
    fn grids(layout: &Layout) -> [Option<&BitGrid>; 5] {
        let (parks, extra) = (layout.town.as_ref().map(|town| &town.parks), layout.extra());
        [Some(&layout.roads), Some(&layout.passable), parks, extra.plazas.as_ref(), extra.diagonals.as_ref()]
    }
    fn tables(layout: &Layout) -> impl PartialEq {
        let terrain = layout.terrain.as_ref().map(|terrain| (&terrain.kinds, &terrain.beyond));
        (layout.road_style, &layout.roads_beyond, terrain)
    }
    let near = patch.grow(NAVIGATION_REACH - REACH);
    tables(old) == tables(new) && grids(old).into_iter().zip(grids(new)).all(|(one, other)| are_equal(one, other, near))
}

fn have_equal_art(old: Contents, new: Contents) -> bool {
    art_grids(old.layout).into_iter().zip(art_grids(new.layout)).all(|(one, other)| are_equal(one, other, new.rect))
        && terrain_rows(old).eq(terrain_rows(new))
        && old.buildings().eq(new.buildings())
        && old.props().eq(new.props())
        && old.landmarks().eq(new.landmarks())
        && old.barricades().eq(new.barricades())
        && (old.manholes(), old.crossings()) == (new.manholes(), new.crossings())
}

fn art_grids(layout: &Layout) -> Vec<Option<&BitGrid>> {
    vec![
        Some(&layout.roads),
        Some(&layout.blocks),
        layout.town.as_ref().map(|town| &town.parks),
        layout.maze.as_ref().map(|maze| &maze.alleys),
        layout.extra().road_classes.as_ref().map(|classes| classes.major()),
        layout.extra().road_classes.as_ref().map(|classes| classes.avenues()),
        layout.extra().diagonals.as_ref(),
        layout.extra().plazas.as_ref(),
    ]
}

/// A layer that is absent equals one without a cell.
fn are_equal(one: Option<&BitGrid>, other: Option<&BitGrid>, patch: Rect) -> bool {
    let near = |grid: Option<&BitGrid>| grid.map(|grid| grid.cropped(patch.grow(REACH))).filter(BitGrid::any);
    near(one) == near(other)
}

fn terrain_rows(patch: Contents<'_>) -> impl Iterator<Item = &[u8]> {
    let size = patch.layout.size();
    let near = patch.rect.grow(REACH).intersection(size.rect());
    patch.layout.terrain.iter().flat_map(move |terrain| {
        (near.y..near.bottom())
            .map(move |y| &terrain.cells[(y * size.width + near.x) as usize..][..near.width as usize])
    })
}
