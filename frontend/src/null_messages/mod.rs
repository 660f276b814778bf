//! HotSpot's messages for a `NullPointerException`, which say what failed and which expression was null.

mod sources;

use crate::bytecode::{Instruction, InvokeKind, decode};
use crate::emit::kind_of;
use classpath::{Body, ClassPath, Code, LocalVariable, MemberRef, external_type};
use ir::{Constant, NullMessage, Type};
use model::{Classes, Hints, Kind, Method, MethodId, Origin};
use sources::{Index, Sources};

/// How many fields and elements an expression shows.
const MAX_DETAIL: u8 = 5;
/// Indices nest without losing detail, so this is what bounds the text.
const MAX_PARTS: u8 = 64;

/// By bci, in order.
pub type NullMessages = Vec<(u16, NullMessage)>;

/// The JDK's own fields are hardly ever null by mistake, so there only a parameter's being null gets a message.
pub fn of_method(classes: &ClassPath, id: MethodId, shows_names: bool) -> Option<NullMessages> {
    let method = classes.method(id);
    let class = classes.class(method.class);
    let Body::Code(code) = classes.body(id) else { return None };
    if (method.hints | class.hints).intersects(Hints::HIDDEN | Hints::SUPPORT) {
        return None;
    }
    let instructions = decode(code.bytes).ok()?;
    let frames = sources::find(&instructions, &code)?;
    let (parameters, _) = model::split_descriptor(&method.descriptor)?;
    let is_wide = |parameter| matches!(kind_of(parameter), Some(Kind::Long | Kind::Double));
    let numbered = (1..).zip(parameters).flat_map(|(number, it)| vec![number; 1 + usize::from(is_wide(it))]);
    let parameters = (!method.is_static()).then_some(0).into_iter().chain(numbered).collect();
    let variables = if shows_names { code.local_variables() } else { Vec::new() };
    let writer = Writer { method, variables, code, instructions, frames, parameters };

    let message =
        |(index, &(bci, _))| Some((bci, writer.message(index, class.origin == Origin::Application)?));
    Some(writer.instructions.iter().enumerate().filter_map(message).collect())
}

struct Writer<'a> {
    method: &'a Method,
    code: Code<'a>,
    variables: Vec<LocalVariable<'a>>,
    instructions: Vec<(u16, Instruction)>,
    frames: Vec<Option<Sources>>,
    /// For each of the first locals, the number of the parameter that it starts with: 0 for `this`.
    parameters: Vec<u16>,
}

impl Writer<'_> {
    fn message(&self, index: Index, covers_any_source: bool) -> Option<NullMessage> {
        let (frame, instruction) = (self.frames[index].as_ref()?, &self.instructions[index].1);
        // What is dereferenced is always the lowest operand.
        let depth = sources::stack_effect(instruction, &self.code)?.0.checked_sub(1)?;
        let producer = frame.producer(depth).map(|producer| &self.instructions[producer].1);
        let is_worth_a_message = match producer {
            Some(&Instruction::Load(_, 0)) if !self.method.is_static() && !frame.is_written(0) => false,
            Some(&Instruction::Load(_, local)) if usize::from(local) < self.parameters.len() => true,
            _ => covers_any_source,
        };
        let action = is_worth_a_message.then(|| self.action(instruction))??;
        let is_result = matches!(producer, Some(Instruction::Invoke(..)));
        let prefix = if is_result { "the return value of " } else { "" };
        let cause = self
            .expression(index, depth, MAX_DETAIL, &mut { MAX_PARTS })
            .map(|it| format!("{prefix}\"{it}\"").into());
        Some(NullMessage { action: action.into(), cause })
    }

    fn action(&self, instruction: &Instruction) -> Option<String> {
        let elements = |kind| match kind {
            Kind::Reference => "object",
            Kind::Byte => "byte/boolean",
            _ => Kind::name(kind),
        };
        Some(match *instruction {
            Instruction::ArrayLoad(kind) => format!("load from {} array", elements(kind)),
            Instruction::ArrayStore(kind) => format!("store to {} array", elements(kind)),
            Instruction::ArrayLength => "read the array length".into(),
            Instruction::Throw => "throw exception".into(),
            Instruction::MonitorEnter => "enter synchronized block".into(),
            Instruction::MonitorExit => "exit synchronized block".into(),
            Instruction::Field(access, index) if !access.is_static => {
                let verb = if access.is_write { "assign" } else { "read" };
                format!("{verb} field \"{}\"", self.member(index)?.name)
            }
            Instruction::Invoke(kind, index) if kind != InvokeKind::Static => {
                format!("invoke \"{}\"", method_name(self.member(index).filter(|it| it.name != "<init>")?)?)
            }
            _ => return None,
        })
    }

    /// The source text for the operand of the instruction `user` that has `depth` slots above it.
    fn expression(&self, user: Index, depth: usize, detail: u8, parts: &mut u8) -> Option<String> {
        *parts = parts.checked_sub(1)?;
        let frame = self.frames[user].as_ref().filter(|_| detail > 0)?;
        let producer = frame.producer(depth)?;
        let (bci, instruction) = &self.instructions[producer];
        Some(match *instruction {
            Instruction::Load(Type::I32 | Type::Ref, local) => self.variable(local, *bci, frame),
            Instruction::Const(Constant::Null) => "null".into(),
            Instruction::Const(Constant::Int(value)) => value.to_string(),
            Instruction::ArrayLoad(Kind::Int | Kind::Reference) => {
                let array = self.expression(producer, 1, detail - 1, parts).unwrap_or("<array>".into());
                let index = self.expression(producer, 0, detail, parts).unwrap_or("...".into());
                format!("{array}[{index}]")
            }
            Instruction::Field(access, index) => {
                let field = self.member(index)?;
                let owner = match access.is_static {
                    true => Some(class_name(field.class)),
                    false => self.expression(producer, 0, detail - 1, parts),
                };
                owner.map_or(field.name.into(), |owner| format!("{owner}.{}", field.name))
            }
            Instruction::Invoke(_, index) => method_name(self.member(index)?)?,
            _ => return None,
        })
    }

    fn variable(&self, local: u16, bci: u16, frame: &Sources) -> String {
        let declared = self.variables.iter().find(|it| it.local == local && it.scope.contains(&bci));
        match (declared, self.parameters.get(usize::from(local)).filter(|_| !frame.is_written(local))) {
            (Some(declared), _) => declared.name.into(),
            (None, Some(0)) => "this".into(),
            (None, Some(number)) => format!("<parameter{number}>"),
            (None, None) => format!("<local{local}>"),
        }
    }

    fn member(&self, index: u16) -> Option<MemberRef<'_>> {
        self.code.pool.member(index).ok()
    }
}

fn class_name(internal: &str) -> String {
    match internal {
        "java/lang/Object" => "Object".into(),
        "java/lang/String" => "String".into(),
        _ => internal.replace('/', "."),
    }
}

fn method_name(method: MemberRef) -> Option<String> {
    let shortened = |descriptor| {
        let name = external_type(descriptor);
        let simple = name.strip_prefix("java.lang.");
        simple.filter(|it| it.starts_with("Object") || it.starts_with("String")).unwrap_or(&name).to_owned()
    };
    let parameters: Vec<_> =
        model::split_descriptor(method.descriptor)?.0.into_iter().map(shortened).collect();
    Some(format!("{}.{}({})", class_name(method.class), method.name, parameters.join(", ")))
}
