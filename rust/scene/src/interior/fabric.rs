//! What a part of an interior is made of.

use crate::theme::Bounds;
use glam::Vec3;

/// The pattern of a surface. The shader knows these by number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finish {
    Plain,
    Planks,
    Tiles,
    Bricks,
    Concrete,
    Water,
    Lamp,
    /// Black from afar, and gone from near by.
    Veil,
}

/// A finish, and a colour as 0xRRGGBB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paint(pub Finish, pub u32);

pub(super) const fn plain(color: u32) -> Paint {
    Paint(Finish::Plain, color)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: [u8; 3],
    /// How far it is above the floor and below the ceiling, which its light follows from.
    pub heights: [f32; 2],
    pub finish: u8,
}

/// A convex body: the corners of one end, and those of the other in the same order.
pub type Prism = [[Vec3; 4]; 2];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fabric {
    /// Clockwise as seen from the front.
    pub quads: Vec<[Vertex; 4]>,
    pub solids: Vec<Prism>,
    pub is_underground: bool,
    floor: f32,
    ceiling: f32,
}

impl Fabric {
    pub(super) fn between(floor: f32, ceiling: f32) -> Self {
        Self { floor, ceiling, ..Self::default() }
    }

    /// Draws a body that one can pass through.
    pub(super) fn draw(&mut self, body: impl Into<Prism>, Paint(finish, color): Paint) {
        let [_, red, green, blue] = color.to_be_bytes();
        for (corners, normal) in sides(body.into()) {
            self.quads.push(corners.map(|position| Vertex {
                position,
                normal,
                color: [red, green, blue],
                heights: [position.y - self.floor, self.ceiling - position.y],
                finish: finish as u8,
            }));
        }
    }

    /// Adds a solid that is not seen.
    pub(super) fn obstruct(&mut self, body: impl Into<Prism>) {
        self.solids.push(body.into());
    }

    pub(super) fn build(&mut self, body: impl Into<Prism> + Copy, paint: Paint) {
        self.draw(body, paint);
        self.obstruct(body);
    }

    /// The surfaces of the solids, clockwise as seen from outside.
    pub fn solid_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.solids.iter().flat_map(|&solid| sides(solid)).flat_map(|([a, b, c, d], _)| [[a, b, c], [a, c, d]])
    }
}

impl From<Bounds> for Prism {
    fn from(Bounds { low: min, high: max }: Bounds) -> Self {
        let outline = [(min.y, min.z), (min.y, max.z), (max.y, max.z), (max.y, min.z)];
        [min.x, max.x].map(|x| outline.map(|(y, z)| Vec3::new(x, y, z)))
    }
}

/// The sides that have an area, with their normals.
fn sides([near, far]: Prism) -> impl Iterator<Item = ([Vec3; 4], Vec3)> {
    // From one corner, since a sum of positions far from the origin is less exact than a wall is thick.
    let middle_of = move |corners: &[Vec3; 4]| corners.iter().map(|&corner| corner - near[0]).sum::<Vec3>() / 4.0;
    let middle = middle_of(&near).midpoint(middle_of(&far));
    let round = (0..4).map(move |at| [near[at], near[(at + 1) % 4], far[(at + 1) % 4], far[at]]);
    round.chain([near, far]).filter_map(move |corners @ [a, b, c, d]| {
        let normal = (d - b).cross(c - a).try_normalize()?;
        let looks_out = normal.dot(middle_of(&corners) - middle) > 0.0;
        Some(if looks_out { (corners, normal) } else { ([d, c, b, a], -normal) })
    })
}
