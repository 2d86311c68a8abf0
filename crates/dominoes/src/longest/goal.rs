//! The flags of `--longest`.

use solver_judge::Options;
#[cfg(feature = "cli")]
use solver_judge::clap::{Arg, ArgAction, Command, value_parser};

use crate::domino::Domino;

/// The largest set sold is the double-18.
pub const FACES: usize = 19;

#[derive(Clone, Copy, Default)]
pub struct Goal {
    pub start: Option<u32>,
    pub pips_first: bool,
    /// The chain may not end on a double.
    pub cover_doubles: bool,
    /// The pips that 0-0 is worth.
    pub double_blank: u32,
}

impl Goal {
    #[cfg(feature = "cli")]
    pub fn add_options(command: Command) -> Command {
        const MOST_DOUBLE_BLANK: i64 = 1000;
        let longest = Arg::new("longest").long("longest").action(ArgAction::SetTrue);
        let start = Arg::new("start").long("start").value_name("FACE").requires("longest");
        let score = Arg::new("score").long("score").value_name("NAME").requires("longest");
        let cover = Arg::new("cover-doubles").long("cover-doubles").requires("longest");
        let blank =
            Arg::new("double-blank").long("double-blank").value_name("N").requires("longest");
        command
            .arg(longest.help("Lay the best chain of a hand, after a line `dominoes pips`"))
            .arg(
                start
                    .value_parser(value_parser!(u32).range(..FACES as i64))
                    .help("With --longest: the face that the chain must begin with"),
            )
            .arg(
                score
                    .value_parser(["dominoes", "pips"])
                    .help("With --longest: what counts; the other breaks ties [default: dominoes]"),
            )
            .arg(
                cover
                    .action(ArgAction::SetTrue)
                    .help("With --longest: the chain may not end on a double"),
            )
            .arg(
                blank
                    .value_parser(value_parser!(u32).range(..=MOST_DOUBLE_BLANK))
                    .help("With --longest: the pips that 0-0 is worth [default: 0]"),
            )
    }

    pub fn of(options: &Options) -> Option<Self> {
        let pips_first = options.get::<String>("score").is_some_and(|score| score == "pips");
        options.flag("longest").then(|| Self {
            start: options.get("start").copied(),
            pips_first,
            cover_doubles: options.flag("cover-doubles"),
            double_blank: options.get("double-blank").copied().unwrap_or(0),
        })
    }

    pub fn pips(self, [left, right]: Domino) -> u32 {
        if left + right == 0 { self.double_blank } else { left + right }
    }

    /// Whether a chain may end on this domino.
    pub fn may_end_on(self, [left, right]: Domino) -> bool {
        !self.cover_doubles || left != right
    }

    /// Both scores in one positive number. The one that breaks ties adds up to less than 2¹⁶, or
    /// to less than 2²⁰ if it is the pips and 0-0 has some.
    pub fn value(self, domino: Domino) -> i64 {
        let pips = i64::from(self.pips(domino));
        let one_domino = if self.double_blank == 0 { 1 << 16 } else { 1 << 20 };
        if self.pips_first { (pips << 16) + 1 } else { one_domino + pips }
    }
}
