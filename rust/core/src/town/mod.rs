//! Districts, buildings and props.

use crate::error::Result;
use crate::grid::Rect;
use crate::layout::Layers;
use crate::streets::StreetMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TownSettings {}

impl TownSettings {
    pub fn check(&self) -> Result<()> {
        Ok(())
    }

    pub fn check_endless(&self) -> Result<()> {
        self.check()
    }
}

/// Fills `layers.town`. A maze supplies `footprints`, and then buildings stand on those alone.
pub fn build(
    _settings: &TownSettings,
    _layers: &mut Layers,
    _streets: &StreetMap,
    _footprints: Option<&[Rect]>,
) -> Result<()> {
    Ok(())
}
