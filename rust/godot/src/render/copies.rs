//! Frees drawn nodes from the addon's folder, by giving them their own copies of its art.

use crate::runtime::addon_folder;
use crate::runtime::convert::stored_properties;
use godot::classes::portable_compressed_texture_2d::CompressionMode;
use godot::classes::{ClassDb, PortableCompressedTexture2D, Texture2D};
use godot::global::is_same;
use godot::prelude::*;
use std::collections::HashMap;

/// Also makes `root` the owner of what was drawn, so that it can be packed as it is.
pub fn make_independent(root: &Gd<Node>) {
    Copier { addon_folder: addon_folder(), copies: HashMap::new() }.visit_children(root, root);
}

struct Copier {
    addon_folder: String,
    /// The original is held too, so that its id stays its own.
    copies: HashMap<InstanceId, (Gd<Resource>, Gd<Resource>)>,
}

impl Copier {
    fn visit_children(&mut self, parent: &Gd<Node>, root: &Gd<Node>) {
        for mut node in parent.get_children().iter_shared() {
            node.set_owner(root);
            // The user's own scenes stay instances, and collision shapes hold no art.
            if !node.get_scene_file_path().is_empty() {
                continue;
            }
            if !node.get_class().begins_with("CollisionShape") {
                for (name, value) in stored_values(&node.clone().upcast()) {
                    if value.try_to::<Gd<Resource>>().is_ok() {
                        node.set(&name, &self.copy(value, &[]));
                    }
                }
            }
            self.visit_children(&node, root);
        }
    }

    /// `outer` holds the arrays and dictionaries that `value` is in. One that is inside itself is left as it is.
    fn copy(&mut self, value: Variant, outer: &[Variant]) -> Variant {
        if outer.iter().any(|container| is_same(container, &value)) {
            return value;
        }
        let outer = &[outer, std::slice::from_ref(&value)].concat();
        if let Ok(resource) = value.try_to::<Gd<Resource>>() {
            self.copy_resource(resource).to_variant()
        } else if let Ok(array) = value.try_to::<VarArray>() {
            array.iter_shared().map(|item| self.copy(item, outer)).collect::<VarArray>().to_variant()
        } else if let Ok(dictionary) = value.try_to::<VarDictionary>() {
            let mut copy = VarDictionary::new();
            dictionary.iter_shared().for_each(|(key, item)| copy.set(&key, &self.copy(item, outer)));
            copy.to_variant()
        } else {
            value
        }
    }

    fn copy_resource(&mut self, original: Gd<Resource>) -> Gd<Resource> {
        let path = original.get_path().to_string();
        if !path.is_empty() && !path.starts_with(&self.addon_folder) {
            return original;
        }
        if let Some((_, copy)) = self.copies.get(&original.instance_id()) {
            return copy.clone();
        }
        // `duplicate()` will not do: a TileSet's copy would take the original's sources away from it.
        let picture = embedded_picture(&original);
        let is_complete = picture.is_some();
        let mut copy =
            picture.unwrap_or_else(|| ClassDb::singleton().instantiate(&StringName::from(&original.get_class())).to());
        self.copies.insert(original.instance_id(), (original.clone(), copy.clone()));
        if !is_complete {
            for (name, value) in stored_values(&original.upcast()) {
                if copy.get(&name) != value {
                    copy.set(&name, &self.copy(value, &[]));
                }
            }
        }
        copy
    }
}

/// A compressed picture only names its file, or has dropped its data, so its pixels are taken instead.
fn embedded_picture(resource: &Gd<Resource>) -> Option<Gd<Resource>> {
    let is_compressed = resource.get_class().ends_with("CompressedTexture2D");
    let image = resource.clone().try_cast::<Texture2D>().ok().filter(|_| is_compressed)?.get_image()?;
    let mut texture = PortableCompressedTexture2D::new_gd();
    texture.set_keep_compressed_buffer(true);
    texture.create_from_image(&image, CompressionMode::LOSSLESS);
    Some(texture.upcast())
}

fn stored_values(object: &Gd<Object>) -> Vec<(StringName, Variant)> {
    stored_properties(object).into_iter().map(|name| (name.clone(), object.get(&name))).collect()
}
