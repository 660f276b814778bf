use abi::code_map::{Handler, Position, PositionIndex, Site, encode, find};
use abi::memory::{CodeOffset, ImageAddress};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MAPS: ImageAddress = ImageAddress(0x0900_0000);

fn sites() -> impl Strategy<Value = Vec<Site>> {
    let gap = prop_oneof![1..40u32, 1..1_000_000u32];
    let position = prop_oneof![0..3u32, any::<u32>()];
    let stack_map =
        prop_oneof![Just(0), prop_oneof![0..3u32, 0..1u32 << 24].prop_map(|words| MAPS.0 + 2 * words)];
    let site = (gap, position, stack_map, any::<Option<(u32, u32)>>());
    prop::collection::vec(site, 0..100).prop_map(|sites| {
        let mut offset = 0;
        let place = |(gap, position, stack_map, handler): (u32, u32, u32, Option<(u32, u32)>)| {
            offset += gap;
            Site {
                return_offset: CodeOffset(offset),
                position: PositionIndex(position),
                stack_map: ImageAddress(stack_map),
                handler: handler
                    .map(|(landing, frame_size)| Handler { landing: CodeOffset(landing), frame_size }),
            }
        };
        sites.into_iter().map(place).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn positions_are_read_as_they_were_written(
        fields in prop::collection::vec((0..1u32 << 29, any::<prop::sample::Index>(), any::<i32>(), any::<Option<u32>>()), 0..50),
    ) {
        let (mut bytes, mut written) = (Vec::new(), vec![(PositionIndex::default(), None)]);
        for (method, caller, line_offset, null_message) in fields {
            let (locks, bytecode_index) = (method % 16, null_message.map(|number| number as u16));
            let caller = caller.get(&written).0;
            let position = Position { method, caller, line_offset, null_message, locks, bytecode_index };
            let model = position.append_to(&mut bytes, None);
            let sibling = Position { line_offset: line_offset / 3, null_message: None, ..position };
            written.extend([(model, Some(position)), (sibling.append_to(&mut bytes, Some(model)), Some(sibling))]);
        }
        for (index, position) in written {
            prop_assert_eq!(Position::at(&bytes, index), position);
        }
    }

    #[test]
    fn finds_exactly_the_sites_that_were_encoded(sites in sites()) {
        let (index, bytes) = encode(&sites, MAPS);
        let near_sites = sites.iter().flat_map(|site| site.return_offset.0 - 1..=site.return_offset.0 + 1);
        for offset in near_sites.chain([0, u32::MAX]).map(CodeOffset) {
            let expected = sites.iter().copied().find(|site| site.return_offset == offset);
            prop_assert_eq!(find(&index, &bytes, MAPS, offset), expected);
        }
    }
}
