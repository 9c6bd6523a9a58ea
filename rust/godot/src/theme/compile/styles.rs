//! Reads a building style, and measures how its floors stack.

use super::{Compiler, Naming, not_negative, strings};
use crate::runtime::convert::tint;
use crate::theme::building_style::CityBuildingStyle;
use crate::theme::models;
use city_generator_core::Size;
use city_generator_scene::geometry::Geometry;
use city_generator_scene::theme::{Art, Shape, Slot, Style};
use godot::prelude::*;

impl Compiler {
    /// `None` if it has no art for this space.
    pub(super) fn style(&mut self, style: &CityBuildingStyle) -> Result<Option<Style>, String> {
        let mut slot =
            |list, pieces| Ok::<_, String>(self.slots(list, &pieces, Naming::Ignored)?.0.pop().map(|it| it.1));
        let ground_floor = slot("ground_floors", style.ground_floors.get())?;
        let door = slot("doors", style.doors.get())?;
        let upper_floor = slot("upper_floors", style.upper_floors.get())?;
        if upper_floor.iter().flat_map(Slot::arts).any(|art| matches!(art.shape, Shape::Scene(_))) {
            return Err("upper_floors has a scene that would add nodes for every floor. Use a picture, a mesh or \
                        a scene of meshes alone, or make the whole building the style's scene."
                .into());
        }
        let mut roofs = self.slots("roofs", &style.roofs.get(), Naming::Default(""))?;
        let cap = roofs.position(&["none"]).map(|index| roofs.0.remove(index).1);
        let scene = style.scene.get();
        let content = scene.as_ref().map(models::inspect).transpose().map_err(|it| format!("scene: it {it}"))?;
        let scene = scene.as_ref().zip(content).filter(|(_, content)| content.space == self.space);
        let next = upper_floor.as_ref().or(roofs.iter().next()).or(cap.as_ref());
        let height = |name, given, slot: &Option<Slot>| {
            let measured = || slot.as_ref().map_or(0.0, |slot| self.height(slot, next.unwrap_or(slot)));
            not_negative(name, given).map(|given| if given > 0.0 { given } else { measured() })
        };
        let style = Style {
            types: strings(&style.types.get()),
            footprint: match style.footprint.get() {
                Vector2i::ZERO => None,
                Vector2i { x: x @ 1.., y: y @ 1.. } => Some(Size::new(x, y)),
                other => return Err(format!("footprint is {other}, but it must be (0, 0) or at least (1, 1).")),
            },
            weight: not_negative("weight", style.weight.get())?,
            ground_floor_height: height("ground_floor_height", style.ground_floor_height.get(), &ground_floor)?,
            floor_height: height("floor_height", style.floor_height.get(), &upper_floor)?,
            scene_height: scene.as_ref().map_or(0.0, |(_, content)| models::bounds(&content.meshes).end().y),
            scene: scene.map(|(scene, content)| models::scene_index(scene, &content, &mut self.resources)),
            tints: style.tints.get().as_slice().iter().copied().map(tint).collect(),
            roof_tints: style.roof_tints.get().as_slice().iter().copied().map(tint).collect(),
            ground_floor,
            door,
            upper_floor,
            roofs,
            cap,
        };
        let has_art = style.scene.is_some() || style.ground_floor.is_some() || !style.roofs.0.is_empty();
        Ok((has_art && style.weight > 0.0).then_some(style))
    }

    /// How high `next` must begin to sit on `floor`. The lowest variant counts, since awnings and signs stick out.
    fn height(&self, floor: &Slot, next: &Slot) -> f32 {
        let Geometry { cell_size, isometric } = self.geometry;
        let next_width = next.arts().iter().filter_map(Art::picture).map(|picture| picture.size.x).reduce(f32::min);
        let heights = floor.arts().iter().map(|art| match &art.shape {
            // The top of the picture is a diamond, which the next part covers.
            Shape::Picture(picture) if isometric => {
                picture.size.y - next_width.unwrap_or(0.0) * cell_size.y / cell_size.x
            }
            _ => art.top().unwrap_or(0.0),
        });
        heights.reduce(f32::min).unwrap_or(0.0).max(0.0)
    }
}
