//! Three panels side by side, with their titles, a scale bar and a caption.

use std::io::{self, Write};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform,
};

use crate::Number;

/// The keyword and the value of the text in each picture.
pub const SOFTWARE: [&str; 2] = ["Software", "emd --picture"];

pub type Colour = [u8; 3];
pub const INK: Colour = [24, 28, 36];
/// Orange and blue, which stay apart in every kind of colour vision.
pub const TINTS: [Colour; 2] = [[217, 95, 2], [31, 104, 184]];

/// A panel's longer side and its least shorter one, in pixels.
pub const LONG: usize = 384;
const SHORT: usize = 32;
const MARGIN: usize = 16;
const LINE: usize = 22;
const LETTER: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);

pub struct Canvas {
    pixels: Pixmap,
    /// A panel's height and width in pixels, and in the units of the data.
    pub panel: [usize; 2],
    extent: [f64; 2],
}

impl Canvas {
    pub fn new(extent: [f64; 2]) -> Self {
        let panel =
            extent.map(|side| SHORT.max((side / extent[0].max(extent[1]) * LONG as f64) as usize));
        let [height, width] = [panel[0] + 3 * LINE + 2 * MARGIN, 3 * (LONG + MARGIN) + MARGIN];
        let mut pixels =
            Pixmap::new(width as u32, height as u32).expect("it is neither empty nor huge");
        pixels.fill(tiny_skia::Color::from_rgba8(233, 237, 242, 255));
        Self { pixels, panel, extent }
    }

    /// Its top and left.
    fn corner(panel: usize) -> [usize; 2] {
        [MARGIN + LINE, MARGIN + panel * (LONG + MARGIN)]
    }

    fn blend(&mut self, [row, column]: [usize; 2], colour: Colour, strength: f64) {
        let place = row * self.pixels.width() as usize + column;
        let pixel = &mut self.pixels.pixels_mut()[place];
        let mix = |old: u8, new: u8| {
            (f64::from(old) + (f64::from(new) - f64::from(old)) * strength).round() as u8
        };
        let [red, green, blue] = [
            mix(pixel.red(), colour[0]),
            mix(pixel.green(), colour[1]),
            mix(pixel.blue(), colour[2]),
        ];
        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }

    /// Paints each pixel of a panel, row by row, with a colour at a strength from 0 to 1 over white.
    pub fn fill(&mut self, panel: usize, tint: impl Fn(usize) -> (Colour, f64)) {
        let [top, left] = Self::corner(panel);
        for pixel in 0..self.panel[0] * self.panel[1] {
            let place = [top + pixel / self.panel[1], left + pixel % self.panel[1]];
            let (colour, strength) = tint(pixel);
            self.blend(place, [255; 3], 1.0);
            self.blend(place, colour, strength);
        }
    }

    /// Places are in pixels, down and across from the panel's corner.
    pub fn line(&mut self, panel: usize, places: &[[f64; 2]], width: f32, opacity: u8) {
        let mut path = PathBuilder::new();
        let [top, left] = Self::corner(panel);
        for &[down, across] in places {
            let x = left as f32 + across as f32;
            let y = top as f32 + down as f32;
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path.finish() {
            self.pixels.stroke_path(
                &path,
                &paint(INK, opacity),
                &stroke,
                Transform::identity(),
                None,
            );
        }
    }

    /// On the last panel. One that is too short to show its direction is left out.
    pub fn arrow(&mut self, tail: [f64; 2], tip: [f64; 2], width: f32, opacity: u8) {
        let [down, across] = [tip[0] - tail[0], tip[1] - tail[1]];
        let length = down.hypot(across);
        if length > 3.0 {
            let barb = (0.18 * length).clamp(1.2, 3.0) / length;
            let wing = |side: f64| {
                [
                    tip[0] - barb * (1.7 * down + side * across),
                    tip[1] - barb * (1.7 * across - side * down),
                ]
            };
            self.line(2, &[tail, tip, wing(1.0), tip, wing(-1.0)], width, opacity);
        }
    }

    /// The same on a map whose places repeat after so many pixels across. A move that is shorter the other
    /// way round leaves at one edge, and comes in at the other.
    pub fn arrow_round(
        &mut self,
        period: f64,
        tail: [f64; 2],
        tip: [f64; 2],
        width: f32,
        opacity: u8,
    ) {
        let across = tip[1] - tail[1];
        if across.abs() <= period / 2.0 {
            return self.arrow(tail, tip, width, opacity);
        }
        let turn = period.copysign(across);
        let leaves = (self.panel[1] as f64 - turn) / 2.0;
        let level = tail[0] + (tip[0] - tail[0]) * (leaves - tail[1]) / (across - turn);
        let inside = |at: f64| at.clamp(0.0, self.panel[1] as f64);
        let [out, back] = [[level, inside(leaves)], [level, inside(leaves + turn)]];
        self.line(2, &[tail, out], width, opacity);
        self.arrow(back, tip, width, opacity);
    }

    pub fn dot(&mut self, panel: usize, [down, across]: [f64; 2], radius: f64, colour: Colour) {
        let [top, left] = Self::corner(panel);
        if let Some(path) = PathBuilder::from_circle(
            left as f32 + across as f32,
            top as f32 + down as f32,
            radius as f32,
        ) {
            self.pixels.fill_path(
                &path,
                &paint(colour, 200),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    /// A letter that the font lacks is shown as `?`.
    fn text(&mut self, [top, left]: [usize; 2], text: &str) {
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        let room = (self.pixels.width() as usize - left) / LETTER;
        for (place, glyph) in text
            .chars()
            .take(room)
            .filter_map(|letter| raster(letter).or_else(|| raster('?')))
            .enumerate()
        {
            for (row, levels) in glyph.rows().enumerate() {
                for (column, &level) in levels.iter().enumerate() {
                    self.blend(
                        [top + row, left + place * LETTER + column],
                        INK,
                        f64::from(level) / 255.0,
                    );
                }
            }
        }
    }

    /// A long name keeps its end, where files differ.
    pub fn title(&mut self, panel: usize, role: &str, name: &str) {
        let excess = (role.len() + name.chars().count()).saturating_sub(LONG / LETTER);
        let shown = if excess > 0 {
            "...".chars().chain(name.chars().skip(excess + 3)).collect()
        } else {
            name.to_owned()
        };
        self.text([MARGIN, Self::corner(panel)[1]], &format!("{role}{shown}"));
    }

    /// Says under the second panel what runs across, and what up.
    pub fn name_axes(&mut self, across: &str, up: &str) {
        self.text(
            [MARGIN + LINE + self.panel[0] + 5, Self::corner(1)[1]],
            &format!("Across: {across}.  Up: {up}."),
        );
    }

    /// Adds a bar of a round length along the panels' longer side, and the caption, and writes a PNG.
    pub fn finish(mut self, unit: &str, caption: &str, out: &mut dyn Write) -> io::Result<()> {
        let longer = self.extent[0].max(self.extent[1]);
        let power = 10f64.powf((longer / 3.0).log10().floor());
        let round = power
            * [5.0, 2.0].into_iter().find(|digit| digit * power <= longer / 3.0).unwrap_or(1.0);
        let bar = round / longer * LONG as f64;
        let level = (self.panel[0] + LINE * 2 / 3) as f64;
        self.line(
            0,
            &[[level - 4.0, 1.0], [level, 1.0], [level, 1.0 + bar], [level - 4.0, 1.0 + bar]],
            1.5,
            255,
        );
        let below = MARGIN + LINE + self.panel[0] + 5;
        self.text(
            [below, MARGIN + bar as usize + LETTER],
            &format!("{} {unit}", Number::rounded(round, 1)),
        );
        self.text([below + LINE, MARGIN], caption);
        // The encoder would hide the kind of an error in writing, such as a closed pipe.
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.pixels.width(), self.pixels.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.add_text_chunk(SOFTWARE[0].into(), SOFTWARE[1].into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.data())?;
        writer.finish()?;
        out.write_all(&file)
    }
}

fn paint([red, green, blue]: Colour, opacity: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
