//! Pictures in one house style: a title, a drawing scaled to fit the page, and a legend.

use svg::node::element::{Circle, Group, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

/// The colour of text and outlines.
pub const INK: &str = "#1b2430";
/// The colour of the page.
pub const PAPER: &str = "#ffffff";
/// The side of the square in which a legend's symbol is drawn.
pub const SYMBOL: f64 = 28.0;

const MARGIN: f64 = 28.0;
const TITLE_SIZE: f64 = 22.0;
const LEGEND_SIZE: f64 = 15.0;
/// A generous width of one letter, as a share of the font's size.
const CHARACTER_WIDTH: f64 = 0.6;
const WIDTHS: [f64; 2] = [520.0, 1400.0];

/// How a shape is filled and outlined.
#[derive(Clone, Copy)]
pub struct Paint {
    fill: &'static str,
    stroke: &'static str,
    width: f64,
}

impl Paint {
    /// A colour with no outline.
    pub const fn fill(fill: &'static str) -> Self {
        Self { fill, stroke: "none", width: 0.0 }
    }

    /// A line with no filling.
    pub const fn line(stroke: &'static str, width: f64) -> Self {
        Self { fill: "none", stroke, width }
    }

    /// The same filling, with this outline.
    #[must_use]
    pub const fn outlined(self, stroke: &'static str, width: f64) -> Self {
        Self { stroke, width, ..self }
    }
}

/// Shapes, drawn in order. Points are `[x, y]`, with y downwards.
#[derive(Default)]
pub struct Drawing(Group);

impl Drawing {
    /// A drawing of whatever `draw` adds.
    pub fn of(draw: impl FnOnce(&mut Self)) -> Self {
        let mut drawing = Self::default();
        draw(&mut drawing);
        drawing
    }

    fn add(&mut self, mut shape: impl Node, paint: Paint) {
        shape.assign("fill", paint.fill);
        if paint.width > 0.0 {
            shape.assign("stroke", paint.stroke);
            shape.assign("stroke-width", paint.width);
        }
        self.0.append(shape);
    }

    /// A rectangle from its top left corner, with rounded corners of that radius.
    pub fn rectangle(&mut self, corner: [f64; 2], size: [f64; 2], radius: f64, paint: Paint) {
        let [x, y] = corner.map(rounded);
        let [width, height] = size.map(rounded);
        let shape =
            Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height);
        self.add(shape.set("rx", radius), paint);
    }

    /// A circle.
    pub fn circle(&mut self, centre: [f64; 2], radius: f64, paint: Paint) {
        let [x, y] = centre.map(rounded);
        self.add(Circle::new().set("cx", x).set("cy", y).set("r", radius), paint);
    }

    /// Straight lines from point to point.
    pub fn line(&mut self, points: &[[f64; 2]], paint: Paint) {
        let points: Vec<String> =
            points.iter().map(|&[x, y]| format!("{},{}", rounded(x), rounded(y))).collect();
        self.add(Polyline::new().set("points", points.join(" ")), paint);
    }

    /// Text that starts at a point on its baseline.
    pub fn text(&mut self, start: [f64; 2], size: f64, text: &str) {
        self.0.append(text_element(start, size, text));
    }

    /// Text that is centred on a point.
    pub fn label(&mut self, [x, y]: [f64; 2], size: f64, text: &str) {
        self.0.append(text_element([x, y + 0.35 * size], size, text).set("text-anchor", "middle"));
    }

    /// Numbers a grid's columns above it and its rows on its left, from 1, and on a large grid only
    /// the round ones. They need twice their `size` above the grid's `corner`, and three times left.
    pub fn number_grid(&mut self, corner: [f64; 2], cell: f64, shape: [usize; 2], size: f64) {
        let [left, top] = corner;
        let [rows, columns] = shape;
        let widest = (rows.max(columns).to_string().len() + 1) as f64 * CHARACTER_WIDTH * size;
        let step =
            [1, 2, 5, 10].into_iter().find(|&step| step as f64 * cell >= widest).unwrap_or(20);
        let shown = |count| (1..=count).filter(move |n| n % step == 0 || *n == 1 && step > 2);
        let centre = |number: usize| (number as f64 - 0.5) * cell;
        for column in shown(columns) {
            self.label([left + centre(column), top - size], size, &column.to_string());
        }
        for row in shown(rows) {
            self.label([left - 1.4 * size, top + centre(row)], size, &row.to_string());
        }
    }

    fn placed(self, [x, y]: [f64; 2], scale: f64) -> Group {
        self.0
            .set("transform", format!("translate({} {}) scale({scale:.4})", rounded(x), rounded(y)))
    }
}

fn text_element([x, y]: [f64; 2], size: f64, text: &str) -> Text {
    Text::new(text).set("x", rounded(x)).set("y", rounded(y)).set("font-size", rounded(size))
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// A finished picture. Its `Display` is the SVG text.
pub struct Picture(Document);

impl Picture {
    /// Lays out a page around a drawing that spans from the origin to `size`. Each entry of the
    /// legend is a symbol within a square of side [`SYMBOL`], and its meaning.
    pub fn new(
        title: &str,
        drawing: Drawing,
        size: [f64; 2],
        legend: Vec<(Drawing, &str)>,
    ) -> Self {
        let text_width =
            |text: &str, size: f64| text.chars().count() as f64 * size * CHARACTER_WIDTH;
        let scale = (size[0].clamp(WIDTHS[0], WIDTHS[1]) / size[0])
            .min(WIDTHS[1] / size[1].min(2.0 * size[0]))
            .min(2.0);
        let width = (size[0] * scale).max(WIDTHS[0]).max(text_width(title, TITLE_SIZE * 1.1));
        let top = MARGIN + TITLE_SIZE + 20.0;
        let mut page = Group::new()
            .add(
                text_element([MARGIN, MARGIN + TITLE_SIZE * 0.8], TITLE_SIZE, title)
                    .set("font-weight", "bold"),
            )
            .add(drawing.placed([MARGIN + (width - size[0] * scale) / 2.0, top], scale));
        let [mut x, mut y] = [0.0, top + size[1] * scale + 22.0];
        for (symbol, meaning) in legend {
            let needed = SYMBOL + 8.0 + text_width(meaning, LEGEND_SIZE);
            if x + needed > width {
                [x, y] = [0.0, y + SYMBOL + 8.0];
            }
            page.append(symbol.placed([MARGIN + x, y], 1.0));
            let baseline = y + SYMBOL / 2.0 + 0.35 * LEGEND_SIZE;
            page.append(text_element([MARGIN + x + SYMBOL + 8.0, baseline], LEGEND_SIZE, meaning));
            x += needed + 14.0;
        }
        let [width, height] = [width + 2.0 * MARGIN, y + SYMBOL + MARGIN].map(f64::ceil);
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("fill", INK)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round");
        let paper = Rectangle::new().set("width", width).set("height", height).set("fill", PAPER);
        Self(document.add(Title::new(title)).add(paper).add(page))
    }
}

impl std::fmt::Display for Picture {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        writeln!(out, "{}", self.0)
    }
}
