//! Bytes as text, and text in a message.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::whitespace::NormalizedWhitespace;

/// Gives UTF-8 for text that is UTF-8, or UTF-16 with a byte-order mark.
pub fn decoded(text: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(text)
}

/// [`decoded`], with no-break spaces and Ctrl-Z made ASCII spaces.
pub fn decoded_input(text: impl Read) -> impl Read {
    NormalizedWhitespace::new(decoded(text))
}

/// A word as an error shows it: short, with nothing that a terminal would act on.
pub fn quoted(word: &[u8]) -> String {
    const SHOWN: usize = 40;
    if word.is_empty() {
        return "the end of the text".into();
    }
    let start = String::from_utf8_lossy(&word[..word.len().min(SHOWN)]);
    format!("`{}{}`", start.escape_debug(), if word.len() > SHOWN { "…" } else { "" })
}
