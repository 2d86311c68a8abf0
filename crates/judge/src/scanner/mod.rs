//! Reads text a word at a time, knowing its line and holding little more than one word.

mod digits;
mod lines;

use std::io::{self, Read};
use std::ops::RangeInclusive;

use solver_support::{decoded, decoded_input, quoted};

use crate::Error;
use digits::short_number;

const FIRST_BUFFER: usize = 1 << 16;
/// More than the longest row of any problem. A longer word comes in pieces, and no piece is valid.
const LONGEST_WORD: usize = 1 << 25;
/// How far to read on just to give a count in an error.
const MAX_COUNTED: u64 = 1_000_000;
const TAB_STOP: usize = 8;

/// The words of an input or an output. Any mix of spaces, tabs and line ends separates them.
pub struct Scanner<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    position: usize,
    filled: usize,
    ended: bool,
    failure: Option<io::Error>,
    /// The line that `position` is on.
    current_line: u64,
    after_return: bool,
    word_line: u64,
    /// The width of the whitespace that `peek` has passed on this line.
    indent: usize,
    kind: Text,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Text {
    Input,
    /// An input that someone is typing, so what follows a complete one is not waited for.
    Typed,
    /// It is under judgement, so its whitespace is not normalized.
    Output,
}

impl Scanner<'_> {
    /// Gives `work` the words of an input that is in memory.
    pub fn over<T>(
        text: &str,
        work: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Self::scan(text.as_bytes(), "the input", Text::Input, work)?
    }

    /// A failed read looks like the end of the text to `work`, and then overrides its result.
    pub(crate) fn scan<T>(
        text: impl Read,
        name: &str,
        kind: Text,
        work: impl FnOnce(&mut Scanner) -> T,
    ) -> Result<T, Error> {
        let mut scanner = Scanner {
            source: if kind == Text::Output {
                &mut decoded(text)
            } else {
                &mut decoded_input(text)
            },
            buffer: vec![0; FIRST_BUFFER],
            position: 0,
            filled: 0,
            ended: false,
            failure: None,
            current_line: 1,
            after_return: false,
            word_line: 1,
            indent: 0,
            kind,
        };
        let result = work(&mut scanner);
        scanner.failure.map(Error::file(name)).map_or(Ok(result), Err)
    }

    /// Reads more after what is still unused, and says whether there was any.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.position > 0 {
            self.buffer.copy_within(self.position..self.filled, 0);
            (self.position, self.filled) = (0, self.filled - self.position);
        }
        if self.filled == self.buffer.len() {
            if self.buffer.try_reserve_exact(self.filled).is_ok() {
                self.buffer.resize(2 * self.filled, 0);
            } else {
                let cause = io::Error::other(Error::memory(2 * self.filled as u64));
                (self.failure, self.ended) = (Some(cause), true);
            }
        }
        while !self.ended {
            match self.source.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.filled += count;
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.ended) = (Some(error), true),
            }
        }
        false
    }

    #[inline]
    fn next_byte(&mut self) -> Option<u8> {
        (self.position < self.filled || self.refill()).then(|| self.buffer[self.position])
    }

    /// The first byte of the next word, without taking it.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            let byte = self.next_byte()?;
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            if !byte.is_ascii_whitespace() {
                return Some(byte);
            }
            self.current_line += u64::from(byte == b'\r' || byte == b'\n' && !after_return);
            self.indent = match byte {
                b'\r' | b'\n' => 0,
                b'\t' => (self.indent + 1).next_multiple_of(TAB_STOP),
                _ => self.indent + 1,
            };
            self.position += 1;
        }
    }

    /// How far the next word is indented, if it is the first on its line.
    pub fn indent(&mut self) -> usize {
        self.peek();
        self.indent
    }

    /// The next word, without taking it.
    pub fn peek_word(&mut self) -> &[u8] {
        let line = self.word_line;
        let length = self.word().len();
        (self.word_line, self.position) = (line, self.position - length);
        &self.buffer[self.position..][..length]
    }

    /// Whether the last word was the last on its line.
    #[inline]
    pub fn at_line_end(&mut self) -> bool {
        while self.current_line == self.word_line {
            match self.next_byte() {
                None | Some(b'\r' | b'\n') => break,
                Some(byte) if byte.is_ascii_whitespace() => self.position += 1,
                Some(_) => return false,
            }
        }
        true
    }

    /// Whether more follows an input that is complete so far.
    pub fn has_more(&mut self) -> bool {
        if self.kind == Text::Typed { !self.at_line_end() } else { self.peek().is_some() }
    }

    /// The next word, which is empty only at the end of the text.
    pub fn word(&mut self) -> &[u8] {
        if self.peek().is_none() {
            return &[];
        }
        self.word_line = self.current_line;
        let mut length = 0;
        loop {
            let rest = &self.buffer[self.position + length..self.filled];
            // Whole chunks are tested without branches, which is quicker on a long row.
            let is_unbroken =
                |chunk: &&[u8]| chunk.iter().fold(true, |all, &byte| all & (byte > b' '));
            let skipped = 32 * rest.chunks_exact(32).take_while(is_unbroken).count();
            length += skipped
                + rest[skipped..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            if self.position + length < self.filled || length >= LONGEST_WORD || !self.refill() {
                self.position += length;
                return &self.buffer[self.position - length..self.position];
            }
        }
    }

    /// The very next byte, without taking it, if no whitespace comes first.
    #[inline]
    pub fn peek_attached(&mut self) -> Option<u8> {
        self.next_byte().filter(|byte| !byte.is_ascii_whitespace())
    }

    /// Takes the first byte of the next word, for words that have parts. The rest is then a word.
    #[inline]
    pub fn take_byte(&mut self) -> Option<u8> {
        self.peek()
            .inspect(|_| (self.position, self.word_line) = (self.position + 1, self.current_line))
    }

    /// The line of the last word.
    pub fn line(&self) -> u64 {
        self.word_line
    }

    /// An error on the line of the last word.
    pub fn error(&self, expected: impl ToString, found: impl ToString) -> Error {
        Error::Input {
            line: self.word_line,
            expected: expected.to_string(),
            found: found.to_string(),
        }
    }

    /// Takes the next word, and gives the error of finding it where something else was expected.
    pub fn unexpected(&mut self, expected: impl ToString) -> Error {
        let found = quoted(self.word());
        self.error(expected, found)
    }

    /// Makes sure that the text ends here.
    pub fn end(&mut self, expected: &str) -> Result<(), Error> {
        if self.has_more() { Err(self.unexpected(expected)) } else { Ok(()) }
    }

    /// Takes the next word, which must be exactly this one.
    pub fn literal(&mut self, wanted: &str) -> Result<(), Error> {
        let word = self.word();
        let found = (word != wanted.as_bytes()).then(|| quoted(word));
        found.map_or(Ok(()), |found| Err(self.error(format_args!("`{wanted}`"), found)))
    }

    /// A whole number of an input, which must be in `range`. `what` names it in an error.
    #[inline]
    pub fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
        match self.plain_number(&range) {
            Some(value) => Ok(value),
            None => self.unusual_number(what, range),
        }
    }

    /// Takes the next word if it is plainly a number in `range`. It may decline one that is.
    #[inline]
    pub fn plain_number(&mut self, range: &RangeInclusive<u64>) -> Option<u64> {
        self.peek();
        let (mut value, mut length) = (0, 0);
        for &byte in self.buffer[self.position..self.filled].iter().take(19) {
            if byte.is_ascii_digit() {
                (value, length) = (10 * value + u64::from(byte - b'0'), length + 1);
            } else if byte.is_ascii_whitespace() && range.contains(&value) {
                (self.position, self.word_line) = (self.position + length, self.current_line);
                return Some(value);
            } else {
                break;
            }
        }
        None
    }

    /// Takes the next line if it plainly begins with two numbers below 10⁷. This is a shortcut for
    /// files of millions of such lines; where it declines, [`Self::number`] reads the same text.
    #[inline]
    pub fn short_pair(&mut self) -> Option<[u32; 2]> {
        let window: &[u8; 18] = self.buffer[self.position..self.filled].first_chunk()?;
        let start = 1 + usize::from(window[0] == b'\r');
        let (first, space) = short_number(window, start)?;
        let (second, end) = short_number(window, space + 1)?;
        let plain = window[start - 1] == b'\n' && window[space] == b' ';
        if !plain || !window[end].is_ascii_whitespace() {
            return None;
        }
        self.position += end;
        self.current_line += 1;
        self.word_line = self.current_line;
        Some([first, second])
    }

    #[cold]
    fn unusual_number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
        let word = self.word();
        if let Some(value) = parse(word).filter(|value| range.contains(value)) {
            return Ok(value);
        }
        let has_separator = word
            .split(|byte| !byte.is_ascii_digit())
            .filter(|run| !run.is_empty())
            .nth(1)
            .is_some();
        let hint = if word.contains(&0) {
            " (UTF-16 needs a byte-order mark)"
        } else if has_separator {
            " (write plain digits, with blanks between numbers)"
        } else {
            ""
        };
        let found = quoted(word) + hint;
        Err(self.error(format_args!("{what} from {} to {}", range.start(), range.end()), found))
    }

    /// A whole number of an output, in its one plain spelling: `7`, never `07` or `+7`.
    pub fn printed_number(&mut self, what: &str) -> Result<i128, Error> {
        let word = self.word();
        if let (Some(value), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]) =
            (parse(word), word)
        {
            return Ok(value);
        }
        let found = quoted(word);
        Err(self.error(format_args!("{what} as a plain whole number"), found))
    }

    /// Says how many items there are in all, for an error: `known`, and one more each time that
    /// `skip_item` is true. It stops counting after a million.
    pub fn count_on(&mut self, known: u64, mut skip_item: impl FnMut(&mut Self) -> bool) -> String {
        let more =
            (0..MAX_COUNTED).take_while(|_| self.has_more() && skip_item(self)).count() as u64;
        format!("{}{}", known + more, if more == MAX_COUNTED { " or more" } else { "" })
    }
}

fn parse<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}
