//! `SwitchBootstraps`: a chain of tests at the call site, which yields the index of the first matching label.

use super::{Bootstrap, CallSite, Outcome};
use crate::adapt::{WRAPPERS, adapt};
use crate::emit::{self, OBJECT};
use crate::failure::Failure;
use classpath::Entry;
use ir::{Block, Builder, Condition, Constant, Edge, Exit, Op, Value};
use model::{ClassId, Classes, FieldId, Flags, Kind, StringId};

enum Label {
    Class(ClassId),
    Text(StringId),
    Integer(i32),
    /// A `long`, `float`, `double` or `boolean`, with its descriptor. This and the next are a preview feature.
    Value(Constant, &'static str),
    /// With whether a selector of another primitive type may match, if its value converts exactly.
    Primitive(Kind, bool),
    EnumConstant(FieldId),
    /// An enum constant that no longer exists.
    Missing,
}

pub fn link(call: &CallSite, builder: &mut Builder, is_enum: bool) -> Result<Value, Failure> {
    let bootstrap = &call.bootstrap;
    let (&[selector, restart], &[selector_type, "I"], "I") =
        (call.arguments, &call.parameters[..], call.result)
    else {
        return Err(bootstrap.rejects(bootstrap.descriptor));
    };
    let is_primitive = emit::kind_of(selector_type) != Some(Kind::Reference);
    let selector = if is_primitive { adapt(builder, selector, selector_type, OBJECT) } else { selector };
    let converts = is_primitive || WRAPPERS.iter().any(|wrapper| selector_type == format!("L{wrapper};"));
    let enum_class = is_enum.then(|| bootstrap.site.type_of(selector_type)).transpose()?;
    let labels =
        (0..bootstrap.constants.len()).map(|position| read_label(bootstrap, position, enum_class, converts));
    let labels = labels.collect::<Result<Vec<_>, _>>()?;

    let outcome = Outcome::new(builder);
    let null = builder.constant(Constant::Null);
    let is_null = builder.compare(Condition::Eq, selector, null);
    outcome.settle_if(builder, is_null, true, -1);

    // One block for each label, and one for none. After a guard has failed, the search restarts at a later one.
    let starts: Vec<_> = (0..=labels.len()).map(|_| builder.new_block()).collect();
    if labels.is_empty() || builder.graph.constant(restart) == Some(Constant::Int(0)) {
        builder.jump(starts[0], &[]);
    } else {
        let edges = starts.iter().map(|&start| Edge::new(start, &[])).collect();
        builder.exit(Exit::Switch { value: restart, keys: (0..labels.len() as i32).collect(), edges });
    }
    for ((index, label), pair) in (0..).zip(&labels).zip(starts.windows(2)) {
        builder.block = pair[0];
        test(builder, selector, label, pair[1]);
        outcome.settle(builder, index);
    }
    builder.block = starts[labels.len()];
    Ok(outcome.finish(builder, labels.len() as i32))
}

/// Goes on if the selector, which is not null, matches the label.
fn test(builder: &mut Builder, selector: Value, label: &Label, next: Block) {
    let require = |builder: &mut Builder, condition| {
        let matched = builder.new_block();
        builder.exit(Exit::Branch { condition, edges: [Edge::new(matched, &[]), Edge::new(next, &[])] });
        builder.block = matched;
    };
    let matches = match *label {
        Label::Class(class) => builder.push(Op::InstanceOf(class), &[selector]),
        Label::Text(text) => {
            let text = builder.constant(Constant::String(text));
            emit::call(builder, "java/lang/String", "equals", &format!("({OBJECT})Z"), &[text, selector])
        }
        Label::Integer(number) => {
            let number = builder.constant(number);
            emit::call(builder, "jkiln/vm/Unboxing", "isEqual", &format!("({OBJECT}I)Z"), &[selector, number])
        }
        Label::Value(value, descriptor) => {
            let value = builder.constant(value);
            let boxed = adapt(builder, value, descriptor, OBJECT);
            let descriptor = format!("({OBJECT}{OBJECT})Z");
            emit::call(builder, "java/util/Objects", "equals", &descriptor, &[boxed, selector])
        }
        Label::Primitive(kind, converts) => {
            let args = [selector, builder.constant(kind.letter() as i32), builder.constant(converts)];
            emit::call(builder, "jkiln/vm/PrimitivePatterns", "matches", &format!("({OBJECT}CZ)Z"), &args)
        }
        Label::EnumConstant(field) => {
            // Only an instance shows that the enum may be initialized without anyone noticing.
            let class = builder.classes.field(field).class;
            let is_instance = builder.push(Op::InstanceOf(class), &[selector]);
            require(builder, is_instance);
            builder.push(Op::Initialize(class), &[]);
            let constant = builder.load(field, &[]);
            builder.compare(Condition::Eq, selector, constant)
        }
        Label::Missing => builder.constant(false),
    };
    require(builder, matches);
}

fn read_label(
    bootstrap: &Bootstrap,
    position: usize,
    enum_class: Option<ClassId>,
    converts: bool,
) -> Result<Label, Failure> {
    let classes = bootstrap.site.classes;
    Ok(match (bootstrap.constant(position, Some)?, enum_class) {
        (Entry::Class(_), _) => Label::Class(bootstrap.class(position)?),
        (Entry::String(name), Some(_)) => enum_constant(classes, enum_class, &name),
        (Entry::String(text), None) => Label::Text(classes.intern(&text)),
        (Entry::Int(number), None) => Label::Integer(number),
        (Entry::Dynamic { descriptor: "Ljava/lang/Enum$EnumDesc;", .. }, None) => {
            // javac writes `EnumDesc.of(ClassDesc.of(class), name)` as two nested constants.
            let constant = factory_call(bootstrap, position, "java/lang/Enum$EnumDesc")?;
            let class = factory_call(&constant, 1, "java/lang/constant/ClassDesc")?.text(1)?;
            let class = classes.find_class(&String::from_utf16_lossy(&class).replace('.', "/"));
            enum_constant(classes, class, &constant.text(2)?)
        }
        (Entry::Long(number), None) => Label::Value(Constant::Long(number), "J"),
        (Entry::Float(bits), None) => Label::Value(Constant::Float(bits), "F"),
        (Entry::Double(bits), None) => Label::Value(Constant::Double(bits), "D"),
        (Entry::Dynamic { descriptor: "Ljava/lang/Boolean;", name, .. }, None) => {
            Label::Value((name == "TRUE").into(), "Z")
        }
        (Entry::Dynamic { descriptor: "Ljava/lang/Class;", name, .. }, None) if name.len() == 1 => {
            Label::Primitive(emit::kind_of(name).ok_or_else(|| bootstrap.rejects(name))?, converts)
        }
        _ => return Err(bootstrap.rejects(&format!("argument {position}"))),
    })
}

/// A static argument that is a dynamic constant, made by the `of` method of this class.
fn factory_call<'a>(outer: &Bootstrap<'a>, position: usize, class: &str) -> Result<Bootstrap<'a>, Failure> {
    if let Entry::Dynamic { .. } = outer.constant(position, Some)? {
        let inner = Bootstrap::at(outer.site, outer.index(position)?)?;
        if let Entry::MethodHandle { member, .. } = inner.constant(0, Some)?
            && (inner.method.name, member.class, member.name) == ("invoke", class, "of")
        {
            return Ok(inner);
        }
    }
    Err(outer.rejects(&format!("argument {position}")))
}

fn enum_constant(classes: &dyn Classes, class: Option<ClassId>, name: &[u16]) -> Label {
    let field = class.and_then(|class| classes.find_field(class, &String::from_utf16_lossy(name)));
    let is_constant = |&field: &FieldId| classes.field(field).flags.contains(Flags::STATIC | Flags::ENUM);
    field.filter(is_constant).map_or(Label::Missing, Label::EnumConstant)
}
