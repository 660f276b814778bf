//! `StringConcatFactory`: measures the parts, allocates the exact size, and fills it in.
//!
//! Call sites with the same shape, such as string, int, string, share one generated method, to which they pass
//! their literals too.

use super::constants::load_constant;
use super::{CallSite, hidden_member};
use crate::emit::{self, OBJECT, STRING};
use crate::failure::Failure;
use crate::link::Site;
use classpath::Entry;
use ir::{Builder, Constant, Graph, Value};
use model::{Classes, Flags, Kind, MethodId};

const CONCAT: &str = "jkiln/vm/Concat";
const ARGUMENT_TAG: u16 = 1;
const CONSTANT_TAG: u16 = 2;

pub fn link(call: &CallSite, builder: &mut Builder, has_recipe: bool) -> Result<Value, Failure> {
    let bootstrap = &call.bootstrap;
    let recipe = if has_recipe { bootstrap.text(0)? } else { vec![ARGUMENT_TAG; call.arguments.len()] };
    let mut arguments = call.arguments.iter().zip(&call.parameters);
    let mut constants = bootstrap.constants.iter().skip(1);
    let mismatch = || bootstrap.rejects("a recipe that does not match its arguments");
    let mut parts = Concatenation::default();
    for unit in recipe {
        match unit {
            ARGUMENT_TAG => {
                let (&value, descriptor) = arguments.next().ok_or_else(mismatch)?;
                parts.add(builder, value, descriptor);
            }
            CONSTANT_TAG => {
                let index = *constants.next().ok_or_else(mismatch)?;
                if let Entry::String(text) = bootstrap.site.pool.get(index)? {
                    parts.add_text(text);
                } else {
                    let (value, descriptor) = load_constant(&bootstrap.site, builder, index)?;
                    parts.add(builder, value, descriptor);
                }
            }
            _ => parts.add_text([unit]),
        }
    }
    if arguments.next().is_some() || emit::kind_of(call.result) != Some(Kind::Reference) {
        return Err(mismatch());
    }
    let result = parts.finish(&bootstrap.site, builder);
    Ok(crate::adapt(builder, result, STRING, call.result))
}

#[derive(Default)]
pub struct Concatenation {
    /// Each is a boolean, a char, an int, a long, or a string that may be null.
    parts: Vec<(Value, Kind)>,
    /// The literal since the last part.
    text: Vec<u16>,
}

impl Concatenation {
    pub fn add_text(&mut self, text: impl IntoIterator<Item = u16>) {
        self.text.extend(text);
    }

    /// Objects are turned into strings here, so in the order of the parts.
    pub fn add(&mut self, builder: &mut Builder, value: Value, descriptor: &str) {
        self.end_text(builder);
        let mut stringify = |from: &str| {
            (
                emit::call(builder, "java/lang/String", "valueOf", &format!("({from}){STRING}"), &[value]),
                Kind::Reference,
            )
        };
        self.parts.push(match emit::kind_of(descriptor) {
            Some(Kind::Byte | Kind::Short) => (value, Kind::Int),
            Some(Kind::Float | Kind::Double) => stringify(descriptor),
            Some(kind) if kind != Kind::Reference || descriptor == STRING => (value, kind),
            _ => stringify(OBJECT),
        });
    }

    pub fn finish(mut self, site: &Site, builder: &mut Builder) -> Value {
        self.end_text(builder);
        let (values, kinds): (Vec<_>, Vec<_>) = self.parts.into_iter().unzip();
        let descriptor =
            format!("({}){STRING}", kinds.iter().map(|&kind| descriptor(kind)).collect::<String>());
        let method = *site.frontend.generated.concatenations.entry(descriptor.clone()).or_insert_with(|| {
            let member = hidden_member("concat", &descriptor, Flags::PUBLIC | Flags::STATIC);
            let method = site.classes.define_method(emit::class(site.classes, CONCAT), member);
            site.frontend.define(generate(site.classes, method, &kinds));
            method
        });
        builder.call(method, &values)
    }

    fn end_text(&mut self, builder: &mut Builder) {
        match std::mem::take(&mut self.text)[..] {
            [] => {}
            [unit] => self.parts.push((builder.constant(i32::from(unit)), Kind::Char)),
            ref text => {
                let text = builder.constant(Constant::String(builder.classes.intern(text)));
                self.parts.push((text, Kind::Reference));
            }
        }
    }
}

fn descriptor(kind: Kind) -> String {
    if kind == Kind::Reference { STRING.to_owned() } else { kind.letter().to_string() }
}

fn generate(classes: &dyn Classes, method: MethodId, kinds: &[Kind]) -> Graph {
    let mut builder = Builder::new(classes, method);
    let mut parts = builder.parameters();
    let mut size = builder.constant(0i64);
    for (part, &kind) in parts.iter_mut().zip(kinds) {
        if kind == Kind::Reference {
            *part = emit::call(&mut builder, CONCAT, "orNull", &format!("({STRING}){STRING}"), &[*part]);
        }
        size =
            emit::call(&mut builder, CONCAT, "measure", &format!("(J{})J", descriptor(kind)), &[size, *part]);
    }
    let bytes = emit::call(&mut builder, CONCAT, "allocate", "(J)[B", &[size]);
    let coder = emit::call(&mut builder, CONCAT, "coder", "(J)B", &[size]);
    let mut end = emit::call(&mut builder, CONCAT, "length", "(J)I", &[size]);
    for (&part, &kind) in parts.iter().zip(kinds).rev() {
        let descriptor = format!("([BBI{})I", descriptor(kind));
        end = emit::call(&mut builder, CONCAT, "prepend", &descriptor, &[bytes, coder, end, part]);
    }
    let string = builder.push(ir::Op::New(emit::class(classes, "java/lang/String")), &[]);
    emit::call(&mut builder, "java/lang/String", "<init>", "([BB)V", &[string, bytes, coder]);
    builder.finish(Some(string))
}
