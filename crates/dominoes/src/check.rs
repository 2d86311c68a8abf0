//! Judges a program's chain by laying it out.

use solver_judge::{Rejection, Scanner, quoted};

use crate::chain::Obstacle;
use crate::domino::Domino;
use crate::laid::as_laid;

/// With no `obstacle`, a chain is taken to exist.
pub fn check(
    dominoes: &[Domino],
    obstacle: Option<&Obstacle>,
    output: &mut Scanner,
) -> Result<(), Rejection> {
    let wrong = |output: &Scanner, reason: String| {
        Err(Rejection::Wrong(format!("line {}: {reason}", output.line())))
    };
    if output.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
        output.literal("No")?;
        output.literal("solution")?;
        return match obstacle {
            Some(_) => Ok(()),
            None => wrong(output, "there is a chain, but the output says `No solution`".into()),
        };
    }
    let mut used = vec![false; dominoes.len()];
    let mut open_end = None;
    for laid in 0..dominoes.len() {
        if output.peek().is_none() {
            return Err(output
                .error(format_args!("{} dominoes or `No solution`", dominoes.len()), laid)
                .into());
        }
        let number = output.printed_number("a domino's index")?;
        let turned = match output.word() {
            b"+" => false,
            b"-" => true,
            other => {
                let found = quoted(other);
                return Err(output.error("`+` or `-`", found).into());
            }
        };
        if let Some(obstacle) = obstacle {
            // One cause is enough for the verdict, if there is no memory to look for another.
            let other = obstacle.other(dominoes).ok().flatten();
            let other = other.map(|other| format!(", and {other:.10}")).unwrap_or_default();
            return wrong(output, format!("there is no chain, since {obstacle:.10}{other}"));
        }
        if !(1..=dominoes.len() as i128).contains(&number) {
            return wrong(
                output,
                format!("there is no domino {number}; they count from 1 to {}", dominoes.len()),
            );
        }
        if std::mem::replace(&mut used[number as usize - 1], true) {
            return wrong(output, format!("domino {number} is used twice"));
        }
        let [left, right] = as_laid(dominoes, number as u32 - 1, turned);
        if let Some(end) = open_end.replace(right).filter(|&end| end != left) {
            return wrong(
                output,
                format!(
                    "domino {number} lies as [{left}|{right}], but the one before it ends in {end}"
                ),
            );
        }
    }
    Ok(())
}
