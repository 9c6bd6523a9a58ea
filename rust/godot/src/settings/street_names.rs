//! The words from which a generator's roads are named.

use crate::runtime::convert::strings;
use crate::runtime::setting::Setting;
use city_generator_core::Result;
use city_generator_core::layout::Wording;
use godot::prelude::*;
use std::sync::Arc;

/// Street names and addresses in your own language.
///
/// Assign it to the `street_names` of a generator. Its layouts, their chunks and their street signs then use your
/// words. It changes no road and no building.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CityStreetNames {
    /// Up to 10,000 words that roads are named after, such as "Oak". Leave it empty for the English words.
    #[export]
    #[var(set)]
    name_words: Setting<PackedStringArray>,
    /// The forms of the names, such as "Rue %s". A word replaces `%s`. Leave it empty for the English forms.
    #[export]
    #[var(set)]
    name_patterns: Setting<PackedStringArray>,
    /// If true, an address is "12 Oak Street". If false, it is "Oak Street 12".
    #[export]
    #[var(set)]
    #[init(val = Setting::new(true))]
    number_first: Setting<bool>,
    base: Base<Resource>,
}

notifying_setters!(CityStreetNames {
    set_name_words(name_words: PackedStringArray),
    set_name_patterns(name_patterns: PackedStringArray),
    set_number_first(number_first: bool),
});

impl CityStreetNames {
    pub fn to_wording(&self) -> Result<Arc<Wording>> {
        let english = Wording::english();
        let or = |own: PackedStringArray, usual: &[String]| if own.is_empty() { usual.to_vec() } else { strings(&own) };
        let (words, patterns) =
            (or(self.name_words.get(), english.words()), or(self.name_patterns.get(), english.patterns()));
        Wording::new(words, patterns, self.number_first.get()).map(Arc::new)
    }
}
