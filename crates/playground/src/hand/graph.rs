//! Draws the multigraph, with its faces round a circle.

use std::f64::consts::TAU;

use super::draw::{Drawing, domino_key, face_key};
use crate::figure::{ACROSS, Figure, Handle, MIDDLE, Point, between, moved};
use crate::view::{Key, Overlay, Panel};

const SIZE: Point = [440.0, 360.0];
const CENTRE: Point = [SIZE[0] / 2.0, SIZE[1] / 2.0];
const RADIUS: f64 = 130.0;
const NODE: f64 = 17.0;
/// With more, the steps' numbers hide the edges.
const MOST_NUMBERED: usize = 28;

pub fn panel(drawing: &Drawing) -> Panel {
    let dominoes = drawing.game.dominoes();
    let curves = Vec::from_iter((0..dominoes.len()).map(|domino| curve(drawing, domino)));
    let steps = Vec::from_iter(
        drawing
            .chains
            .iter()
            .flat_map(|chain| (1..).zip(chain))
            .map(|(step, &(domino, _))| (step, domino)),
    );
    let mut figure = Figure::default();
    for (domino, &curve) in curves.iter().enumerate() {
        figure.handle(drawing.handle(domino), |figure| figure.curve("halo", curve));
        figure.curve("edge", curve);
    }
    steps.iter().for_each(|&(_, domino)| figure.curve("route", curves[domino]));
    drawing.moved.iter().for_each(|&domino| figure.curve("added", curves[domino]));
    for &(step, domino) in steps.iter().filter(|_| dominoes.len() <= MOST_NUMBERED) {
        let place = along(
            curves[domino],
            if dominoes[domino][0] == dominoes[domino][1] { 0.5 } else { 0.42 },
        );
        figure.circle("plate", place, 8.5);
        figure.label("strong", place, 10.5, step);
    }
    draw_faces(drawing, &mut figure);
    let mut legend = vec![
        Key::new("even degree", |figure| figure.circle("light node", MIDDLE, 14.0)),
        Key::new("odd degree", |figure| figure.square("odd node", MIDDLE, 28.0, 4.0)),
        Key::new("in the hand", |figure| figure.line("edge", &ACROSS)),
        Key::new("laid", |figure| figure.line("route", &ACROSS)),
    ];
    legend.extend(
        drawing.moved.first().map(|_| Key::new("hint", |figure| figure.line("added", &ACROSS))),
    );
    Panel { title: "The faces and their degrees", svg: figure.into_svg(SIZE), legend }
}

fn draw_faces(drawing: &Drawing, figure: &mut Figure) {
    let has_groups =
        drawing.overlay == Overlay::Proof && drawing.faces.iter().any(|face| face.group > 1);
    for face in &drawing.faces {
        let centre = place(drawing, face.number);
        if face.degree % 2 == 1 {
            figure.square("odd node", centre, 1.9 * NODE, 4.0)
        } else {
            figure.circle("light node", centre, NODE)
        }
        figure.number("strong", centre, 16.0, face.number);
        let outward = [0, 1].map(|axis| (centre[axis] - CENTRE[axis]) / RADIUS);
        let outside = moved(centre, 50.0 * outward[0], 30.0 * outward[1]);
        figure.label("quiet cased", outside, 11.0, format_args!("degree {}", face.degree));
        if has_groups {
            figure.label(
                "dual cased",
                moved(outside, 0.0, 12f64.copysign(outward[1])),
                11.0,
                format_args!("group {}", face.group),
            );
        }
        let own = drawing
            .game
            .dominoes()
            .iter()
            .enumerate()
            .filter(|(_, faces)| faces.contains(&face.number));
        let lights = own.map(|(domino, _)| domino_key(domino)).collect();
        figure.handle(Handle { key: face_key(face.number), lights, action: None }, |figure| {
            figure.circle("halo", centre, NODE + 6.0)
        });
    }
}

fn place(drawing: &Drawing, number: u32) -> Point {
    let index = drawing.faces.iter().position(|face| face.number == number).unwrap_or(0);
    let (right, up) = (TAU * index as f64 / drawing.faces.len() as f64).sin_cos();
    moved(CENTRE, RADIUS * right, -RADIUS * up)
}

/// Equal dominoes bow apart, and a double is a loop towards the centre.
fn curve(drawing: &Drawing, domino: usize) -> [Point; 4] {
    let sorted = |&[left, right]: &[u32; 2]| [left.min(right), left.max(right)];
    let dominoes = drawing.game.dominoes();
    let faces = sorted(&dominoes[domino]);
    let [earlier, copies] = [&dominoes[..domino], dominoes]
        .map(|some| some.iter().filter(|other| sorted(other) == faces).count() as f64);
    let [from, to] = faces.map(|face| place(drawing, face));
    let aside = |point: Point, towards: Point, by: f64| {
        let [right, down] = [towards[0] - from[0], towards[1] - from[1]];
        moved(point, -down * by / right.hypot(down), right * by / right.hypot(down))
    };
    if faces[0] == faces[1] {
        let size = 66.0 + earlier * (60.0 / copies).min(26.0);
        let far = between(from, CENTRE, size / RADIUS);
        return [from, aside(far, CENTRE, 0.6 * size), aside(far, CENTRE, -0.6 * size), to];
    }
    let bow = (earlier - (copies - 1.0) / 2.0) * (110.0 / copies).min(36.0);
    [from, aside(between(from, to, 0.3), to, bow), aside(between(from, to, 0.7), to, bow), to]
}

/// By de Casteljau's method.
fn along([a, b, c, d]: [Point; 4], share: f64) -> Point {
    let [a, b, c] = [between(a, b, share), between(b, c, share), between(c, d, share)];
    between(between(a, b, share), between(b, c, share), share)
}
