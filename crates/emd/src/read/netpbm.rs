//! PBM, PGM, PPM and PAM pictures, at the levels that the file holds.

use std::io::{BufRead, Read};

use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};
use image::{DynamicImage, ImageDecoder};
use solver_support::ensure_memory;

use super::pixel::{Source, levels};
use crate::error::{Error, bad};
use crate::model::{Array, CELLS};

pub fn read(source: Source, mut file: impl BufRead) -> Result<Array, Error> {
    let name = source.name;
    let broken = |cause| bad(name, cause);
    let original = PnmDecoder::new(&mut file).map_err(broken)?;
    let (columns, rows) = original.dimensions();
    let size = [rows, columns];
    let maximum = original.header().maximal_sample();
    CELLS.ensure(name, &size.map(u64::from))?;
    let is_bitmap = original.header().as_bitmap().is_some();
    let header = full_range_header(&original);
    let decoder = PnmDecoder::new(header.as_bytes().chain(&mut file)).map_err(broken)?;
    ensure_memory(3 * decoder.total_bytes())?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    if is_bitmap && let Some(bits) = picture.as_mut_luma8() {
        bits.iter_mut().for_each(|bit| *bit /= u8::MAX);
    }

    let mut rest = file.bytes().map_while(Result::ok);
    if rest.find(|byte| !byte.is_ascii_whitespace()).is_some_and(|byte| byte != b'#') {
        let cause = "pixels; correct its header, or save one image on its own";
        return Err(bad(name, format_args!("it holds more than its {rows}×{columns} {cause}")));
    }
    match picture.as_flat_samples_u16() {
        Some(wide) => checked_levels(source, size, wide.samples, maximum),
        None => checked_levels(source, size, picture.as_bytes(), maximum),
    }
}

/// The decoder stretches and clamps the levels, unless the maximum is the greatest that fits a sample.
fn full_range_header(decoder: &PnmDecoder<impl Read>) -> String {
    let (columns, rows) = decoder.dimensions();
    let subtype = decoder.subtype();
    let is_text = subtype.sample_encoding() == SampleEncoding::Ascii;
    let full = if is_text || decoder.header().maximal_sample() > 255 { 65535 } else { 255 };
    let magic = subtype.magic_constant().escape_ascii();
    match subtype {
        PnmSubtype::Bitmap(_) => format!("{magic} {columns} {rows}\n"),
        PnmSubtype::ArbitraryMap => {
            let depth = decoder.color_type().channel_count();
            let colour = if depth < 3 { "GRAYSCALE" } else { "RGB" };
            let alpha = if decoder.color_type().has_alpha() { "_ALPHA" } else { "" };
            format!(
                "{magic}\nWIDTH {columns}\nHEIGHT {rows}\nDEPTH {depth}\nMAXVAL {full}\n\
                 TUPLTYPE {colour}{alpha}\nENDHDR\n"
            )
        }
        _ => format!("{magic} {columns} {rows} {full}\n"),
    }
}

fn checked_levels<T: Copy + Into<f64>>(
    source: Source,
    size: [u32; 2],
    samples: &[T],
    maximum: u32,
) -> Result<Array, Error> {
    let Some(place) = samples.iter().position(|&sample| sample.into() > maximum.into()) else {
        return levels(source, size, 1, samples, maximum.into());
    };
    let [rows, columns] = size.map(|side| side as usize);
    let cell = place / (samples.len() / (rows * columns));
    let row = cell / columns + 1;
    let column = cell % columns + 1;
    let found = samples[place].into();
    let cause = format!("expected at most the header's maximum of {maximum}, found {found}");
    Err(bad(source.name, format_args!("row {row}, column {column}: {cause}")))
}
