//! What each kind of flow does when it is enabled, and when its inputs change.

use super::calls::SiteId;
use super::pools::Pool;
use super::{Flow, FlowId, Role, Solver};
use crate::causes::{InstanceCause, ObjectCause};
use crate::flows::{Direction, FlowKind, SlotAccess};
use crate::lattice::{Filter, TypeState, Values};
use ir::{Check, Condition, Constant, Stamp, semantics};
use model::ClassId;

impl Solver<'_> {
    /// Runs once for a flow, when its predicate first holds.
    pub(super) fn enable(&mut self, id: FlowId) {
        let Flow { kind, filter, inputs: [first, second], is_retired, .. } = self.flows[id];
        if is_retired {
            return;
        }
        let owner = self.owner(id);
        match kind {
            FlowKind::Merge => {}
            FlowKind::Forward => self.connect(first, second),
            FlowKind::Parameter(index) => {
                self.connect(self.methods[owner].parameters[usize::from(index)], id)
            }
            FlowKind::Return => self.connect(first, self.methods[owner].result),
            FlowKind::Constant(constant) => self.add_constant(id, constant, ObjectCause::Code(owner)),
            FlowKind::New(class) => {
                let ty = self.allocate(class, InstanceCause::Allocation(owner));
                let instances = self.lattice.only(ty);
                self.add(id, instances.into());
            }
            FlowKind::Unknown => {
                let Filter::Within(stamp) = filter else { unreachable!("an unknown value has a stamp") };
                self.add_any_reference(id, stamp.class);
            }
            FlowKind::Load(field) => self.enable_load(id, field),
            FlowKind::Store(field) => self.enable_store(first, field),
            FlowKind::Call(site) => self.enable_call(SiteId::from_u32(site)),
            FlowKind::Helper(helper) => self.call_helper(helper, owner, first),
            FlowKind::Decide(class) => self.pass_decision(id, class),
            FlowKind::Initialize(class) => self.initialize(class, owner),
            FlowKind::Transfer(transfer) => self.enable_transfer(id, transfer, first),
            FlowKind::Binary(_)
            | FlowKind::Compare(_)
            | FlowKind::Test(_)
            | FlowKind::IsSubtype
            | FlowKind::Failure(Check::Store) => self.observe_inputs(id, 2),
            FlowKind::Duplicate | FlowKind::Unary(_) | FlowKind::ClassOf | FlowKind::Length => {
                self.observe_inputs(id, 1)
            }
            FlowKind::Slots(access) => {
                // The code after a raw load stays alive, even if the offset is one that nobody handed out.
                if access == SlotAccess::raw(Direction::Load) {
                    self.add(id, TypeState::NULL);
                }
                self.observe_inputs(id, 1);
            }
            FlowKind::Copy | FlowKind::Failure(_) => self.connect(first, id),
        }
    }

    pub(super) fn observe_inputs(&mut self, id: FlowId, count: usize) {
        for input in self.flows[id].inputs.into_iter().take(count) {
            self.link(input, id, Role::Observer);
        }
        self.evaluate(id);
    }

    pub(super) fn evaluate(&mut self, id: FlowId) {
        let Flow { kind, inputs, state, is_retired, .. } = self.flows[id];
        // A call without a result holds "any primitive" once it returns, and may still gain receivers.
        if is_retired || (state == TypeState::ANY_PRIMITIVE && !matches!(kind, FlowKind::Call(_))) {
            return;
        }
        let [x, y] = inputs.map(|input| self.state(input));
        let result = match kind {
            FlowKind::Call(site) => return self.update_call(SiteId::from_u32(site), x.values),
            FlowKind::Load(field) => return self.update_load(id, field, x.values),
            FlowKind::Slots(access) => return self.update_slots(id, access, x.values),
            FlowKind::Test(hub) => self.test(x, y, hub),
            _ if x.is_empty() => return,
            FlowKind::Duplicate => self.lattice.without_identity(x.values).into(),
            FlowKind::ClassOf => self.class_of(x.values),
            FlowKind::Unary(op) => self.known(self.lattice.constant(x).and_then(|x| semantics::unary(op, x))),
            FlowKind::Length => {
                let array = self.lattice.constant(x).filter(|&array| array != Constant::Null);
                self.known(array.and_then(|array| self.host.constants().length(array)).map(Constant::Int))
            }
            _ if y.is_empty() => return,
            FlowKind::Binary(op) => {
                self.known(self.pair(x, y).and_then(|(x, y)| semantics::binary(op, x, y)))
            }
            FlowKind::Compare(condition) => self.known(self.compare(condition, x, y).map(Constant::from)),
            FlowKind::IsSubtype => self.known(match self.pair(x, y) {
                Some((Constant::Class(x), Constant::Class(y))) => {
                    Some(self.classes().is_subtype(x, y).into())
                }
                _ => None,
            }),
            FlowKind::Failure(_) if self.always_stores(x.values, y.values) => return,
            FlowKind::Failure(_) => TypeState::ANY_PRIMITIVE,
            _ => unreachable!("{kind:?} observes nothing"),
        };
        self.add(id, result);
    }

    fn known(&mut self, primitive: Option<Constant>) -> TypeState {
        primitive.map_or(TypeState::ANY_PRIMITIVE, |primitive| self.lattice.primitive(primitive))
    }

    fn pair(&self, x: TypeState, y: TypeState) -> Option<(Constant, Constant)> {
        self.lattice.constant(x).zip(self.lattice.constant(y))
    }

    fn compare(&self, condition: Condition, x: TypeState, y: TypeState) -> Option<bool> {
        if matches!(x.values, Values::Primitive(_) | Values::AnyPrimitive) {
            return self.pair(x, y).and_then(|(x, y)| semantics::compare(condition, x, y));
        }
        let is_same =
            if self.lattice.may_be_same(x, y) { self.pair(x, y).map(|_| true) } else { Some(false) };
        is_same.map(|is_same| is_same == (condition == Condition::Eq))
    }

    fn test(&mut self, passing: TypeState, failing: TypeState, hub: Option<ClassId>) -> TypeState {
        match (passing.is_empty(), failing.is_empty()) {
            (true, true) => TypeState::EMPTY,
            (false, false) => {
                hub.into_iter().for_each(|class| self.reach_class(class));
                TypeState::ANY_PRIMITIVE
            }
            (_, never_fails) => self.lattice.primitive(never_fails),
        }
    }

    fn class_of(&mut self, objects: Values) -> TypeState {
        let (example, is_only) = match (objects, self.lattice.types(objects)) {
            (Values::Saturated(bound), _) => (self.members(Pool::All, bound)[0], false),
            (_, [first, others @ ..]) => (*first, others.is_empty()),
            (_, []) => return TypeState::EMPTY,
        };
        let mirror = Values::Object(self.mirror(self.lattice.hierarchy[example].class));
        if is_only { mirror } else { self.lattice.without_identity(mirror) }.into()
    }

    /// Whether each of the arrays accepts each of the objects.
    fn always_stores(&mut self, arrays: Values, objects: Values) -> bool {
        if objects == Values::None {
            return true;
        }
        !matches!(arrays, Values::Saturated(_))
            && self.lattice.added_types(arrays, Values::None).into_iter().all(|array| {
                let accepted = Filter::Within(Stamp::declared(self.lattice.hierarchy[array].component));
                self.lattice.filter(self.host.program().classes(), accepted, objects.into()).state.values
                    == objects
            })
    }
}
