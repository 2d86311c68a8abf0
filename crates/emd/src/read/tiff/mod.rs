//! TIFF pictures and rasters. One is read only if every tag that bears on its masses is handled.

mod chunks;
mod gdal;
mod geo;
mod pages;
mod refusal;
mod tags;

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use solver_support::ensure_memory;
use tiff::decoder::{Decoder, Limits};

use self::chunks::{BitOrder, Chunks};
use self::gdal::Band;
use self::refusal::Refusal;
use self::tags::{Colour, Format};
use super::formats::MOST_BYTES;
use super::pixel::{Source, brightness, upright};
use crate::error::{Error, bad};
use crate::model::ink::Pixel;
use crate::model::{Array, CELLS, Layout};
use crate::number::Number;
use crate::settings::{Ink, Settings};

/// GDAL keeps the mask of FILE in FILE.msk, which is 0 where there is no data.
pub fn read(source: Source, file: impl Read + Seek) -> Result<Array, Error> {
    let path = gdal::beside(source.path, ".msk");
    let Ok(mask) = File::open(&path) else { return read_masked(source, file, None) };
    let name = &path.display().to_string();
    let settings = Settings { ink: Some(Ink::Light), ..Settings::default() };
    let mask = read_masked(
        Source { name, path: &path, settings, is_walls: false },
        BufReader::new(mask),
        None,
    )?;
    read_masked(source, file, Some(&mask))
}

fn read_masked(
    mut source: Source,
    file: impl Read + Seek,
    mask: Option<&Array>,
) -> Result<Array, Error> {
    let refused = |Refusal(cause)| bad(source.name, cause);
    let (mut tiff, format, band) = open(BitOrder::new(file), source.path).map_err(refused)?;
    CELLS.ensure(source.name, &format.size.map(u64::from))?;
    let layout = geo::layout(&mut tiff, format.size).map_err(refused)?;
    let mut chunks = Chunks::new(&mut tiff, &format).map_err(refused)?;
    ensure_memory(2 * chunks.bytes())?;
    chunks.decode(&mut tiff).map_err(refused)?;
    if mask.is_some_and(|mask| mask.size() != format.size.map(|side| side as usize)) {
        return Err(bad(source.name, "its .msk file has another size"));
    }

    // A mask that is saved from booleans has its set bits black, and as walls those are meant.
    let is_either_way = format.bits == 1 && format.is_white_zero;
    if is_either_way && source.is_walls {
        source.settings.ink = Some(Ink::Dark);
    }
    // As GDAL does, a map goes by its coordinates and not by the orientation.
    let orientation = if layout == Layout::default() { format.orientation } else { 1 };
    let is_masked = |row, column| {
        mask.is_some_and(|mask| {
            mask.real(row as usize * format.size[1] as usize + column as usize) == 0.0
        })
    };
    let array =
        upright(source, format.size, orientation, is_either_way, |row, column| {
            match chunks.pixel(row, column) {
                _ if is_masked(row, column) => Pixel::Unknown,
                Some(sample) => pixel(&format, &band, sample),
                None if band.has_no_data() => Pixel::Unknown,
                None => Pixel::Measured(Number::Whole(0)),
            }
        })?;
    Ok(Array {
        layout,
        is_unknown_zero: mask.is_none() && band.is_no_data([Number::Whole(0)].into_iter()),
        ..array
    })
}

fn open<R: Read + Seek>(file: R, path: &Path) -> Result<(Decoder<R>, Format, Band), Refusal> {
    // One strip may hold the whole image.
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MOST_BYTES as usize;
    limits.intermediate_buffer_size = MOST_BYTES as usize;
    let mut tiff = Decoder::new(file)?.with_limits(limits);
    pages::seek_image(&mut tiff)?;
    let format = Format::read(&mut tiff)?;
    let band = Band::read(&mut tiff, &format, path)?;
    Ok((tiff, format, band))
}

/// The pixel that has `sample` in each channel.
fn pixel(format: &Format, band: &Band, sample: impl Fn(usize) -> Number) -> Pixel {
    let colours = format.colour.channels();
    let full = format.full();
    if band.is_no_data((0..colours).map(&sample)) {
        return Pixel::Unknown;
    }
    let level = |channel| sample(channel).to_f64();
    let shown = match format.colour {
        Colour::Grey if format.bits < 8 => {
            return Pixel::Shade {
                light: level(0) * 255.0 / full,
                dark: (full - level(0)) * 255.0 / full,
            };
        }
        Colour::Grey if !format.has_straight_alpha && (!format.is_level || band.is_scaled()) => {
            return Pixel::Measured(band.unscaled(sample(0)));
        }
        Colour::Grey => level(0),
        Colour::Rgb => brightness(&[0, 1, 2].map(level)),
        Colour::Cmyk => {
            brightness(&[0, 1, 2].map(|ink| (full - level(ink)) * (full - level(3)) / full))
        }
    };
    let cover = if format.has_alpha { level(colours) } else { full };
    // Premultiplied colours are already as they look over black.
    let light = if format.has_straight_alpha { shown * cover / full } else { shown };
    if format.is_float {
        Pixel::Measured(Number::of_real(light))
    } else {
        Pixel::Shade { light, dark: (cover - light).max(0.0) }
    }
}
