//! The masses of a picture, which are its light or its darkness.

use super::array::Array;
use super::builder::Builder;
use crate::error::{Error, Value, bad};
use crate::number::Number;
use crate::settings::{Ink, Settings};

pub enum Pixel {
    /// A map has no data for it.
    Unknown,
    /// A number that is no shade, such as a decimal.
    Measured(Number),
    /// Its brightness over black, and its darkness over white. Both are 0 where it is transparent.
    Shade { light: f64, dark: f64 },
}

/// What shows that a picture is a drawing, whose ground would be taken for its mass.
#[derive(Default)]
struct Survey {
    border: usize,
    white_border: usize,
    clear_border: usize,
    /// Pixels that can be seen, and those of them that are not white, and that are nearly black.
    visible: usize,
    inked: usize,
    black: usize,
}

/// From the pixel in each row and column. `is_either_way` says that the file's set bits are black.
pub fn masses(
    name: &str,
    [rows, columns]: [u32; 2],
    settings: Settings,
    is_either_way: bool,
    pixel: impl Fn(u32, u32) -> Pixel,
) -> Result<Array, Error> {
    let cells = rows as usize * columns as usize;
    let mut builder = Builder::new(name, cells)?;
    let mut unknown = Vec::new();
    let mut survey = Survey::default();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let mass = match pixel(row, column) {
            Pixel::Unknown => {
                unknown.resize(cells, false);
                unknown[builder.cells()] = true;
                Number::Whole(0)
            }
            Pixel::Measured(_) if settings.ink == Some(Ink::Dark) => return Err(no_shades(name)),
            Pixel::Measured(number) => number,
            Pixel::Shade { light, dark } => {
                if !settings.blocks(builder.cells()) {
                    survey.add(
                        row == 0 || column == 0 || row + 1 == rows || column + 1 == columns,
                        light,
                        dark,
                    );
                }
                Number::whole(
                    (if settings.ink == Some(Ink::Dark) { dark } else { light } + 0.5) as u32,
                )
            }
        };
        builder.push(mass)?;
    }
    if let Some(cause) =
        survey.doubt(is_either_way, unknown.is_empty()).filter(|_| settings.ink.is_none())
    {
        let error =
            bad(name, cause).or("ink", Value::Name("dark"), "to make its darkness the mass");
        return Err(error.or("ink", Value::Name("light"), "for its brightness"));
    }
    Ok(Array { unknown, ..builder.finish(vec![rows as usize, columns as usize])? })
}

pub fn no_shades(name: &str) -> Error {
    bad(name, "it holds numbers and not shades, so it has no dark ink")
}

impl Survey {
    fn add(&mut self, is_border: bool, light: f64, dark: f64) {
        // Paper in a scan or a JPEG is not quite white.
        let is_white = light > 15.0 * dark;
        let is_clear = light + dark == 0.0;
        self.border += usize::from(is_border);
        self.white_border += usize::from(is_border && is_white);
        self.clear_border += usize::from(is_border && is_clear);
        self.visible += usize::from(!is_clear);
        self.inked += usize::from(!is_clear && !is_white);
        self.black += usize::from(dark > 15.0 * light);
    }

    /// The edge of a map may be a few cells between those that have no data.
    fn doubt(&self, is_either_way: bool, has_whole_border: bool) -> Option<&'static str> {
        let is_ground = |count: usize| has_whole_border && 4 * count > 3 * self.border;
        if self.inked > 0 && is_ground(self.white_border) {
            Some("its border is white, like the paper of a drawing")
        } else if 4 * self.black > self.visible && is_ground(self.clear_border) {
            Some("it has black ink on a transparent ground")
        } else {
            is_either_way.then_some("it is a mask whose set bits are shown as black")
        }
    }
}
