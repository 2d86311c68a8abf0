//! JPEG pictures. The `image` crate would paint the missing part of a damaged one grey.

use std::io::{BufRead, Seek};

use image::metadata::Orientation;
use solver_support::ensure_memory;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::pixel::{Source, levels};
use crate::error::{Error, bad};
use crate::model::{Array, CELLS};

pub fn read(source: Source, file: impl BufRead + Seek) -> Result<Array, Error> {
    let name = source.name;
    let broken = |cause: zune_jpeg::errors::DecodeErrors| {
        let cause = cause.to_string();
        let what = "the JPEG is cut short, damaged or of a kind that is not read";
        bad(name, format_args!("{what}: {}", cause.trim()))
    };
    // Stray bytes between the headers change no pixel, so only the scans are held to the standard.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(file, options.set_strict_mode(false));
    decoder.decode_headers().map_err(broken)?;
    let size = decoder.info().map_or([0; 2], |info| [info.height, info.width]).map(u32::from);
    let cells = CELLS.ensure(name, &size.map(u64::from))?;
    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    ensure_memory((3 * cells * colours.num_components()) as u64)?;
    decoder.set_options(options.set_strict_mode(true).jpeg_set_out_colorspace(colours));
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let samples = decoder.decode().map_err(broken)?;
    levels(source, size, orientation.map_or(1, Orientation::to_exif), &samples, u8::MAX.into())
}
