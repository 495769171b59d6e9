//! The link's keys that every view shares and that change what is shown, not what is computed.

use super::Query;
use super::words::quoted;
use crate::plot::Theme;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Display {
    /// The lesson's step, from 1.
    pub step: Option<usize>,
    /// The controls to offer; `None` offers all.
    pub show: Option<Vec<String>>,
    /// The readouts to withhold, with their markers.
    pub hide: Vec<String>,
    pub embed: bool,
    pub present: bool,
    pub theme: Option<Theme>,
    /// The text of a lecturer's own lesson, played in place of the lab's.
    pub lesson: Option<String>,
}

impl Display {
    /// Takes its keys out of `query`, and notes those with a bad value.
    pub fn take(query: &mut Query, problems: &mut Vec<String>) -> Self {
        let names = |text: String| {
            text.split(',')
                .map(str::trim)
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect()
        };
        let (show, hide, lesson) = (
            query.take("show").map(names),
            query.take("hide").map(names),
            query.take("lesson"),
        );
        let mut number = |key: &str, expected: &str, read: &dyn Fn(&str) -> Option<usize>| {
            let text = query.take(key)?;
            let value = read(&text);
            if value.is_none() {
                problems.push(format!(
                    "“{key}” must be {expected}, not {}.",
                    quoted(&text)
                ));
            }
            value
        };
        let flag = |text: &str| ["0", "1"].iter().position(|option| *option == text);
        let theme = number("theme", "light or dark", &|text| {
            ["light", "dark"].iter().position(|option| *option == text)
        });
        let step = number("step", "a whole number from 1", &|text| {
            text.parse().ok().filter(|&step| step > 0)
        });
        Self {
            step: step.or(lesson.as_ref().map(|_| 1)),
            show,
            hide: hide.unwrap_or_default(),
            embed: number("embed", "0 or 1", &flag) == Some(1),
            present: number("present", "0 or 1", &flag) == Some(1),
            theme: theme.map(|index| [Theme::Light, Theme::Dark][index]),
            lesson,
        }
    }

    /// A link's display keys and the rest, without regard to bad values.
    pub fn split(mut query: Query) -> (Self, Query) {
        (Self::take(&mut query, &mut Vec::new()), query)
    }

    pub fn set_hidden(&mut self, name: &str, hidden: bool) {
        self.hide.retain(|other| other != name);
        self.hide.extend(hidden.then(|| name.to_owned()));
    }

    /// Adds its keys to a scenario's.
    pub fn onto(&self, mut query: Query) -> Query {
        let theme = self.theme.map(|theme| {
            if theme == Theme::Light {
                "light"
            } else {
                "dark"
            }
        });
        let keys = [
            ("show", self.show.as_ref().map(|keys| keys.join(","))),
            ("hide", (!self.hide.is_empty()).then(|| self.hide.join(","))),
            ("step", self.step.map(|step| step.to_string())),
            ("embed", self.embed.then(|| "1".into())),
            ("present", self.present.then(|| "1".into())),
            ("theme", theme.map(String::from)),
            ("lesson", self.lesson.clone()),
        ];
        for (key, value) in keys {
            if let Some(value) = value {
                query.set(key, value);
            }
        }
        query
    }

    /// What carries over to another view: the room, not the scene or the lesson.
    pub fn room(&self) -> Self {
        Self {
            embed: self.embed,
            present: self.present,
            theme: self.theme,
            ..Self::default()
        }
    }

    pub fn offers(&self, key: &str) -> bool {
        self.show
            .as_ref()
            .is_none_or(|keys| keys.iter().any(|shown| shown == key))
    }

    pub fn hides(&self, name: &str) -> bool {
        self.hide.iter().any(|hidden| hidden == name)
    }
}
