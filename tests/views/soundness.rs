//! What must be true of any scene of any view.

use crate::selected;
use goodhart::labs::LABS;
use goodhart::plot::{Drawing, Figure, Op, Setup};
use goodhart::scenario::words::plain;
use goodhart::scenario::{Screen, Status, Verdict, View};

/// The figure on a laptop, on a phone, and when presenting a lesson at 1024x768.
pub const SIZES: [(f64, f64); 3] = [(864.0, 550.0), (343.0, 496.0), (410.0, 290.0)];
/// What two lines above the figure hold.
const LONGEST_SENTENCE: usize = 215;

pub fn views() -> Vec<(String, &'static View)> {
    let all = LABS.iter().flat_map(|lab| {
        lab.views
            .iter()
            .map(|view| (format!("#/{}/{}", lab.name, view.name), view))
    });
    all.filter(|(path, _)| selected(path)).collect()
}

pub fn draw(screen: &Screen, size: (f64, f64), lit: Option<&dyn Fn(usize) -> bool>) -> Drawing {
    let offered: Vec<&str> = screen
        .form
        .controls
        .iter()
        .map(|control| control.key)
        .collect();
    let mut figure = Figure::new(Setup {
        size,
        lit,
        offered: &offered,
        picked: Some(0),
        hidden: &screen.display.hide,
        ..Setup::default()
    });
    screen.outcome.as_ref().unwrap().draw(&mut figure);
    figure.finish()
}

#[track_caller]
fn assert_no_nonsense(text: &str, link: &str) {
    let nonsense = text
        .split(|letter: char| !letter.is_alphabetic())
        .find(|word| ["NaN", "inf"].contains(word));
    assert_eq!(
        nonsense,
        None,
        "{link}: {}",
        text.chars().take(600).collect::<String>()
    );
}

/// What must be true of any scene: a plain reason, or a result with nothing absurd in it.
pub fn check(screen: &Screen, path: &str) {
    let link = &format!("{path}?{}", screen.query());
    match &screen.status {
        Status::Because(reason) => return assert!(reason.ends_with('.'), "{link}: {reason}"),
        status => assert_eq!(*status, Status::Ready, "{link}"),
    }
    let (report, outcome, values) = (
        screen.report(),
        screen.outcome.as_ref().unwrap(),
        screen.values(),
    );
    assert_no_nonsense(&format!("{report:?}"), link);
    assert!(
        plain(&report.sentence).chars().count() <= LONGEST_SENTENCE,
        "{link}: too long: {}",
        report.sentence
    );
    for (index, quantity) in values.0.iter().enumerate() {
        assert!(
            values.0[..index]
                .iter()
                .all(|other| other.name != quantity.name),
            "{link}: {} is named twice",
            quantity.name
        );
    }
    for reading in &report.readings {
        assert!(
            !reading.meaning.is_empty() && !reading.working.is_empty(),
            "{link}: {} does not unfold",
            reading.main.name
        );
    }
    for claim in &report.claims {
        assert_ne!(claim.verdict, Verdict::Fails, "{link}: {claim:?}");
        let preset = claim.erratum.as_ref().and_then(|erratum| erratum.preset);
        assert!(
            preset.is_none_or(|name| screen.view.presets.iter().any(|preset| preset.name == name)),
            "{link}: {preset:?}"
        );
    }
    for mark in &report.marks {
        assert!(
            screen.form.find(mark.key).is_some() && values.get(mark.readout).is_some(),
            "{link}: {mark:?}"
        );
    }
    if let Some(rows) = outcome.rows().filter(|rows| rows.count > 0) {
        assert_eq!(
            (rows.row)(rows.count - 1).len(),
            rows.columns.len(),
            "{link}"
        );
    }

    let drawing = draw(screen, SIZES[0], None);
    for pick in drawing
        .picks
        .first()
        .into_iter()
        .chain(drawing.picks.last())
    {
        assert_no_nonsense(
            &outcome
                .story(pick.person)
                .unwrap_or_else(|| panic!("{link}: a person without a story")),
            link,
        );
        outcome
            .readouts()
            .iter()
            .filter_map(|readout| readout.counts.as_ref())
            .for_each(|counts| _ = counts(pick.person));
    }
    for drawing in [drawing, draw(screen, SIZES[1], None)] {
        assert!(
            drawing.ops().all(is_finite),
            "{link}: something is drawn nowhere"
        );
        for handle in &drawing.handles {
            let asked = handle.dragged_to(handle.at);
            assert!(
                handle.at.0.is_finite()
                    && handle.at.1.is_finite()
                    && asked.iter().all(|setting| !setting.value.is_nan()),
                "{link}: {asked:?}"
            );
        }
    }
}

fn is_finite(op: &Op) -> bool {
    match op {
        Op::Line { points, .. } | Op::Polygon { points, .. } => {
            points.iter().all(|(x, y)| (x + y).is_finite())
        }
        Op::Block { rect, .. } | Op::Image { rect, .. } => {
            (rect.width() + rect.height()).is_finite()
        }
        Op::Disc { at, radius, .. } | Op::Ring { at, radius, .. } => {
            (at.0 + at.1 + radius).is_finite() && *radius >= 0.0
        }
        Op::Text { at, text, .. } => (at.0 + at.1).is_finite() && !text.contains("NaN"),
    }
}
