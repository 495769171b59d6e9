//! The lesson file: Markdown in which `##` starts a step and `- field: value` lines set it up.
//! `docs/teaching.md` describes it. Files of version 1 must open in every release.

use super::{Choice, Lesson, Step, Task};
use crate::scenario::words::{quoted, thousands};
use std::fmt;

const VERSION: &str = "1";
const FIELDS: [&str; 8] = [
    "scene", "guess", "choice", "right if", "number", "within", "goal", "asserts",
];
pub const MOST_BYTES: usize = 200_000;

enum Line<'a> {
    Title(&'a str),
    Step(&'a str),
    Reveal,
    Field(&'static str, &'a str),
    Text,
}

fn bullet(line: &str) -> Option<(&str, &str)> {
    line.trim()
        .strip_prefix(['-', '*'])?
        .strip_prefix(char::is_whitespace)?
        .split_once(':')
}

fn classify(line: &str) -> Line<'_> {
    let (hashes, heading) = line
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((line.trim(), ""));
    let field = bullet(line).and_then(|(name, value)| {
        Some((
            FIELDS
                .into_iter()
                .find(|field| field.eq_ignore_ascii_case(name.trim()))?,
            value,
        ))
    });
    match (hashes, field) {
        ("#", _) => Line::Title(heading.trim()),
        ("##", _) => Line::Step(heading.trim()),
        ("###", _) if heading.trim().eq_ignore_ascii_case("reveal") => Line::Reveal,
        (_, Some((name, value))) => Line::Field(name, value.trim()),
        _ => Line::Text,
    }
}

/// Text that would be read as structure is written behind one more backslash.
fn looks_structural(line: &str) -> bool {
    !matches!(classify(line.trim_start_matches('\\')), Line::Text)
}

impl Lesson {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        check_size(bytes)?;
        let text = str::from_utf8(bytes)
            .ok()
            .filter(|text| !text.contains('\0'));
        let lesson = Self::parse(
            text.ok_or("The file is not UTF-8 text. Save it with the encoding UTF-8.")?,
        )?;
        if lesson.steps.is_empty() {
            Err("It has no steps; each starts with “## ”.".into())
        } else {
            Ok(lesson)
        }
    }

    /// Reads the structure; [`Step::check`] looks at links and conditions.
    pub fn parse(text: &str) -> Result<Self, String> {
        check_size(text.as_bytes())?;
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut lesson = Self::default();
        let (mut revealing, mut after_field) = (false, false);
        for (number, line) in text.lines().enumerate() {
            let fault = |cause: &str| format!("Line {}: {cause}", number + 1);
            let kind = classify(line);
            let follows_field =
                std::mem::replace(&mut after_field, matches!(kind, Line::Field(..)));
            match (kind, lesson.steps.last_mut()) {
                (Line::Title(title), None) if lesson.title.is_empty() => {
                    lesson.title = title.into()
                }
                (Line::Step(title), _) => {
                    lesson.steps.push(Step {
                        title: title.into(),
                        ..Step::default()
                    });
                    revealing = false;
                }
                (_, None) => check_preamble(line).map_err(|cause| fault(&cause))?,
                (Line::Reveal, Some(_)) => revealing = true,
                (Line::Field(name, value), Some(step)) => {
                    step.set(name, value, revealing).map_err(fault)?
                }
                (_, Some(step)) => {
                    if let Some((name, _)) = bullet(line).filter(|_| follows_field) {
                        return Err(fault(&format!(
                            "{} is not a field. The fields are {}.",
                            quoted(name),
                            FIELDS.join(", ")
                        )));
                    }
                    let body = if revealing {
                        &mut step.reveal
                    } else {
                        &mut step.question
                    };
                    body.extend([
                        line.strip_prefix('\\')
                            .filter(|_| looks_structural(line))
                            .unwrap_or(line),
                        "\n",
                    ]);
                }
            }
        }
        for body in lesson
            .steps
            .iter_mut()
            .flat_map(|step| [&mut step.question, &mut step.reveal])
        {
            *body = body.trim().to_owned();
        }
        Ok(lesson)
    }
}

fn check_size(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MOST_BYTES {
        Err(format!(
            "A lesson may hold at most {} bytes.",
            thousands(MOST_BYTES)
        ))
    } else {
        Ok(())
    }
}

/// Nothing before the first step would be shown, so nothing there is silently dropped.
fn check_preamble(line: &str) -> Result<(), String> {
    match line.trim().strip_prefix("goodhart-lesson:").map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(version) => Err(format!(
            "this lesson is in format {}, which needs a newer Goodhart.",
            quoted(version)
        )),
        None if matches!(line.trim(), "" | "---") => Ok(()),
        None => {
            Err("only the title may come before the first step, which starts with “## ”.".into())
        }
    }
}

impl Step {
    fn set(&mut self, field: &str, value: &str, revealing: bool) -> Result<(), &'static str> {
        let value = value.to_owned();
        if self.task == Task::None {
            self.task = match field {
                "guess" => Task::Guess(Vec::new()),
                "choice" => Task::Choice(Vec::new()),
                "goal" => Task::Goal(Vec::new()),
                "number" => Task::Number {
                    readout: String::new(),
                    tolerance: String::new(),
                },
                _ => Task::None,
            };
        }
        let slot = match (field, &mut self.task) {
            ("scene", _) if revealing => &mut self.reveal_scene,
            ("scene", _) => &mut self.scene,
            ("asserts", _) => self.asserts.push_mut(String::new()),
            ("goal", Task::Goal(goals)) => goals.push_mut(String::new()),
            ("guess", Task::Guess(choices)) | ("choice", Task::Choice(choices)) => {
                &mut choices.push_mut(Choice::default()).text
            }
            ("right if", Task::Guess(choices) | Task::Choice(choices)) if !choices.is_empty() => {
                let last = choices.len() - 1;
                &mut choices[last].right_if
            }
            ("number", Task::Number { readout, .. }) => readout,
            ("within", Task::Number { tolerance, .. }) => tolerance,
            ("right if", _) => return Err("“right if” must follow a guess or a choice."),
            ("within", _) => return Err("“within” must follow a number."),
            _ => {
                return Err(
                    "a step asks one kind of thing: a guess, a choice, a number or a goal.",
                );
            }
        };
        if !slot.is_empty() {
            return Err("this field was given already.");
        }
        *slot = value;
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

fn write_part(
    out: &mut fmt::Formatter,
    heading: &str,
    fields: &[(&str, &String)],
    body: &str,
) -> fmt::Result {
    writeln!(out, "\n{}", one_line(heading).trim_end())?;
    for (index, (name, value)) in fields.iter().enumerate() {
        writeln!(
            out,
            "{}- {name}: {}",
            if index == 0 { "\n" } else { "" },
            one_line(value)
        )?;
    }
    for (index, line) in body
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .trim()
        .lines()
        .enumerate()
    {
        writeln!(
            out,
            "{}{}{line}",
            if index == 0 { "\n" } else { "" },
            if looks_structural(line) { "\\" } else { "" }
        )?;
    }
    Ok(())
}

impl fmt::Display for Lesson {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "---\ngoodhart-lesson: {VERSION}\n---\n\n# {}",
            one_line(&self.title)
        )?;
        for step in &self.steps {
            let mut fields = vec![("scene", &step.scene)];
            for choice in step.task.choices() {
                fields.push((
                    if step.task.is_exercise() {
                        "choice"
                    } else {
                        "guess"
                    },
                    &choice.text,
                ));
                fields.extend(
                    Some(("right if", &choice.right_if)).filter(|(_, text)| !text.is_empty()),
                );
            }
            match &step.task {
                Task::Number { readout, tolerance } => {
                    fields.extend([("number", readout), ("within", tolerance)])
                }
                Task::Goal(goals) => fields.extend(goals.iter().map(|goal| ("goal", goal))),
                _ => {}
            }
            write_part(out, &format!("## {}", step.title), &fields, &step.question)?;
            let scene = Some(("scene", &step.reveal_scene)).filter(|(_, link)| !link.is_empty());
            let fields: Vec<_> = scene
                .into_iter()
                .chain(step.asserts.iter().map(|text| ("asserts", text)))
                .collect();
            if !fields.is_empty() || !step.reveal.trim().is_empty() {
                write_part(out, "### Reveal", &fields, &step.reveal)?;
            }
        }
        Ok(())
    }
}
