//! Why a TIFF is not read, and what to do about it.

use std::fmt::Display;

use tiff::TiffError;

const CONVERT: &str = "convert it to a PNG, or save one band as a .npy array, for example with \
                       `numpy.save(OUT, tifffile.imread(FILE))` in Python";

pub struct Refusal(pub String);

impl Refusal {
    pub fn convert(cause: impl Display) -> Self {
        Self(format!("{cause}; {CONVERT}"))
    }
}

impl From<TiffError> for Refusal {
    fn from(cause: TiffError) -> Self {
        let cause = cause.to_string();
        Self(format!(
            "the TIFF cannot be decoded ({}); if it is intact, {CONVERT}",
            cause.escape_debug()
        ))
    }
}
