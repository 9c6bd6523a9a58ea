//! What the user can say about a maze.

use crate::error::{Error, Result, check_ratio, check_weight};
use crate::generate::terrain::settings::check_glyph;
use crate::layout::CrossingKind;
use crate::layout::terrain::TerrainKind;
use crate::names::{check_name_length, is_blank, same_name};

/// The most kinds of feature, and of barricade.
pub const MAX_KINDS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct MazeSettings {
    /// The share of the closed streets that is opened again.
    pub loop_ratio: f32,
    /// The share of the lots that becomes features.
    pub feature_ratio: f32,
    /// The share of the closed streets that is removed, among those that may be.
    pub removal_ratio: f32,
    pub feature_types: Vec<FeatureType>,
    pub barricade_names: Vec<String>,
    pub sewer: bool,
}

/// Something that lots can become, such as a lake.
#[derive(Clone, Debug, PartialEq)]
pub struct FeatureType {
    pub name: String,
    pub weight: f32,
    pub glyph: char,
    pub color: [u8; 4],
    /// Each crossing is one of these.
    pub crossings: Vec<CrossingKind>,
}

impl Default for MazeSettings {
    fn default() -> Self {
        let feature = |name: &str, glyph, color, crossings: &[CrossingKind]| FeatureType {
            name: name.into(),
            weight: 1.0,
            glyph,
            color,
            crossings: crossings.into(),
        };
        Self {
            loop_ratio: 0.0,
            feature_ratio: 0.15,
            removal_ratio: 0.4,
            feature_types: vec![
                feature("forest", '^', [46, 110, 62, 255], &[CrossingKind::Path]),
                feature("lake", '~', [70, 140, 200, 255], &[CrossingKind::Bridge, CrossingKind::Ferry]),
                feature("mountain", '%', [122, 104, 90, 255], &[CrossingKind::Tunnel]),
            ],
            barricade_names: ["fire", "rubble", "wreck"].map(String::from).into(),
            sewer: false,
        }
    }
}

impl MazeSettings {
    pub fn check(&self) -> Result<()> {
        check_ratio("loop_ratio", self.loop_ratio)?;
        check_ratio("feature_ratio", self.feature_ratio)?;
        check_ratio("removal_ratio", self.removal_ratio)?;
        self.check_feature_types()?;
        let count = self.barricade_names.len();
        if !(1..=MAX_KINDS).contains(&count) {
            return Err(Error::new(format!("barricade_kinds has {count} entries, but needs 1 to {MAX_KINDS}.")));
        }
        self.barricade_names.iter().enumerate().try_for_each(|(index, name)| {
            if is_blank(name) {
                return Err(Error::new(format!("barricade_kinds[{index}] is empty. Name it or remove it.")));
            }
            check_name_length(format_args!("barricade_kinds[{index}]"), name)
        })
    }

    fn check_feature_types(&self) -> Result<()> {
        let types = &self.feature_types;
        if types.len() > MAX_KINDS {
            return Err(Error::new(format!("feature_types has {} entries, but may have {MAX_KINDS}.", types.len())));
        }
        for (index, feature) in types.iter().enumerate() {
            feature.check().map_err(|error| error.within(format!("feature_types[{index}]")))?;
            if let Some(first) = types[..index].iter().position(|other| same_name(&other.name, &feature.name)) {
                return Err(Error::new(format!(
                    "feature_types[{index}] and feature_types[{first}] are both named \"{}\". Rename one.",
                    feature.name
                )));
            }
        }
        if self.feature_ratio > 0.0 && types.iter().all(|feature| feature.weight == 0.0) {
            return Err(Error::new("feature_types has no entry with a weight. Add one, or set feature_ratio to 0."));
        }
        Ok(())
    }

    /// What the maze adds to the city's terrain: the features, then the grass around them.
    pub fn terrain_kinds(&self) -> impl Iterator<Item = TerrainKind> {
        let features =
            self.feature_types.iter().map(|feature| TerrainKind::closed(&feature.name, feature.glyph, feature.color));
        features.chain([TerrainKind::closed("grass", ',', [128, 176, 96, 255])])
    }
}

impl FeatureType {
    fn check(&self) -> Result<()> {
        if is_blank(&self.name) {
            return Err(Error::new("name is empty, but a theme needs one to draw the feature."));
        }
        check_name_length("name", &self.name)?;
        check_weight("weight", self.weight)?;
        check_glyph(&self.glyph.to_string())?;
        if self.crossings.is_empty() {
            return Err(Error::new("crossings is empty, but the maze needs a way through. Choose at least one."));
        }
        Ok(())
    }
}
