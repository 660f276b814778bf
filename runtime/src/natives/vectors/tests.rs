//! Each loop against its plain definition, with and without vectors.

use super::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn narrowing_stops_at_the_first_wide_character(units in vec(0..258u16, 0..200), has_vectors: bool) {
        let mut bytes = vec![0; units.len()];
        let count = narrow(&units, &mut bytes, !0xff, has_vectors);
        let expected: Vec<u8> = units.iter().map_while(|&unit| unit.try_into().ok()).collect();
        prop_assert_eq!(&bytes[..count], expected);
        prop_assert!(bytes[count..].iter().all(|&byte| byte == 0));
    }

    #[test]
    fn the_first_difference_is_found(left in vec(any::<u8>(), 0..200), changed in 0..250usize, has_vectors: bool) {
        let mut right = Vec::from_iter(left.iter().map(|&byte| u16::from(byte)));
        right.iter_mut().skip(changed).step_by(3).for_each(|unit| *unit ^= 0x100);
        prop_assert_eq!(first_difference(&left, &right, has_vectors), index_below(changed, left.len()));
    }

    #[test]
    fn the_first_run_is_found(text in vec(0..2u16, 0..300), run in vec(0..2u8, 1..10), has_vectors: bool) {
        let expected = text.windows(run.len()).position(|window| window.iter().copied().eq(run.iter().map(|&it| it.into())));
        prop_assert_eq!(find_run(&text, &run, has_vectors), expected);
    }

    #[test]
    fn the_hash_is_javas(elements in vec(any::<i8>(), 0..200), initial: i32) {
        let expected = elements.iter().fold(initial, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        prop_assert_eq!(vectorized!(|it| hash(&elements, initial, it)), expected);
    }

    #[test]
    fn decoding_stops_before_a_foreign_byte(
        groups in vec(any::<[u8; 3]>(), 1..60),
        damaged in 0..300usize,
        foreign in prop::sample::select(b"=\n@[`{:\x80\xc1".to_vec()),
        is_url: bool,
    ) {
        let (data, mut text, mut decoded) = (groups.concat(), vec![0; 4 * groups.len()], vec![7; 3 * groups.len()]);
        base64::encode(&data, &mut text, is_url);
        text.iter_mut().skip(damaged).take(1).for_each(|byte| *byte = foreign);
        let count = base64::decode(&text, &mut decoded, is_url);
        prop_assert_eq!(&decoded[..count], &data[..3 * groups.len().min(damaged / 4)]);
        prop_assert!(decoded[count..].iter().all(|&byte| byte == 7));
    }

    #[test]
    fn floats_sort_by_value(mut numbers in vec(any::<f32>(), 0..400)) {
        let mut bits = Vec::from_iter(numbers.iter().map(|number| number.to_bits() as i32));
        sort::sort(&mut bits, true);
        numbers.sort_by(f32::total_cmp);
        prop_assert_eq!(bits, Vec::from_iter(numbers.iter().map(|number| number.to_bits() as i32)));
    }
}
