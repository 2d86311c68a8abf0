//! Draws a board, and its graph with each node where its cell is.

use tiling::play::{Direction, Game, Hint, Size};

use crate::action::{Action, Edit, Part};
use crate::figure::{ACROSS, CELL, Figure, Handle, MIDDLE, Point, UPRIGHT, between, moved};
use crate::grid::{Grid, cell_key};
use crate::view::{Key, Overlay, Panel};

pub struct Drawing<'a> {
    pub game: &'a Game,
    pub grid: Grid,
    pub overlay: Overlay,
    pub chosen: Option<usize>,
    pub hint: Option<&'a Hint>,
}

impl Drawing<'_> {
    pub fn board(&self) -> Panel {
        let Self { game, grid, .. } = *self;
        let mut figure = Figure::default();
        grid.draw_numbers(&mut figure);
        for (cell, &is_free) in game.free().iter().enumerate() {
            let class = if game.is_dark(cell) { "dark cell" } else { "light cell" };
            if is_free {
                figure.square(class, grid.centre(cell), CELL, 0.0)
            } else {
                blocked(&mut figure, grid.centre(cell))
            }
        }
        for ([one, other], is_vertical) in game.places().filter(|&(cells, _)| self.is_laid(cells)) {
            // A proof is about the cells, so they show through.
            let class = if self.overlay == Overlay::Proof { "faint" } else { "" };
            domino(&mut figure, [grid.centre(one), grid.centre(other)], CELL, is_vertical, class);
        }
        let small = |ends, is_vertical| {
            move |figure: &mut Figure| domino(figure, ends, 20.0, is_vertical, "")
        };
        let mut legend = vec![
            Key::new("vertical", small([[20.0, 10.0], [20.0, 30.0]], true)),
            Key::new("horizontal", small([[10.0, 20.0], [30.0, 20.0]], false)),
            Key::new("blocked", |figure| blocked(figure, MIDDLE)),
        ];
        if self.overlay == Overlay::Proof {
            self.draw_runs(&mut figure, &mut legend);
            self.draw_duals(&mut figure, &mut legend, false);
        }
        self.draw_hint(&mut figure, &mut legend);
        for cell in 0..game.free().len() {
            self.draw_handle(&mut figure, cell, |figure| {
                figure.square("halo", grid.centre(cell), CELL, 6.0)
            });
        }
        Panel { title: "The board", svg: figure.into_svg(grid.size()), legend }
    }

    pub fn graph(&self) -> Panel {
        let Self { game, grid, .. } = *self;
        let mut figure = Figure::default();
        grid.draw_numbers(&mut figure);
        let has_costs = !grid.is_large() && self.overlay != Overlay::Proof;
        for (cells, is_vertical) in game.places() {
            let ends = cells.map(|cell| grid.centre(cell));
            let handle =
                Handle { key: edge_key(cells), lights: cells.map(cell_key).into(), action: None };
            figure.handle(handle, |figure| figure.line("halo", &ends));
            edge(&mut figure, ends, is_vertical, self.is_laid(cells));
            if has_costs {
                let [right, down] = if is_vertical { [8.0, 0.0] } else { [0.0, -9.0] };
                figure.label(
                    "quiet",
                    moved(between(ends[0], ends[1], 0.5), right, down),
                    9.0,
                    u8::from(!is_vertical),
                );
            }
        }
        let mut legend = vec![
            Key::new("dark cell", |figure| figure.circle("dark node", MIDDLE, 10.0)),
            Key::new("light cell", |figure| figure.circle("light node", MIDDLE, 10.0)),
            Key::new("matched, at cost 0", |figure| edge(figure, UPRIGHT, true, true)),
            Key::new("matched, at cost 1", |figure| edge(figure, ACROSS, false, true)),
        ];
        self.draw_hint(&mut figure, &mut legend);
        for cell in (0..game.free().len()).filter(|&cell| game.free()[cell]) {
            figure.circle(
                if game.is_dark(cell) { "dark node" } else { "light node" },
                grid.centre(cell),
                6.0,
            );
            self.draw_handle(&mut figure, cell, |figure| {
                figure.circle("halo", grid.centre(cell), 13.0)
            });
        }
        if self.overlay == Overlay::Proof {
            self.draw_duals(&mut figure, &mut legend, true);
        }
        Panel { title: "The graph and its matching", svg: figure.into_svg(grid.size()), legend }
    }

    fn is_laid(&self, [one, other]: [usize; 2]) -> bool {
        self.game.partner(one) == Some(other)
    }

    fn draw_handle(&self, figure: &mut Figure, cell: usize, halo: impl FnOnce(&mut Figure)) {
        let partner = self.game.partner(cell);
        let state = match partner {
            _ if !self.game.free()[cell] => "blocked".into(),
            Some(other) => format!("under a domino with {}", self.grid.name(other)),
            None => if self.chosen == Some(cell) { "chosen" } else { "empty" }.into(),
        };
        let action = match self.overlay {
            Overlay::Drawing => Action::Edit(Edit::Toggle([0, cell])),
            _ => Action::Tap(Part::Cell(cell)),
        };
        let lights = partner
            .iter()
            .flat_map(|&other| [cell_key(other), edge_key([cell.min(other), cell.max(other)])]);
        let action = Some((action, format!("{}, {state}", self.grid.name(cell))));
        figure.handle(Handle { key: cell_key(cell), lights: lights.collect(), action }, halo);
        if self.chosen == Some(cell) && self.overlay != Overlay::Drawing {
            figure.square("chosen", self.grid.centre(cell), 28.0, 6.0);
        }
    }

    fn draw_hint(&self, figure: &mut Figure, legend: &mut Vec<Key>) {
        let Some(Hint { cells, is_cycle, .. }) = self.hint else { return };
        let stops = cells.iter().chain(is_cycle.then_some(&cells[0]));
        let points = Vec::from_iter(stops.map(|&cell| self.grid.centre(cell)));
        self.grid.point_out(figure, cells.iter().copied());
        figure.line("casing", &points);
        for (step, ends) in points.windows(2).enumerate() {
            figure.line(if step % 2 == 0 { "added" } else { "dropped" }, ends);
        }
        legend.push(Key::new("lay", |figure| figure.line("added", &ACROSS)));
        legend.extend(
            (cells.len() > 2).then(|| Key::new("lift", |figure| figure.line("dropped", &ACROSS))),
        );
    }

    fn draw_runs(&self, figure: &mut Figure, legend: &mut Vec<Key>) {
        let (_, Direction::OddRuns(_)) = self.game.proof() else { return };
        for [top, length] in self.game.odd_runs() {
            let corner = moved(self.grid.centre(top), -12.0, -15.0);
            figure.rectangle("run", corner, [24.0, CELL * length as f64 - 10.0], 12.0);
        }
        legend.push(Key::new("odd run", |figure| {
            figure.rectangle("run", [10.0, 3.0], [20.0, 34.0], 10.0)
        }));
    }

    /// The vertex cover and the potentials. In the graph the nodes have the middle of each cell.
    fn draw_duals(&self, figure: &mut Figure, legend: &mut Vec<Key>, is_graph: bool) {
        let (size, direction) = self.game.proof();
        for cell in (0..self.game.free().len()).filter(|&cell| self.game.free()[cell]) {
            let centre = self.grid.centre(cell);
            let is_counted = match size {
                Size::Cover { cells, .. } => cells[cell],
                Size::Colours { dark, light } => self.game.is_dark(cell) == (dark <= light),
            };
            if is_counted {
                diamond(figure, moved(centre, -12.0, -12.0), 5.5);
            }
            if let Direction::Potentials { cells, .. } = direction {
                let (place, size) =
                    if is_graph { (moved(centre, 13.0, 13.0), 12.0) } else { (centre, 17.0) };
                figure.number("dual", place, size, cells[cell]);
            }
        }
        let meaning =
            if is_graph { "touches every edge: a vertex cover" } else { "every domino needs one" };
        legend.push(Key::new(meaning, |figure| diamond(figure, MIDDLE, 12.0)));
    }
}

fn edge_key([one, other]: [usize; 2]) -> String {
    format!("edge{one}-{other}")
}

fn blocked(figure: &mut Figure, centre: Point) {
    figure.square("blocked", centre, CELL, 0.0);
    figure.cross("blocked-mark", centre, 5.0);
}

/// On two cells of this side, the upper or left one first.
fn domino(
    figure: &mut Figure,
    [one, other]: [Point; 2],
    side: f64,
    is_vertical: bool,
    class: &str,
) {
    let reach = 0.42 * side;
    let size = [0, 1].map(|axis| other[axis] - one[axis] + 2.0 * reach);
    let kind = if is_vertical { "vertical" } else { "horizontal" };
    figure.rectangle(
        &format!("{kind} piece {class}"),
        moved(one, -reach, -reach),
        size,
        side / 8.0,
    );
    let middle = between(one, other, 0.5);
    let [right, down] = if is_vertical { [side / 4.0, 0.0] } else { [0.0, side / 4.0] };
    figure
        .line(&format!("bar {class}"), &[moved(middle, -right, -down), moved(middle, right, down)]);
}

fn edge(figure: &mut Figure, ends: [Point; 2], is_vertical: bool, is_matched: bool) {
    figure.line(if is_matched { "taken edge" } else { "edge" }, &ends);
    if is_matched {
        figure.line(if is_vertical { "vertical core" } else { "horizontal core" }, &ends);
    }
}

fn diamond(figure: &mut Figure, centre: Point, arm: f64) {
    let corners = [[arm, 0.0], [0.0, arm], [-arm, 0.0], [0.0, -arm], [arm, 0.0]];
    figure.line("diamond", &corners.map(|[right, down]| moved(centre, right, down)));
}
