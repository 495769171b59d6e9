//! Credit scores that rise with each acceptance and fall with each rejection.

mod playing;

use super::binned::Binned;
use super::labels::{self, MOST_ROUNDS};
use super::study::{Viewing, change, percent};
use crate::plot::{Figure, Handle, Ink, Pen, Person, Point, Rect, Scale, Side};
use crate::scenario::{
    Blank, Claim, Cx, Form, Mark, Note, Outcome, Preset, Readout, Rows, Scenario, Unit, View,
    control, read,
};
pub use playing::Playing;
use playing::{Run, Snapshot};
use std::rc::Rc;

pub const VIEW: View = View {
    name: "credit",
    tab: "Credit",
    question: "Can a credit score make itself come true?",
    figure: "Applicants along the score axis, in this round and after one more, above the error at every cut-off. \
             Beside them are some applicants’ scores through the rounds, and each bound as a band around its true value.",
    presets: &[
        Preset {
            name: "Ten rounds on",
            query: "round=10",
        },
        Preset {
            name: "Decisions weigh heavily",
            query: "decision=0.3",
        },
        Preset {
            name: "Only repayment counts",
            query: "decision=0&repayment=0.1&round=10",
        },
        Preset {
            name: "Published: a small effect",
            query: "decision=0.01",
        },
        Preset {
            name: "Evenly spread scores",
            query: "data=even",
        },
    ],
    read: read::<Lending>,
};

const TALLEST: f64 = 2.5;
/// The real scores are too jagged to draw bin by bin.
const BINS_PER_BAR: usize = 5;
/// A score can be exactly 1, which the last classifier would reject though it meets a cut-off of 1.
const ALLOWED: [f64; 2] = [0.0, 0.99];

struct Lending {
    viewing: Viewing,
    playing: Playing,
}

impl Scenario for Lending {
    type Outcome = Lent;

    fn read(form: &mut Form) -> Self {
        let viewing = Viewing::read(form, 0.5, 0.01);
        let round = labels::rounds(
            "Rounds",
            "Each round played used its own best cut-off. The one that you set is tried on the round to come.",
        );
        let round = form.count(round, 0);
        let decision = control(
            "decision",
            "Effect of a decision",
            "The share by which acceptance raises a score, and rejection lowers it.",
        );
        let decision_effect = form.number(decision.percent(0.5).front(2), 0.1);
        let repayment = control(
            "repayment",
            "Effect of repaying",
            "The share by which repaying raises a score, and defaulting lowers it.",
        );
        let repayment_effect = form.number(repayment.percent(0.3), 0.0);
        let data = control(
            "data",
            "First scores",
            "Real credit scores, or an even spread.",
        );
        let real = form.choice(
            data,
            &[("transrisk", "TransRisk", true), ("even", "Even", false)],
        );
        let run = Run {
            real,
            decision_effect,
            repayment_effect,
            people: form.people("Applicants", 20_000, 50_000),
            seed: form.seed(),
        };
        Self {
            viewing,
            playing: Playing { run, round },
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Lent, Blank> {
        let (snapshot, Playing { run, round }) = (cx.job(&self.playing)?.value, self.playing);
        let binned = Binned::new(
            cx,
            self.viewing,
            Rc::clone(&snapshot.shift),
            ALLOWED,
            Some(run.people),
        )?;
        Ok(Lent {
            run,
            round,
            snapshot,
            binned,
        })
    }
}

struct Lent {
    run: Run,
    round: usize,
    snapshot: Rc<Snapshot>,
    binned: Binned,
}

impl Lent {
    /// Scores through the rounds: played so far, and faintly still to come.
    fn paths(&self, figure: &mut Figure, panel: Rect) {
        let (round, now) = (self.round, self.round as f64);
        let mut plot = figure.plot(
            panel.inset(30.0, 44.0, 0.0, 24.0),
            0.0..MOST_ROUNDS as f64,
            0.0..1.0,
        );
        let heading = plot.frame.nudge((0.0, 1.0), (-3.0, -17.0));
        plot.x_axis(Scale::Plain);
        plot.y_axis(Scale::Plain);
        plot.still(|plot| {
            plot.text(
                heading,
                Side::AboveRight,
                "Scores, by round",
                Ink::Strong.font().bold(),
            );
            for (index, scores) in self.snapshot.paths.iter().enumerate() {
                let path: Vec<Point> = scores
                    .iter()
                    .enumerate()
                    .map(|(round, &score)| (round as f64, score))
                    .collect();
                plot.line(&path[round..], Ink::Group(0).pen(1.0).faded(0.25));
                plot.trail(index, 0, &path[..=round]);
                plot.person(
                    index,
                    &Person {
                        at: path[round],
                        group: 0,
                        qualified: true,
                    },
                    2.5,
                );
            }
            plot.line(&plot.vertical(now), Pen::GUIDE);
        });
        plot.handle(
            Handle::new(
                "round",
                plot.frame.nudge((now, 1.0), (0.0, -9.0)),
                |(round, _)| round,
            )
            .small(),
        );
    }
}

impl Outcome for Lent {
    fn sentence(&self) -> String {
        let study = &self.binned.study;
        if self.round == 0 {
            let pulls_apart = self.run.decision_effect > self.run.repayment_effect;
            return study.sentence(if pulls_apart {
                "In one round the accepted gain score and the rejected lose it."
            } else {
                "In one round no decision outweighs repaying or defaulting."
            });
        }
        format!(
            "By round {} the share of middling scores {}. In the next, the error {}",
            self.round,
            change(
                self.snapshot.first_undecided,
                self.binned.shift.source.middle_mass()
            ),
            study.verdict()
        )
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        let (snapshot, share) = (&self.snapshot, self.binned.shift.source.middle_mass());
        let undecided = Readout::new("undecided", "Middling scores", Unit::PERCENT, share)
            .part(
                "undecided_first",
                "at first",
                Unit::PERCENT,
                snapshot.first_undecided,
            )
            .explain(
                "The applicants whose repayment is most in doubt, after the rounds played.",
                format!(
                    "the share with a score from 0.25 to 0.75\nafter {} rounds: {}",
                    self.round,
                    percent(share)
                ),
            )
            .counts(|person| (0.25..0.75).contains(&snapshot.paths[person][self.round]));
        let first = Readout::new(
            "error_first",
            "Least error at first",
            Unit::PERCENT,
            snapshot.first_error,
        )
        .explain(
            "The error of the best cut-off before any round was played.",
            format!(
                "the least of the errors at all cut-offs\n{}",
                percent(snapshot.first_error)
            ),
        );
        self.binned.readouts(vec![undecided, first])
    }

    fn claims(&self) -> Vec<Claim> {
        let mut claims = self.binned.study.claims();
        claims.extend(self.binned.rates_stay(false));
        claims
    }

    fn draw(&self, figure: &mut Figure) {
        if let Some(panel) = self.binned.draw(figure, TALLEST, BINS_PER_BAR).model {
            self.paths(figure, panel);
        }
    }

    fn story(&self, person: usize) -> Option<String> {
        let scores = self.snapshot.paths.get(person)?;
        let rounds = scores.iter().zip(&self.snapshot.cutoffs).take(self.round);
        let accepted = rounds.filter(|(score, cutoff)| score >= cutoff).count();
        let [first, now, last] =
            [0, self.round, MOST_ROUNDS].map(|round| Unit::plain(2).show(scores[round]));
        Some(format!(
            "This applicant started at {first}, was accepted in {accepted} of {} rounds so far, and now scores {now}. By round {MOST_ROUNDS} they will score {last}.",
            self.round
        ))
    }

    fn rows(&self) -> Option<Rows<'_>> {
        Some(self.binned.study.rows())
    }

    fn marks(&self) -> Vec<Mark> {
        self.binned.study.marks()
    }

    fn note(&self) -> Note {
        Note {
            summary: if self.run.real { "First scores are real (TransRisk); the rest is assumed." } else { "A made-up world." },
            about: "The real scores are an equal mix of the four groups in the US Federal Reserve Board’s report of 2007, divided by 100; such scores also record unequal access to credit. \
                    Taking a score to be the chance of repaying, and the way it changes, are assumptions (Chen, 2024, appendix A.7.3). Errors are averages over who repays."
                .into(),
        }
    }
}
