//! The words after a command's name.

use crate::Result;

pub struct Arguments(Vec<String>);

impl Arguments {
    pub fn new(words: impl Iterator<Item = String>) -> Self {
        Self(words.collect())
    }

    /// Takes the flag out and says whether it was there.
    pub fn flag(&mut self, name: &str) -> bool {
        let count = self.0.len();
        self.0.retain(|word| word != name);
        self.0.len() < count
    }

    /// Takes out the first word that is not a flag.
    pub fn word(&mut self) -> Option<String> {
        let index = self.0.iter().position(|word| !word.starts_with("--"))?;
        Some(self.0.remove(index))
    }

    pub fn rest(self) -> Vec<String> {
        self.0
    }

    /// Refuses whatever was not taken.
    pub fn finish(self) -> Result {
        match self.0.first() {
            Some(word) => Err(format!("unexpected `{word}`. See `cargo xtask help`.").into()),
            None => Ok(()),
        }
    }
}
