//! Calls through method handles and variable handles.
//!
//! `call_site` is the code for any `MethodHandle`. A constant one is a tree of combinators in the build-time heap, which
//! `lowering` turns into plain code before the analysis, with the help of `conversions` and `control`.

mod call_site;
mod control;
mod conversions;
mod lowering;
mod var_handles;

use crate::World;
use classpath::MemberRef;
use model::MethodId;

const HANDLE: &str = "java/lang/invoke/MethodHandle";
const VAR_HANDLE: &str = "java/lang/invoke/VarHandle";

impl World<'_> {
    /// A signature-polymorphic method, with the descriptor of a call site.
    fn polymorphic(&self, class: &str, name: &str, descriptor: &str) -> MethodId {
        let member = MemberRef { class, name, descriptor, is_interface: false };
        let trusted = self.method(HANDLE, "type");
        self.classes.resolve_method(trusted, &member).expect("any descriptor resolves")
    }
}
