//! Decimal digits, eight to a word. Large inputs and outputs are millions of integers, which would otherwise take
//! longer to read and print than to solve.

const ONES: u64 = u64::MAX / 255;
const ZEROS: u64 = ONES * b'0' as u64;
const WORD: u64 = 100_000_000;

/// The number that eight digits stand for, the first in the lowest byte.
#[inline(always)]
fn value(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The inverse of `value`.
#[inline(always)]
fn digits(value: u64) -> u64 {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

/// The integer of up to 15 digits that starts the text, and its length, if white space follows.
#[inline(always)]
pub fn leading_int(text: &[u8; 17]) -> Option<(i64, usize)> {
    let negative = text[0] == b'-';
    let bytes: [u8; 16] = if negative { text[1..].try_into() } else { text[..16].try_into() }.ok()?;
    let both = u128::from_le_bytes(bytes) ^ (u128::from(ZEROS) << 64 | u128::from(ZEROS));
    // A carry out of a byte that is no digit spoils only the bytes after it.
    let others = |word: u64| u128::from((word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80));
    let count = (others((both >> 64) as u64) << 64 | others(both as u64)).trailing_zeros() as usize / 8;
    if count == 0 || !bytes.get(count)?.is_ascii_whitespace() {
        return None;
    }
    let aligned = both << (128 - 8 * count);
    let size = (value(aligned as u64) * WORD + value((aligned >> 64) as u64)) as i64;
    Some((if negative { -size } else { size }, count + usize::from(negative)))
}

#[inline(always)]
pub fn push_int(value: i64, text: &mut Vec<u8>) {
    text.reserve(32);
    let (size, start, mut len) = (value.unsigned_abs(), text.len(), usize::from(value < 0));
    let room = text.spare_capacity_mut().as_mut_ptr().cast::<u8>();
    // SAFETY: there is room for 32 bytes, and a sign and three words take 25.
    unsafe { room.write(b'-') };
    let mut put = |digits: u64, skipped: u32| {
        // SAFETY: as above.
        unsafe { room.add(len).cast::<[u8; 8]>().write(((digits | ZEROS) >> (8 * skipped)).to_le_bytes()) };
        len += 8 - skipped as usize;
    };
    let words = 1 + usize::from(size >= WORD) + usize::from(size >= WORD * WORD);
    let first = match words {
        1 => size,
        2 => size / WORD,
        _ => size / (WORD * WORD),
    };
    // Residues of a 30-bit modulus, which most long outputs are, have just a digit or two here.
    let first = if first < 100 { ((first / 10) | (first % 10) << 8) << 48 } else { digits(first) };
    put(first, (first | 1 << 56).trailing_zeros() / 8);
    if words == 3 {
        put(digits(size / WORD % WORD), 0);
    }
    if words > 1 {
        put(digits(size % WORD), 0);
    }
    // SAFETY: every byte up to there has been written.
    unsafe { text.set_len(start + len) };
}

/// Appends the integers within `bounds` that follow `position`, up to `most` in all, and gives the position after them.
/// It may stop anywhere, and does at anything unusual. Finding the ends of 64 bytes' values first lets them overlap.
#[cfg(target_arch = "x86_64")]
pub fn push_ints(text: &[u8], mut position: usize, bounds: [i64; 2], most: usize, items: &mut Vec<i64>) -> usize {
    use std::arch::x86_64::*;
    const KEPT: [[u8; 16]; 2] = [[0; 16], [15; 16]];
    while let Some(window) = text.get(position.wrapping_sub(16)..position + 64).filter(|_| items.len() + 32 <= most) {
        // SAFETY: every x86-64 processor has these instructions, and each load is of 16 bytes inside its array.
        unsafe {
            let load = |bytes: &[u8]| _mm_loadu_si128(bytes[..16].as_ptr().cast());
            let (mut digits, mut spaces, mut signs) = (0u64, 0u64, 0u64);
            for place in (0..64).step_by(16) {
                let bytes = load(&window[16 + place..]);
                let is = |byte: u8| _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8));
                let bits = |lanes| (_mm_movemask_epi8(lanes) as u64) << place;
                digits |= bits(_mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(0x50)), _mm_set1_epi8(-118)));
                spaces |= bits(_mm_or_si128(_mm_or_si128(is(b' '), is(b'\n')), _mm_or_si128(is(b'\r'), is(b'\t'))));
                signs |= bits(is(b'-'));
            }
            let (mut starts, mut ends) = (!spaces & (spaces << 1 | 1), spaces & !spaces << 1);
            if ends == 0 || digits | spaces | signs & starts != u64::MAX {
                break;
            }
            let first = position;
            while ends != 0 {
                let (start, end) = (starts.trailing_zeros() as usize, ends.trailing_zeros() as usize);
                let sign = (signs >> start & 1) as usize;
                let len = end - start - sign;
                if !(1..=16).contains(&len) {
                    return position;
                }
                let ones =
                    _mm_and_si128(load(&window[end..]), _mm_loadu_si128(KEPT.as_ptr().cast::<u8>().add(len).cast()));
                let pairs = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
                let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
                let eights =
                    _mm_cvtsi128_si64(_mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10_000)));
                let value = (((eights & 0xffff_ffff) * WORD as i64 + (eights >> 32)) ^ -(sign as i64)) + sign as i64;
                if value < bounds[0] || value > bounds[1] {
                    return position;
                }
                items.push(value);
                (position, starts, ends) = (first + end, starts & (starts - 1), ends & (ends - 1));
            }
        }
    }
    position
}

#[cfg(not(target_arch = "x86_64"))]
pub fn push_ints(_: &[u8], position: usize, _: [i64; 2], _: usize, _: &mut Vec<i64>) -> usize {
    position
}
