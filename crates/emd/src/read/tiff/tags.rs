//! The tags that say what a page's samples mean, and the values of each that are handled.

use std::io::{Read, Seek};

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::refusal::Refusal;

/// A tag's number and name.
#[derive(Clone, Copy)]
pub struct Field(pub u16, pub &'static str);

const BITS: Field = Field(258, "BitsPerSample");
const COMPRESSION: Field = Field(259, "Compression");
const PHOTOMETRIC: Field = Field(262, "PhotometricInterpretation");
const FILL_ORDER: Field = Field(266, "FillOrder");
const ORIENTATION: Field = Field(274, "Orientation");
const SAMPLES: Field = Field(277, "SamplesPerPixel");
const PLANAR: Field = Field(284, "PlanarConfiguration");
const PREDICTOR: Field = Field(317, "Predictor");
const EXTRA_SAMPLES: Field = Field(338, "ExtraSamples");
const SAMPLE_FORMAT: Field = Field(339, "SampleFormat");

/// Each tag may be absent, or have only these values.
const HANDLED: [(Field, &[u64]); 12] = [
    (BITS, &[1, 2, 4, 8, 16, 32, 64]),
    // None, Group 4, LZW, JPEG, Deflate, PackBits, and Deflate's older number.
    (COMPRESSION, &[1, 4, 5, 7, 8, 32773, 32946]),
    // White is zero, black is zero, RGB and CMYK.
    (PHOTOMETRIC, &[0, 1, 2, 5]),
    (FILL_ORDER, &[1, 2]),
    // Some writers put 0 or 9 for "unknown".
    (ORIENTATION, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]),
    (Field(332, "InkSet"), &[1]),
    (EXTRA_SAMPLES, &[0, 1, 2]),
    // Unsigned, signed and floating-point.
    (SAMPLE_FORMAT, &[1, 2, 3]),
    (Field(346, "Indexed"), &[0]),
    (Field(32997, "ImageDepth"), &[1]),
    // Gel scanners may store square roots. This value stands for linear data.
    (Field(33445, "MDFileTag"), &[128]),
    (Field(50706, "DNGVersion"), &[]),
];

/// Obsolete tags, which count only if the one that replaced them is absent.
const REPLACED: [(Field, &[u64], Field); 2] = [
    (Field(32995, "Matteing"), &[0], EXTRA_SAMPLES),
    (Field(32996, "DataType"), &[0, 2], SAMPLE_FORMAT),
];

impl Field {
    pub fn tag(self) -> Tag {
        Tag::from_u16_exhaustive(self.0)
    }

    /// The tag and what it holds, for a message.
    pub fn is(self, value: impl std::fmt::Display) -> String {
        format!("TIFF tag {} ({}) is {value}", self.0, self.1)
    }

    /// Empty if the tag is absent. Writers use many encodings, but all that matters here is ASCII.
    pub fn text(self, tiff: &mut Decoder<impl Read + Seek>) -> Result<String, Refusal> {
        const MOST: u64 = 1 << 20;
        let mut tags = tiff.image_ifd();
        let Some(entry) = tags.find_entry(self.tag()) else { return Ok(String::new()) };
        let mut bytes = vec![0; entry.count().min(MOST) as usize];
        tags.find_tag_bytes(self.tag(), &mut bytes, 0)?;
        Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\0').into())
    }

    pub fn values(self, tiff: &mut Decoder<impl Read + Seek>) -> Result<Vec<u64>, Refusal> {
        let values = tiff.find_tag_unsigned_vec(self.tag());
        Ok(values.map_err(|_| Refusal::convert(self.is("unreadable")))?.unwrap_or_default())
    }

    /// Empty if the tag is absent.
    pub fn reals(self, tiff: &mut Decoder<impl Read + Seek>) -> Result<Vec<f64>, Refusal> {
        let values = tiff.find_tag(self.tag())?.map(|values| values.into_f64_vec()).transpose();
        Ok(values.map_err(|_| Refusal::convert(self.is("unreadable")))?.unwrap_or_default())
    }

    fn ensure(self, tiff: &mut Decoder<impl Read + Seek>, handled: &[u64]) -> Result<(), Refusal> {
        let Some(value) = self.values(tiff)?.into_iter().find(|value| !handled.contains(value))
        else {
            return Ok(());
        };
        if self.0 == PHOTOMETRIC.0 && value == 3 {
            // Either could be meant: ImageJ keeps measurements in the indices.
            return Err(Refusal(self.is(
                "3, a palette, which is not read; save it as a PNG to compare its colours, or use \
                 `numpy.save(OUT, tifffile.imread(FILE))` in Python to compare its indices",
            )));
        }
        Err(Refusal::convert(self.is(format_args!("{value}, which is not read"))))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    Grey,
    Rgb,
    Cmyk,
}

impl Colour {
    pub fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb => 3,
            Self::Cmyk => 4,
        }
    }
}

/// How a page stores its pixels.
pub struct Format {
    /// Rows and columns.
    pub size: [u32; 2],
    pub orientation: u8,
    pub colour: Colour,
    /// The decoder turns such samples round, so that white is the greatest.
    pub is_white_zero: bool,
    pub has_alpha: bool,
    /// The channel after the colours is an alpha that they have not been multiplied by.
    pub has_straight_alpha: bool,
    pub bits: u8,
    pub is_float: bool,
    /// The samples are shades: unsigned, and of up to 16 bits.
    pub is_level: bool,
    /// Each channel has strips or tiles of its own.
    pub is_planar: bool,
    pub is_jpeg: bool,
    pub has_reversed_bits: bool,
}

impl Format {
    pub fn read(tiff: &mut Decoder<impl Read + Seek>) -> Result<Self, Refusal> {
        for (field, handled) in HANDLED {
            field.ensure(tiff, handled)?;
        }
        for (field, handled, successor) in REPLACED {
            if successor.values(tiff)?.is_empty() {
                field.ensure(tiff, handled)?;
            }
        }
        let (columns, rows) = tiff.dimensions()?;
        let extras = EXTRA_SAMPLES.values(tiff)?;
        let mut value =
            |field: Field| field.values(tiff).map(|all| all.first().map_or(1, |&one| one));
        let photometric = value(PHOTOMETRIC)?;
        let samples = value(SAMPLES)?;
        let bits = value(BITS)?;
        let kind = value(SAMPLE_FORMAT)?;
        let compression = value(COMPRESSION)?;
        let predictor = value(PREDICTOR)?;
        let colour = match photometric {
            2 => Colour::Rgb,
            5 => Colour::Cmyk,
            _ => Colour::Grey,
        };
        let colours = colour.channels() as u64;
        let is_bare_rgba = colour == Colour::Rgb && samples == 4 && extras.is_empty();
        let has_alpha = is_bare_rgba || matches!(extras[..], [1 | 2, ..]);
        let has_spare_channels = samples > colours + u64::from(has_alpha);
        let is_level = kind == 1 && bits <= 16;
        let format = Self {
            has_alpha,
            is_level,
            size: [rows, columns],
            orientation: value(ORIENTATION)? as u8,
            colour,
            is_white_zero: photometric == 0,
            has_straight_alpha: is_bare_rgba || extras.first() == Some(&2),
            bits: bits as u8,
            is_float: kind == 3,
            is_planar: value(PLANAR)? == 2,
            is_jpeg: compression == 7,
            // JPEG has a bit order of its own.
            has_reversed_bits: value(FILL_ORDER)? == 2 && compression != 7,
        };

        let (field, found, context) = match () {
            () if samples != colours + extras.len() as u64 && !is_bare_rgba => {
                (SAMPLES, samples, "for its colour model")
            }
            () if colour == Colour::Grey && has_spare_channels => {
                (SAMPLES, samples, "as one band must be chosen")
            }
            () if bits < 8 && (samples > 1 || kind != 1) => {
                (BITS, bits, "except as one unsigned channel")
            }
            () if format.is_white_zero && (!is_level || has_alpha) => {
                (PHOTOMETRIC, 0, "except as one unsigned channel of up to 16 bits")
            }
            () if samples > 1 && !is_level && (!format.is_float || colour == Colour::Cmyk) => {
                let (field, found) = if kind == 1 { (BITS, bits) } else { (SAMPLE_FORMAT, kind) };
                (field, found, "with these channels")
            }
            // Readers disagree on whether it then applies.
            () if predictor != 1 && compression == 1 => {
                (PREDICTOR, predictor, "without compression")
            }
            // The decoder drops those channels before it undoes the prediction.
            () if predictor != 1 && has_spare_channels && !format.is_planar => {
                (PREDICTOR, predictor, "with channels beyond colour and alpha")
            }
            () => return Ok(format),
        };
        Err(Refusal::convert(field.is(format_args!("{found}, which is not read {context}"))))
    }

    /// The sample that stands for white, or opaque.
    pub fn full(&self) -> f64 {
        if self.is_float { 1.0 } else { (u64::MAX >> (64 - self.bits)) as f64 }
    }
}
