//! Turns outlines into SVG paths, and stretches of them into shares of their width.

use std::ops::Range;

use crate::audio::{Column, Outline};

/// A path runs from this far above the axis to this far below it.
const HALF_HEIGHT: i32 = 100;
pub const FULL_SCALE: i32 = 1 << 15;

/// Represents a closed path whose columns lie one unit apart.
pub struct Shape {
    pub view_box: String,
    pub path: String,
}

impl Shape {
    /// A sample of the size `peak` reaches the edge.
    pub fn of(outline: &Outline, peak: i32) -> Self {
        let height = |sample: i16| -i32::from(sample) * HALF_HEIGHT / peak.max(1);
        let columns = (0..).zip(&outline.columns);
        let upper = columns.clone().map(|(number, column)| (number, height(column.highest)));
        let mut lower: Vec<(i32, i32)> =
            columns.map(|(number, column)| (number, height(column.lowest))).collect();
        lower.reverse();
        // After its first point, a relative move goes on as relative lines.
        let mut path = String::from("m");
        let mut previous = (0, 0);
        for point @ (across, down) in upper.chain(lower) {
            let (from_across, from_down) = std::mem::replace(&mut previous, point);
            path += &format!("{} {} ", across - from_across, down - from_down);
        }
        let width = outline.columns.len().max(2) - 1;
        let view_box = format!("0 -{HALF_HEIGHT} {width} {}", 2 * HALF_HEIGHT);
        Self { view_box, path: path + "z" }
    }
}

fn size_of(column: &Column) -> i32 {
    i32::from(column.lowest).abs().max(i32::from(column.highest).abs())
}

pub fn peak_of(outline: &Outline) -> i32 {
    outline.columns.iter().map(size_of).fold(0, i32::max)
}

/// Returns the stretches that reach full scale, from 0 to 1.
pub fn clipped(outline: &Outline) -> Vec<Range<f64>> {
    let is_clipped = |column: &Column| size_of(column) >= i16::MAX.into();
    let share = |columns: usize| columns as f64 / outline.columns.len() as f64;
    let mut stretches = Vec::new();
    let mut start = 0;
    for run in outline.columns.chunk_by(|column, next| is_clipped(column) == is_clipped(next)) {
        if is_clipped(&run[0]) {
            stretches.push(share(start)..share(start + run.len()));
        }
        start += run.len();
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(extremes: &[(i16, i16)]) -> Outline {
        let columns = extremes.iter().map(|&(lowest, highest)| Column { lowest, highest });
        Outline { frames: extremes.len() as u64, columns: columns.collect() }
    }

    #[test]
    fn a_path_goes_out_along_the_top_and_back_along_the_bottom() {
        let shape = Shape::of(&outline(&[(-10, 50), (-100, 0)]), 100);
        assert_eq!(shape.path, "m0 -50 1 50 0 100 -1 -90 z");
        assert_eq!(shape.view_box, "0 -100 1 200");
    }

    #[test]
    fn neighbours_at_either_end_of_the_scale_are_one_stretch() {
        let outline = outline(&[(0, 32_766), (0, i16::MAX), (i16::MIN, 0), (0, 0)]);
        assert_eq!(clipped(&outline), vec![0.25..0.75; 1]);
    }
}
