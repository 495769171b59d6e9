//! Cuts the page's module in two, so that the first load stays small however many labs there are:
//! `page_bg.wasm` keeps the screen and the first view, and `rest.wasm` takes everything else.
//!
//! The halves share memory, tables and globals, and import each other's functions by number.
//! `www/js/load.js` fetches the second at its first call if need be, so the sorting affects only size.

mod sorting;

use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::fs;
use walrus::{ExportItem, FunctionId, FunctionKind, GlobalKind, ImportedFunction, Module};

const FIRST: &str = "dist/page_bg.wasm";
const REST: &str = "dist/rest.wasm";
const GLUE: &str = "dist/page.js";

fn main() -> Result<()> {
    let (mut first, mut rest) = (Module::from_file(FIRST)?, Module::from_file(FIRST)?);
    let moved = sorting::movable(&first)?;
    let names = first.funcs.iter().map(|function| {
        format!(
            "{} {}\n",
            function.id().index(),
            function.name.as_deref().unwrap_or_default()
        )
    });
    fs::create_dir_all("target")?;
    fs::write("target/functions.txt", names.collect::<String>())?;

    keep_only(&mut rest, &moved);
    give_up(&mut first, &moved, &imported_from(&rest, "first"));
    let called = imported_from(&first, "rest");
    let idle: Vec<_> = rest
        .exports
        .iter()
        .filter(|export| !called.contains(&export.name))
        .map(|export| export.id())
        .collect();
    idle.into_iter()
        .for_each(|export| rest.exports.delete(export));
    first.emit_wasm_file(FIRST)?;
    rest.emit_wasm_file(REST)?;

    // wasm-bindgen's glue has no way to pass further imports.
    let (glue, own) = (fs::read_to_string(GLUE)?, "\"./page_bg.js\": import0,");
    ensure!(
        glue.contains(own),
        "{GLUE} no longer lists its imports as expected"
    );
    Ok(fs::write(
        GLUE,
        format!(
            "export const imports = {{}};\n{}",
            glue.replace(own, &format!("{own} ...imports,"))
        ),
    )?)
}

fn imported_from(module: &Module, half: &str) -> HashSet<String> {
    module
        .imports
        .iter()
        .filter(|import| import.module == half)
        .map(|import| import.name.clone())
        .collect()
}

/// Everything that the halves can share, under the name that both know it by.
fn shared(module: &Module) -> Vec<(String, ExportItem)> {
    let functions = module
        .funcs
        .iter()
        .map(|item| (item.id().index().to_string(), item.id().into()));
    let memories = module
        .memories
        .iter()
        .map(|item| (format!("m{}", item.id().index()), item.id().into()));
    let tables = module
        .tables
        .iter()
        .map(|item| (format!("t{}", item.id().index()), item.id().into()));
    let globals = module
        .globals
        .iter()
        .map(|item| (format!("g{}", item.id().index()), item.id().into()));
    functions
        .chain(memories)
        .chain(tables)
        .chain(globals)
        .collect()
}

fn import_function(module: &mut Module, half: &str, name: &str, id: FunctionId) {
    let (import, function) = (module.imports.add(half, name, id), module.funcs.get_mut(id));
    function.kind = FunctionKind::Import(ImportedFunction {
        import,
        ty: function.ty(),
    });
}

/// Makes the second half: the moved functions, with all else imported from the first.
fn keep_only(module: &mut Module, moved: &HashSet<usize>) {
    (module.imports, module.exports, module.start) = Default::default();
    (module.data, module.elements) = Default::default();
    for (name, item) in shared(module) {
        match item {
            ExportItem::Function(id) if moved.contains(&id.index()) => {
                _ = module.exports.add(&name, id)
            }
            ExportItem::Function(id) => import_function(module, "first", &name, id),
            ExportItem::Memory(id) => {
                let memory = module.memories.get_mut(id);
                memory.import = Some(module.imports.add("first", &name, id));
                memory.data_segments.clear();
            }
            ExportItem::Table(id) => {
                let table = module.tables.get_mut(id);
                table.import = Some(module.imports.add("first", &name, id));
                table.elem_segments.clear();
            }
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind =
                    GlobalKind::Import(module.imports.add("first", &name, id))
            }
            ExportItem::Tag(_) => {}
        }
    }
    walrus::passes::gc::run(module);
}

/// Makes the first half: it imports the moved functions, and exports what they need.
fn give_up(module: &mut Module, moved: &HashSet<usize>, needed: &HashSet<String>) {
    for (name, item) in shared(module) {
        match item {
            ExportItem::Function(id) if moved.contains(&id.index()) => {
                import_function(module, "rest", &name, id)
            }
            _ if needed.contains(&name) => _ = module.exports.add(&name, item),
            _ => {}
        }
    }
    walrus::passes::gc::run(module);
}
