//! Questions about a whole world, whether or not a place is loaded.

use crate::layout::{CityLayout, building_entries, landmark_entries};
use crate::runtime::convert::{self, point};
use crate::runtime::report::OrReport;
use crate::runtime::setting::Setting;
use crate::settings::{design_of, town_entries, world_seed_of};
use city_generator_core::world::{Premises, World};
use city_generator_core::{Error, Result};
use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use std::sync::Arc;

/// Answers questions about a finite map, an endless city or a country: routes, addresses, buildings and towns.
///
/// All cells are cells of the world, so you never need to think about chunks. A place need not be loaded. Get one from
/// a map node's `get_city_world()`, which follows that map and its edits, or make one without a node. You can use it
/// from any thread.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct CityWorld {
    world: Setting<Option<Arc<World>>>,
}

#[godot_api]
impl CityWorld {
    /// Returns the endless world of a generator, with its settings as they are now. If they cannot make an endless
    /// world, it logs an error and returns null.
    #[func]
    fn from_generator(generator: Option<Gd<Resource>>) -> Option<Gd<Self>> {
        let make = || {
            let generator = generator.ok_or_else(|| Error::new("generator is null. Pass a CityWorldGenerator."))?;
            let design = design_of(&generator)?.0;
            design.check()?;
            World::endless(design, world_seed_of(&generator, None)?, Default::default())
                .map_err(|error| Error::new(format!("{error} Pass a finite map to from_layout().")))
        };
        make().or_report(Self::CLASS).map(|world| Self::wrap(Some(world.into())))
    }

    /// Returns the world that is one finite map. If the layout is null or has no cells, it logs an error and returns
    /// null.
    #[func]
    fn from_layout(layout: Option<Gd<CityLayout>>) -> Option<Gd<Self>> {
        let layout = layout.map(|it| Arc::clone(it.bind().layout())).filter(|it| it.size().area() > 0);
        let layout = layout
            .ok_or_else(|| Error::new("the layout is null or has no cells. Pass one that was generated or loaded."));
        layout.or_report(Self::CLASS).map(|layout| Self::wrap(Some(World::Finite(layout).into())))
    }

    /// Returns the open road cell that is nearest to a cell, or `Vector2i.MAX` if there is no road.
    #[func]
    fn get_nearest_road(&self, cell: Vector2i) -> Vector2i {
        self.ask(|world| world.nearest_road(point(cell))).map_or(Vector2i::MAX, convert::vector)
    }

    /// Returns the points of a drive along the lanes, from the street at `from` to the street at `to`. The points count
    /// from the cell `from`, so pass that as the `origin` of `create_curve()` or `CityMinimap.set_route()`. It is empty
    /// if no road leads there. If the cells are more than 16,384 apart, it also logs an error.
    #[func]
    fn find_route(&self, from: Vector2i, to: Vector2i, #[opt(default = false)] left_hand: bool) -> PackedVector2Array {
        convert::points(&self.ask(|world| world.find_route(point(from), point(to), left_hand)))
    }

    /// Returns the town of a country that holds a cell, with the entries of `CityWorldGenerator.get_towns()`. It is
    /// empty between the towns, and in any other kind of world.
    #[func]
    fn get_town_at(&self, cell: Vector2i) -> VarDictionary {
        self.ask(|world| world.town_at(point(cell))).map(town_entries).unwrap_or_default()
    }

    /// Returns the building that covers a cell, with the entries of `CityLayout.get_building()` and its `address`. It
    /// is empty if there is none.
    #[func]
    fn get_building_at(&self, cell: Vector2i) -> VarDictionary {
        entries(self.ask(|world| world.building_at(point(cell))))
    }

    /// Returns the building that has this `id`, like `get_building_at()`. It is empty if that building no longer
    /// stands.
    #[func]
    fn find_building(&self, id: i64) -> VarDictionary {
        entries(self.ask(|world| Ok(world.find_building(id))))
    }

    /// Returns the building with an address such as "12 Oak Street, Hazelford", like `get_building_at()`. If several
    /// have it, you get the one nearest to the cell `near`. Capital letters and spaces make no difference.
    #[func]
    fn find_address(&self, text: GString, near: Vector2i) -> VarDictionary {
        entries(self.ask(|world| world.find_address(&text.to_string(), point(near))))
    }

    /// Returns the landmarks that have a cell in an area, with the entries of `CityLayout.get_landmarks()`. In an
    /// endless world, each side of the area can be up to 8192 cells.
    #[func]
    fn get_landmarks(&self, area: Rect2i) -> Array<VarDictionary> {
        let found = self.ask(|world| world.landmarks_in(convert::rect(area).checked("area")?));
        found.iter().map(|(landmark, origin)| landmark_entries(landmark, *origin)).collect()
    }

    /// Returns a map of an area that a player can read: roads, buildings, parks, water, fields and hills. Raise
    /// `cells_per_pixel` to zoom out. If the picture would be empty, or over 4096 pixels wide or high, it logs an error
    /// and returns null.
    #[func]
    fn create_image(&self, area: Rect2i, #[opt(default = 1)] cells_per_pixel: i64) -> Option<Gd<Image>> {
        let (size, pixels) =
            self.ask(|world| world.picture(convert::rect(area).checked("area")?, cells_per_pixel).map(Some))?;
        Image::create_from_data(size.width, size.height, false, Format::RGBA8, &pixels.into())
    }
}

impl CityWorld {
    const CLASS: &'static str = "CityWorld";

    pub fn wrap(world: Option<Arc<World>>) -> Gd<Self> {
        Gd::from_object(Self { world: Setting::new(world) })
    }

    pub fn set_world(&self, world: Arc<World>) {
        self.world.set(Some(world));
    }

    fn ask<T: Default>(&self, question: impl FnOnce(&World) -> Result<T>) -> T {
        let world =
            self.world.get().ok_or_else(|| Error::new("its map shows nothing yet. Mend the generator's settings."));
        world.and_then(|world| question(&world)).or_report(Self::CLASS).unwrap_or_default()
    }
}

fn entries(premises: Option<Premises>) -> VarDictionary {
    let Some(premises) = premises else { return VarDictionary::new() };
    let mut entries = building_entries(&premises.layout, premises.building(), premises.layout.origin);
    entries.set("address", &GString::from(&premises.address()));
    entries
}
