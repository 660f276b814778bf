//! A record of how each `invokedynamic` and dynamic constant was linked, for reports.

use super::Bootstrap;
use model::{ClassId, MethodId};

/// What is known about it once its method is parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    /// The frontend has replaced it with code.
    Offline,
    /// Offline too, if this class is initialized at build time; late if not.
    Twin(ClassId),
    /// Evaluated, if this class is initialized at build time; late if not.
    Bootstrap(ClassId),
}

#[derive(Clone, Debug)]
pub struct DynamicSite {
    pub method: MethodId,
    pub bci: u16,
    /// Zero if unknown. It is looked up only when the sites are asked for.
    pub line: u16,
    /// The internal name of the bootstrap method's class, and its own.
    pub bootstrap: (Box<str>, Box<str>),
    pub linking: Linking,
}

impl Bootstrap<'_> {
    pub(super) fn record(&self, linking: Linking) {
        let site = DynamicSite {
            method: self.site.method,
            bci: self.site.bci,
            line: 0,
            bootstrap: (self.method.class.into(), self.method.name.into()),
            linking,
        };
        self.site.frontend.generated.sites.insert((site.method, site.bci), site);
    }
}
