//! One surface of a mesh as plain data, which can be bent, cut and merged.

use crate::theme::Color;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use std::iter::Sum;
use std::ops::Mul;

/// Each list but `indices` is empty, or has an entry for each position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    pub colors: Vec<Color>,
    pub uvs: Vec<Vec2>,
    pub second_uvs: Vec<Vec2>,
    pub custom: Vec<Vec4>,
    /// Three for each triangle, clockwise as seen from its front.
    pub indices: Vec<u32>,
}

impl Triangles {
    /// Whether its lists fit each other, as those of a mesh from a script may not.
    pub fn is_whole(&self) -> bool {
        self.lengths().iter().all(|&length| length == 0 || length == self.positions.len())
            && self.indices.iter().all(|&index| (index as usize) < self.positions.len())
    }

    /// Whether copies of both can go into one mesh. A copy always has colours.
    pub fn has_lists_of(&self, other: &Self) -> bool {
        let used = |it: &Self| it.lengths().map(|length| length > 0);
        used(self)[1..] == used(other)[1..]
    }

    fn lengths(&self) -> [usize; 6] {
        [
            self.colors.len(),
            self.normals.len(),
            self.tangents.len(),
            self.uvs.len(),
            self.second_uvs.len(),
            self.custom.len(),
        ]
    }

    /// Keeps the memory.
    pub fn clear(&mut self) {
        [&mut self.positions, &mut self.normals].into_iter().for_each(Vec::clear);
        [&mut self.tangents, &mut self.colors, &mut self.custom].into_iter().for_each(Vec::clear);
        [&mut self.uvs, &mut self.second_uvs].into_iter().for_each(Vec::clear);
        self.indices.clear();
    }

    /// Adds the triangles of `source`, and only the vertices that they use.
    pub fn add_used(&mut self, source: &Self) {
        let (first, count) = (self.positions.len(), source.positions.len());
        let (mut used, mut new_indices) = (Vec::with_capacity(count), vec![None; count]);
        self.indices.extend(source.indices.iter().map(|&at| {
            *new_indices[at as usize].get_or_insert_with(|| {
                used.push(at);
                (first + used.len() - 1) as u32
            })
        }));
        self.add_vertices(source, &used);
    }

    /// Adds the vertices of `source` that have these indices.
    pub fn add_vertices(&mut self, source: &Self, indices: &[u32]) {
        fn add<T: Copy>(list: &mut Vec<T>, source: &[T], indices: &[u32]) {
            if !source.is_empty() {
                list.extend(indices.iter().map(|&at| source[at as usize]));
            }
        }
        add(&mut self.positions, &source.positions, indices);
        add(&mut self.normals, &source.normals, indices);
        add(&mut self.tangents, &source.tangents, indices);
        add(&mut self.colors, &source.colors, indices);
        add(&mut self.uvs, &source.uvs, indices);
        add(&mut self.second_uvs, &source.second_uvs, indices);
        add(&mut self.custom, &source.custom, indices);
    }

    /// Adds a moved and tinted copy of `source`.
    pub fn add_copy(&mut self, source: &Self, transform: Affine3A, tint: Color) {
        let first = self.positions.len() as u32;
        let (for_normals, handedness) =
            (transform.matrix3.inverse().transpose(), transform.matrix3.determinant().signum());
        self.positions.extend(source.positions.iter().map(|&position| transform.transform_point3(position)));
        self.normals.extend(source.normals.iter().map(|&normal| (for_normals * normal).normalize_or(Vec3::Y)));
        let turned =
            |it: &Vec4| transform.transform_vector3(it.truncate()).normalize_or(Vec3::X).extend(it.w * handedness);
        self.tangents.extend(source.tangents.iter().map(turned));
        self.colors.extend((0..source.positions.len()).map(|at| source.colors.get(at).map_or(tint, |&own| own * tint)));
        self.uvs.extend(&source.uvs);
        self.second_uvs.extend(&source.second_uvs);
        self.custom.extend(&source.custom);
        let wound = |&[a, b, c]: &[u32; 3]| if handedness < 0.0 { [a, c, b] } else { [a, b, c] }.map(|at| first + at);
        self.indices.extend(source.indices.as_chunks().0.iter().flat_map(wound));
    }

    /// Adds a vertex that is a mix of others, each with its weight, and returns its index.
    pub fn add_mix(&mut self, shares: &[(u32, f32)]) -> u32 {
        fn mix<T: Copy + Sum + Mul<f32, Output = T>>(list: &mut Vec<T>, shares: &[(u32, f32)]) {
            if !list.is_empty() {
                list.push(shares.iter().map(|&(index, weight)| list[index as usize] * weight).sum());
            }
        }
        [&mut self.positions, &mut self.normals].into_iter().for_each(|list| mix(list, shares));
        [&mut self.tangents, &mut self.colors, &mut self.custom].into_iter().for_each(|list| mix(list, shares));
        [&mut self.uvs, &mut self.second_uvs].into_iter().for_each(|list| mix(list, shares));
        self.positions.len() as u32 - 1
    }
}
