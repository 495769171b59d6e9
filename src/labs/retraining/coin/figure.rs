//! The cobweb of forecast against repayment, beside the loss of every forecast.

use super::{Plots, Retrained, chance, map, percent};
use crate::labs::retraining::run::{METHODS, verb};
use crate::labs::retraining::theorems::LOSS;
use crate::model::retraining::coin::{EXACT_STEP, LIMIT};
use crate::model::retraining::fate::Fate;
use crate::plot::{Figure, Handle, Ink, Pen, Plot, Point, Rect, Scale, Side};
use crate::scenario::Unit;

/// How far along the line of repayment its handle stands from the even forecast.
const LEVER: f64 = 0.3;
/// Keeps paths along 0% and 100% off the axes.
const RIM: f64 = 0.03;

pub fn draw(run: &Retrained, figure: &mut Figure) {
    let plots = match run.scenario.plots {
        Plots::Both if figure.is_short() => Plots::Loss,
        plots => plots,
    };
    let bounds = figure.bounds().inset(0.0, 0.0, 18.0, 0.0);
    let stacked = figure.is_narrow() && !figure.is_short();
    let halves = match plots {
        Plots::Neither => vec![bounds; 2],
        _ if stacked => bounds.rows(&[1.5, 1.0], 0.0),
        _ => bounds.columns(&[1.3, 1.0], 24.0),
    };
    let panels = match plots {
        Plots::Both if stacked => halves[1].columns(&[1.0, 1.0], 8.0),
        Plots::Both => halves[1].rows(&[1.0, 1.0], 0.0),
        _ => vec![halves[1]; 2],
    };
    let inner = |panel: Rect, left: f64| panel.inset(left, 28.0, 0.0, 44.0);
    let margin = if figure.is_narrow() { 44.0 } else { 62.0 };
    cobweb(run, figure, inner(halves[0], margin));
    if matches!(plots, Plots::Both | Plots::Loss) {
        loss(run, figure, inner(panels[0], 36.0));
    }
    if matches!(plots, Plots::Both | Plots::Map) {
        map::draw(run, figure, inner(panels[1], 36.0));
    }
}

fn cobweb(run: &Retrained, figure: &mut Figure, rect: Rect) {
    let (coin, round, method) = (run.scenario.coin, run.scenario.round, run.scenario.method);
    let (narrow, revealed) = (figure.is_narrow(), figure.shows("stable"));
    let mut plot = figure.plot(rect, -RIM..1.0 + RIM, -RIM..1.0 + RIM);
    plot.x_axis(Scale::Percent);
    plot.y_axis(Scale::Percent);
    plot.x_title("The lender’s forecast");
    if !narrow {
        plot.y_title("Share who then repay", 48.0);
    }
    let fate = match run.fates[method] {
        _ if !revealed => "",
        Fate::Converges { round: 1.. } if run.stable.abs() == LIMIT => "run away",
        fate => verb(fate),
    };
    plot.figure.text(
        (rect.left - 3.0, rect.top - 7.0),
        Side::AboveRight,
        &format!("{} {fate}", METHODS[method]),
        Ink::Strong.font().bold(),
    );
    let diagonal = [(0.0, 0.0), (1.0, 1.0)];
    plot.still(|plot| plot.line(&diagonal, Ink::Line.pen(1.5).dashed()));
    let over_forecasts = |next: &dyn Fn(f64) -> f64| -> Vec<Point> {
        let thetas = (-100..=100).map(|step| LIMIT * f64::from(step) / 100.0);
        thetas
            .map(|theta| (chance(theta), chance(next(theta))))
            .collect()
    };
    let response = over_forecasts(&|theta| coin.bias(theta));
    plot.curve(&response, Ink::Group(0).pen(2.5));
    let stepped =
        (run.step != EXACT_STEP).then(|| over_forecasts(&|theta| coin.descend(theta, run.step)));
    if let Some(stepped) = &stepped {
        plot.curve(stepped, Ink::Muted.pen(1.25));
    }

    // Each round goes to where the forecast leads, then across to make that the next forecast.
    let mut web = vec![(chance(run.path[0]), chance(run.path[0]))];
    for pair in run.path.windows(2) {
        web.extend([
            (chance(pair[0]), chance(pair[1])),
            (chance(pair[1]), chance(pair[1])),
        ]);
    }
    if revealed {
        plot.line(&web[2 * round..], Ink::Line.pen(1.0).faded(0.5));
    }
    let past = &web[..=2 * round];
    plot.line(&[(web[0].0, 0.0), web[0]], Pen::GUIDE);
    plot.curve(past, Ink::Strong.pen(1.5));
    for pair in past.windows(2).take(12) {
        direction(&mut plot, pair[0], pair[1]);
    }
    for &at in past.iter().step_by(2) {
        plot.dot(at, 2.5, Ink::Strong.into());
    }
    let now = web[2 * round];
    plot.line(
        &[now, (now.0, chance(coin.bias(run.now())))],
        Ink::Group(0).pen(1.0),
    );
    plot.marker(now, Ink::Strong);

    if revealed && !coin.is_stable_everywhere() {
        for &theta in &run.stable_points {
            let at = (chance(theta), chance(theta));
            plot.ring(at, 9.0, Ink::Strong.pen(1.5));
            let repels = theta.abs() < LIMIT && coin.multiplier(run.step).abs() > 1.0;
            let text = match (narrow, repels) {
                (true, _) => "Stable".into(),
                (_, true) => format!("Stable: {},\nbut it repels", percent(theta)),
                _ => format!("Stable: {}", percent(theta)),
            };
            let spots = [
                ((8.0, 8.0), Side::BelowRight),
                ((-8.0, -8.0), Side::AboveLeft),
                ((12.0, 0.0), Side::Right),
                ((-12.0, 0.0), Side::Left),
                ((0.0, -12.0), Side::Above),
                ((0.0, 12.0), Side::Below),
            ];
            plot.label(
                &text,
                Ink::Strong.font().bold(),
                &spots.map(|(by, side)| (plot.frame.nudge(at, by), side)),
            );
        }
    }
    let (base, feedback) = (chance(coin.base_bias), coin.sensitivity);
    let run_back = LEVER / libm::hypot(1.0, feedback);
    let tilt = Handle::new(
        "eps",
        (0.5 - run_back, base - feedback * run_back),
        move |(forecast, repay)| (base - repay) / (0.5 - forecast).max(0.01),
    );
    plot.handle(tilt.cue(format!("Feedback {}", Unit::plain(2).show(feedback))));
    let start = Handle::new("start", (web[0].0, 0.0), |(forecast, _)| forecast);
    plot.handle(start.small().cue("Start"));
    plot.label_line("Who repays", Ink::Group(0).font().bold(), &response, 0.98);
    if let Some(stepped) = &stepped {
        plot.label_line("Next forecast", Ink::Muted.font(), stepped, 0.9);
    }
    if rect.width() > 240.0 {
        plot.label_line(
            if narrow {
                "Forecast\ncomes true"
            } else {
                "Forecast comes true"
            },
            Ink::Muted.font(),
            &diagonal,
            0.12,
        );
    }
}

/// An arrowhead half way along a stretch that is long enough for one.
fn direction(plot: &mut Plot, from: Point, to: Point) {
    let (start, end) = (plot.frame.to_pixels(from), plot.frame.to_pixels(to));
    if (end.0 - start.0).abs() + (end.1 - start.1).abs() > 24.0 {
        let along = |share: f64| {
            (
                from.0 + share * (to.0 - from.0),
                from.1 + share * (to.1 - from.1),
            )
        };
        plot.arrow(from, along(0.6), Ink::Strong.pen(1.5));
    }
}

fn loss(run: &Retrained, figure: &mut Figure, rect: Rect) {
    let (coin, now) = (run.scenario.coin, run.now());
    let on_curve = |theta: f64| (chance(theta), run.loss(theta));
    // Coarse steps keep the axis still, yet close enough to tell stable from optimal.
    let worst = run
        .path
        .iter()
        .fold(0.0, |worst, &theta| run.loss(theta).max(worst));
    let (low, high) = match run.loss(run.optimal) {
        _ if worst > 0.4 => (-0.15, 1.05),
        least if least < 0.215 || worst > 0.3 => (-0.06, 0.42),
        _ => (0.2, 0.3),
    };
    let roomy = rect.width() > 240.0;
    let mut plot = figure.plot(rect, 0.0..1.0, low..high);
    plot.title(if roomy {
        "Loss, once borrowers respond"
    } else {
        "Loss"
    });
    plot.x_axis(Scale::Percent);
    plot.y_axis(Scale::Plain);
    plot.x_title("Forecast");
    let (shows_stable, shows_optimal) = (plot.figure.shows("stable"), plot.figure.shows("optimal"));
    let seen = plot.sample(&|forecast| coin.risk(now, forecast - 0.5));
    plot.line(&seen, Ink::Muted.pen(1.5).dashed());
    let real = plot.sample(&|forecast| run.loss(forecast - 0.5));
    if shows_optimal {
        plot.curve(&real, Ink::Strong.pen(2.0));
        for &theta in &run.path[..run.scenario.round] {
            plot.dot(on_curve(theta), 3.0, Ink::Strong.into());
        }
    }

    if plot.figure.shows("loss") {
        plot.marker(on_curve(now), Ink::Strong);
    }
    if shows_optimal {
        plot.pointer(
            plot.frame.nudge(on_curve(run.optimal), (0.0, -6.0)),
            Ink::Strong,
        );
    }
    if shows_stable {
        plot.ring(on_curve(run.stable), 9.0, Ink::Strong.pen(1.5));
    }
    let with_losses =
        roomy && rect.height() > 150.0 && plot.figure.shows_all(&["stable_loss", "optimal_loss"]);
    let mut name = |name: &str, theta: f64, other: f64| {
        let text = if with_losses {
            format!("{name}\n{}", LOSS.show(run.loss(theta)))
        } else {
            name.into()
        };
        let [below, above] =
            [8.0, -16.0].map(|down| plot.frame.nudge(on_curve(theta), (0.0, down)));
        let (under, over) = if theta < other {
            (Side::BelowLeft, Side::AboveLeft)
        } else {
            (Side::BelowRight, Side::AboveRight)
        };
        let spots = [
            (below, under),
            (above, Side::Above),
            (above, over),
            (above, Side::AboveLeft),
        ];
        // At a loss of 0 there is no room below the curve.
        plot.label(
            &text,
            Ink::Strong.font().bold(),
            &spots[usize::from(run.loss(theta) < 0.05)..],
        );
    };
    if shows_stable && shows_optimal && (run.stable - run.optimal).abs() < 1e-9 {
        name("Stable and\noptimal", run.stable, run.stable);
    } else {
        if shows_optimal {
            name("Optimal", run.optimal, run.stable);
        }
        if shows_stable {
            name("Stable", run.stable, run.optimal);
        }
    }
    if roomy {
        plot.label_line("What a refit sees", Ink::Muted.font(), &seen, 0.9);
    } else if rect.height() > 150.0 {
        plot.label_line("A refit\nsees", Ink::Muted.font(), &seen, 0.8);
    }
}
