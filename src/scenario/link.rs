//! Links: `#/<lab>[/<view>]?key=value&...`.

use super::Display;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::fmt;

/// Escapes whatever Markdown, HTML or a chat program could take for the link's end.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b',')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

/// A link's keys and values, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query(Vec<(String, String)>);

impl Query {
    /// Of a repeated key, the last value counts.
    pub fn parse(text: &str) -> Self {
        let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let mut query = Self::default();
        // No view has nearly this many keys, and more would only be slow to refuse.
        for pair in text.split('&').filter(|pair| !pair.is_empty()).take(200) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            query.set(decode(key).trim(), decode(value));
        }
        query
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    pub fn set(&mut self, key: &str, value: String) {
        self.take(key);
        self.0.push((key.to_owned(), value));
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self.0.iter().position(|(name, _)| name == key)?;
        Some(self.0.remove(index).1)
    }

    /// Adds another query's keys, which win.
    pub fn with(mut self, other: &Self) -> Self {
        for (key, value) in other.pairs() {
            self.set(key, value.to_owned());
        }
        self
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, (key, value)) in self.pairs().enumerate() {
            let (key, value) = (
                utf8_percent_encode(key, ESCAPED),
                utf8_percent_encode(value, ESCAPED),
            );
            write!(out, "{}{key}={value}", if index == 0 { "" } else { "&" })?;
        }
        Ok(())
    }
}

/// An empty `lab` is the home page, and an empty `view` is the lab's first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub lab: String,
    pub view: String,
    pub query: Query,
}

impl Route {
    pub fn new(lab: &str, view: &str, query: Query) -> Self {
        Self {
            lab: lab.to_owned(),
            view: view.to_owned(),
            query,
        }
    }

    pub fn change_display(&mut self, change: impl FnOnce(&mut Display)) {
        let (mut display, scene) = Display::split(std::mem::take(&mut self.query));
        change(&mut display);
        self.query = display.onto(scene);
    }

    /// Takes a fragment, or a whole address that ends in one.
    pub fn parse(link: &str) -> Self {
        let fragment = link
            .split_once('#')
            .map_or(link, |(_, fragment)| fragment)
            .trim();
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let path = path.trim_matches('/');
        let (lab, view) = path.split_once('/').unwrap_or((path, ""));
        Self::new(lab, view, Query::parse(query))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#/{}", self.lab)?;
        if !self.view.is_empty() {
            write!(out, "/{}", self.view)?;
        }
        if self.query.is_empty() {
            Ok(())
        } else {
            write!(out, "?{}", self.query)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_survives_a_link() {
        let mut query = Query::parse("c=1,-0.5");
        query.set("lesson", "# A & B?\n100% \"é\" <b>+".into());
        let route = Route::new("thresholds", "game", query);
        assert!(
            route
                .to_string()
                .starts_with("#/thresholds/game?c=1,-0.5&lesson=%23%20A")
        );
        assert_eq!(
            Route::parse(&format!("https://example.org/labs/{route}")),
            route
        );
    }
}
