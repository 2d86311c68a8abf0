//! PNG pictures.

use std::io::{BufRead, Seek};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use solver_support::ensure_memory;

use super::pixel::{Source, levels};
use crate::error::{Error, bad};
use crate::model::{Array, CELLS};

pub fn read(source: Source, mut file: impl BufRead + Seek) -> Result<Array, Error> {
    let name = source.name;
    let header = png::Decoder::new(&mut file).read_info().map_err(|cause| bad(name, cause))?;
    if let Some(frames @ 2..) = header.info().animation_control.map(|control| control.num_frames) {
        let cause = format!("it is an animation of {frames} frames; save one of them on its own");
        return Err(bad(name, cause));
    }
    file.rewind().map_err(Error::file(name))?;

    let broken = |cause| bad(name, cause);
    let mut decoder =
        ImageReader::with_format(file, ImageFormat::Png).into_decoder().map_err(broken)?;
    let (columns, rows) = decoder.dimensions();
    let size = [rows, columns];
    CELLS.ensure(name, &size.map(u64::from))?;
    ensure_memory(3 * decoder.total_bytes())?;
    let orientation = decoder.orientation().map_err(broken)?.to_exif();
    let picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    match picture.as_flat_samples_u16() {
        Some(wide) => levels(source, size, orientation, wide.samples, u16::MAX.into()),
        None => levels(source, size, orientation, picture.as_bytes(), u8::MAX.into()),
    }
}
