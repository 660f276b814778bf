//! Writes graphs, working out each node's type and stamp.

use crate::{
    Access, BinaryOp, Block, BlockData, Check, Condition, Constant, Edge, Exit, FrameState, Graph, Node, Op,
    Order, Place, Stamp, State, Type, UnaryOp, Value,
};
use model::{ClassId, Classes, FieldId, Flags, Kind, MethodId};

pub struct Builder<'a> {
    pub classes: &'a dyn Classes,
    pub graph: Graph,
    /// Where nodes are appended.
    pub block: Block,
    /// Given to each node that can throw.
    pub state: Option<State>,
    /// Where such nodes throw to, if not to the caller.
    pub handler: Option<Edge>,
}

impl<'a> Builder<'a> {
    /// Starts a frameless graph, whose entry block has the method's parameters.
    pub fn new(classes: &'a dyn Classes, method: MethodId) -> Builder<'a> {
        let mut builder = Builder::resume(classes, Graph::empty(method), Graph::ENTRY);
        builder.new_block();
        let method = classes.method(method);
        if !method.is_static() {
            let receiver = builder.add_param(Graph::ENTRY, Type::Ref);
            builder.graph.nodes[receiver].stamp =
                Stamp { non_null: true, ..Stamp::declared(Some(method.class)) };
        }
        for descriptor in model::split_descriptor(&method.descriptor).into_iter().flat_map(|parts| parts.0) {
            let kind = method.signature.parameters[builder.graph.parameters().len()];
            let parameter = builder.add_param(Graph::ENTRY, kind.into());
            builder.graph.nodes[parameter].stamp = builder.declared(descriptor);
        }
        builder
    }

    /// Goes on with a graph, in one of its blocks.
    pub fn resume(classes: &'a dyn Classes, graph: Graph, block: Block) -> Builder<'a> {
        Builder { classes, graph, block, state: None, handler: None }
    }

    /// Gives the method a frame of its own, without values or a line.
    pub fn with_frame(mut self) -> Builder<'a> {
        self.state = Some(self.graph.states.push(FrameState::somewhere_in(self.graph.method)));
        self
    }

    pub fn parameters(&self) -> Vec<Value> {
        self.graph.parameters().to_vec()
    }

    pub fn new_block(&mut self) -> Block {
        self.graph.blocks.push(BlockData::default())
    }

    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let value = self.graph.nodes.push(Node::new(Op::Param, &[], Some(ty)));
        self.graph.blocks[block].params.push(value);
        value
    }

    /// Appends any node whose operation and arguments tell its type.
    pub fn push(&mut self, op: Op, args: &[Value]) -> Value {
        let (ty, stamp) = self.result_of(&op, args);
        self.push_node(Node { stamp, ..Node::new(op, args, ty) })
    }

    pub fn push_node(&mut self, mut node: Node) -> Value {
        let can_throw = node.op.can_throw();
        if can_throw {
            node.state = self.state;
        }
        let value = self.graph.nodes.push(node);
        self.graph.blocks[self.block].body.push(value);
        if can_throw && let Some(handler) = self.handler.clone() {
            let next = self.new_block();
            self.exit(Exit::Try { edges: [Edge::new(next, &[]), handler] });
            self.block = next;
        }
        value
    }

    pub fn constant(&mut self, constant: impl Into<Constant>) -> Value {
        self.push(Op::Const(constant.into()), &[])
    }

    pub fn string(&mut self, text: &str) -> Value {
        self.constant(Constant::String(self.classes.intern_str(text)))
    }

    pub fn convert(&mut self, value: Value, kind: Kind) -> Value {
        self.push(Op::Unary(UnaryOp::Convert(kind)), &[value])
    }

    pub fn binary(&mut self, op: BinaryOp, x: Value, y: Value) -> Value {
        self.push(Op::Binary(op), &[x, y])
    }

    pub fn compare(&mut self, condition: Condition, x: Value, y: Value) -> Value {
        self.push(Op::Compare(condition), &[x, y])
    }

    pub fn check(&mut self, check: Check, args: &[Value]) {
        self.push(Op::Check(check), args);
    }

    pub fn call(&mut self, method: MethodId, args: &[Value]) -> Value {
        self.push(Op::Call(method), args)
    }

    pub fn call_virtual(&mut self, method: MethodId, args: &[Value]) -> Value {
        self.push(Op::CallVirtual { method, receivers: None }, args)
    }

    /// Reads a field as it is declared. `args` is the object, or nothing for a static field.
    pub fn load(&mut self, field: FieldId, args: &[Value]) -> Value {
        let (place, order) = self.place_of(field);
        self.push(Op::Memory(place, Access::Load(order)), args)
    }

    /// Writes a field as it is declared. `args` ends with the value.
    pub fn store(&mut self, field: FieldId, args: &[Value]) {
        let (place, order) = self.place_of(field);
        self.push(Op::Memory(place, Access::Store(order)), args);
    }

    /// Ends the current block.
    pub fn exit(&mut self, exit: Exit) {
        self.graph.blocks[self.block].exit = exit;
    }

    pub fn jump(&mut self, target: Block, args: &[Value]) {
        self.exit(Exit::Jump(Edge::new(target, args)));
    }

    /// Ends the current block, and returns two new ones: for a condition that holds, and one that does not.
    pub fn branch(&mut self, condition: Value) -> [Block; 2] {
        let blocks = [self.new_block(), self.new_block()];
        self.exit(Exit::Branch { condition, edges: blocks.map(|block| Edge::new(block, &[])) });
        blocks
    }

    /// Ends the current block by returning `result`, or nothing if that node has no result.
    pub fn finish(mut self, result: Option<Value>) -> Graph {
        self.exit(Exit::Return(result.filter(|&value| self.graph.nodes[value].ty.is_some())));
        self.graph
    }

    /// The stamp of a value that is declared with this field descriptor.
    pub fn declared(&self, descriptor: &str) -> Stamp {
        let is_reference = descriptor.starts_with(['L', '[']);
        Stamp::declared(if is_reference { self.classes.find_type(descriptor) } else { None })
    }

    fn place_of(&self, id: FieldId) -> (Place, Order) {
        let field = self.classes.field(id);
        let place = if field.is_static() { Place::Static(id) } else { Place::Field(id) };
        (place, if field.flags.contains(Flags::VOLATILE) { Order::Volatile } else { Order::Plain })
    }

    fn result_of(&self, op: &Op, args: &[Value]) -> (Option<Type>, Stamp) {
        let argument = |index: usize| &self.graph.nodes[args[index]];
        let plain = |ty| (ty, Stamp::default());
        let object =
            |class: Option<ClassId>| (Some(Type::Ref), Stamp { non_null: true, ..Stamp::declared(class) });
        match *op {
            Op::Param | Op::CallNative(_) | Op::CallAddress | Op::Transfer(_) => {
                unreachable!("{op:?} needs an explicit type")
            }
            Op::Const(constant) => plain(Some(constant.ty())),
            Op::Unary(unary) => plain(argument(0).ty.map(|ty| unary.result_type(ty))),
            Op::Binary(_) => plain(argument(0).ty),
            Op::Select => plain(argument(1).ty),
            Op::Compare(_)
            | Op::InstanceOf(_)
            | Op::IsSubtype
            | Op::Length
            | Op::ArrayCopy
            | Op::IsBuildTime => plain(Some(Type::I32)),
            Op::Vector(ref vector) => plain(vector.reduction().map(|(_, kind)| kind.into())),
            Op::Spill => plain(Some(Type::I64)),
            Op::ClassOf => object(self.classes.find_class("java/lang/Class")),
            Op::Thread(_) => object(self.classes.find_class("java/lang/Thread")),
            Op::New(class) | Op::NewArray(class) => (Some(Type::Ref), Stamp::exactly(class)),
            Op::NewArrayLike | Op::Clone => (Some(Type::Ref), Stamp { non_null: true, ..argument(0).stamp }),
            Op::Memory(_, Access::Store(_)) => plain(None),
            Op::Memory(Place::Field(field) | Place::Static(field), _) => {
                let field = self.classes.field(field);
                (Some(field.kind.into()), self.declared(&field.descriptor))
            }
            Op::Memory(Place::Element(Kind::Reference), _) => {
                let component =
                    argument(0).stamp.class.and_then(|array| self.classes.class(array).component());
                (Some(Type::Ref), Stamp::declared(component))
            }
            Op::Memory(Place::Element(kind) | Place::Raw(kind), _) => plain(Some(kind.into())),
            Op::Call(method) | Op::CallVirtual { method, .. } => {
                let method = self.classes.method(method);
                let result = method.descriptor.rsplit(')').next().unwrap_or_default();
                (method.signature.result.map(Type::from), self.declared(result))
            }
            Op::Check(_)
            | Op::Fence(_)
            | Op::Initialize(_)
            | Op::MonitorEnter
            | Op::MonitorExit
            | Op::KeepAlive
            | Op::Statement
            | Op::Poll => plain(None),
        }
    }
}
