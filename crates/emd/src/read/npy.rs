//! NumPy's `.npy` arrays.

use std::io::{BufRead, ErrorKind};

use npyz::half::f16;
use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};
use solver_support::ensure_memory;

use crate::error::{Error, bad};
use crate::model::{Array, Builder, Limit};
use crate::number::Number;

pub const MAGIC: &[u8] = b"\x93NUMPY";
const MOST_HEADER_BYTES: u32 = 4096;

pub fn read(name: &str, mut file: impl BufRead, limit: Limit) -> Result<Array, Error> {
    ensure_plain_header(name, file.fill_buf().map_err(Error::file(name))?)?;
    let array = NpyFile::new(file).map_err(|cause| {
        bad(name, format_args!("a broken .npy header: {}", cause.to_string().escape_debug()))
    })?;
    let kind = match array.dtype() {
        DType::Plain(kind) => Some((kind.type_char(), kind.size_field())),
        _ => None,
    };
    let cells = limit.ensure(name, array.shape())?;
    match kind {
        Some((TypeChar::Bool, _)) => numbers(name, array, cells, Number::whole::<bool>),
        Some((TypeChar::Uint, 1)) => numbers(name, array, cells, Number::whole::<u8>),
        Some((TypeChar::Uint, 2)) => numbers(name, array, cells, Number::whole::<u16>),
        Some((TypeChar::Uint, 4)) => numbers(name, array, cells, Number::whole::<u32>),
        Some((TypeChar::Uint, 8)) => numbers(name, array, cells, Number::whole::<u64>),
        Some((TypeChar::Int, 1)) => numbers(name, array, cells, Number::whole::<i8>),
        Some((TypeChar::Int, 2)) => numbers(name, array, cells, Number::whole::<i16>),
        Some((TypeChar::Int, 4)) => numbers(name, array, cells, Number::whole::<i32>),
        Some((TypeChar::Int, 8)) => numbers(name, array, cells, Number::whole::<i64>),
        Some((TypeChar::Float, 2)) => {
            numbers(name, array, cells, |real: f16| Number::of_real(real.into()))
        }
        Some((TypeChar::Float, 4)) => {
            numbers(name, array, cells, |real: f32| Number::of_real(real.into()))
        }
        Some((TypeChar::Float, 8)) => numbers(name, array, cells, Number::of_real),
        _ => Err(bad(
            name,
            format_args!(
                "expected real numbers of up to 64 bits, found the type {}",
                array.dtype().descr().escape_debug()
            ),
        )),
    }
}

/// The parser trusts a header's length, multiplies out its shape unchecked, and takes exponential
/// time on nested brackets. The header of an array of numbers is short, and has one of each.
fn ensure_plain_header(name: &str, start: &[u8]) -> Result<(), Error> {
    let (length, rest) = match &start[MAGIC.len()..] {
        [1, _, low, high, rest @ ..] => (u32::from_le_bytes([*low, *high, 0, 0]), rest),
        [_, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return Ok(()),
    };
    let header = &rest[..rest.len().min(length as usize)];
    let count = |bytes: &[u8]| header.iter().filter(|byte| bytes.contains(byte)).count();
    if count(b"{[(") > 2 {
        Err(bad(name, "expected real numbers of up to 64 bits, found an array of records"))
    } else if length > MOST_HEADER_BYTES || count(b"0123456789") > 19 {
        Err(bad(name, "its header declares far more than an image can hold"))
    } else {
        Ok(())
    }
}

fn numbers<T: Deserialize + Copy>(
    name: &str,
    array: NpyFile<impl BufRead>,
    cells: usize,
    mass: impl Fn(T) -> Number,
) -> Result<Array, Error> {
    let shape = array.shape().to_vec();
    let is_c_order = array.order() == Order::C;
    ensure_memory(2 * (cells * size_of::<T>()) as u64)?;
    let values: Vec<T> = array.into_vec().map_err(|cause| match cause.kind() {
        ErrorKind::UnexpectedEof => bad(name, format_args!("it ends before its {cells} cells do")),
        _ => bad(name, cause),
    })?;
    collect(name, &shape, is_c_order, &|place| mass(values[place]))
}

/// Fortran's order has the axes the other way round.
fn collect(
    name: &str,
    shape: &[u64],
    is_c_order: bool,
    mass: &dyn Fn(usize) -> Number,
) -> Result<Array, Error> {
    let transposed = |cell: u64| {
        let digit =
            |(place, rest): (u64, u64), &side: &u64| (place * side + rest % side, rest / side);
        shape.iter().rev().fold((0, cell), digit).0
    };
    let places =
        (0..shape.iter().product()).map(|cell| if is_c_order { cell } else { transposed(cell) });
    Builder::collect(name, shape, places.map(|place| mass(place as usize)))
}
