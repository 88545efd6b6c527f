//! The verdict on a scenario.

use sim_core::analysis::{Effort, judge};
use sim_core::scenario::Scenario;
use wasm_bindgen::prelude::*;

use crate::boundary::to_js;

/// Quick enough to follow a slider. If the answer is not `settled`, `judgeFully` has the last word.
#[wasm_bindgen(js_name = judgeQuickly, unchecked_return_type = "Judgement")]
pub fn judge_quickly(scenario: &str) -> Result<JsValue, JsError> {
    to_js(&judge(&Scenario::from_json(scenario)?, Effort::Quick))
}

/// It may take a second or more, so it belongs in a Web Worker.
#[wasm_bindgen(js_name = judgeFully, unchecked_return_type = "Judgement")]
pub fn judge_fully(scenario: &str) -> Result<JsValue, JsError> {
    to_js(&judge(&Scenario::from_json(scenario)?, Effort::Full))
}
