//! Writes plans, flows and potentials.

use std::io::{self, Write};

use npyz::{WriteOptions, WriterBuilder};
use solver_judge::FileFormat;

use super::input::Sides;
use crate::{Flow, Image, Move, Number};

pub const PLAN: FileFormat = FileFormat {
    name: "CSV",
    extensions: &["csv", "txt", "out"],
    is_earlier_output: |start| has_header(start, &["from,to,mass", ",to_column,mass"]),
};
pub const FLOW: FileFormat = FileFormat {
    is_earlier_output: |start| has_header(start, &["column,right", ",right,down", ",down,back"]),
    ..POTENTIALS
};
pub const POTENTIALS: FileFormat = FileFormat {
    name: "CSV or a .npy array",
    extensions: &["csv", "npy", "txt", "out"],
    is_earlier_output: |start| has_header(start, &["side,point,potential", "column,from,to"]),
};

/// Whether the first line ends in one of these ways.
fn has_header(start: &[u8], endings: &[&str]) -> bool {
    let header = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    endings.iter().any(|ending| header.ends_with(ending.as_bytes()))
}

/// The directions of the last axis, the one before, and the one before that.
const DIRECTIONS: [&str; 3] = ["right", "down", "back"];

fn npy(
    shape: &[&[usize]],
    values: &mut dyn Iterator<Item = f64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let shape: Vec<u64> = shape.concat().into_iter().map(|side| side as u64).collect();
    let mut array = WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    array.extend(values)?;
    array.finish()
}

/// Each of a cell's coordinates from 1, and a comma after each.
fn cell(image: &Image, cell: usize, out: &mut dyn Write) -> io::Result<()> {
    image.position(cell).try_for_each(|at| write!(out, "{},", at + 1))
}

pub fn plan(sides: &Sides, moves: &[Move], out: &mut dyn Write) -> io::Result<()> {
    for end in ["from", "to"] {
        match sides {
            Sides::Images(images) => {
                images[0].axis_names().iter().try_for_each(|axis| write!(out, "{end}_{axis},"))?
            }
            _ => write!(out, "{end},")?,
        }
    }
    writeln!(out, "mass")?;
    for step in moves {
        for end in [step.from, step.to] {
            match sides {
                Sides::Images(images) => cell(&images[0], end, out)?,
                _ => write!(out, "{},", end + 1)?,
            }
        }
        writeln!(out, "{}", Number::of_real(step.mass))?;
    }
    Ok(())
}

pub fn flow(image: &Image, flow: &Flow, is_npy: bool, out: &mut dyn Write) -> io::Result<()> {
    if is_npy {
        let masses = &mut flow.amounts().iter().flatten().map(|&amount| flow.mass(amount).to_f64());
        return npy(&[&[image.shape().len()], image.shape()], masses, out);
    }
    writeln!(
        out,
        "{}",
        [image.axis_names(), &DIRECTIONS[..image.shape().len()]].concat().join(",")
    )?;
    for place in 0..image.cells() {
        cell(image, place, out)?;
        for (axis, amounts) in (1..).zip(flow.amounts()) {
            let end = if axis < flow.amounts().len() { ',' } else { '\n' };
            write!(out, "{}{end}", flow.mass(amounts[place]))?;
        }
    }
    Ok(())
}

pub fn image_potentials(
    image: &Image,
    sides: &[Vec<f64>],
    is_npy: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    if is_npy {
        let layers: &[usize] = if sides.len() > 1 { &[2] } else { &[] };
        return npy(&[layers, image.shape()], &mut sides.iter().flatten().copied(), out);
    } else if let ([potentials], ..=2) = (sides, image.shape().len()) {
        for (place, &own) in (1..).zip(potentials) {
            write!(
                out,
                "{}{}",
                Number::Real(own),
                if place % image.size()[1] == 0 { '\n' } else { ',' }
            )?;
        }
        return Ok(());
    }
    writeln!(
        out,
        "{},{}",
        image.axis_names().join(","),
        if sides.len() > 1 { "from,to" } else { "potential" }
    )?;
    (0..image.cells()).try_for_each(|place| {
        cell(image, place, out)?;
        writeln!(
            out,
            "{}",
            Vec::from_iter(sides.iter().map(|side| Number::Real(side[place]).to_string()))
                .join(",")
        )
    })
}

pub fn point_potentials(sides: &[Vec<f64>], is_npy: bool, out: &mut dyn Write) -> io::Result<()> {
    if is_npy {
        return npy(
            &[&[sides.iter().map(Vec::len).sum()]],
            &mut sides.iter().flatten().copied(),
            out,
        );
    }
    writeln!(out, "side,point,potential")?;
    for (side, potentials) in ["from", "to"].into_iter().zip(sides) {
        (1..)
            .zip(potentials)
            .try_for_each(|(point, &own)| writeln!(out, "{side},{point},{}", Number::Real(own)))?;
    }
    Ok(())
}
