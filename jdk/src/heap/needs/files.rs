//! The JDK's resources, its bundles and the files of its home.

use crate::heap::inference::Sort;
use crate::heap::{BootedHeap, Evaluator, invoke, string};
use ir::Constant;
use snapshot::Outcome;

/// A field of `jkiln.data.Tables`.
pub(in crate::heap) fn table(evaluator: &mut Evaluator, name: &str) -> Outcome<Constant> {
    let table = Constant::Object(evaluator.heap.new_bytes(&evaluator.machine.tables.table(name)));
    let is_by_locale = !matches!(name, "languageTags" | "numberSymbols" | "combiningClasses");
    if is_by_locale && evaluator.machine.launch.settings.languages.is_some() {
        return invoke(evaluator, "jkiln/data/BundleArchive", "narrow", &[table]);
    }
    Ok(table)
}

impl BootedHeap<'_> {
    pub(super) fn include_files(&mut self, module: &str, part: &str) {
        for path in self.jdk_paths(|path| path.starts_with(part) || path.ends_with(part)) {
            self.include_resource(Some(module), &path);
        }
    }

    pub(super) fn include_bundles(&mut self, module: &str, prefix: &str) {
        self.include_files_of_bundles(module, prefix);
        self.name_classes_under(prefix);
    }

    pub(super) fn name_classes_under(&mut self, pattern: &str) {
        self.classes_under(pattern).iter().for_each(|class| self.name_provider(class));
    }

    pub(super) fn name_fields_under(&mut self, pattern: &str, field: &str) {
        let world = self.world;
        for class in self.classes_under(pattern).iter().filter_map(|name| world.class_named(name)) {
            world.knowledge().inference.look_up(world, class, Sort::Field, Some(field));
        }
    }

    fn classes_under(&mut self, pattern: &str) -> Vec<String> {
        let (prefix, suffix) = pattern.split_once('*').unwrap_or((pattern, ""));
        let paths = self.jdk_paths(|path| path.starts_with(prefix) && path.ends_with(suffix));
        paths.iter().filter_map(|path| Some(path.strip_suffix(".class")?.replace('/', "."))).collect()
    }

    pub(super) fn include_home_file(&mut self, name: &str) {
        let mut content = self.world.tables.home_file(name);
        if name.starts_with("conf/") {
            content = without_comments(&content);
        } else if let ("lib/tzdb.dat", Some(zones)) = (name, &self.world.launch.settings.time_zones) {
            content = super::zones::narrow(&content, zones).unwrap_or(content);
        }
        let args = [string(&self.evaluator, name), Constant::Object(self.evaluator.heap.new_bytes(&content))];
        self.evaluator.evaluate(|evaluator| invoke(evaluator, "jkiln/data/HomeFiles", "add", &args));
    }

    fn include_files_of_bundles(&mut self, module: &str, prefix: &str) {
        for path in self.jdk_paths(|path| path.starts_with(prefix) && path.ends_with(".properties")) {
            self.include_resource(Some(module), &path);
        }
    }

    fn jdk_paths(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        if self.needs.jdk_paths.is_empty() {
            self.needs.jdk_paths = self.world.classes.jdk_paths().collect();
        }
        self.needs.jdk_paths.iter().filter(|path| is_wanted(path)).cloned().collect()
    }
}

/// The JDK's property files are nearly all comments, which every run would otherwise read.
fn without_comments(properties: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut is_continued = false;
    for line in properties.split_inclusive(|&byte| byte == b'\n') {
        if is_continued || !matches!(line.trim_ascii_start().first(), None | Some(b'#' | b'!')) {
            kept.extend_from_slice(line);
            let text = line.iter().rev().skip_while(|byte| b"\r\n".contains(byte));
            is_continued = text.take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn keeps_what_only_looks_like_a_comment() {
        let file = b"# one \\\na=1,\\\r\n  #2\n\n  ! two\nb=\\\\\n#three\nc=3";
        assert_eq!(without_comments(file), b"a=1,\\\r\n  #2\nb=\\\\\nc=3");
    }
}
