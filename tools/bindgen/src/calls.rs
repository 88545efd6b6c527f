//! Which function calls which.

use std::collections::BTreeSet;

use walrus::ir::{Visitor, dfs_in_order};
use walrus::{FunctionId, FunctionKind, Module};

pub type Functions = BTreeSet<FunctionId>;

struct Named(Functions);

impl Visitor<'_> for Named {
    fn visit_function_id(&mut self, function: &FunctionId) {
        self.0.insert(*function);
    }
}

/// Calls through a table are not seen.
pub fn callees(module: &Module, caller: FunctionId) -> Functions {
    let mut named = Named(Functions::new());
    if let FunctionKind::Local(body) = &module.funcs.get(caller).kind {
        dfs_in_order(&mut named, body, body.entry_block());
    }
    named.0
}

/// `roots`, and all that they call at any depth.
pub fn reachable(module: &Module, roots: impl IntoIterator<Item = FunctionId>) -> Functions {
    let mut found = Functions::new();
    let mut waiting = Vec::from_iter(roots);
    while let Some(function) = waiting.pop() {
        if found.insert(function) {
            waiting.extend(callees(module, function));
        }
    }
    found
}
