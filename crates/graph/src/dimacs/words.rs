//! The words and numbers of one line.

pub fn numbers<'a, const COUNT: usize>(
    words: impl Iterator<Item = &'a str>,
    form: &str,
) -> Result<[i64; COUNT], String> {
    let mut values = [0; COUNT];
    let mut found = 0;
    for word in words {
        let unreadable =
            || format!("expected a 64-bit integer in `{form}`, found {}", quoted(word));
        values[found % COUNT] =
            word.parse().ok().or_else(|| whole_decimal(word)).ok_or_else(unreadable)?;
        found += 1;
    }
    if found == COUNT {
        Ok(values)
    } else {
        Err(format!("expected {COUNT} numbers in `{form}`, found {found}"))
    }
}

/// DOS editors end a file with Ctrl-Z.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\x1a'
}

/// The exact value of a word such as `2.000000` or `1e+15`, if it is whole.
fn whole_decimal(word: &str) -> Option<i64> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if !fraction.bytes().all(|byte| byte.is_ascii_digit())
        || !digits.ends_with(|last: char| last.is_ascii_digit())
    {
        return None;
    }
    let significant = digits.trim_end_matches('0');
    let exponent = exponent.parse::<i32>().ok()?;
    if matches!(significant, "" | "+" | "-") {
        return Some(0);
    }
    let zeros = i64::from(exponent) + whole.len() as i64 - significant.len() as i64;
    significant.parse::<i64>().ok()?.checked_mul(10i64.checked_pow(zeros.try_into().ok()?)?)
}

pub fn quoted(text: &str) -> String {
    format!("`{}`", text.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}
