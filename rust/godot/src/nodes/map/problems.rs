//! What is wrong with a map. A game logs each problem once. The editor shows them on the node, so that a dragged
//! slider floods no log.

use crate::runtime::{is_editor, report};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Every chunk of an endless town can have a warning of its own.
const MOST_OF_A_TOPIC: usize = 16;

/// In the order in which the editor shows them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    GenerationError,
    DrawingError,
    SavedLayout,
    SavedChunks,
    /// Only for the editor.
    Advice,
    /// Less is drawn than `region` asks for.
    Partial,
    Generation,
    Steps,
    Collision,
    /// Only for the editor.
    Theme,
}

pub struct Problems {
    class: &'static str,
    messages: RefCell<BTreeMap<Topic, Vec<String>>>,
}

impl Problems {
    pub fn new(class: &'static str) -> Self {
        Self { class, messages: RefCell::default() }
    }

    /// Replaces the messages of a topic, and logs those that are new.
    pub fn set(&self, topic: Topic, messages: impl IntoIterator<Item = impl ToString>) {
        let mut all: Vec<String> = Vec::new();
        for message in messages.into_iter().map(|message| message.to_string()) {
            if all.len() < MOST_OF_A_TOPIC && !all.contains(&message) {
                all.push(message);
            }
        }
        let old = self.messages.borrow_mut().insert(topic, all.clone()).unwrap_or_default();
        for message in all.iter().filter(|message| !old.contains(message) && !is_editor()) {
            match topic {
                Topic::GenerationError | Topic::DrawingError => report::error(self.class, message),
                Topic::Advice | Topic::Theme => {}
                _ => report::warning(self.class, message),
            }
        }
    }

    pub fn add(&self, topic: Topic, messages: impl IntoIterator<Item = String>) {
        let known = self.messages.borrow().get(&topic).cloned().unwrap_or_default();
        self.set(topic, known.into_iter().chain(messages));
    }

    pub fn clear(&self, topic: Topic) {
        self.messages.borrow_mut().remove(&topic);
    }

    pub fn all(&self) -> Vec<String> {
        let all: Vec<String> = self.messages.borrow().values().flatten().cloned().collect();
        all.iter().enumerate().filter(|&(index, it)| !all[..index].contains(it)).map(|(_, it)| it.clone()).collect()
    }
}
