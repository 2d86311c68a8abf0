//! Draws the hand, and under it the chains, wrapped into rows like text.

use dominoes::play::{End, Face, Game, pip_places};

use crate::action::{Action, Edit, Part};
use crate::figure::{Figure, Handle, MIDDLE, Point, moved};
use crate::view::{Key, Overlay, Panel};

/// The side of half a domino.
const HALF: f64 = 32.0;
const ROW: f64 = HALF + 12.0;
const MARGIN: f64 = 8.0;
/// Those of the set that a hand is drawn from.
const MOST_PIPS: u32 = 6;

pub struct Drawing<'a> {
    pub game: &'a Game,
    pub overlay: Overlay,
    pub open_end: Option<End>,
    /// The dominoes that the hint lays or moves.
    pub moved: &'a [usize],
    pub chains: Vec<Vec<(usize, [u32; 2])>>,
    pub faces: Vec<Face>,
}

/// Hands out places from left to right, and then on the next row.
struct Rows {
    width: f64,
    next: Point,
}

impl Rows {
    /// The middle of the first half of a piece that has so many halves, with a gap after it.
    fn take(&mut self, halves: f64, gap: f64) -> Point {
        if self.next[0] + halves * HALF > self.width - MARGIN {
            self.next = [MARGIN, self.next[1] + ROW];
        }
        let middle = moved(self.next, HALF / 2.0, HALF / 2.0);
        self.next[0] += halves * HALF + gap;
        middle
    }

    fn heading(&mut self, figure: &mut Figure, text: impl std::fmt::Display) {
        let top = self.next[1] + if self.next[0] > MARGIN { ROW } else { 0.0 };
        figure.label("quiet caption", [MARGIN, top + 7.0], 12.0, text);
        self.next = [MARGIN, top + 20.0];
    }
}

impl Drawing<'_> {
    pub fn table(&self) -> Panel {
        let is_drawing = self.overlay == Overlay::Drawing;
        let per_row = (2 * self.game.dominoes().len()).isqrt().max(if is_drawing { 7 } else { 5 });
        let mut rows =
            Rows { width: 2.0 * MARGIN + per_row as f64 * (2.0 * HALF + 6.0), next: [MARGIN, 4.0] };
        let mut figure = Figure::default();
        if is_drawing {
            draw_set(&mut figure, &mut rows);
        }
        rows.heading(&mut figure, "Hand");
        for (domino, &faces) in self.game.dominoes().iter().enumerate() {
            let is_laid = !is_drawing && self.game.place_of(domino).is_some();
            self.draw_domino(
                &mut figure,
                rows.take(2.0, 6.0),
                domino,
                faces,
                if is_laid { "gone" } else { "" },
            );
        }
        for (chain, dominoes) in self.chains.iter().enumerate() {
            rows.heading(&mut figure, format_args!("Chain {}", chain + 1));
            self.draw_end(&mut figure, rows.take(1.0, 4.0), Some(End { chain, side: 0 }));
            dominoes.iter().for_each(|&(domino, faces)| {
                self.draw_domino(&mut figure, rows.take(2.0, 1.0), domino, faces, "")
            });
            rows.next[0] += 3.0;
            self.draw_end(&mut figure, rows.take(1.0, 0.0), Some(End { chain, side: 1 }));
        }
        if !is_drawing
            && self.chains.iter().map(Vec::len).sum::<usize>() < self.game.dominoes().len()
        {
            rows.heading(
                &mut figure,
                if self.chains.is_empty() { "Chain 1" } else { "Another chain" },
            );
            self.draw_end(&mut figure, rows.take(1.0, 0.0), None);
        }
        let mut legend = Vec::from_iter(
            (!is_drawing).then(|| Key::new("the marked end", |figure| slot(figure, MIDDLE, true))),
        );
        if !self.moved.is_empty() {
            legend.push(Key::new("what the hint lays", |figure| {
                figure.square("added frame", MIDDLE, 30.0, 6.0)
            }));
        } else if self.overlay == Overlay::Proof {
            legend.push(Key::new("a face of odd degree", |figure| {
                figure.square("odd node", MIDDLE, 30.0, 4.0)
            }));
        }
        Panel {
            title: "The dominoes",
            svg: figure.into_svg([rows.width, rows.next[1] + ROW]),
            legend,
        }
    }

    pub fn handle(&self, domino: usize) -> Handle {
        let faces @ [left, right] = self.game.dominoes()[domino];
        let (action, state) = match self.game.place_of(domino) {
            _ if self.overlay == Overlay::Drawing => {
                (Action::Edit(Edit::Remove(domino)), "in the hand")
            }
            place => (
                Action::Tap(Part::Domino(domino)),
                if place.is_some() { "laid" } else { "in the hand" },
            ),
        };
        let action = Some((action, format!("{left} and {right}, {state}")));
        Handle { key: domino_key(domino), lights: faces.map(face_key).into(), action }
    }

    fn draw_domino(
        &self,
        figure: &mut Figure,
        first: Point,
        domino: usize,
        faces: [u32; 2],
        class: &str,
    ) {
        let is_odd =
            |number| self.faces.iter().any(|face| face.number == number && face.degree % 2 == 1);
        let marked =
            faces.map(|face| self.overlay == Overlay::Proof && class.is_empty() && is_odd(face));
        piece(figure, first, faces, marked, class);
        if self.moved.contains(&domino) && class.is_empty() {
            outline(figure, "added frame", first, 1.0);
        }
        figure.handle(self.handle(domino), |figure| outline(figure, "halo", first, 2.0));
    }

    /// With no end, it is the place for a new chain.
    fn draw_end(&self, figure: &mut Figure, centre: Point, end: Option<End>) {
        slot(figure, centre, end == self.open_end);
        let face = end.and_then(|end| self.game.face_at(end));
        let action = match (end, face) {
            (Some(End { chain, side }), Some(face)) => {
                let label = format!(
                    "the {} end of chain {}, which shows {face}",
                    ["left", "right"][side],
                    chain + 1
                );
                (Action::Tap(Part::End([chain, side])), label)
            }
            _ => (Action::Tap(Part::NewChain), "a new chain".into()),
        };
        let key = end.map_or("new".into(), |End { chain, side }| format!("end{chain}-{side}"));
        let handle =
            Handle { key, lights: face.map(face_key).into_iter().collect(), action: Some(action) };
        figure.handle(handle, |figure| figure.square("halo", centre, HALF + 4.0, 7.0));
    }
}

pub fn domino_key(domino: usize) -> String {
    format!("domino{domino}")
}

pub fn face_key(face: u32) -> String {
    format!("face{face}")
}

fn draw_set(figure: &mut Figure, rows: &mut Rows) {
    rows.heading(figure, "Set");
    for faces @ [left, right] in
        (0..=MOST_PIPS).flat_map(|left| (left..=MOST_PIPS).map(move |right| [left, right]))
    {
        let first = rows.take(2.0, 6.0);
        piece(figure, first, faces, [false; 2], "");
        let action = Some((Action::Edit(Edit::Add(faces)), format!("add {left} and {right}")));
        let handle = Handle {
            key: format!("set{left}-{right}"),
            lights: faces.map(face_key).into(),
            action,
        };
        figure.handle(handle, |figure| outline(figure, "halo", first, 2.0));
    }
}

fn outline(figure: &mut Figure, class: &str, first: Point, beyond: f64) {
    let reach = HALF / 2.0 + beyond;
    figure.rectangle(
        class,
        moved(first, -reach, -reach),
        [HALF + 2.0 * reach, 2.0 * reach],
        5.0 + beyond,
    );
}

fn piece(figure: &mut Figure, first: Point, faces: [u32; 2], marked: [bool; 2], class: &str) {
    outline(figure, &format!("ivory piece {class}"), first, 0.0);
    figure.line(
        &format!("bar {class}"),
        &[moved(first, HALF / 2.0, -11.0), moved(first, HALF / 2.0, 11.0)],
    );
    for half in 0..2 {
        let centre = moved(first, half as f64 * HALF, 0.0);
        if marked[half] {
            figure.square("odd node", centre, HALF - 5.0, 3.0);
        }
        let Some(pips) = pip_places(faces[half]) else {
            figure.number(&format!("strong {class}"), centre, 15.0, faces[half]);
            continue;
        };
        pips.for_each(|[right, down]| {
            figure.circle(&format!("pip {class}"), moved(centre, right * HALF, down * HALF), 2.8)
        });
    }
}

fn slot(figure: &mut Figure, centre: Point, is_open: bool) {
    figure.square(if is_open { "open slot" } else { "slot" }, centre, HALF - 4.0, 6.0);
    figure.label(if is_open { "pale" } else { "quiet" }, centre, 18.0, "+");
}
