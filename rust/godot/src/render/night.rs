//! One map's own copies of the materials that take part in the night, and the lights that do.
//!
//! Instance uniforms would need no copies, but the Compatibility renderer has room for only a few hundred nodes with
//! them, and a global uniform would be one for all maps.

use super::space::NodeId;
use crate::runtime::convert::stored_properties;
use godot::classes::{
    BaseMaterial3D, GeometryInstance3D, Light3D, Material, Mesh, MeshInstance3D, MultiMeshInstance3D, ShaderMaterial,
};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The uniform by which a shader takes part, and the metadata by which a material or a light does.
const MARK: &str = "city_night";

#[derive(Default)]
pub struct Night {
    value: Cell<f32>,
    /// The share of their colour that the shaders give up under too bright a sun.
    lost_color: Cell<f32>,
    uniforms: RefCell<BTreeMap<&'static str, Variant>>,
    /// By the id of the original.
    materials: RefCell<HashMap<InstanceId, OwnMaterial>>,
    /// Copies of meshes with several surfaces, since a batch can override only all of them at once.
    meshes: RefCell<HashMap<InstanceId, Gd<Mesh>>>,
    /// The ids of the theme's meshes that need nothing by day. A map has thousands of batches of them.
    plain_art: RefCell<HashSet<u64>>,
    /// Whether a shader has the uniform.
    shaders: RefCell<HashMap<InstanceId, bool>>,
    /// With their energy at full night.
    lights: RefCell<Vec<(NodeId, f32)>>,
}

struct OwnMaterial {
    copy: Gd<Material>,
    /// Of a standard material at full night.
    emission: f32,
}

impl Night {
    pub fn value(&self) -> f32 {
        self.value.get()
    }

    /// `drawn` holds all that the map has drawn.
    pub fn set_value(&self, value: f32, drawn: &[Gd<Node>]) {
        let had_stand_ins = self.has_stand_ins();
        self.value.set(value);
        self.materials.borrow().values().for_each(|own| self.update(own));
        self.lights.borrow_mut().retain(|&(light, energy)| light.get().map(|it| self.dim(it.cast(), energy)).is_some());
        self.swap_stand_ins(had_stand_ins, drawn);
    }

    /// Multiplies the colours of the addon's own shaders.
    pub fn set_dimming(&self, dimming: f32, drawn: &[Gd<Node>]) {
        let had_stand_ins = self.has_stand_ins();
        if self.lost_color.replace(1.0 - dimming) != 1.0 - dimming {
            self.set_uniform("city_dimming", dimming.to_variant());
            self.swap_stand_ins(had_stand_ins, drawn);
        }
    }

    fn has_stand_ins(&self) -> bool {
        self.value() > 0.0 || self.lost_color.get() > 0.0
    }

    fn swap_stand_ins(&self, had_stand_ins: bool, drawn: &[Gd<Node>]) {
        for drawn in drawn.iter().filter(|_| had_stand_ins != self.has_stand_ins()) {
            visit(drawn, &|node| _ = node.clone().try_cast().map(|node| self.swap_stand_in(node)));
        }
    }

    /// Gives a value to every shader that takes part, now and later.
    pub fn set_uniform(&self, name: &'static str, value: Variant) {
        if self.uniforms.borrow_mut().insert(name, value.clone()).as_ref() != Some(&value) {
            self.materials.borrow().values().for_each(|own| self.update(own));
        }
    }

    pub fn has_materials(&self) -> bool {
        !self.materials.borrow().is_empty()
    }

    /// Takes over what has changed in the originals, which send no signal for it.
    pub fn copy_again(&self) {
        self.plain_art.take();
        for (&id, own) in self.materials.borrow_mut().iter_mut() {
            let Ok(original) = Gd::<Material>::try_from_instance_id(id) else { continue };
            for name in stored_properties(&original.clone().upcast()) {
                let value = original.get(&name);
                if own.copy.get(&name) != value && !is_driven(&name.to_string()) {
                    own.copy.set(&name, &value);
                }
            }
            own.emission = emission_of(&original);
            self.update(own);
        }
    }

    /// Makes a new node and its children follow this map's night.
    pub fn adopt(&self, node: &Gd<Node>) {
        visit(node, &|node| match node.clone().try_cast::<GeometryInstance3D>() {
            Ok(geometry) => _ = self.adopt_geometry(geometry),
            Err(other) => _ = other.try_cast().map(|light| self.adopt_light(light)),
        });
    }

    /// The same for a batch of the mesh that has the id `art`.
    pub fn adopt_batch(&self, batch: &Gd<Node>, art: u64) {
        if self.has_stand_ins() || !self.plain_art.borrow().contains(&art) {
            let has_changed = self.adopt_geometry(batch.clone().cast());
            self.plain_art.borrow_mut().extend((!has_changed).then_some(art));
        }
    }

    fn adopt_light(&self, light: Gd<Light3D>) {
        if light.has_meta(MARK) && light.get_meta(MARK).booleanize() {
            let mut lights = self.lights.borrow_mut();
            if lights.len() == lights.capacity() {
                lights.retain(|(known, _)| known.get().is_some());
            }
            let energy = light.get("light_energy").try_to().unwrap_or(1.0);
            lights.push((NodeId::of(&light.clone().upcast()), energy));
            self.dim(light, energy);
        }
    }

    fn dim(&self, mut light: Gd<Light3D>, energy: f32) {
        light.set("light_energy", &(energy * self.value()).to_variant());
        light.set_visible(self.value() > 0.0);
    }

    /// Whether any of its own materials takes part.
    fn adopt_geometry(&self, mut node: Gd<GeometryInstance3D>) -> bool {
        if let Some(material) = node.get_material_override() {
            return self.own(&material).inspect(|own| node.set_material_override(own)).is_some();
        }
        let Some(mesh) = mesh_of(&node) else { return false };
        let single = node.clone().try_cast::<MeshInstance3D>().ok();
        let material =
            |at| single.as_ref().map_or_else(|| mesh.surface_get_material(at), |it| it.get_active_material(at));
        let own: Vec<_> = (0..mesh.get_surface_count()).map(|surface| self.own(&material(surface)?)).collect();
        let takes_part = own.iter().any(Option::is_some);
        match (single, &own[..]) {
            _ if !takes_part => {}
            (Some(mut single), _) => {
                changed(&own).for_each(|(surface, own)| single.set_surface_override_material(surface, own));
            }
            (None, [Some(only)]) => node.set_material_override(only),
            (None, _) => {
                let batch = node.clone().cast::<MultiMeshInstance3D>().get_multimesh();
                batch.into_iter().for_each(|mut batch| batch.set_mesh(&self.own_mesh(&mesh, &own)));
            }
        }
        if self.has_stand_ins() {
            self.swap_stand_in(node);
        }
        takes_part
    }

    /// A material whose metadata is another material gives way to that one while it is dark or dimmed.
    fn swap_stand_in(&self, mut node: Gd<GeometryInstance3D>) {
        let material =
            mesh_of(&node).filter(|it| it.get_surface_count() == 1).and_then(|it| it.surface_get_material(0));
        let stand_in = material.filter(|it| it.has_meta(MARK)).and_then(|it| it.get_meta(MARK).try_to().ok());
        let Some(stand_in) = stand_in.map(|it: Gd<Material>| self.own(&it).unwrap_or(it)) else { return };
        match node.get_material_override() {
            None if self.has_stand_ins() => node.set_material_override(&stand_in),
            Some(own) if !self.has_stand_ins() && own == stand_in => node.set_material_override(Gd::null_arg()),
            _ => {}
        }
    }

    fn own_mesh(&self, mesh: &Gd<Mesh>, materials: &[Option<Gd<Material>>]) -> Gd<Mesh> {
        let mut meshes = self.meshes.borrow_mut();
        forget_freed(&mut meshes);
        let copy = meshes.entry(mesh.instance_id()).or_insert_with(|| {
            let mut copy = mesh.duplicate_resource();
            changed(materials).for_each(|(surface, own)| copy.surface_set_material(surface, own));
            copy
        });
        copy.clone()
    }

    /// `None` if it takes no part.
    fn own(&self, material: &Gd<Material>) -> Option<Gd<Material>> {
        if let Some(own) = self.materials.borrow().get(&material.instance_id()) {
            return Some(own.copy.clone());
        }
        let takes_part = match material.clone().try_cast::<ShaderMaterial>() {
            Ok(material) => self.has_uniform(&material),
            Err(_) => material.has_meta(MARK) && material.get_meta(MARK) == true.to_variant(),
        };
        takes_part.then(|| {
            let own = OwnMaterial { copy: material.duplicate_resource(), emission: emission_of(material) };
            self.update(&own);
            let mut materials = self.materials.borrow_mut();
            // A copy that a node still uses must go on changing, even if its original is gone.
            if materials.len() == materials.capacity() {
                materials.retain(|id, own| id.lookup_validity() || own.copy.get_reference_count() > 1);
            }
            materials.entry(material.instance_id()).or_insert(own).copy.clone()
        })
    }

    fn has_uniform(&self, material: &Gd<ShaderMaterial>) -> bool {
        let Some(shader) = material.get_shader() else { return false };
        let mut shaders = self.shaders.borrow_mut();
        forget_freed(&mut shaders);
        *shaders.entry(shader.instance_id()).or_insert_with(|| {
            let name = |uniform: Variant| uniform.try_to::<VarDictionary>().ok()?.get("name");
            shader.get_shader_uniform_list().iter_shared().filter_map(name).any(|name| name.to_string() == MARK)
        })
    }

    fn update(&self, own: &OwnMaterial) {
        if let Ok(mut shaded) = own.copy.clone().try_cast::<ShaderMaterial>() {
            shaded.set_shader_parameter(MARK, &self.value().to_variant());
            self.uniforms.borrow().iter().for_each(|(&name, value)| shaded.set_shader_parameter(name, value));
        } else if let Ok(mut standard) = own.copy.clone().try_cast::<BaseMaterial3D>() {
            standard.set_emission_energy_multiplier(own.emission * self.value());
        }
    }
}

/// The surfaces that have a material of this map's own.
fn changed(materials: &[Option<Gd<Material>>]) -> impl Iterator<Item = (i32, &Gd<Material>)> {
    (0..).zip(materials).filter_map(|(surface, own)| Some((surface, own.as_ref()?)))
}

fn is_driven(property: &str) -> bool {
    property == "emission_energy_multiplier" || property.starts_with("shader_parameter/city_")
}

fn visit(node: &Gd<Node>, action: &impl Fn(&Gd<Node>)) {
    action(node);
    (0..node.get_child_count()).filter_map(|at| node.get_child(at)).for_each(|child| visit(&child, action));
}

fn mesh_of(node: &Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    match node.clone().try_cast::<MultiMeshInstance3D>() {
        Ok(batch) => batch.get_multimesh()?.get_mesh(),
        Err(other) => other.try_cast::<MeshInstance3D>().ok()?.get_mesh(),
    }
}

fn emission_of(material: &Gd<Material>) -> f32 {
    material.clone().try_cast::<BaseMaterial3D>().map_or(0.0, |standard| standard.get_emission_energy_multiplier())
}

/// Only before the table would grow, so that it costs little.
fn forget_freed<T>(table: &mut HashMap<InstanceId, T>) {
    if table.len() == table.capacity() {
        table.retain(|id, _| id.lookup_validity());
    }
}
