//! A linear fit to positive times whose noise grows with them, and of which some are wild.

use super::statistics::{mean, median};

/// A time further from the fit than this many standard deviations is an outlier.
const OUTLIER: f64 = 4.0;
/// Keeps the rounding of an almost exact run from making outliers.
const LEAST_SCATTER: f64 = 0.02;
/// Spark reports whole milliseconds.
const RESOLUTION: f64 = 0.001;
const MEDIAN_TO_DEVIATION: f64 = 1.4826;

pub struct Regression<const N: usize> {
    /// 0 for a term that was left out, or that the others already explain.
    pub coefficients: [f64; N],
    /// Their standard errors; infinite for such a term.
    pub errors: [f64; N],
    /// The standard deviation of the ordinary times, as a share of the fitted ones.
    pub scatter: f64,
}

pub type Point<const N: usize> = ([f64; N], f64);

impl<const N: usize> Regression<N> {
    /// Fits the terms that are `used`.
    pub fn of(points: &[Point<N>], used: [bool; N]) -> Self {
        let typical = median(points.iter().map(|point| point.1)).unwrap_or(0.0);
        let size = |time: f64| time.max(typical / 20.0).max(RESOLUTION);
        let mut fit = Self::weighted(points, used, |point| size(point.1).powi(-2));
        // Least absolute deviations first, which outliers cannot pull far.
        for _ in 0..25 {
            fit = Self::weighted(points, used, |point| {
                let size = size(fit.at(&point.0));
                1.0 / (size * fit.miss(point).abs().max(size * 1e-3))
            });
        }
        // Then least squares on the rest, which is more exact and gives means.
        for _ in 0..4 {
            let share = |point: &Point<N>| fit.miss(point).abs() / size(fit.at(&point.0));
            let scatter = median(points.iter().map(share)).unwrap_or(0.0) * MEDIAN_TO_DEVIATION;
            let limit = OUTLIER * scatter.max(LEAST_SCATTER);
            fit = Self::weighted(points, used, |point| match share(point) <= limit {
                true => size(fit.at(&point.0)).powi(-2),
                false => 0.0,
            });
        }
        fit
    }

    pub fn at(&self, terms: &[f64; N]) -> f64 {
        let products = terms.iter().zip(&self.coefficients);
        products.map(|(term, weight)| term * weight).sum()
    }

    pub fn miss(&self, (terms, time): &Point<N>) -> f64 {
        time - self.at(terms)
    }

    /// The miss in standard deviations.
    pub fn surprise(&self, point: &Point<N>) -> f64 {
        let deviation = self.at(&point.0) * self.scatter.max(LEAST_SCATTER);
        self.miss(point) / deviation.max(RESOLUTION)
    }

    pub fn is_slow_outlier(&self, point: &Point<N>) -> bool {
        self.surprise(point) > OUTLIER
    }

    fn weighted(points: &[Point<N>], used: [bool; N], weight: impl Fn(&Point<N>) -> f64) -> Self {
        let weights = Vec::from_iter(points.iter().map(weight));
        let (mut products, mut sums) = ([[0.0; N]; N], [0.0; N]);
        for ((terms, time), weight) in points.iter().zip(&weights) {
            for row in 0..N {
                sums[row] += weight * terms[row] * time;
                for column in 0..N {
                    products[row][column] += weight * terms[row] * terms[column];
                }
            }
        }
        let (inverse, solved) = invert(products, used);
        let mut fit = Self {
            coefficients: inverse.map(|row| row.iter().zip(&sums).map(|(a, b)| a * b).sum()),
            errors: [f64::INFINITY; N],
            scatter: 0.0,
        };
        let kept = || points.iter().zip(&weights).filter(|pair| *pair.1 > 0.0);
        let count = kept().count() as f64;
        let freedom = count - solved.iter().filter(|&&solved| solved).count() as f64;
        if freedom > 0.0 {
            let squares = kept().map(|(point, weight)| weight * fit.miss(point).powi(2));
            fit.scatter = (mean(squares).unwrap_or(0.0) * count / freedom).sqrt();
            // Times that round to the same millisecond are not thereby exact.
            let rounding = mean(kept().map(|pair| pair.1.sqrt())).unwrap_or(0.0) * RESOLUTION / 4.0;
            for term in (0..N).filter(|&term| solved[term]) {
                fit.errors[term] = fit.scatter.max(rounding) * inverse[term][term].sqrt();
            }
        }
        fit
    }
}

/// Gauss-Jordan in place, passing over each term that earlier ones explain. Tells which it solved.
fn invert<const N: usize>(
    mut matrix: [[f64; N]; N],
    used: [bool; N],
) -> ([[f64; N]; N], [bool; N]) {
    let original = matrix;
    let mut solved = [false; N];
    for term in 0..N {
        let pivot = matrix[term][term];
        solved[term] = used[term] && pivot > original[term][term] * 1e-10;
        if !solved[term] {
            continue;
        }
        matrix[term][term] = 1.0;
        let pivot_row = matrix[term].map(|value| value / pivot);
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[term]);
            for (value, above) in row.iter_mut().zip(pivot_row) {
                *value -= factor * above;
            }
        }
        matrix[term] = pivot_row;
    }
    for term in (0..N).filter(|&term| !solved[term]) {
        matrix[term] = [0.0; N];
        matrix.iter_mut().for_each(|row| row[term] = 0.0);
    }
    (matrix, solved)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fifth_of_wild_times_leaves_the_line_alone() {
        let point = |x: u32| {
            let wild = if x.is_multiple_of(5) { 9.0 } else { 1.0 };
            ([1.0, f64::from(x)], (2.0 + 0.5 * f64::from(x)) * wild)
        };
        let fit = Regression::of(&Vec::from_iter((0..50).map(point)), [true; 2]);
        assert!((fit.coefficients[0] - 2.0).abs() < 1e-9);
        assert!((fit.coefficients[1] - 0.5).abs() < 1e-9);
    }

    #[test]
    fn a_term_that_never_varies_is_left_out() {
        let fit = Regression::of(&[([1.0, 7.0], 3.0); 9], [true; 2]);
        assert!((fit.coefficients[0] - 3.0).abs() < 1e-9);
        assert_eq!((fit.coefficients[1], fit.errors[1]), (0.0, f64::INFINITY));
    }
}
