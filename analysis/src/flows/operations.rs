//! The flows of each operation.

use super::builder::{Builder, Path, Test};
use super::{Direction, FlowKind, Local, LocalCall, Position, SlotAccess};
use crate::lattice::Filter;
use abi::symbols::NativeStyle;
use ir::{
    Access, Check, Condition, Constant, Helper, Initialization, Node, Op, Place, Stamp, UnaryOp, Value,
};
use model::{ClassId, FieldId, Kind};
use smallvec::SmallVec;

const LOAD_ELEMENT: FlowKind = FlowKind::Slots(SlotAccess::element(Direction::Load));
const STORE_ELEMENT: FlowKind = FlowKind::Slots(SlotAccess::element(Direction::Store));

pub(super) struct Outcome {
    pub normal: Path,
    /// Holds if the node can throw.
    pub throws: Local,
}

impl Builder<'_> {
    pub(super) fn node(&mut self, value: Value) -> Outcome {
        let node = &self.graph.nodes[value];
        let mut outcome = Outcome { normal: Path::under(self.predicate), throws: self.predicate };
        if matches!(node.op, Op::Const(_)) {
            return outcome;
        }
        self.frame = node.state;
        self.cover_frames(node.state.filter(|_| node.op.can_throw() || node.op == Op::Statement));
        let inputs: SmallVec<[Local; 4]> = node.args.iter().map(|&argument| self.flow_of(argument)).collect();
        let result = match node.op {
            Op::Check(check) => {
                outcome = self.check(check, node, &inputs);
                outcome.throws
            }
            Op::Call(method) | Op::CallVirtual { method, .. } => {
                let kind = FlowKind::Call(self.out.calls.len() as u32);
                let (is_virtual, position) = (node.op != Op::Call(method), self.position(node));
                self.out.calls.push(LocalCall { method, is_virtual, arguments: inputs, position });
                outcome.normal = Path::under(self.add_filtered(kind, Filter::Within(node.stamp), &[]));
                outcome.normal.predicate
            }
            _ => {
                let result = self.operation(value, node, &inputs);
                outcome.normal = Path::under(self.predicate);
                result
            }
        };
        if self.has_entries {
            self.leave_through(node, result);
        }
        self.define(value, result);
        self.out.map.nodes[value].after = outcome.normal.predicate;
        outcome
    }

    fn position(&self, node: &Node) -> Position {
        let frame = node.state.map(|state| &self.graph.states[state]);
        frame.map_or(Position::somewhere_in(self.graph.method), Position::of)
    }

    /// Returns the flow of the result; [`Local::ALWAYS`] if there is none.
    fn operation(&mut self, value: Value, node: &Node, inputs: &[Local]) -> Local {
        match node.op {
            Op::Unary(op) => self.arithmetic(FlowKind::Unary(op), inputs),
            Op::Binary(op) => self.arithmetic(FlowKind::Binary(op), inputs),
            Op::Compare(condition) => self.compare(value, condition, node, inputs),
            Op::Select => self.select(node),
            Op::InstanceOf(class) => {
                let filters =
                    [Filter::instance_of(class), Filter::Outside { class, exact: false, null: true }];
                self.test(value, node.args[0], filters, Some(class))
            }
            Op::ClassOf => self.add(FlowKind::ClassOf, inputs),
            Op::IsSubtype => self.add(FlowKind::IsSubtype, inputs),
            Op::Length => self.add(FlowKind::Length, inputs),
            Op::Memory(place, access) => self.memory(place, access, node, inputs),
            Op::New(class) | Op::NewArray(class) => {
                self.add_filtered(FlowKind::New(class), Filter::NON_NULL, &[])
            }
            Op::Clone => self.add_filtered(FlowKind::Duplicate, Filter::NON_NULL, &inputs[..1]),
            Op::NewArrayLike => {
                let null = self.add(FlowKind::Constant(Constant::Null), &[]);
                self.add(STORE_ELEMENT, &[inputs[0], null]);
                self.add_filtered(FlowKind::Duplicate, Filter::NON_NULL, &inputs[..1])
            }
            Op::ArrayCopy => {
                let elements = self.add(LOAD_ELEMENT, &inputs[..1]);
                self.effect(STORE_ELEMENT, &[inputs[2], elements])
            }
            Op::Initialize(class) => {
                self.await_decision(class);
                self.effect(FlowKind::Initialize(class), &[])
            }
            Op::MonitorEnter => self.effect(FlowKind::Helper(Helper::MonitorEnter), inputs),
            Op::MonitorExit => self.effect(FlowKind::Helper(Helper::MonitorExit), inputs),
            Op::CallNative(ref native) => {
                if native.style == NativeStyle::Full {
                    self.add(FlowKind::Helper(Helper::ThrowPending), &[]);
                }
                self.unknown(node.ty, node.stamp)
            }
            Op::Thread(_) => self.unknown(node.ty, node.stamp),
            Op::IsBuildTime => self.add(FlowKind::Constant(false.into()), &[]),
            Op::Transfer(transfer) => self.transfer(transfer, node),
            Op::Fence(_) | Op::KeepAlive | Op::Statement | Op::Poll => Local::ALWAYS,
            Op::Param
            | Op::Const(_)
            | Op::Check(_)
            | Op::Call(_)
            | Op::CallVirtual { .. }
            | Op::CallAddress
            | Op::Vector(_)
            | Op::Spill => {
                unreachable!("{:?} is not a plain operation", node.op)
            }
        }
    }

    fn effect(&mut self, kind: FlowKind, inputs: &[Local]) -> Local {
        self.add(kind, inputs);
        Local::ALWAYS
    }

    fn arithmetic(&mut self, kind: FlowKind, inputs: &[Local]) -> Local {
        if inputs.contains(&Local::ALWAYS) { Local::ALWAYS } else { self.add(kind, inputs) }
    }

    fn select(&mut self, node: &Node) -> Local {
        let merge = self.add_filtered(FlowKind::Merge, Filter::Within(node.stamp), &[]);
        for (path, &choice) in self.split(node.args[0]).into_iter().zip(&node.args[1..]) {
            self.along(path, |builder| {
                let choice = builder.flow_of(choice);
                builder.add(FlowKind::Forward, &[choice, merge]);
            });
        }
        merge
    }

    fn test(&mut self, value: Value, subject: Value, filters: [Filter; 2], hub: Option<ClassId>) -> Local {
        let input = self.flow_of(subject);
        let sides = filters.map(|filter| self.narrow(input, filter));
        self.tests.insert(value, Test { subject, sides });
        self.add(FlowKind::Test(hub), &sides)
    }

    /// Recognizes null tests, `getClass() ==` tests, and tests of another test's result.
    fn compare(&mut self, value: Value, condition: Condition, node: &Node, inputs: &[Local]) -> Local {
        let graph = self.graph;
        let (x, y) = (node.args[0], node.args[1]);
        let against_constant = graph.constant(y).map(|c| (x, c)).or(graph.constant(x).map(|c| (y, c)));
        if let (Condition::Eq | Condition::Ne, Some((other, constant))) = (condition, against_constant) {
            let is_negated = condition == Condition::Ne;
            match constant {
                Constant::Null => {
                    return self.test(
                        value,
                        other,
                        swapped([Filter::Null, Filter::NON_NULL], is_negated),
                        None,
                    );
                }
                Constant::Class(class) if graph.nodes[other].op == Op::ClassOf => {
                    let filters = [
                        Filter::Within(Stamp::exactly(class)),
                        Filter::Outside { class, exact: true, null: false },
                    ];
                    return self.test(value, graph.nodes[other].args[0], swapped(filters, is_negated), None);
                }
                Constant::Int(0) => {
                    if let Some(&test) = self.tests.get(&other) {
                        self.tests.insert(value, Test { sides: swapped(test.sides, !is_negated), ..test });
                    }
                }
                _ => {}
            }
        }
        self.arithmetic(FlowKind::Compare(condition), inputs)
    }

    fn check(&mut self, check: Check, node: &Node, inputs: &[Local]) -> Outcome {
        let mut normal = Path::under(self.predicate);
        let mut narrow = |builder: &mut Self, passing| {
            normal = Path::narrowing(node.args[0], builder.narrow(inputs[0], passing));
        };
        let failure = FlowKind::Failure(check);
        let throws = match check {
            Check::NotNull if !self.out.flows[inputs[0]].filter.admits_null() => Local::NEVER,
            Check::NotNull => {
                narrow(self, Filter::NON_NULL);
                self.add_filtered(failure, Filter::Null, inputs)
            }
            Check::Cast(class) => {
                narrow(self, Filter::Within(Stamp::declared(Some(class))));
                self.add_filtered(failure, Filter::Outside { class, exact: false, null: false }, inputs)
            }
            Check::NotZero => self.add_filtered(failure, Filter::Equal(0), inputs),
            Check::Store => self.add(failure, inputs),
            Check::Bounds | Check::ArraySize => self.add(failure, &[Local::ALWAYS]),
        };
        Outcome { normal, throws }
    }

    fn memory(&mut self, place: Place, access: Access, node: &Node, inputs: &[Local]) -> Local {
        let loads = !matches!(access, Access::Store(_));
        let stored = match access {
            Access::Load(_) => None,
            Access::Add => Some(Local::ALWAYS),
            Access::Store(_) | Access::CompareExchange | Access::Exchange => inputs.last().copied(),
        };
        let filter = Filter::Within(node.stamp);
        match place {
            Place::Field(field) | Place::Static(field) => {
                let info = self.classes.field(field);
                if info.is_static() && self.await_decision(info.class) && loads {
                    self.out.undecided.loaded_statics.insert(field);
                }
                if let Some(stored) = stored {
                    self.store_field(field, stored);
                }
                if loads {
                    return self.add_filtered(
                        FlowKind::Load(field),
                        filter,
                        &inputs[..place.argument_count()],
                    );
                }
            }
            Place::Element(Kind::Reference) | Place::Raw(Kind::Reference) => {
                let is_raw = matches!(place, Place::Raw(_));
                let slots = |direction| FlowKind::Slots(SlotAccess { direction, is_raw });
                if let Some(stored) = stored {
                    self.add(slots(Direction::Store), &[inputs[0], stored]);
                }
                if loads {
                    return self.add_filtered(slots(Direction::Load), filter, &inputs[..1]);
                }
            }
            Place::Element(_) | Place::Raw(_) => {}
        }
        Local::ALWAYS
    }

    fn store_field(&mut self, field: FieldId, mut stored: Local) {
        let kind = self.classes.field(field).kind;
        if kind.size() < Kind::Int.size() {
            stored = self.arithmetic(FlowKind::Unary(UnaryOp::Convert(kind)), &[stored]);
        }
        self.add(FlowKind::Store(field), &[stored]);
    }

    /// If the class is undecided, makes what follows wait for the decision, and says so.
    fn await_decision(&mut self, class: ClassId) -> bool {
        let is_undecided = self.constants.initialization(class) == Initialization::Undecided;
        if is_undecided {
            self.out.undecided.classes.insert(class);
            self.predicate = self.add(FlowKind::Decide(class), &[]);
        }
        is_undecided
    }
}

fn swapped<T>([first, second]: [T; 2], swap: bool) -> [T; 2] {
    if swap { [second, first] } else { [first, second] }
}
