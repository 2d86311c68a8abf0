//! Draws both sides, and beside them where the mass goes.

mod canvas;
mod images;
mod points;

use std::io::{self, Write};

use solver_judge::FileFormat;

use super::input::{Input, Pair, Sides};
use crate::{Metric, Number};

/// The inputs may be PNGs too, so ours are told by the text that they carry.
pub const FORMAT: FileFormat = FileFormat {
    name: "a PNG picture",
    extensions: &["png"],
    is_earlier_output: |start| {
        let text = canvas::SOFTWARE.join("\0");
        start.windows(text.len()).any(|window| window == text.as_bytes())
    },
};

pub fn draw(input: &Input, pair: &Pair, out: &mut dyn Write) -> io::Result<()> {
    let is_map = pair.plan.metric == Some(Metric::GreatCircle);
    let (mut canvas, unit) = match &input.sides {
        Sides::Images(images) => {
            let is_in_cells = pair.spacing.iter().all(|&size| size == 1.0);
            (
                images::draw([&images[0], &images[1]], pair),
                if is_in_cells { "cells" } else { "in the spacing's unit" },
            )
        }
        Sides::Points(sets) => (points::draw([&sets[0], &sets[1]], &pair.moves, is_map), ""),
        Sides::Matrix(..) => return Err(io::ErrorKind::Unsupported.into()),
    };
    if is_map {
        canvas.name_axes("longitude", "latitude");
    }
    let (sides, _) = input.rows_and_columns();
    canvas.title(0, "From ", sides[0].name());
    canvas.title(1, "To ", sides[1].name());
    canvas.title(2, if pair.plan.flow().is_some() { "The flow" } else { "Who goes where" }, "");
    let kind = if pair.keep_mass { "Total" } else { "Mean" };
    let mut caption = format!(
        "{kind} cost by {}: {}",
        pair.plan.metric.map_or("", Metric::name),
        pair.plan.distance
    );
    caption.extend(pair.price.map(|price| format!(", at a price of {}", Number::Real(price))));
    canvas.finish(if is_map { "km, halfway up" } else { unit }, &caption, out)
}
