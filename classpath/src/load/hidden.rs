//! The classes that `Lookup.defineHiddenClass` defines while the builder evaluates a program.

use std::sync::Arc;

use model::{ClassId, Classes, Hints};

use super::{Draft, Found};
use crate::class_path::lock;
use crate::file::ClassFile;
use crate::source::Bytes;
use crate::{ClassPath, LinkError};

impl ClassPath {
    /// `number` tells it from other classes of its name. It gets the origin of `neighbour`, and as a nestmate its rights.
    pub fn define_hidden(
        &self,
        bytes: Vec<u8>,
        number: usize,
        neighbour: ClassId,
        is_nestmate: bool,
    ) -> Result<ClassId, LinkError> {
        let mut file = ClassFile::parse(Bytes::Owned(bytes))?;
        file.check_format()?;
        let declared = file.name()?.to_owned();
        let name = format!("{declared}.{number:#018x}");
        file.pool.rewrite(|text| (text == declared).then(|| name.clone()));

        let origin = self.class(neighbour).origin.clone();
        let found = Found { file: Arc::new(file), origin, is_support: false };
        let mut draft = Draft::of_file(&found)?;
        let interfaces = found.file.interfaces()?.into_iter().map(|name| self.load(name));
        draft.class.interfaces = interfaces.collect::<Result<_, _>>()?;
        draft.class.superclass = found.file.superclass()?.map(|name| self.load(name)).transpose()?;
        self.check_derivation(&draft)?;
        draft.host = is_nestmate.then(|| self.data(neighbour).host.unwrap_or(neighbour));
        draft.class.hints |= Hints::HIDDEN;
        draft.methods.iter_mut().for_each(|data| data.method.hints |= Hints::HIDDEN);

        let class = self.register(draft, &lock(&self.registration));
        // Its own code finds it so. No program can spell that name, which has a dot.
        self.by_name.insert(name.into(), Ok(class));
        Ok(class)
    }
}
