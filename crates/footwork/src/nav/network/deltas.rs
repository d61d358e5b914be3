//! Stores eight numbers as their differences from eight others: a width, and then that many bits for each.

pub(super) type Eight = [i16; 8];

pub(super) fn write(numbers: &Eight, previous: &Eight, bytes: &mut Vec<u8>) {
    // The sign goes in the lowest bit, so that a small difference is short either way.
    let folded: [u16; 8] = std::array::from_fn(|lane| {
        let difference = numbers[lane].wrapping_sub(previous[lane]);
        (difference << 1 ^ difference >> 15) as u16
    });
    let width = u16::BITS - folded.iter().fold(0, |all, bits| all | bits).leading_zeros();
    let packed = folded.iter().rev().fold(0_u128, |packed, &bits| packed << width | u128::from(bits));
    bytes.push(width as u8);
    bytes.extend(&packed.to_le_bytes()[..width as usize]);
}

/// Turns the previous numbers into the next, and moves `bytes` past them. `None` if they are not whole.
pub(super) fn read(numbers: &mut Eight, bytes: &mut &[u8]) -> Option<()> {
    let width = usize::from(*bytes.split_off_first()?);
    let mut packed = [0; 16];
    packed.get_mut(..width)?.copy_from_slice(bytes.split_off(..width)?);
    let mut packed = u128::from_le_bytes(packed);
    for number in numbers {
        let folded = (packed as u32 & ((1 << width) - 1)) as u16;
        *number = number.wrapping_add((folded >> 1) as i16 ^ -((folded & 1) as i16));
        packed >>= width;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_of_every_width_are_read_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for width in 0..=16 {
            let previous: Eight = std::array::from_fn(|_| random.i16(..));
            let half = (1 << width) / 2;
            let mut next = previous.map(|number| number.wrapping_add(random.i32(-half..half.max(1)) as i16));
            next[3] = previous[3].wrapping_add(-half as i16);
            let mut bytes = Vec::new();
            write(&next, &previous, &mut bytes);
            assert_eq!(bytes.len(), 1 + width);
            let (mut numbers, mut rest) = (previous, &bytes[..]);
            assert_eq!((read(&mut numbers, &mut rest), numbers, rest.len()), (Some(()), next, 0));
            assert_eq!(read(&mut numbers, &mut &bytes[..width]), None);
        }
    }
}
