//! Calls of Java methods, of the runtime's stubs and of native functions.

use super::memory::{Region, thread_field};
use super::{LoweredSafepoint, Lowering, Site, machine_type};
use crate::bits::Bits;
use crate::polish::{CallKind, Saves};
use crate::{FrameId, Target};
use abi::symbols::{self, NativeStyle};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, types};
use cranelift_codegen::isa::CallConv;
use ir::{Edge, Exit, Helper, Native, Op, Value};
use model::{ClassId, Hints, MethodId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;

const REGISTER_ARGUMENTS: usize = 6;

pub(super) enum Callee {
    Java(Target),
    /// The helper of a failed null check, which the runtime also calls for a fault.
    NullPointer(Target),
    /// The address of a Java method.
    Indirect(clif::Value),
    Stub(Target),
    /// A native method, reached through a thunk that sets the anchor.
    Native(Target),
}

impl Callee {
    pub(super) fn stub(symbol: &'static str) -> Callee {
        Callee::Stub(Target::Runtime(symbol.into()))
    }
}

/// What the runtime must know about the frame while a call is under way.
pub(super) struct Continuation<'a, 'b> {
    pub frame: Option<FrameId>,
    pub live: &'b Bits,
    pub handler: Option<&'a Edge>,
    pub is_cold: bool,
    pub returns: bool,
}

type SignatureKey = (CallConv, SmallVec<[clif::Type; 8]>, Option<clif::Type>);

#[derive(Default)]
pub(super) struct Imports {
    signatures: FxHashMap<SignatureKey, clif::SigRef>,
    functions: FxHashMap<(Target, clif::SigRef), clif::FuncRef>,
}

pub(super) fn signature(
    call_conv: CallConv,
    parameters: impl IntoIterator<Item = clif::Type>,
    result: Option<clif::Type>,
) -> clif::Signature {
    let params = parameters.into_iter().map(clif::AbiParam::new).collect();
    clif::Signature { params, returns: result.map(clif::AbiParam::new).into_iter().collect(), call_conv }
}

impl<'a> Lowering<'a> {
    pub(super) fn call_method(&mut self, site: Site<'a>, method: MethodId) -> Option<clif::Value> {
        let args = self.arguments(&site.node.args);
        self.call(site, Callee::Java(Target::Method(method)), &args, site.node.ty.map(machine_type))
    }

    pub(super) fn call_virtual(&mut self, site: Site<'a>, method: MethodId) -> Option<clif::Value> {
        let args = self.arguments(&site.node.args);
        let hub = self.hub_of(args[0]);
        let offset =
            self.load_from_hub(hub, abi::hub::dispatch_offset(self.layout.dispatch_index(method)) as usize);
        let base = self.load_from_thread(types::I64, thread_field!(code));
        let address = self.ins().iadd(base, offset);
        self.call(site, Callee::Indirect(address), &args, site.node.ty.map(machine_type))
    }

    pub(super) fn call_address(&mut self, site: Site<'a>) -> Option<clif::Value> {
        let args = self.arguments(&site.node.args);
        self.call(site, Callee::Indirect(args[0]), &args[1..], site.node.ty.map(machine_type))
    }

    pub(super) fn call_native(&mut self, site: Site<'a>, native: &Native) -> Option<clif::Value> {
        let (symbol, result) = (Cow::Owned(native.symbol.to_string()), site.node.ty.map(machine_type));
        if native.style == NativeStyle::Leaf {
            let instruction = self.native_instruction(&symbol, &site.node.args);
            return instruction.or_else(|| self.call_leaf(symbol, &site.node.args, result));
        }
        let mut args = self.arguments(&site.node.args);
        args.insert(0, self.thread());
        // The call itself never unwinds: a failure is thrown by the helper.
        let result =
            self.call(Site { handler: None, ..site }, Callee::Native(Target::Runtime(symbol)), &args, result);
        let pending = self.load_from_thread(types::I32, thread_field!(pending));
        let succeeded = self.ins().icmp_imm_u(IntCC::Equal, pending, 0);
        self.require(site, succeeded, Helper::ThrowPending, &[]);
        result
    }

    /// Calls a C function that is no safepoint.
    pub(super) fn call_leaf(
        &mut self,
        symbol: Cow<'static, str>,
        args: &[Value],
        result: Option<clif::Type>,
    ) -> Option<clif::Value> {
        let args = self.arguments(args);
        self.call_c(symbol, &args, result)
    }

    pub(super) fn call_c(
        &mut self,
        symbol: Cow<'static, str>,
        args: &[clif::Value],
        result: Option<clif::Type>,
    ) -> Option<clif::Value> {
        let signature = self.import_signature(CallConv::SystemV, args, result);
        let function = self.import_function(Target::Runtime(symbol), signature);
        let call = self.ins().call(function, args);
        self.builder.inst_results(call).first().copied()
    }

    pub(super) fn initialize(&mut self, site: Site<'a>, class: ClassId) {
        let Some(initializer) = self.layout.initializer(class) else { return };
        let (flags, flag) = (self.flags(Region::Statics), self.address(initializer.flag));
        // A thread that sees the flag must also see what the initializer has stored.
        let flag = if self.is_weakly_ordered() {
            self.ins().atomic_load(types::I8, flags, flag)
        } else {
            self.ins().load(types::I8, flags, flag, 0)
        };
        let is_pending = self.ins().icmp_imm_u(IntCC::Equal, flag, 0);
        let callee = Callee::Java(Target::Method(initializer.method));
        self.with_slow_path(site, is_pending, |_| None, |this| this.call(site, callee, &[], None));
    }

    pub(super) fn poll(&mut self, site: Site<'a>) {
        let requested = self.load_from_thread(types::I32, thread_field!(poll));
        let site = Site { handler: None, ..site };
        let slow = |this: &mut Self| this.call(site, Callee::stub(symbols::POLL), &[], None);
        self.with_slow_path(site, requested, |_| None, slow);
    }

    /// Only recursion can exhaust the stack, so a method that calls no Java code needs no test.
    pub(super) fn test_stack(&mut self) {
        let (graph, classes) = (self.graph, self.layout.classes());
        let method = classes.method(graph.method);
        let calls_java = |&value: &Value| {
            let op = &graph.nodes[value].op;
            matches!(
                op,
                Op::Call(_)
                    | Op::CallVirtual { .. }
                    | Op::CallAddress
                    | Op::Initialize(_)
                    | Op::MonitorEnter
                    | Op::MonitorExit
            )
        };
        if (method.hints | classes.class(method.class).hints).contains(Hints::UNCHECKED)
            || !self.flow.order.iter().flat_map(|&block| &graph.blocks[block].body).any(calls_java)
        {
            return;
        }
        let (overflow, next) = (self.new_block(true), self.new_block(false));
        let stack_pointer = self.ins().get_stack_pointer(types::I64);
        let limit = self.load_from_thread(types::I64, thread_field!(stack_limit));
        let fits = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, stack_pointer, limit);
        self.ins().brif(fits, next, &[], overflow, &[]);
        self.enter(overflow);
        let frame = self.entry_frame();
        self.call_forever(Callee::stub(symbols::STACK_OVERFLOW), &[], frame, None, Bits::default());
        self.enter(next);
    }

    /// A call that returns to the code after `site`.
    pub(super) fn call(
        &mut self,
        site: Site<'a>,
        callee: Callee,
        args: &[clif::Value],
        result: Option<clif::Type>,
    ) -> Option<clif::Value> {
        let current = self.builder.current_block().expect("a block is being written");
        let block = &self.graph.blocks[self.position.0];
        let only_throws = matches!(site.node.op, Op::Call(_))
            && block.exit == Exit::Unreachable
            && block.body.last() == Some(&site.value);
        let continuation = Continuation {
            frame: self.frame_of(site.node.state),
            live: &self.roots.after[site.value].live,
            handler: site.handler,
            is_cold: self.builder.func.layout.is_cold(current),
            returns: !only_throws,
        };
        self.call_at_safepoint(callee, args, result, continuation)
    }

    pub(super) fn call_at_safepoint(
        &mut self,
        callee: Callee,
        args: &[clif::Value],
        result: Option<clif::Type>,
        continuation: Continuation<'a, '_>,
    ) -> Option<clif::Value> {
        let Continuation { frame, live, handler, is_cold, returns } = continuation;
        self.spill_all(live);
        self.homes.registers.clear();

        let is_java = matches!(callee, Callee::Java(_) | Callee::Indirect(_));
        let saves = self.saves(args, result).filter(|_| is_java && returns && is_cold && handler.is_none());
        let (wanted, result) = (result, result.filter(|_| saves.is_none()));
        let convention = match callee {
            _ if saves.is_some() => CallConv::PreserveAll,
            Callee::Java(_) | Callee::NullPointer(_) | Callee::Indirect(_) => CallConv::Tail,
            Callee::Stub(_) => CallConv::PreserveAll,
            Callee::Native(_) => CallConv::SystemV,
        };
        if let Callee::Native(target) = &callee {
            self.out.anchored.insert(target.clone());
        }
        let signature = self.import_signature(convention, args, result);
        let catching = handler.map(|edge| self.exception_table(signature, result, edge, is_cold));

        self.locate_safepoint(live, handler);
        self.builder.set_srcloc(clif::SourceLoc::new(self.out.safepoints.len() as u32));
        let slots = live.iter().filter_map(|number| Some(self.roots.slots[number]? as usize)).collect();
        let is_integer = |&&value: &&clif::Value| self.builder.func.dfg.value_type(value).is_int();
        let call = CallKind {
            integer_arguments: args.iter().filter(is_integer).count().min(u8::MAX.into()) as u8,
            is_java: convention == CallConv::Tail,
            preserves_all: convention == CallConv::PreserveAll,
            saves,
            returns,
            reports_null: matches!(callee, Callee::NullPointer(_)),
        };
        self.out.safepoints.push(LoweredSafepoint { frame, slots, call });
        let call = match (callee, catching) {
            (Callee::Indirect(address), None) => self.ins().call_indirect(signature, address, args),
            (Callee::Indirect(address), Some((table, _))) => {
                self.ins().try_call_indirect(address, args, table)
            }
            (
                Callee::Java(target)
                | Callee::NullPointer(target)
                | Callee::Stub(target)
                | Callee::Native(target),
                _,
            ) => {
                let function = self.import_function(target, signature);
                match catching {
                    None => self.ins().call(function, args),
                    Some((table, _)) => self.ins().try_call(function, args, table),
                }
            }
        };
        self.restore_location();

        match catching {
            None if saves.is_some() => wanted.map(|ty| self.load_from_thread(ty, thread_field!(result))),
            None => self.builder.inst_results(call).first().copied(),
            Some((_, next)) => {
                self.enter(next);
                self.builder.block_params(next).first().copied()
            }
        }
    }

    /// What `polish` would have to save around a rare call from here, if that is worth it and possible.
    fn saves(&self, args: &[clif::Value], result: Option<clif::Type>) -> Option<Saves> {
        let vectors = self.flow.uses_vector_registers;
        let is_possible =
            self.is_polished && args.len() <= REGISTER_ARGUMENTS && result.is_none_or(|ty| ty.is_int());
        (is_possible && self.flow.is_in_frequent_loop(self.position.0))
            .then_some(Saves { vectors, result: result.is_some() })
    }

    /// Also gives the block where the call returns normally.
    fn exception_table(
        &mut self,
        signature: clif::SigRef,
        result: Option<clif::Type>,
        handler: &'a Edge,
        is_cold: bool,
    ) -> (clif::ExceptionTable, clif::Block) {
        let (next, landing) = (self.new_block(is_cold), self.landing(handler));
        let returned = result.map(|ty| {
            self.builder.append_block_param(next, ty);
            BlockArg::TryCallRet(0)
        });
        let dfg = &mut self.builder.func.dfg;
        let normal = dfg.block_call(next, returned.as_slice());
        let caught = clif::ExceptionTableItem::Default(dfg.block_call(landing, &[BlockArg::TryCallExn(0)]));
        (dfg.exception_tables.push(clif::ExceptionTableData::new(signature, normal, [caught])), next)
    }

    pub(super) fn import_signature(
        &mut self,
        convention: CallConv,
        args: &[clif::Value],
        result: Option<clif::Type>,
    ) -> clif::SigRef {
        let function = &mut *self.builder.func;
        let parameters = args.iter().map(|&value| function.dfg.value_type(value)).collect();
        *self.imports.signatures.entry((convention, parameters, result)).or_insert_with_key(
            |(_, parameters, _)| {
                function.import_signature(signature(convention, parameters.iter().copied(), result))
            },
        )
    }

    pub(super) fn import_function(&mut self, target: Target, signature: clif::SigRef) -> clif::FuncRef {
        let (function, targets) = (&mut *self.builder.func, &mut self.out.targets);
        *self.imports.functions.entry((target, signature)).or_insert_with_key(|(target, _)| {
            let name = clif::UserExternalName::new(0, targets.len() as u32);
            targets.push(target.clone());
            let name = clif::ExternalName::User(function.declare_imported_user_function(name));
            function.import_function(clif::ExtFuncData { name, signature, colocated: true, patchable: false })
        })
    }
}
