/// Why nothing could be imported, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

impl ReadError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}
