//! Reads one line of a chain: in any spelling of a hand, or in one that only a chain has.

use solver_judge::{Error, Scanner, quoted};

use crate::domino::{Domino, MOST_FACE};
use crate::input;

/// What may stand between two faces of a path, or between two dominoes.
const LINKS: [&str; 8] = ["-", "–", "—", "->", "→", "|", ":", "/"];
const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

pub fn read(line: &str, text: &Scanner) -> Result<Vec<Domino>, Error> {
    if let Some(dominoes) = bare_pair(line).map(|pair| vec![pair]).or_else(|| linked(line)) {
        return Ok(dominoes);
    }
    // `6 4 4 2` could be two dominoes, a path through four faces, or four indices.
    let is_bare = line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    if is_bare || line.contains('+') || line.starts_with(char::is_alphabetic) {
        let expected = "a chain such as `[6|4][4|2]` or `6-4-2`, one domino such as `6 4`, \
                        or `index +` or `index -`";
        return Err(text.error(expected, quoted(line.as_bytes())));
    }
    Scanner::over(line, input::read).map_err(|error| match error {
        Error::Input { expected, found, .. } => text.error(expected, found),
        other => other,
    })
}

/// `6 4` or `6,4`.
pub fn bare_pair(line: &str) -> Option<Domino> {
    let (left, right) = line.split_once([',', ' '])?;
    Some([face(left)?, face(right.trim_start())?])
}

fn face(word: &str) -> Option<u32> {
    word.parse().ok().filter(|&face| face <= MOST_FACE && !word.starts_with('+'))
}

/// A path through the faces, as in `6-4-2`, or dominoes with links between them, as in `[6|4]-[4|2]`.
fn linked(line: &str) -> Option<Vec<Domino>> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let line = line.trim_matches(BRACKETS);
    let numbers = line.split(|letter| !is_digit(letter)).filter(|word| !word.is_empty());
    let faces: Vec<u32> = numbers.map(face).collect::<Option<_>>()?;
    let gaps = Vec::from_iter(line.split(is_digit).filter(|gap| !gap.is_empty()));
    let is_link = |gap: &&str| LINKS.contains(&gap.trim_matches(BRACKETS).trim());
    if faces.len() < 3 || gaps.len() + 1 != faces.len() || !gaps.iter().all(is_link) {
        return None;
    } else if gaps.iter().all(|gap| *gap == gaps[0]) {
        return Some(faces.windows(2).map(|pair| [pair[0], pair[1]]).collect());
    }
    let (dominoes, rest) = faces.as_chunks();
    let alternates = gaps.iter().zip(&gaps[2..]).all(|(one, other)| one == other);
    (rest.is_empty() && alternates).then(|| dominoes.into())
}
