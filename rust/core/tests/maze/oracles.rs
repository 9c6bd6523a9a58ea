//! Slow, obvious checks of everything that a maze promises.

use city_generator_core::generate::maze::MazeSettings;
use city_generator_core::layout::maze::{Maze, WallKind};
use city_generator_core::{BitGrid, Cell, Layers, Point, Rect, Size};
use std::collections::{HashSet, VecDeque};

/// The steps from `start` to every cell that `open` allows.
pub fn distances(size: Size, start: Point, open: impl Fn(Point) -> bool) -> Vec<Option<usize>> {
    let mut steps = vec![None; size.area()];
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, step)) = queue.pop_front() {
        if size.contains(cell) && open(cell) && steps[size.index(cell)].is_none() {
            steps[size.index(cell)] = Some(step);
            queue.extend(cell.neighbours().map(|next| (next, step + 1)));
        }
    }
    steps
}

pub fn is_connected(cells: &BitGrid) -> bool {
    let reached = |first| distances(cells.size(), first, |cell| cells.get(cell)).iter().flatten().count();
    cells.cells().next().is_some_and(|first| reached(first) == cells.count())
}

/// The independent cycles among connected cells.
pub fn cycles(cells: &BitGrid) -> usize {
    let link_ends: usize =
        cells.cells().map(|cell| cell.neighbours().iter().filter(|&&next| cells.get(next)).count()).sum();
    link_ends / 2 + 1 - cells.count()
}

/// The top left cells of the 2×2 squares that show one of the `patterns`, in reading order.
fn squares(cells: &BitGrid, patterns: &[[bool; 4]]) -> Vec<Point> {
    let pattern = |at: Point| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| cells.get(at + Point::new(x, y)));
    cells.size().rect().cells().filter(|&at| patterns.contains(&pattern(at))).collect()
}

pub fn is_single(roads: &BitGrid) -> bool {
    squares(roads, &[[true; 4]]).is_empty()
}

pub fn diagonal_gaps(cells: &BitGrid) -> Vec<Point> {
    squares(cells, &[[true, false, false, true], [false, true, true, false]])
}

macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            return Err(format!($($fault)*));
        }
    };
}

type Verdict = Result<(), String>;

/// Compares a maze `city` with the `plain` one of the same seed.
pub fn verify(settings: &MazeSettings, plain: &Layers, city: &Layers, case: impl std::fmt::Debug) {
    let maze = city.maze.as_ref().expect("a maze");
    let verdict = network(settings, plain, city)
        .and_then(|()| walls(city, maze))
        .and_then(|()| ground(plain, city, maze))
        .and_then(|()| route(city, maze))
        .and_then(|()| sewer(settings, city, maze))
        .and_then(|()| maze.check(city.size()).map_err(|error| error.to_string()));
    if let Err(fault) = verdict {
        panic!("{fault}\n{case:?}\n{}\n\n{}", plain.to_text(), city.to_text());
    }
}

fn network(settings: &MazeSettings, plain: &Layers, city: &Layers) -> Verdict {
    require!(is_connected(&plain.roads), "the streets were not one piece to begin with");
    require!(is_connected(&city.passable), "the passable cells are not one piece");
    require!(is_connected(&city.roads), "the roads are not one piece");
    require!(!city.roads.without(&plain.roads).any(), "the maze added road");
    require!(!city.passable.without(&city.roads).any(), "a passable cell is no road");
    require!(!city.roads.and(&city.blocks).any(), "a cell is both road and block");
    if settings.loop_ratio == 0.0 && is_single(&plain.roads) {
        require!(cycles(&city.passable) == 0, "the passable cells have a cycle");
    }
    let before = diagonal_gaps(&plain.roads);
    let new: Vec<_> = diagonal_gaps(&city.passable).into_iter().filter(|gap| !before.contains(gap)).collect();
    require!(new.is_empty(), "diagonal gaps at {new:?}");
    Ok(())
}

fn walls(city: &Layers, maze: &Maze) -> Verdict {
    let barricaded: HashSet<_> = maze.barricades.iter().map(|barricade| barricade.cell).collect();
    require!(barricaded.len() == maze.barricades.len(), "a barricade is listed twice");
    require!(barricaded == city.roads.without(&city.passable).cells().collect(), "the list of barricades is wrong");
    for wall in &maze.walls {
        let (street, cells) = (wall.street, wall.street.rect.cells());
        let all = |kind| cells.clone().all(|cell| city.cell(cell) == kind);
        let holds = match wall.kind {
            WallKind::Barricade => {
                let spanned = street.part(street.middle(), 1).cells().all(|cell| barricaded.contains(&cell));
                let gapless = street.flanks(street.middle()).iter().all(|&cell| !city.passable.get(cell));
                all(Cell::Road) && spanned && gapless
            }
            WallKind::Alley => all(Cell::Block) && cells.clone().all(|cell| maze.alleys.get(cell)),
            WallKind::BuiltOver => all(Cell::Block) && cells.clone().all(|cell| !maze.alleys.get(cell)),
            WallKind::Feature => all(Cell::Terrain) && cells.clone().all(|cell| maze.swallowed.get(cell)),
        };
        require!(holds, "{wall:?} does not match the map");
    }
    Ok(())
}

fn ground(plain: &Layers, city: &Layers, maze: &Maze) -> Verdict {
    require!(city.crossings.starts_with(&plain.crossings), "a bridge is gone");
    for &cell in plain.crossings.iter().flat_map(|crossing| &crossing.cells) {
        require!(city.roads.get(cell), "the bridge at {cell:?} was removed");
    }
    let crossed: HashSet<_> =
        city.crossings[plain.crossings.len()..].iter().flat_map(|way| way.cells.clone()).collect();
    for cell in city.size().rect().cells() {
        let (was, is) = (plain.cell(cell), city.cell(cell));
        if was == Cell::Terrain {
            require!(is == was && city.terrain_at(cell) == plain.terrain_at(cell), "terrain at {cell:?} changed");
            let kept = |next: &Point| city.roads.get(*next) == plain.roads.get(*next);
            require!(cell.neighbours().iter().all(kept), "the terrain at {cell:?} lost its road");
        } else if is == Cell::Terrain {
            require!(city.terrain_at(cell).is_some(), "the feature at {cell:?} has no terrain");
            require!(maze.swallowed.get(cell) == (was == Cell::Road), "the street at {cell:?} is not remembered");
        } else if crossed.contains(&cell) {
            require!(city.passable.get(cell) && maze.swallowed.get(cell), "the crossing at {cell:?} is closed");
            require!(city.terrain_at(cell).is_some(), "nothing lies beneath the crossing at {cell:?}");
        } else {
            require!(city.terrain_at(cell) == plain.terrain_at(cell), "{cell:?} has terrain but is no crossing");
        }
    }
    Ok(())
}

fn route(city: &Layers, maze: &Maze) -> Verdict {
    let steps = distances(city.size(), maze.start, |cell| city.passable.get(cell));
    let longest = steps.iter().copied().max().flatten();
    require!(longest.is_some() && steps[city.size().index(maze.goal)] == longest, "the goal is not the farthest cell");
    let route = city.maze_route();
    require!(Some(route.len() - 1) == longest, "the route is not the shortest");
    require!(route[0] == maze.start && route[route.len() - 1] == maze.goal, "the route has the wrong ends");
    let walkable = |step: &[Point]| step[0].manhattan_distance(step[1]) == 1 && city.passable.get(step[1]);
    require!(route.windows(2).all(walkable), "the route cannot be walked");
    Ok(())
}

fn sewer(settings: &MazeSettings, city: &Layers, maze: &Maze) -> Verdict {
    require!(city.sewer().is_some() == settings.sewer, "the sewer does not follow its setting");
    let Some(sewer) = city.sewer() else { return Ok(()) };
    require!(sewer.size() == city.size() && is_connected(&sewer.passable), "the sewer is not one piece");
    require!(maze.manholes.len() >= 2, "the sewer leads nowhere");
    let meets = |&cell: &Point| city.passable.get(cell) && sewer.passable.get(cell);
    require!(maze.manholes.iter().all(meets), "a manhole does not join street and sewer");
    Ok(())
}

/// Buildings stand apart on blocks, beside a passable cell, and none has cells on both sides of a wall.
pub fn verify_footprints(city: &Layers, footprints: &[Rect]) {
    let (maze, size) = (city.maze.as_ref().expect("a maze"), city.size());
    let mut owners = vec![None; size.area()];
    for rect in footprints {
        assert!(rect.cells().any(|cell| city.passable.sides(cell) != 0), "no street reaches {rect:?}");
        for cell in rect.cells() {
            assert!(city.blocks.get(cell) && !maze.alleys.get(cell), "{rect:?} is off its lot");
            assert_eq!(owners[size.index(cell)].replace(rect), None, "{rect:?} overlaps");
        }
    }
    let owner = |cell| if size.contains(cell) { owners[size.index(cell)] } else { None };
    for wall in &maze.walls {
        let (along, [from, to]) = (wall.street.direction(), wall.street.wall_line());
        let across = if wall.street.runs_east { Point::new(0, 1) } else { Point::new(1, 0) };
        let mut cell = from - across;
        while cell != to + across {
            let behind = owner(cell.step(along.opposite()));
            assert!(behind.is_none() || behind != owner(cell), "{behind:?} crosses {wall:?}");
            cell = cell + across;
        }
    }
}
