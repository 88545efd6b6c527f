//! A user's text, written so that each kind of file takes it for text.

use std::fmt::Write;

const MAX_SLUG_CHARS: usize = 60;

/// A value for `java.util.Properties`. Past ASCII, letters stay readable: the program reads UTF-8.
pub(super) fn property_value(text: &str) -> String {
    let mut out = String::new();
    for (place, letter) in text.char_indices() {
        let at_an_end = place == 0 || place + letter.len_utf8() == text.len();
        match letter {
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            // Java drops a leading space, and editors a trailing one.
            ' ' if !at_an_end => out.push(' '),
            _ if letter.is_control() || letter.is_whitespace() => {
                for unit in letter.encode_utf16(&mut [0; 2]) {
                    let _ = write!(out, "\\u{unit:04x}");
                }
            }
            _ => out.push(letter),
        }
    }
    out
}

/// For a comment or a heading, which a line break would end.
pub(super) fn one_line(text: &str) -> String {
    let is_break = |letter: char| letter.is_control() || letter.is_whitespace();
    let words: Vec<_> = text.split(is_break).filter(|w| !w.is_empty()).collect();
    words.join(" ")
}

/// Text in a Markdown paragraph.
pub(super) fn prose(text: &str) -> String {
    let mut out = String::new();
    for letter in one_line(text).chars() {
        if "\\`*_[]<>&#|~$!".contains(letter) {
            out.push('\\');
        }
        out.push(letter);
    }
    out
}

/// A Markdown code span. It shows a value as the properties file has it.
pub(super) fn code(text: &str) -> String {
    let text = property_value(text);
    match fence(&text, 1) {
        fence if fence.len() == 1 && !text.is_empty() => format!("`{text}`"),
        fence => format!("{fence} {text} {fence}"),
    }
}

pub(super) fn code_block(language: &str, text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// More backticks than `text` has in a row.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max();
    "`".repeat(least.max(longest.unwrap_or(0) + 1))
}

/// One word for a POSIX shell. No command line can hold a NUL.
pub(super) fn shell_word(text: &str) -> String {
    let text = text.replace('\0', "");
    shlex::try_quote(&text).map_or_else(|_| "''".into(), String::from)
}

/// A name for the folder, the jar and the pom. Maven expands `${…}` anywhere in a pom and has no
/// escape for it, so this is all of the user's text that a pom gets.
pub(super) fn slug(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::is_combining_mark;

    let plain = name.nfd().filter(|&letter| !is_combining_mark(letter));
    let plain: String = plain.take(MAX_SLUG_CHARS).collect();
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    match words.is_empty() {
        true => "pipeline".into(),
        false => words.join("-").to_ascii_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_property_keeps_its_backslashes_breaks_and_outer_spaces() {
        assert_eq!(
            property_value(" C:\\u0022 \"é\"\n#x=${y}\u{0} "),
            r#"\u0020C:\\u0022 "é"\n#x=${y}\u0000\u0020"#
        );
    }

    #[test]
    fn code_cannot_close_its_own_fence() {
        assert_eq!(code("a``b"), "``` a``b ```");
        assert_eq!(code_block("sh", "a\n```\nb"), "````sh\na\n```\nb\n````");
    }

    #[test]
    fn a_slug_is_plain_letters_and_digits() {
        let slugs = ["Café ${x} -- 2", "../..", "タクシー"].map(slug);
        assert_eq!(slugs, ["cafe-x-2", "pipeline", "pipeline"]);
    }
}
