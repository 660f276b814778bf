//! Calls a vector loop as an [AVX2 routine](crate::avx2).

use super::memory::thread_field;
use super::{Arguments, LoweredSafepoint, Lowering, machine_type};
use crate::Target;
use crate::avx2::{self, Input, MAX_POINTERS};
use crate::bits::Bits;
use crate::polish::CallKind;
use abi::object::elements_offset;
use abi::platform::CpuLevel;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use cranelift_codegen::isa::CallConv;
use ir::vector::{LaneOp, Step, VectorLoop, identity};
use ir::{Constant, Value};
use model::Kind;

/// Accesses to one array at constant distances share one.
struct Pointer {
    kind: Kind,
    array: Value,
    index: Value,
}

impl Lowering<'_> {
    /// `None` if there is no such routine. Otherwise it has the loop's result, if there is one.
    pub(super) fn call_vector_routine(
        &mut self,
        vector: &VectorLoop,
        args: &[Value],
    ) -> Option<Option<clif::Value>> {
        let mut pointers = Vec::new();
        let inputs_of = |step: &Step| &args[step.input.into()..];
        let mut inputs: Vec<_> =
            vector.steps.iter().map(|step| self.input(step, inputs_of(step), &mut pointers)).collect();
        let scalars = inputs.iter_mut().filter(|input| matches!(input, Input::Argument(_)));
        scalars.zip(1 + pointers.len()..).for_each(|(input, index)| *input = Input::Argument(index));
        let is_possible = self.level == CpuLevel::X86V3 && pointers.len() <= MAX_POINTERS;
        let routine = is_possible.then(|| avx2::routine(vector, &inputs))??;

        let mut passed = Arguments::from_slice(&[self.value(args[0])]);
        passed.extend(pointers.iter().map(|it| self.element_pointer(it.kind, it.array, it.index)));
        for (step, _) in vector.steps.iter().zip(inputs).filter(|it| matches!(it.1, Input::Argument(_))) {
            passed.push(match step.op {
                LaneOp::Reduce(op) => self.constant(identity(op, step.kind)),
                LaneOp::Broadcast => self.value(inputs_of(step)[0]),
                _ => {
                    let distance = self.value(inputs_of(step)[0]);
                    self.ins().band_imm_u(distance, i64::from(8 * step.kind.size() - 1))
                }
            });
        }
        let passed: Arguments = passed.into_iter().map(|value| self.as_word(value)).collect();
        self.call_routine(routine, &passed);
        Some(
            vector
                .reduction()
                .map(|(_, kind)| self.load_from_thread(machine_type(kind.into()), thread_field!(result))),
        )
    }

    /// An argument does not have its index yet.
    fn input(&self, step: &Step, inputs: &[Value], pointers: &mut Vec<Pointer>) -> Input {
        match step.op {
            LaneOp::Load | LaneOp::Store => {
                let (kind, array, index) = (step.kind, inputs[0], inputs[1]);
                let (base, own) = self.split_index(index);
                let is_near = |it: &Pointer| (it.array, self.split_index(it.index).0) == (array, base);
                let shared = pointers.iter().position(is_near).unwrap_or_else(|| {
                    pointers.push(Pointer { kind, array, index });
                    pointers.len() - 1
                });
                let distance = own - self.split_index(pointers[shared].index).1;
                Input::Elements {
                    pointer: 1 + shared,
                    offset: elements_offset(kind) as i32 + distance * kind.size() as i32,
                }
            }
            LaneOp::Binary(op) if op.is_shift() => match self.graph.constant(inputs[0]) {
                Some(Constant::Int(bits)) => Input::Distance(bits as u8 % (8 * step.kind.size() as u8)),
                _ => Input::Argument(0),
            },
            LaneOp::Broadcast | LaneOp::Reduce(_) => Input::Argument(0),
            _ => Input::None,
        }
    }

    fn as_word(&mut self, value: clif::Value) -> clif::Value {
        let ty = self.builder.func.dfg.value_type(value);
        let bits = if ty.is_float() { self.reinterpret(value) } else { value };
        if ty.bits() < 64 { self.ins().uextend(types::I64, bits) } else { bits }
    }

    /// No collection happens in it. It has a site all the same, since that tells polishing what it preserves.
    fn call_routine(&mut self, routine: Vec<u8>, args: &[clif::Value]) {
        let known = self.out.routines.iter().position(|it| it.1 == routine).unwrap_or_else(|| {
            self.out
                .routines
                .push((Target::Runtime(format!("routine {}", self.out.routines.len()).into()), routine));
            self.out.routines.len() - 1
        });
        let signature = self.import_signature(CallConv::PreserveAll, args, None);
        let function = self.import_function(self.out.routines[known].0.clone(), signature);
        let integer_arguments = args.len() as u8;
        let call = CallKind {
            integer_arguments,
            is_java: false,
            preserves_all: true,
            saves: None,
            returns: true,
            reports_null: false,
        };
        self.locate_safepoint(&Bits::default(), None);
        self.builder.set_srcloc(clif::SourceLoc::new(self.out.safepoints.len() as u32));
        self.out.safepoints.push(LoweredSafepoint { frame: None, slots: Bits::default(), call });
        self.ins().call(function, args);
        self.restore_location();
    }
}
