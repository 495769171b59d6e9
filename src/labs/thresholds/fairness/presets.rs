//! The named scenes. The last four are the counterexamples that the errata offer.

use crate::scenario::Preset;

pub const TIES: &str = "Five bins: parity splits a tie";
pub const LOTTERY: &str = "Five bins: equal odds needs a lottery";
pub const DIP: &str = "Five bins: no cut-off is best";
pub const SIZES: &str = "Five bins: equal counts, unequal rates";

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "The best shared cut-off",
        query: "policy=shared",
    },
    Preset {
        name: "Most profit",
        query: "policy=none",
    },
    Preset {
        name: "Demographic parity",
        query: "policy=parity",
    },
    Preset {
        name: "Parity within 20 points",
        query: "policy=parity&slack=0.2",
    },
    Preset {
        name: "Equal opportunity",
        query: "policy=opportunity",
    },
    Preset {
        name: "Equalised odds",
        query: "policy=odds",
    },
    Preset {
        name: "All four groups",
        query: "data=transrisk4&policy=opportunity",
    },
    Preset {
        name: "Synthetic: calibrated, yet unequal",
        query: "data=synthetic&policy=none",
    },
    Preset {
        name: "Five bins, by hand",
        query: "data=bins",
    },
    Preset {
        name: TIES,
        query: "data=bins&counts=0,50,0,50,0,0,80,0,20,0&repay=0,0.2,0,0.9,0,0,0.3,0,0.9,0&payoffs=1,-1,0,0&policy=parity",
    },
    Preset {
        name: LOTTERY,
        query: "data=bins&counts=0,50,0,50,0,0,50,0,50,0&repay=0,0.1,0,0.9,0,0,0.3,0,0.7,0&payoffs=1,-1,0,0&policy=odds",
    },
    Preset {
        name: DIP,
        query: "data=bins&counts=0,30,30,30,0,0,30,30,30,0&repay=0,0.9,0.1,0.6,0,0,0.9,0.1,0.6,0&payoffs=1,-1,0,0&policy=none",
    },
    Preset {
        name: SIZES,
        query: "data=bins&counts=40,40,40,40,40,10,10,10,10,10&t_a=80&t_b=20",
    },
];
