//! The tags in which GDAL says which cells of a GeoTIFF have no data, and what the others stand for.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use npyz::half::f16;
use solver_support::quoted;
use tiff::decoder::Decoder;

use super::refusal::Refusal;
use super::tags::{Colour, Field, Format};
use crate::number::Number;

const METADATA: Field = Field(42112, "GDAL_METADATA");
const NO_DATA: Field = Field(42113, "GDAL_NODATA");

pub struct Band {
    /// The decoded samples that stand for no data.
    no_data: Vec<Number>,
    scale: f64,
    offset: f64,
}

impl Band {
    pub fn read(
        tiff: &mut Decoder<impl Read + Seek>,
        format: &Format,
        path: &Path,
    ) -> Result<Self, Refusal> {
        // What GDAL keeps in FILE.aux.xml overrides the tags.
        let notes = std::fs::read(beside(path, ".aux.xml")).unwrap_or_default();
        let notes = String::from_utf8_lossy(&notes);
        let noted = |element: &str| {
            notes
                .split(&format!("<{element}"))
                .nth(1)
                .and_then(|rest| rest.split(['>', '<']).nth(1))
        };
        let metadata = METADATA.text(tiff)?;
        let is_measurement = format.colour == Colour::Grey
            && format.bits >= 8
            && !(format.has_straight_alpha || format.is_white_zero);
        let term = |role: &str, element: &str, neutral: f64| {
            let mut term = neutral;
            let items = metadata
                .split(&format!("role=\"{role}\""))
                .skip(1)
                .filter_map(|item| item.split(['>', '<']).nth(1))
                .map(str::to_owned)
                .collect::<Vec<_>>();
            for text in items.iter().map(String::as_str).chain(noted(element)) {
                term = number(METADATA, text)?.to_f64();
                if term != neutral && !is_measurement {
                    let cause = format!("a {role} of {term}, which is read only for one grey band");
                    return Err(Refusal::convert(METADATA.is(cause)));
                }
            }
            Ok(term)
        };
        let no_data = match noted("NoDataValue").unwrap_or(&NO_DATA.text(tiff)?).trim() {
            "" => Vec::new(),
            text => as_samples(number(NO_DATA, text)?, format),
        };
        Ok(Self {
            no_data,
            scale: term("scale", "Scale", 1.0)?,
            offset: term("offset", "Offset", 0.0)?,
        })
    }

    /// A colour that has the value in only some channels is data.
    pub fn is_no_data(&self, mut colours: impl Iterator<Item = Number>) -> bool {
        let is_nan = |number: Number| matches!(number, Number::Real(real) if real.is_nan());
        let marks =
            |sample| self.no_data.iter().any(|&no| no == sample || is_nan(no) && is_nan(sample));
        !self.no_data.is_empty() && colours.all(marks)
    }

    pub fn has_no_data(&self) -> bool {
        !self.no_data.is_empty()
    }

    pub fn is_scaled(&self) -> bool {
        (self.scale, self.offset) != (1.0, 0.0)
    }

    pub fn unscaled(&self, sample: Number) -> Number {
        if !self.is_scaled() {
            return sample;
        }
        Number::of_real(sample.to_f64() * self.scale + self.offset)
    }
}

/// The file whose name is longer by this ending.
pub fn beside(path: &Path, ending: &str) -> PathBuf {
    PathBuf::from([path.as_os_str(), ending.as_ref()].join(std::ffi::OsStr::new("")))
}

fn number(field: Field, text: &str) -> Result<Number, Refusal> {
    let text = text.trim().as_bytes();
    let refusal = || Refusal::convert(field.is(format_args!("{}, not a number", quoted(text))));
    Number::parse(text).ok_or_else(refusal)
}

/// The tag is decimal text, which equals a sample only once it is rounded as they are.
fn as_samples(no_data: Number, format: &Format) -> Vec<Number> {
    let real = no_data.to_f64();
    let (rounded, greatest) = match format.bits {
        _ if format.is_white_zero => return vec![Number::of_real(format.full() - real)],
        _ if !format.is_float => return vec![no_data],
        16 => (f16::from_f64(real).into(), f16::MAX.into()),
        32 => ((real as f32).into(), f32::MAX.into()),
        _ => (real, f64::MAX),
    };
    // The greatest float is often written to six digits.
    let is_greatest = (real.abs() / greatest - 1.0).abs() < 1e-5;
    let samples = [Some(rounded), is_greatest.then_some(greatest.copysign(real))];
    samples.into_iter().flatten().map(Number::of_real).collect()
}
