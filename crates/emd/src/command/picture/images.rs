//! Draws two images, and arrows over their difference.

use std::ops::Range;

use super::canvas::{Canvas, Colour, TINTS};
use crate::command::input::Pair;
use crate::globe::degree_at;
use crate::{Flow, Image, Metric, Move};

/// The least distance between two arrows' starts, in pixels.
const ARROW_PITCH: usize = 24;
const WALL: Colour = [110, 114, 122];

struct Figure {
    canvas: Canvas,
    /// The rows and columns of cells, and of the boxes that each have an arrow.
    cells: [usize; 2],
    boxes: [usize; 2],
    /// The last row is drawn at the top.
    is_south_up: bool,
}

pub fn draw(images: [&Image; 2], pair: &Pair) -> Canvas {
    let cells = images[0].size();
    let mut spacing = [pair.spacing[0], pair.spacing[pair.spacing.len() - 1]];
    let mut period = f64::INFINITY;
    let mut is_south_up = false;
    if let Some([latitudes, longitudes]) = images
        .iter()
        .find_map(|image| image.layout.axes.first_chunk())
        .filter(|_| pair.plan.metric == Some(Metric::GreatCircle))
    {
        let steps = [latitudes, longitudes].map(|axis| axis.step().unwrap_or(1.0));
        let degree = degree_at(latitudes.centres()[cells[0] / 2]);
        spacing = [0, 1].map(|axis| (steps[axis].abs() * degree[axis]).max(f64::MIN_POSITIVE));
        period = 360.0 / steps[1].abs() / cells[1] as f64;
        is_south_up = steps[0] > 0.0;
    }
    let canvas = Canvas::new([0, 1].map(|axis| cells[axis] as f64 * spacing[axis]));
    let panel = canvas.panel;
    let mut figure = Figure {
        canvas,
        cells,
        is_south_up,
        boxes: [0, 1].map(|axis| cells[axis].min(panel[axis] / ARROW_PITCH)),
    };

    let [from, to] = images.map(|image| figure.shares(image));
    let densest = from.iter().chain(&to).copied().fold(f64::MIN_POSITIVE, f64::max);
    let gaps: Vec<f64> = from.iter().zip(&to).map(|(has, needs)| has - needs).collect();
    let widest = gaps.iter().map(|gap| gap.abs()).fold(densest * 1e-9, f64::max);
    let walls =
        pair.plan.walls.as_ref().map(|walls| figure.means(panel, |cell| walls.blocks(cell).into()));
    let tint = |pixel: usize, open| {
        if walls.as_ref().is_some_and(|walls| walls[pixel] > 0.0) { (WALL, 1.0) } else { open }
    };
    figure.canvas.fill(0, |pixel| tint(pixel, (TINTS[0], from[pixel] / densest)));
    figure.canvas.fill(1, |pixel| tint(pixel, (TINTS[1], to[pixel] / densest)));
    figure.canvas.fill(2, |pixel| {
        tint(pixel, (TINTS[usize::from(gaps[pixel] < 0.0)], 0.6 * gaps[pixel].abs() / widest))
    });
    match pair.plan.flow() {
        Some(flow) => figure.flow(flow, spacing),
        None => figure.moves(&pair.moves, period * panel[1] as f64),
    }
    figure.canvas
}

/// The cells under one of `parts` equal parts of a side. There is always at least one.
fn span(part: usize, parts: usize, cells: usize) -> Range<usize> {
    let at = |part: usize| (part as u64 * cells as u64 / parts as u64) as usize;
    at(part)..at(part + 1).max(at(part) + 1)
}

impl Figure {
    /// The cell that is drawn where this one is stored.
    fn upright(&self, cell: usize) -> usize {
        let [rows, columns] = self.cells;
        if self.is_south_up { (rows - 1 - cell / columns) * columns + cell % columns } else { cell }
    }

    /// The mean of `value` over each of so many boxes, row by row.
    fn means(&self, [rows, columns]: [usize; 2], value: impl Fn(usize) -> f64) -> Vec<f64> {
        let mean = |index: usize| {
            let down = span(index / columns, rows, self.cells[0]);
            let across = span(index % columns, columns, self.cells[1]);
            let cells = down
                .clone()
                .flat_map(|row| across.clone().map(move |column| row * self.cells[1] + column));
            cells.map(|cell| value(self.upright(cell))).sum::<f64>()
                / (down.len() * across.len()) as f64
        };
        (0..rows * columns).map(mean).collect()
    }

    /// Each pixel's share of the image's mass.
    fn shares(&self, masses: &Image) -> Vec<f64> {
        let peak = masses.peak().max(f64::MIN_POSITIVE);
        let means = self.means(self.canvas.panel, |cell| masses.real(cell) / peak);
        let total = means.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        means.into_iter().map(|mean| mean / total).collect()
    }

    /// In pixels, for one of so many equal boxes.
    fn centre(&self, [rows, columns]: [usize; 2], index: usize) -> [f64; 2] {
        let along = |axis: usize, at: usize, parts: usize| {
            (at as f64 + 0.5) * self.canvas.panel[axis] as f64 / parts as f64
        };
        [along(0, index / columns, rows), along(1, index % columns, columns)]
    }

    /// An arrow's length goes with the square root of the mass that passes there.
    fn flow(&mut self, flow: &Flow, spacing: [f64; 2]) {
        // A cell's flow is that across its two sides together.
        let [down, right] = [(0, self.cells[1]), (1, 1)].map(|(axis, stride)| {
            let at = |cell: Option<usize>| {
                cell.zip(flow.amounts().get(1 - axis))
                    .map_or(0.0, |(cell, flows)| flows[cell] as f64)
            };
            self.means(self.boxes, |cell| {
                (at(Some(cell)) + at(cell.checked_sub(stride))) * spacing[axis]
            })
        });
        let strongest =
            down.iter().zip(&right).map(|(down, right)| down.hypot(*right)).fold(0.0, f64::max);
        let pitch = (0..2)
            .map(|axis| self.canvas.panel[axis] as f64 / self.boxes[axis] as f64)
            .fold(f64::MAX, f64::min);
        for (index, (down, right)) in down.into_iter().zip(right).enumerate() {
            let half = 0.45 * pitch / (down.hypot(right) * strongest).sqrt();
            let [y, x] = self.centre(self.boxes, index);
            self.canvas.arrow(
                [y - half * down, x - half * right],
                [y + half * down, x + half * right],
                1.6,
                255,
            );
        }
    }

    /// Each arrow leads from the centre of the mass that leaves a box to the centre of where it arrives.
    /// It is darker for more mass.
    fn moves(&mut self, moves: &[Move], period: f64) {
        let heaviest = moves.iter().map(|step| step.mass).fold(f64::MIN_POSITIVE, f64::max);
        let mut sums = vec![(0.0, [[0.0; 2]; 2]); self.boxes[0] * self.boxes[1]];
        for step in moves.iter().filter(|step| step.from != step.to) {
            let ends = [step.from, step.to].map(|cell| self.upright(cell));
            let [down, across] = [(0, ends[0] / self.cells[1]), (1, ends[0] % self.cells[1])]
                .map(|(axis, at)| at * self.boxes[axis] / self.cells[axis]);
            let [tail, mut tip] = ends.map(|cell| self.centre(self.cells, cell));
            if (tip[1] - tail[1]).abs() > period / 2.0 {
                tip[1] -= period.copysign(tip[1] - tail[1]);
            }
            let (mass, centres) = &mut sums[down * self.boxes[1] + across];
            *mass += step.mass / heaviest;
            centres
                .as_flattened_mut()
                .iter_mut()
                .zip([tail, tip].concat())
                .for_each(|(sum, at)| *sum += step.mass / heaviest * at);
        }
        let most = sums.iter().map(|&(mass, _)| mass).fold(0.0, f64::max);
        for (mass, centres) in sums.into_iter().filter(|&(mass, _)| mass > 0.0) {
            let [tail, tip] = centres.map(|sum| sum.map(|at| at / mass));
            let tip = [tip[0], tip[1].rem_euclid(period)];
            self.canvas.arrow_round(period, tail, tip, 1.2, (255.0 * (mass / most).sqrt()) as u8);
        }
    }
}
