//! Every view at both ends of every control, in its presets, and in random scenarios.

use crate::soundness::{SIZES, check, draw, views};
use crate::{mount, open, settle};
use goodhart::model::common::random::Draws;
use goodhart::plot::{Op, Setting, Theme, svg};
use goodhart::scenario::{Kind, Query, Values};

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

/// A few per view; `SCENARIOS=500` asks for more.
#[test]
fn random_scenarios_are_sound() {
    let count = std::env::var("SCENARIOS").map_or(6, |count| count.parse().unwrap());
    for (path, _) in views() {
        let mut screen = mount(&path);
        for seed in 0..count {
            let mut draws = Draws::new(seed, 0);
            screen.open(Query::default());
            // A choice brings its own controls, so each is looked up after the ones before it are set.
            let mut index = 0;
            while let Some(control) = screen.form.controls.get(index).cloned() {
                index += 1;
                for cell in 0..control.value.len() {
                    let most = if control.key == "people" {
                        40.0
                    } else {
                        control.max
                    };
                    let value = match draws.uniform() {
                        ..0.3 => continue,
                        ..0.4 => control.min,
                        ..0.5 => most,
                        _ => control.min + draws.uniform() * (most - control.min),
                    };
                    screen
                        .drag(&[Setting {
                            key: control.key,
                            cell,
                            value,
                        }])
                        .ok();
                }
            }
            settle(&mut screen);
            check(&screen, &path);
        }
    }
}

#[test]
fn a_hidden_readout_is_printed_nowhere_else() {
    let mut leaks = Vec::new();
    for (path, _) in views() {
        let mut screen = open(&path);
        let values = screen.values();
        for quantity in Values::of(&screen.report().readings).0 {
            let text = quantity.text();
            // A number that is short, or that another name shares, may be on show for its own sake.
            let digits = text
                .trim_start_matches(['$', '−'])
                .trim_end_matches(|letter: char| !letter.is_ascii_digit());
            let shared = values
                .0
                .iter()
                .filter(|other| other.text().contains(digits))
                .count()
                > 1;
            if shared || digits.trim_matches(['0', '.']).len() < 2 {
                continue;
            }
            screen.open(Query::parse(&format!("hide={}", quantity.name)));
            let drawn = draw(&screen, SIZES[0], None);
            let labels = drawn.ops().filter_map(|op| {
                if let Op::Text { text, .. } = op {
                    Some(text.clone())
                } else {
                    None
                }
            });
            let details = screen
                .report()
                .readings
                .into_iter()
                .map(|reading| reading.detail);
            leaks.extend(
                labels
                    .chain(details)
                    .filter(|words| words.contains(&text))
                    .map(|words| format!("{path}?hide={}: {words}", quantity.name)),
            );
        }
    }
    assert_eq!(leaks, [""; 0]);
}
