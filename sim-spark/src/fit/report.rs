//! What a fit is asked and what it answers.

use serde::{Deserialize, Serialize};
use sim_core::analysis::Verdict;
use sim_core::scenario::EngineKind;

use super::FitRanges;

/// What the user says of the run. It wins over the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct FitAnswers {
    /// Over all workers, with those that receivers hold.
    pub cores: Option<u32>,
    pub bi: Option<f64>,
    #[cfg_attr(feature = "typescript", tsify(type = "\"dstream\" | \"structured\""))]
    pub engine: Option<EngineKind>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Fit {
    pub diagnosis: FitDiagnosis,
    pub questions: Vec<FitQuestion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<FitModel>,
    /// Why there is no model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

/// How the real run was doing when the file ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FitDiagnosis {
    pub verdict: Verdict,
    pub headline: String,
    pub reasons: Vec<String>,
}

/// Something that the file does not say. It stays in the list once it is answered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FitQuestion {
    pub field: FitField,
    pub text: String,
    /// The value in use.
    pub assumed: String,
    pub answered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FitField {
    Cores,
    Bi,
    Engine,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FitModel {
    /// As JSON. It holds none of the file's text.
    pub scenario: String,
    /// The real batches on the scenario's clock, as a recording's batches.csv.
    pub batches_csv: String,
    /// Whether their records are the file's own, and not stand-ins.
    pub counted: bool,
    pub figures: Vec<FitFigure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holdout: Option<FitHoldout>,
    pub caveats: Vec<String>,
    pub observed: FitRanges,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FitFigure {
    pub label: String,
    pub value: String,
}

/// The error in processing time on batches that were kept from a trial fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FitHoldout {
    pub batches: usize,
    /// The mean absolute difference over the real mean.
    pub error: f64,
    /// The predicted mean over the real mean, less 1.
    pub bias: f64,
    pub text: String,
}
