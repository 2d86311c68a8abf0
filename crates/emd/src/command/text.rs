//! Both images in one text: `R C`, then R rows of each.

use std::io::{self, Write};

use solver_judge::{Error, Scanner, quoted};

use crate::model::{Builder, CELLS};
use crate::{Image, Number};

const MOST_CELLS: u64 = CELLS.most;

pub const NAMES: [&str; 2] = ["the first image", "the second image"];

pub fn read(text: &mut Scanner) -> Result<Vec<Image>, Error> {
    let rows = text.number("two images, or `R C` with R", 1..=MOST_CELLS)? as usize;
    let columns = text.number("`R C` with C", 1..=MOST_CELLS)? as usize;
    if rows as u64 * columns as u64 > MOST_CELLS {
        return Err(text
            .error(format_args!("at most {MOST_CELLS} cells"), format_args!("{rows}×{columns}")));
    }
    let is_in_lines = text.at_line_end();
    let image = |name| {
        let mut builder = Builder::new(name, rows * columns)?;
        for (row, column) in
            (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column)))
        {
            if let Some(whole) = text.plain_number(&(0..=u64::MAX)) {
                builder.push(Number::Whole(whole.into()))?;
            } else if let word = text.word()
                && !Number::parse(word).is_some_and(|mass| {
                    (0.0..=f64::MAX).contains(&mass.to_f64()) && builder.push(mass).is_ok()
                })
            {
                let found = quoted(word);
                let expected =
                    format!("a finite number from 0 up in row {row}, column {column} of {name}");
                return Err(text.error(expected, found));
            }
            if is_in_lines && text.at_line_end() != (column == columns) {
                let found = if column < columns { column.to_string() } else { "more".into() };
                return Err(
                    text.error(format_args!("{columns} numbers in row {row} of {name}"), found)
                );
            }
        }
        Ok(Image::from_array(builder.finish(vec![rows, columns])?, Default::default())?)
    };
    let images = NAMES.into_iter().map(image).collect::<Result<_, _>>()?;
    text.end("nothing after the second image").map(|()| images)
}

pub fn write(images: &[Image], out: &mut dyn Write) -> io::Result<()> {
    let [rows, columns] = images[0].size();
    writeln!(out, "{rows} {columns}")?;
    for image in images {
        for cell in 0..image.cells() {
            write!(
                out,
                "{}{}",
                image.get(cell),
                if (cell + 1) % columns == 0 { '\n' } else { ' ' }
            )?;
        }
    }
    Ok(())
}
