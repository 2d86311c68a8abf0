//! TIFF pictures and rasters. One is read only if every tag that bears on its masses is handled.

mod chunks;
mod gdal;
mod pages;
mod refusal;
mod tags;

use std::io::{Read, Seek};

use solver_support::ensure_memory;
use tiff::decoder::{Decoder, Limits};

use self::chunks::{BitOrder, Chunks};
use self::gdal::Band;
use self::refusal::Refusal;
use self::tags::{Colour, Format};
use super::contents::MOST_BYTES;
use super::pixel::{brightness, upright};
use crate::error::{Error, bad};
use crate::model::{Array, CELLS};
use crate::number::Number;

pub fn read(name: &str, file: impl Read + Seek) -> Result<Array, Error> {
    let refused = |Refusal(cause)| bad(name, cause);
    let (mut tiff, format, band) = open(BitOrder::new(file)).map_err(refused)?;
    CELLS.ensure(name, &format.size.map(u64::from))?;
    let mut chunks = Chunks::new(&mut tiff, &format).map_err(refused)?;
    ensure_memory(2 * chunks.bytes())?;
    chunks.decode(&mut tiff).map_err(refused)?;
    upright(name, format.size, format.orientation, |row, column| {
        chunks.pixel(row, column).map_or(Number::Whole(0), |sample| mass(&format, &band, sample))
    })
}

fn open<R: Read + Seek>(file: R) -> Result<(Decoder<R>, Format, Band), Refusal> {
    // One strip may hold the whole image.
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MOST_BYTES as usize;
    limits.intermediate_buffer_size = MOST_BYTES as usize;
    let mut tiff = Decoder::new(file)?.with_limits(limits);
    pages::seek_image(&mut tiff)?;
    let format = Format::read(&mut tiff)?;
    let band = Band::read(&mut tiff, &format)?;
    Ok((tiff, format, band))
}

/// Of the pixel that has `sample` in each channel.
fn mass(format: &Format, band: &Band, sample: impl Fn(usize) -> Number) -> Number {
    let colours = format.colour.channels();
    let full = format.full();
    if band.is_no_data((0..colours).map(&sample)) {
        return Number::Whole(0);
    }
    let level = |channel| sample(channel).to_f64();
    let mut pixel = match format.colour {
        Colour::Grey if format.bits < 8 => [level(0) * 255.0 / full; 4],
        Colour::Grey if !format.has_straight_alpha => return band.unscaled(sample(0)),
        Colour::Grey => [level(0); 4],
        Colour::Rgb => [level(0), level(1), level(2), full],
        Colour::Cmyk => [0, 1, 2, 3].map(|ink| (full - level(ink)) * (full - level(3)) / full),
    };
    let shown = colours.min(3);
    // Premultiplied colours are already as they look over black.
    pixel[shown] = if format.has_straight_alpha { level(colours) } else { full };
    let mass = brightness(&pixel[..=shown], full);
    Number::of_real(if format.is_float { mass } else { mass.round() })
}
