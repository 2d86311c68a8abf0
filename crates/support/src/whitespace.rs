//! Turns Unicode spaces and Ctrl-Z into ASCII spaces, and drops zero-width characters.

use std::collections::VecDeque;
use std::io::{self, Read};

/// DOS editors end a file with Ctrl-Z.
const END_OF_FILE: u8 = 0x1a;
const ZERO_WIDTH: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

pub struct NormalizedWhitespace<R> {
    text: R,
    /// Normalized bytes that have not been read yet.
    pending: VecDeque<u8>,
}

impl<R: Read> NormalizedWhitespace<R> {
    pub fn new(text: R) -> Self {
        Self { text, pending: VecDeque::new() }
    }

    fn normalize(&mut self, mut block: Vec<u8>) -> io::Result<()> {
        // A character that the read cut short is completed first.
        let is_truncated = |bytes: &[u8]| {
            let last = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
            str::from_utf8(last).is_err_and(|error| error.error_len().is_none())
        };
        for _ in 1..char::MAX.len_utf8() {
            if is_truncated(&block) {
                self.text.by_ref().take(1).read_to_end(&mut block)?;
            }
        }
        for chunk in block.utf8_chunks() {
            for letter in chunk.valid().chars().filter(|letter| !ZERO_WIDTH.contains(letter)) {
                let is_space = letter == char::from(END_OF_FILE)
                    || letter.is_whitespace() && !letter.is_ascii();
                let plain = if is_space { ' ' } else { letter };
                self.pending.extend(plain.encode_utf8(&mut [0; 4]).bytes());
            }
            self.pending.extend(chunk.invalid());
        }
        Ok(())
    }
}

impl<R: Read> Read for NormalizedWhitespace<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.pending.is_empty() {
            let count = self.text.read(buffer)?;
            let block = &buffer[..count];
            if block
                .iter()
                .fold(true, |plain, &byte| plain & byte.is_ascii() & (byte != END_OF_FILE))
            {
                return Ok(count);
            }
            self.normalize(block.to_vec())?;
        }
        self.pending.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_may_end_anywhere() {
        let text = ["7\u{a0}é\u{202f}\u{200b}2\u{3000}".as_bytes(), b"\xff\n\x1a\xe2"].concat();
        for cut in 0..text.len() {
            let mut plain = Vec::new();
            NormalizedWhitespace::new(text[..cut].chain(&text[cut..]))
                .read_to_end(&mut plain)
                .unwrap();
            assert_eq!(plain, ["7 é 2 ".as_bytes(), b"\xff\n \xe2"].concat());
        }
    }
}
