//! A source map covers its code, and asking for one changes nothing else.

use crate::world::World;
use codegen::{Compiler, Workspace};
use ir::Graph;

pub fn check(mut compiler: Compiler, graph: &Graph, world: &World) {
    let workspace = &mut Workspace::default();
    let plain = compiler.compile(graph, world, workspace).unwrap();
    compiler.maps_source = true;
    let mut mapped = compiler.compile(graph, world, workspace).unwrap();
    let map = mapped.source_map.take().unwrap();
    assert_eq!(format!("{mapped:?}"), format!("{plain:?}"));

    let offsets: Vec<_> =
        map.spans.iter().map(|&(offset, _)| offset as usize).chain([plain.bytes.len()]).collect();
    assert!(offsets[0] == 0 && offsets.is_sorted_by(|a, b| a < b), "{offsets:?}");
    const RETURN: u8 = 0xc3;
    assert!(map.epilogue.is_none_or(|epilogue| plain.bytes[epilogue.end as usize - 1] == RETURN));
}
