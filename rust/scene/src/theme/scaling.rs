//! A theme for larger or smaller cells.

use super::lookup::{Lookup, Slots, Style};
use super::slot::Slot;
use glam::{Affine3A, Vec3};

impl Lookup {
    /// The same 3D art, with every length multiplied by `factor`.
    pub fn scaled(&self, factor: f32) -> Self {
        let mut scaled = self.clone();
        scaled.scale *= factor;
        scaled.geometry.cell_size *= factor;
        for style in &mut scaled.styles {
            style.ground_floor_height *= factor;
            style.floor_height *= factor;
            style.scene_height *= factor;
        }
        let Self { roads, grounds, props, landmarks, vehicles, people, styles, .. } = &mut scaled;
        let named = [roads, grounds, props, landmarks, vehicles, people].into_iter().flat_map(slots_in);
        for art in named.chain(styles.iter_mut().flat_map(slots_of_style)).flat_map(Slot::arts_mut) {
            art.transform = Affine3A::from_scale(Vec3::splat(factor)) * art.transform;
            art.form.take();
        }
        scaled
    }
}

fn slots_in(slots: &mut Slots) -> impl Iterator<Item = &mut Slot> {
    slots.0.iter_mut().map(|(_, slot)| slot)
}

fn slots_of_style(style: &mut Style) -> impl Iterator<Item = &mut Slot> {
    let Style { ground_floor, door, upper_floor, cap, roofs, .. } = style;
    [ground_floor, door, upper_floor, cap].into_iter().flatten().chain(slots_in(roofs))
}
