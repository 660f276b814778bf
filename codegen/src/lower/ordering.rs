//! Java's memory model.
//!
//! x86 keeps stores in order, and loads too, so there it is nearly enough to keep Cranelift from moving anything. Arm
//! needs instructions that acquire and release, and a fence before another thread can find a new object.

use super::memory::thread_field;
use super::{Lowering, STORE_FENCE_LOCATION, Site};
use abi::platform::Cpu;
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData, types};
use ir::{Access, Node, Op, Order, Place, Type, Value};
use model::Flags;
use smallvec::SmallVec;

/// The fence for headers and final fields waits until something may be published, so that one serves several
/// objects and their constructors. It is never left to another block, except that the runtime's throw has its own.
#[derive(Default)]
pub(super) struct Publication {
    is_fence_due: bool,
    /// New objects that only this method can reach. Storing into them publishes nothing.
    private: SmallVec<[Value; 4]>,
    /// Found on demand.
    stores_final_field: Option<bool>,
}

impl Lowering<'_> {
    pub(super) fn is_weakly_ordered(&self) -> bool {
        self.level.cpu() == Cpu::Aarch64
    }

    pub(super) fn fence(&mut self, order: Order) {
        match (order, self.is_weakly_ordered()) {
            (Order::Plain, true) => self.publication.is_fence_due |= self.stores_final_field(),
            (_, true) => _ = self.ins().fence(),
            (Order::Plain | Order::Ordered, false) => _ = self.ins().sequence_point(),
            (Order::Volatile, false) => {
                // Any locked instruction is a full fence, and much cheaper than `mfence`.
                let (thread, zero) = (self.thread(), self.ins().iconst(types::I64, 0));
                let private = self.ins().iadd_imm_s(thread, i64::from(thread_field!(result)));
                self.ins().atomic_rmw(types::I64, MemFlagsData::trusted(), AtomicRmwOp::Add, private, zero);
            }
        }
    }

    /// If not, the objects of all inlined constructors have been optimized away.
    fn stores_final_field(&mut self) -> bool {
        let (graph, classes) = (self.graph, self.layout.classes());
        let is_final_store = |&value: &Value| {
            matches!(graph.nodes[value].op, Op::Memory(Place::Field(field), Access::Store(_))
                if classes.field(field).flags.contains(Flags::FINAL))
        };
        let mut nodes = self.flow.order.iter().flat_map(|&block| &graph.blocks[block].body);
        *self.publication.stores_final_field.get_or_insert_with(|| nodes.any(is_final_store))
    }

    /// Lowers a node, after the fence if that is due and the node may publish an object.
    pub(super) fn in_order(
        &mut self,
        site: Site,
        lower: impl FnOnce(&mut Self) -> Option<clif::Value>,
    ) -> Option<clif::Value> {
        if !self.is_weakly_ordered() {
            return lower(self);
        }
        if self.publication.is_fence_due && self.may_publish(site.node) {
            match site.node.op {
                Op::Memory(_, Access::Store(Order::Plain)) => self.publish(),
                // It releases what was stored before it, but not what is stored later.
                Op::Memory(..) => self.publication.private.clear(),
                _ => self.publish(),
            }
        }
        let result = lower(self);
        match site.node.op {
            Op::New(_) | Op::NewArray(_) | Op::NewArrayLike | Op::Clone => {
                self.publication.private.push(site.value);
                self.publication.is_fence_due = true;
            }
            Op::CallNative(_) if site.node.ty == Some(Type::Ref) => self.publication.is_fence_due = true,
            _ => {}
        }
        result
    }

    fn may_publish(&self, node: &Node) -> bool {
        let is_movable = |&value: &Value| {
            self.graph.nodes[value].ty == Some(Type::Ref) && self.graph.constant(value).is_none()
        };
        let is_shared = |holder: usize| !self.publication.private.contains(&node.args[holder]);
        match node.op {
            Op::Memory(_, Access::Load(_)) => false,
            Op::Memory(Place::Static(_), _) => node.args.last().is_some_and(is_movable),
            Op::Memory(..) => node.args.last().is_some_and(is_movable) && is_shared(0),
            Op::ArrayCopy => is_shared(2),
            Op::Call(_) | Op::CallVirtual { .. } | Op::CallAddress | Op::CallNative(_) => {
                node.args.iter().any(is_movable)
            }
            _ => false,
        }
    }

    /// Emits the fence, if it is due.
    pub(super) fn publish(&mut self) {
        self.publication.private.clear();
        if std::mem::take(&mut self.publication.is_fence_due) {
            self.builder.set_srcloc(clif::SourceLoc::new(STORE_FENCE_LOCATION));
            self.ins().fence();
            self.restore_location();
        }
    }
}
