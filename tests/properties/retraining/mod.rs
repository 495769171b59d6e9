mod coin;
mod credit;

use goodhart::model::retraining::fate::Fate;

#[test]
fn fates_are_named_by_the_end_of_the_path() {
    let fate = |path: &[f64]| Fate::of(path.chunks(1));
    assert_eq!(fate(&[0.0, 2.0, 1.0, 1.0]), Fate::Converges { round: 2 });
    assert_eq!(fate(&[9.0, 1.0, 2.0, 3.0, 1.0]), Fate::Cycles { period: 3 });
    assert_eq!(fate(&[1.0, -1e5, 1e10]), Fate::Diverges);
    assert_eq!(fate(&[1.0, -0.999, 0.998, -0.997]), Fate::Unsettled);
    assert_eq!(fate(&[1.0]), Fate::Unsettled);
}
