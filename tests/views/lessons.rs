//! Every lab's lesson: its shape, its links, and the truth of what it says.

use crate::{open, selected};
use goodhart::labs::LABS;
use goodhart::scenario::lesson::{Facts, Lesson, Task};

/// More than this does not fit above the figure when presenting.
const LONGEST_TEXT: usize = 340;

#[test]
fn every_lesson_plays_and_tells_the_truth() {
    for lab in LABS
        .iter()
        .filter(|lab| selected(&format!("#/{}/", lab.name)))
    {
        let lesson =
            Lesson::from_bytes(&std::fs::read(format!("www/lessons/{}.md", lab.name)).unwrap())
                .unwrap();
        let (steps, exercises) = lesson.steps.split_at(lesson.steps.len().saturating_sub(3));
        assert!(
            (5..=9).contains(&steps.len()),
            "{} has {} steps before its exercises",
            lab.name,
            steps.len()
        );
        assert!(
            exercises.iter().all(|step| step.task.is_exercise()),
            "{} must end with three exercises",
            lab.name
        );
        for step in &lesson.steps {
            let place = format!("{}: {}", lab.name, step.title);
            assert_eq!(step.check(LABS), Ok(()), "{place}");
            assert!(
                [step.route(), step.reveal_route()]
                    .iter()
                    .all(|route| route.lab == lab.name && !route.view.is_empty()),
                "{place}"
            );
            let (before, now) = (
                open(&step.scene).values(),
                open(&step.reveal_route().to_string()).values(),
            );
            let (asked, revealed) = (
                Facts {
                    before: &before,
                    now: &before,
                },
                Facts {
                    before: &before,
                    now: &now,
                },
            );
            assert_eq!(step.verify(revealed), Ok(()), "{place}");
            assert!(
                !step.reveal.is_empty() && !step.asserts.is_empty(),
                "{place} must reveal and assert something"
            );
            for (text, facts) in [(&step.question, asked), (&step.reveal, revealed)] {
                let filled = facts
                    .fill(text)
                    .unwrap_or_else(|fault| panic!("{place}: {fault}"));
                assert!(
                    !filled.contains("undefined") && filled.chars().count() <= LONGEST_TEXT,
                    "{place}: {filled}"
                );
            }
            match &step.task {
                Task::None => {}
                Task::Goal(_) => assert_eq!(
                    [asked, revealed].map(|facts| step.task.check("", facts)),
                    [Ok(false), Ok(true)],
                    "{place}"
                ),
                task => assert_eq!(
                    task.check(&task.answer(revealed), revealed),
                    Ok(true),
                    "{place} needs exactly one right answer"
                ),
            }
            if let Task::Number { readout, .. } = &step.task {
                assert!(
                    open(&step.scene).display.hides(readout),
                    "{place} shows its answer"
                );
            }
        }
    }
}
