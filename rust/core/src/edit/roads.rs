//! Drawing, erasing and closing roads.

use super::draft::Draft;
use super::refusal::at;
use super::town_changes::doorstep;
use super::{Cause, Edit, Outcome, Refusal, network};
use crate::grid::{BitGrid, Point, cells};
use crate::layout::RoadStyle;
use crate::layout::terrain::TerrainKind;
use crate::layout::town::{Building, NO_DISTRICT};

impl Edit {
    /// Makes `cells` road, and removes the buildings in their way. Over water, a forest or a mountain the road is a
    /// crossing. Fails if a cell is outside the map or locked, or if the new road would not join the others.
    pub fn add_road(&mut self, cells: &[Point]) -> Outcome {
        let added = self.gather(cells)?.without(&self.draft.layers.roads);
        if !added.any() {
            return Ok(());
        }
        self.check_road_change(&added)?;
        self.check_gates(&added)?;
        let near = self.draft.buildings_in(cells::window(&added, 1));
        let (in_the_way, mut others): (Vec<_>, Vec<_>) = near.into_iter().partition(|it| added.count_in(it.rect) > 0);
        self.check_buildings_unlocked(&in_the_way)?;
        self.check_landmarks_unlocked(&added)?;
        if let Some(cell) = self.keep_connected.then(|| network::stray_cell(&self.draft.layers.roads, &added)).flatten()
        {
            let message = format!("the road at {} would not join the other roads. Start it beside one.", at(cell));
            return Err(Refusal::new(Cause::Disconnected, message));
        }
        self.draft.demolish(&in_the_way);
        self.draft.remove_landmarks(&added);
        self.draft.pave(&added);
        others.retain(|building| !self.is_locked(building.rect));
        self.draft.give_doors(&others);
        self.follow_roads(&added);
        Ok(())
    }

    /// Takes the road off `cells`. A door that faced it moves to another street, and with `keep_connected` a building
    /// that touches none is removed. Fails if a cell is outside the map or locked, or if a road would be cut off.
    pub fn remove_road(&mut self, cells: &[Point]) -> Outcome {
        let removed = self.gather(cells)?.and(&self.draft.layers.roads);
        if !removed.any() {
            return Ok(());
        }
        self.check_road_change(&removed)?;
        let mut stranded = self.draft.buildings_in(cells::window(&removed, 1));
        stranded.retain(|building| doorstep(building).is_some_and(|cell| removed.get(cell)));
        self.check_buildings_unlocked(&stranded)?;
        if self.keep_connected {
            self.check_still_connected(&removed)?;
        }
        self.draft.unpave(&removed);
        let streets = self.draft.streets();
        let rehoused = stranded.iter().map(|&it| self.draft.with_best_door(it, &streets));
        let (kept, lost): (Vec<_>, Vec<_>) = rehoused.partition(|it| it.facing.is_some() || !self.keep_connected);
        self.draft.demolish(&lost);
        self.draft.replace(&kept);
        self.follow_roads(&removed);
        Ok(())
    }

    /// Opens or closes `cells` to walkers. In a maze a closed road gets a barricade. The roads stay what they are, so
    /// this may cut off a way. Fails if a cell is outside the map or locked.
    pub fn set_passable(&mut self, cells: &[Point], passable: bool) -> Outcome {
        let (cells, layers) = (self.gather(cells)?, &self.draft.layers);
        let flipped = if passable { cells.without(&layers.passable) } else { cells.and(&layers.passable) };
        let roads = flipped.and(&layers.roads);
        if let Some(cell) = flipped.without(&roads).cells().find(|&cell| passable && layers.is_on_wall_line(cell)) {
            let message = format!("cell {} is part of the town's wall. Add a road there to get a gate.", at(cell));
            return Err(Refusal::new(Cause::Occupied, message));
        }
        self.check_unlocked(&flipped)?;
        // A town cannot choose where its gates lie, so one on a seam can be shut too.
        self.check_road_change(&layers.wall_line.iter().fold(roads.clone(), |roads, line| roads.without(line)))?;
        self.draft.layers.passable = self.draft.layers.passable.combine(&flipped, |old, flip| old ^ flip);
        self.draft.note_change(cells::bounds(&flipped));
        if roads.any() {
            if !passable {
                self.draft.barricade(&roads);
            }
            let with_manholes = roads.or(&self.draft.tidy_maze());
            self.draft.refurnish(&with_manholes, None);
        }
        Ok(())
    }

    /// Brings the maze and the props up to date after the road on `changed` has come or gone.
    fn follow_roads(&mut self, changed: &BitGrid) {
        let reshaped = changed.grown().and(&self.draft.layers.roads).or(changed);
        let with_manholes = reshaped.or(&self.draft.tidy_maze());
        self.draft.refurnish(&with_manholes, None);
        self.follow_parks(&reshaped);
    }

    fn check_road_change(&self, cells: &BitGrid) -> Outcome {
        self.check_unlocked(cells)?;
        cells.and(&self.draft.seam()).cells().next().map_or(Ok(()), |cell| {
            let message = format!(
                "cell {} is on the edge of the chunk, where the roads must match the next chunk. Stay one cell inside.",
                at(cell)
            );
            Err(Refusal::new(Cause::Locked, message))
        })
    }

    /// A road through the wall gets a gate. One along it would pull it down.
    fn check_gates(&self, added: &BitGrid) -> Outcome {
        let Some(line) = &self.draft.layers.wall_line else { return Ok(()) };
        let gates = self.draft.layers.roads.or(added).and(line);
        gates.and(&gates.map_around(|at| at.north | at.east | at.south | at.west)).and(added).cells().next().map_or(
            Ok(()),
            |cell| {
                let message =
                    format!("the road at {} would run along the town's wall. Cross it, one cell wide.", at(cell));
                Err(Refusal::new(Cause::Occupied, message))
            },
        )
    }

    fn check_still_connected(&self, removed: &BitGrid) -> Outcome {
        let layers = &self.draft.layers;
        let mut landmarks = layers.landmarks().iter();
        let message = if let Some(landmark) = landmarks.find(|it| removed.get(it.plot().entrance())) {
            format!("the road at {} leads to the {}. Remove that first.", at(landmark.plot().entrance()), landmark.name)
        } else if let Some(cell) = network::cut_off_cell(&layers.roads, removed) {
            format!("the road at {} would be cut off. Remove it too, or draw another way to it first.", at(cell))
        } else {
            return Ok(());
        };
        Err(Refusal::new(Cause::Disconnected, message))
    }
}

impl Draft {
    /// Makes road of `cells`, which are no road and have no building.
    pub fn pave(&mut self, cells: &BitGrid) {
        self.cross_terrain(&cells.without(&self.layers.blocks));
        self.clear_blocks(cells);
        self.layers.roads = self.layers.roads.or(cells);
        self.layers.passable = self.layers.passable.or(cells);
        self.note_roads_changed(cells);
    }

    /// Takes the road off `cells`. In a city they become block, unless the ground is unfit for that.
    pub fn unpave(&mut self, cells: &BitGrid) {
        let (is_city, crossed) = (self.layers.road_style == RoadStyle::Street, self.crossed());
        // In a country only the roads outside the towns have terrain beneath them.
        let takes_blocks = |kind: &TerrainKind| kind.buildable && !self.layers.is_country();
        let is_town = |cell: Point| self.layers.is_on_wall_line(cell) || self.ground_at(cell).is_none_or(takes_blocks);
        let is_fit = |&cell: &Point| is_city && !crossed.get(cell) && is_town(cell);
        let blocks = cells::listed(self.size(), cells.cells().filter(is_fit));
        self.layers.roads = self.layers.roads.without(cells);
        self.layers.passable = self.layers.passable.without(cells);
        self.layers.blocks = self.layers.blocks.or(&blocks);
        self.uncover_terrain(&cells.without(&blocks));
        self.regroup_crossings(&cells.and(&crossed), Vec::new());
        self.extend_districts(&blocks.and(&self.land()));
        self.open_yards(&blocks);
        self.town.iter_mut().for_each(|town| town.strip(cells));
        self.layers.route.iter_mut().for_each(|route| route.exits.retain(|&(_, cell)| !cells.get(cell)));
        self.note_roads_changed(cells);
    }

    /// Takes `cells` out of their blocks, with all that only a block cell can be.
    pub fn clear_blocks(&mut self, cells: &BitGrid) {
        self.layers.blocks = self.layers.blocks.without(cells);
        if let Some(maze) = &mut self.layers.maze {
            maze.alleys = maze.alleys.without(cells);
        }
        if let Some(town) = &mut self.town {
            town.own.parks = town.own.parks.without(cells);
            cells.cells().for_each(|cell| town.own.districts[cells.size().index(cell)] = NO_DISTRICT);
            town.strip(cells);
        }
    }

    fn note_roads_changed(&mut self, cells: &BitGrid) {
        self.layers.tidy();
        if cells.any() {
            // The neighbours' road masks change too.
            self.note_change(cells::window(cells, 1));
        }
    }

    /// Gives a door to those of `buildings` that have none and now touch a street.
    pub fn give_doors(&mut self, buildings: &[Building]) {
        let streets = self.streets();
        let doorless = buildings.iter().filter(|building| building.facing.is_none());
        let opened = doorless.map(|&building| self.with_best_door(building, &streets));
        self.replace(&opened.filter(|building| building.facing.is_some()).collect::<Vec<_>>());
    }
}
