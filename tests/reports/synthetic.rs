//! Writes a build report for an invented program of 100,000 methods to standard output, for the browser test.

use report::page::{
    Block, Class, ClassIndex, Flow, FlowGraph, Initialization, Item, ItemId, ItemKind, Link, Origin, Page,
};
use std::io::{self, BufWriter, Write};

const METHODS: usize = 100_000;
const CLASSES: usize = METHODS / 10;
const SATURATED_CALLS: usize = 2_000;
const METHODS_IN_A_BLOCK: usize = 64;
/// A class file may hold such a name.
const MARKUP: &str = "</script><img src=x onerror=alert(1)>";

fn main() -> io::Result<()> {
    let random = &mut fastrand::Rng::with_seed(1);
    let origin = |index| Origin { name: format!("library{index}.jar"), is_application: index % 2 == 0 };
    let mut page = Page {
        name: MARKUP.into(),
        file_bytes: 60_000_000,
        origins: (0..20).map(origin).collect(),
        classes: (0..CLASSES).map(class).collect(),
        items: (0..METHODS + SATURATED_CALLS).map(|id| item(id, random)).collect(),
        roots: vec![ItemId(0)],
        dynamic_sites: (0..200)
            .map(|id| report::page::DynamicSite {
                place: format!("{MARKUP}{id}"),
                bootstrap: MARKUP.into(),
                way: "late",
                reason: MARKUP.into(),
            })
            .collect(),
        ..Page::default()
    };
    for id in 1..page.items.len() {
        let caller = ItemId(random.usize(id.min(METHODS) / 2..id.min(METHODS)));
        page.items[caller.0].needs.push(ItemId(id));
        page.items[id].cause =
            Link { at: format!("Source.java:{id}"), ..Link::new("is called", Some(caller)) };
    }
    page.items[METHODS - 1].name = MARKUP.into();
    for block in Vec::from_iter(0..METHODS).chunks(METHODS_IN_A_BLOCK) {
        let graphs: Vec<_> = block.iter().map(|&id| (id, [flow_graph(random)])).collect();
        page.flow_blocks.push(Block::pack(&graphs));
    }
    let mut out = BufWriter::new(io::stdout());
    page.write(&mut out)?;
    out.flush()
}

fn class(index: usize) -> Class {
    let late = || Initialization::Run { reason: MARKUP.into(), initializer: None };
    Class {
        package: format!("org.example.part{}", index / 25),
        name: format!("Class{index}"),
        origin: index * 20 / CLASSES,
        instance: None,
        initialization: Some(if index.is_multiple_of(7) { late() } else { Initialization::Build }),
    }
}

fn item(id: usize, random: &mut fastrand::Rng) -> Item {
    let (name, class) = (format!("method{id}(String, int)"), ClassIndex(id / 10 % CLASSES));
    if id >= METHODS {
        let needs = (0..random.usize(20..200)).map(|_| ItemId(random.usize(..METHODS / 10) * 10)).collect();
        let sites = vec![Link { at: MARKUP.into(), ..Link::new("is called", Some(ItemId(0))) }];
        return Item { kind: ItemKind::Saturated, name, class, needs, sites, ..Item::default() };
    }
    // Most calls go to a few popular methods.
    let needs =
        (0..random.usize(..10)).map(|_| ItemId((random.f64().powi(8) * id as f64) as usize)).collect();
    let (bytes, flow_block) = (2f64.powf(3.0 + random.f64() * 8.0) as usize, Some(id / METHODS_IN_A_BLOCK));
    Item {
        name,
        class,
        bytes,
        needs,
        flow_block,
        cause: Link::new("is an entry point", None),
        ..Item::default()
    }
}

fn flow_graph(random: &mut fastrand::Rng) -> FlowGraph {
    let count = random.usize(5..50);
    let flow = |id: usize| Flow {
        kind: "filter",
        subject: if id == 0 { MARKUP.into() } else { String::new() },
        state: format!("{{org.example.Class{}}}", random.usize(..CLASSES)),
        enabled: true,
        uses: vec![random.usize(..count)],
        ..Flow::default()
    };
    FlowGraph { variant: "Original".into(), flows: (0..count).map(flow).collect() }
}
