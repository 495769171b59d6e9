//! Who gains from a subsidy once the lender has replied to it (Hu et al., 2019).

mod figure;
mod readouts;
mod survey;

use super::rules::{self, Terms, WORTH, subsidised, subsidised_names};
use super::source::Source;
use crate::model::thresholds::{BestThreshold, Game, Play, Reply};
use crate::plot::Figure;
use crate::scenario::words::{LETTERS, listed, of_group, strong};
use crate::scenario::{
    Blank, Cell, Claim, Cx, Form, Mark, Note, Outcome, Preset, Readout, Rows, Scenario, Unit, View,
    control, read,
};
use std::rc::Rc;
use survey::{Atlas, MOST_SUBSIDY, Map, Path, Shade};

pub const VIEW: View = View {
    name: "subsidy",
    tab: "Subsidy",
    question: "Who gains when the lender subsidises a group?",
    figure: "A map over subsidy and cut-off shows where each group is better off than with no subsidy, and the path of the lender’s best reply. \
             Beside it are each group’s change in welfare, its burden and the lender’s result, against the subsidy.",
    presets: &[
        Preset {
            name: "A subsidy that helps",
            query: "subsidy=0.3",
        },
        Preset {
            name: "Synthetic: a subsidy that hurts",
            query: "data=synthetic&objective=accuracy&subsidy=0.4",
        },
        Preset {
            name: "Synthetic: if the cut-off were held",
            query: "data=synthetic&objective=accuracy&subsidy=0.4&hold=1",
        },
        Preset {
            name: "Synthetic: further behind, B gains",
            query: "data=synthetic&objective=accuracy&mean_b=0.35",
        },
        Preset {
            name: "What the lender sees",
            query: "shade=lender",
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
            name: "Five bins, by hand",
            query: "data=bins&subsidy=0.5",
        },
    ],
    read: read::<Subsidising>,
};

struct Subsidising {
    source: Source,
    terms: Terms,
    /// `None` while the lender plays its best reply.
    held: Option<f64>,
    shade: Shade,
}

impl Scenario for Subsidising {
    type Outcome = Subsidised;

    fn read(form: &mut Form) -> Self {
        let source = Source::read(form);
        let terms = Terms::read(form, &source, 0, 0.6, MOST_SUBSIDY);
        let cutoff = form.number(
            Terms::cutoff(&source).front(1).releases("hold", 1),
            source.usual(63.0, 0.605, 80.0),
        );
        let hold = control(
            "hold",
            "Hold the cut-off still",
            "The lender keeps its cut-off, and does not reply to the subsidy.",
        );
        let held = form.switch(hold.front(4)).then_some(cutoff);
        let shades = [
            ("welfare", "B’s welfare", Shade::Welfare),
            ("lender", "The lender’s result", Shade::Objective),
        ];
        let shade = form.choice(
            control("shade", "Map shows", "What the map is shaded by."),
            &shades,
        );
        Self {
            source,
            terms,
            held,
            shade,
        }
    }

    fn evaluate(self, cx: &Cx) -> Result<Subsidised, Blank> {
        let (source, top) = (&self.source, self.source.top());
        let game = self.terms.game(&source.population(cx)?)?;
        let replying = Path::new(&game, subsidised(source), top);
        let replies = cx.stage(&replying);
        let best = game.best_threshold(Some(0.0..=top));
        let cutoff = self.held.unwrap_or(best.threshold);
        let cutoffs = survey::cutoffs_to_show(&replies, self.held, top);
        Ok(Subsidised {
            path: cx.stage(&Path {
                held: self.held,
                ..replying.clone()
            }),
            map: cx.stage(&Atlas {
                replying,
                cutoffs,
                shade: self.shade,
            }),
            play: game.play(cutoff),
            replies,
            best,
            cutoff,
            game,
            scenario: self,
        })
    }
}

struct Subsidised {
    scenario: Subsidising,
    game: Game,
    best: BestThreshold,
    /// The one in force: the held one, or the best.
    cutoff: f64,
    play: Play,
    /// The lender's best reply to each subsidy, from none upwards.
    replies: Rc<Vec<Reply>>,
    /// The same, or what follows from each subsidy at the held cut-off.
    path: Rc<Vec<Reply>>,
    map: Rc<Map>,
}

impl Subsidised {
    fn source(&self) -> &Source {
        &self.scenario.source
    }

    fn subsidy(&self) -> f64 {
        self.game.rules().efforts[1].subsidy
    }

    /// What every change is measured from: no subsidy, and the lender's best reply to that.
    fn baseline(&self) -> &Reply {
        &self.replies[0]
    }

    /// A group's change in welfare, as the difference of the two printed numbers.
    fn gain(&self, group: usize) -> f64 {
        WORTH.round(self.play.groups[group].welfare)
            - WORTH.round(self.baseline().play.groups[group].welfare)
    }
}

impl Outcome for Subsidised {
    fn sentence(&self) -> String {
        let source = self.source();
        let (old, new) = (source.best(&self.baseline().best), source.best(&self.best));
        let (share, who) = (
            Unit::PERCENT.decimals(0).in_full(self.subsidy()),
            subsidised_names(source),
        );
        let lender = match self.scenario.held {
            None if self.subsidy() == 0.0 => {
                return format!(
                    "With no subsidy the lender’s best cut-off is {}. Every change is measured from here.",
                    strong(old)
                );
            }
            Some(held) => format!("holds its cut-off at {}", source.score(held)),
            None if old == new => format!("keeps its cut-off at {old}"),
            None if self.cutoff > self.baseline().best.threshold => {
                format!("raises its cut-off from {old} to {new}")
            }
            None => format!("lowers its cut-off from {old} to {new}"),
        };
        let noun = if source.groups() > 2 { "" } else { "group " };
        let fate = |group: usize| {
            let fate = match self.gain(group) {
                0.0 => "is unaffected".into(),
                gain => format!(
                    "{} {}",
                    if gain > 0.0 { "gains" } else { "loses" },
                    WORTH.show(gain.abs())
                ),
            };
            of_group(group, format!("{noun}{} {fate}", LETTERS[group]))
        };
        let fates: Vec<String> = (0..source.groups()).map(fate).collect();
        let against = if self.scenario.held.is_some() {
            "Against its best with no subsidy"
        } else {
            "In welfare"
        };
        format!(
            "The lender pays {share} of the cost of moving for {who}, and {lender}. {against}, {}.",
            listed(&fates)
        )
    }

    fn readouts(&self) -> Vec<Readout<'_>> {
        readouts::readouts(self)
    }

    fn claims(&self) -> Vec<Claim> {
        readouts::claims(self)
    }

    fn draw(&self, figure: &mut Figure) {
        figure::draw(self, figure);
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let groups = self.source().groups();
        let row = move |index: usize| {
            let (
                Reply {
                    subsidy,
                    best,
                    play,
                },
                group,
            ) = (&self.path[index / groups], index % groups);
            let lot = play.groups[group];
            let numbers = [
                *subsidy,
                best.threshold,
                play.objective,
                play.bill,
                lot.rate,
                lot.social_burden.unwrap_or(f64::NAN),
                lot.welfare,
            ];
            std::iter::once(LETTERS[group].into())
                .chain(numbers.map(Cell::from))
                .collect()
        };
        Some(Rows {
            columns: vec![
                "group",
                "subsidy",
                "cutoff",
                self.scenario.terms.objective().0,
                "bill",
                "share_accepted",
                "burden",
                "welfare",
            ],
            count: self.path.len() * groups,
            row: Box::new(row),
        })
    }

    fn marks(&self) -> Vec<Mark> {
        vec![Mark {
            key: "t",
            value: self.best.threshold,
            readout: "best_t",
            followed: self.scenario.held.is_none(),
        }]
    }

    fn note(&self) -> Note {
        rules::note(self.source())
    }
}
