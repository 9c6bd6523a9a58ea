//! The settings with names resolved and weights turned into tables.

use super::lots::{BEYOND_AFTER, BEYOND_BEFORE, Room};
use super::{BuildingType, TownSettings};
use crate::error::Result;
use crate::grid::{Point, Size, set_bits};

pub(super) struct Catalog<'a> {
    pub settings: &'a TownSettings,
    pub kinds: Vec<Kind<'a>>,
    /// The greatest least width and the greatest least depth of any type. More room makes no difference.
    pub most_needed: Size,
    /// By width and depth, counted from 1, a bit for each type whose least size is that wide and at most that deep.
    by_least_size: Vec<[u64; 4]>,
}

pub(super) struct Kind<'a> {
    pub of: &'a BuildingType,
    pub floors: Odds,
    /// Entry 0 is no roof.
    pub roofs: Odds,
    /// By district, whether it may stand there.
    pub districts: Vec<bool>,
    /// By the value of a cell of the occupancy, whether it may not stand next to it. `None` if it may always.
    pub avoids: Option<Box<[bool; 256]>>,
}

impl<'a> Catalog<'a> {
    pub fn new(settings: &'a TownSettings) -> Result<Self> {
        let mut kinds = settings.types.iter().map(|of| Kind::new(of, settings)).collect::<Result<Vec<_>>>()?;
        let mut forbid = |kind: usize, neighbour: usize| {
            kinds[kind].avoids.get_or_insert_with(|| Box::new([false; 256]))[neighbour] = true;
        };
        for (kind, of) in settings.types.iter().enumerate() {
            for name in &of.avoided_types {
                let other = settings.type_index(name)?;
                forbid(kind, other);
                forbid(other, kind);
                // A chunk cannot see its neighbours' buildings, so the type that avoids keeps off the seam.
                // Between two of one type, it is enough that the one on the near side does.
                forbid(kind, BEYOND_AFTER.into());
                if other != kind {
                    forbid(kind, BEYOND_BEFORE.into());
                }
            }
        }
        let most = |side: fn(&BuildingType) -> i32| settings.types.iter().map(side).max().unwrap_or(1);
        let most_needed = Size::new(most(|of| of.min_size.width), most(|of| of.min_size.height));
        let mut by_least_size = vec![[0; 4]; most_needed.area()];
        for (kind, of) in settings.types.iter().enumerate() {
            for depth in of.min_size.height..=most_needed.height {
                let types = &mut by_least_size[most_needed.index(Point::new(of.min_size.width - 1, depth - 1))];
                types[kind / 64] |= 1 << (kind % 64);
            }
        }
        Ok(Self { settings, kinds, most_needed, by_least_size })
    }

    /// The types whose least size fits into `room`, in the order of the list.
    pub fn kinds_within(&self, room: &Room) -> impl Iterator<Item = u8> + use<> {
        let mut kinds = [0; 4];
        for Size { width, height } in room.sizes() {
            let fitting = &self.by_least_size[self.most_needed.index(Point::new(width - 1, height - 1))];
            kinds.iter_mut().zip(fitting).for_each(|(word, added)| *word |= added);
        }
        (0..4).flat_map(move |word| set_bits(kinds[word]).map(move |bit| 64 * word as u8 + bit as u8))
    }

    /// The types that may stand in a district, each with the weight that `weigh` gives it.
    pub fn odds_in(&self, district: usize, weigh: impl Fn(&BuildingType) -> f64) -> Odds {
        Odds::new(self.kinds.iter().map(|kind| if kind.districts[district] { weigh(kind.of) } else { 0.0 }))
    }
}

impl<'a> Kind<'a> {
    fn new(of: &'a BuildingType, settings: &TownSettings) -> Result<Self> {
        let mut districts: Vec<_> = settings.districts.iter().map(|it| of.districts.is_empty() && !it.park).collect();
        for name in &of.districts {
            districts[settings.district_index(name)?] = true;
        }
        let floors = Odds::new(of.floor_weights.iter().map(|&weight| weight.into()));
        let roofs = Odds::new([of.no_roof_weight].iter().chain(&of.roof_weights).map(|&weight| weight.into()));
        Ok(Self { of, floors, roofs, districts, avoids: None })
    }
}

/// Picks an index by weight from a fraction, so that a higher fraction never gives a lower index.
/// That order is what lets nearness to the centre make a building taller.
pub(super) struct Odds {
    /// The indices with a weight above 0.
    entries: Vec<Entry>,
    /// By the top six bits of a fraction, the first entry that it can pick. Mostly that is the one.
    shortcuts: [u8; 64],
}

struct Entry {
    index: u8,
    /// In 65536ths: its own share, and that of all entries up to and including it.
    share: u32,
    limit: u32,
}

impl Odds {
    fn new(weights: impl Iterator<Item = f64> + Clone) -> Self {
        let total: f64 = weights.clone().sum();
        let (mut sum, mut before) = (0.0, 0);
        let entries = weights.enumerate().filter(|&(_, weight)| weight > 0.0).map(|(index, weight)| {
            sum += weight;
            let limit = (sum / total * 65536.0 + 0.5) as u32;
            let share = limit - std::mem::replace(&mut before, limit);
            Entry { index: index as u8, share: share.max(1), limit }
        });
        let entries: Vec<_> = entries.collect();
        let shortcuts = std::array::from_fn(|top| entries.partition_point(|it| it.limit <= (top as u32) << 10) as u8);
        Self { entries, shortcuts }
    }

    /// `None` only if no weight is above 0.
    #[inline]
    pub fn pick(&self, fraction: u16) -> Option<u8> {
        let from = &self.entries[usize::from(self.shortcuts[usize::from(fraction >> 10)])..];
        from.iter().find(|entry| entry.limit > fraction.into()).map(|entry| entry.index)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The share of an index, if it has a weight.
    pub fn share_of(&self, index: u8) -> Option<u32> {
        self.entries.binary_search_by_key(&index, |entry| entry.index).ok().map(|at| self.entries[at].share)
    }

    /// Each index that has a weight, with its share.
    pub fn shares(&self) -> impl Iterator<Item = (u8, u32)> {
        self.entries.iter().map(|entry| (entry.index, entry.share))
    }
}
