//! SVG shapes, which take their look from classes in `page/page.css`. Points are `[x, y]`, with y downwards.

use std::fmt::{Arguments, Display, Write};

use crate::action::Action;

pub type Point = [f64; 2];

/// The side of a cell, and of a legend's symbol.
pub const CELL: f64 = 40.0;
pub const MIDDLE: Point = [CELL / 2.0; 2];
/// Lines through a legend's symbol.
pub const ACROSS: [Point; 2] = [[4.0, 20.0], [36.0, 20.0]];
pub const UPRIGHT: [Point; 2] = [[20.0, 4.0], [20.0, 36.0]];
/// A figure is shown with at most this many ems for a cell.
const LARGEST_CELL: f64 = 4.6;

#[derive(Default)]
pub struct Figure(String);

/// A part that can be pointed at.
#[derive(Default)]
pub struct Handle {
    /// Pointing at a part lights all, in both figures, that have its key or one of those that it `lights`.
    pub key: String,
    pub lights: Vec<String>,
    /// With what a screen reader says of the part.
    pub action: Option<(Action, String)>,
}

impl Figure {
    fn add(&mut self, markup: Arguments) {
        self.0.write_fmt(markup).expect("a string takes any text");
    }

    pub fn rectangle(&mut self, class: &str, [x, y]: Point, [width, height]: Point, radius: f64) {
        self.add(format_args!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
        ));
    }

    pub fn square(&mut self, class: &str, centre: Point, side: f64, radius: f64) {
        self.rectangle(class, centre.map(|at| at - side / 2.0), [side; 2], radius);
    }

    pub fn circle(&mut self, class: &str, [x, y]: Point, radius: f64) {
        self.add(format_args!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#));
    }

    pub fn line(&mut self, class: &str, points: &[Point]) {
        self.add(format_args!(r#"<polyline class="{class}" points=""#));
        points.iter().for_each(|[x, y]| self.add(format_args!("{x:.1},{y:.1} ")));
        self.0 += r#""/>"#;
    }

    /// A cubic Bézier curve.
    pub fn curve(&mut self, class: &str, [[x, y], rest @ ..]: [Point; 4]) {
        self.add(format_args!(r#"<path class="{class}" d="M{x:.1},{y:.1}C"#));
        rest.iter().for_each(|[x, y]| self.add(format_args!("{x:.1},{y:.1} ")));
        self.0 += r#""/>"#;
    }

    pub fn cross(&mut self, class: &str, [x, y]: Point, arm: f64) {
        for rise in [-arm, arm] {
            self.line(class, &[[x - arm, y - rise], [x + arm, y + rise]]);
        }
    }

    /// The text is a number, or our own words.
    pub fn label(&mut self, class: &str, [x, y]: Point, size: f64, text: impl Display) {
        self.add(format_args!(
            r#"<text class="{class}" x="{x:.1}" y="{y:.1}" font-size="{size:.1}">{text}</text>"#
        ));
    }

    /// A number, made small enough for a width of twice its usual size.
    pub fn number(&mut self, class: &str, centre: Point, size: f64, number: impl Display) {
        let digits = number.to_string();
        self.label(class, centre, size * (3.0 / digits.len() as f64).min(1.0), digits);
    }

    /// Draws at another place and scale.
    pub fn shifted(&mut self, [x, y]: Point, scale: f64, draw: impl FnOnce(&mut Self)) {
        self.add(format_args!(r#"<g transform="translate({x:.1} {y:.1}) scale({scale})">"#));
        draw(self);
        self.0 += "</g>";
    }

    /// `draw` gives the part a shape of the class `halo`, which takes the pointer and shows when it is lit.
    pub fn handle(&mut self, Handle { key, lights, action }: Handle, draw: impl FnOnce(&mut Self)) {
        self.add(format_args!(r#"<g data-key="{key}" data-lights="{}""#, lights.join(" ")));
        if let Some((action, label)) = action {
            let action = action.to_json();
            self.add(format_args!(
                r#" data-action='{action}' role="button" tabindex="-1" aria-label="{label}""#
            ));
        }
        self.0 += ">";
        draw(self);
        self.0 += "</g>";
    }

    pub fn into_svg(self, [width, height]: Point) -> String {
        let widest = width / CELL * LARGEST_CELL;
        format!(
            r#"<svg viewBox="0 0 {width:.0} {height:.0}" preserveAspectRatio="xMidYMin" style="max-width:{widest:.1}em">{}</svg>"#,
            self.0
        )
    }

    pub fn into_symbol(self) -> String {
        format!(r#"<svg viewBox="0 0 {CELL} {CELL}" aria-hidden="true">{}</svg>"#, self.0)
    }
}

/// The point that lies this share of the way.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub fn moved([x, y]: Point, right: f64, down: f64) -> Point {
    [x + right, y + down]
}
