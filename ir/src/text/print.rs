use crate::names::{ACCESSES, NATIVE_STYLES, PLAIN_OPS, TYPES};
use crate::{Block, Check, Constant, Edge, Exit, Graph, Op, Place, Stamp, State, Transfer, Value};
use cranelift_entity::EntitySet;
use model::{ClassId, Classes, FieldId, MethodId};
use std::fmt::{Display, Formatter, Result};

/// The reachable blocks in reverse postorder, and then the frame states that they use.
pub fn print(graph: &Graph, classes: &dyn Classes) -> String {
    Printer { graph, classes }.to_string()
}

struct Printer<'a> {
    graph: &'a Graph,
    classes: &'a dyn Classes,
}

impl Display for Printer<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "graph {} {{", self.method(self.graph.method))?;
        let mut states = EntitySet::new();
        for block in self.graph.reverse_postorder() {
            self.block(out, block)?;
            let data = &self.graph.blocks[block];
            let last = if let Exit::Deoptimize(state) = data.exit { Some(state) } else { None };
            for mut state in data.body.iter().map(|&value| self.graph.nodes[value].state).chain([last]) {
                while let Some(new) = state.filter(|&state| states.insert(state)) {
                    state = self.graph.states[new].caller;
                }
            }
        }
        self.graph
            .states
            .keys()
            .filter(|&state| states.contains(state))
            .try_for_each(|s| self.state(out, s))?;
        writeln!(out, "}}")
    }
}

impl Printer<'_> {
    fn block(&self, out: &mut Formatter, block: Block) -> Result {
        let data = &self.graph.blocks[block];
        write!(out, "{block}")?;
        if !data.params.is_empty() {
            let params: Vec<_> = data.params.iter().map(|&param| self.definition(param)).collect();
            write!(out, "({})", params.join(", "))?;
        }
        writeln!(out, "{}:", if data.cold { " cold" } else { "" })?;
        for &value in &data.body {
            let node = &self.graph.nodes[value];
            let name = if node.ty.is_some() { self.definition(value) } else { value.to_string() };
            write!(out, "    {name} = {}", self.op(&node.op))?;
            node.args.iter().try_for_each(|arg| write!(out, " {arg}"))?;
            node.state.iter().try_for_each(|state| write!(out, " at {state}"))?;
            writeln!(out)?;
        }
        self.exit(out, &data.exit)
    }

    fn exit(&self, out: &mut Formatter, exit: &Exit) -> Result {
        let name = match exit {
            Exit::Jump(_) => "jump",
            Exit::Branch { .. } => "branch",
            Exit::Switch { .. } => "switch",
            Exit::Try { .. } => "try",
            Exit::Return(_) => "return",
            Exit::Throw(_) => "throw",
            Exit::Deoptimize(state) => return writeln!(out, "    deoptimize {state}"),
            Exit::Unreachable => "unreachable",
        };
        write!(out, "    {name}")?;
        exit.operand().iter().try_for_each(|value| write!(out, " {value}"))?;
        let keys: &[i32] = if let Exit::Switch { keys, .. } = exit { keys } else { &[] };
        for (index, Edge { target, args, chance }) in exit.edges().iter().enumerate() {
            keys.get(index).iter().try_for_each(|key| write!(out, " {key}:"))?;
            write!(out, " {target}")?;
            if !args.is_empty() {
                write!(out, "({})", args.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))?;
            }
            chance.get().iter().try_for_each(|chance| write!(out, " chance {chance}"))?;
        }
        writeln!(out)
    }

    fn state(&self, out: &mut Formatter, id: State) -> Result {
        let state = &self.graph.states[id];
        write!(out, "{id} = {} bci {} line {}", self.method(state.method), state.bci, state.line)?;
        state.caller.iter().try_for_each(|caller| write!(out, " in {caller}"))?;
        state.entry.iter().try_for_each(|entry| write!(out, " {entry}"))?;
        if (!state.values.is_empty() && state.entry.is_none()) || state.locals != 0 || state.stack != 0 {
            write!(out, " locals {} stack {}", state.locals, state.stack)?;
        }
        for slot in &state.values {
            match slot {
                Some(value) => write!(out, " {value}")?,
                None => write!(out, " _")?,
            }
        }
        writeln!(out)
    }

    fn definition(&self, value: Value) -> String {
        let node = &self.graph.nodes[value];
        let Stamp { class, exact, non_null } = node.stamp;
        let ty = node.ty.and_then(|ty| TYPES.name(&ty)).unwrap_or("void");
        let class = class.map_or(String::new(), |class| {
            format!(" {} {}", if exact { "exactly" } else { "of" }, self.class(class))
        });
        format!("{value}: {ty}{}{class}", if non_null { "!" } else { "" })
    }

    fn op(&self, op: &Op) -> String {
        match op {
            Op::Const(constant) => format!("const {}", self.constant(*constant)),
            Op::Check(Check::Cast(class)) => format!("check.cast {}", self.class(*class)),
            Op::InstanceOf(class) => format!("instance_of {}", self.class(*class)),
            Op::New(class) => format!("new {}", self.class(*class)),
            Op::NewArray(class) => format!("new_array {}", self.class(*class)),
            Op::Initialize(class) => format!("initialize {}", self.class(*class)),
            Op::Memory(place, access) => {
                let place = match *place {
                    Place::Field(field) => format!("field {}", self.field(field)),
                    Place::Static(field) => format!("static {}", self.field(field)),
                    Place::Element(kind) => format!("element {}", kind.name()),
                    Place::Raw(kind) => format!("raw {}", kind.name()),
                };
                format!("{} {place}", ACCESSES.name(access).unwrap_or_default())
            }
            Op::Transfer(Transfer::Restore { entry, index }) => format!("restore {entry} {index}"),
            Op::Transfer(Transfer::Resume(entry)) => format!("resume {entry}"),
            Op::Vector(vector) => format!("vector{vector}"),
            Op::Call(method) => format!("call {}", self.method(*method)),
            Op::CallVirtual { method, receivers: None } => format!("call_virtual {}", self.method(*method)),
            Op::CallVirtual { method, receivers: Some(receivers) } => {
                let names: String =
                    receivers.iter().map(|&class| format!("{} ", self.class(class))).collect();
                format!("call_virtual {} {{ {names}}}", self.method(*method))
            }
            Op::CallNative(native) => {
                format!(
                    "call_native {} {}",
                    NATIVE_STYLES.name(&native.style).unwrap_or_default(),
                    native.symbol
                )
            }
            plain => PLAIN_OPS.name(plain).map_or_else(|| format!("{plain:?}"), String::from),
        }
    }

    fn constant(&self, constant: Constant) -> String {
        match constant {
            Constant::Int(value) => value.to_string(),
            Constant::Long(value) => value.to_string(),
            Constant::Float(bits) if f32::from_bits(bits).is_nan() => format!("{bits:#x}"),
            Constant::Double(bits) if f64::from_bits(bits).is_nan() => format!("{bits:#x}"),
            Constant::Float(bits) => format!("{:?}", f32::from_bits(bits)),
            Constant::Double(bits) => format!("{:?}", f64::from_bits(bits)),
            Constant::Null => "null".into(),
            Constant::String(string) => {
                let escape = |&unit: &u16| match u8::try_from(unit) {
                    Ok(byte @ b' '..=b'~') if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
                    _ => format!("\\u{unit:04x}"),
                };
                format!("\"{}\"", self.classes.text(string).iter().map(escape).collect::<String>())
            }
            Constant::Class(class) => format!("class {}", self.class(class)),
            Constant::Object(object) => object.to_string(),
        }
    }

    fn class(&self, class: ClassId) -> &str {
        &self.classes.class(class).name
    }

    fn method(&self, method: MethodId) -> String {
        let method = self.classes.method(method);
        format!("{}.{}{}", self.class(method.class), method.name, method.descriptor)
    }

    fn field(&self, field: FieldId) -> String {
        let field = self.classes.field(field);
        format!("{}.{}", self.class(field.class), field.name)
    }
}
