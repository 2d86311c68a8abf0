//! Draws both sides, and beside them where the mass goes.

mod canvas;
mod images;
mod points;

use std::io::{self, Write};

use solver_judge::FileFormat;

use super::input::{Input, Pair, Sides};
use crate::ground::Transport;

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
    let (mut canvas, unit) = match &input.sides {
        Sides::Images(images) => {
            let is_in_cells = pair.ground.spacing(&images[0]).iter().all(|&size| size == 1.0);
            (
                images::draw([&images[0], &images[1]], pair),
                if is_in_cells { "cells" } else { "in the spacing's unit" },
            )
        }
        Sides::Points(sets) => (points::draw([&sets[0], &sets[1]], pair.moves()), ""),
    };
    canvas.title(0, "From ", input.names()[0]);
    canvas.title(1, "To ", input.names()[1]);
    canvas.title(
        2,
        if let Transport::Flow(_) = pair.transport { "The flow" } else { "Who goes where" },
        "",
    );
    let kind = if pair.settings.keep_mass { "Total" } else { "Mean" };
    let mut caption =
        format!("{kind} cost by {}: {}", pair.ground.metric.name(), pair.transport.distance());
    caption.extend(
        pair.settings.price.map(|price| format!(", at a price of {}", crate::Number::Real(price))),
    );
    canvas.finish(unit, &caption, out)
}
