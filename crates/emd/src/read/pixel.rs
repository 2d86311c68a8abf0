//! What the picture formats share: the shade of a pixel, and which way is up.

use std::path::Path;

use crate::error::Error;
use crate::model::Array;
use crate::model::ink::{self, Pixel};
use crate::settings::Settings;

/// The shares of red, green and blue in brightness, by ITU-R BT.601.
const LUMA: [f64; 3] = [299.0, 587.0, 114.0];

/// A file, and what it is read for.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub path: &'a Path,
    pub settings: Settings<'a>,
    pub is_walls: bool,
}

/// Of one grey sample, or of three for red, green and blue.
pub fn brightness<T: Copy + Into<f64>>(colours: &[T]) -> f64 {
    match colours {
        [grey] => (*grey).into(),
        _ => {
            colours.iter().zip(LUMA).map(|(&sample, share)| sample.into() * share).sum::<f64>()
                / 1000.0
        }
    }
}

/// From whole samples up to `white`, row by row. Each pixel is grey or RGB, perhaps with an alpha.
pub fn levels<T: Copy + Into<f64>>(
    source: Source,
    size: [u32; 2],
    orientation: u8,
    samples: &[T],
    white: f64,
) -> Result<Array, Error> {
    let [rows, columns] = size.map(|side| side as usize);
    let channels = samples.len() / (rows * columns);
    upright(source, size, orientation, false, |row, column| {
        let pixel = &samples[(row as usize * columns + column as usize) * channels..][..channels];
        let (colours, alpha) = pixel.split_at(if channels < 3 { 1 } else { 3 });
        let cover = alpha.first().map_or(white, |&alpha| alpha.into());
        let light = if alpha.is_empty() {
            brightness(colours)
        } else {
            brightness(colours) * cover / white
        };
        Pixel::Shade { light, dark: cover - light }
    })
}

/// Turns the stored rows and columns by `orientation`, which is numbered as in Exif and TIFF.
pub fn upright(
    source: Source,
    [rows, columns]: [u32; 2],
    orientation: u8,
    is_either_way: bool,
    pixel: impl Fn(u32, u32) -> Pixel,
) -> Result<Array, Error> {
    let is_transposed = matches!(orientation, 5..=8);
    let size = if is_transposed { [columns, rows] } else { [rows, columns] };
    ink::masses(source.name, size, source.settings, is_either_way, |row, column| {
        let (row, column) = if is_transposed { (column, row) } else { (row, column) };
        pixel(
            if matches!(orientation, 3 | 4 | 6 | 7) { rows - 1 - row } else { row },
            if matches!(orientation, 2 | 3 | 7 | 8) { columns - 1 - column } else { column },
        )
    })
}
