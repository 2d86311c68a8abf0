//! Draws a floor with its moves, and its target.

use retiling::play::{Game, Hint, Route};

use crate::action::{Action, Edit, Part};
use crate::figure::{ACROSS, CELL, Figure, Handle, MIDDLE, Point, between, moved};
use crate::grid::{Grid, MARGINS, cell_key};
use crate::view::{Key, Overlay, Panel};

/// Routes take these shifts in turn, so that those which share cells stay apart.
const LANES: [f64; 3] = [0.0, 6.0, -6.0];
/// Room for a floor's name, and the least width that it needs.
const CAPTION: Point = [70.0, 22.0];

pub struct Drawing<'a> {
    pub game: &'a Game,
    pub grid: Grid,
    pub overlay: Overlay,
    pub chosen: Option<usize>,
    pub hint: Option<&'a Hint>,
    pub routes: Vec<Route>,
}

impl Drawing<'_> {
    /// The target is smaller unless it is being drawn, and lies along the floor's longer side.
    pub fn floor(&self) -> Panel {
        let is_drawing = self.overlay == Overlay::Drawing;
        let [width, height] = self.grid.size();
        let scale = if is_drawing { 1.0 } else { 0.5 };
        let corner = if self.grid.rows < self.grid.columns { [0.0, height] } else { [width, 0.0] };
        let mut figure = Figure::default();
        let mut legend = vec![
            Key::new("magenta", |figure| tile(figure, MIDDLE, [true; 2])),
            Key::new("green", |figure| tile(figure, MIDDLE, [false; 2])),
            Key::new("wrong", |figure| tile(figure, MIDDLE, [false, true])),
        ];
        self.draw_now(&mut figure, &mut legend);
        let origin = moved(corner, MARGINS[0] * (1.0 - scale), CAPTION[1]);
        figure.label("quiet caption", moved(corner, MARGINS[0], CAPTION[1] - 6.0), 12.0, "Target");
        figure.shifted(origin, scale, |figure| {
            for (cell, &is_magenta) in self.game.floors()[2].iter().enumerate() {
                tile(figure, self.grid.centre(cell), [is_magenta; 2]);
                let action = is_drawing.then(|| {
                    (Action::Edit(Edit::Toggle([1, cell])), self.label(cell, "target ", is_magenta))
                });
                let handle = Handle { key: cell_key(cell), lights: Vec::new(), action };
                figure.handle(handle, |figure| {
                    figure.square("halo", self.grid.centre(cell), CELL, 6.0)
                });
            }
        });
        let far = moved(origin, (scale * width).max(CAPTION[0]), scale * height);
        Panel {
            title: "The floor",
            svg: figure.into_svg([far[0].max(width), far[1].max(height)]),
            legend,
        }
    }

    fn draw_now(&self, figure: &mut Figure, legend: &mut Vec<Key>) {
        let Self { game, grid, overlay, .. } = *self;
        let [start, now, target] = game.floors();
        // A proof is about the floor as it was at the start.
        let tiles = if matches!(overlay, Overlay::Drawing | Overlay::Proof) { start } else { now };
        grid.draw_numbers(figure);
        (0..tiles.len())
            .for_each(|cell| tile(figure, grid.centre(cell), [tiles[cell], target[cell]]));
        if overlay == Overlay::Proof {
            for (cell, height) in game.heights().iter().enumerate() {
                figure.square(
                    if start[cell] == target[cell] { "plate" } else { "counted plate" },
                    grid.centre(cell),
                    23.0,
                    6.0,
                );
                figure.number("dual", grid.centre(cell), 12.5, height);
            }
            legend.push(Key::new("a height that counts", |figure| {
                figure.square("counted plate", MIDDLE, 30.0, 8.0)
            }));
        } else {
            self.classed_routes().for_each(|(route, class)| self.draw_route(figure, route, class));
            legend.push(Key::new("flip", |figure| flip(figure, MIDDLE, "route", 14.0)));
            legend.push(Key::new("swaps", |figure| arrow(figure, &ACROSS, "route")));
        }
        if let Some(cells) = self.hint.and_then(|hint| hint.idle_swap) {
            let ends = cells.map(|cell| grid.centre(cell));
            ["casing", "dropped"].iter().for_each(|class| figure.line(class, &ends));
        }
        grid.point_out(figure, self.hinted_cells());
        legend.extend(self.hint_legend());
        for (cell, &is_magenta) in tiles.iter().enumerate() {
            let action = if overlay == Overlay::Drawing {
                Action::Edit(Edit::Toggle([0, cell]))
            } else {
                Action::Tap(Part::Cell(cell))
            };
            let action = Some((action, self.label(cell, "", is_magenta)));
            figure.handle(Handle { action, ..self.handle(cell) }, |figure| {
                figure.square("halo", grid.centre(cell), CELL, 6.0)
            });
        }
        if let Some(cell) = self.chosen.filter(|_| overlay != Overlay::Drawing) {
            figure.square("casing", grid.centre(cell), 30.0, 6.0);
            figure.square("chosen", grid.centre(cell), 30.0, 6.0);
        }
    }

    fn label(&self, cell: usize, floor: &str, is_magenta: bool) -> String {
        let colour = if is_magenta { "magenta" } else { "green" };
        let verdict = if self.game.floors()[2][cell] == is_magenta { "" } else { ", wrong" };
        format!("{floor}{}, {colour}{verdict}", self.grid.name(cell))
    }

    /// A cell lights the routes that begin or end in it.
    pub fn handle(&self, cell: usize) -> Handle {
        let own = self.routes.iter().filter(|route| ends(route).contains(&cell));
        let lights =
            own.flat_map(|route| ends(route).map(cell_key).into_iter().chain([route_key(route)]));
        Handle { key: cell_key(cell), lights: lights.collect(), action: None }
    }

    /// The attempt's routes and then the hint's, each with its class.
    pub fn classed_routes(&self) -> impl Iterator<Item = (&Route, &'static str)> {
        let is_dropped = |route| self.hint.is_some_and(|hint| hint.dropped.contains(route));
        let own = self
            .routes
            .iter()
            .map(move |route| (route, if is_dropped(route) { "dropped" } else { "route" }));
        own.chain(self.hint.iter().flat_map(|hint| &hint.added).map(|route| (route, "added")))
    }

    pub fn hinted_cells(&self) -> impl Iterator<Item = usize> {
        let routes = self.hint.iter().flat_map(|hint| hint.dropped.iter().chain(&hint.added));
        routes.flat_map(ends).chain(self.hint.and_then(|hint| hint.idle_swap).into_iter().flatten())
    }

    pub fn hint_legend(&self) -> Vec<Key> {
        let Some(hint) = self.hint else { return Vec::new() };
        let kinds = [
            ("make", "added", !hint.added.is_empty()),
            ("drop", "dropped", !hint.dropped.is_empty() || hint.idle_swap.is_some()),
        ];
        let shown = kinds.into_iter().filter(|&(_, _, is_shown)| is_shown);
        shown
            .map(|(meaning, class, _)| Key::new(meaning, |figure| figure.line(class, &ACROSS)))
            .collect()
    }

    fn draw_route(&self, figure: &mut Figure, route: &Route, class: &str) {
        let centres = ends(route).map(|cell| self.grid.centre(cell));
        for (centre, _) in
            centres.into_iter().zip(route.flips).filter(|&(_, is_flipped)| is_flipped)
        {
            flip(figure, centre, class, 9.0);
        }
        let lane = LANES[(route.cells[0] + usize::from(class == "added")) % LANES.len()];
        let points = Vec::from_iter(
            route.cells.iter().map(|&cell| moved(self.grid.centre(cell), lane, lane)),
        );
        arrow(figure, &points, class);
    }
}

pub fn ends(route: &Route) -> [usize; 2] {
    [route.cells[0], route.cells[route.cells.len() - 1]]
}

pub fn route_key(route: &Route) -> String {
    let [from, to] = ends(route);
    format!("route{from}-{to}")
}

/// Whether it is magenta, and whether it should be. A wrong tile has a corner of the other colour.
fn tile(figure: &mut Figure, centre: Point, [is_magenta, wanted]: [bool; 2]) {
    let class = |is_magenta| if is_magenta { "magenta" } else { "green" };
    figure.square(class(is_magenta), centre, CELL - 2.0, 4.0);
    let letter = if is_magenta { ("pale", "M") } else { ("quiet", "G") };
    figure.label(letter.0, moved(centre, -12.5, -12.0), 9.0, letter.1);
    if wanted != is_magenta {
        let corners = [[18.0, 3.0], [18.0, 18.0], [3.0, 18.0], [18.0, 3.0]];
        figure.line(
            &format!("{} corner", class(wanted)),
            &corners.map(|[right, down]| moved(centre, right, down)),
        );
    }
}

pub fn flip(figure: &mut Figure, centre: Point, class: &str, radius: f64) {
    figure.circle(&format!("{class} coin"), centre, radius);
    figure.cross("mark", centre, 0.35 * radius);
}

/// A dark line on a pale one shows on both colours.
fn arrow(figure: &mut Figure, points: &[Point], class: &str) {
    let [.., last, tip] = *points else { return };
    let base = between(tip, last, 0.18);
    let [right, down] = [tip[1] - base[1], base[0] - tip[0]].map(|part| 0.75 * part);
    let head = [moved(base, right, down), tip, moved(base, -right, -down)];
    for class in ["casing", class] {
        figure.line(class, points);
        figure.line(&format!("{class} solid"), &head);
    }
}
