//! Reads the moves that someone wrote, and writes them again.

use solver_judge::{Error, Scanner, counted, quoted};

use crate::case::Case;

/// Several times the longest list that is a best one for floors that can be drawn.
const MOST_MOVES: usize = 2_000_000;
const SPELLINGS: &str = "`flip r c`, `swap r1 c1 r2 c2` or `Case #x: cost`";

#[derive(Clone, Copy)]
pub enum Move {
    Flip(usize),
    Swap(usize, usize),
}

/// One case's legal moves.
#[derive(Clone, Default)]
pub struct List {
    pub moves: Vec<Move>,
    /// The line of each move.
    pub lines: Vec<u64>,
    /// The cost on the answer's line.
    pub stated: Option<i128>,
}

pub struct Illegal {
    pub case: usize,
    /// Those of its cells that are on the floor.
    pub cells: Vec<usize>,
    pub cause: String,
}

pub struct Attempt {
    pub lists: Vec<List>,
    pub first_illegal: Option<Illegal>,
    /// Whether it has `Case` lines, or needs them.
    pub has_headings: bool,
}

impl Attempt {
    pub fn read(cases: &[Case], text: &mut Scanner) -> Result<Self, Error> {
        let mut lists = vec![List::default(); cases.len()];
        let mut first_illegal = None;
        let mut current = None;
        let mut has_headings = cases.len() != 1;
        let mut moves = 0;
        while let Some(line) = text.next_line()? {
            let lower = line.to_ascii_lowercase();
            let mut words =
                lower.split([' ', ',', '(', ')', '#', ':']).filter(|word| !word.is_empty());
            let name = words.next().unwrap_or_default();
            let numbers: Option<Vec<i128>> = words.map(|word| word.parse().ok()).collect();
            match (name, numbers.as_deref()) {
                ("proof", _) if lower.starts_with("proof of case") => break,
                ("case", Some(&[number, ref cost @ ..])) if cost.len() < 2 => {
                    let index = case_index(number, current, cases.len(), text)?;
                    (current, has_headings) = (Some(index), true);
                    lists[index].stated = cost.first().copied();
                }
                ("flip", Some(places @ [_, _])) | ("swap", Some(places @ [_, _, _, _])) => {
                    let Some(index) = current.or((cases.len() == 1).then_some(0)) else {
                        let cases = counted(cases.len() as u64, "case", "cases");
                        let expected =
                            format!("`Case #x:` before the moves, as the input has {cases}");
                        return Err(text.error(expected, quoted(line.as_bytes())));
                    };
                    (current, moves) = (Some(index), moves + 1);
                    if moves > MOST_MOVES {
                        return Err(text.error(format_args!("at most {MOST_MOVES} moves"), "more"));
                    }
                    match Move::at(&cases[index], places) {
                        Ok(step) => {
                            lists[index].moves.push(step);
                            lists[index].lines.push(text.line());
                        }
                        Err((cells, cause)) => {
                            let cause = format!(
                                "on line {}, {} {cause}",
                                text.line(),
                                quoted(line.as_bytes())
                            );
                            first_illegal.get_or_insert(Illegal { case: index, cells, cause });
                        }
                    }
                }
                _ => return Err(text.error(SPELLINGS, quoted(line.as_bytes()))),
            }
        }
        Ok(Self { lists, first_illegal, has_headings })
    }
}

fn case_index(
    number: i128,
    last: Option<usize>,
    cases: usize,
    text: &Scanner,
) -> Result<usize, Error> {
    let expected = match last {
        _ if !(1..=cases as i128).contains(&number) => {
            format!("a case of the input, which has {cases}")
        }
        Some(last) if number as usize <= last + 1 => format!("a case after case {}", last + 1),
        _ => return Ok(number as usize - 1),
    };
    Err(text.error(expected, format_args!("case {number}")))
}

impl Move {
    /// The move on one or two pairs of a row and a column, or why there is none.
    pub fn at(case: &Case, places: &[i128]) -> Result<Self, (Vec<usize>, String)> {
        let (rows, columns) = (case.rows() as i128, case.columns as i128);
        let is_on_floor =
            |place: &&[i128]| (1..=rows).contains(&place[0]) && (1..=columns).contains(&place[1]);
        let cell = |place: &[i128]| ((place[0] - 1) * columns + place[1] - 1) as usize;
        let cells: Vec<usize> = places.chunks(2).filter(is_on_floor).map(cell).collect();
        let cause = match cells[..] {
            _ if 2 * cells.len() < places.len() => {
                format!("is off the floor, which has rows 1 to {rows} and columns 1 to {columns}")
            }
            [cell] => return Ok(Self::Flip(cell)),
            [one, other] if case.distance(one, other) == 1 => return Ok(Self::Swap(one, other)),
            _ => "is not a swap of two tiles that share a side".into(),
        };
        Err((cells, cause))
    }

    pub fn spelled(self, case: &Case) -> String {
        let named = |cell| {
            let [row, column] = case.place(cell);
            format!("{} {}", row + 1, column + 1)
        };
        match self {
            Self::Flip(cell) => format!("flip {}", named(cell)),
            Self::Swap(one, other) => format!("swap {} {}", named(one), named(other)),
        }
    }
}

/// The flips and the swaps.
pub fn tally(moves: &[Move]) -> [usize; 2] {
    let flips = moves.iter().filter(|step| matches!(step, Move::Flip(_))).count();
    [flips, moves.len() - flips]
}

pub fn cost(case: &Case, moves: &[Move]) -> u64 {
    let [flips, swaps] = tally(moves);
    case.cost(flips, swaps)
}
