//! The builder's side of `jkiln.resources.ResourceFolders`: the folders of the class path.

use super::catalog::sorted_hashes;
use super::{BootedHeap, Evaluator, invoke, string};
use crate::World;
use crate::names::STRING;
use ir::Constant;
use snapshot::Outcome;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const FOLDERS: &str = "jkiln/resources/ResourceFolders";

/// The class path's files, by folder.
pub(super) struct Tree {
    files: BTreeSet<String>,
    /// How many of the files in or below each folder have not been included.
    missing: BTreeMap<String, usize>,
}

/// The folders that lead to a path.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

impl Tree {
    fn new(world: &World) -> Tree {
        let classes = world.classes.application_class_names().into_iter().map(|name| name + ".class");
        let files: BTreeSet<_> = classes.chain(world.classes.resource_names()).collect();
        let mut missing = BTreeMap::new();
        for folder in files.iter().flat_map(|file| ancestors(file)) {
            *missing.entry(folder.into()).or_default() += 1;
        }
        Tree { files, missing }
    }

    /// Relative to the folder.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{folder}/");
        self.files.range(prefix.clone()..).map_while(move |file| file.strip_prefix(&prefix))
    }
}

pub(super) fn known(evaluator: &mut Evaluator) -> Outcome<Constant> {
    sorted_hashes(evaluator, Tree::new(evaluator.machine).missing.into_keys())
}

impl BootedHeap<'_> {
    /// For each path of the class path, once. A folder brings in its files, and a file may complete its folders.
    pub(super) fn note_included_path(&mut self, path: &str) {
        let world = self.world;
        let tree = self.tree.get_or_insert_with(|| Tree::new(world));
        if !tree.files.contains(path) {
            let folder = path.trim_end_matches('/');
            let files = tree.below(folder).filter(|file| !file.ends_with(".class"));
            let files: Vec<_> = files.map(|file| format!("{folder}/{file}")).collect();
            return files.iter().for_each(|file| self.include_resource(None, file));
        }
        for folder in ancestors(path) {
            let missing = tree.missing.get_mut(folder).expect("each file has been counted");
            *missing -= 1;
            if *missing == 0 {
                let names: BTreeSet<_> =
                    tree.below(folder).filter_map(|file| file.split('/').next()).collect();
                self.evaluator.evaluate(|evaluator| {
                    let names: Vec<_> = names.iter().map(|name| string(evaluator, name)).collect();
                    let args = [string(evaluator, folder), evaluator.array_of(world.class(STRING), &names)?];
                    invoke(evaluator, FOLDERS, "add", &args)
                });
            }
        }
    }
}
