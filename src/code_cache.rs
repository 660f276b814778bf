//! Keeps a program's machine code from one build to the next.

use abi::platform::CpuLevel;
use cache::{Cache, Name, Pack};
use std::borrow::Cow;

/// A hash of the code generator's sources, and of the versions of its libraries.
const GENERATOR: &str = env!("CODE_GENERATOR_HASH");

pub struct CodeCache<'a> {
    pack: Pack,
    home: Option<(&'a Cache, Name)>,
}

impl CodeCache<'_> {
    /// Without a cache, it still spares this build from compiling the same input twice.
    pub fn open<'a>(
        cache: Option<&'a Cache>,
        main_class: &str,
        level: CpuLevel,
        goal: codegen::Goal,
        maps_source: bool,
    ) -> CodeCache<'a> {
        let _span = tracing::info_span!("read cache").entered();
        // Code that was not verified must not stand in for code that is to be.
        let verifies = std::env::var_os("JKILN_VERIFY").is_some();
        let home = cache.map(|cache| {
            (cache, Name::new("code", (GENERATOR, main_class, level, goal, maps_source, verifies)))
        });
        CodeCache {
            pack: home.as_ref().map(|(cache, name)| Pack::open(cache, name)).unwrap_or_default(),
            home,
        }
    }

    /// How many inputs Cranelift has had to compile.
    pub fn misses(&self) -> usize {
        self.pack.additions()
    }

    pub fn save(self) {
        let _span = tracing::info_span!("write cache").entered();
        if let Some((cache, name)) = self.home {
            self.pack.save(cache, &name);
        }
    }
}

impl codegen::Memo for CodeCache<'_> {
    fn get(&self, key: u128) -> Option<Cow<'_, [u8]>> {
        self.pack.get(key)
    }

    fn put(&self, key: u128, bytes: Vec<u8>) {
        self.pack.put(key, bytes);
    }
}
