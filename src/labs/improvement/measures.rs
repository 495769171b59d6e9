//! The measures by which every view judges a rule.

use crate::model::improvement::game::Freedom;
use crate::model::improvement::metrics::{Metric, Share};
use crate::model::improvement::truth::Census;
use crate::scenario::{Readout, Unit};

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
    source: Source,
}

pub const TEST_ERROR: Measure = Measure {
    name: "test_error",
    label: "Test error",
    gloss: "if nobody moves",
    meaning: "The share of decisions that are wrong if nobody responds to the rule.",
    formula: "wrong decisions ÷ everyone",
    source: Source::Tally(Metric::TestError),
};

pub const DEPLOYMENT_ERROR: Measure = Measure {
    name: "deployment_error",
    label: "Deployment error",
    gloss: "if people only game",
    meaning: "The share of decisions that are wrong if people change only manipulable features. It is not a worst case.",
    formula: "wrong decisions after gaming ÷ everyone",
    source: Source::Tally(Metric::DeploymentError),
};

pub const STRATEGIC_ERROR: Measure = Measure {
    name: "strategic_error",
    label: "Strategic error",
    gloss: "against the old labels",
    meaning: "The share of decisions that are wrong if people change whatever is cheapest, judged by who was qualified before.",
    formula: "wrong decisions after any move ÷ everyone",
    source: Source::Tally(Metric::StrategicError),
};

pub const IMPROVEMENT_RATE: Measure = Measure {
    name: "improvement_rate",
    label: "Improvement rate",
    gloss: "unqualified who get in",
    meaning: "The share of the unqualified who are accepted if people change only improvable features. \
              It counts those accepted without moving, so accepting everyone scores 100%.",
    formula: "unqualified accepted after improving ÷ unqualified",
    source: Source::Tally(Metric::ImprovementRate),
};

pub const FLIPPED_SHARE: Measure = Measure {
    name: "flipped_share",
    label: "Flipped share",
    gloss: "improve to get in",
    meaning: "The share of everyone who is rejected at first, and can afford to get in by improvable features alone.",
    formula: "rejected, then accepted after improving ÷ everyone",
    source: Source::Tally(Metric::FlippedShare),
};

pub const TRUE_GAIN: Measure = Measure {
    name: "true_gain",
    label: "True gain",
    gloss: "really become qualified",
    meaning: "The rise in the share who are truly qualified once people have responded. Only a simulation can know it.",
    formula: "(become qualified − stop being so) ÷ everyone",
    source: Source::TrueGain,
};

pub const FINAL_ERROR: Measure = Measure {
    name: "final_error",
    label: "Error after moving",
    gloss: "against the new labels",
    meaning: "The share of decisions that are wrong once people have responded, judged by who is qualified by then.",
    formula: "wrong decisions in the end ÷ everyone",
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
            .detail(format!("{part} of {whole}"))
            .or_because("nobody is unqualified")
            .sampled()
            .explain(
                self.meaning,
                format!("{}\n{part} ÷ {whole} ≈ {result}", self.formula),
            )
    }
}
