//! Which way each `invokedynamic` and dynamic constant was linked.

use super::BootedHeap;
use frontend::Linking;
use ir::{Constants, Initialization};
use model::MethodId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    Offline,
    Evaluated,
    /// With what its bootstrap method does that must wait for the run.
    Late(String),
}

pub struct LinkedSite {
    pub method: MethodId,
    pub bci: u16,
    /// Zero if unknown.
    pub line: u16,
    /// The bootstrap method, with its class.
    pub bootstrap: String,
    pub way: Way,
    /// Its bootstrap method or twin is called, which only happens for live code.
    pub is_held: bool,
}

impl BootedHeap<'_> {
    /// Those of every parsed method, in no particular order. One that needs its bootstrap, and never runs, is left out.
    pub fn linked_sites(&self) -> Vec<LinkedSite> {
        let linked = |site: frontend::DynamicSite| {
            let way = match site.linking {
                Linking::Offline => Way::Offline,
                Linking::Twin(holder) | Linking::Bootstrap(holder) => match self.initialization(holder) {
                    Initialization::Undecided => return None,
                    Initialization::AtRunTime(_) => Way::Late(self.reason(holder).unwrap_or_default()),
                    Initialization::Done if site.linking == Linking::Twin(holder) => Way::Offline,
                    Initialization::Done => Way::Evaluated,
                },
            };
            let bootstrap = format!("{}.{}", site.bootstrap.0.replace('/', "."), site.bootstrap.1);
            Some(LinkedSite {
                method: site.method,
                bci: site.bci,
                line: site.line,
                bootstrap,
                way,
                is_held: site.linking != Linking::Offline,
            })
        };
        self.world.frontend.dynamic_sites().into_iter().filter_map(linked).collect()
    }
}
