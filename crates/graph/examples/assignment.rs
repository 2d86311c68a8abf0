//! Solves the assignment problem on standard input: n, then an n×n matrix of costs. They may
//! be decimals, and `inf` forbids a pair.
//!
//! Prints the least cost, then each row's column, counted from 0. The seconds spent solving go to
//! standard error.

mod exit;

use std::error::Error;
use std::io::{Write, read_to_string, stdin, stdout};
use std::process::ExitCode;
use std::time::Instant;

use encoding_rs_io::DecodeReaderBytes;
use solver_graph::assignment::{
    Objective, assignment, real_assignment, verify_assignment, verify_real_assignment,
};

fn main() -> ExitCode {
    exit::report(run())
}

fn run() -> Result<(), Box<dyn Error>> {
    // Whole costs are kept as such, since a double would lose the digits of large ones.
    let (mut wholes, mut reals) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(read_to_string(DecodeReaderBytes::new(stdin()))?.lines()) {
        for word in text.trim_end_matches('\x1a').split_whitespace() {
            let unreadable = |_| format!("line {line}: expected a number or `inf`, found {word:?}");
            reals.push(word.parse::<f64>().map_err(unreadable)?);
            wholes.extend(word.parse::<i64>());
        }
    }
    let (&size, costs) = reals.split_first().ok_or("expected n, found nothing")?;
    if size as usize as f64 != size {
        return Err(format!("expected a whole n from 0 up, found {size}").into());
    }
    let size = size as usize;
    if size.checked_mul(size) != Some(costs.len()) {
        return Err(format!("expected {size}×{size} costs, found {}", costs.len()).into());
    }

    let started = Instant::now();
    let (total, columns, seconds) = if wholes.len() == reals.len() {
        let costs = &wholes[1..];
        let cost = move |row: usize, column: usize| costs[row * size..][..size][column];
        let best = assignment(size, size, cost)?;
        let seconds = started.elapsed();
        verify_assignment(size, size, cost, &best)?;
        (best.cost.to_string(), best.columns, seconds)
    } else {
        let cost = move |row: usize, column: usize| costs[row * size..][..size][column];
        let best = real_assignment(size, size, cost, Objective::minimise())?;
        let seconds = started.elapsed();
        verify_real_assignment(size, size, cost, Objective::minimise(), &best)?;
        (best.total.to_string(), best.columns, seconds)
    };
    let columns: Vec<String> = columns.iter().flatten().map(usize::to_string).collect();
    writeln!(stdout(), "{total}\n{}", columns.join(" "))?;
    eprintln!("seconds solving: {:.6}", seconds.as_secs_f64());
    Ok(())
}
