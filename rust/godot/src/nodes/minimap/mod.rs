//! A small map for the player.

mod tiles;

use super::map::Map;
use super::map_of;
use crate::runtime::convert::{self, vec2, vector2};
use crate::runtime::main_thread::check_main_thread;
use crate::runtime::report::OrReport;
use crate::runtime::setting::Setting;
use city_generator_core::error::check_range;
use city_generator_core::grid::WORLD_LIMIT;
use city_generator_core::{Error, Point, Rect};
use city_generator_scene::geometry::{Space, cells_between, extent, middle};
use city_generator_scene::glam::{Vec2, Vec3Swizzles};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::{Control, IControl};
use godot::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

const BACKGROUND: Color = Color::from_rgb(0.13, 0.16, 0.2);
const ROUTE: Color = Color::from_rgb(0.13, 0.4, 0.95);
const MARKER: Color = Color::from_rgb(0.93, 0.25, 0.2);

/// In pixels.
const MARKER_RADIUS: f32 = 6.0;
const USUAL_SIDE: f32 = 200.0;

/// A map for the player, with north at the top. It shows the place round a target, a route, the names of towns, and
/// your own nodes.
///
/// Add it to your interface and set `map`. Each node in the group `marker_group` gets a dot, which stays at the edge
/// while the node is out of view. For another colour, give the node the metadata `minimap_color`.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct CityMinimap {
    /// The `CityMap2D` or `CityMap3D` to show.
    #[var(get, set, hint = NODE_TYPE, hint_string = "CityMap2D,CityMap3D", usage_flags = [DEFAULT])]
    map: PhantomVar<Option<Gd<Node>>>,
    /// The node in the middle, which is drawn as an arrow. Leave it empty to use the map's first target, or the middle
    /// of a map that has none.
    #[var(get, set, hint = NODE_TYPE, hint_string = "Node2D,Node3D", usage_flags = [DEFAULT])]
    target: PhantomVar<Option<Gd<Node>>>,
    /// The width of a cell in pixels, from 0.05 to 64.
    #[export(range = (0.05, 64.0, 0.05, exp))]
    #[var(get, set)]
    zoom: PhantomVar<f32>,
    /// The group whose nodes get a dot.
    #[export]
    #[var(get, set)]
    marker_group: Setting<StringName>,

    state: Setting<State>,
    tiles: RefCell<tiles::Tiles>,
    base: Base<Control>,
}

#[derive(Clone, Default)]
struct State {
    map: Option<InstanceId>,
    target: Option<InstanceId>,
    zoom: f32,
    route: (PackedVector2Array, Point),
}

#[godot_api]
impl IControl for CityMinimap {
    fn init(base: Base<Control>) -> Self {
        let mut node = base.to_init_gd();
        node.set_clip_contents(true);
        node.set_size(Vector2::splat(USUAL_SIDE));
        node.set_texture_filter(TextureFilter::NEAREST);
        // By a signal, since a script's `_draw` would replace ours.
        let paint = node.callable("call").bind(vslice![StringName::from("_paint")]);
        node.connect("draw", &paint);
        let (map, target, zoom, tiles) = Default::default();
        Self {
            map,
            target,
            zoom,
            marker_group: Setting::new("minimap".into()),
            state: Setting::new(State { zoom: 3.0, ..State::default() }),
            tiles,
            base,
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_map().map_or_else(
            || ["Set map to the CityMap2D or CityMap3D that you want to see.".into()].into(),
            |_| Default::default(),
        )
    }
}

#[godot_api]
impl CityMinimap {
    /// Shows a line through the points of a route, which count from the cell `origin`. Pass no points to remove it. If
    /// a point is not finite, it logs an error and changes nothing.
    #[func]
    fn set_route(&self, points: PackedVector2Array, #[opt(default = Vector2i::ZERO)] origin: Vector2i) {
        if points
            .as_slice()
            .iter()
            .try_for_each(|&point| convert::finite("a point", point).map(drop))
            .or_report(Self::CLASS)
            .is_some()
        {
            self.state.with(|state| state.route = (points, convert::point(origin)));
        }
    }

    #[func]
    fn get_map(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.state.with(|state| state.map)?).ok()
    }

    #[func]
    fn set_map(&self, value: Option<Gd<Node>>) {
        let is_map = value.as_ref().is_none_or(|it| it.is_class("CityMap2D") || it.is_class("CityMap3D"));
        if is_map
            .then_some(())
            .ok_or_else(|| Error::new("map must be a CityMap2D or a CityMap3D."))
            .or_report(Self::CLASS)
            .is_some()
        {
            self.state.with(|state| state.map = value.map(|it| it.instance_id()));
            self.base().clone().call_deferred("update_configuration_warnings", &[]);
        }
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.state.with(|state| state.target)?).ok()
    }

    #[func]
    fn set_target(&self, value: Option<Gd<Node>>) {
        self.state.with(|state| state.target = value.map(|it| it.instance_id()));
    }

    #[func]
    fn get_zoom(&self) -> f32 {
        self.state.with(|state| state.zoom)
    }

    #[func]
    fn set_zoom(&self, value: f32) {
        check_range("zoom", value, 0.05..=64.0)
            .or_report(Self::CLASS)
            .into_iter()
            .for_each(|it| self.state.with(|state| state.zoom = it));
    }

    #[func]
    fn get_marker_group(&self) -> StringName {
        self.marker_group.get()
    }

    #[func]
    fn set_marker_group(&self, value: StringName) {
        self.marker_group.set(value);
    }

    #[func]
    fn _mark_stale(&self, area: Rect2i) {
        self.tiles.try_borrow_mut().into_iter().for_each(|mut tiles| tiles.mark_stale(convert::rect(area)));
    }

    #[func]
    fn _paint(&self) {
        let mut canvas = self.base().clone();
        canvas.draw_rect(Rect2::new(Vector2::ZERO, self.base().get_size()), BACKGROUND);
        connect_once(canvas.get_tree().upcast(), "process_frame", canvas.callable("queue_redraw"));
        let Some(map) =
            self.get_map().filter(|it| it.is_inside_tree() && check_main_thread("draw").is_ok()).and_then(map_of)
        else {
            return;
        };
        connect_once(map.host.node.clone().upcast(), "area_changed", canvas.callable("_mark_stale"));
        self.paint(&mut canvas, &map);
    }
}

impl CityMinimap {
    const CLASS: &'static str = "CityMinimap";

    fn paint(&self, canvas: &mut Gd<Control>, map: &Rc<Map>) -> Option<()> {
        let (state, world, ground, size) = (self.state.get(), map.world()?, map.ground(), vec2(canvas.get_size()));
        // In cells from the map's origin cell.
        let place = |id: InstanceId| {
            Gd::<Node>::try_from_instance_id(id)
                .ok()
                .filter(|it| it.is_class(["Node2D", "Node3D"][map.host.space as usize]))?;
            map.host.position_of(id).map(|position| ground.geometry.to_point(position))
        };
        let target = state.target.into_iter().chain(map.settings.get().targets()).find(|&id| place(id).is_some());
        let whole = || cells_between(ground.origin_cell, Point::ZERO) + middle(world.chunk_size().rect());
        let centre = target.and_then(place).unwrap_or_else(whole);
        let to_screen = |cell: Point, point: Vec2| {
            vector2((cells_between(ground.origin_cell, cell) - centre + point) * state.zoom + size / 2.0)
        };

        let (cell, half) = (
            ground.cell_at(ground.geometry.to_position(centre)),
            (size / state.zoom / 2.0).ceil().min(Vec2::splat(1e5)).as_ivec2(),
        );
        (i64::from(cell.x).abs().max(i64::from(cell.y).abs()) <= WORLD_LIMIT).then_some(())?;
        let mut tiles = self.tiles.try_borrow_mut().ok()?;
        let cells_per_pixel = ((1.0 / state.zoom).ceil() as u32).next_power_of_two() as i32;
        tiles.advance(
            world,
            Rect::new(cell.x - half.x, cell.y - half.y, 2 * half.x + 1, 2 * half.y + 1),
            cells_per_pixel,
        );
        for (area, texture) in tiles.all().filter_map(|tile| Some((tile.area, tile.texture.as_ref()?))) {
            canvas.draw_texture_rect(
                texture,
                Rect2::new(to_screen(area.position(), Vec2::ZERO), vector2(extent(area) * state.zoom)),
                false,
            );
        }
        let route: PackedVector2Array =
            state.route.0.as_slice().iter().map(|&point| to_screen(state.route.1, vec2(point))).collect();
        for (color, width) in [(Color::WHITE, 5.0), (ROUTE, 3.0)].into_iter().filter(|_| route.len() > 1) {
            canvas.draw_polyline_ex(&route, color).width(width).done();
        }
        let font = canvas.get_theme_default_font()?;
        for town in tiles.all().flat_map(|tile| &tile.towns) {
            let at = to_screen(town.center, Vec2::ZERO) - Vector2::new(font.get_string_size(&town.name).x / 2.0, 10.0);
            canvas.draw_string_outline_ex(&font, at, &town.name).size(5).modulate(BACKGROUND).done();
            canvas.draw_string(&font, at, &town.name);
        }
        for node in canvas.get_tree().get_nodes_in_group(&self.marker_group.get()).iter_shared() {
            let Some(offset) = place(node.instance_id())
                .filter(|_| node.get("visible").booleanize())
                .map(|it| (it - centre) * state.zoom)
            else {
                continue;
            };
            let at = vector2(
                size / 2.0
                    + offset / (offset.abs() / (size / 2.0 - MARKER_RADIUS).max(Vec2::ONE)).max_element().max(1.0),
            );
            let color = node.has_meta("minimap_color").then(|| node.get_meta("minimap_color").try_to().ok()).flatten();
            canvas.draw_circle(at, MARKER_RADIUS, Color::WHITE);
            canvas.draw_circle(at, MARKER_RADIUS - 1.5, color.unwrap_or(MARKER));
        }
        let heading = heading_of(Gd::try_from_instance_id(target?).ok()?, map, |way| ground.geometry.to_point(way));
        for (color, reach) in [(BACKGROUND, 1.7), (Color::WHITE, 1.15)] {
            let corners = [Vec2::X, Vec2::new(-0.8, 0.75), Vec2::new(-0.4, 0.0), Vec2::new(-0.8, -0.75)];
            canvas.draw_colored_polygon(
                &corners.map(|it| vector2(size / 2.0 + heading.rotate(it) * MARKER_RADIUS * reach)).into(),
                color,
            );
        }
        Some(())
    }
}

/// In cells. A node looks along its x axis in 2D and against its z axis in 3D, but a `VehicleBody3D` drives along it.
fn heading_of(node: Gd<Node>, map: &Map, to_cells: impl Fn(Vec2) -> Vec2) -> Vec2 {
    let way = match map.host.space {
        Space::TwoD => Vec2::from_angle(
            node.cast::<Node2D>().get_global_rotation() - map.host.node.clone().cast::<Node2D>().get_global_rotation(),
        ),
        Space::ThreeD => {
            let ahead = if node.is_class("VehicleBody3D") { Vector3::BACK } else { Vector3::FORWARD };
            convert::vec3(map.host.placement().basis.transposed() * (node.cast::<Node3D>().get_global_basis() * ahead))
                .xz()
        }
    };
    to_cells(way).normalize_or(Vec2::NEG_Y)
}

fn connect_once(mut source: Gd<Object>, signal: &str, handler: Callable) {
    if !source.is_connected(signal, &handler) {
        source.connect(signal, &handler);
    }
}
