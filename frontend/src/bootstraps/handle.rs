//! The method handles that bootstraps take as arguments, invoked without ever being made.

use crate::bytecode::{FieldAccess, InvokeKind};
use crate::failure::Failure;
use crate::link::{Arguments, Callee, Site};
use crate::{adapt, emit};
use classpath::MemberRef;
use ir::{Builder, Check, Value};
use model::{ClassId, Classes, FieldId};

pub struct Handle<'a> {
    site: Site<'a>,
    /// JVMS 5.4.3.5 numbers these.
    pub kind: u8,
    pub member: MemberRef<'a>,
    target: Target,
    /// Descriptors, starting with any receiver's.
    pub parameters: Vec<String>,
    pub result: String,
}

enum Target {
    Getter(FieldId),
    Method(Callee),
    Constructor(Callee),
}

impl<'a> Handle<'a> {
    pub const LAST_FIELD_KIND: u8 = 4;

    pub fn resolve(site: Site<'a>, kind: u8, member: MemberRef<'a>) -> Result<Handle<'a>, Failure> {
        let getter = |is_static| site.field(&member, FieldAccess { is_static, is_write: false }, 0);
        let target = match kind {
            1 | 2 => Target::Getter(getter(kind == 2)?),
            5 => Target::Method(site.callee(InvokeKind::Virtual, &member)?),
            6 => Target::Method(site.callee(InvokeKind::Static, &member)?),
            7 => Target::Method(site.callee(InvokeKind::Special, &member)?),
            8 => Target::Constructor(site.callee(InvokeKind::Special, &member)?),
            9 => Target::Method(site.callee(InvokeKind::Interface, &member)?),
            _ => return Err("A bootstrap's method handle is of the wrong kind".into()),
        };
        let owner = emit::descriptor_of(site.classes, site.classes.resolve_class(site.method, member.class)?);
        let (parameters, result) =
            model::split_descriptor(member.descriptor).unwrap_or((vec![], member.descriptor));
        let result = if let Target::Constructor(_) = target { owner.clone() } else { result.to_owned() };
        let receiver = matches!(kind, 1 | 5 | 7 | 9).then_some(owner);
        let parameters = receiver.into_iter().chain(parameters.into_iter().map(str::to_owned)).collect();
        Ok(Handle { site, kind, member, target, parameters, result })
    }

    pub fn declaring_class(&self) -> ClassId {
        match &self.target {
            Target::Getter(field) => self.site.classes.field(*field).class,
            Target::Method(callee) | Target::Constructor(callee) => {
                self.site.classes.method(callee.resolved).class
            }
        }
    }

    pub fn takes_varargs(&self) -> bool {
        let (Target::Method(callee) | Target::Constructor(callee)) = &self.target else { return false };
        self.site.classes.method(callee.resolved).flags.contains(model::Flags::VARARGS)
    }

    /// Adapts the arguments, which come with their descriptors, one for each parameter.
    pub fn invoke(&self, builder: &mut Builder, arguments: &[(Value, &str)]) -> Result<Value, Failure> {
        let adapted = arguments.iter().zip(&self.parameters);
        let mut arguments: Arguments =
            adapted.map(|(&(value, from), to)| adapt(builder, value, from, to)).collect();
        if matches!(self.kind, 1 | 5 | 7 | 9) && !builder.graph.nodes[arguments[0]].stamp.non_null {
            builder.check(Check::NotNull, &arguments[..1]);
        }
        Ok(match &self.target {
            &Target::Getter(field) => {
                if arguments.is_empty() {
                    self.site.initialize(builder, self.declaring_class());
                }
                self.site.read(builder, field, &arguments)
            }
            Target::Method(callee) => self.site.call(builder, callee, &arguments),
            Target::Constructor(callee) => {
                arguments.insert(0, self.site.instantiate(builder, callee.named)?);
                self.site.call(builder, callee, &arguments);
                arguments[0]
            }
        })
    }
}
