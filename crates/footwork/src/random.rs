//! Seeded random numbers that are the same on every platform.

use serde::{Deserialize, Serialize};

/// A SplitMix64 generator. Saved states hold it, so its sequence must never change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// From 0 up to, but not including, `n`. It is 0 if `n` is.
    pub fn below(&mut self, n: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(n)) >> 32) as u32
    }

    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn it_gives_the_splitmix64_sequence() {
        let mut random = Random::new(0);
        assert_eq!([(); 3].map(|()| random.bits()), [0xe220_a839, 0x6e78_9e6a, 0x06c4_5d18]);
    }

    #[test]
    fn its_numbers_fill_their_ranges_evenly() {
        let (mut random, mut counts) = (Random::new(1), [[0; 5]; 2]);
        for _ in 0..5000 {
            counts[0][random.below(5) as usize] += 1;
            counts[1][(random.unit() * 5.0) as usize] += 1;
        }
        assert!(counts.as_flattened().iter().all(|count| (900..1100).contains(count)), "{counts:?}");
        assert_eq!(random.below(0), 0);
    }
}
