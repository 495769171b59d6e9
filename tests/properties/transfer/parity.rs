use super::*;
use crate::seeded;
use goodhart::model::transfer::bounds::ImportanceWeights;
use goodhart::model::transfer::parity::{GroupShift, ParityGap, responded};

fn any_group() -> impl Strategy<Value = GroupShift> {
    let parts = (
        any_histogram(5),
        any_histogram(5),
        0..7_usize,
        any::<bool>(),
    );
    parts.prop_map(|(source, target, k, by_label)| {
        let shift = match by_label {
            true => GroupShift::label(&source, k, target.positive_rate()),
            false => GroupShift::covariate(&source, k, &target.score_masses()),
        };
        shift.unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_gap_stays_within_its_bound(first in any_group(), second in any_group()) {
        assert_at_most((first.after - first.before).abs(), first.radius);
        let gap = ParityGap::between(&first, &second);
        assert_at_most(gap.after, gap.upper);
    }
}

/// The code of Chen, Raab, Wang and Liu 2022 takes the rate times Var ω as the radius.
#[test]
fn the_rate_times_the_variance_is_no_radius() {
    let source = histogram(&[0.25; 2], &[0.25; 2]);
    let [first, second] =
        [[0.4, 0.6], [0.6, 0.4]].map(|to| GroupShift::covariate(&source, 1, &to).unwrap());
    let gap = ParityGap::between(&first, &second);
    assert_near(gap.after, 0.2, ROUNDING);
    assert_near(gap.upper, 0.2, ROUNDING);
    let deviation = ImportanceWeights::of_masses(&[0.5; 2], &[0.4, 0.6]).deviation;
    assert_near(
        (first.before + second.before) * deviation * deviation,
        0.04,
        ROUNDING,
    );
}

#[test]
fn a_response_on_even_bins_is_the_strategic_one() {
    let (bins, budget) = (200, 0.2);
    let world = goodhart::model::transfer::strategic::Strategic::new(&[0.5], budget).unwrap();
    let after = responded(&vec![1.0; bins], 100, budget * bins as f64);
    for (bin, &density) in after.iter().enumerate() {
        assert_near(
            density,
            world.weight(0.5, (bin as f64 + 0.5) / bins as f64),
            ROUNDING,
        );
    }
    assert_near(responded(&[0.25; 4], 3, 9.0).iter().sum(), 1.0, ROUNDING);
    assert_eq!(responded(&[0.25; 4], 4, 9.0), [0.25; 4]);
    assert_eq!(responded(&[0.25; 4], 2, 0.0), [0.25; 4]);
}
