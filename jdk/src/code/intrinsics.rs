//! The methods that are operations of the IR.

use crate::World;
use crate::names::{BUILD, CLASS, OBJECT, UNSAFE};
use ir::{BinaryOp, Builder, Check, Condition, Constant, Exit, Graph, Op, ThreadSlot, UnaryOp, Value};
use model::{Classes, Kind, MethodId};

impl World<'_> {
    pub(crate) fn intrinsic(&self, method: MethodId) -> Option<Graph> {
        let builder = || Builder::new(self.classes, method);
        let (class, name) = self.names(method);
        if let Some(op) = self.operation(method) {
            let mut builder = builder();
            let result = builder.push(op, &builder.parameters());
            return Some(builder.finish(Some(result)));
        }
        match (class, name) {
            (UNSAFE, _) => super::unsafe_access::intrinsic(self.classes, method),
            (BUILD, _) => self.build_operation(builder(), name),
            ("java/lang/StringUTF16", "getChar") => Some(wide_character(builder())),
            (CLASS, "isInstance") => Some(is_instance(builder())),
            (CLASS, "isAssignableFrom") => {
                let mut builder = builder().with_frame();
                let [this, other] = builder.parameters()[..] else { return None };
                builder.check(Check::NotNull, &[other]);
                let result = builder.push(Op::IsSubtype, &[other, this]);
                Some(builder.finish(Some(result)))
            }
            ("java/lang/System", "arraycopy") => Some(self.array_copy(builder().with_frame())),
            _ => None,
        }
    }

    /// The operation that takes exactly the method's arguments.
    fn operation(&self, method: MethodId) -> Option<Op> {
        let is_floating =
            || matches!(self.classes.method(method).signature.result, Some(Kind::Float | Kind::Double));
        Some(match self.names(method) {
            (OBJECT, "getClass") => Op::ClassOf,
            (BUILD, "isBuildTime") => Op::IsBuildTime,
            (BUILD, "copy") => Op::Clone,
            (BUILD, "length") => Op::Length,
            ("java/lang/Thread", "currentThread") => Op::Thread(ThreadSlot::Current),
            ("java/lang/Thread", "currentCarrierThread") => Op::Thread(ThreadSlot::Carrier),
            ("java/lang/ref/Reference", "reachabilityFence") => Op::KeepAlive,
            ("java/lang/Float", "floatToRawIntBits" | "intBitsToFloat")
            | ("java/lang/Double", "doubleToRawLongBits" | "longBitsToDouble") => {
                Op::Unary(UnaryOp::Reinterpret)
            }
            ("java/lang/Integer" | "java/lang/Long", name) => match name {
                "numberOfLeadingZeros" => Op::Unary(UnaryOp::LeadingZeros),
                "numberOfTrailingZeros" => Op::Unary(UnaryOp::TrailingZeros),
                "bitCount" => Op::Unary(UnaryOp::BitCount),
                "reverseBytes" => Op::Unary(UnaryOp::ReverseBytes),
                "rotateLeft" => Op::Binary(BinaryOp::RotateLeft),
                _ => return None,
            },
            ("java/lang/Math" | "java/lang/StrictMath", name) => match name {
                "abs" if is_floating() => Op::Unary(UnaryOp::Abs),
                "sqrt" => Op::Unary(UnaryOp::Sqrt),
                "floor" => Op::Unary(UnaryOp::Floor),
                "ceil" => Op::Unary(UnaryOp::Ceil),
                "rint" => Op::Unary(UnaryOp::Rint),
                "min" => Op::Binary(BinaryOp::Min),
                "max" => Op::Binary(BinaryOp::Max),
                "multiplyHigh" => Op::Binary(BinaryOp::MulHigh),
                "unsignedMultiplyHigh" => Op::Binary(BinaryOp::UnsignedMulHigh),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The rest of `jkiln.vm.Build`, as it is in the executable.
    fn build_operation(&self, mut builder: Builder, name: &str) -> Option<Graph> {
        let parameters = builder.parameters();
        let result = match name {
            "isBooting" => Some(builder.constant(false)),
            "requireRunTime" => None,
            "mainThread" => Some(builder.constant(*self.main_thread.get()?)),
            "classPath" => Some(builder.string(&self.launch.class_path)),
            "settle" => Some(parameters[0]),
            "newArrayLike" => {
                builder.check(Check::ArraySize, &parameters[1..]);
                builder.check(Check::NotNull, &parameters[..1]);
                Some(builder.push(Op::NewArrayLike, &parameters))
            }
            "raise" => {
                builder.check(Check::NotNull, &parameters);
                builder.exit(Exit::Throw(parameters[0]));
                return Some(builder.graph);
            }
            "callMain" => {
                self.call_main(&mut builder, parameters[0]);
                None
            }
            _ => return None,
        };
        Some(builder.finish(result))
    }

    fn call_main(&self, builder: &mut Builder, arguments: Value) {
        let (class, Some(main)) = (self.launch.main_class, self.launch.main_method) else { return };
        builder.push(Op::Initialize(class), &[]);
        let mut args = Vec::new();
        if let Some(constructor) = self.classes.find_method(class, "<init>", "()V")
            && !self.classes.method(main).is_static()
        {
            args.push(builder.push(Op::New(class), &[]));
            builder.call(constructor, &args);
        }
        args.push(arguments);
        builder.call(main, &args[..self.classes.method(main).signature.parameters.len()]);
    }

    fn array_copy(&self, mut builder: Builder) -> Graph {
        let mut args = builder.parameters();
        let copied = builder.push(Op::ArrayCopy, &args);
        let zero = builder.constant(0);
        let succeeded = builder.compare(Condition::Lt, copied, zero);
        let [done, failed] = builder.branch(succeeded);
        builder.block = failed;
        builder.graph.blocks[failed].cold = true;
        args.push(copied);
        builder.call(self.method("jkiln/vm/Faults", "arrayCopy"), &args);
        builder.block = done;
        builder.finish(None)
    }
}

/// One load instead of two. Its callers have checked the index, since HotSpot's intrinsic does not either.
fn wide_character(mut builder: Builder) -> Graph {
    let parameters = builder.parameters();
    let (index, one) = (builder.convert(parameters[1], Kind::Long), builder.constant(1));
    let start = builder.constant(i64::from(abi::object::elements_offset(Kind::Byte)));
    let distance = builder.binary(BinaryOp::Shl, index, one);
    let offset = builder.binary(BinaryOp::Add, distance, start);
    let load = Op::Memory(ir::Place::Raw(Kind::Char), ir::Access::Load(ir::Order::Plain));
    let result = builder.push(load, &[parameters[0], offset]);
    builder.finish(Some(result))
}

fn is_instance(mut builder: Builder) -> Graph {
    let parameters = builder.parameters();
    let (null, no) = (builder.constant(Constant::Null), builder.constant(false));
    let is_null = builder.compare(Condition::Eq, parameters[1], null);
    let [absent, present] = builder.branch(is_null);
    builder.graph.blocks[absent].exit = Exit::Return(Some(no));
    builder.block = present;
    let class = builder.push(Op::ClassOf, &parameters[1..]);
    let result = builder.push(Op::IsSubtype, &[class, parameters[0]]);
    builder.finish(Some(result))
}
