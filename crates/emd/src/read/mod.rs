//! Reads images and points. A file's kind is told from its first bytes, and not from its name.

mod contents;
mod jpeg;
mod netpbm;
mod npy;
mod pixel;
mod png;
mod table;
mod tiff;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use image::ImageFormat;

use self::contents::{Contents, MOST_BYTES};
use crate::error::{Error, bad};
use crate::model::{Array, Builder, Image, Points, Walls};

impl Image {
    /// Reads a PNG, JPEG, TIFF or PGM picture, a NumPy `.npy` array, or a table of numbers.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or is none of those. The error names it, and the cell at fault.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_among(path, None)
    }

    /// The same, with the same errors, where the cells under any walls may hold anything.
    pub fn open_among(path: impl AsRef<Path>, walls: Option<&Walls>) -> Result<Self, Error> {
        Self::from_array(numbers(path.as_ref(), Contents::Cells(walls))?, walls)
    }
}

impl Walls {
    /// Reads any file that [`Image::open`] does, with the same errors. It may hold any numbers.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        numbers(path.as_ref(), Contents::Cells(None)).map(Self::new)
    }
}

impl Points {
    /// Reads a table or a `.npy` array with a row for each point. If it is weighted, the last column
    /// is the mass.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or holds no such points. The error names it, and the point at fault.
    pub fn open(path: impl AsRef<Path>, is_weighted: bool) -> Result<Self, Error> {
        let table = numbers(path.as_ref(), Contents::Points)?;
        let name = table.name();
        let &[count, columns] = table.shape() else {
            return Err(bad(
                name,
                format_args!(
                    "expected an array with a row for each point, found the shape {:?}",
                    table.shape()
                ),
            ));
        };
        if !is_weighted {
            return Self::from_arrays(table, None);
        } else if columns == 1 {
            return Err(bad(
                name,
                "expected coordinates and then a mass in each row, found one column",
            ));
        }
        let cells = |is_mass| {
            (0..table.cells()).filter(move |cell| (cell % columns == columns - 1) == is_mass)
        };
        let part = |shape: &[u64], is_mass| {
            let part = Builder::collect(name, shape, cells(is_mass).map(|cell| table.get(cell)))?;
            Ok::<_, Error>(Array { has_rounded: table.has_rounded, ..part })
        };
        Self::from_arrays(
            part(&[count as u64, columns as u64 - 1], false)?,
            Some(part(&[count as u64], true)?),
        )
    }
}

fn numbers(path: &Path, contents: Contents) -> Result<Array, Error> {
    let name = &path.display().to_string();
    let mut file = BufReader::new(File::open(path).map_err(Error::file(name))?);
    let start = file.fill_buf().map_err(Error::file(name))?;
    let is_big_tiff = start.starts_with(b"II+\0") || start.starts_with(b"MM\0+");
    match image::guess_format(start).ok().or(is_big_tiff.then_some(ImageFormat::Tiff)) {
        // A header such as `BMI,age` or `P1,P2` starts as some pictures do.
        Some(_) if matches!(contents, Contents::Points) && !start.contains(&0) => {
            table::read(name, file, contents)
        }
        Some(_) if matches!(contents, Contents::Points) => {
            Err(bad(name, "it is a picture, and points need a table or a .npy array"))
        }
        Some(format) if path.is_file() => picture(name, file, format),
        Some(format) => {
            // The decoders seek, which a pipe cannot.
            let mut bytes = Vec::new();
            file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(Error::file(name))?;
            picture(name, Cursor::new(bytes), format)
        }
        None if start.starts_with(npy::MAGIC) => {
            guarded(name, || npy::read(name, file, contents.limit()))
        }
        None => table::read(name, file, contents),
    }
}

fn picture(name: &str, file: impl BufRead + Seek, format: ImageFormat) -> Result<Array, Error> {
    guarded(name, || match format {
        ImageFormat::Jpeg => jpeg::read(name, file),
        ImageFormat::Png => png::read(name, file),
        ImageFormat::Pnm => netpbm::read(name, file),
        ImageFormat::Tiff => tiff::read(name, file),
        _ => {
            let kind = format!("{format:?}").to_uppercase();
            Err(bad(name, format_args!("{kind} pictures are not read; save it as a PNG or a TIFF")))
        }
    })
}

/// The decoders panic on some damaged files, which is no fault of the solver.
fn guarded(name: &str, decode: impl FnOnce() -> Result<Array, Error>) -> Result<Array, Error> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| {
        Err(bad(name, "the decoder failed on it; if it is intact, save it in another format"))
    })
}
