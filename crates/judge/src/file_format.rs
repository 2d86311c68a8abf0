//! What an option writes into its file, which decides the names that it takes and the files that it
//! may replace.

use std::path::Path;

/// A name that ends in one of these says what the file holds.
const TELLING_EXTENSIONS: &str = "ans bmp csv docx eps gif gz h5 html in jpeg jpg json mat nc npy npz \
    ods out pam parquet pbm pdf pgm png ppm svg tif tiff tsv txt webp xls xlsx zip";

/// The format of an output file.
#[derive(Clone, Copy)]
pub struct FileFormat {
    /// As a message names it, such as `an SVG picture`.
    pub name: &'static str,
    /// The extensions that suit it, the usual one first. If there are none, any name does.
    pub extensions: &'static [&'static str],
    /// Whether a file that starts with these bytes is an earlier output, and so no input.
    pub is_earlier_output: fn(&[u8]) -> bool,
}

impl FileFormat {
    /// Contents that any name suits, and that cannot be told from an input.
    pub const ANY: Self = Self { name: "a file", extensions: &[], is_earlier_output: |_| false };

    pub(crate) const TEXT: Self =
        Self { name: "plain text", extensions: &["txt", "in", "out", "ans"], ..Self::ANY };

    pub(crate) const SVG: Self = Self {
        name: "an SVG picture",
        extensions: &["svg"],
        is_earlier_output: |start| start.starts_with(b"<svg"),
    };

    /// The extension that `name` should have, if its own promises another format.
    pub(crate) fn extension_instead_of(&self, name: &Path) -> Option<&'static str> {
        let own = name.extension()?.to_str()?.to_ascii_lowercase();
        let misleads = TELLING_EXTENSIONS.split(' ').any(|telling| telling == own)
            && !self.extensions.contains(&own.as_str());
        self.extensions.first().copied().filter(|_| misleads)
    }
}
