//! Summaries of samples.

/// The value below which `share` of the samples lie, interpolated between the nearest two.
pub fn quantile(mut samples: Vec<f64>, share: f64) -> Option<f64> {
    samples.sort_by(f64::total_cmp);
    let rank = share * samples.len().checked_sub(1)? as f64;
    let (below, above) = (samples[rank.floor() as usize], samples[rank.ceil() as usize]);
    Some(below * (1.0 - rank.fract()) + above * rank.fract())
}

pub fn median(samples: Vec<f64>) -> Option<f64> {
    quantile(samples, 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_the_middle_sample_or_the_mean_of_the_middle_two() {
        assert_eq!(median(vec![9.0, 1.0, 2.0]), Some(2.0));
        assert_eq!(median(vec![9.0, 1.0, 2.0, 3.0]), Some(2.5));
        assert_eq!(median(vec![]), None);
    }

    #[test]
    fn quantiles_reach_both_ends() {
        let samples: Vec<f64> = (0..=100).rev().map(f64::from).collect();
        for (share, expected) in [(0.0, 0.0), (0.99, 99.0), (1.0, 100.0)] {
            assert_eq!(quantile(samples.clone(), share), Some(expected));
        }
    }
}
