//! The triangles of a model, and how they look from above.

use super::bitmap::{Bitmap, Color};
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: [f32; 3],
    pub uv: [f32; 2],
    /// With the material's colour.
    pub color: [f32; 3],
}

pub struct Surface {
    pub triangles: Vec<[Vertex; 3]>,
    pub texture: Option<Rc<Bitmap>>,
}

pub struct Model {
    /// The lowest corner of its box.
    pub start: [f32; 3],
    pub size: [f32; 3],
    /// May be left empty for a model that is too tall to be a road.
    pub surfaces: Vec<Surface>,
}

impl Model {
    /// The longer side of its floor.
    pub fn width(&self) -> f32 {
        self.size[0].max(self.size[2])
    }

    /// How to move it, and then how to scale it, so that it stands on one cell. Art that does so stays as it is.
    pub fn fitting(&self, cell_side: f32) -> ([f32; 3], f32) {
        let middle = [0, 2].map(|axis| self.start[axis] + self.size[axis] / 2.0);
        let reach = (middle[0].abs() + self.size[0] / 2.0).max(middle[1].abs() + self.size[2] / 2.0);
        if reach <= cell_side * 0.6 {
            return ([0.0; 3], 1.0);
        }
        ([-middle[0], 0.0, -middle[1]], if self.width() > cell_side * 1.2 { cell_side / self.width() } else { 1.0 })
    }

    /// The colour and the height of the top at `count`×`count` points of the cell, from the north-west.
    pub(super) fn seen_from_above(&self, cell_side: f32, count: usize) -> Vec<(Color, f32)> {
        let mut tops = vec![([0.0; 4], f32::NEG_INFINITY); count * count];
        let shift = self.fitting(cell_side).0;
        for surface in &self.surfaces {
            for triangle in &surface.triangles {
                let on_grid = |vertex: Vertex, axis: usize| {
                    ((vertex.position[axis] + shift[axis]) / cell_side + 0.5) * count as f32 - 0.5
                };
                let [xs, ys] = [0, 2].map(|axis| triangle.map(|vertex| on_grid(vertex, axis)));
                let span = |[a, b, c]: [f32; 3]| {
                    a.min(b).min(c).ceil() as usize..((a.max(b).max(c) + 1.0) as usize).min(count)
                };
                for (x, y) in span(ys).flat_map(|y| span(xs).map(move |x| (x, y))) {
                    let Some(shares) = shares(xs.map(|at| at - x as f32), ys.map(|at| at - y as f32)) else { continue };
                    let blend =
                        |of: &dyn Fn(Vertex) -> f32| (0..3).map(|at| of(triangle[at]) * shares[at]).sum::<f32>();
                    let height = blend(&|vertex| vertex.position[1]);
                    if height > tops[y * count + x].1 {
                        let texel = surface.texture.as_ref().map_or([1.0; 4], |texture| {
                            let pixel = |axis: usize| {
                                blend(&|vertex| vertex.uv[axis]).rem_euclid(1.0) * texture.size()[axis] as f32
                            };
                            texture.at(pixel(0), pixel(1))
                        });
                        let channel = |at: usize| texel[at] * blend(&|vertex| vertex.color[at]);
                        tops[y * count + x] = ([channel(0), channel(1), channel(2), 1.0], height);
                    }
                }
            }
        }
        tops
    }
}

/// How much each corner of a triangle counts at the origin, if the triangle covers it.
fn shares(xs: [f32; 3], ys: [f32; 3]) -> Option<[f32; 3]> {
    let areas = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| xs[a] * ys[b] - xs[b] * ys[a]);
    let whole: f32 = areas.iter().sum();
    Some(areas.map(|area| area / whole)).filter(|shares| whole.abs() > 1e-6 && shares.iter().all(|&it| it >= -1e-4))
}
