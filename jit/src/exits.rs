//! Reduces each deoptimization to data. Its code only spills the values that are not constant, and passes its number
//! to a shared tail: code for every frame and replaced object would take longer to compile than all the rest.
//!
//! The tail has neither states nor handlers. So the abandoned frame is hidden from stack traces, holds no references,
//! and catches nothing: its handlers now belong to the targets.

use crate::Object;
use crate::catalog::{Catalog, symbols};
use crate::constants::Table;
use abi::Kind;
use abi::memory::ImageAddress;
use abi::object::elements_offset;
use abi::symbols::NativeStyle;
use codegen::Layout;
use deopt::record::{FIRST_FRAME, Outcome};
use deopt::{Directive, Role};
use ir::{
    Access, Block, Builder, Condition, Constant, Exit, Graph, Native, Node, Op, Order, Place, State, Type,
    Value,
};
use model::{Classes, OrderedSet};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How to make the record of the frames that one exit abandons.
#[derive(Debug, Default)]
pub struct Recipe {
    /// For each spilled word, whether it is a reference.
    pub inputs: Vec<bool>,
    pub steps: Vec<Step>,
    /// Outermost first.
    pub frames: Vec<FrameRecipe>,
}

#[derive(Debug)]
pub struct FrameRecipe {
    pub target: i32,
    pub entry: u32,
    pub values: Vec<Operand>,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Bits(u64),
    /// Zero is null.
    Image(ImageAddress),
    /// An index into the code's constants.
    Constant(usize),
    Input(usize),
    /// The result of the step with this index.
    Step(usize),
}

#[derive(Debug)]
pub enum Step {
    New {
        hub: ImageAddress,
        length: Option<u32>,
    },
    Store {
        object: Operand,
        offset: u32,
        kind: Kind,
        value: Operand,
    },
    /// As `valueOf` does.
    Box {
        kind: Kind,
        hub: ImageAddress,
        offset: u32,
        value: Operand,
    },
    /// One if both references are the same, or else zero.
    Same([Operand; 2]),
    /// The second if the first is not zero, or else the third.
    Select([Operand; 3]),
}

pub(crate) fn lower(
    graph: Graph,
    catalog: &Catalog,
    constants: &mut Table,
    validity: u64,
) -> (Graph, Vec<Recipe>) {
    let mut builder = Builder { classes: catalog, graph, block: Graph::ENTRY, state: None, handler: None };
    let (mut recipes, mut tails) = (Vec::new(), [None; 2]);
    for block in builder.graph.reverse_postorder() {
        let Exit::Deoptimize(state) = builder.graph.blocks[block].exit else { continue };
        let (inputs, made) = Default::default();
        let mut writer = Writer {
            graph: &builder.graph,
            catalog,
            constants,
            recipe: Recipe::default(),
            inputs,
            made,
            invalidates: false,
        };
        let kept = writer.absorb(block);
        writer.add_frames(state);
        let Writer { recipe, inputs, invalidates, .. } = writer;

        let tail = *tails[usize::from(invalidates)]
            .get_or_insert_with(|| tail(&mut builder, catalog, validity, invalidates));
        builder.block = block;
        builder.graph.blocks[block].body.truncate(kept);
        builder.graph.blocks[block].cold = true;
        let args = [builder.constant(recipes.len() as i32), builder.push(Op::Spill, &Vec::from_iter(inputs))];
        builder.jump(tail, &args);
        recipes.push(recipe);
    }
    optimize::prune_states(&mut builder.graph);
    (builder.graph, recipes)
}

fn tail(builder: &mut Builder, catalog: &Catalog, validity: u64, invalidates: bool) -> Block {
    let (block, constants) = (builder.new_block(), builder.graph.parameters()[0]);
    builder.block = block;
    builder.graph.blocks[block].cold = true;
    let [exit, words] = [Type::I32, Type::I64].map(|ty| builder.add_param(block, ty));
    let unpack =
        Op::CallNative(Arc::new(Native { symbol: symbols::UNPACK.into(), style: NativeStyle::Full }));
    let args = [builder.constant(validity as i64), exit, words, constants];
    let record = builder.push_node(Node::new(unpack, &args, Some(Type::Ref)));
    if invalidates {
        let first = builder.constant(0);
        let owner = builder.push(
            Op::Memory(Place::Element(Kind::Reference), Access::Load(Order::Plain)),
            &[constants, first],
        );
        builder.call(catalog.known.invalidate, &[owner]);
    }
    let outermost = builder.constant(FIRST_FRAME as i32);
    let result = builder.call(catalog.known.resume, &[record, outermost]);
    builder.exit(Exit::Return(Some(result)));
    block
}

struct Writer<'a> {
    graph: &'a Graph,
    catalog: &'a Catalog<'a>,
    constants: &'a mut Table,
    recipe: Recipe,
    inputs: OrderedSet<Value>,
    made: FxHashMap<Value, usize>,
    invalidates: bool,
}

impl Writer<'_> {
    /// Turns the last nodes of the block into steps, and returns how many are left to be code.
    fn absorb(&mut self, block: Block) -> usize {
        let body = &self.graph.blocks[block].body;
        let kept = body
            .iter()
            .rposition(|&value| !self.is_absorbable(&self.graph.nodes[value]))
            .map_or(0, |it| it + 1);
        for &value in &body[kept..] {
            if let Some(step) = self.step(&self.graph.nodes[value]) {
                self.made.insert(value, self.recipe.steps.len());
                self.recipe.steps.push(step);
            }
        }
        kept
    }

    fn number(&self, value: Value) -> Option<u32> {
        u16::try_from(self.graph.constant(value)?.integer()?).ok().map(u32::from)
    }

    fn is_absorbable(&self, node: &Node) -> bool {
        match node.op {
            Op::Const(_)
            | Op::New(_)
            | Op::Select
            | Op::Memory(Place::Field(_), Access::Store(Order::Plain)) => true,
            Op::NewArray(_) => self.number(node.args[0]).is_some(),
            Op::Memory(Place::Element(_), Access::Store(Order::Plain)) => self.number(node.args[1]).is_some(),
            Op::Compare(Condition::Eq) => self.graph.nodes[node.args[0]].ty == Some(Type::Ref),
            Op::Call(method) => {
                self.catalog.role(method) == Role::Directive(Directive::DeoptimizeAndInvalidate)
                    || optimize::boxed_field(&node.op, self.catalog).is_some()
            }
            _ => false,
        }
    }

    fn step(&mut self, node: &Node) -> Option<Step> {
        let (catalog, args) = (self.catalog, &node.args);
        Some(match node.op {
            Op::New(class) | Op::NewArray(class) => {
                Step::New { hub: catalog.hub(class), length: args.first().and_then(|&it| self.number(it)) }
            }
            Op::Memory(place, _) => {
                let kind = place.kind(catalog);
                let offset = match place {
                    Place::Field(field) => catalog.field(field).offset,
                    _ => elements_offset(kind) + self.number(args[1])? * kind.size(),
                };
                Step::Store {
                    object: self.operand(args[0]),
                    offset,
                    kind,
                    value: self.operand(args[args.len() - 1]),
                }
            }
            Op::Compare(_) => Step::Same([0, 1].map(|index| self.operand(args[index]))),
            Op::Select => Step::Select([0, 1, 2].map(|index| self.operand(args[index]))),
            Op::Call(_) => {
                let field = optimize::boxed_field(&node.op, catalog);
                self.invalidates |= field.is_none();
                let &model::Field { kind, class, offset, .. } = catalog.field(field?);
                Step::Box { kind, hub: catalog.hub(class), offset, value: self.operand(args[0]) }
            }
            _ => return None,
        })
    }

    fn operand(&mut self, value: Value) -> Operand {
        match self.graph.constant(value) {
            Some(Constant::Int(bits)) => Operand::Bits(bits as u64),
            Some(Constant::Long(bits)) => Operand::Bits(bits as u64),
            Some(Constant::Float(bits)) => Operand::Bits(bits.into()),
            Some(Constant::Double(bits)) => Operand::Bits(bits),
            Some(reference) => match Object::of(reference, self.catalog) {
                Some(object @ Object::Movable(_)) => Operand::Constant(self.constants.index(object)),
                Some(Object::Image(address)) => Operand::Image(address),
                None => Operand::Image(ImageAddress::default()),
            },
            None => self.made.get(&value).copied().map(Operand::Step).unwrap_or_else(|| {
                let (index, is_new) = self.inputs.insert_full(value);
                self.recipe.inputs.extend(is_new.then(|| self.graph.nodes[value].ty == Some(Type::Ref)));
                Operand::Input(index)
            }),
        }
    }

    fn add_frames(&mut self, innermost: State) {
        for (entry, state) in deopt::frames(self.graph, innermost) {
            let target =
                Outcome::of(entry).map_or_else(|| self.catalog.target_number(state.method), |it| it as i32);
            let values = state.values.iter().flatten().map(|&value| self.operand(value)).collect();
            self.recipe.frames.push(FrameRecipe { target, entry: entry.as_u32(), values });
        }
        self.recipe.frames.reverse();
    }
}
