//! Which functions the first view can do without.

use anyhow::Result;
use regex_lite::Regex;
use std::collections::HashSet;
use walrus::ir::{Visitor, dfs_in_order};
use walrus::{ElementItems, ExportItem, Function, FunctionId, FunctionKind, Module, ValType};

/// Matches the names of the other labs, the other views, the dialogs and the lesson player.
fn later() -> Result<Regex> {
    let mut parts = vec![
        "labs::thresholds::(fairness|impact|subsidy)".to_owned(),
        "app::(home|lesson::(glide|prepared|step))".to_owned(),
        "app::dialogs::(editor|export|modal|offer|output|share|step_form|task_form|worksheet)"
            .to_owned(),
        "scenario::lesson::(format|condition)".to_owned(),
    ];
    for folder in std::fs::read_dir("src/model")? {
        let lab = folder?.file_name().to_string_lossy().into_owned();
        if !["thresholds", "common", "mod.rs"].contains(&lab.as_str()) {
            parts.push(format!("(labs|model)::{lab}"));
        }
    }
    Ok(Regex::new(&format!("::({})::", parts.join("|")))?)
}

fn is_later(module: &Module, function: &Function, later: &Regex) -> bool {
    let (FunctionKind::Local(body), Some(name)) = (&function.kind, &function.name) else {
        return false;
    };
    // The compiler merges identical functions under one of their names. Small ones are often
    // identical, and so are instances of other crates' generics, unless our code was inlined there.
    let smallest = if name.trim_start_matches('<').starts_with("goodhart") {
        40
    } else {
        400
    };
    // Calls into the second half pass through JavaScript, which cannot carry vectors.
    let (parameters, results) = module.types.params_results(function.ty());
    body.size() >= smallest
        && !parameters
            .iter()
            .chain(results)
            .any(|kind| *kind == ValType::V128)
        && later.is_match(name)
}

struct Callees(Vec<FunctionId>);

impl Visitor<'_> for Callees {
    fn visit_function_id(&mut self, function: &FunctionId) {
        self.0.push(*function);
    }
}

/// The indices of the functions that are named for later, or reached only through those.
pub fn movable(module: &Module) -> Result<HashSet<usize>> {
    let later = later()?;
    let mut reached = Callees(module.start.into_iter().collect());
    for export in module.exports.iter() {
        if let ExportItem::Function(id) = export.item {
            reached.0.push(id);
        }
    }
    for element in module.elements.iter() {
        if let ElementItems::Functions(ids) = &element.items {
            reached.0.extend(ids);
        }
    }
    let mut movable: HashSet<usize> = module
        .funcs
        .iter_local()
        .map(|(id, _)| id.index())
        .collect();
    while let Some(id) = reached.0.pop() {
        let function = module.funcs.get(id);
        if movable.contains(&id.index()) && !is_later(module, function, &later) {
            movable.remove(&id.index());
            let body = function.kind.unwrap_local();
            dfs_in_order(&mut reached, body, body.entry_block());
        }
    }
    Ok(movable)
}
