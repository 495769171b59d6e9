//! A table of features, stored by column, and the passes over it that linear rules need.
//!
//! Coefficients are a weight per feature and then the intercept; `z` below is `(x, 1)`.

use super::lanes::{Column, Lanes, WIDTH, splat, total};
use nalgebra::{DMatrix, DVector};

/// Lanes handled at a time: few enough that a block of every column stays in a near cache, and
/// that a [`LossSum`](super::lanes::LossSum) can take it.
const BLOCK: usize = 192;
static ONES: [Lanes; BLOCK] = [Lanes::ONE; BLOCK];

#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    columns: Vec<Column>,
    people: usize,
}

/// How a column was standardised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub mean: f64,
    /// The population standard deviation, or 1 for a constant column.
    pub deviation: f64,
}

impl Scale {
    /// A standardised value in the column's own units.
    pub fn restore(self, standardised: f64) -> f64 {
        self.mean + self.deviation * standardised
    }
}

impl Features {
    /// `value(person, feature)` is called column by column.
    pub fn from_fn(
        people: usize,
        width: usize,
        mut value: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let columns = (0..width)
            .map(|feature| Column::from_fn(people, |person| value(person, feature)))
            .collect();
        Self { columns, people }
    }

    /// `None` if the columns differ in length.
    pub fn from_columns(columns: Vec<Column>) -> Option<Self> {
        let people = columns.first().map_or(0, |column| column.len());
        let even = columns.iter().all(|column| column.len() == people);
        even.then_some(Self { columns, people })
    }

    /// `None` if the rows differ in length.
    pub fn from_rows(rows: &[Vec<f64>]) -> Option<Self> {
        let width = rows.first().map_or(0, Vec::len);
        let even = rows.iter().all(|row| row.len() == width);
        even.then(|| Self::from_fn(rows.len(), width, |person, feature| rows[person][feature]))
    }

    pub fn people(&self) -> usize {
        self.people
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn column(&self, feature: usize) -> &Column {
        &self.columns[feature]
    }

    pub fn row(&self, person: usize) -> Vec<f64> {
        self.columns.iter().map(|column| column[person]).collect()
    }

    pub fn select_people(&self, people: &[usize]) -> Self {
        let columns = self.columns.iter().map(|column| column.select(people));
        Self {
            columns: columns.collect(),
            people: people.len(),
        }
    }

    pub fn select_features(&self, features: &[usize]) -> Self {
        let columns = features
            .iter()
            .map(|&feature| self.columns[feature].clone());
        Self {
            columns: columns.collect(),
            people: self.people,
        }
    }

    /// Gives every column mean 0 and, unless it is constant, variance 1.
    pub fn standardise(&mut self) -> Vec<Scale> {
        self.columns
            .iter_mut()
            .map(|column| standardise(column))
            .collect()
    }

    /// Everyone's `weights . x + intercept`.
    pub fn margins(&self, weights: &[f64], intercept: f64) -> Column {
        let mut margins = Column::zeros(self.people);
        for (index, block) in margins.lanes_mut().chunks_mut(BLOCK).enumerate() {
            self.block_margins(weights, intercept, index * BLOCK, block);
        }
        margins.clear_padding();
        margins
    }

    /// A gradient in one pass over the table: the sum of `residual * z`.
    ///
    /// `to_residuals(start, block)` gets the margins of the lanes from `start` on, and overwrites
    /// them with residuals. It must give the padding zero, as multiplying by a [`Column`] does.
    pub fn gradient(
        &self,
        coefficients: &[f64],
        to_residuals: &mut dyn FnMut(usize, &mut [Lanes]),
    ) -> DVector<f64> {
        let (weights, intercept) = (&coefficients[..self.width()], coefficients[self.width()]);
        let mut sums = DVector::zeros(self.width() + 1);
        let mut buffer = [Lanes::ZERO; BLOCK];
        let lanes = self.people.div_ceil(WIDTH);
        for start in (0..lanes).step_by(BLOCK) {
            let block = &mut buffer[..BLOCK.min(lanes - start)];
            self.block_margins(weights, intercept, start, block);
            to_residuals(start, block);
            self.add_products(block, start, 0, sums.as_mut_slice());
        }
        sums
    }

    /// The sum of `weight * z`.
    pub fn weighted_sums(&self, weights: &Column) -> DVector<f64> {
        let mut sums = DVector::zeros(self.width() + 1);
        for (index, block) in weights.lanes().chunks(BLOCK).enumerate() {
            self.add_products(block, index * BLOCK, 0, sums.as_mut_slice());
        }
        sums
    }

    /// The sum of `weight * z z'`.
    pub fn gram(&self, weights: &Column) -> DMatrix<f64> {
        let size = self.width() + 1;
        let mut gram = DMatrix::zeros(size, size);
        let mut buffer = [Lanes::ZERO; BLOCK];
        for (index, block) in weights.lanes().chunks(BLOCK).enumerate() {
            let (start, scaled) = (index * BLOCK, &mut buffer[..block.len()]);
            for (feature, sums) in gram.as_mut_slice().chunks_mut(size).enumerate() {
                let values = self.block(feature, start, block.len());
                for lane in 0..block.len() {
                    scaled[lane] = block[lane] * values[lane];
                }
                self.add_products(scaled, start, feature, sums);
            }
        }
        gram.fill_upper_triangle_with_lower_triangle();
        gram
    }

    /// Part of a column of `z`; past the features, ones.
    #[inline(always)]
    fn block(&self, feature: usize, start: usize, length: usize) -> &[Lanes] {
        let column = self.columns.get(feature);
        &column.map_or(&ONES[..], |column| &column.lanes()[start..])[..length]
    }

    #[inline(always)]
    fn four_blocks(&self, first: usize, start: usize, length: usize) -> [&[Lanes]; 4] {
        [
            self.block(first, start, length),
            self.block(first + 1, start, length),
            self.block(first + 2, start, length),
            self.block(first + 3, start, length),
        ]
    }

    fn block_margins(&self, weights: &[f64], intercept: f64, start: usize, margins: &mut [Lanes]) {
        margins.fill(splat(intercept));
        for (group, weights) in weights.chunks(4).enumerate() {
            let [a, b, c, d] = self.four_blocks(4 * group, start, margins.len());
            let weight = |index| splat(weights.get(index).copied().unwrap_or(0.0));
            let (wa, wb, wc, wd) = (weight(0), weight(1), weight(2), weight(3));
            for lane in 0..margins.len() {
                margins[lane] += (a[lane] * wa + b[lane] * wb) + (c[lane] * wc + d[lane] * wd);
            }
        }
    }

    /// Adds to `sums[feature]`, from `first` on, the product of `values` with that column of `z`.
    fn add_products(&self, values: &[Lanes], start: usize, first: usize, sums: &mut [f64]) {
        for (group, sums) in sums[first..].chunks_mut(4).enumerate() {
            let [a, b, c, d] = self.four_blocks(first + 4 * group, start, values.len());
            let (mut sa, mut sb, mut sc, mut sd) =
                (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO, Lanes::ZERO);
            for lane in 0..values.len() {
                let value = values[lane];
                sa += value * a[lane];
                sb += value * b[lane];
                sc += value * c[lane];
                sd += value * d[lane];
            }
            for (sum, product) in sums
                .iter_mut()
                .zip(&[total(sa), total(sb), total(sc), total(sd)])
            {
                *sum += product;
            }
        }
    }
}

fn standardise(values: &mut [f64]) -> Scale {
    let count = values.len() as f64;
    // Rounding in the mean must not turn a constant column into noise.
    let scale = if values.iter().all(|&value| value == values[0]) {
        Scale {
            mean: values.first().copied().unwrap_or(0.0),
            deviation: 1.0,
        }
    } else {
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values
            .iter()
            .map(|value| (value - mean) * (value - mean))
            .sum();
        Scale {
            mean,
            deviation: (squares / count).sqrt(),
        }
    };
    for value in values {
        *value = (*value - scale.mean) / scale.deviation;
    }
    scale
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::common::random::Draws;

    #[test]
    fn the_passes_agree_with_plain_algebra() {
        let mut draws = Draws::new(1, 0);
        for (people, width) in [(1, 0), (7, 3), (1601, 6)] {
            let features = Features::from_fn(people, width, |_, _| draws.normal());
            let weights = Column::from_fn(people, |_| draws.uniform());
            let theta = DVector::from_fn(width + 1, |_, _| draws.normal());
            let margins = features.margins(&theta.as_slice()[..width], theta[width]);
            let mut gram = DMatrix::zeros(width + 1, width + 1);
            for person in 0..people {
                let z = DVector::from_vec(features.row(person)).push(1.0);
                assert!((margins[person] - z.dot(&theta)).abs() < 1e-12);
                gram.ger(weights[person], &z, &z, 1.0);
            }
            let gradient = features.gradient(theta.as_slice(), &mut |start, block| {
                for (margin, weight) in block.iter_mut().zip(&weights.lanes()[start..]) {
                    *margin *= *weight;
                }
            });
            assert!((features.gram(&weights) - &gram).amax() < 1e-10);
            assert!((features.weighted_sums(&weights) - gram.column(width)).amax() < 1e-10);
            assert!((gradient - gram * theta).amax() < 1e-10);
        }
    }

    #[test]
    fn standardising_leaves_a_constant_column_at_zero() {
        let mut features = Features::from_rows(&[vec![1.0, 0.1], vec![5.0, 0.1]]).unwrap();
        let scales = features.standardise();
        assert_eq!(features.row(0), [-1.0, 0.0]);
        assert_eq!(scales[0].restore(1.0), 5.0);
    }
}
