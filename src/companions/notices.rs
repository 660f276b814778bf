//! The licences and notices that come with the code in an executable.

use std::path::Path;
use std::{fs, io};

use super::Contents;

/// Made by `scripts/notices.py`.
const RUNTIME: &str = include_str!("runtime-notices.txt");

const GLIBC: &str = "It is linked statically with the GNU C Library, which is under the GNU Lesser General Public\n\
    License, version 2.1 or later. Its source is at https://www.gnu.org/software/libc, and with the\n\
    distribution of the machine that built the executable.";

const NAMES: [&str; 5] = ["LICENSE", "LICENCE", "NOTICE", "COPYING", "COPYRIGHT"];

pub(super) fn text(contents: &Contents) -> io::Result<String> {
    let jdk = contents.jdk;
    let mut sections = vec![(
        format!("Notices for {}", contents.name),
        format!(
            "It contains code from these modules of OpenJDK {}: {}.\nThat code is under the GNU General Public \
             License, version 2, with the Classpath Exception.\nIts source is at https://github.com/openjdk, and with \
             the vendor of the JDK.",
            jdk.version,
            contents.modules.join(", ")
        ),
    )];
    let mut files = vec![jdk.home.join("NOTICE")];
    for module in &contents.modules {
        let listed = fs::read_dir(jdk.home.join("legal").join(module)).into_iter().flatten();
        let start = files.len();
        files.extend(listed.flatten().map(|file| file.path()));
        files[start..].sort();
    }
    for file in files.iter().filter(|file| file.is_file()) {
        let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
        // Each module has a copy of the licence.
        if sections.iter().all(|(_, other)| *other != text) {
            sections
                .push((format!("OpenJDK: {}", file.strip_prefix(&jdk.home).unwrap_or(file).display()), text));
        }
    }
    if sections.len() == 1 {
        sections[0].1 += "\nThis JDK has no legal folder: take the texts from its vendor.";
    }
    for &(entry, _) in &contents.jars {
        let (jar, texts) = (contents.jar_name(entry), contents.texts_in(entry, is_legal));
        if texts.is_empty() {
            sections.push((
                jar.clone(),
                "The jar has no licence or notice file: see its project's terms.".into(),
            ));
        }
        sections.extend(texts.into_iter().map(|(name, text)| (format!("{jar}: {name}"), text)));
    }
    sections.push(("jkiln's runtime".into(), RUNTIME.into()));
    sections.extend(contents.has_glibc.then(|| ("The C library".into(), GLIBC.into())));
    let rule = "=".repeat(80);
    Ok(sections
        .iter()
        .map(|(title, text)| format!("{rule}\n{title}\n{rule}\n\n{}\n\n", text.trim_end()))
        .collect())
}

fn is_legal(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let file = Path::new(&name).file_name().unwrap_or_default().to_string_lossy();
    let is_near_top = name.starts_with("META-INF/") || !name.contains('/');
    is_near_top && (NAMES.iter().any(|known| file.contains(known)) || name.contains("/LICENSES/"))
}
