//! What is always true of the game.

use super::Played;
use crate::labs::thresholds::rules::WORTH;
use crate::model::thresholds::Conduct;
use crate::scenario::Claim;

pub fn claims(played: &Played) -> Vec<Claim> {
    let (source, game) = (played.source(), &played.game);
    let higher = played.cutoff + source.top() / 10.0;
    let (here, there) = (played.play.groups[1], game.play(higher).groups[1]);
    let (at_here, at_there) = (
        format!("B at {}:", source.score(played.cutoff)),
        format!("B at {}:", source.score(higher)),
    );

    let burden = Claim::new(
        "burden_rises",
        "Raising the cut-off never lowers the burden.",
        "A higher cut-off leaves everyone at least as far below it (Milli et al., 2019).",
    );
    let burden = match here.social_burden.zip(there.social_burden) {
        Some((low, high)) => burden.at_most((&at_here, low), (&at_there, high), WORTH),
        None => burden.says_nothing_if(true, "nobody in group B would repay"),
    };
    let welfare = Claim::new(
        "welfare_falls",
        "Raising the cut-off never raises a group’s welfare.",
        "Each applicant either pays more for the same loan or gives it up.",
    );
    vec![
        burden,
        welfare.at_most((&at_there, there.welfare), (&at_here, here.welfare), WORTH),
        window(played),
        equal_reach(played),
    ]
}

fn about_gaming(claim: Claim, played: &Played, highest: f64) -> Claim {
    claim
        .assuming(
            played.game.rules().conduct == Conduct::Gaming,
            "moving is gaming",
        )
        .assuming(
            highest <= played.source().top(),
            "the raised cut-off stays on the scale",
        )
}

fn window(played: &Played) -> Claim {
    let ((low, high), source) = (played.options.window, played.source());
    let within = (
        format!("best from {} to {}:", source.score(low), source.score(high)),
        played.options.best_in_window,
    );
    let claim = Claim::new(
        "best_within_reach",
        "The lender does best to raise its old cut-off by something between the groups’ reaches.",
        "Each group alone is best served by the old cut-off plus its own reach, and is served worse the further the cut-off strays from there.",
    );
    let claim = claim.equal(
        (&within.0, within.1),
        ("best of all:", played.options.best.objective),
        played.scenario.terms.objective().1,
    );
    let one_curve = played.game.population().has_one_increasing_eta();
    about_gaming(
        claim.assuming(
            one_curve,
            "repayment rises with the score along one curve for all groups",
        ),
        played,
        high,
    )
}

fn equal_reach(played: &Played) -> Claim {
    let (low, high) = played.options.window;
    let claim = Claim::new(
        "equal_reach",
        "If every group has the same reach, the lender can undo gaming entirely.",
        "Adding the reach to the old cut-off accepts exactly the same people as before. They now pay for it.",
    );
    let gamed = (
        format!("gamed at {}:", played.source().score(high)),
        played.game.play(high).objective,
    );
    let claim = claim.equal(
        (&gamed.0, gamed.1),
        (
            "best if nobody moved:",
            played.options.best_unmoved.objective,
        ),
        played.scenario.terms.objective().1,
    );
    about_gaming(
        claim.assuming(
            high - low < 1e-9,
            "a point has the same price in every group",
        ),
        played,
        high,
    )
}
