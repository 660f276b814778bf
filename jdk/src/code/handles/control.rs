//! The combinators that branch, loop or catch, on a constant handle.

use super::HANDLE;
use super::lowering::{Lowering, Returned};
use ir::{Block, Builder, Condition, Constant, Edge, Exit, Op, Value};

/// Where the paths through a handle meet, with its result.
struct Join {
    block: Block,
    result: Returned,
}

impl Join {
    fn reach(&self, builder: &mut Builder, result: Returned) {
        builder.jump(self.block, result.as_slice());
    }

    fn finish(self, builder: &mut Builder) -> Returned {
        builder.block = self.block;
        self.result
    }
}

impl Lowering<'_, '_> {
    fn join(&self, builder: &mut Builder, handle: Constant) -> Join {
        let block = builder.new_block();
        let kind = self.kind(self.type_of(handle).result);
        Join { block, result: kind.map(|kind| builder.add_param(block, kind.into())) }
    }

    fn call_in(&self, builder: &mut Builder, block: Block, handle: Constant, args: &[Value], join: &Join) {
        builder.block = block;
        let result = self.call(builder, handle, args);
        join.reach(builder, result);
    }

    fn branch_on(&self, builder: &mut Builder, test: Constant, args: &[Value]) -> [Block; 2] {
        let holds = self.call(builder, test, args).expect("a test gives a boolean");
        builder.branch(holds)
    }

    pub fn guarded(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let join = self.join(builder, handle);
        let blocks = self.branch_on(builder, self.field(handle, "test"), args);
        for (block, name) in blocks.into_iter().zip(["target", "fallback"]) {
            self.call_in(builder, block, self.field(handle, name), args, &join);
        }
        join.finish(builder)
    }

    pub fn switch(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let join = self.join(builder, handle);
        let mut cases = self.elements(handle, "cases");
        let keys = (0..cases.len() as i32).collect();
        cases.push(self.field(handle, "fallback"));
        let blocks: Vec<_> = cases.iter().map(|_| builder.new_block()).collect();
        let edges = blocks.iter().map(|&block| Edge::new(block, &[])).collect();
        builder.exit(Exit::Switch { value: args[0], keys, edges });
        blocks
            .into_iter()
            .zip(cases)
            .for_each(|(block, case)| self.call_in(builder, block, case, args, &join));
        join.finish(builder)
    }

    pub fn catching(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let join = self.join(builder, handle);
        let result = frontend::catch(
            builder,
            |builder| self.call(builder, self.field(handle, "target"), args),
            |builder, exception| {
                let is_caught = builder.push(Op::InstanceOf(self.class(handle, "caught")), &[exception]);
                let [caught, other] = builder.branch(is_caught);
                self.call_in(
                    builder,
                    caught,
                    self.field(handle, "handler"),
                    &[&[exception], args].concat(),
                    &join,
                );
                builder.block = other;
                self.raise(builder, exception);
            },
        );
        join.reach(builder, result);
        join.finish(builder)
    }

    pub fn cleaning_up(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let clean_up = |builder: &mut Builder, exception, result: Returned| {
            self.call(
                builder,
                self.field(handle, "cleanup"),
                &[&[exception], result.as_slice(), args].concat(),
            )
        };
        let result = frontend::catch(
            builder,
            |builder| self.call(builder, self.field(handle, "target"), args),
            |builder, exception| {
                let zero = self.zero(builder, self.type_of(handle).result);
                clean_up(builder, exception, zero);
                self.raise(builder, exception);
            },
        );
        let null = builder.constant(Constant::Null);
        clean_up(builder, null, result)
    }

    pub fn looping(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let join = self.join(builder, handle);
        let [initializers, steps, tests, ends] =
            ["initializers", "steps", "tests", "ends"].map(|name| self.elements(handle, name));
        let initial: Vec<_> =
            initializers.into_iter().filter_map(|it| self.call(builder, it, args)).collect();
        let header = builder.new_block();
        builder.jump(header, &initial);
        builder.block = header;
        let types: Vec<_> = initial.iter().filter_map(|&value| builder.graph.nodes[value].ty).collect();
        let mut state: Vec<_> = types.into_iter().map(|ty| builder.add_param(header, ty)).collect();
        state.extend(args);

        let mut variable = 0;
        for ((step, test), end) in steps.into_iter().zip(tests).zip(ends) {
            if let Some(value) = self.call(builder, step, &state) {
                state[variable] = value;
                variable += 1;
            }
            let [next, done] = self.branch_on(builder, test, &state);
            self.call_in(builder, done, end, &state, &join);
            builder.block = next;
        }
        builder.jump(header, &state[..initial.len()]);
        join.finish(builder)
    }

    /// A site that can change mostly keeps the target that it had at build time.
    pub fn following(&self, builder: &mut Builder, handle: Constant, args: &[Value]) -> Returned {
        let join = self.join(builder, handle);
        let site = builder.constant(self.field(handle, "site"));
        let target =
            builder.call(self.world.method("java/lang/invoke/CallSite", "getTargetVolatile"), &[site]);
        let likely = self.field(handle, "likelyTarget");
        let expected = builder.constant(likely);
        let is_unchanged = builder.compare(Condition::Eq, target, expected);
        let [unchanged, changed] = builder.branch(is_unchanged);
        self.call_in(builder, unchanged, likely, args, &join);

        builder.block = changed;
        let mut ty = self.type_of(handle);
        ty.parameters.insert(0, self.world.class(HANDLE));
        let result =
            self.polymorphic_call(builder, (HANDLE, "invokeExact"), &ty, &[&[target], args].concat());
        join.reach(builder, result);
        join.finish(builder)
    }
}
