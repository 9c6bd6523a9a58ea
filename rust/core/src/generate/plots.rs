//! Gives a town's landmarks and its square their plots, between its streets and its buildings.

use super::city::CitySettings;
use super::landmarks::{LandmarkPlacement, LandmarkType, Placed, Placing, make_room, pack, room_in};
use super::streets::StreetMap;
use crate::error::Result;
use crate::grid::rng::{Key, Stage};
use crate::grid::{BitGrid, Point, Rect, Size, cells};
use crate::layout::landmarks::Plot;
use crate::layout::{Layers, RoadClass};

/// What plots have to do with besides the streets.
pub(super) struct Setting<'a> {
    /// The land that there is with every seed.
    pub land: &'a BitGrid,
    /// The cells that plots keep away from if they can.
    pub avoided: &'a BitGrid,
    /// The cells that no road may take.
    pub reserved: &'a BitGrid,
    pub water: &'a BitGrid,
    pub centres: &'a [Point],
    pub is_cut: &'a dyn Fn(Rect) -> bool,
}

impl CitySettings {
    /// The landmarks, and last the square as if it were one. `origin` is the world cell at which the map begins.
    /// A fixed landmark of another chunk has the count 0.
    pub(super) fn plot_types(&self, origin: Option<Point>) -> Vec<LandmarkType> {
        let mut types = self.landmarks.clone();
        for (of, origin) in types.iter_mut().filter_map(|of| Some((of, origin?))) {
            if let Some(cell) = of.fixed_cell().map(|cell| cell - origin) {
                (of.placement, of.count) =
                    (LandmarkPlacement::Fixed(cell), of.count * i32::from(self.size.contains(cell)));
            }
        }
        let square = |side| LandmarkType {
            name: "street_plan.square_size".into(),
            size: Size::new(side, side),
            placement: LandmarkPlacement::Centre,
            ..LandmarkType::default()
        };
        types.extend(self.square_side().map(square));
        types
    }

    pub(super) fn square_side(&self) -> Option<i32> {
        let plan = self.street_plan.as_ref()?;
        Some(plan.square_size as i32)
            .filter(|&side| side > 0)
            .or((plan.wall_radius > 0).then_some(super::plan::OLD_SQUARE))
    }

    pub(super) fn has_plots(&self) -> bool {
        self.landmarks.iter().any(|it| it.count > 0) || self.square_side().is_some()
    }

    /// Fails if the plots do not fit on `land`.
    pub(super) fn pack_plots(&self, origin: Option<Point>, centres: usize, land: &BitGrid) -> Result<Vec<Placed>> {
        let place = if origin.is_some() { "one chunk" } else { "the city" };
        pack(&self.plot_types(origin), centres, &room_in(land), place, "raise city_width and city_height")
    }

    /// The plots are left out of the blocks, so that nothing is built on them. Returns those that are passable.
    pub(super) fn lay_plots(&self, layers: &mut Layers, streets: &mut StreetMap, setting: &Setting) -> Result<BitGrid> {
        let (size, origin) = (layers.size(), streets.quarters.as_ref().map(|_| layers.origin));
        let (types, packed) = (self.plot_types(origin), self.pack_plots(origin, setting.centres.len(), setting.land)?);
        let square = self.square_side().map(|_| types.len() - 1);
        // It takes the place of the plan's own squares.
        layers.plazas.take_if(|_| square.is_some());
        let taken = [&layers.plazas, &layers.wall_line]
            .into_iter()
            .flatten()
            .fold(setting.avoided.clone(), |all, it| all.or(it));
        let town = layers.roads.without(setting.water).or(&layers.blocks).and(setting.land).without(&taken);
        let placing = Placing {
            types: &types,
            rooms: &[room_in(&town), room_in(&setting.land.without(&taken))],
            roads: &layers.roads.without(setting.water),
            lots: &layers.blocks.and(&town).and(&cells::covered(size, [size.rect().grow(-2)])),
            main_roads: &streets.backbone,
            aims: &town.and(&layers.blocks),
            water: setting.water,
            centres: setting.centres,
            square,
            is_cut: setting.is_cut,
            key: Key::new(layers.seed, Stage::Buildings).with(2900).at(layers.origin),
        };
        let mut placed = placing.run().unwrap_or(packed);
        let closed = cells::covered(size, placed.iter().map(|(_, plot)| plot.rect)).or(setting.reserved);
        for &(kind, plot) in &placed {
            clear(layers, &mut streets.main_roads, plot, &closed, square == Some(kind));
        }
        streets.backbone = streets.backbone.and(&layers.roads);
        placed.sort_by_key(|&(kind, _)| kind);
        if let Some((_, plot)) = placed.pop_if(|last| square == Some(last.0)) {
            layers.plazas.get_or_insert_with(|| BitGrid::new(size)).fill(plot.rect, true);
            layers.blocks.fill(plot.rect, true);
        }
        if !placed.is_empty() {
            let landmarks = placed.iter().map(|&(kind, plot)| types[kind].on(plot, size));
            layers.route.get_or_insert_default().landmarks.extend(landmarks);
        }
        Ok(cells::covered(size, placed.iter().filter(|&&(kind, _)| types[kind].passable).map(|(_, plot)| plot.rect)))
    }
}

/// Leads the streets round a plot, and brings the other layers into line.
fn clear(layers: &mut Layers, main_roads: &mut BitGrid, plot: Plot, closed: &BitGrid, is_ringed: bool) {
    let (old, belt) = (layers.roads.clone(), plot.rect.grow(2));
    // A main road that is cut goes on round the plot, whichever way its other end lies.
    let is_on_main_road = main_roads.count_in(belt) > 0 && old.count_in(plot.rect) > 0;
    make_room(&mut layers.roads, plot, closed, is_ringed);
    let (gone, is_changed) = (old.without(&layers.roads), old != layers.roads);
    layers.blocks = layers.blocks.or(&gone).without(&layers.roads);
    layers.blocks.fill(plot.rect, false);
    layers.passable = layers.roads.clone();
    layers.plazas.iter_mut().for_each(|plazas| *plazas = plazas.and(&layers.blocks));
    if is_changed {
        layers.diagonals.iter_mut().for_each(|diagonals| diagonals.fill(belt, false));
        if is_on_main_road || gone.and(main_roads).any() {
            main_roads.fill(belt, true);
        }
        *main_roads = main_roads.and(&layers.roads);
        for classes in layers.planned_classes.iter_mut() {
            let promoted: Vec<_> = belt.cells().filter(|&it| main_roads.get(it) && !classes.major().get(it)).collect();
            promoted.into_iter().for_each(|cell| classes.set(cell, RoadClass::Main));
        }
    }
}

/// Makes blocks of the plots and the wall, now that the buildings are up, and clears the street before each landmark.
pub(super) fn close_plots(layers: &mut Layers, passable: &BitGrid, wall: Option<BitGrid>) {
    let plots = layers.landmark_cells();
    let wall = wall.unwrap_or_else(|| BitGrid::new(plots.size()));
    // A beach cannot be built on, but it would be a way in.
    let wall =
        layers.wall_line.iter().fold(wall, |wall, line| wall.or(&line.and(&layers.passable))).without(&layers.roads);
    layers.blocks = layers.blocks.or(&plots).or(&wall);
    layers.passable = layers.passable.without(&plots).or(passable).without(&wall);
    let fronts = cells::covered(plots.size(), layers.landmarks().iter().map(|it| it.plot().front()));
    let bare = layers.wall_line.iter().fold(fronts, |cells, line| cells.or(line));
    layers.town.iter_mut().for_each(|town| town.props.retain(|prop| !(prop.is_in_the_way() && bare.get(prop.cell))));
}
