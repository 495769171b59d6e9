//! The lesson format: what is written reads back whole, however the file was saved.

use goodhart::scenario::lesson::{Choice, Lesson, MOST_BYTES, Step, Task};
use goodhart::scenario::{Display, Route};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A file of format 1. It must open, unchanged, in every release.
const VERSION_1: &str = include_str!("lesson-version-1.md");

#[test]
fn version_1_opens_whole() {
    let lesson = Lesson::parse(VERSION_1).unwrap();
    let [guess, number, goal] = &lesson.steps[..] else {
        panic!("{lesson:?}")
    };
    assert_eq!(
        (lesson.title.as_str(), guess.question.as_str()),
        (
            "Café credit",
            "Accept $x \\ge t$. What happens?\n## Not a step"
        )
    );
    assert_eq!(
        guess.task.choices()[1],
        Choice {
            text: "It falls".into(),
            right_if: "profit < before.profit".into()
        }
    );
    assert_eq!(
        (guess.reveal_scene.as_str(), &guess.asserts[..]),
        ("#/thresholds/game?t=39", &["profit < 4".to_owned()][..])
    );
    assert_eq!(
        number.task,
        Task::Number {
            readout: "profit".into(),
            tolerance: "0.05".into()
        }
    );
    assert_eq!(
        goal.task,
        Task::Goal(vec!["profit >= 9".into(), "parity_gap <= 50".into()])
    );
    assert_eq!(lesson.to_string(), VERSION_1);
}

#[test]
fn files_as_editors_save_them_read_alike() {
    let variants = [
        format!("\u{feff}{VERSION_1}"),
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace('\n', "\r"),
        VERSION_1
            .replace("\n- ", "\n*   ")
            .replace("scene:", "Scene :")
            .replace("### Reveal", "###  reveal  "),
        VERSION_1
            .replace("---\ngoodhart-lesson: 1\n---\n", "\n\n")
            .trim_end()
            .to_owned(),
    ];
    for variant in variants {
        assert_eq!(
            Lesson::from_bytes(variant.as_bytes()),
            Lesson::parse(VERSION_1),
            "{variant}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let utf16: Vec<u8> = VERSION_1
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let faults: [(&[u8], &str); 7] = [
        (&utf16, "UTF-8"),
        (b"# Caf\xe9\n## A", "UTF-8"),
        (b"goodhart-lesson: 2\n## A", "newer"),
        (b"# T\n\nAn introduction\n## A", "Line 3"),
        (b"## A\n- scene: #/x\n- gess: up", "“gess” is not a field"),
        (b"# Only a title", "no steps"),
        (&vec![b'a'; MOST_BYTES + 1], "200,000"),
    ];
    for (bytes, cause) in faults {
        assert!(
            Lesson::from_bytes(bytes).unwrap_err().contains(cause),
            "{cause}"
        );
    }
}

fn line() -> impl Strategy<Value = String> {
    let pieces = [
        "## ",
        "# ",
        "### Reveal",
        "- scene: ",
        "- note: ",
        "\\",
        "---",
        "é",
        "a",
        " ",
        "&%#?",
        "{{x}}",
        "<b>",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..4)
        .prop_map(|pieces| pieces.concat().trim().to_owned())
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(line(), 0..4).prop_map(|lines| lines.join("\n").trim().to_owned())
}

fn step() -> impl Strategy<Value = Step> {
    let choices = || {
        prop::collection::vec(
            (line(), line()).prop_map(|(text, right_if)| Choice { text, right_if }),
            1..3,
        )
    };
    let task = prop_oneof![
        Just(Task::None),
        choices().prop_map(Task::Guess),
        choices().prop_map(Task::Choice),
        (line(), line()).prop_map(|(readout, tolerance)| Task::Number { readout, tolerance }),
        prop::collection::vec(line(), 1..3).prop_map(Task::Goal),
    ];
    (line(), text(), task, line(), text()).prop_map(
        |(title, question, task, reveal_scene, reveal)| Step {
            title,
            scene: "#/thresholds/game?t=39".into(),
            question,
            task,
            reveal_scene,
            reveal,
            asserts: Vec::new(),
        },
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_draft_survives_its_file_and_its_link(title in line(), steps in prop::collection::vec(step(), 1..4)) {
        let lesson = Lesson { title, steps };
        let link = lesson.link(1, Display::default()).unwrap().to_string();
        let (display, _) = Display::split(Route::parse(&link).query);
        prop_assert_eq!(Lesson::parse(&display.lesson.unwrap()), Ok(lesson));
    }
}
