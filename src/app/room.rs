//! What lasts as long as the site or an element does: the engine, the theme and the notebook.

use super::browser;
use super::engine::{Engine, Host};
use crate::plot::{Ink, Theme};
use crate::scenario::Query;
use leptos::prelude::*;

const PREFIX: &str = "goodhart/";
const STYLES: &str = concat!(
    include_str!("../../www/styles/base.css"),
    include_str!("../../www/styles/screen.css"),
    include_str!("../../www/styles/panel.css"),
    include_str!("../../www/styles/dialogs.css"),
    include_str!("../../www/styles/home.css"),
);

#[derive(Clone, Copy)]
pub struct Room {
    engine: StoredValue<Engine, LocalStorage>,
    /// True for the site. An element must leave the address, the title and the keys to its host.
    pub owns_page: bool,
    pub theme: Memo<Theme>,
    /// The theme that the present link asks for.
    pub linked_theme: RwSignal<Option<Theme>>,
    chosen_theme: RwSignal<Option<Theme>>,
    /// What storage refused. The site keeps it as its window's name, which outlasts a reload
    /// even in a sandboxed frame.
    notebook: StoredValue<Query>,
}

impl Room {
    pub fn new(host: Box<dyn Host>, owns_page: bool) -> Self {
        let system_is_dark = RwSignal::new(false);
        if let Some(dark) = browser::media("(prefers-color-scheme: dark)") {
            system_is_dark.set(dark.matches());
            browser::listen(dark.clone().into(), "change", move |_| {
                system_is_dark.set(dark.matches())
            });
        }
        let (linked_theme, chosen_theme) = (RwSignal::new(None), RwSignal::new(None));
        let system = move || {
            if system_is_dark.get() {
                Theme::Dark
            } else {
                Theme::Light
            }
        };
        let name = window().name().unwrap_or_default();
        let kept = name
            .strip_prefix(PREFIX)
            .filter(|_| owns_page)
            .map(Query::parse);
        let room = Self {
            engine: StoredValue::new_local(Engine(host.into())),
            owns_page,
            theme: Memo::new(move |_| {
                linked_theme
                    .get()
                    .or(chosen_theme.get())
                    .unwrap_or_else(system)
            }),
            linked_theme,
            chosen_theme,
            notebook: StoredValue::new(kept.unwrap_or_default()),
        };
        let chosen = room.recall("theme").filter(|_| owns_page);
        chosen_theme.set(chosen.map(|name| {
            if name == "dark" {
                Theme::Dark
            } else {
                Theme::Light
            }
        }));
        room
    }

    pub fn engine(self) -> Engine {
        self.engine.get_value()
    }

    pub fn switch_theme(self) {
        let dark = self.theme.get_untracked() == Theme::Light;
        self.chosen_theme
            .set(Some(if dark { Theme::Dark } else { Theme::Light }));
        self.remember("theme", if dark { "dark" } else { "light" });
    }

    pub fn recall(self, name: &str) -> Option<String> {
        let noted = self.notebook.read_value().get(name).map(String::from);
        noted.or_else(|| {
            window()
                .local_storage()
                .ok()??
                .get_item(&format!("{PREFIX}{name}"))
                .ok()?
        })
    }

    pub fn remember(self, name: &str, value: &str) {
        let storage = window().local_storage().ok().flatten();
        let stored = storage
            .is_some_and(|storage| storage.set_item(&format!("{PREFIX}{name}"), value).is_ok());
        let mut notebook = self.notebook.write_value();
        let was_noted = notebook.take(name).is_some();
        if !stored {
            notebook.set(name, value.to_owned());
        }
        if self.owns_page && (was_noted || !stored) {
            window().set_name(&format!("{PREFIX}{}", *notebook)).ok();
        }
    }

    /// Wraps content in the styles and the theme's colours.
    pub fn dress(self, content: AnyView) -> AnyView {
        let colours = move || {
            let theme = self.theme.get();
            let inks = [
                ("paper", Ink::Paper),
                ("ink", Ink::Strong),
                ("muted", Ink::Muted),
                ("line", Ink::Line),
                ("faint", Ink::Faint),
                ("accept", Ink::Accept),
                ("lever", Ink::Lever),
            ];
            let groups = [
                ("a", Ink::Group(0)),
                ("b", Ink::Group(1)),
                ("c", Ink::Group(2)),
                ("d", Ink::Group(3)),
            ];
            let variables: String = inks
                .iter()
                .chain(&groups)
                .map(|(name, ink)| format!("--{name}:{};", theme.hex(*ink)))
                .collect();
            format!(
                "{variables}color-scheme:{}",
                if theme == Theme::Dark {
                    "dark"
                } else {
                    "light"
                }
            )
        };
        view! {
            <style>{STYLES}</style>
            <div class="goodhart" class:site=self.owns_page lang="en" style=colours>{content}</div>
        }
        .into_any()
    }
}
