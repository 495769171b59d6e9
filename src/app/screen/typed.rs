//! Typed values: a slider's twin, and the cells of a matrix.

use crate::app::parts::{alert, text};
use crate::app::session::Session;
use crate::scenario::Control;
use crate::scenario::words::quoted;
use leptos::prelude::*;

/// One field per cell. What is refused stays in its field beside the reason, and is offered again
/// with the next cell's edit: a valid matrix may be two edits away.
pub fn cells(
    session: Session,
    control: Memo<Control>,
    problem: RwSignal<Option<String>>,
) -> Vec<AnyView> {
    let first = control.get_untracked();
    let texts = |control: &Control| {
        control
            .value
            .iter()
            .map(|&cell| control.unit.in_full(cell))
            .collect::<Vec<_>>()
    };
    let shown = RwSignal::new(texts(&first));
    let draft = StoredValue::new(first.value.clone());
    let follow = move || {
        session.restaged.track();
        let control = control.read();
        shown.set(texts(&control));
        draft.set_value(control.value.clone());
        if problem.with_untracked(Option::is_some) {
            problem.set(None);
        }
    };
    Effect::new(follow);
    let submit = move |cell: usize, typed: String| {
        let control = control.get_untracked();
        let Some(value) = control.unit.parse(&typed) else {
            shown.write()[cell].clone_from(&typed);
            return problem.set(Some(format!(
                "{} must be a number, not {}.",
                control.cell_label(cell),
                quoted(&typed)
            )));
        };
        draft.update_value(|draft| control.put(draft, cell, value));
        shown.set(texts(&Control {
            value: draft.get_value(),
            ..control.clone()
        }));
        problem.set(session.edit(control.key, draft.get_value()).err());
    };
    let field = |cell: usize| {
        view! {
            <input
                type="text"
                class="typed"
                inputmode=(first.min >= 0.0).then_some("decimal")
                autocomplete="off"
                aria-label=format!("{}, typed", first.cell_label(cell))
                aria-invalid=move || problem.with(Option::is_some).then_some("true")
                prop:value=move || shown.with(|texts| texts.get(cell).cloned().unwrap_or_default())
                on:change=move |event| submit(cell, event_target_value(&event))
            />
        }
        .into_any()
    };
    (0..first.value.len()).map(field).collect()
}

pub fn matrix(
    session: Session,
    control: Memo<Control>,
    rows: &[String],
    columns: &[String],
) -> AnyView {
    let problem = RwSignal::new(None);
    let mut fields = cells(session, control, problem).into_iter();
    let mut grid = vec![text("span", "name", control.read_untracked().label.clone())];
    grid.extend(columns.iter().map(|column| text("span", "column", column)));
    for row in rows {
        grid.push(text("span", "", row));
        grid.extend(fields.by_ref().take(columns.len()));
    }
    let template = format!("--columns:{}", columns.len());
    view! { <div class="matrix" class:wide={columns.len() > 2} style=template>{grid}</div> {alert(problem.into())} }.into_any()
}
