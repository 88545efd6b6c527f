//! Cuts a module in two: the first part, and the rest, which the page fetches on demand.
//!
//! The rest holds the functions that only the on-demand exports can reach. It imports the first
//! part's memory, tables, globals and functions, so the two are one program with one state. The
//! first part keeps every export; an on-demand one jumps through a table that the rest fills in.

use anyhow::{Result, bail, ensure};
use walrus::ir::Value;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportId, ExportItem, FunctionBuilder, FunctionId,
    FunctionKind, GlobalKind, ImportKind, ImportedFunction, Module, RefType, TableId,
};

use crate::calls::{Functions, callees, reachable};

/// The name that the rest imports the first part's exports under.
const FIRST: &str = "first";

/// `on_demand` names exports; a final `*` stands for any ending.
pub fn split(whole: &[u8], on_demand: &[&str]) -> Result<[Module; 2]> {
    Ok([
        Cut::new(whole, on_demand)?.into_first(),
        Cut::new(whole, on_demand)?.into_rest(),
    ])
}

/// The whole module and where to cut it. Made twice, it numbers everything alike.
struct Cut {
    module: Module,
    /// The on-demand exports, in the order of their places in `jumps`.
    entries: Vec<(ExportId, FunctionId)>,
    jumps: TableId,
    /// What the rest imports, each named by its place here.
    shared: Vec<ExportItem>,
}

impl Cut {
    fn new(whole: &[u8], on_demand: &[&str]) -> Result<Self> {
        let mut module = Module::from_buffer(whole)?;
        for pattern in on_demand {
            let mut exports = module.exports.iter();
            let found = exports.any(|export| matches(pattern, &export.name));
            ensure!(found, "no export is named {pattern}");
        }
        let (mut entries, mut roots) = (Vec::new(), Vec::from_iter(module.start));
        for export in module.exports.iter() {
            let ExportItem::Function(function) = export.item else {
                continue;
            };
            match on_demand.iter().any(|it| matches(it, &export.name)) {
                true => entries.push((export.id(), function)),
                false => roots.push(function),
            }
        }
        // Any call through a table may lead to any function in it.
        for element in module.elements.iter() {
            match &element.items {
                ElementItems::Functions(functions) => roots.extend(functions),
                ElementItems::Expressions(..) => bail!("a table is filled by expressions"),
            }
        }
        let borrowed = borrowed(&module, roots, &entries);

        let size = entries.len() as u64;
        let tables = &mut module.tables;
        let jumps = tables.add_local(false, size, Some(size), RefType::FUNCREF);
        let mut shared = Vec::from_iter(borrowed.into_iter().map(ExportItem::from));
        shared.extend(module.memories.iter().map(|it| ExportItem::from(it.id())));
        shared.extend(module.tables.iter().map(|it| ExportItem::from(it.id())));
        shared.extend(module.globals.iter().map(|it| ExportItem::from(it.id())));
        Ok(Self {
            module,
            entries,
            jumps,
            shared,
        })
    }

    fn into_first(self) -> Module {
        let mut module = self.module;
        for (place, (export, function)) in (0..).zip(self.entries) {
            let jump = add_jump(&mut module, function, self.jumps, place);
            module.exports.get_mut(export).item = jump.into();
        }
        for (place, item) in self.shared.into_iter().enumerate() {
            module.exports.add(&place.to_string(), item);
        }
        walrus::passes::gc::run(&mut module);
        module
    }

    fn into_rest(self) -> Module {
        let mut module = self.module;
        leave_only_code(&mut module);
        for (place, item) in self.shared.into_iter().enumerate() {
            turn_into_import(&mut module, item, &place.to_string());
        }
        let functions = self.entries.into_iter().map(|(_, function)| function);
        let at_start = ElementKind::Active {
            table: self.jumps,
            offset: ConstExpr::Value(Value::I32(0)),
        };
        let items = ElementItems::Functions(functions.collect());
        module.elements.add(at_start, items);
        walrus::passes::gc::run(&mut module);
        module
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == pattern,
    }
}

/// The functions of the first part that the rest calls. JavaScript's functions all belong to the first.
fn borrowed(
    module: &Module,
    first_roots: Vec<FunctionId>,
    entries: &[(ExportId, FunctionId)],
) -> Functions {
    let mut first = reachable(module, first_roots);
    first.extend(module.imports.iter().filter_map(|it| match it.kind {
        ImportKind::Function(function) => Some(function),
        _ => None,
    }));
    let mut called: Functions = entries.iter().map(|&(_, function)| function).collect();
    for &function in reachable(module, called.clone()).difference(&first) {
        called.extend(callees(module, function));
    }
    &called & &first
}

/// A function of the same type as `like`, which hands its arguments on to a place in `table`.
fn add_jump(module: &mut Module, like: FunctionId, table: TableId, place: i32) -> FunctionId {
    let signature = module.funcs.get(like).ty();
    let (params, results) = module.types.params_results(signature);
    let (params, results) = (params.to_vec(), results.to_vec());
    let arguments: Vec<_> = params.iter().map(|&it| module.locals.add(it)).collect();
    let mut jump = FunctionBuilder::new(&mut module.types, &params, &results);
    let mut body = jump.func_body();
    for &argument in &arguments {
        body.local_get(argument);
    }
    body.i32_const(place).call_indirect(signature, table);
    jump.finish(arguments, &mut module.funcs)
}

/// The rest joins a program that is running, so it must not set memory or tables up again.
fn leave_only_code(module: &mut Module) {
    module.start = None;
    module.exports = Default::default();
    module.imports = Default::default();
    module.data = Default::default();
    module.elements = Default::default();
    for memory in module.memories.iter_mut() {
        memory.data_segments.clear();
    }
    for table in module.tables.iter_mut() {
        table.elem_segments.clear();
    }
}

fn turn_into_import(module: &mut Module, item: ExportItem, name: &str) {
    let imports = &mut module.imports;
    match item {
        ExportItem::Function(id) => {
            let function = module.funcs.get_mut(id);
            let (import, ty) = (imports.add(FIRST, name, id), function.ty());
            function.kind = FunctionKind::Import(ImportedFunction { import, ty });
        }
        ExportItem::Memory(id) => {
            module.memories.get_mut(id).import = Some(imports.add(FIRST, name, id));
        }
        ExportItem::Table(id) => {
            module.tables.get_mut(id).import = Some(imports.add(FIRST, name, id));
        }
        ExportItem::Global(id) => {
            module.globals.get_mut(id).kind = GlobalKind::Import(imports.add(FIRST, name, id));
        }
        ExportItem::Tag(_) => unreachable!("no tag is shared"),
    }
}
