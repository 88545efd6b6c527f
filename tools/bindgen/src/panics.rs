//! Makes each panic trap on the spot.
//!
//! In a browser a panic has nowhere to write: it puts its message together, drops it and traps.
//! Without the call, wasm-opt can remove the code that prepares it.

use std::collections::BTreeMap;

use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, FunctionKind, Module};

use crate::calls::reachable;

pub fn trap_at_once(module: &mut Module) {
    let is_import = |id| matches!(module.funcs.get(id).kind, FunctionKind::Import(_));
    let calls_javascript = |id| reachable(module, [id]).into_iter().any(is_import);
    let functions = module.funcs.iter().map(|function| function.id());
    let mut trimmer = Trimmer {
        calls_javascript: functions.map(|id| (id, calls_javascript(id))).collect(),
    };
    for (_, body) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut trimmer, body, body.entry_block());
    }
}

struct Trimmer {
    /// Such a function may throw an exception instead of trapping, so calls to it stay.
    calls_javascript: BTreeMap<FunctionId, bool>,
}

impl VisitorMut for Trimmer {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        if let [.., (Instr::Call(call), _), (Instr::Unreachable(_), _)] = &block.instrs[..]
            && !self.calls_javascript[&call.func]
        {
            block.instrs.remove(block.instrs.len() - 2);
        }
    }
}
