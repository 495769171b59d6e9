//! The measures by which every view judges a rule.

use crate::model::improvement::game::Freedom;
use crate::model::improvement::metrics::{Metric, Share, Tally};
use crate::model::improvement::response::Choice;
use crate::model::improvement::truth::Census;
use crate::scenario::{Claim, Readout, Unit};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Tally(Metric),
    TrueGain,
    NewLabels,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Measure {
    pub name: &'static str,
    pub label: &'static str,
    /// A few words that gloss the label.
    pub gloss: &'static str,
    pub meaning: &'static str,
    pub formula: &'static str,
    /// The usual length of its bars.
    pub scale: f64,
    source: Source,
}

pub const TEST_ERROR: Measure = Measure {
    name: "test_error",
    label: "Test error",
    gloss: "if nobody moves",
    meaning: "The share of decisions that are wrong if nobody responds to the rule.",
    formula: "wrong decisions ÷ everyone",
    scale: 0.5,
    source: Source::Tally(Metric::TestError),
};

pub const DEPLOYMENT_ERROR: Measure = Measure {
    name: "deployment_error",
    label: "Deployment error",
    gloss: "if people only game",
    meaning: "The share of decisions that are wrong if people change only manipulable features. It is not a worst case.",
    formula: "wrong decisions after gaming ÷ everyone",
    scale: 0.5,
    source: Source::Tally(Metric::DeploymentError),
};

pub const STRATEGIC_ERROR: Measure = Measure {
    name: "strategic_error",
    label: "Strategic error",
    gloss: "against the old labels",
    meaning: "The share of decisions that are wrong if people change whatever is cheapest, judged by who was qualified before.",
    formula: "wrong decisions after any move ÷ everyone",
    scale: 0.5,
    source: Source::Tally(Metric::StrategicError),
};

pub const IMPROVEMENT_RATE: Measure = Measure {
    name: "improvement_rate",
    label: "Improvement rate",
    gloss: "unqualified who get in",
    meaning: "The share of the unqualified who are accepted if people change only improvable features. \
              It counts those accepted without moving, so accepting everyone scores 100%.",
    formula: "unqualified accepted after improving ÷ unqualified",
    scale: 1.0,
    source: Source::Tally(Metric::ImprovementRate),
};

pub const FLIPPED_SHARE: Measure = Measure {
    name: "flipped_share",
    label: "Flipped share",
    gloss: "improve to get in",
    meaning: "The share of everyone who is rejected at first, and can afford to get in by improvable features alone.",
    formula: "rejected, then accepted after improving ÷ everyone",
    scale: 0.5,
    source: Source::Tally(Metric::FlippedShare),
};

pub const TRUE_GAIN: Measure = Measure {
    name: "true_gain",
    label: "True gain",
    gloss: "really become qualified",
    meaning: "The rise in the share who are truly qualified once people have responded. Only a simulation can know it.",
    formula: "(become qualified − stop being so) ÷ everyone",
    scale: 0.15,
    source: Source::TrueGain,
};

pub const FINAL_ERROR: Measure = Measure {
    name: "final_error",
    label: "Error after moving",
    gloss: "against the new labels",
    meaning: "The share of decisions that are wrong once people have responded, judged by who is qualified by then.",
    formula: "wrong decisions in the end ÷ everyone",
    scale: 0.5,
    source: Source::NewLabels,
};

impl Measure {
    /// `freedom` is the response whose new labels the census holds.
    pub fn share(&self, census: &Census, freedom: Freedom) -> Share {
        let Census { tally, relabelled } = census;
        match self.source {
            Source::Tally(metric) => tally.metric(metric),
            Source::TrueGain => relabelled.true_gain(tally),
            Source::NewLabels => relabelled.error_against_new_labels(tally, freedom),
        }
    }

    /// After the unconstrained response.
    pub fn rate(&self, census: &Census) -> Option<f64> {
        self.share(census, Freedom::Unconstrained).rate()
    }

    /// `None` if it needs to know what causes the outcome.
    pub fn metric(&self) -> Option<Metric> {
        match self.source {
            Source::Tally(metric) => Some(metric),
            _ => None,
        }
    }

    /// Whether a metric counts someone who would make these choices.
    pub fn counts(&self, qualified: bool, choice: &dyn Fn(Freedom) -> Choice) -> bool {
        let improving = choice(Freedom::Improving);
        match self.metric() {
            Some(Metric::TestError) => (improving == Choice::AlreadyAccepted) != qualified,
            Some(Metric::DeploymentError) => choice(Freedom::Manipulating).accepted() != qualified,
            Some(Metric::StrategicError) => choice(Freedom::Unconstrained).accepted() != qualified,
            Some(Metric::ImprovementRate) => !qualified && improving.accepted(),
            Some(Metric::FlippedShare) => matches!(improving, Choice::Moves { .. }),
            None => false,
        }
    }

    /// The name of the static rule's value, which stands beside the chosen rule's.
    pub fn static_name(&self) -> String {
        format!("{}_static", self.name)
    }

    pub fn against_static<'a>(&self, readout: Readout<'a>, value: Option<f64>) -> Readout<'a> {
        readout.part(&self.static_name(), "static", self.unit(), value)
    }

    pub fn unit(&self) -> Unit {
        match self.source {
            Source::TrueGain => Unit::POINTS,
            _ => Unit::PERCENT,
        }
    }

    /// `people` turns the share's weights into counts.
    pub fn readout<'a>(&self, share: Share, people: f64) -> Readout<'a> {
        let [part, whole] = [share.part, share.whole].map(|mass| Unit::COUNT.show(mass * people));
        let result = share
            .rate()
            .map_or("undefined".into(), |rate| self.unit().show(rate));
        Readout::new(self.name, self.label, self.unit(), share.rate())
            .tally(format!("{part} of {whole}"))
            .or_because("nobody is unqualified")
            .sampled()
            .explain(
                self.meaning,
                format!("{}\n{part} ÷ {whole} ≈ {result}", self.formula),
            )
    }
}

pub fn dropping_is_safe(gamed: f64, unmoved: f64) -> Claim {
    Claim::new(
        "dropping_is_safe",
        "Gaming cannot touch a rule that drops the manipulable features.",
        "It gives them no weight, so changing them buys no score. The price is whatever they said about the outcome.",
    )
    .equal(("deployment error", gamed), ("test error", unmoved), Unit::PERCENT)
}

pub fn rate_counts_the_unmoved(tally: &Tally) -> Claim {
    let [unmoved, rate] = [
        tally.false_positives(),
        tally.metric(Metric::ImprovementRate),
    ]
    .map(|share| share.rate().unwrap_or(0.0));
    Claim::new(
        "rate_counts_the_unmoved",
        "The improvement rate counts the unqualified who never have to move.",
        "They are accepted before any move, so they are accepted after it. A rule that accepts everyone scores 100%, and nobody improves.",
    )
    .at_most(("in without moving", unmoved), ("rate", rate), Unit::PERCENT)
}
