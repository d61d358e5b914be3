//! What was measured on one side, by name, and how it adds up over levels.

use std::collections::BTreeMap;

use crate::statistics::quantile;

#[derive(Clone)]
pub enum Sample {
    /// Levels' amounts add up.
    Total(f64),
    /// A mean, and of how many. Every query weighs the same, whichever level it is on.
    Mean(f64, usize),
    /// Each query's time. It stands for the 99th percentile of them all.
    Slowest(Vec<f64>),
}

#[derive(Clone, Default)]
pub struct Samples(BTreeMap<&'static str, Sample>);

#[derive(Clone, Default)]
pub struct Measured {
    pub peer: Samples,
    pub ours: Samples,
}

impl Samples {
    pub fn add(&mut self, name: &'static str, sample: Sample) {
        use Sample::{Mean, Slowest, Total};
        let sum = match (self.0.remove(name), sample) {
            (None, sample) | (Some(sample), Mean(_, 0)) | (Some(Mean(_, 0)), sample) => sample,
            (Some(Total(a)), Total(b)) => Total(a + b),
            (Some(Mean(a, m)), Mean(b, n)) => Mean((a * m as f64 + b * n as f64) / (m + n) as f64, m + n),
            (Some(Slowest(a)), Slowest(b)) => Slowest([a, b].concat()),
            _ => unreachable!("{name} is always measured in one way"),
        };
        self.0.insert(name, sum);
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        match self.0.get(name)? {
            Sample::Total(total) => Some(*total),
            Sample::Mean(mean, count) => (*count > 0).then_some(*mean),
            Sample::Slowest(times) => quantile(times.clone(), 0.99),
        }
    }

    pub fn values(&self) -> BTreeMap<&'static str, f64> {
        self.0.keys().filter_map(|&name| Some((name, self.get(name)?))).collect()
    }
}

impl Measured {
    pub fn over<'a>(levels: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for level in levels {
            for (sum, side) in [(&mut all.peer, &level.peer), (&mut all.ours, &level.ours)] {
                side.0.iter().for_each(|(name, sample)| sum.add(name, sample.clone()));
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_weighs_as_much_as_its_pairs() {
        let mut samples = Samples::default();
        for (pairs, ns) in [(0, f64::NAN), (100, 1.0), (0, f64::NAN), (1, 102.0)] {
            samples.add("seconds", Sample::Total(1.5));
            samples.add("mean", Sample::Mean(ns, pairs));
            samples.add("p99", Sample::Slowest(vec![10.0 * ns; pairs]));
        }
        assert_eq!(samples.values(), [("seconds", 6.0), ("mean", 2.0), ("p99", 10.0)].into());
    }
}
