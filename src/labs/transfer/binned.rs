//! A study of a shift on equal bins of the score, where a cut-off only picks a histogram.

use super::bound::worked;
use super::layout::Layout;
use super::pile;
use super::study::{Study, Viewing};
use crate::model::transfer::histogram::Histogram;
use crate::model::transfer::shift::Shift;
use crate::model::transfer::survey::{Survey, classifier_at};
use crate::plot::{Figure, Ink};
use crate::scenario::words::thousands;
use crate::scenario::{Blank, Claim, Cx, Readout, Stage, Unit};
use std::rc::Rc;

#[derive(Clone)]
struct Surveying {
    shift: Rc<Shift>,
    allowed: [usize; 2],
}

/// A shift is large, and comes from a stage or a job that keeps it, so its address stands for it.
impl PartialEq for Surveying {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.shift, &other.shift) && self.allowed == other.allowed
    }
}

impl Stage for Surveying {
    type Out = Option<Rc<Survey>>;

    fn run(&self, _: &Cx) -> Self::Out {
        Survey::of_shift(&self.shift, self.allowed[0]..=self.allowed[1]).map(Rc::new)
    }
}

pub struct Binned {
    pub study: Study,
    pub shift: Rc<Shift>,
    /// That of the study's rule.
    pub classifier: usize,
    /// How many were counted, if the shift comes from a sample.
    people: Option<usize>,
}

impl Binned {
    /// `allowed` is the lowest and the highest cut-off.
    pub fn new(
        cx: &Cx,
        viewing: Viewing,
        shift: Rc<Shift>,
        allowed: [f64; 2],
        people: Option<usize>,
    ) -> Result<Self, Blank> {
        let bins = shift.source.bins();
        let allowed = allowed.map(|cutoff| classifier_at(cutoff, bins));
        let survey = Option::clone(&cx.stage(&Surveying {
            shift: Rc::clone(&shift),
            allowed,
        }))
        .ok_or_else(|| Blank::Because("The lowest cut-off allowed is above the highest.".into()))?;
        let classifier = classifier_at(viewing.cutoff, bins).clamp(allowed[0], allowed[1]);
        let rule = survey.rules[classifier - allowed[0]];
        Ok(Self {
            study: Study::new(viewing, survey, rule, people.is_some()),
            shift,
            classifier,
            people,
        })
    }

    pub fn after(&self) -> &Histogram {
        &self.shift.induced[self.classifier]
    }

    /// Draws all but the world's own panel. Densities above `tallest` are cut off and named.
    pub fn draw(&self, figure: &mut Figure, tallest: f64, bins_per_bar: usize) -> Layout {
        let today = self.shift.source.merged(bins_per_bar);
        let layout = self.study.draw(figure, [tallest; 2]);
        pile::key(figure, Ink::Group(0));
        figure
            .on(layout.piles[0])
            .still(|plot| pile::draw(plot, &today, 0));
        let mut plot = figure.on(layout.piles[1]);
        pile::draw(&mut plot, &self.after().merged(bins_per_bar), 0);
        pile::ghost(&mut plot, &today);
        self.study.draw_cutoff(figure, &layout);
        layout
    }

    /// The world's `own` come first, as in [`Study::readouts`].
    pub fn readouts<'a>(&self, mut own: Vec<Readout<'a>>) -> Vec<Readout<'a>> {
        let weights = self.study.survey.weight_bound.under_source_best;
        let bins = self.shift.source.bins();
        let size = match self.people {
            Some(people) => format!("{} people, {bins} bins", thousands(people)),
            None => format!("{bins} bins"),
        };
        let spread = Readout::new("weight_spread", "Spread of weights", Unit::plain(2), weights.deviation)
            .part("escaped", "in empty cells", Unit::PERCENT, weights.escaped)
            .detail(size)
            .explain(
                "How unevenly today’s best cut-off reweights the cells of score and repayment, and the share ρ that it sends to cells that were empty. Few people in many bins inflate both.",
                worked("√(variance of ω), where ω is a cell’s share after over its share today", "√#", &[weights.deviation * weights.deviation], weights.deviation),
            );
        own.extend([self.study.repayment(), self.study.acceptance(), spread]);
        self.study.readouts(own)
    }

    /// True under label shift; elsewhere it shows that the shift is of another kind.
    pub fn rates_stay(&self, label_shift: bool) -> [Claim; 2] {
        let rule = &self.study.rule;
        let why = "Under label shift each kind of applicant keeps its scores, so a cut-off keeps its true and false positive rates.";
        let compare = |claim: Claim, today: Option<f64>, after: Option<f64>| {
            let claim = match today.zip(after) {
                Some((today, after)) => {
                    claim.equal(("today", today), ("after", after), Unit::PERCENT)
                }
                None => claim,
            };
            claim.assuming(label_shift, "only the share who would repay changes")
        };
        [
            compare(
                Claim::new(
                    "recall_stays",
                    "Those who would repay are accepted as often as before.",
                    why,
                ),
                rule.before.true_positive_rate(),
                rule.after.true_positive_rate(),
            ),
            compare(
                Claim::new(
                    "fallout_stays",
                    "Those who would default are accepted as often as before.",
                    why,
                ),
                rule.before.false_positive_rate(),
                rule.after.false_positive_rate(),
            ),
        ]
    }
}
