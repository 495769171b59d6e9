//! The leader-follower game: the lender names a cut-off, and applicants pay to reach it.

mod claims;
mod figure;
mod readouts;
mod words;

use super::rules::{self, Terms};
use super::source::{Dots, Source};
use crate::model::thresholds::{Applicant, BestThreshold, Dot, Game, Play, Repayment, Response};
use crate::plot::{Figure, Point};
use crate::scenario::words::LETTERS;
use crate::scenario::{
    Blank, Claim, Cx, Form, Mark, Note, Outcome, Preset, Readout, Rows, Scenario, Stage, View,
    control, read,
};
use std::rc::Rc;

pub const VIEW: View = View {
    name: "game",
    tab: "The game",
    question: "What happens when applicants learn the cut-off?",
    figure: "Each group’s applicants are piled along the score axis, with trails from those who pay to reach the cut-off. \
             Below are the lender’s result at every cut-off, and repayment against score, before and after people respond.",
    presets: &[
        Preset {
            name: "Nobody moves",
            query: "prize=0&t=39",
        },
        Preset {
            name: "The old cut-off, gamed",
            query: "t=39",
        },
        Preset {
            name: "The lender’s best reply",
            query: "follow=1",
        },
        Preset {
            name: "A subsidy that helps",
            query: "follow=1&subsidy=0.6",
        },
        Preset {
            name: "Improving, not gaming",
            query: "moves=improving",
        },
        Preset {
            name: "All four groups",
            query: "data=transrisk4",
        },
        Preset {
            name: "Synthetic: best reply",
            query: "data=synthetic&objective=accuracy&follow=1",
        },
        Preset {
            name: "Synthetic: a subsidy that hurts",
            query: "data=synthetic&objective=accuracy&follow=1&subsidy=0.6",
        },
        Preset {
            name: "Five bins, by hand",
            query: "data=bins",
        },
    ],
    read: read::<Lending>,
};

/// Which plots stand under the applicants.
#[derive(Clone, Copy, PartialEq)]
enum Plots {
    Both,
    Objective,
    Repayment,
    Neither,
}

struct Lending {
    dots: Dots,
    terms: Terms,
    cutoff: f64,
    follow: bool,
    plots: Plots,
}

impl Scenario for Lending {
    type Outcome = Played;

    fn read(form: &mut Form) -> Self {
        let source = Source::read(form);
        let dots = Dots::read(form, &source);
        let terms = Terms::read(form, &source, 1, 0.0, 0.9);
        let cutoff = form.number(
            Terms::cutoff(&source).front(0).releases("follow", 0),
            source.usual(48.0, 0.65, 60.0),
        );
        let follow = form.switch(
            control(
                "follow",
                "Follow the best cut-off",
                "The lender always plays its best reply.",
            )
            .front(4),
        );
        let plots = [
            ("both", "Both", Plots::Both),
            ("lender", "The lender’s result", Plots::Objective),
            ("repayment", "Repayment by score", Plots::Repayment),
            ("none", "Neither", Plots::Neither),
        ];
        let plots = form.choice(
            control(
                "plots",
                "Lower plots",
                "What is drawn under the applicants.",
            ),
            &plots,
        );
        Self {
            dots,
            terms,
            cutoff,
            follow,
            plots,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Played, Blank> {
        let source = &self.dots.source;
        let game = self.terms.game(&source.population(cx)?)?;
        let options = cx.stage(&Survey {
            game: game.clone(),
            top: source.top(),
        });
        let cutoff = if self.follow {
            options.best.threshold
        } else {
            self.cutoff
        };
        let dots = cx.stage(&self.dots);
        let applicants = dots
            .iter()
            .enumerate()
            .flat_map(|(group, dots)| game.applicants(group, dots, cutoff))
            .collect();
        Ok(Played {
            play: game.play(cutoff),
            unmoved: game.without_response().play(cutoff),
            repayment: game.repayment(None, cutoff),
            game,
            options,
            cutoff,
            dots,
            applicants,
            scenario: self,
        })
    }
}

/// Looks at every cut-off on the scale.
#[derive(Clone, PartialEq)]
struct Survey {
    game: Game,
    top: f64,
}

/// The lender's objective at each cut-off, and the best one.
struct Options {
    responding: Vec<Point>,
    unmoved: Vec<Point>,
    best: BestThreshold,
    best_unmoved: BestThreshold,
    /// The best cut-off if nobody moved, raised by the shortest and by the longest reach.
    window: (f64, f64),
    best_in_window: f64,
    /// Against score, before anyone moves.
    repayment: Repayment,
}

impl Stage for Survey {
    type Out = Options;

    fn run(&self, _: &Cx) -> Options {
        let cutoffs: Vec<f64> = (0..=400)
            .map(|step| self.top * f64::from(step) / 400.0)
            .collect();
        let curve = |game: &Game| {
            cutoffs
                .iter()
                .copied()
                .zip(game.sweep(&cutoffs).objective)
                .collect()
        };
        let best = |game: &Game| game.best_threshold(Some(0.0..=self.top));
        let unmoved = self.game.without_response();
        let best_unmoved = best(&unmoved);
        let raised = || {
            (0..self.game.rules().efforts.len())
                .map(|group| best_unmoved.threshold + self.game.reach(group))
        };
        let window = (
            raised().fold(f64::MAX, f64::min),
            raised().fold(f64::MIN, f64::max),
        );
        let best_in_window = self
            .game
            .best_threshold(Some(window.0..=window.1))
            .objective;
        Options {
            responding: curve(&self.game),
            unmoved: curve(&unmoved),
            best: best(&self.game),
            best_unmoved,
            window,
            best_in_window,
            repayment: unmoved.repayment(None, 0.0),
        }
    }
}

struct Played {
    scenario: Lending,
    game: Game,
    options: Rc<Options>,
    /// The one in force: the control's, or the best.
    cutoff: f64,
    play: Play,
    /// The same cut-off if nobody responded.
    unmoved: Play,
    /// Against the score shown, after the response.
    repayment: Repayment,
    dots: Rc<Vec<Rc<[Dot]>>>,
    /// Group after group.
    applicants: Vec<Applicant>,
}

impl Played {
    fn source(&self) -> &Source {
        &self.scenario.dots.source
    }

    /// The share who repaid at the cut-off's score before anyone moved, if anyone had that score.
    fn promised(&self) -> Option<f64> {
        let (stretches, top) = (&self.options.repayment.stretches, self.source().top());
        let score = self.cutoff.min(top.next_down());
        stretches
            .iter()
            .find(|stretch| (stretch.from..stretch.to).contains(&score))
            .map(|stretch| stretch.repayment)
    }

    fn group_of(&self, person: usize) -> usize {
        person / self.scenario.dots.each
    }
}

impl Outcome for Played {
    fn sentence(&self) -> String {
        words::sentence(self)
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        readouts::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        claims::claims(self)
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn story(&self, person: usize) -> Option<String> {
        words::story(self, person)
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let row = |person: usize| {
            let Applicant {
                before,
                response,
                after,
            } = self.applicants[person];
            let (action, paid) = match response {
                Response::AlreadyAccepted => ("already accepted", 0.0),
                Response::Moves { pays } => ("moves", pays),
                Response::PricedOut { .. } => ("priced out", 0.0),
            };
            let group = LETTERS[self.group_of(person)];
            vec![
                group.into(),
                before.score.into(),
                before.repays.into(),
                action.into(),
                paid.into(),
                after.score.into(),
                after.repays.into(),
            ]
        };
        let columns = vec![
            "group",
            "score",
            "would_repay",
            "response",
            "paid",
            "score_shown",
            "repays_after",
        ];
        Some(Rows {
            columns,
            count: self.applicants.len(),
            row: Box::new(row),
        })
    }

    fn marks(&self) -> Vec<Mark> {
        vec![Mark {
            key: "t",
            value: self.options.best.threshold,
            readout: "best_t",
            followed: self.scenario.follow,
        }]
    }

    fn note(&self) -> Note {
        rules::note(self.source())
    }
}
