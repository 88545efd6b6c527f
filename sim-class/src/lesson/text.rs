//! A lesson's prose, in which no number may stand without its source.
//!
//! `{36 s|burst.maxDelay}` shows `36 s`, and the tests hold it to what follows the bar.
//! `{=bi}` shows a setting of the student's own challenge. `[[task]]` and `[[task|tasks]]` link to
//! the glossary.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};
use sim_core::scenario::{Problem, Scenario, value_at};

use crate::goal::in_full;

/// Words that count as numbers.
#[rustfmt::skip]
pub const NUMBER_WORDS: [(&str, f64); 30] = [
    ("zero", 0.0), ("one", 1.0), ("two", 2.0), ("three", 3.0), ("four", 4.0), ("five", 5.0), ("six", 6.0),
    ("seven", 7.0), ("eight", 8.0), ("nine", 9.0), ("ten", 10.0), ("eleven", 11.0), ("twelve", 12.0),
    ("dozen", 12.0), ("fifteen", 15.0), ("twenty", 20.0), ("thirty", 30.0), ("fifty", 50.0),
    ("hundred", 1e2), ("thousand", 1e3), ("million", 1e6), ("half", 0.5), ("quarter", 0.25), ("tenth", 0.1),
    ("twice", 2.0), ("double", 2.0), ("triple", 3.0), ("minute", 60.0), ("hour", 3600.0), ("day", 86_400.0),
];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Text(pub Vec<Span>);

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Span {
    pub text: String,
    /// The glossary's entry for it, in any case.
    pub term: Option<String>,
    /// Whether `text` is the path of a setting, still to be filled in.
    #[serde(skip)]
    is_setting: bool,
}

impl Text {
    fn parse(mut rest: &str) -> Result<Self, String> {
        let mut spans = Vec::new();
        while let Some(start) = rest.find(['{', '[']) {
            spans.push(Span::prose(&rest[..start])?);
            let (open, close) = match rest[start..].starts_with('{') {
                true => ("{", "}"),
                false => ("[[", "]]"),
            };
            let parts = rest[start..]
                .strip_prefix(open)
                .and_then(|from| from.split_once(close));
            let (inside, after) =
                parts.ok_or_else(|| format!("expected {open}…{close} in {rest:?}"))?;
            spans.push(match open {
                "{" => Span::figure(inside)?,
                _ => Span::term(inside)?,
            });
            rest = after;
        }
        spans.push(Span::prose(rest)?);
        spans.retain(|span| !span.text.is_empty());
        Ok(Self(spans))
    }

    /// With the scenario's settings in their places.
    pub(super) fn filled(&self, scenario: &Scenario) -> Result<Self, Problem> {
        let document = scenario.to_value();
        let mut text = self.clone();
        for span in text.0.iter_mut().filter(|span| span.is_setting) {
            let value = value_at(&document, &span.text).and_then(|value| value.as_f64());
            let value = value.ok_or_else(|| Problem::new(&span.text, "expected a number here"))?;
            *span = Span::plain(&in_full(value, ""));
        }
        Ok(text)
    }
}

impl Span {
    fn plain(text: &str) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    fn prose(text: &str) -> Result<Self, String> {
        let is_number = |word: &&str| {
            let word = word.to_lowercase();
            let is_word =
                |(known, _): &(&str, f64)| word.strip_suffix('s').unwrap_or(&word) == *known;
            word.contains(char::is_numeric) || NUMBER_WORDS.iter().any(is_word)
        };
        match text
            .split(|letter: char| !letter.is_alphanumeric())
            .find(is_number)
        {
            Some(word) => Err(format!(
                "the number {word:?} needs its source, as in {{2 s|run.bi}}"
            )),
            None => Ok(Self::plain(text)),
        }
    }

    fn figure(inside: &str) -> Result<Self, String> {
        match (inside.strip_prefix('='), inside.split_once('|')) {
            (Some(path), _) => Ok(Self {
                is_setting: true,
                ..Self::plain(path)
            }),
            (None, Some((shown, _))) => Ok(Self::plain(shown)),
            (None, None) => Err(format!("{{{inside}}} needs its source after a |")),
        }
    }

    fn term(inside: &str) -> Result<Self, String> {
        let (term, shown) = inside.split_once('|').unwrap_or((inside, inside));
        Ok(Self {
            term: Some(term.into()),
            ..Self::prose(shown)?
        })
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| out.write_str(&span.text))
    }
}
