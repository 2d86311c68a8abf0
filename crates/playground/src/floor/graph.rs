//! Draws the wrong tiles as the two sides of an assignment, with the attempt's pairs and flips.

use retiling::play::Route;

use super::draw::{Drawing, ends, flip, route_key};
use crate::figure::{ACROSS, CELL, Figure, Handle, MIDDLE, Point, between, moved};
use crate::grid::cell_key;
use crate::view::{Key, Overlay, Panel};

/// With more on a side, the nodes lie where their tiles do, and have no names.
const MOST_LISTED: usize = 12;
/// With more possible pairs than these, the ones outside the attempt are not drawn, or have no cost written.
const MOST_DRAWN: usize = 36;
const MOST_PRICED: usize = 4;
const WIDTH: f64 = 400.0;
const SIDES: [f64; 2] = [105.0, WIDTH - 105.0];
const PITCH: f64 = 54.0;

struct Graph<'a> {
    drawing: &'a Drawing<'a>,
    /// The cells that magenta must leave, and those that it must reach.
    sides: [Vec<usize>; 2],
    /// The rows of the two lists, unless the nodes are too many for lists.
    rows: Option<usize>,
}

pub fn panel(drawing: &Drawing) -> Panel {
    let [start, _, target] = drawing.game.floors();
    let sides = [true, false].map(|has| {
        Vec::from_iter((0..start.len()).filter(|&cell| start[cell] == has && target[cell] != has))
    });
    let rows = Some(sides[0].len().max(sides[1].len())).filter(|&rows| rows <= MOST_LISTED);
    let graph = Graph { drawing, sides, rows };
    let mut figure = Figure::default();
    if rows.is_some() {
        figure.label("quiet", [SIDES[0], 12.0], 12.0, "Magenta must leave");
        figure.label("quiet", [SIDES[1], 12.0], 12.0, "Magenta must reach");
        graph.draw_possible_pairs(&mut figure);
    } else {
        drawing.grid.draw_numbers(&mut figure);
        drawing.grid.point_out(&mut figure, drawing.hinted_cells());
    }
    drawing.classed_routes().for_each(|(route, class)| graph.draw_route(&mut figure, route, class));
    graph.draw_nodes(&mut figure);
    let mut legend = vec![
        Key::new("to leave", |figure| figure.circle("magenta node", MIDDLE, 12.0)),
        Key::new("to reach", |figure| figure.square("green node", MIDDLE, 24.0, 3.0)),
        Key::new("paired", |figure| figure.line("route", &ACROSS)),
        Key::new("flipped", |figure| flip(figure, MIDDLE, "route", 14.0)),
    ];
    legend.extend(drawing.hint_legend());
    let size = rows.map_or(drawing.grid.size(), |rows| [WIDTH, 30.0 + PITCH * rows.max(2) as f64]);
    Panel { title: "The wrong tiles and their pairs", svg: figure.into_svg(size), legend }
}

impl Graph<'_> {
    /// If the cell is a node of that side.
    fn place(&self, side: usize, cell: usize) -> Option<Point> {
        let row = self.sides[side].binary_search(&cell).ok()?;
        let Some(rows) = self.rows else { return Some(self.drawing.grid.centre(cell)) };
        let above = (rows.max(2) - self.sides[side].len()) as f64 / 2.0;
        Some([SIDES[side], 30.0 + PITCH * (above + row as f64 + 0.5)])
    }

    fn nodes(&self, side: usize) -> impl Iterator<Item = (usize, Point)> {
        self.sides[side].iter().filter_map(move |&cell| Some((cell, self.place(side, cell)?)))
    }

    fn draw_possible_pairs(&self, figure: &mut Figure) {
        let pairs = self.sides[0].len() * self.sides[1].len();
        for (source, from) in self.nodes(0).filter(|_| pairs <= MOST_DRAWN) {
            for (sink, to) in self.nodes(1) {
                let lights = vec![cell_key(source), cell_key(sink)];
                let handle = Handle { key: format!("pair{source}-{sink}"), lights, action: None };
                figure.handle(handle, |figure| figure.line("halo", &[from, to]));
                figure.line("edge", &[from, to]);
                if pairs <= MOST_PRICED {
                    figure.number(
                        "quiet cased",
                        between(from, to, 0.36),
                        11.0,
                        self.drawing.game.pair_cost([source, sink]),
                    );
                }
            }
        }
    }

    /// A route that has only one end at a node is a flip, or is not yet at its end.
    fn draw_route(&self, figure: &mut Figure, route: &Route, class: &str) {
        let places =
            [0, 1].map(|side| self.place(side, ends(route)[side]).filter(|_| !route.flips[side]));
        let (side, node) = match places {
            [Some(from), Some(to)] => return self.draw_pair(figure, route, [from, to], class),
            [Some(from), None] => (0, from),
            [None, Some(to)] => (1, to),
            [None, None] => return,
        };
        let inward = [1.0, -1.0][side];
        match (self.rows, route.flips[1 - side]) {
            (Some(_), true) => {
                let coin = moved(node, -inward * 56.0, 0.0);
                figure.line(class, &[node, coin]);
                flip(figure, coin, class, 10.0);
                figure.number("strong", moved(coin, -inward * 28.0, 0.0), 13.0, route.cost);
            }
            (Some(_), false) => figure.line(class, &[node, moved(node, inward * 52.0, 0.0)]),
            (None, true) => flip(figure, moved(node, 9.0, -9.0), class, 8.0),
            (None, false) => {
                figure.line(class, &ends(route).map(|cell| self.drawing.grid.centre(cell)))
            }
        }
    }

    fn draw_pair(&self, figure: &mut Figure, route: &Route, ends: [Point; 2], class: &str) {
        let lights = route.cells.iter().copied().map(cell_key).collect();
        figure.handle(Handle { key: route_key(route), lights, action: None }, |figure| {
            figure.line("halo", &ends)
        });
        figure.line(class, &ends);
        if self.rows.is_some() {
            // A node has only one pair of each kind, so the costs stay apart beside the nodes.
            let middle = between(ends[0], ends[1], if class == "added" { 0.81 } else { 0.19 });
            figure.square("plate", middle, 21.0, 7.0);
            figure.number("strong", middle, 12.0, route.cost);
        }
    }

    fn draw_nodes(&self, figure: &mut Figure) {
        let Drawing { game, grid, overlay, .. } = self.drawing;
        let radius = if self.rows.is_some() { 21.0 } else { 0.25 * CELL };
        for side in 0..2 {
            for (cell, centre) in self.nodes(side) {
                if side == 0 {
                    figure.circle("magenta node", centre, radius)
                } else {
                    figure.square("green node", centre, 1.9 * radius, 4.0)
                }
                if self.rows.is_some() {
                    let name = grid.name(cell);
                    figure.label(
                        ["pale", "strong"][side],
                        centre,
                        (66.0 / name.len() as f64).min(12.0),
                        name,
                    );
                }
                if *overlay == Overlay::Proof {
                    let place = moved(centre, [-1.3, 1.3][side] * radius, -0.9 * radius);
                    figure.square("counted plate", place, 21.0, 6.0);
                    figure.number("dual", place, 11.5, game.heights()[cell]);
                }
                figure.handle(self.drawing.handle(cell), |figure| {
                    figure.circle("halo", centre, 1.3 * radius)
                });
            }
        }
    }
}
