//! Reads a hand as people type it: `12-5`, `12|5`, `12:5`, `12/5`, `(12, 5)` or `[12|5]`, parted by
//! blanks or commas. Bracketed dominoes may be in a list, as a program prints one.

use solver_judge::{Error, Scanner};

use crate::domino::{CHAIN_BYTES, Domino, MOST_DOMINOES, MOST_FACE};

const BARS: &[u8] = b"-|:/";
/// What a word processor makes of a typed `-`.
const EN_DASH: &[u8] = "–".as_bytes();
const BAR_SPELLINGS: &str = "`-`, `|`, `:` or `/`";
const SPELLINGS: &str = "a domino such as `12-5`, `12|5`, `12:5`, `(12, 5)` or `[12|5]`";
const BRACKETS: [[u8; 2]; 3] = [*b"[]", *b"()", *b"{}"];

/// Whether the next word begins a hand, or is a count with a hand's comma after it.
pub fn is_next(text: &mut Scanner) -> bool {
    let word = text.peek_word();
    let rest = &word[word.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
    let has_bar = rest.iter().any(|byte| b"[({".contains(byte) || BARS.contains(byte));
    !word.starts_with(b"-") && (has_bar || rest == b"," || rest.starts_with(EN_DASH))
}

/// Whether a domino's bar follows on this line. In `1 -3` there is none, but a negative number.
pub fn at_bar(text: &mut Scanner) -> bool {
    match text.peek_attached() {
        Some(byte) => BARS.contains(&byte) || byte == EN_DASH[0],
        None => {
            !text.at_line_end() && matches!(text.peek_word(), b"-" | EN_DASH | [b'|' | b':', ..])
        }
    }
}

/// The count, or the first face, may have been read already.
pub fn read(
    text: &mut Scanner,
    mut promised: Option<u64>,
    mut first_face: Option<u32>,
) -> Result<Vec<Domino>, Error> {
    let mut dominoes = Vec::new();
    let mut list_end = None;
    loop {
        // Someone at a terminal is waited for, unless they have given all that they promised.
        let is_whole = promised == Some(dominoes.len() as u64) && list_end.is_none();
        if first_face.is_none() {
            if is_whole && !text.has_more() || text.peek().is_none() {
                break;
            } else if take(text, b',') {
                continue;
            } else if list_end.take_if(|&mut end| take(text, end)).is_some() {
                text.end("nothing after the list of dominoes")?;
                break;
            }
        }
        let closing = first_face.is_none().then(|| open_bracket(text)).flatten();
        if closing.is_some() && dominoes.is_empty() && list_end.is_none() && at_bracket(text) {
            list_end = closing;
            continue;
        }
        let left = first_face.take().map_or_else(|| face(text, closing.is_some()), Ok)?;
        let at_comma = closing.is_some() && !text.at_line_end() && text.peek() == Some(b',');
        if !at_comma && !at_bar(text) {
            if closing.is_none()
                && dominoes.is_empty()
                && promised.is_none()
                && is_next_after_count(text)
            {
                promised = Some(left.into());
                continue;
            }
            let comma = if closing.is_some() { "`,`, " } else { "" };
            return Err(stray(text, &format!("{comma}{BAR_SPELLINGS} after the face {left}")));
        } else if text.take_byte() == Some(EN_DASH[0])
            && !EN_DASH[1..].iter().all(|&byte| take(text, byte))
        {
            return Err(text.error(BAR_SPELLINGS, "another symbol"));
        }
        let right = face(text, true)?;
        if let Some(closing) = closing.filter(|&end| text.at_line_end() || !take(text, end)) {
            return Err(stray(
                text,
                &format!("`{}` after a domino's two faces", char::from(closing)),
            ));
        } else if dominoes.len() as u64 == MOST_DOMINOES {
            return Err(text.error(format_args!("at most {MOST_DOMINOES} dominoes"), "more"));
        }
        reserve_next(&mut dominoes, MOST_DOMINOES)?;
        dominoes.push([left, right]);
    }
    if let Some(end) = list_end {
        return Err(
            text.unexpected(format_args!("`{}` after the list of dominoes", char::from(end)))
        );
    }
    match promised.filter(|&promised| promised != dominoes.len() as u64) {
        Some(promised) => Err(text.error(format_args!("{promised} dominoes"), dominoes.len())),
        None => Ok(dominoes),
    }
}

fn is_next_after_count(text: &mut Scanner) -> bool {
    text.peek() == Some(b',') || at_bracket(text)
}

fn at_bracket(text: &mut Scanner) -> bool {
    BRACKETS.iter().any(|&[opening, _]| text.peek() == Some(opening))
}

/// Takes an opening bracket, and returns the one that closes it.
fn open_bracket(text: &mut Scanner) -> Option<u8> {
    BRACKETS.iter().find(|&&[opening, _]| take(text, opening)).map(|&[_, closing]| closing)
}

fn take(text: &mut Scanner, symbol: u8) -> bool {
    text.peek() == Some(symbol) && text.take_byte().is_some()
}

fn face(text: &mut Scanner, is_within_domino: bool) -> Result<u32, Error> {
    if is_within_domino
        && (text.at_line_end() || !text.peek().is_some_and(|byte| byte.is_ascii_digit()))
    {
        return Err(stray(text, "a face"));
    } else if !text.peek().is_some_and(|byte| byte.is_ascii_digit()) {
        return Err(text.unexpected(SPELLINGS));
    }
    let mut value = 0;
    while let Some(digit) = text.peek_attached().filter(u8::is_ascii_digit) {
        text.take_byte();
        value = 10 * value + u64::from(digit - b'0');
        if value > MOST_FACE.into() {
            return Err(text.error(format_args!("a face from 0 to {MOST_FACE}"), "a larger one"));
        }
    }
    Ok(value as u32)
}

/// The error of a domino that does not go on as it must.
fn stray(text: &mut Scanner, expected: &str) -> Error {
    if text.at_line_end() {
        text.error(expected, "the end of the line")
    } else {
        text.unexpected(expected)
    }
}

/// A short file may promise many, so the list grows as they come.
#[inline]
pub fn reserve_next(dominoes: &mut Vec<Domino>, most: u64) -> Result<(), Error> {
    if dominoes.len() == dominoes.capacity() {
        let more = (most as usize - dominoes.len()).min(dominoes.len() + (1 << 20));
        let short = |_| Error::memory(most * (size_of::<Domino>() as u64 + CHAIN_BYTES));
        dominoes.try_reserve_exact(more).map_err(short)?;
    }
    Ok(())
}
