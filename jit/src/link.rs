//! Readies compiled code for its place behind the executable's own.

use crate::catalog::Catalog;
use abi::code_map::{Handler, Site};
use abi::memory::{CodeOffset, ImageAddress};
use codegen::Code;

pub struct Linked {
    /// The code, and then its stack maps.
    pub bytes: Vec<u8>,
    /// In address order. Their stack maps are code offsets.
    pub sites: Vec<InstalledSite>,
}

pub struct InstalledSite {
    pub site: Site,
    /// The executable's sites that stand for its Java frames, innermost first.
    pub positions: Box<[CodeOffset]>,
}

/// How many bytes [`link`] gives.
pub fn linked_size(code: &Code) -> usize {
    code.bytes.len()
        + code.sites.iter().map(|site| size_of::<u16>() * (1 + site.stack_map.len())).sum::<usize>()
}

pub fn link(code: Code, catalog: &Catalog, start: CodeOffset) -> Linked {
    let Code { mut bytes, relocations, sites, frames, .. } = code;
    for relocation in relocations {
        let destination = catalog.destination(&relocation.target);
        relocation.patch(&mut bytes, i64::from(destination.0) - i64::from(start.0));
    }
    let install = |site: codegen::CallSite| {
        let stack_map = ImageAddress(start.0 + bytes.len() as u32);
        let words = std::iter::once(site.stack_map.len() as u16).chain(site.stack_map);
        bytes.extend(words.flat_map(u16::to_le_bytes));
        let handler = site
            .handler
            .map(|it| Handler { landing: CodeOffset(start.0 + it.offset), frame_size: it.frame_size });
        let inlined = std::iter::successors(site.frame, |&frame| frames[frame].caller);
        InstalledSite {
            site: Site {
                return_offset: CodeOffset(start.0 + site.return_offset),
                stack_map,
                handler,
                ..Site::default()
            },
            positions: inlined.filter_map(|frame| catalog.position(&frames[frame])).collect(),
        }
    };
    let sites = sites.into_iter().map(install).collect();
    Linked { bytes, sites }
}
