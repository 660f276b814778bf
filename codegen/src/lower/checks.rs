//! Checks and type tests.

use super::memory::Region;
use super::{Lowering, Site};
use crate::InstanceTest;
use crate::needs::exact_component;
use crate::non_null::NonNull;
use abi::hub::{Hub, slot_offset};
use abi::memory::ImageAddress;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, types};
use ir::{Check, Condition, Constant, Node, Value};
use model::ClassId;
use std::mem::offset_of;

impl<'a> Lowering<'a> {
    pub(super) fn check(&mut self, site: Site<'a>, check: Check) {
        let args = self.arguments(&site.node.args);
        let (holds, reported) = match check {
            Check::NotNull | Check::NotZero => (args[0], &[][..]),
            Check::Bounds => (self.ins().icmp(IntCC::UnsignedLessThan, args[0], args[1]), &args[..]),
            Check::ArraySize => {
                (self.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, args[0], 0), &args[..])
            }
            Check::Cast(class) => {
                return self.unless_null(site.node.args[0], |this| {
                    let passes = this.passes(args[0], this.layout.instance_test(class));
                    this.require(site, passes, check.helper(), &args);
                });
            }
            Check::Store => return self.check_store(site, [args[0], args[1]]),
        };
        self.require(site, holds, check.helper(), reported);
    }

    fn check_store(&mut self, site: Site<'a>, [array, element]: [clif::Value; 2]) {
        let (exact, joined) = (
            exact_component(self.graph, self.layout.classes(), site.node.args[0]),
            self.new_block(self.is_cold),
        );
        if let Some(hub) = self.declared_array_hub(site.node).filter(|_| exact.is_none()) {
            let (is_declared, other) = (self.passes(array, InstanceTest::Exact(hub)), self.new_block(true));
            self.ins().brif(is_declared, joined, &[], other, &[]);
            self.enter(other);
        }
        self.unless_null(site.node.args[1], |this| {
            let passes = match exact {
                Some(component) => this.passes(element, this.layout.instance_test(component)),
                None => {
                    let (array, element) = (this.hub_of(array), this.hub_of(element));
                    let component = this.load_from_hub(array, offset_of!(Hub, component));
                    this.is_subhub(element, component)
                }
            };
            this.require(site, passes, Check::Store.helper(), &[element]);
        });
        self.ins().jump(joined, &[]);
        self.enter(joined);
    }

    /// Most arrays are of just their declared class. This gives that, if it accepts what is to be stored.
    fn declared_array_hub(&self, store_check: &Node) -> Option<ImageAddress> {
        let classes = self.layout.classes();
        let [array, element] = [0, 1].map(|index| self.graph.nodes[store_check.args[index]].stamp.class);
        let object = classes.find_class("java/lang/Object")?;
        let array = array
            .filter(|&it| classes.class(it).component().is_some())
            .or_else(|| classes.find_class("[Ljava/lang/Object;"))?;
        self.layout.hub_if_any(array).filter(|_| {
            classes
                .class(array)
                .component()
                .is_some_and(|it| classes.is_subtype(element.unwrap_or(object), it))
        })
    }

    /// Compares the hubs of two classes, if they are known without loading the classes.
    pub(super) fn compare_classes(
        &mut self,
        condition: Condition,
        classes: [Value; 2],
    ) -> Option<clif::Value> {
        let first = *self.hubs.get(&classes[0])?;
        let second = match self.graph.constant(classes[1]) {
            Some(Constant::Class(class)) => self.immediate(types::I32, self.layout.hub_if_any(class)?.0),
            _ => *self.hubs.get(&classes[1])?,
        };
        let holds = self.test(condition, first, second);
        Some(self.ins().uextend(types::I32, holds))
    }

    /// Loads the object's hub for [`Self::compare_classes`]. Cranelift drops what is not used.
    pub(super) fn note_hub(&mut self, class: Value, object: Value) {
        let object = self.value(object);
        let hub = self.hub_word(object);
        self.hubs.insert(class, hub);
    }

    pub(super) fn instance_of(&mut self, object: Value, class: ClassId) -> clif::Value {
        let (reference, test) = (self.value(object), self.layout.instance_test(class));
        let passes = match test {
            InstanceTest::Always => self.ins().icmp_imm_u(IntCC::NotEqual, reference, 0),
            _ if test == InstanceTest::Never || !self.may_be_null(object) => self.passes(reference, test),
            _ => {
                let (testing, joined) = (self.new_block(self.is_cold), self.new_block(self.is_cold));
                let result = self.builder.append_block_param(joined, types::I8);
                let no = self.ins().iconst(types::I8, 0);
                self.ins().brif(reference, testing, &[], joined, &[BlockArg::Value(no)]);
                self.enter(testing);
                let passes = self.passes(reference, test);
                self.ins().jump(joined, &[BlockArg::Value(passes)]);
                self.enter(joined);
                result
            }
        };
        self.ins().uextend(types::I32, passes)
    }

    /// Ends the block.
    pub(super) fn branch_on_instance(
        &mut self,
        object: Value,
        class: ClassId,
        [yes, no]: [clif::Block; 2],
        is_likely: bool,
    ) {
        let reference = self.value(object);
        if self.may_be_null(object) {
            self.skip_if_null(reference, no);
        }
        let passes = self.passes(reference, self.layout.instance_test(class));
        self.branch_either_way(passes, [(yes, &[]), (no, &[])], is_likely);
    }

    pub(super) fn is_subtype(&mut self, class: Value, supertype: Value) -> clif::Value {
        let [class, supertype] = [class, supertype].map(|mirror| {
            let (mirror, flags) = (self.value(mirror), self.flags(Region::Hubs));
            let offset = self.layout.mirror_hub_offset() as i32;
            self.ins().uload32(flags, mirror, offset)
        });
        let passes = self.is_subhub(class, supertype);
        self.ins().uextend(types::I32, passes)
    }

    fn may_be_null(&self, object: Value) -> bool {
        match self.graph.constant(object) {
            Some(constant) => constant == Constant::Null,
            None if self.graph.nodes[object].stamp.non_null => false,
            None => !self.non_null.get_or_init(|| NonNull::of(self.graph)).holds(object, self.position),
        }
    }

    fn skip_if_null(&mut self, reference: clif::Value, target: clif::Block) {
        let next = self.new_block(self.is_cold);
        self.ins().brif(reference, next, &[], target, &[]);
        self.enter(next);
    }

    /// `test` must leave every reference where it is.
    fn unless_null(&mut self, object: Value, test: impl FnOnce(&mut Self)) {
        if !self.may_be_null(object) {
            return test(self);
        }
        let (reference, joined) = (self.value(object), self.new_block(self.is_cold));
        self.skip_if_null(reference, joined);
        test(self);
        self.ins().jump(joined, &[]);
        self.enter(joined);
    }

    /// For an object that is not null.
    fn passes(&mut self, object: clif::Value, test: InstanceTest) -> clif::Value {
        match test {
            InstanceTest::Always => self.ins().iconst(types::I8, 1),
            InstanceTest::Never => self.ins().iconst(types::I8, 0),
            InstanceTest::Exact(hub) => {
                let (actual, hub) = (self.hub_word(object), self.immediate(types::I32, hub.0));
                self.ins().icmp(IntCC::Equal, actual, hub)
            }
            InstanceTest::Range(test) => {
                let hub = self.hub_of(object);
                let number = self.load_short_from_hub(hub, slot_offset(test.slot));
                if test.count == 1 {
                    let start = self.immediate(types::I32, test.start.into());
                    return self.ins().icmp(IntCC::Equal, number, start);
                }
                // The back end might negate what is subtracted, and that would hide a placeholder.
                let negated = self.immediate(types::I32, u32::from(test.start).wrapping_neg());
                let distance = self.ins().iadd(number, negated);
                self.ins().icmp_imm_u(IntCC::UnsignedLessThan, distance, i64::from(test.count))
            }
        }
    }

    /// Applies the test in `supertype`'s hub to `hub`.
    fn is_subhub(&mut self, hub: clif::Value, supertype: clif::Value) -> clif::Value {
        let [slot, start, count] =
            [offset_of!(Hub, test.slot), offset_of!(Hub, test.start), offset_of!(Hub, test.count)]
                .map(|offset| self.load_short_from_hub(supertype, offset as i32));
        let slot = self.ins().uextend(types::I64, slot);
        let bytes = self.ins().iadd(slot, slot);
        let shifted = self.ins().isub(hub, bytes);
        let number = self.load_short_from_hub(shifted, slot_offset(0));
        let distance = self.ins().isub(number, start);
        self.ins().icmp(IntCC::UnsignedLessThan, distance, count)
    }

    fn load_short_from_hub(&mut self, hub: clif::Value, offset: i32) -> clif::Value {
        let flags = self.flags(Region::Hubs);
        self.ins().uload16(types::I32, flags, hub, offset)
    }
}
