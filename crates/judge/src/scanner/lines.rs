//! Reads text a line at a time, for formats in which lines matter.

use std::borrow::Cow;

use super::{Scanner, quoted};
use crate::Error;

const LONGEST_LINE: usize = 1 << 20;
const PEEKED_BYTES: usize = 256;

impl Scanner<'_> {
    /// The words from the next one to the end of its line, without taking them. It looks no further
    /// than 256 bytes.
    pub fn peek_line(&mut self) -> impl Iterator<Item = &[u8]> {
        self.peek();
        let length = loop {
            let rest = &self.buffer[self.position..self.filled.min(self.position + PEEKED_BYTES)];
            let length = rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count();
            if length < rest.len() || length == PEEKED_BYTES || !self.refill() {
                break length;
            }
        };
        let line = &self.buffer[self.position..][..length];
        line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
    }

    /// The next word or, if it is one byte, all such words to the end of its line as one: `M G G`
    /// gives `MGG`. It stops after `most` of them.
    pub fn row(&mut self, most: usize) -> Cow<'_, [u8]> {
        let length = self.word().len();
        if length != 1 {
            return self.buffer[self.position - length..self.position].into();
        }
        let mut row = vec![self.buffer[self.position - 1]];
        while row.len() < most && !self.at_line_end() && self.peek_word().len() == 1 {
            row.extend(self.word());
        }
        row.into()
    }

    /// The words of the next line that has any, with one space between them.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the line has more than 2²⁰ bytes, or is not text.
    pub fn next_line(&mut self) -> Result<Option<String>, Error> {
        let mut line = String::new();
        loop {
            let word = self.word();
            if word.is_empty() {
                return Ok(None);
            } else if word.contains(&0) {
                let found = quoted(word) + " (UTF-16 needs a byte-order mark)";
                return Err(self.error("text", found));
            } else if line.len() + word.len() > LONGEST_LINE {
                return Err(self.error(format_args!("at most {LONGEST_LINE} bytes a line"), "more"));
            }
            line += &String::from_utf8_lossy(word);
            if self.at_line_end() {
                return Ok(Some(line));
            }
            line.push(' ');
        }
    }
}
