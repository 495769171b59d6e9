//! Small pieces of markup that many components use. Each boxes its closures and hands them to a
//! `concrete` function, so that Leptos's generic code is compiled once and not for every call.

use crate::scenario::words::{self, Tone};
use leptos::prelude::*;

/// Text that may change.
pub type Words = Signal<String>;

pub fn words(text: impl Fn() -> String + Send + Sync + 'static) -> Words {
    fn concrete(text: Box<dyn Fn() -> String + Send + Sync>) -> Words {
        Signal::derive(text)
    }
    concrete(Box::new(text))
}

pub fn group_class(group: Option<usize>) -> &'static str {
    group.map_or("", |group| {
        ["group-a", "group-b", "group-c", "group-d"][group % 4]
    })
}

/// A sentence with its emphasis.
pub fn rich(sentence: &str) -> AnyView {
    let span = |(tone, text): (Tone, &str)| {
        let class = match tone {
            Tone::Plain => "",
            Tone::Strong => "strong",
            Tone::Group(group) => group_class(Some(group)),
        };
        view! { <span class=class>{text.to_owned()}</span> }
    };
    words::spans(sentence)
        .into_iter()
        .map(span)
        .collect_view()
        .into_any()
}

/// `class` is `""` for a plain text button, or `"outlined"` or `"primary"`.
pub fn button(
    class: &'static str,
    label: impl Into<Words>,
    action: impl Fn() + 'static,
) -> AnyView {
    fn concrete(class: &'static str, label: Words, action: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=class on:click=move |_| action()>{label}</button> }
            .into_any()
    }
    concrete(class, label.into(), Box::new(action))
}

#[derive(Clone, Copy)]
pub enum Icon {
    Back,
    Forward,
    Up,
    Down,
    Close,
    Play,
    Pause,
    Rewind,
    Theme,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Back => "M10 3 5 8l5 5",
            Self::Forward => "m6 3 5 5-5 5",
            Self::Up => "m3 10 5-5 5 5",
            Self::Down => "m3 6 5 5 5-5",
            Self::Close => "m4 4 8 8m0-8-8 8",
            Self::Play => "M5 3v10l8-5z",
            Self::Pause => "M5.5 3v10m5-10v10",
            Self::Rewind => "M4 3v10m8-10L7 8l5 5",
            Self::Theme => "M13.5 9.5a5.7 5.7 0 1 1-7-7 5 5 0 0 0 7 7z",
        }
    }
}

pub fn icon_button(icon: Icon, label: &str, action: impl Fn() + 'static) -> AnyView {
    fn concrete(icon: Icon, label: String, action: Box<dyn Fn()>) -> AnyView {
        view! {
            <button type="button" class="icon" aria-label=label.clone() title=label on:click=move |_| action()>
                <svg viewBox="0 0 16 16" aria-hidden="true"><path d=icon.path() /></svg>
            </button>
        }
        .into_any()
    }
    concrete(icon, label.to_owned(), Box::new(action))
}

/// Plays or pauses, as one button so that it keeps the focus.
pub fn play_button(playing: Signal<bool>, action: impl Fn() + 'static) -> AnyView {
    let label = move || if playing.get() { "Pause" } else { "Play" };
    view! {
        <button type="button" class="icon" aria-label=label title=label on:click=move |_| action()>
            <svg viewBox="0 0 16 16" aria-hidden="true">
                <path d=move || if playing.get() { Icon::Pause } else { Icon::Play }.path() />
            </svg>
        </button>
    }
    .into_any()
}

type Content = Box<dyn Fn() -> AnyView + Send>;

/// Builds its content anew whenever a signal that `content` reads changes.
pub fn dynamic(content: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn concrete(content: Content) -> AnyView {
        content.into_any()
    }
    concrete(Box::new(content))
}

/// Content that exists only while a condition holds.
pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    content: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    fn concrete(condition: Box<dyn Fn() -> bool + Send + Sync>, content: Content) -> AnyView {
        let holds = Memo::new(move |_| condition());
        dynamic(move || {
            if holds.get() {
                untrack(&content)
            } else {
                ().into_any()
            }
        })
    }
    concrete(Box::new(condition), Box::new(content))
}

/// One child per key, each kept (and so keeping the focus) for as long as its key is listed.
pub fn keyed(
    keys: impl Fn() -> Vec<String> + Send + Sync + 'static,
    child: impl Fn(&str) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn concrete(
        keys: Memo<Vec<String>>,
        child: std::sync::Arc<dyn Fn(&str) -> AnyView + Send + Sync>,
    ) -> AnyView {
        view! { <For each=move || keys.get() key=String::clone children=move |key| untrack(|| child(&key)) /> }.into_any()
    }
    concrete(Memo::new(move |_| keys()), std::sync::Arc::new(child))
}

/// A message about bad input or a failure, present only while there is one.
pub fn alert(message: Signal<Option<String>>) -> AnyView {
    dynamic(move || {
        message
            .get()
            .map(|message| view! { <p class="alert" role="alert">{message}</p> })
            .into_any()
    })
}

pub fn folded(summary: impl Into<Words>, content: AnyView) -> AnyView {
    let summary = summary.into();
    view! { <details class="fold"><summary>{summary}</summary>{content}</details> }.into_any()
}

pub fn tag(name: &'static str, class: &'static str, children: Vec<AnyView>) -> AnyView {
    leptos::html::custom(name)
        .class((!class.is_empty()).then_some(class))
        .child(children)
        .into_any()
}

/// An element with fixed text.
pub fn text(name: &'static str, class: &'static str, text: impl Into<String>) -> AnyView {
    tag(name, class, vec![text.into().into_any()])
}

/// A drop-down list that reports the index chosen.
pub fn select(
    label: &str,
    options: Vec<String>,
    chosen: Signal<usize>,
    choose: impl Fn(usize) + 'static,
) -> AnyView {
    fn concrete(
        label: String,
        options: Vec<String>,
        chosen: Signal<usize>,
        choose: Box<dyn Fn(usize)>,
    ) -> AnyView {
        let node = NodeRef::<leptos::html::Select>::new();
        Effect::new(move |_| {
            node.get()
                .map(|list| list.set_selected_index(chosen.get() as i32))
        });
        let changed = move |event| {
            choose(
                event_target::<web_sys::HtmlSelectElement>(&event)
                    .selected_index()
                    .max(0) as usize,
            )
        };
        let options: Vec<AnyView> = options
            .into_iter()
            .map(|name| text("option", "", name))
            .collect();
        view! { <select node_ref=node aria-label=label on:change=changed>{options}</select> }
            .into_any()
    }
    concrete(label.to_owned(), options, chosen, Box::new(choose))
}

pub fn checkbox(label: String, checked: Signal<bool>, set: impl Fn(bool) + 'static) -> AnyView {
    fn concrete(label: String, checked: Signal<bool>, set: Box<dyn Fn(bool)>) -> AnyView {
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=checked on:change=move |event| set(event_target_checked(&event)) />
                {label}
            </label>
        }
        .into_any()
    }
    concrete(label, checked, Box::new(set))
}
