//! The three problems, each with its puzzles from the statement's sample to one where the greedy idea fails.

use dominoes::Dominoes;
use retiling::Retiling;
use solver_judge::Problem as _;
use tiling::Tiling;

use crate::puzzle::Cases;
use crate::{board, floor, hand};

pub struct Problem {
    pub name: &'static str,
    pub about: &'static str,
    pub format: &'static str,
    pub lessons: &'static [Lesson],
    pub open: fn(&str) -> Cases,
}

pub struct Lesson {
    pub title: &'static str,
    pub teaches: &'static str,
    /// As the puzzle writes it, since that is how it is recognised in an address.
    pub input: &'static str,
}

pub static PROBLEMS: [Problem; 3] = [
    Problem {
        name: Tiling::NAME,
        about: "Cover the board with the fewest cuts, and then the most vertical dominoes.",
        format: "Write N r c for an N×N board whose cell in row r and column c is blocked, or draw a map in . (free) and # (blocked).",
        lessons: BOARDS,
        open: board::open,
    },
    Problem {
        name: Retiling::NAME,
        about: "Turn the floor into the target by flips and swaps, at least cost.",
        format: "Write the number of cases. For each, write R C F S (rows, columns, and the costs of a flip and a swap), then R rows of the floor and R of the target, in M and G.",
        lessons: FLOORS,
        open: floor::open,
    },
    Problem {
        name: Dominoes::NAME,
        about: "Lay all the dominoes in one chain or, if there is none, in the fewest.",
        format: "Write the number of dominoes and then a line with the two faces of each, or a hand such as 6-4, 4-2, 2-2.",
        lessons: HANDS,
        open: hand::open,
    },
];

const BOARDS: &[Lesson] = &[
    Lesson {
        title: "The statement’s sample",
        teaches: "Cover the board with the fewest cuts, and then the most vertical dominoes. Each domino is an edge of a matching.",
        input: ".......\n.......\n.#.....\n.......\n.......\n.......\n.......\n",
    },
    Lesson {
        title: "A ring of two",
        teaches: "Lay four horizontal dominoes, and ask for a hint. Turning two of them is an alternating cycle.",
        input: "....\n....\n",
    },
    Lesson {
        title: "Odd columns",
        teaches: "Vertical dominoes cannot fill a column of odd length, so a horizontal one must reach into it.",
        input: "...\n...\n..#\n",
    },
    Lesson {
        title: "The cut chessboard",
        teaches: "Every edge joins a dark cell to a light one. With two dark corners gone, two light cells stay unmatched.",
        input: "#.....\n......\n......\n......\n......\n.....#\n",
    },
    Lesson {
        title: "The staircase",
        teaches: "Size comes before direction. Lay every vertical domino, and one augmenting path lifts them all.",
        input: "..####\n#..###\n##..##\n###..#\n####..\n",
    },
    Lesson {
        title: "Two crossroads",
        teaches: "Equal colours are not enough. A few cells that touch every edge, a vertex cover, limit the matching.",
        input: "#.##.#\n......\n#.##.#\n",
    },
    Lesson {
        title: "A long way across",
        teaches: "Only two columns are odd, but they lie far apart. Numbers on the cells, the potentials, prove the cost.",
        input: "#....#\n......\n......\n......\n",
    },
    Lesson {
        title: "Where greed fails",
        teaches: "Stack vertical dominoes wherever they fit, fill the rest with horizontal ones, and you cut more than you need.",
        input: "..####..\n#..##..#\n#......#\n...##...\n...##...\n#......#\n#..##..#\n..####..\n",
    },
];

const FLOORS: &[Lesson] = &[
    Lesson {
        title: "The statement’s sample",
        teaches: "Turn the floor into the target at least cost. Each wrong tile is flipped, or paired with one of the other colour.",
        input: "1\n1 4 5 2\nMGGG\nGGMM\n",
    },
    Lesson {
        title: "Too far to carry",
        teaches: "A pair never costs more than two flips, however far apart its tiles lie.",
        input: "1\n1 6 2 1\nMGGGGG\nGGGGGM\n",
    },
    Lesson {
        title: "A relay",
        teaches: "Swapping two tiles of one colour wastes the swap. Move the front one first, and the trip costs only its length.",
        input: "1\n1 5 5 1\nMMMMG\nGMMMM\n",
    },
    Lesson {
        title: "Three for one",
        teaches: "The two sides of the graph differ in size, so you choose which tiles to flip.",
        input: "1\n3 4 4 1\nMGGM\nGGGG\nGGGM\nGGGG\nGGGG\nGMGG\n",
    },
    Lesson {
        title: "Crossed trips",
        teaches: "Send each tile to the opposite corner, and ask for a hint. Two pairs can save by changing partners.",
        input: "1\n3 4 9 1\nMGGG\nGGGG\nMGGG\nGGGM\nGGGG\nGGGM\n",
    },
    Lesson {
        title: "Near and far",
        teaches: "Trips of up to three swaps pay here. The best moves carry some tiles, and flip the others.",
        input: "1\n4 6 7 4\nMGGGGM\nGGMGGG\nGGGGGG\nMGGGGG\nGMGGGG\nGGGGGG\nGGGMGG\nGGGGMM\n",
    },
    Lesson {
        title: "Downhill",
        teaches: "Many pairings tie. Heights on the cells prove them all at once: in a best plan, every swap runs straight downhill.",
        input: "1\n5 5 9 1\nMMGGG\nMMGGG\nGGGGG\nGGGGG\nGGGGM\nGGGGM\nGGGGG\nGGMGG\nGGGMG\nMGMGG\n",
    },
    Lesson {
        title: "Where greed fails",
        teaches: "Pair the nearest tiles first, and the last two have the whole floor between them.",
        input: "1\n1 9 9 1\nMGGMGGMGG\nGGMGGMGGM\n",
    },
];

const HANDS: &[Lesson] = &[
    Lesson {
        title: "The statement’s sample",
        teaches: "Lay all the dominoes in one chain. Each is an edge between its two faces, so a chain is a walk.",
        input: "5\n1 2\n2 4\n2 4\n6 4\n2 1\n",
    },
    Lesson {
        title: "Doubles",
        teaches: "A double is a loop. It adds two to its face’s degree, and fits in wherever the chain passes that face.",
        input: "5\n1 2\n2 3\n2 2\n3 4\n3 3\n",
    },
    Lesson {
        title: "A ring",
        teaches: "When every degree is even, the chain may start anywhere, and it ends where it began.",
        input: "6\n1 2\n3 2\n3 4\n5 4\n5 6\n1 6\n",
    },
    Lesson {
        title: "The envelope",
        teaches: "Inside a chain, equal faces touch in pairs. So the two faces of odd degree must be its ends.",
        input: "8\n3 4\n1 2\n2 3\n4 1\n1 3\n2 4\n3 5\n4 5\n",
    },
    Lesson {
        title: "The bridges of Königsberg",
        teaches: "Four faces have an odd degree, and a chain has only two ends. Lay the set in two chains.",
        input: "7\n1 2\n1 2\n1 3\n1 3\n1 4\n2 4\n3 4\n",
    },
    Lesson {
        title: "Two islands",
        teaches: "Even degrees are not enough. The graph must also be connected.",
        input: "6\n1 2\n4 5\n2 3\n5 6\n3 1\n6 4\n",
    },
    Lesson {
        title: "The double-four set",
        teaches: "Every face meets every other, so every degree is even. Wherever you get stuck, a ring is left to splice in.",
        input: "15\n0 0\n0 1\n0 2\n0 3\n0 4\n1 1\n1 2\n1 3\n1 4\n2 2\n2 3\n2 4\n3 3\n3 4\n4 4\n",
    },
    Lesson {
        title: "Where greed fails",
        teaches: "Always lay the first domino that fits, and you are stuck after three. Hierholzer’s method splices in the rest.",
        input: "9\n0 1\n1 2\n2 3\n1 4\n4 5\n5 1\n2 6\n6 6\n6 2\n",
    },
];
