//! The loop's loads and stores, and the guards under which several iterations may do each of them at once.

use super::Vectorizer;
use crate::passes::effects::{family, tracked_place};
use crate::passes::loops::array_class;
use crate::passes::loops::progression::Progression;
use crate::passes::loops::sum::Sum;
use ir::vector::VectorLoop;
use ir::{Access, BinaryOp, Condition, Node, Op, Place, Type, Value};
use model::Kind;

/// An access whose index is `base + offset`. That moves by one element in each iteration, or by none.
pub(super) struct Stream {
    pub node: Value,
    pub kind: Kind,
    pub array: Value,
    pub base: Progression,
    pub offset: i64,
    pub stored: Option<Value>,
}

pub(super) struct Accesses {
    /// In the order of the loop. All move the same way.
    pub moving: Vec<Stream>,
    /// The vector loop then does a strip's iterations in reverse.
    pub descends: bool,
}

impl Accesses {
    pub fn has_stores(&self) -> bool {
        self.moving.iter().any(|stream| stream.stored.is_some())
    }
}

impl Vectorizer<'_> {
    /// What reads one place in all iterations is copied to the prelude, which has made sure that there is one.
    pub(super) fn guard_accesses(&mut self, trips: &Sum) -> Option<Accesses> {
        let (mut moving, mut resting) = (Vec::new(), Vec::new());
        for &block in &self.found.blocks {
            let is_certain = self.prelude.body.always.contains(&block);
            for value in self.prelude.graph.blocks[block].body.clone() {
                let node = self.prelude.graph.nodes[value].clone();
                let Op::Memory(_, access) = node.op else {
                    if is_certain && self.prelude.fixed(value).is_none() {
                        self.prelude.fixed_args(&node).map(|copy| self.prelude.replace(value, copy));
                    }
                    continue;
                };
                let place = tracked_place(&node.op, self.classes)?;
                let stream =
                    if let Place::Element(kind) = place { Some(self.stream(value, kind)?) } else { None };
                if let Some(copy) =
                    self.prelude.fixed_args(&node).filter(|_| is_certain && matches!(access, Access::Load(_)))
                {
                    self.prelude.replace(value, copy);
                    resting.extend(stream);
                    continue;
                }
                let stream =
                    stream.filter(|it| it.kind != Kind::Reference && (is_certain || it.stored.is_none()))?;
                if !is_certain {
                    self.guard_range(&stream, trips)?;
                }
                moving.push(stream);
            }
        }
        let step = moving.first().map_or(Some(1), |first| self.prelude.integer(first.base.step))?;
        if step.abs() != 1 || moving.iter().any(|stream| self.prelude.integer(stream.base.step) != Some(step))
        {
            return None;
        }
        for (index, later) in moving.iter().enumerate() {
            moving[..index].iter().try_for_each(|earlier| self.guard_order(earlier, later, step))?;
            resting.iter().try_for_each(|load| self.guard_unwritten(load, later, trips))?;
        }
        Some(Accesses { moving, descends: step < 0 })
    }

    fn stream(&mut self, node: Value, kind: Kind) -> Option<Stream> {
        let Node { args, .. } = self.prelude.graph.nodes[node].clone();
        let (base, offset) = self.prelude.split_offset(args[1]);
        let (array, base) = (self.prelude.fixed(args[0])?, self.prelude.progression(base)?);
        let kind = family(Place::Element(kind)).kind(self.classes);
        Some(Stream { node, kind, array, base, offset, stored: args.get(2).copied() })
    }

    /// For a load that only some iterations do.
    fn guard_range(&mut self, stream: &Stream, trips: &Sum) -> Option<()> {
        let element =
            self.classes.class(array_class(self.prelude.graph, stream.array, self.classes)?).element()?;
        (element.size() == stream.kind.size()).then_some(())?;
        self.prelude.guard_at_most(trips, &i64::from(i32::MAX).into());
        self.prelude.guard_non_null(stream.array);
        let length = self.prelude.push(Op::Length, &[stream.array], Type::I32);
        let [least, most] = self.prelude.extremes(stream.base, trips)?;
        self.prelude.guard_at_most(&0.into(), &least.plus(stream.offset));
        self.prelude.guard_at_most(&most.plus(stream.offset + 1), &self.prelude.sum(length));
        Some(())
    }

    fn first_index(&self, stream: &Stream) -> Sum {
        self.prelude.sum(stream.base.first).plus(stream.offset)
    }

    /// `later` must not get to an element so shortly before `earlier` that one vector holds both iterations.
    fn guard_order(&mut self, earlier: &Stream, later: &Stream, step: i64) -> Option<()> {
        if earlier.kind != later.kind || earlier.stored.or(later.stored).is_none() {
            return Some(());
        }
        let lanes = VectorLoop::MOST_BYTES / later.kind.size();
        let lead = self.first_index(later).minus(&self.first_index(earlier));
        // In reverse, any distance but zero changes the order.
        if step < 0 && earlier.array == later.array && lead.as_constant().is_none() {
            return None;
        }
        let harmful = if step > 0 { i64::from(lanes) - 1 } else { u32::MAX.into() };
        self.guard_apart(earlier, later, &lead.plus(-1), &harmful.into())
    }

    fn guard_unwritten(&mut self, load: &Stream, store: &Stream, trips: &Sum) -> Option<()> {
        if load.kind != store.kind || store.stored.is_none() {
            return Some(());
        }
        let iteration = self
            .first_index(load)
            .minus(&self.first_index(store))
            .times(self.prelude.integer(store.base.step)?);
        self.guard_apart(load, store, &iteration, trips)
    }

    /// Guards that the arrays differ, or else that `distance` is not below `harmful`, as unsigned `int`s.
    fn guard_apart(&mut self, x: &Stream, y: &Stream, distance: &Sum, harmful: &Sum) -> Option<()> {
        match distance.as_constant().zip(harmful.as_constant()) {
            Some((distance, harmful)) if distance as u32 >= harmful as u32 => return Some(()),
            Some(_) if x.array == y.array => return None,
            _ => {}
        }
        let [distance, harmful] = [distance, harmful].map(|sum| self.prelude.value_of(sum, Type::I32));
        let is_far = self.prelude.compare(Condition::BelowOrEqual, harmful, distance);
        let differs = self.prelude.compare(Condition::Ne, x.array, y.array);
        let is_safe = self.prelude.binary(BinaryOp::Or, differs, is_far);
        self.prelude.guard(is_safe);
        Some(())
    }
}
