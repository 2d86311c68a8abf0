//! What a board and a floor share: the places of their cells, and their editing.

use crate::action::{Action, Edit};
use crate::figure::{CELL, Figure, Point};
use crate::view::Button;

/// The most rows or columns that stay legible.
pub const MOST_SIDE: usize = 20;
/// Room for the numbers of the rows and columns, and on the other two sides for a halo.
pub const MARGINS: [f64; 2] = [28.0, 8.0];

#[derive(Clone, Copy)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
}

impl Grid {
    pub fn of(cells: &[bool], columns: usize) -> Self {
        Self { rows: cells.len() / columns, columns }
    }

    pub fn size(self) -> Point {
        [self.columns, self.rows].map(|cells| MARGINS[0] + cells as f64 * CELL + MARGINS[1])
    }

    pub fn centre(self, cell: usize) -> Point {
        [cell % self.columns, cell / self.columns].map(|at| MARGINS[0] + (at as f64 + 0.5) * CELL)
    }

    /// As the reviews name it.
    pub fn name(self, cell: usize) -> String {
        format!("({},{})", cell / self.columns + 1, cell % self.columns + 1)
    }

    pub fn draw_numbers(self, figure: &mut Figure) {
        let size = 10.0 + self.rows.max(self.columns) as f64 / 2.5;
        let edge = MARGINS[0] / 2.0 - 1.0;
        for column in 0..self.columns {
            figure.label("quiet", [self.centre(column)[0], edge], size, column + 1);
        }
        for row in 0..self.rows {
            figure.label("quiet", [edge, self.centre(row * self.columns)[1]], size, row + 1);
        }
    }

    /// On a large grid a few cells are hard to find, so they get a frame.
    pub fn point_out(self, figure: &mut Figure, cells: impl Iterator<Item = usize>) {
        let widen = |[low, high]: [Point; 2], [x, y]: Point| {
            [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
        };
        let centres = cells.map(|cell| self.centre(cell));
        let corners = centres
            .fold(None, |corners, centre| Some(widen(corners.unwrap_or([centre; 2]), centre)));
        if let Some([low, high]) = corners.filter(|_| self.is_large()) {
            let size = [0, 1].map(|axis| high[axis] - low[axis] + 1.2 * CELL);
            figure.rectangle("spotlight", low.map(|at| at - 0.6 * CELL), size, 16.0);
        }
    }

    /// Whether it is too large for small labels.
    pub fn is_large(self) -> bool {
        self.rows.max(self.columns) > 10
    }

    /// The grid after an edit.
    pub fn edited(self, edit: Option<Edit>) -> Self {
        let Some(Edit::Resize([rows, columns])) = edit else { return self };
        let side = |cells: usize, more| cells.saturating_add_signed(more).clamp(1, MOST_SIDE);
        Self { rows: side(self.rows, rows), columns: side(self.columns, columns) }
    }

    /// The lines of the grid with this number, after an edit. New cells get the first letter, which stands for `false`.
    pub fn text(
        self,
        number: usize,
        cell_at: impl Fn(usize) -> bool,
        letters: [char; 2],
        edit: Option<Edit>,
    ) -> String {
        let Self { rows, columns } = self.edited(edit);
        let letter = |row: usize, column: usize| {
            let cell = row * self.columns + column;
            let is_toggled =
                matches!(edit, Some(Edit::Toggle(toggled)) if toggled == [number, cell]);
            letters[usize::from(
                row < self.rows && column < self.columns && cell_at(cell) != is_toggled,
            )]
        };
        (0..rows)
            .flat_map(|row| (0..columns).map(move |column| letter(row, column)).chain(['\n']))
            .collect()
    }
}

pub fn cell_key(cell: usize) -> String {
    format!("cell{cell}")
}

pub fn resizing_tools() -> Vec<Button> {
    let tools =
        [("− row", [-1, 0]), ("+ row", [1, 0]), ("− column", [0, -1]), ("+ column", [0, 1])];
    tools.map(|(label, more)| Button::new(label, &Action::Edit(Edit::Resize(more)))).into()
}
