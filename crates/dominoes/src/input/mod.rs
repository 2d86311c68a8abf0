//! Reads the contest's form, and turns to a typed hand if the first domino is spelled as one.

mod typed;

use solver_judge::{Error, Scanner};

use self::typed::reserve_next;
use crate::domino::{Domino, MOST_DOMINOES, MOST_FACE};

pub fn read(text: &mut Scanner) -> Result<Vec<Domino>, Error> {
    if typed::is_next(text) {
        return typed::read(text, None, None);
    }
    let is_number = |word: &[u8]| word.iter().all(u8::is_ascii_digit);
    if text.peek_line().map(is_number).eq([true; 2]) {
        return read_uncounted(text);
    }
    let promised = text.number("the number of dominoes n", 0..=MOST_DOMINOES)?;
    if typed::at_bar(text) {
        return typed::read(text, None, Some(promised as u32));
    }
    let count_shares_its_line = !text.at_line_end();
    if (promised > 0 || text.has_more()) && typed::is_next(text) {
        return typed::read(text, Some(promised), None);
    }
    let mut dominoes = Vec::new();
    while (dominoes.len() as u64) < promised {
        reserve_next(&mut dominoes, promised)?;
        if let Some(domino) = text.short_pair() {
            dominoes.push(domino);
            continue;
        }
        if text.peek().is_none() {
            break;
        }
        let left = text.number("a face", 0..=MOST_FACE.into())?;
        if dominoes.is_empty() && typed::at_bar(text) {
            return typed::read(text, Some(promised), Some(left as u32));
        } else if text.at_line_end() {
            let expected = if count_shares_its_line && dominoes.is_empty() {
                "the number of dominoes n alone on the first line"
            } else {
                "two faces for each domino on its line"
            };
            return Err(text.error(expected, "an odd number left over"));
        }
        dominoes.push([left as u32, text.number("a face", 0..=MOST_FACE.into())? as u32]);
    }
    if text.has_more() && !text.peek().is_some_and(|byte| byte.is_ascii_digit()) {
        return Err(text.unexpected("nothing after the last domino"));
    }
    if (dominoes.len() as u64) < promised || text.has_more() {
        let skip_domino = |text: &mut Scanner| {
            !text.word().is_empty() && (text.at_line_end() || !text.word().is_empty())
        };
        let found = text.count_on(dominoes.len() as u64, skip_domino);
        return Err(text.error(format_args!("{promised} dominoes"), found));
    }
    Ok(dominoes)
}

/// The contest's lines, without their count.
fn read_uncounted(text: &mut Scanner) -> Result<Vec<Domino>, Error> {
    let mut dominoes = Vec::new();
    while text.peek().is_some() {
        if dominoes.len() as u64 == MOST_DOMINOES {
            return Err(text.error(format_args!("at most {MOST_DOMINOES} dominoes"), "more"));
        }
        reserve_next(&mut dominoes, MOST_DOMINOES)?;
        let left = text.number("a face", 0..=MOST_FACE.into())?;
        if text.at_line_end() {
            return Err(text.error("two faces on each line", "one"));
        }
        dominoes.push([left as u32, text.number("a face", 0..=MOST_FACE.into())? as u32]);
        if !text.at_line_end() {
            return Err(text.unexpected("two faces on each line, and no more"));
        }
    }
    Ok(dominoes)
}
