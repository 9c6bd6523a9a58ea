//! Paints a layout's roads and ground into a TileMapLayer or GridMap of the user's.

use super::tiles;
use crate::layout::CityLayout;
use crate::runtime::convert;
use crate::theme::{CityTheme, CompiledTheme, Library};
use city_generator_core::{Layout, Point, Rect};
use city_generator_scene::geometry::Space;
use city_generator_scene::patch::TileCell;
use city_generator_scene::placing::{PatchedLayout, Surface, Surfaces};
use city_generator_scene::theme::{MapCell, Turn};
use godot::classes::{GridMap, TileMapLayer};
use godot::global::Error;
use godot::prelude::*;
use std::sync::Arc;

/// The code to return, and the whole message.
type Refusal = (Error, String);

#[godot_api(secondary)]
impl CityLayout {
    /// Paints the roads and the ground into your own `layer`, with one tile for each cell. It adds `get_origin()` to
    /// each cell. It does not paint buildings or props: use a `CityMap2D` for those.
    ///
    /// `region` chooses which cells of the layout to paint. Leave it empty to paint all. Cells outside it, and cells
    /// that have no tile in `theme`, keep their old tile. If an argument is wrong, it logs the reason, paints nothing
    /// and returns an error.
    #[func]
    fn paint_tile_map(
        &self,
        layer: Option<Gd<TileMapLayer>>,
        theme: Option<Gd<CityTheme>>,
        #[opt(default = Rect2i::default())] region: Rect2i,
    ) -> Error {
        report(paint_tile_map(self.layout(), layer, theme, region))
    }

    /// Paints the roads and the ground into level 0 of your own `grid_map`, where x is east and z is south.
    ///
    /// It works like `paint_tile_map()`, and uses the pieces of the theme that have an `item`. It does not paint
    /// buildings or props: use a `CityMap3D` for those.
    #[func]
    fn paint_grid_map(
        &self,
        grid_map: Option<Gd<GridMap>>,
        theme: Option<Gd<CityTheme>>,
        #[opt(default = Rect2i::default())] region: Rect2i,
    ) -> Error {
        report(paint_grid_map(self.layout(), grid_map, theme, region))
    }
}

fn report(result: Result<(), Refusal>) -> Error {
    result.map_or_else(
        |(code, message)| {
            godot_error!("{message}");
            code
        },
        |()| Error::OK,
    )
}

fn refusal(code: Error, problem: &str) -> Refusal {
    (code, format!("{}: {problem}", CityLayout::CLASS))
}

fn paint_tile_map(
    layout: &Arc<Layout>,
    layer: Option<Gd<TileMapLayer>>,
    theme: Option<Gd<CityTheme>>,
    region: Rect2i,
) -> Result<(), Refusal> {
    let mut layer = layer.ok_or(refusal(Error::ERR_INVALID_PARAMETER, "layer is null. Pass a TileMapLayer."))?;
    let unset = refusal(Error::ERR_UNCONFIGURED, "the layer has no TileSet. Set its tile_set to the theme's.");
    let theme = compile(theme, Library::Tiles(Some(layer.get_tile_set().ok_or(unset)?)))?;
    let mut cells = Vec::new();
    for_each_cell(layout, &theme, region, |coords, cell, turn| {
        if let MapCell::Tile(tile) = cell {
            cells.push(TileCell::new(coords, tile, turn));
        }
    })?;
    if layer.get_used_rect().has_area() {
        tiles::set_each(&mut layer, &cells);
    } else {
        tiles::set_all(&mut layer, &cells);
    }
    Ok(())
}

fn paint_grid_map(
    layout: &Arc<Layout>,
    grid_map: Option<Gd<GridMap>>,
    theme: Option<Gd<CityTheme>>,
    region: Rect2i,
) -> Result<(), Refusal> {
    let mut grid = grid_map.ok_or(refusal(Error::ERR_INVALID_PARAMETER, "grid_map is null. Pass a GridMap."))?;
    let unset =
        refusal(Error::ERR_UNCONFIGURED, "the GridMap has no MeshLibrary. Set its mesh_library to the theme's.");
    let theme = compile(theme, Library::Meshes(Some(grid.get_mesh_library().ok_or(unset)?)))?;
    for_each_cell(layout, &theme, region, |[x, z], cell, turn| {
        if let MapCell::Item(item) = cell {
            let position = Vector3i::new(x as i32, 0, z as i32);
            grid.set_cell_item_ex(position, item).orientation(turn.grid_orientation()).done();
        }
    })
}

fn compile(theme: Option<Gd<CityTheme>>, library: Library) -> Result<CompiledTheme, Refusal> {
    let theme = theme.ok_or(refusal(Error::ERR_INVALID_PARAMETER, "theme is null. Pass a CityTheme."))?;
    let theme = theme.bind().compiled_with(library).map_err(|message| (Error::ERR_INVALID_DATA, message))?;
    let lookup = &theme.lookup;
    if lookup.surface_arts().all(|art| art.cell.is_none()) {
        let problem = match lookup.space {
            Space::TwoD => "no road or ground of the theme names a tile. Name some, or show it with a CityMap2D.",
            Space::ThreeD => "no road or ground of the theme names an item. Name some, or show it with a CityMap3D.",
        };
        return Err(refusal(Error::ERR_INVALID_DATA, problem));
    }
    Ok(theme)
}

/// Calls `paint` for no cell at all if there is an error.
fn for_each_cell(
    layout: &Arc<Layout>,
    theme: &CompiledTheme,
    region: Rect2i,
    mut paint: impl FnMut([i64; 2], MapCell, Turn),
) -> Result<(), Refusal> {
    if region.size.x < 0 || region.size.y < 0 {
        let problem = format!("region has the size {}, which is negative. Pass region.abs().", region.size);
        return Err(refusal(Error::ERR_INVALID_PARAMETER, &problem));
    }
    let (all, region) = (layout.size().rect(), convert::rect(region));
    let region = if region.is_empty() { all } else { region.intersection(all) };
    let coords = |cell: Point| theme.lookup.tile_grid.coords(cell + layout.origin);
    let beyond = corners(region).map(coords).find(|at| at.iter().any(|&along| i16::try_from(along).is_err()));
    if let Some([x, y]) = beyond {
        let problem = format!(
            "cell ({x}, {y}) is beyond the 16-bit range, -32768 to 32767, that a TileMapLayer or GridMap can hold. \
             Paint a nearer chunk, or use a CityMap2D or CityMap3D."
        );
        return Err(refusal(Error::ERR_PARAMETER_RANGE_ERROR, &problem));
    }
    let mut used_nearest = false;
    for patch in PatchedLayout::new(Arc::clone(layout), region).patches() {
        let mut surfaces = Surfaces::new(patch, &theme.lookup).for_one_layer();
        for cell in patch.rect.cells() {
            let choice = surfaces.road(cell).or_else(|| match surfaces.ground(cell)? {
                Surface::Art(choice) => Some(choice),
                Surface::Color(_) => None,
            });
            if let Some((choice, content)) = choice.and_then(|choice| Some((choice, choice.art.cell?))) {
                paint(coords(cell), content, choice.turn);
            }
        }
        used_nearest |= surfaces.used_nearest;
    }
    if used_nearest {
        theme.warn_once_of_missing_masks();
    }
    Ok(())
}

fn corners(rect: Rect) -> impl Iterator<Item = Point> {
    let (right, bottom) = (rect.right() - 1, rect.bottom() - 1);
    let corners = [(rect.x, rect.y), (right, rect.y), (rect.x, bottom), (right, bottom)];
    corners.into_iter().map(|(x, y)| Point::new(x, y)).filter(move |&corner| rect.contains(corner))
}
