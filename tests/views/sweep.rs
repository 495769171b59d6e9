//! Both ends of every control of every view, under every option of every choice.

use crate::{mount, open, selected, settle};
use goodhart::labs::LABS;
use goodhart::plot::{Drawing, Figure, Op, Setting, Setup, Theme, svg};
use goodhart::scenario::words::plain;
use goodhart::scenario::{Kind, Screen, Status, Verdict, View};

/// The figure on a laptop, on a phone, and when presenting a lesson at 1024x768.
const SIZES: [(f64, f64); 3] = [(864.0, 550.0), (343.0, 496.0), (410.0, 290.0)];
/// What two lines above the figure hold.
const LONGEST_SENTENCE: usize = 215;

fn views() -> Vec<(String, &'static View)> {
    let all = LABS.iter().flat_map(|lab| {
        lab.views
            .iter()
            .map(|view| (format!("#/{}/{}", lab.name, view.name), view))
    });
    all.filter(|(path, _)| selected(path)).collect()
}

fn draw(screen: &Screen, size: (f64, f64), lit: Option<&dyn Fn(usize) -> bool>) -> Drawing {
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
fn check(screen: &Screen, path: &str) {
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

#[test]
fn both_ends_of_every_control_give_a_result_or_a_reason() {
    for (path, view) in views() {
        let mut swept = Vec::new();
        for form in view.variants() {
            let mut screen = mount(&format!("{path}?{}", form.query));
            settle(&mut screen);
            check(&screen, &path);
            for control in form
                .controls
                .iter()
                .filter(|control| !matches!(control.kind, Kind::Choice(_)))
            {
                // Cheap views are swept under every option; others once per form of each control.
                let seen = (
                    control.key,
                    control.min,
                    control.max,
                    control.default.clone(),
                );
                if (control.key == "people" || screen.has_jobs()) && swept.contains(&seen) {
                    continue;
                }
                swept.push(seen);
                for (cell, value) in (0..control.value.len())
                    .flat_map(|cell| [(cell, control.min), (cell, control.max)])
                {
                    screen.open(form.query.clone());
                    if screen
                        .drag(&[Setting {
                            key: control.key,
                            cell,
                            value,
                        }])
                        .is_ok()
                    {
                        settle(&mut screen);
                        check(&screen, &path);
                    }
                }
            }
        }
    }
}

#[test]
fn sliders_can_stand_on_their_defaults_and_ends() {
    for (path, view) in views() {
        for control in view.variants().into_iter().flat_map(|form| form.controls) {
            assert_eq!(control.accept(&control.default), Ok(()), "{path}");
            assert!(
                control.help.ends_with('.') && control.key != "step",
                "{path}: {}",
                control.key
            );
            if control.kind == Kind::Number && !control.logarithmic {
                for value in [control.min, control.default[0], control.max] {
                    let steps = value / control.step;
                    assert!(
                        (steps - steps.round()).abs() < 1e-6,
                        "{path}: {} = {value} is between steps",
                        control.key
                    );
                }
            }
        }
    }
}

#[test]
fn the_main_control_moves_the_figure_and_a_readout_and_the_link_keeps_it() {
    for (path, _) in views() {
        let mut screen = open(&path);
        let main = screen
            .form
            .controls
            .iter()
            .find(|control| control.front == Some(0))
            .expect("a main control")
            .clone();
        assert_eq!(main.kind, Kind::Number, "{path}");
        let (before, drawn) = (screen.report().readings, draw(&screen, SIZES[0], None));
        let further = if main.value[0] < main.max {
            main.max
        } else {
            main.min
        };
        screen
            .drag(&[Setting::new(main.key, main.value[0].midpoint(further))])
            .unwrap();
        settle(&mut screen);
        assert_ne!(screen.report().readings, before, "{path}");
        assert!(
            !draw(&screen, SIZES[0], None).ops().eq(drawn.ops()),
            "{path}"
        );
        assert_eq!(
            open(&format!("{path}?{}", screen.query())).report(),
            screen.report(),
            "{path}: warm stages differ from fresh ones"
        );
    }
}

#[test]
fn presets_are_sound_and_their_text_never_overlaps() {
    for (path, view) in views() {
        for query in std::iter::once("").chain(view.presets.iter().map(|preset| preset.query)) {
            let link = format!("{path}?{query}");
            let screen = open(&link);
            check(&screen, &path);
            for size in SIZES {
                let drawing = draw(&screen, size, Some(&|person| person % 2 == 0));
                roxmltree::Document::parse(&svg::write(&drawing, Theme::Dark, "<&>", &|_| {
                    String::new()
                }))
                .unwrap();
                for (index, room) in drawing.text_boxes.iter().enumerate() {
                    let room = room.inset(1.0, 2.0, 1.0, 2.0);
                    assert!(
                        room.left >= 0.0
                            && room.top >= 0.0
                            && room.right <= size.0
                            && room.bottom <= size.1,
                        "{link} at {size:?}: {room:?} is cut off"
                    );
                    assert!(
                        !drawing.text_boxes[..index]
                            .iter()
                            .any(|other| other.overlaps(room)),
                        "{link} at {size:?}: text overlaps at {room:?}"
                    );
                }
            }
        }
    }
}
