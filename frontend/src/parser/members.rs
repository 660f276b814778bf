//! Instructions that use fields and methods.

use super::frame::Operand;
use super::references::Source;
use super::{Failure, Parser};
use crate::bytecode::{FieldAccess, Invalid, InvokeKind};
use crate::link::{Arguments, Callee};
use crate::{bootstraps, emit, finalizers};
use classpath::Entry;
use ir::{Op, Type};
use model::{ClassId, Classes, Flags, Hints, Kind};

impl Parser<'_> {
    pub(super) fn access_field(&mut self, access: FieldAccess, index: u16) -> Result<(), Failure> {
        let classes = self.site.classes;
        let member = self.site.member(index)?;
        let id = self.site.field(&member, access, self.code.version)?;
        let field = classes.field(id);
        let stored = access.is_write.then(|| self.pop_declared(&field.descriptor)).transpose()?;

        let mut arguments = Arguments::new();
        if access.is_static {
            self.site.initialize(&mut self.builder, field.class);
        } else {
            let object = self.frame.pop(Type::Ref)?;
            // A constructor may set its own class's fields before it calls another.
            let is_early_write = access.is_write
                && field.class == self.method.class
                && matches!(self.references.source(object.reference), Source::UninitializedThis);
            if !self.is_trusted && !is_early_write {
                self.demand_receiver(object, classes.find_class(member.class), field.class, field.flags);
            }
            arguments.push(self.check_not_null(object));
        }

        if let Some(value) = stored {
            arguments.push(if field.kind == Kind::Boolean {
                self.narrow(value, Kind::Boolean)
            } else {
                value
            });
            self.builder.store(id, &arguments);
            let is_frozen = field.flags.contains(Flags::FINAL) || field.hints.contains(Hints::STABLE);
            self.writes_final |= is_frozen && !access.is_static && self.is_constructor();
        } else {
            let value = self.site.read(&mut self.builder, id, &arguments);
            self.push_declared(value, &field.descriptor);
        }
        Ok(())
    }

    pub(super) fn invoke(&mut self, kind: InvokeKind, index: u16) -> Result<(), Failure> {
        let classes = self.site.classes;
        let member = self.site.member(index)?;
        let is_constructor = member.name == "<init>" && kind == InvokeKind::Special;
        if member.name.starts_with('<') && !is_constructor {
            return Err("Illegal call to internal method".into());
        }
        let (mut arguments, result) = self.pop_arguments(member.descriptor)?;
        let callee = self.site.callee(kind, &member)?;
        if kind != InvokeKind::Static {
            let receiver = self.frame.pop(Type::Ref)?;
            arguments.insert(0, self.check_not_null(receiver));
            if is_constructor {
                let is_this = matches!(self.references.source(receiver.reference), Source::UninitializedThis)
                    || self.is_constructor() && self.builder.graph.parameters()[0] == receiver.value;
                if is_this && callee.named != self.method.class {
                    finalizers::track(classes, &mut self.builder, self.method.class, receiver.value);
                }
                self.construct(receiver, callee.named)?;
            } else if !self.is_trusted {
                self.check_receiver(kind, receiver, &callee);
            }
        }
        // Every allocation would otherwise end in a call of this empty method.
        if is_constructor && classes.class(callee.named).superclass.is_none() {
            return Ok(());
        }
        let value = self.site.call(&mut self.builder, &callee, &arguments);
        self.push_declared(value, result);
        Ok(())
    }

    pub(super) fn invoke_dynamic(&mut self, index: u16) -> Result<(), Failure> {
        let Entry::InvokeDynamic { descriptor, .. } = self.site.pool.get(index)? else {
            return Err("Illegal type at constant pool entry".into());
        };
        let (arguments, result) = self.pop_arguments(descriptor)?;
        let call = bootstraps::CallSite::new(self.site, index, &arguments)?;
        let value = call.link(&mut self.builder)?;
        self.push_declared(value, result);
        Ok(())
    }

    /// Also returns the descriptor of the result.
    fn pop_arguments<'d>(&mut self, descriptor: &'d str) -> Result<(Arguments, &'d str), Invalid> {
        let (parameters, result) = model::split_descriptor(descriptor).ok_or("Bad descriptor")?;
        let mut arguments = Arguments::new();
        for parameter in parameters.into_iter().rev() {
            arguments.push(self.pop_declared(parameter)?);
        }
        arguments.reverse();
        Ok((arguments, result))
    }

    /// Marks every copy of `receiver` as initialized by a constructor of `class`.
    fn construct(&mut self, receiver: Operand, class: ClassId) -> Result<(), Invalid> {
        if self.is_trusted {
            return Ok(());
        }
        let own = self.method.class;
        let constructed = match *self.references.source(receiver.reference) {
            Source::Uninitialized(created) if created == class => class,
            Source::UninitializedThis
                if class == own || Some(class) == self.site.classes.class(own).superclass =>
            {
                self.frame.is_this_uninitialized = false;
                own
            }
            _ => return Err("Bad operand type when invoking <init>".into()),
        };
        let initialized = self.references.add(Source::Class(constructed));
        for operand in self.frame.operands_mut().filter(|operand| operand.reference == receiver.reference) {
            operand.reference = initialized;
        }
        Ok(())
    }

    fn check_receiver(&mut self, kind: InvokeKind, receiver: Operand, callee: &Callee) {
        let method = self.site.classes.method(callee.resolved);
        match kind {
            InvokeKind::Special => self.demand_class(receiver, Some(self.method.class)),
            // An array may call `Object.clone`, although that is protected.
            _ if &*method.name == "clone" => self.demand_class(receiver, Some(callee.named)),
            _ => self.demand_receiver(receiver, Some(callee.named), method.class, method.flags),
        }
        if self.site.classes.class(callee.named).is_interface() && !self.assume_class(receiver, callee.named)
        {
            let implements = self.builder.push(Op::InstanceOf(callee.named), &[receiver.value]);
            emit::unless(&mut self.builder, implements, |builder| {
                let interface = builder.string(&builder.classes.class(callee.named).java_name());
                emit::throw_with_receiver(builder, "throwNotImplemented", receiver.value, interface);
            });
        }
    }

    /// Outside its package, a superclass's protected member is only for instances of the current class.
    fn demand_receiver(
        &mut self,
        receiver: Operand,
        named: Option<ClassId>,
        declaring: ClassId,
        flags: Flags,
    ) {
        let (classes, own) = (self.site.classes, self.method.class);
        let package = |class| classes.class(class).name.rsplit_once('/').map(|parts| parts.0);
        let is_restricted = flags.contains(Flags::PROTECTED)
            && package(declaring) != package(own)
            && named.is_some_and(|named| classes.is_subtype(own, named));
        self.demand_class(receiver, if is_restricted { Some(own) } else { named });
    }
}
