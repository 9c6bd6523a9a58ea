//! The array of columns that scripts know as `city_layout`.

mod column;
mod elements;

use city_generator_core::grid::{MAX_SIDE, Regions};
use city_generator_core::{BitGrid, Cell, Error, Layers, Layout, Point, Result, Size};
use column::Column;
use godot::global::type_string;
use godot::prelude::*;
use std::collections::HashSet;

pub const TERRAIN: i64 = -100;
const LOWEST_ROAD_CODE: f64 = -16.0;

pub fn from_layout(layout: &Layout, autotile: bool) -> VarArray {
    let size = layout.size();
    let code = |cell| match layout.cell(cell) {
        Cell::Road if autotile => !i64::from(layout.roads.sides(cell)),
        Cell::Road => 0,
        Cell::Block => 1,
        Cell::Terrain => TERRAIN,
    };
    let column = |x| {
        let mut column = VarArray::new();
        // `VarArray::resize` would set every element a second time.
        column.to_variant().call("resize", &[size.height.to_variant()]);
        elements::write_numbers(&mut column, (0..size.height).map(|y| Some(code(Point::new(x, y)))));
        column.to_variant()
    };
    (0..size.width).map(column).collect()
}

pub fn to_layout(array: &AnyArray) -> Result<Layout> {
    let table = Table::new("array", array)?;
    let (mut roads, mut blocks) = (BitGrid::new(table.size), BitGrid::new(table.size));
    table.visit(
        |cell, value| {
            let is_road = (LOWEST_ROAD_CODE..=0.0).contains(&value) && value == value as i64 as f64;
            roads.set(cell, is_road);
            blocks.set(cell, value > 0.0);
            is_road || value > 0.0 || value == TERRAIN as f64
        },
        "positive for a block, a whole number from -16 to 0 for a road, or -100 for terrain",
    )?;
    Ok(Layout::new(Layers::new(0, roads, blocks)))
}

/// Checks everything before it writes anything, so that a refused array is left as it was.
pub fn number_clusters(array: &mut AnyArray) -> Result<u32> {
    let table = Table::new("city_layout", array)?;
    let mut buildings = BitGrid::new(table.size);
    table.visit(
        |cell, value| {
            buildings.set(cell, value > 0.0);
            !value.is_nan()
        },
        "a number",
    )?;
    let clusters = Regions::new(&buildings);
    table.check_writable(clusters.count())?;

    let mut labels = vec![0; table.size.height as usize];
    let mut seen = HashSet::new();
    for (column, x) in table.columns.into_iter().zip(0..) {
        let mut above = 0;
        for (label, y) in labels.iter_mut().zip(0..) {
            let cell = Point::new(x, y);
            if above == 0 || !buildings.get(cell) {
                above = clusters.at(cell).map_or(0, |cluster| cluster + 1);
            }
            *label = above;
        }
        let numbered = unshared(column, &mut seen).relabel(&labels);
        elements::replace(array, x as usize, numbered);
    }
    Ok(clusters.count())
}

/// One array that stands for several columns, as `fill()` leaves it, needs different numbers in each.
fn unshared(column: Column, seen: &mut HashSet<usize>) -> Column {
    let Column::Plain(mut cells) = column else { return column };
    let is_first_use = seen.insert(elements::identity(&mut cells));
    Column::Plain(if is_first_use { cells } else { cells.duplicate_shallow() })
}

/// Columns of one length, within the size limit.
struct Table {
    name: &'static str,
    array: AnyArray,
    columns: Vec<Column>,
    size: Size,
}

impl Table {
    fn new(name: &'static str, array: &AnyArray) -> Result<Self> {
        if array.is_empty() {
            return Err(Error::new(format!(
                "{name} is empty. Fill it with generate_city_layout(), or with your own columns."
            )));
        }
        if array.len() > MAX_SIDE as usize {
            return Err(Error::new(format!("{name} has {} columns, but may have at most {MAX_SIDE}.", array.len())));
        }
        let mut columns: Vec<Column> = Vec::new();
        for (x, value) in array.iter_shared().enumerate() {
            let refuse = |problem: String| Error::new(format!("column {x} of {name} {problem}."));
            let column = Column::new(&value)
                .ok_or_else(|| refuse(format!("is {}, but must be an array of numbers", describe(&value))))?;
            let length = column.len();
            if let Some(expected) = columns.first().map(Column::len).filter(|&expected| expected != length) {
                return Err(refuse(format!(
                    "has {length} cells, but column 0 has {expected}. Give all columns one length"
                )));
            }
            if !(1..=MAX_SIDE as usize).contains(&length) {
                return Err(refuse(format!("has {length} cells, but must have 1 to {MAX_SIDE}")));
            }
            columns.push(column);
        }
        let size = Size::new(columns.len() as i32, columns[0].len() as i32);
        Ok(Self { name, array: array.clone(), columns, size })
    }

    /// Gives each cell to `accept`, and refuses the first that it turns down as not being `expected`.
    fn visit(&self, mut accept: impl FnMut(Point, f64) -> bool, expected: &str) -> Result<()> {
        let mut values = Vec::new();
        for (column, x) in self.columns.iter().zip(0..) {
            column.read(&mut values);
            if let Some((&value, y)) = values.iter().zip(0..).find(|&(&value, y)| !accept(Point::new(x, y), value)) {
                let found = if let Column::Plain(cells) = column { cells.at(y as usize) } else { value.to_variant() };
                return Err(Error::new(format!(
                    "{}[{x}][{y}] is {}, but must be {expected}.",
                    self.name,
                    describe(&found)
                )));
            }
        }
        Ok(())
    }

    fn check_writable(&self, cluster_count: u32) -> Result<()> {
        const READ_ONLY: &str = "is read-only, so it cannot be numbered in place. Assign a duplicate(true) of it";
        if self.array.is_read_only() {
            return Err(Error::new(format!("{} {READ_ONLY}.", self.name)));
        }
        for (x, column) in self.columns.iter().enumerate() {
            let problem = match column {
                Column::Plain(cells) if cells.is_read_only() => READ_ONLY.to_owned(),
                Column::Bytes(_) if cluster_count > u8::MAX.into() => {
                    format!(
                        "is a PackedByteArray, which cannot number {cluster_count} clusters. Use a PackedInt32Array"
                    )
                }
                _ => continue,
            };
            return Err(Error::new(format!("column {x} of {} {problem}.", self.name)));
        }
        Ok(())
    }
}

fn describe(value: &Variant) -> String {
    match value.get_type() {
        VariantType::NIL => "null".to_owned(),
        VariantType::INT | VariantType::FLOAT => value.to_string(),
        other => format!("of type {}", type_string(other.ord().into())),
    }
}
