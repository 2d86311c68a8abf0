//! Formats that are known by their first bytes, and are not read.

use crate::error::{Error, bad};

/// More than 25 million cells take in any format. A stream is not read past it.
pub const MOST_BYTES: u64 = 1 << 30;

const BY_XARRAY: &str = "`numpy.save(OUT, xarray.open_dataset(FILE)[NAME])` in Python";
const BY_NUMPY: &str =
    "`numpy.save(OUT, numpy.load(FILE)[NAME])` in Python, or save a workbook as CSV";
const BY_TRIMESH: &str = "`numpy.save(OUT, trimesh.load(FILE).vertices)` in Python";

/// The first bytes, in either letter case, the format, and a line that converts it.
const OTHERS: [(&[u8], &str, &str); 11] = [
    (b"ncols ", "an ESRI ASCII grid", "`gdal_translate FILE OUT.tif`"),
    (b"ncols\t", "an ESRI ASCII grid", "`gdal_translate FILE OUT.tif`"),
    (b"CDF\x01", "a NetCDF file", BY_XARRAY),
    (b"CDF\x02", "a NetCDF file", BY_XARRAY),
    (b"CDF\x05", "a NetCDF file", BY_XARRAY),
    (b"\x89HDF", "a NetCDF 4 or HDF5 file", BY_XARRAY),
    (b"ply\nformat", "a PLY file", BY_TRIMESH),
    (b"ply\r\nformat", "a PLY file", BY_TRIMESH),
    (b"PK\x03\x04", "a zip archive, such as a .npz or .xlsx file", BY_NUMPY),
    (b"PAR1\x15", "a Parquet file", "`pandas.read_parquet(FILE).to_csv(OUT)` in Python"),
    (b"\x1f\x8b", "compressed by gzip", "`gunzip --keep FILE`"),
];

pub fn ensure_no_other(name: &str, start: &[u8]) -> Result<(), Error> {
    let begins = |magic: &[u8]| {
        start.get(..magic.len()).is_some_and(|first| first.eq_ignore_ascii_case(magic))
    };
    match OTHERS.iter().find(|(magic, ..)| begins(magic)) {
        Some((_, format, line)) => Err(bad(
            name,
            format_args!("it is {format}, which is not read; convert it with {line}"),
        )),
        None => Ok(()),
    }
}
