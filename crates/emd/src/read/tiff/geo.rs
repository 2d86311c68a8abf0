//! A GeoTIFF's place, cell size and reference system, as the OGC GeoTIFF standard 1.1 gives them.

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use tiff::decoder::Decoder;

use super::refusal::Refusal;
use super::tags::Field;
use crate::model::{Axis, Labels, Layout};

const PIXEL_SCALE: Field = Field(33550, "ModelPixelScale");
const TIE_POINTS: Field = Field(33922, "ModelTiepoint");
const TRANSFORMATION: Field = Field(34264, "ModelTransformation");
const KEYS: Field = Field(34735, "GeoKeyDirectory");
const KEY_NUMBERS: Field = Field(34736, "GeoDoubleParams");
const KEY_TEXTS: Field = Field(34737, "GeoAsciiParams");

const MODEL_TYPE: u64 = 1024;
const RASTER_TYPE: u64 = 1025;
const GEOGRAPHIC_CODE: u64 = 2048;
const PROJECTED_CODE: u64 = 3072;
/// ESRI's programs put a whole definition here.
const PROJECTED_CITATION: u64 = 3073;
const PROJECTION: u64 = 3074;
const PARAMETERS: std::ops::RangeInclusive<u64> = 3075..=3096;
const USER_DEFINED: u64 = 32767;

type Keys = BTreeMap<u64, String>;

pub fn layout(
    tiff: &mut Decoder<impl Read + Seek>,
    [rows, columns]: [u32; 2],
) -> Result<Layout, Refusal> {
    let keys = keys(tiff)?;
    let ties = TIE_POINTS.reals(tiff)?;
    let is_in_degrees = code(&keys, MODEL_TYPE) == Some(2);
    let mut layout =
        Layout { system: system(&keys, is_in_degrees), is_geotiff: true, ..Layout::default() };
    // For x and for y: its change with the column and with the row, and its value at the corner.
    let [x, y] = match (&PIXEL_SCALE.reals(tiff)?[..], &ties[..], &TRANSFORMATION.reals(tiff)?[..])
    {
        (&[width, height, ..], &[column, row, _, x, y, ..], _) => {
            [[width, 0.0, x - column * width], [0.0, -height, y + row * height]]
        }
        (_, _, &[a, b, _, c, d, e, _, f, ..]) => [[a, b, c], [d, e, f]],
        _ if ties.is_empty() && keys.is_empty() => return Ok(Layout::default()),
        _ => return Ok(Layout { anchors: ties, ..layout }),
    };
    let half = if code(&keys, RASTER_TYPE) == Some(2) { 0.0 } else { 0.5 };
    let place = |[across, down, corner]: [f64; 3], row: u32, column: u32| {
        corner + across * (f64::from(column) + half) + down * (f64::from(row) + half)
    };
    let axis = |name: &str, count: u32, centre: &dyn Fn(u32) -> f64| Axis {
        name: is_in_degrees.then(|| name.into()),
        labels: Labels::Numbers((0..count).map(centre).collect()),
    };
    if x[1] == 0.0 && y[0] == 0.0 {
        layout.axes = vec![
            axis("latitude", rows, &|row| place(y, row, 0)),
            axis("longitude", columns, &|column| place(x, 0, column)),
        ];
        return Ok(layout);
    }
    let [width, height] = [0, 1].map(|side| x[side].hypot(y[side]));
    if is_in_degrees || (x[0] * x[1] + y[0] * y[1]).abs() > 1e-4 * width * height {
        return Err(Refusal(
            TRANSFORMATION
                .is("that of a slanted grid; make it upright with `gdalwarp FILE OUT.tif`"),
        ));
    }
    layout.axes = vec![
        axis("", rows, &|row| f64::from(row) * height),
        axis("", columns, &|column| f64::from(column) * width),
    ];
    let corners = [(0, 0), (rows, 0), (0, columns)]
        .map(|(row, column)| [x, y].map(|along| place(along, row, column)));
    layout.anchors = corners.as_flattened().into();
    Ok(layout)
}

fn keys(tiff: &mut Decoder<impl Read + Seek>) -> Result<Keys, Refusal> {
    let numbers = KEY_NUMBERS.reals(tiff)?;
    let texts = KEY_TEXTS.text(tiff)?;
    let entry = |&[key, place, count, value]: &[u64; 4]| {
        let start = value as usize;
        let text = match place as u16 {
            0 => value.to_string(),
            place if place == KEY_NUMBERS.0 => format!("{:.9e}", numbers.get(start)?),
            _ => texts.get(start..)?.chars().take(count as usize).collect(),
        };
        Some((key, text))
    };
    Ok(KEYS.values(tiff)?.as_chunks().0.iter().skip(1).filter_map(entry).collect())
}

fn code(keys: &Keys, key: u64) -> Option<u64> {
    keys.get(&key)?.parse().ok().filter(|code| (1..USER_DEFINED).contains(code))
}

fn system(keys: &Keys, is_in_degrees: bool) -> [Option<String>; 3] {
    let own = code(keys, if is_in_degrees { GEOGRAPHIC_CODE } else { PROJECTED_CODE });
    // The UTM zones on WGS 84 are often spelled out, by their projections' codes.
    let projection = match own {
        _ if is_in_degrees => Some("degrees".into()),
        Some(north @ 32601..=32660) => Some(format!("projection {}", north - 16600)),
        Some(south @ 32701..=32760) => Some(format!("projection {}", south - 16600)),
        _ => code(keys, PROJECTION).map(|code| format!("projection {code}")),
    };
    let parameters =
        String::from_iter(keys.range(PARAMETERS).map(|(key, value)| format!("{key}={value} ")));
    let definition = if keys.contains_key(PARAMETERS.start()) {
        Some(parameters)
    } else {
        keys.get(&PROJECTED_CITATION).cloned()
    };
    [own.map(|code| format!("EPSG:{code}")), projection, definition]
}
