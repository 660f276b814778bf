//! The profiles that guide a build: those that `--pgo` names, and the typical one of the JDK.

use crate::options::Options;
use model::{Classes, MethodId};
use optimize::Level;
use profile::Profile;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// `scripts/typical-profile.py` records it.
const TYPICAL: &str = include_str!("typical.iprof");
/// Fifty times what the largest programs write.
const MAX_MIB: u64 = 1024;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "cannot read the profile {0}\n  cause: {1}\n  \
         fix: name one that a run of an executable built with --pgo-instrument has written"
    )]
    Unreadable(PathBuf, std::io::Error),
    #[error(
        "cannot use the profile {0}\n  cause: {1}\n  \
         fix: build with --pgo-instrument, and run that executable to record a new one"
    )]
    Unfit(PathBuf, String),
    #[error("cannot use --pgo\n  cause: {0}\n  fix: leave out one of the two")]
    Conflict(&'static str),
}

#[derive(Default)]
pub struct Recorded {
    pub profile: Option<Arc<Profile>>,
    /// For each file, the methods outside the JDK that ran.
    ran: Vec<(PathBuf, BTreeSet<String>)>,
}

pub fn typical() -> Arc<Profile> {
    let mut profile = Profile::default();
    profile.add(TYPICAL).expect("the typical profile is whole");
    Arc::new(profile)
}

impl Recorded {
    pub fn read(options: &Options) -> Result<Recorded, Error> {
        let code = &options.code;
        match code.level {
            _ if code.profiles.is_empty() => return Ok(Recorded::default()),
            _ if code.instruments => {
                return Err(Error::Conflict("--pgo-instrument records a profile, and uses none"));
            }
            Level::None | Level::Quick => {
                return Err(Error::Conflict("-O0 and -Ob leave out the optimizer, which it guides"));
            }
            Level::Size | Level::Full => {}
        }
        let (mut profile, mut ran) = (Profile::default(), Vec::new());
        for path in &code.profiles {
            let bytes = read_bounded(path)?;
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            let methods =
                profile.add(&text).map_err(|fault| Error::Unfit(path.clone(), fault.to_string()))?;
            ran.push((path.clone(), methods.into_iter().map(String::from).collect()));
        }
        Ok(Recorded { profile: Some(Arc::new(profile)), ran })
    }

    /// Each file must know something of this program. Many programs have a `Main.main`, so that proves nothing.
    pub fn check(&self, methods: &[MethodId], classes: &dyn Classes) -> Result<(), Error> {
        let is_own = |&&method: &&MethodId| !classes.class(classes.method(method).class).is_jdk();
        let name = |&method| abi::profile::word(&classes.describe_method(method));
        let own: BTreeSet<_> =
            methods.iter().filter(|it| !self.ran.is_empty() && is_own(it)).map(name).collect();
        for (path, ran) in &self.ran {
            let is_telling = |name: &&String| !name.contains(".main(");
            let fits = match ran.iter().any(|it| is_telling(&it)) && own.iter().any(|it| is_telling(&it)) {
                true => ran.intersection(&own).any(|it| is_telling(&it)),
                false => !ran.is_disjoint(&own),
            };
            if let Some(example) = ran.iter().find(|it| !own.contains(*it)).filter(|_| !fits) {
                let cause =
                    format!("it is that of another program: this one lacks its methods, such as {example}");
                return Err(Error::Unfit(path.clone(), cause));
            }
        }
        Ok(())
    }
}

fn read_bounded(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |cause| Error::Unreadable(path.into(), cause);
    let (file, mut bytes) = (std::fs::File::open(path).map_err(unreadable)?, Vec::new());
    if file.metadata().map_err(unreadable)?.len() > MAX_MIB << 20 {
        return Err(Error::Unfit(path.into(), format!("it is larger than {MAX_MIB} MiB")));
    }
    file.take(MAX_MIB << 20).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}
