//! What the picture formats share: the mass of a pixel, and which way is up.

use crate::error::Error;
use crate::model::{Array, Builder};
use crate::number::Number;

/// The shares of red, green and blue in brightness, by ITU-R BT.601.
const LUMA: [f64; 3] = [299.0, 587.0, 114.0];

/// Of grey or RGB samples and perhaps an alpha that goes up to `opaque`, as they look over black.
pub fn brightness<T: Copy + Into<f64>>(pixel: &[T], opaque: f64) -> f64 {
    let weighted = || {
        pixel.iter().zip(LUMA).map(|(&sample, share)| sample.into() * share).sum::<f64>() / 1000.0
    };
    let grey = if pixel.len() < 3 { pixel[0].into() } else { weighted() };
    if pixel.len() % 2 == 1 { grey } else { grey * pixel[pixel.len() - 1].into() / opaque }
}

/// From whole samples, row by row. Each mass is rounded to a whole level.
pub fn levels<T: Copy + Into<f64>>(
    name: &str,
    size: [u32; 2],
    orientation: u8,
    samples: &[T],
    opaque: f64,
) -> Result<Array, Error> {
    let [rows, columns] = size.map(|side| side as usize);
    let channels = samples.len() / (rows * columns);
    upright(name, size, orientation, |row, column| {
        let pixel = &samples[(row as usize * columns + column as usize) * channels..][..channels];
        Number::of_real(brightness(pixel, opaque).round())
    })
}

/// Turns the stored rows and columns by `orientation`, which is numbered as in Exif and TIFF.
pub fn upright(
    name: &str,
    [rows, columns]: [u32; 2],
    orientation: u8,
    mass: impl Fn(u32, u32) -> Number,
) -> Result<Array, Error> {
    let is_transposed = matches!(orientation, 5..=8);
    let size = if is_transposed { [columns, rows] } else { [rows, columns] };
    let cells = (0..size[0]).flat_map(|row| (0..size[1]).map(move |column| (row, column)));
    let masses = cells.map(|(row, column)| {
        let (row, column) = if is_transposed { (column, row) } else { (row, column) };
        mass(
            if matches!(orientation, 3 | 4 | 6 | 7) { rows - 1 - row } else { row },
            if matches!(orientation, 2 | 3 | 7 | 8) { columns - 1 - column } else { column },
        )
    });
    Builder::collect(name, &size.map(u64::from), masses)
}
