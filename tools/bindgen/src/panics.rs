//! Makes each panic trap on the spot.
//!
//! In a browser a panic has nowhere to write: it puts its message together, drops it and traps.
//! Without the call, wasm-opt can remove the code that prepares it, and nothing reads its place
//! in the source.

use std::collections::BTreeMap;
use std::ops::Range;

use walrus::ir::{Instr, InstrSeq, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, FunctionKind, Module};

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
    erase_locations(module);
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

/// A `core::panic::Location`: the address and length of a file's name, a line and a column.
const LOCATION_BYTES: usize = 16;
const NAME_ENDING: &[u8] = b".rs\0";

fn erase_locations(module: &mut Module) {
    let segments: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for segment in segments {
        let segment = module.data.get_mut(segment);
        let DataKind::Active {
            offset: ConstExpr::Value(Value::I32(base)),
            ..
        } = segment.kind
        else {
            continue;
        };
        let bytes = &mut segment.value;
        let mut unread = Vec::new();
        for at in (0..bytes.len()).step_by(4) {
            if let Some(name) = file_name(bytes, base as usize, at) {
                // The linker may have let another text share the name's last bytes.
                unread.extend([
                    at..at + LOCATION_BYTES,
                    name.start..name.end - NAME_ENDING.len(),
                ]);
            }
        }
        for range in unread {
            bytes[range].fill(0);
        }
    }
}

/// Where its file's name lies, if a location starts at `at`. `base` is the address of `bytes`.
fn file_name(bytes: &[u8], base: usize, at: usize) -> Option<Range<usize>> {
    let (words, _) = bytes.get(at..at + LOCATION_BYTES)?.as_chunks();
    let [address, length] = [words[0], words[1]].map(|word| u32::from_le_bytes(word) as usize);
    let start = address.checked_sub(base)?;
    let place = start..start + length + 1;
    let path = bytes.get(place.clone())?.strip_suffix(NAME_ENDING)?;
    let is_path = str::from_utf8(path).is_ok_and(|path| !path.contains(char::is_control));
    is_path.then_some(place)
}
