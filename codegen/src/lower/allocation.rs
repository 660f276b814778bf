//! Allocation: a pointer bump in the thread's buffer, or else a call of the runtime.

use super::calls::Callee;
use super::memory::{Region, thread_field};
use super::{Lowering, Site};
use abi::memory::OBJECT_ALIGNMENT;
use abi::object::{self, HUB_OFFSET, LENGTH_OFFSET};
use abi::symbols::{ALLOCATE_ARRAY, ALLOCATE_INSTANCE, ARRAY_COPY, CLONE};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use ir::{Access, Constant, Node, Op, Order, Place, Value};
use model::{ClassId, Kind};

impl<'a> Lowering<'a> {
    pub(super) fn calls_allocator(&self) -> bool {
        self.flow.calls_allocator(self.position.0)
    }

    pub(super) fn new_instance(&mut self, site: Site<'a>, class: ClassId) -> clif::Value {
        let hub = self.address(self.layout.hub(class));
        self.fresh = Some(site.value);
        if self.calls_allocator() {
            return self.call_allocator(site, ALLOCATE_INSTANCE, &[hub]);
        }
        let size = self.layout.instance_size(class);
        let size = self.ins().iconst(types::I64, i64::from(size));
        self.bump(site, size, hub, None)
    }

    /// Whether `node` stores zero in a field that the nodes just `before` it have allocated, and left as zero.
    pub(super) fn zeroes_new_field(&self, node: &Node, before: &[Value]) -> bool {
        const SEARCHED: usize = 24;
        let Op::Memory(place @ Place::Field(_), Access::Store(Order::Plain)) = node.op else { return false };
        let keeps_field = |&&earlier: &&Value| match self.graph.nodes[earlier].op {
            Op::Memory(other @ Place::Field(_), Access::Load(Order::Plain) | Access::Store(Order::Plain)) => {
                other != place
            }
            ref op => op.is_pure() || matches!(op, Op::Check(_)),
        };
        self.graph.constant(node.args[1]).is_some_and(Constant::is_zero)
            && matches!(self.graph.nodes[node.args[0]].op, Op::New(_))
            && before.iter().rev().take(SEARCHED).find(|earlier| !keeps_field(earlier)) == Some(&node.args[0])
    }

    pub(super) fn new_array(&mut self, site: Site<'a>, class: ClassId) -> clif::Value {
        let hub = self.address(self.layout.hub(class));
        let length = self.value(site.node.args[0]);
        self.allocate_array(site, hub, length, Some(class))
    }

    pub(super) fn new_array_like(&mut self, site: Site<'a>) -> clif::Value {
        let [model, length] = [0, 1].map(|index| self.value(site.node.args[index]));
        let hub = self.hub_of(model);
        self.allocate_array(site, hub, length, self.graph.nodes[site.node.args[0]].stamp.class)
    }

    pub(super) fn clone_object(&mut self, site: Site<'a>) -> clif::Value {
        let original = self.value(site.node.args[0]);
        let class = self.graph.nodes[site.node.args[0]].stamp.class;
        let element = class.and_then(|class| self.layout.classes().class(class).element());
        let slow = |this: &mut Self| this.call_allocator(site, CLONE, &[original]);
        let Some(element) = element.filter(|_| !self.calls_allocator()) else { return slow(self) };
        let (hub, length) = (self.hub_of(original), self.length(site.node.args[0]));
        let wide_length = self.ins().uextend(types::I64, length);
        let size = self.array_size(element, wide_length);
        let fill = |this: &mut Self, copy| {
            let start = this.ins().iconst(types::I32, 0);
            this.call_c(ARRAY_COPY.into(), &[original, start, copy, start, length], Some(types::I32));
        };
        self.bump_or(site, size, (hub, Some(wide_length)), fill, slow)
    }

    /// `supertype` tells the size of the elements, if it is an array class.
    fn allocate_array(
        &mut self,
        site: Site<'a>,
        hub: clif::Value,
        length: clif::Value,
        supertype: Option<ClassId>,
    ) -> clif::Value {
        let length = self.ins().uextend(types::I64, length);
        let element = supertype.and_then(|class| self.layout.classes().class(class).element());
        match element {
            Some(element) if !self.calls_allocator() => {
                let size = self.array_size(element, length);
                self.bump(site, size, hub, Some(length))
            }
            _ => self.call_allocator(site, ALLOCATE_ARRAY, &[hub, length]),
        }
    }

    /// In 64 bits, where neither this nor its sum with an address can overflow.
    fn array_size(&mut self, element: Kind, length: clif::Value) -> clif::Value {
        let mask = OBJECT_ALIGNMENT as i64 - 1;
        let elements = self.ins().ishl_imm_u(length, i64::from(element.shift()));
        let padded = self.ins().iadd_imm_u(elements, i64::from(object::elements_offset(element)) + mask);
        self.ins().band_imm_s(padded, !mask)
    }

    fn bump(
        &mut self,
        site: Site<'a>,
        size: clif::Value,
        hub: clif::Value,
        length: Option<clif::Value>,
    ) -> clif::Value {
        let slow = |this: &mut Self| match length {
            Some(length) => this.call_allocator(site, ALLOCATE_ARRAY, &[hub, length]),
            None => this.call_allocator(site, ALLOCATE_INSTANCE, &[hub]),
        };
        self.bump_or(site, size, (hub, length), |_, _| {}, slow)
    }

    /// An object from the buffer gets its header, and is then passed to `fill`, which has no safepoint.
    fn bump_or(
        &mut self,
        site: Site<'a>,
        size: clif::Value,
        (hub, length): (clif::Value, Option<clif::Value>),
        fill: impl FnOnce(&mut Self, clif::Value),
        slow: impl FnOnce(&mut Self) -> clif::Value,
    ) -> clif::Value {
        let (thread, in_thread) = (self.thread(), self.flags(Region::Thread));
        let object = self.ins().load(types::I64, in_thread, thread, thread_field!(allocation_top));
        let top = self.ins().iadd(object, size);
        let end = self.ins().load(types::I64, in_thread, thread, thread_field!(allocation_end));
        let is_full = self.ins().icmp(IntCC::UnsignedGreaterThan, top, end);
        let fast = |this: &mut Self| {
            this.ins().store(in_thread, top, thread, thread_field!(allocation_top));
            let in_header = this.flags(Region::Headers);
            for (word, offset) in [(Some(hub), HUB_OFFSET), (length, LENGTH_OFFSET)] {
                if let Some(word) = word {
                    let word = this.low_word(word);
                    this.ins().store(in_header, word, object, offset as i32);
                }
            }
            fill(this, object);
            Some(object)
        };
        self.with_slow_path(site, is_full, fast, |this| Some(slow(this))).expect("both paths give an object")
    }

    fn call_allocator(&mut self, site: Site<'a>, stub: &'static str, args: &[clif::Value]) -> clif::Value {
        self.call(site, Callee::stub(stub), args, None);
        self.load_from_thread(types::I64, thread_field!(result))
    }
}
