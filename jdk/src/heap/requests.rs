//! Remembers which call made the builder include each resource.

use super::BootedHeap;
use ir::Constant;
use model::MethodId;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A live call of a watched method.
#[derive(Debug)]
pub struct Request {
    pub caller: MethodId,
    pub callee: MethodId,
    pub arguments: Vec<Option<Constant>>,
}

#[derive(Clone, Debug)]
pub struct ResourceCause {
    pub request: Arc<Request>,
    /// The call's resource is not known, and this one is among those that it could mean.
    pub is_guess: bool,
}

#[derive(Default)]
pub(super) struct Requests {
    /// What is being answered.
    current: Option<ResourceCause>,
    /// The first call that may ask for any resource.
    open: Option<Arc<Request>>,
    resources: FxHashMap<String, ResourceCause>,
}

impl Requests {
    pub fn start(&mut self, request: Request) {
        self.current = Some(ResourceCause { request: Arc::new(request), is_guess: false });
    }

    /// The current call may ask for any resource.
    pub fn note_open(&mut self) {
        self.open = self.open.take().or_else(|| Some(self.current.as_ref()?.request.clone()));
    }

    pub fn start_guessing(&mut self) {
        self.current = self.open.clone().map(|request| ResourceCause { request, is_guess: true });
    }

    pub fn note_resource(&mut self, path: &str) {
        if let Some(cause) = self.current.as_ref().filter(|_| !self.resources.contains_key(path)) {
            self.resources.insert(path.to_owned(), cause.clone());
        }
    }
}

impl BootedHeap<'_> {
    /// Why the image holds the resource, which is the application's or the JDK's.
    pub fn resource_cause(&self, path: &str) -> Option<&ResourceCause> {
        self.requests.resources.get(path)
    }
}
