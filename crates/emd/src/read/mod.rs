//! Reads images and points. A file's kind is told from its first bytes, and not from its name.

mod formats;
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

use self::formats::MOST_BYTES;
use crate::error::{Error, bad};
use crate::model::{
    Array, CELLS, COORDINATES, COSTS, Costs, Image, Points, Table, Walls, columns, ink,
};
use crate::settings::{Ink, Settings};

impl Image {
    /// Reads a PNG, JPEG, TIFF or PGM picture, a NumPy `.npy` array, or a table of numbers.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is none of those, or is a drawing that needs the choice of an ink. The
    /// error names it, and the cell at fault.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Settings::default())
    }

    /// The same, with the same errors, by the settings' `ink`, `walls` and `no_data`.
    pub fn open_with(path: impl AsRef<Path>, settings: Settings) -> Result<Self, Error> {
        Self::from_array(grid(path.as_ref(), settings, false)?, settings)
    }
}

impl Walls {
    /// Reads any file that [`Image::open`] does, with the same errors. It may hold any numbers.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        grid(path.as_ref(), Settings { ink: Some(Ink::Light), ..Settings::default() }, true)
            .map(Self::new)
    }
}

impl Points {
    /// Reads tables or `.npy` arrays with a row for each point, by the settings' `columns`, `mass`,
    /// `weighted` and `header`. They are read together, so that their columns can be matched by name.
    ///
    /// # Errors
    ///
    /// A file cannot be read or holds no such points, or it is not clear which columns are meant.
    pub fn open_all(paths: &[impl AsRef<Path>], settings: Settings) -> Result<Vec<Self>, Error> {
        let tables = paths.iter().map(|path| points_table(path.as_ref(), settings));
        columns::points(&tables.collect::<Result<Vec<_>, _>>()?, settings, 1)
    }
}

impl Costs {
    /// Reads a table of numbers or a `.npy` array, in which `inf` forbids a pair.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or holds no such matrix. The error names it, and the cell at fault.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (name, file, format) = open(path.as_ref())?;
        Self::from_array(match format {
            Format::Npy => guarded(&name, || npy::read(&name, file, COSTS))?,
            _ => table::costs(&name, file)?,
        })
    }
}

enum Format {
    Picture(ImageFormat),
    Npy,
    Text,
}

/// With the file's name.
fn open(path: &Path) -> Result<(String, BufReader<File>, Format), Error> {
    let name = path.display().to_string();
    let mut file = BufReader::new(File::open(path).map_err(Error::file(&name))?);
    let start = file.fill_buf().map_err(Error::file(&name))?;
    formats::ensure_no_other(&name, start)?;
    let is_big_tiff = start.starts_with(b"II+\0") || start.starts_with(b"MM\0+");
    let format = match image::guess_format(start).ok().or(is_big_tiff.then_some(ImageFormat::Tiff))
    {
        Some(format) => Format::Picture(format),
        None if start.starts_with(npy::MAGIC) => Format::Npy,
        None => Format::Text,
    };
    Ok((name, file, format))
}

fn points_table(path: &Path, settings: Settings) -> Result<Table, Error> {
    let (name, file, format) = open(path)?;
    match format {
        Format::Npy => Table::of_array(guarded(&name, || npy::read(&name, file, COORDINATES))?),
        // A header such as `BMI,age` or `P1,P2` starts as some pictures do.
        Format::Picture(_) if file.buffer().contains(&0) => {
            Err(bad(&name, "it is a picture, and points need a table or a .npy array"))
        }
        _ => table::points(&name, file, settings.header),
    }
}

fn grid(path: &Path, settings: Settings, is_walls: bool) -> Result<Array, Error> {
    let (name, file, format) = open(path)?;
    let name = &name;
    let source = pixel::Source { name, path, settings, is_walls };
    match format {
        Format::Picture(format) if path.is_file() => picture(source, file, format),
        Format::Picture(format) => {
            // The decoders seek, which a pipe cannot.
            let mut bytes = Vec::new();
            file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(Error::file(name))?;
            picture(source, Cursor::new(bytes), format)
        }
        _ if settings.ink == Some(Ink::Dark) => Err(ink::no_shades(name)),
        Format::Npy => guarded(name, || npy::read(name, file, CELLS)),
        Format::Text => table::grid(name, file, settings),
    }
}

fn picture(
    source: pixel::Source,
    file: impl BufRead + Seek,
    format: ImageFormat,
) -> Result<Array, Error> {
    guarded(source.name, || match format {
        ImageFormat::Jpeg => jpeg::read(source, file),
        ImageFormat::Png => png::read(source, file),
        ImageFormat::Pnm => netpbm::read(source, file),
        ImageFormat::Tiff => tiff::read(source, file),
        _ => {
            let kind = format!("{format:?}").to_uppercase();
            Err(bad(
                source.name,
                format_args!("{kind} pictures are not read; save it as a PNG or a TIFF"),
            ))
        }
    })
}

/// The decoders panic on some damaged files, which is no fault of the solver.
fn guarded(name: &str, decode: impl FnOnce() -> Result<Array, Error>) -> Result<Array, Error> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| {
        Err(bad(name, "the decoder failed on it; if it is intact, save it in another format"))
    })
}
