//! Claims: a verdict and a statement, unfolding to both sides, the reason and any erratum.

use crate::app::parts::{button, dynamic, folded, keyed, tag, text, when, words};
use crate::app::session::Session;
use crate::scenario::{Claim, Erratum, Query, Verdict};
use leptos::prelude::*;

pub fn claims(session: Session) -> AnyView {
    let names = Memo::new(move |_| {
        session
            .report
            .read()
            .claims
            .iter()
            .map(|claim| claim.name.to_owned())
            .collect::<Vec<_>>()
    });
    let child = move |name: &str| claim(session, name.to_owned());
    let unfolded = move || usize::from(!session.display.read().present);
    let others = words(move || {
        let count = names.read().len().saturating_sub(unfolded());
        format!(
            "{count} {}claim{}",
            if unfolded() > 0 { "more " } else { "" },
            if count == 1 { "" } else { "s" }
        )
    });
    let more = move || {
        folded(
            others,
            keyed(
                move || names.get().into_iter().skip(unfolded()).collect(),
                child,
            ),
        )
    };
    let section = move || {
        let first = keyed(
            move || names.get().into_iter().take(unfolded()).collect(),
            child,
        );
        let stale = move || session.status.read().is_stale();
        view! { <section class="claims" class:stale=stale>{first} {when(move || { names.read().len() > unfolded() }, more)}</section> }.into_any()
    };
    when(move || !names.read().is_empty(), section)
}

fn claim(session: Session, name: String) -> AnyView {
    let wanted = name.clone();
    let claim = Memo::new(move |_| {
        session
            .report
            .read()
            .claims
            .iter()
            .find(|claim| claim.name == wanted)
            .cloned()
    });
    let field = move |read: fn(&Claim) -> String| {
        let text = Memo::new(move |_| claim.read().as_ref().map(read).unwrap_or_default());
        words(move || text.get())
    };
    let holds = Memo::new(move |_| {
        claim
            .read()
            .as_ref()
            .is_some_and(|claim| claim.verdict == Verdict::Holds)
    });
    let erratum = Memo::new(move |_| {
        claim
            .read()
            .as_ref()
            .and_then(|claim| claim.erratum.clone())
    });
    view! {
        <details class="claim" data-claim=name>
            <summary>
                <span class="verdict" class:holds=holds>{field(|claim| claim.verdict.label().into())}</span>
                " "
                {field(|claim| claim.statement.into())}
                <span class="sides">{field(|claim| claim.sides.as_ref().map(|sides| sides.text()).unwrap_or_default())}</span>
            </summary>
            <div class="working">
                <p>{field(|claim| format!("{} {}", claim.verdict.reason(), claim.why))}</p>
                {dynamic(move || erratum.get().map(|erratum| published(session, erratum)).into_any())}
            </div>
        </details>
    }
    .into_any()
}

fn published(session: Session, erratum: Erratum) -> AnyView {
    let presets = session.place.get_untracked().view.presets;
    let preset = presets
        .iter()
        .find(|preset| Some(preset.name) == erratum.preset);
    let mut content = vec![text("p", "", erratum.text)];
    content.extend(preset.map(|preset| {
        button("outlined", "Show the example", move || {
            session.set_scene(Query::parse(preset.query))
        })
    }));
    folded("A note on the published version", tag("div", "", content))
}
