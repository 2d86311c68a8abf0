//! What the page shows. Only the fields that are named `svg` are markup, and they hold no one's own text.

use serde::Serialize;

use crate::action::{Action, Address};
use crate::figure::Figure;

#[derive(Serialize)]
pub struct View {
    pub address: Address,
    pub problems: Vec<Button>,
    pub puzzles: Vec<Button>,
    pub title: &'static str,
    pub lesson: &'static str,
    /// The input format, for the box to paste into.
    pub format: &'static str,
    pub overlay: Overlay,
    pub can_undo: bool,
    pub is_refusal: bool,
    #[serde(flatten)]
    pub scene: Scene,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    None,
    Hint,
    Proof,
    /// The puzzle itself is being changed.
    Drawing,
}

/// The part that depends on the problem.
#[derive(Default, Serialize)]
pub struct Scene {
    pub yours: String,
    pub best: String,
    pub is_best: bool,
    /// The puzzle and its graph.
    pub panels: Vec<Panel>,
    /// Paragraphs on what to do, or on the hint or the proof.
    pub words: Vec<String>,
    pub tools: Vec<Button>,
}

#[derive(Serialize)]
pub struct Panel {
    pub title: &'static str,
    pub svg: String,
    pub legend: Vec<Key>,
}

#[derive(Serialize)]
pub struct Key {
    pub svg: String,
    pub meaning: &'static str,
}

#[derive(Serialize)]
pub struct Button {
    pub label: String,
    /// In JSON.
    pub action: String,
    pub is_current: bool,
}

impl Key {
    /// `draw` has a square of the side [`CELL`](crate::figure::CELL).
    pub fn new(meaning: &'static str, draw: impl FnOnce(&mut Figure)) -> Self {
        let mut figure = Figure::default();
        draw(&mut figure);
        Self { svg: figure.into_symbol(), meaning }
    }
}

impl Button {
    pub fn new(label: impl ToString, action: &Action) -> Self {
        Self { label: label.to_string(), action: action.to_json(), is_current: false }
    }
}
