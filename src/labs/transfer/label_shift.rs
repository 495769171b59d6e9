//! A cut-off is kept round after round, and the share who would repay follows it.

use super::curves::{AFTER, TODAY};
use super::labels::{self, COUNTEREXAMPLE, Evolution, MOST_ROUNDS, SAME_SHARE, Setting, Shifted};
use super::study::{Viewing, percent, score};
use crate::model::transfer::histogram::Histogram;
use crate::model::transfer::label_shift::Dynamics;
use crate::model::transfer::survey::classifier_at;
use crate::plot::{Figure, Handle, Ink, Pen, Point, Rect, Scale};
use crate::scenario::{Blank, Cx, Form, Note, Preset, Scenario, View, control, read};

pub const VIEW: View = View {
    name: "label-shift",
    tab: "Label shift",
    question: "What if decisions change who would repay?",
    figure: "Applicants along the score axis, today and after some rounds at one cut-off, above the error at every cut-off. \
             Beside them are the share who would repay in each round, and each bound as a band around its true value.",
    presets: &[
        Preset {
            name: "Ten rounds at today’s best",
            query: "round=10",
        },
        Preset {
            name: "A lenient lender",
            query: "t=0.4&round=10",
        },
        Preset {
            name: "No limits: accept everyone",
            query: "t=0&lowest=0&highest=1",
        },
        Preset {
            name: "Rejection does harm",
            query: "dynamics=table",
        },
        Preset {
            name: "Every bound",
            query: "plots=bounds",
        },
        Preset {
            name: COUNTEREXAMPLE,
            query: "data=bins&t=0.4&lowest=0.4&highest=0.6",
        },
        Preset {
            name: SAME_SHARE,
            query: "data=bins&counts=0,30,15,5,0,0,5,14,31,0&dynamics=table&table=0.9,0.9,0.9,0.9&t=0.6&lowest=0&highest=1",
        },
    ],
    read: read::<Keeping>,
};

const BINS: usize = 200;

struct Keeping {
    viewing: Viewing,
    evolution: Evolution,
    source: Source,
}

enum Source {
    Bells {
        share: f64,
        means: [f64; 2],
        spread: f64,
    },
    /// Those who would default in each bin, and then those who would repay.
    Counts(Vec<f64>),
}

impl Scenario for Keeping {
    type Outcome = Shifted;

    fn read(form: &mut Form) -> Self {
        let viewing = Viewing::read(form, 0.565, 0.005);
        let dynamics = control(
            "dynamics",
            "People follow",
            "Either each kind of applicant multiplies as it is judged correctly, or a table gives everyone’s next chance of repaying.",
        );
        let dynamics = match form.choice(
            dynamics.front(3),
            &[("replicator", "Success", false), ("table", "A table", true)],
        ) {
            true => labels::read_table(form, 4),
            false => Dynamics::Replicator,
        };
        let evolution = Evolution::read(form, dynamics, [0.3, 0.7]);
        form.section("Today’s applicants");
        let data = control(
            "data",
            "Scores",
            "Two bells, or five bins that can be worked by hand.",
        );
        let source = if form.choice(
            data,
            &[("bells", "Two bells", false), ("bins", "Five bins", true)],
        ) {
            let counts = control(
                "counts",
                "Applicants by score",
                "How many of each kind score in each fifth of the scale.",
            );
            let usual = [0.0, 20.0, 15.0, 10.0, 0.0, 0.0, 20.0, 20.0, 15.0, 0.0];
            Source::Counts(form.matrix(
                counts.range(0.0..=1000.0, 1.0),
                &["Default", "Repay"],
                &super::FIFTHS,
                &usual,
            ))
        } else {
            let (means, spread) = labels::read_bells(form, [0.35, 0.65], 0.15);
            Source::Bells {
                share: labels::read_share(form, 0.3),
                means,
                spread,
            }
        };
        Self {
            viewing,
            evolution,
            source,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Shifted, Blank> {
        let source = match self.source {
            Source::Bells {
                share,
                means,
                spread,
            } => Histogram::from_normals(BINS, share, means, spread),
            Source::Counts(mut negative) => {
                let positive = negative.split_off(negative.len() / 2);
                Histogram { negative, positive }
                    .normalised()
                    .ok_or_else(labels::lacks_a_label)?
            }
        };
        Shifted::new(
            cx,
            self.viewing,
            self.evolution,
            source,
            None,
            Box::new(Rounds),
        )
    }
}

struct Rounds;

impl Setting for Rounds {
    fn note(&self) -> Note {
        Note {
            summary: "A made-up world, solved exactly.",
            about: "Each kind of applicant keeps its scores; only their shares change (Chen, 2024, section 3.5). When people follow success, each kind grows in proportion to its chance of being judged correctly: the replicator dynamics of Raab and Liu, 2021. \
                    Judging a cut-off after several rounds, and limiting the cut-offs allowed, are our additions."
                .into(),
        }
    }

    /// The share who would repay in each round: played so far, and faintly still to come.
    fn draw(&self, shifted: &Shifted, figure: &mut Figure, panel: Rect) {
        let (binned, round) = (&shifted.binned, shifted.evolution.round);
        let path = |classifier| -> Vec<Point> {
            let shares = shifted.world.path(classifier, MOST_ROUNDS).into_iter();
            shares
                .enumerate()
                .map(|(round, share)| (round as f64, share))
                .collect()
        };
        let mut plot = figure.plot(
            panel.inset(42.0, 34.0, 0.0, 24.0),
            0.0..MOST_ROUNDS as f64,
            0.0..1.0,
        );
        plot.title("Share who repay, by round");
        plot.x_axis(Scale::Plain);
        plot.y_axis(Scale::Percent);
        if !plot.figure.shows("repay_after") {
            return;
        }
        let (kept, best) = (
            path(binned.classifier),
            binned.study.survey.source_best.threshold,
        );
        // A lesson that asks what comes next withholds the best cut-off after, and with it the future.
        if plot.figure.shows("best_after") {
            plot.line(&kept[round..], AFTER.faded(0.25));
            let naive = classifier_at(best, binned.shift.source.bins());
            if naive != binned.classifier {
                plot.line(&path(naive), TODAY);
                plot.label_line(
                    &format!("At {}", score(best)),
                    Ink::Muted.font(),
                    &path(naive),
                    0.8,
                );
            }
        }
        plot.curve(&kept[..=round], AFTER);
        plot.line(&plot.vertical(round as f64), Pen::GUIDE);
        plot.marker(kept[round], Ink::Strong);
        plot.handle(Handle::new("round", kept[round], |(round, _)| round).small());
        plot.label_point(
            &percent(kept[round].1),
            Ink::Strong.font().bold(),
            kept[round],
        );
    }
}
