//! The game at every subsidy. None of it depends on the present one, so a drag leaves it cached.

use crate::model::thresholds::{Game, Reply, Sweep};
use crate::plot::{Ink, Paint, Point};
use crate::scenario::{Cx, Stage};

/// Beyond this a group can buy most of the scale, and that swamps every plot.
pub const MOST_SUBSIDY: f64 = 0.8;
/// Steps of subsidy along a path, and columns of the map.
pub const COLUMNS: usize = 40;
const ROWS: usize = 60;

fn subsidies() -> Vec<f64> {
    (0..=COLUMNS)
        .map(|step| MOST_SUBSIDY * step as f64 / COLUMNS as f64)
        .collect()
}

/// Follows the lender's best reply, or a held cut-off, through every subsidy.
#[derive(Clone, PartialEq)]
pub struct Path {
    /// With no subsidy.
    pub game: Game,
    pub subsidised: &'static [usize],
    pub top: f64,
    pub held: Option<f64>,
}

impl Path {
    pub fn new(game: &Game, subsidised: &'static [usize], top: f64) -> Self {
        let game = at(game, subsidised, 0.0);
        Self {
            game,
            subsidised,
            top,
            held: None,
        }
    }
}

/// The controls keep costs and subsidies where every game is valid.
fn at(game: &Game, subsidised: &[usize], subsidy: f64) -> Game {
    game.with_subsidy(subsidised, subsidy)
        .unwrap_or_else(|_| game.clone())
}

impl Stage for Path {
    type Out = Vec<Reply>;

    fn run(&self, _: &Cx) -> Vec<Reply> {
        let allowed = self.held.map_or(0.0..=self.top, |held| held..=held);
        let replies = self
            .game
            .best_replies(self.subsidised, &subsidies(), Some(allowed));
        replies.expect("the controls keep every subsidised game valid")
    }
}

/// The stretch of the scale around the best replies, or all of it to reach a held cut-off.
pub fn cutoffs_to_show(replies: &[Reply], held: Option<f64>, top: f64) -> (f64, f64) {
    let twentieths = || {
        replies
            .iter()
            .map(|reply| 20.0 * reply.best.threshold / top)
    };
    let low = (twentieths().fold(20.0, f64::min) - 1.0).floor().max(0.0) * top / 20.0;
    let high = (twentieths().fold(0.0, f64::max) + 1.5).ceil().min(20.0) * top / 20.0;
    let rounding = 1e-9 * top;
    if held.is_none_or(|held| (low - rounding..=high + rounding).contains(&held)) {
        (low, high)
    } else {
        (0.0, top)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Welfare,
    Objective,
}

#[derive(Clone, PartialEq)]
pub struct Atlas {
    pub replying: Path,
    pub cutoffs: (f64, f64),
    pub shade: Shade,
}

pub struct Map {
    pub cutoffs: (f64, f64),
    /// Row by row, from the highest cut-off.
    pub cells: Vec<Paint>,
    /// For groups A and B, the highest cut-off at each subsidy that leaves them no worse off.
    pub break_even: [Vec<Point>; 2],
    /// Who gains, with some places where that is true, the best for a label first.
    pub regions: [(&'static str, Vec<Point>); 3],
}

impl Stage for Atlas {
    type Out = Map;

    fn run(&self, cx: &Cx) -> Map {
        let Path {
            game,
            subsidised,
            top,
            ..
        } = &self.replying;
        let (baseline, (low, high)) = (&cx.stage(&self.replying)[0].play, self.cutoffs);
        let middles: Vec<f64> = subsidies()
            .windows(2)
            .map(|pair| pair[0].midpoint(pair[1]))
            .collect();
        let rows: Vec<f64> = (0..ROWS)
            .map(|row| high - (high - low) * (row as f64 + 0.5) / ROWS as f64)
            .collect();
        let sweeps = game
            .subsidy_map(subsidised, &middles, &rows)
            .unwrap_or_default();
        let change = |sweep: &Sweep, row: usize| match self.shade {
            Shade::Welfare => sweep.groups[1].welfare[row] - baseline.groups[1].welfare,
            Shade::Objective => sweep.objective[row] - baseline.objective,
        };
        let mut changes = Vec::with_capacity(ROWS * COLUMNS);
        for row in 0..ROWS {
            changes.extend(sweeps.iter().map(|sweep| change(sweep, row)));
        }

        let break_even = [0, 1].map(|group| {
            let highest = |subsidy| {
                at(game, subsidised, subsidy).break_even(
                    group,
                    baseline.groups[group].welfare,
                    2.0 * top,
                )
            };
            subsidies()
                .into_iter()
                .map(|subsidy| (subsidy, highest(subsidy)))
                .collect::<Vec<Point>>()
        });
        let region = |words, signs: [f64; 2], places: &mut dyn Iterator<Item = Point>| {
            let true_there = |&(subsidy, cutoff): &Point| {
                let play = at(game, subsidised, subsidy).play(cutoff);
                let gain =
                    |group: usize| play.groups[group].welfare - baseline.groups[group].welfare;
                (0..2).all(|group| signs[group] * gain(group) > 1e-9)
            };
            (words, places.filter(true_there).collect())
        };
        let old = break_even[0][0].1.min(high);
        let wedge = [35, 32, 29, 26].into_iter().flat_map(|column| {
            let (subsidy, highest) = break_even[1][column];
            [0.5, 0.3, 0.7].map(|part| (subsidy, old + part * (highest.min(high) - old)))
        });
        let regions = [
            region(
                "A and B lose",
                [-1.0, -1.0],
                &mut [0.2, 0.4]
                    .into_iter()
                    .map(|subsidy| (subsidy, high - 0.1 * (high - low))),
            ),
            region("B gains,\nA loses", [-1.0, 1.0], &mut { wedge }),
            region(
                "A and B gain",
                [1.0, 1.0],
                &mut [0.3, 0.6]
                    .into_iter()
                    .map(|subsidy| (subsidy, low + 0.4 * (old - low))),
            ),
        ];
        Map {
            cutoffs: self.cutoffs,
            cells: paint(&changes, self.shade),
            regions,
            break_even,
        }
    }
}

fn paint(changes: &[f64], shade: Shade) -> Vec<Paint> {
    let most = changes.iter().copied().fold(1e-9, f64::max);
    let least = changes.iter().copied().fold(-1e-9, f64::min);
    // Square roots keep small changes, near the lines that matter, in sight.
    let cell = |&change: &f64| match shade {
        Shade::Welfare if change > 0.0 => Ink::Group(1).faded(0.36 * (change / most).sqrt()),
        Shade::Welfare => Ink::Muted.faded(0.24 * (change / least).sqrt()),
        Shade::Objective => {
            Ink::Accept.faded(0.5 * (1.0 - ((most - change) / (most - least)).sqrt()))
        }
    };
    changes.iter().map(cell).collect()
}
