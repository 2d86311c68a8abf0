//! The table of results, in Markdown.

use std::io::{self, Write};

pub const HEADER: &str = "\
| Suite | Family | Size | Fastest peer | Peer (s) | Ours (s) | Times faster | On one thread |
| --- | --- | ---: | --- | ---: | ---: | ---: | ---: |";

pub struct Row {
    pub family: String,
    pub size: u32,
    pub peer: String,
    pub theirs: f64,
    /// On every core, and on one.
    pub ours: [f64; 2],
}

impl Row {
    pub fn write(&self, suite: &str, out: &mut impl Write) -> io::Result<()> {
        let Self { family, size, peer, theirs, ours } = self;
        let [all, one] = ours.map(|ours| two_digits(theirs / ours));
        writeln!(
            out,
            "| {suite} | {family} | {size} | {peer} | {theirs:.3} | {:.3} | {all} | {one} |",
            ours[0]
        )
    }
}

pub fn write_mean(suite: &str, rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let log_sum =
        |column: usize| rows.iter().map(|row| (row.theirs / row.ours[column]).ln()).sum::<f64>();
    let [all, one] = [0, 1].map(|column| two_digits((log_sum(column) / rows.len() as f64).exp()));
    writeln!(out, "| **{suite}** | geometric mean | | | | | **{all}** | **{one}** |")
}

/// Times vary too much for a third digit to mean anything.
fn two_digits(ratio: f64) -> String {
    let rounded: f64 = format!("{ratio:.1e}").parse().unwrap_or(ratio);
    format!("{rounded:.*}", (1.0 - rounded.log10().floor()).max(0.0) as usize)
}
