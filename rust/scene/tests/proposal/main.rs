//! Proposing a theme from art whose right reading is known, because the tests drew it.

mod drawn;
mod looks;
mod names;

use city_generator_scene::proposal::{Candidate, Look, Meaning, Proposal};

fn candidate(name: &str, look: Look) -> Candidate {
    Candidate { name: name.into(), group: String::new(), look }
}

/// The index and the mask of each chosen street.
fn streets(proposal: &Proposal) -> Vec<(usize, u8)> {
    let street = |(index, meaning): &(usize, Meaning)| match meaning {
        Meaning::Road { name: "street", mask } => Some((*index, *mask)),
        _ => None,
    };
    let mut streets = Vec::from_iter(proposal.pieces.iter().filter_map(street));
    streets.sort();
    streets
}

fn ground(proposal: &Proposal, name: &str) -> Option<usize> {
    proposal.pieces.iter().find(|(_, meaning)| *meaning == Meaning::Ground(name.into())).map(|piece| piece.0)
}
