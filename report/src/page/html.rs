//! Packs the page. All its data is JSON, gzipped and in Base64, so no name from a class file is ever markup.

use super::Page;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use std::io::{self, Write};

const SKELETON: &str = include_str!("../../assets/page.html");
const STYLE: &str = include_str!("../../assets/page.css");
const SCRIPTS: [&str; 7] = [
    include_str!("../../assets/model.js"),
    include_str!("../../assets/widgets.js"),
    include_str!("../../assets/treemap.js"),
    include_str!("../../assets/flows.js"),
    include_str!("../../assets/tables.js"),
    include_str!("../../assets/details.js"),
    include_str!("../../assets/main.js"),
];

pub struct Block(String);

impl Block {
    pub fn pack(data: &impl Serialize) -> Block {
        let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
        let json = serde_json::to_vec(data).expect("the page's types have no maps");
        let packed = packer.write_all(&json).and_then(|()| packer.finish());
        Block(BASE64_STANDARD.encode(packed.expect("writing to memory cannot fail")))
    }

    fn write(&self, id: &str, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, r#"<script type="application/gzip" id="{id}">{}</script>"#, self.0)
    }
}

impl Page {
    pub fn write(mut self, out: &mut impl Write) -> io::Result<()> {
        self.find_keepers();
        writeln!(out, "{}", SKELETON.replace("/* page.css */", STYLE))?;
        Block::pack(&self).write("data", out)?;
        writeln!(out, "<script>\n\"use strict\";\n{}</script>", SCRIPTS.join("\n"))?;
        // These come last, so that the page is in use while the browser still reads them.
        let mut blocks = self.flow_blocks.iter().enumerate();
        blocks.try_for_each(|(index, block)| block.write(&format!("flows-{index}"), out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::{Class, Item, Origin};

    const MARKUP: &str = "</script><img src=x onerror=alert(1)>&amp;\"'<!--\u{2028}\0";

    fn page_with(name: &str) -> String {
        let page = Page {
            name: name.into(),
            origins: vec![Origin { name: name.into(), is_application: true }],
            classes: vec![Class { package: name.into(), name: name.into(), ..Class::default() }],
            items: vec![Item { name: name.into(), ..Item::default() }],
            flow_blocks: vec![Block::pack(&name)],
            ..Page::default()
        };
        let mut html = Vec::new();
        page.write(&mut html).unwrap();
        String::from_utf8(html).unwrap()
    }

    /// The lines with data, and the others.
    fn split(html: &str) -> (Vec<&str>, Vec<&str>) {
        html.lines().partition(|line| line.starts_with(r#"<script type="application/gzip""#))
    }

    #[test]
    fn names_change_no_markup_and_come_back_whole() {
        let (plain, marked) = (page_with("plain"), page_with(MARKUP));
        let (blocks, markup) = split(&marked);
        assert_eq!(markup, split(&plain).1);
        let unpack = |line: &str| -> serde_json::Value {
            let packed = line.split_once('>').unwrap().1.strip_suffix("</script>").unwrap();
            let packed = BASE64_STANDARD.decode(packed).unwrap();
            serde_json::from_reader(flate2::read::GzDecoder::new(&packed[..])).unwrap()
        };
        for path in ["/name", "/origins/0/name", "/classes/0/package", "/classes/0/name", "/items/0/name"] {
            assert_eq!(unpack(blocks[0]).pointer(path).unwrap(), MARKUP);
        }
        assert_eq!(unpack(blocks[1]), MARKUP);
    }

    #[test]
    fn the_scripts_never_parse_text_as_markup() {
        for sink in ["innerHTML", "outerHTML", "insertAdjacentHTML", "document.write", "eval(", "</script"] {
            assert!(SCRIPTS.iter().all(|script| !script.contains(sink)), "a script has {sink}");
        }
    }
}
