//! Logistic regression. It uses only arithmetic and `libm`, in a fixed order, so that every
//! platform fits the same model.

/// Newton's method is near enough after this many steps.
const STEPS: usize = 10;

/// The penalty on the square of each weight. It keeps them finite if the classes do not overlap.
const RIDGE: f64 = 0.5;

/// Predicts a class from `N` features and their squares.
pub struct Regression<const N: usize> {
    /// The mean of each feature, and one over its standard deviation.
    scales: [(f64, f64); N],
    weights: Vec<f64>,
}

impl<const N: usize> Regression<N> {
    const TERMS: usize = 1 + 2 * N;

    pub fn fit(examples: &[([f64; N], bool)]) -> Self {
        let count = examples.len() as f64;
        let scales = std::array::from_fn(|feature| {
            let values = || examples.iter().map(|(features, _)| features[feature]);
            let mean = values().sum::<f64>() / count;
            let variance =
                values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count;
            (mean, if variance > 1e-12 { 1.0 / variance.sqrt() } else { 0.0 })
        });
        let mut model = Self { scales, weights: vec![0.0; Self::TERMS] };
        for _ in 0..STEPS {
            model.improve(examples);
        }
        model
    }

    /// The logarithm of the odds that the class is `true`.
    pub fn log_odds(&self, features: &[f64; N]) -> f64 {
        self.terms(features).zip(&self.weights).map(|(term, weight)| term * weight).sum()
    }

    fn terms(&self, features: &[f64; N]) -> impl Iterator<Item = f64> {
        // A rare outlier must not outweigh all the rest once it is squared.
        let scaled = features.iter().zip(&self.scales);
        let scaled = scaled.map(|(value, (mean, scale))| ((value - mean) * scale).clamp(-4.0, 4.0));
        std::iter::once(1.0).chain(scaled.flat_map(|value| [value, value * value / 2.0]))
    }

    /// One step of Newton's method.
    fn improve(&mut self, examples: &[([f64; N], bool)]) {
        // Each row holds the upper triangle of the Hessian, and last the gradient.
        let mut system = vec![vec![0.0; Self::TERMS + 1]; Self::TERMS];
        for (index, row) in system.iter_mut().enumerate() {
            row[index] = RIDGE;
            row[Self::TERMS] = -RIDGE * self.weights[index];
        }
        let mut terms = Vec::new();
        for (features, class) in examples {
            let chance = 1.0 / (1.0 + libm::exp(-self.log_odds(features)));
            // The floor keeps a step short where the model is sure and wrong.
            let curvature = (chance * (1.0 - chance)).max(1e-3);
            terms.clear();
            terms.extend(self.terms(features));
            for (index, row) in system.iter_mut().enumerate() {
                let factor = curvature * terms[index];
                for (cell, term) in row[index..].iter_mut().zip(&terms[index..]) {
                    *cell += factor * term;
                }
                row[Self::TERMS] += (f64::from(*class) - chance) * terms[index];
            }
        }
        for (weight, change) in self.weights.iter_mut().zip(solved(system)) {
            *weight += change;
        }
    }
}

/// Gaussian elimination on the upper triangle of a positive definite system, which needs no pivoting.
fn solved(mut system: Vec<Vec<f64>>) -> Vec<f64> {
    let size = system.len();
    for pivot in 0..size {
        let (above, below) = system.split_at_mut(pivot + 1);
        let source = &above[pivot];
        for (index, row) in (pivot + 1..).zip(below) {
            let factor = source[index] / source[pivot];
            for (cell, term) in row[index..].iter_mut().zip(&source[index..]) {
                *cell -= factor * term;
            }
        }
    }
    let mut solution = vec![0.0; size];
    for (index, row) in system.iter().enumerate().rev() {
        let known: f64 = (index + 1..size).map(|later| row[later] * solution[later]).sum();
        solution[index] = (row[size] - known) / row[index];
    }
    solution
}
