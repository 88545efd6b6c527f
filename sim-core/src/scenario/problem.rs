//! What is wrong with a scenario, and where.

use serde_path_to_error::Segment;

/// Input can quote megabytes of itself into a message.
const MAX_CHARS: usize = 600;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}{}{cause}", if path.is_empty() { "" } else { ": " })]
pub struct Problem {
    /// The field as a dotted path; empty if the scenario as a whole is at fault.
    pub path: String,
    pub cause: String,
}

impl Problem {
    pub fn new(path: impl AsRef<str>, cause: impl AsRef<str>) -> Self {
        Self {
            path: shortened(path.as_ref()),
            cause: shortened(cause.as_ref()),
        }
    }

    /// The same problem, seen from the field that holds this one.
    pub(crate) fn within(self, parent: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self::new(format!("{parent}{dot}{}", self.path), self.cause)
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

impl From<serde_path_to_error::Error<serde_json::Error>> for Problem {
    fn from(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let parts = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key: name } | Segment::Enum { variant: name } => Some(name.clone()),
            Segment::Unknown => None,
        });
        let path = parts.collect::<Vec<_>>().join(".");
        let cause = error.inner().to_string();
        Self::new(path, cause.replacen("unknown variant", "unknown choice", 1))
    }
}
