//! Emphasis inside sentences. It travels as control characters, so that `format!` builds
//! sentences and no text is ever read as markup.

const END: char = '\u{1}';
const STRONG: char = '\u{2}';
const GROUPS: [char; 4] = ['\u{3}', '\u{4}', '\u{5}', '\u{6}'];

/// What groups are called where their behaviour is an assumption.
pub const LETTERS: [&str; 4] = ["A", "B", "C", "D"];

/// The name of one group's readout: `rate_b`.
pub fn group_readout(stem: &str, group: usize) -> String {
    format!("{stem}_{}", LETTERS[group].to_ascii_lowercase())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Strong,
    Group(usize),
}

pub fn strong(text: impl AsRef<str>) -> String {
    format!("{STRONG}{}{END}", text.as_ref())
}

/// Text in a group's colour.
pub fn of_group(group: usize, text: impl AsRef<str>) -> String {
    format!("{}{}{END}", GROUPS[group % 4], text.as_ref())
}

/// Splits a sentence where its tone changes.
pub fn spans(sentence: &str) -> Vec<(Tone, &str)> {
    let tone_after = |letter: char| match letter {
        END => Some(Tone::Plain),
        STRONG => Some(Tone::Strong),
        _ => GROUPS
            .iter()
            .position(|&mark| mark == letter)
            .map(Tone::Group),
    };
    let tones = std::iter::once(Tone::Plain).chain(sentence.chars().filter_map(tone_after));
    let pieces = sentence.split(|letter| tone_after(letter).is_some());
    tones
        .zip(pieces)
        .filter(|(_, piece)| !piece.is_empty())
        .collect()
}

pub fn plain(sentence: &str) -> String {
    spans(sentence)
        .into_iter()
        .map(|(_, piece)| piece)
        .collect()
}

/// `12345` as `12,345`.
pub fn thousands(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// Someone's own text, cut short and quoted for a message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!(
        "“{start}{}”",
        if start.len() < text.len() { "…" } else { "" }
    )
}
