//! Hunt-and-kill: walk at random until stuck, then go on from the first junction next to the maze.

use super::graph::{Exit, StreetGraph};
use crate::grid::rng::Stream;

/// Says for each street whether it is open. The open ones join all junctions without a cycle.
pub fn hunt_and_kill(graph: &StreetGraph, stream: &mut Stream) -> Vec<bool> {
    let count = graph.junction_count();
    let mut open = vec![false; graph.streets.len()];
    if count == 0 {
        return open;
    }
    let mut visited = vec![false; count];
    let mut prey = Prey::new(count);
    let mut here = stream.below(count as u32) as usize;
    loop {
        visited[here] = true;
        prey.remove(here);
        let exits = graph.exits(here);
        exits.iter().for_each(|exit| prey.add_if(exit.to as usize, !visited[exit.to as usize]));
        if let Some(exit) = pick(exits, stream, |exit| !visited[exit.to as usize]) {
            open[exit.street as usize] = true;
            here = exit.to as usize;
        } else if let Some(found) = prey.first() {
            let exit = pick(graph.exits(found), stream, |exit| visited[exit.to as usize]);
            open[exit.expect("prey lies next to the maze").street as usize] = true;
            here = found;
        } else {
            return open;
        }
    }
}

/// One of the `eligible` exits at random. It counts rather than branches, as a branch would be guessed wrong.
#[inline]
fn pick(exits: &[Exit], stream: &mut Stream, eligible: impl Fn(&Exit) -> bool) -> Option<Exit> {
    let winner = stream.below(exits.iter().map(|exit| u32::from(eligible(exit))).sum());
    let (mut seen, mut index) = (0, 0);
    for exit in exits {
        seen += u32::from(eligible(exit));
        index += usize::from(seen <= winner);
    }
    exits.get(index).copied()
}

/// The unvisited junctions next to the maze, kept up to date so that no hunt scans the map.
struct Prey {
    words: Vec<u64>,
    /// No word before this one has a member.
    first_word: usize,
}

impl Prey {
    fn new(count: usize) -> Self {
        Self { words: vec![0; count.div_ceil(64)], first_word: 0 }
    }

    #[inline]
    fn add_if(&mut self, junction: usize, condition: bool) {
        self.words[junction / 64] |= u64::from(condition) << (junction % 64);
        self.first_word = self.first_word.min(junction / 64);
    }

    #[inline]
    fn remove(&mut self, junction: usize) {
        self.words[junction / 64] &= !(1 << (junction % 64));
    }

    fn first(&mut self) -> Option<usize> {
        self.first_word += self.words[self.first_word..].iter().position(|&word| word != 0)?;
        Some(self.first_word * 64 + self.words[self.first_word].trailing_zeros() as usize)
    }
}
