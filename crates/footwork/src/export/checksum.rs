//! The number by which the engine tells that an `.aas` file is its level's.

/// The four words of the file's MD4 digest, XORed.
pub(super) fn of(bytes: &[u8]) -> u32 {
    md4(bytes).into_iter().fold(0, |all, word| all ^ word)
}

/// As RFC 1320 defines it.
fn md4(bytes: &[u8]) -> [u32; 4] {
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut tail = [rest, &[0x80]].concat();
    tail.resize((tail.len() + 8).next_multiple_of(64) - 8, 0);
    tail.extend((bytes.len() as u64 * 8).to_le_bytes());
    let start = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
    blocks.iter().chain(tail.as_chunks().0).fold(start, with_block)
}

fn with_block(before: [u32; 4], block: &[u8; 64]) -> [u32; 4] {
    let (words, mut state) = (block.as_chunks().0, before);
    let mut round = |mix: fn(u32, u32, u32) -> u32, word_at: fn(u8) -> u8, added: u32, turns: [u32; 4]| {
        for step in 0..16 {
            let [a, b, c, d] = state;
            let word = u32::from_le_bytes(words[usize::from(word_at(step))]);
            let sum = a.wrapping_add(mix(b, c, d)).wrapping_add(word).wrapping_add(added);
            state = [d, sum.rotate_left(turns[usize::from(step % 4)]), b, c];
        }
    };
    round(|x, y, z| x & y | !x & z, |step| step, 0, [3, 7, 11, 19]);
    round(|x, y, z| x & y | x & z | y & z, |step| step % 4 * 4 + step / 4, 0x5a82_7999, [3, 5, 9, 13]);
    round(|x, y, z| x ^ y ^ z, |step| step.reverse_bits() >> 4, 0x6ed9_eba1, [3, 9, 11, 15]);
    std::array::from_fn(|index| before[index].wrapping_add(state[index]))
}

#[cfg(test)]
mod tests {
    #[test]
    fn digests_are_the_rfcs() {
        let hex = |text: &str| {
            super::md4(text.as_bytes()).map(|word| format!("{:08x}", word.swap_bytes())).concat()
        };
        assert_eq!(hex(""), "31d6cfe0d16ae931b73c59d7e0c089c0");
        assert_eq!(hex("abc"), "a448017aaf21d8525fc10ae87aa6729d");
        let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
        assert_eq!(hex(letters), "043f8582f241db351ce627e153e7f0e4");
        assert_eq!(hex(&"1234567890".repeat(8)), "e33b4ddc9c38f2199c3e7b164fcc0536");
    }

    #[test]
    fn the_digests_words_are_little_endian_and_xored() {
        assert_eq!(super::of(b"abc"), 0x7a01_48a4 ^ 0x52d8_21af ^ 0xe80a_c15f ^ 0x9d72_a67a);
    }
}
