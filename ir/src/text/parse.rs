use super::line::{Line, ParseError, Parsed, lines};
use crate::names::{ACCESSES, KINDS, NATIVE_STYLES, PLAIN_OPS, TYPES};
use crate::vector::{Step, VectorLoop};
use crate::{
    Block, BlockData, Chance, Check, Edge, Exit, FrameState, Graph, Native, Node, Op, Place, State, Transfer,
    Type, Value,
};
use cranelift_entity::{EntityRef, PrimaryMap};
use model::Classes;
use std::sync::Arc;

/// Reads what [`print`](super::print()) writes, keeping its numbers. It does not [`verify`](crate::verify()).
pub fn parse(text: &str, classes: &dyn Classes) -> Result<Graph, ParseError> {
    let mut lines = lines(text);
    let mut first =
        lines.next().ok_or_else(|| ParseError { line: 1, message: "there is no graph".into() })?;
    first.expect("graph")?;
    let graph = parse_graph(first, &mut lines, classes)?;
    lines.next().map_or(Ok(graph), |extra| Err(extra.expected("nothing after the graph")))
}

/// `first` holds what follows the word `graph`.
pub(super) fn parse_graph<'a>(
    mut first: Line<'a>,
    lines: &mut impl Iterator<Item = Line<'a>>,
    classes: &dyn Classes,
) -> Parsed<Graph> {
    let method = first.method(classes)?;
    first.expect("{")?;
    let graph =
        Graph { method, nodes: PrimaryMap::new(), blocks: PrimaryMap::new(), states: PrimaryMap::new() };
    let mut parser = Parser { classes, graph, block: None, unnamed: Vec::new() };
    parser.mention_block(Graph::ENTRY);
    for mut line in lines {
        if line.eat("}") {
            return Ok(parser.finish());
        }
        parser.line(&mut line)?;
        line.end()?;
    }
    Err(first.error("this graph has no closing `}`"))
}

struct Parser<'a> {
    classes: &'a dyn Classes,
    graph: Graph,
    /// None between an exit and the next label.
    block: Option<Block>,
    /// These get their numbers at the end. Each has its block, and its index in that block's body.
    unnamed: Vec<(Block, usize, Node)>,
}

/// Makes `id` exist, filling any gap before it with garbage.
fn mention<K: EntityRef, V: Clone>(table: &mut PrimaryMap<K, V>, id: K, filler: V) -> K {
    while !table.is_valid(id) {
        table.push(filler.clone());
    }
    id
}

impl Parser<'_> {
    fn finish(mut self) -> Graph {
        for (block, index, node) in self.unnamed {
            self.graph.blocks[block].body[index] = self.graph.nodes.push(node);
        }
        self.graph
    }

    fn mention_block(&mut self, block: Block) -> Block {
        mention(&mut self.graph.blocks, block, BlockData::default())
    }

    fn mention_state(&mut self, state: State) -> State {
        mention(&mut self.graph.states, state, FrameState::somewhere_in(self.graph.method))
    }

    fn value(&mut self, line: &mut Line) -> Option<Value> {
        line.id("v").map(|value| mention(&mut self.graph.nodes, value, Node::new(Op::Param, &[], None)))
    }

    fn required_value(&mut self, line: &mut Line) -> Parsed<Value> {
        self.value(line).ok_or_else(|| line.expected("a value"))
    }

    fn line(&mut self, line: &mut Line) -> Parsed<()> {
        if let Some(state) = line.id("state") {
            return self.state(line, state);
        }
        let Some(block) = self.block else { return self.label(line) };
        if let Some(exit) = self.exit(line)? {
            self.graph.blocks[block].exit = exit;
            self.block = None;
            return Ok(());
        }
        let name = self.value(line);
        let mut node = if name.is_some() && line.eat(":") {
            self.declaration(line)?
        } else {
            Node::new(Op::Param, &[], None)
        };
        name.map_or(Ok(()), |_| line.expect("="))?;
        node.op = self.op(line, node.ty)?;
        node.args.extend(std::iter::from_fn(|| self.value(line)));
        if line.eat("at") {
            node.state = Some(self.mention_state(line.required_id("state")?));
        }
        match name {
            Some(value) => self.graph.nodes[value] = node,
            None => self.unnamed.push((block, self.graph.blocks[block].body.len(), node)),
        }
        self.graph.blocks[block].body.push(name.unwrap_or(Value::new(0)));
        Ok(())
    }

    fn label(&mut self, line: &mut Line) -> Parsed<()> {
        let block = self.mention_block(line.required_id("block")?);
        let params = self.list(line, |parser, line| {
            let param = parser.required_value(line)?;
            line.expect(":")?;
            parser.graph.nodes[param] = parser.declaration(line)?;
            Ok(param)
        })?;
        self.graph.blocks[block] = BlockData { params, cold: line.eat("cold"), ..BlockData::default() };
        self.block = Some(block);
        line.expect(":")
    }

    /// Values in parentheses, if there are any.
    fn list(
        &mut self,
        line: &mut Line,
        item: fn(&mut Self, &mut Line) -> Parsed<Value>,
    ) -> Parsed<Vec<Value>> {
        let mut items = Vec::new();
        if line.eat("(") {
            while items.is_empty() || line.eat(",") {
                items.push(item(self, line)?);
            }
            line.expect(")")?;
        }
        Ok(items)
    }

    /// A type and a stamp.
    fn declaration(&self, line: &mut Line) -> Parsed<Node> {
        let mut node =
            Node::new(Op::Param, &[], Some(line.named(&TYPES).ok_or_else(|| line.expected("a type"))?));
        node.stamp.non_null = line.eat("!");
        node.stamp.exact = line.eat("exactly");
        if node.stamp.exact || line.eat("of") {
            node.stamp.class = Some(line.class(self.classes)?);
        }
        Ok(node)
    }

    fn op(&self, line: &mut Line, ty: Option<Type>) -> Parsed<Op> {
        let classes = self.classes;
        if let Some(op) = line.named(&PLAIN_OPS) {
            return Ok(op);
        }
        if let Some(access) = line.named(&ACCESSES) {
            let kind =
                |line: &mut Line| line.named(&KINDS).ok_or_else(|| line.expected("a kind, such as `int`"));
            let place = match line.word() {
                "field" => Place::Field(line.field(classes)?),
                "static" => Place::Static(line.field(classes)?),
                "element" => Place::Element(kind(line)?),
                "raw" => Place::Raw(kind(line)?),
                other => return Err(line.error(format!("`{other}` is no place"))),
            };
            return Ok(Op::Memory(place, access));
        }
        Ok(match line.word() {
            "const" => {
                Op::Const(line.constant(ty.ok_or_else(|| line.error("a constant needs a type"))?, classes)?)
            }
            "check.cast" => Op::Check(Check::Cast(line.class(classes)?)),
            "instance_of" => Op::InstanceOf(line.class(classes)?),
            "new" => Op::New(line.class(classes)?),
            "new_array" => Op::NewArray(line.class(classes)?),
            "initialize" => Op::Initialize(line.class(classes)?),
            "restore" => {
                Op::Transfer(Transfer::Restore { entry: line.required_id("entry")?, index: line.number()? })
            }
            "resume" => Op::Transfer(Transfer::Resume(line.required_id("entry")?)),
            "vector" => Op::Vector(Arc::new(VectorLoop {
                steps: std::iter::from_fn(|| line.accept(Step::parse)).collect(),
            })),
            "call" => Op::Call(line.method(classes)?),
            "call_virtual" => {
                let method = line.method(classes)?;
                let is_listed = line.eat("{");
                let names = std::iter::from_fn(|| (!line.eat("}")).then(|| line.class(classes)));
                Op::CallVirtual { method, receivers: is_listed.then(|| names.collect()).transpose()? }
            }
            "call_native" => {
                let style = line.named(&NATIVE_STYLES).ok_or_else(|| line.expected("`full` or `leaf`"))?;
                Op::CallNative(Arc::new(Native { style, symbol: line.word().into() }))
            }
            other => return Err(line.error(format!("`{other}` is no operation or exit"))),
        })
    }

    fn exit(&mut self, line: &mut Line) -> Parsed<Option<Exit>> {
        let start = *line;
        Ok(Some(match line.word() {
            "jump" => Exit::Jump(self.edge(line)?),
            "branch" => Exit::Branch {
                condition: self.required_value(line)?,
                edges: [self.edge(line)?, self.edge(line)?],
            },
            "switch" => {
                let value = self.required_value(line)?;
                let (mut keys, mut edges) = (Vec::new(), Vec::new());
                while let Ok(key) = line.number() {
                    line.expect(":")?;
                    keys.push(key);
                    edges.push(self.edge(line)?);
                }
                edges.push(self.edge(line)?);
                Exit::Switch { value, keys: keys.into(), edges: edges.into() }
            }
            "try" => Exit::Try { edges: [self.edge(line)?, self.edge(line)?] },
            "return" => Exit::Return(self.value(line)),
            "throw" => Exit::Throw(self.required_value(line)?),
            "deoptimize" => Exit::Deoptimize(self.mention_state(line.required_id("state")?)),
            "unreachable" => Exit::Unreachable,
            _ => {
                *line = start;
                return Ok(None);
            }
        }))
    }

    fn edge(&mut self, line: &mut Line) -> Parsed<Edge> {
        let target = self.mention_block(line.required_id("block")?);
        let edge = Edge::new(target, &self.list(line, Self::required_value)?);
        Ok(if line.eat("chance") { Edge { chance: Chance::new(line.number()?), ..edge } } else { edge })
    }

    fn state(&mut self, line: &mut Line, id: State) -> Parsed<()> {
        let labelled = |line: &mut Line, label| if line.eat(label) { line.number() } else { Ok(0) };
        line.expect("=")?;
        let state = FrameState {
            method: line.method(self.classes)?,
            bci: labelled(line, "bci")?,
            line: labelled(line, "line")?,
            caller: if line.eat("in") { Some(self.mention_state(line.required_id("state")?)) } else { None },
            entry: line.id("entry"),
            locals: labelled(line, "locals")?,
            stack: labelled(line, "stack")?,
            values: std::iter::from_fn(
                || if line.eat("_") { Some(None) } else { self.value(line).map(Some) },
            )
            .collect(),
        };
        self.mention_state(id);
        self.graph.states[id] = state;
        Ok(())
    }
}
