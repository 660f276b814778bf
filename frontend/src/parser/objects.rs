//! Instructions that name a class or a constant.

use super::frame::{self, Operand};
use super::references::{Demand, ReferenceType, Source};
use super::{Failure, Parser};
use crate::{bootstraps, emit};
use ir::{Check, Condition, Constant, Op};
use model::{ClassId, Classes, Kind};

impl Parser<'_> {
    pub(super) fn load_constant(&mut self, index: u16, is_wide: bool) -> Result<(), Failure> {
        let (value, descriptor) =
            bootstraps::load_instruction_constant(&self.site, &mut self.builder, index)?;
        if emit::kind_of(descriptor).is_none_or(|kind| frame::is_wide(kind.into()) != is_wide) {
            return Err("Invalid type in ldc".into());
        }
        self.push_declared(value, descriptor);
        Ok(())
    }

    pub(super) fn new_instance(&mut self, index: u16) -> Result<(), Failure> {
        if self.site.class_name(index)?.starts_with('[') {
            return Err("Illegal use of new on an array class".into());
        }
        let class = self.site.class(index)?;
        let value = self.site.instantiate(&mut self.builder, class)?;
        let reference = self.references.add(Source::Uninitialized(class));
        self.frame.push(Operand { value, ty: ir::Type::Ref, reference, non_null: true });
        Ok(())
    }

    pub(super) fn check_cast(&mut self, index: u16) -> Result<(), Failure> {
        let object = self.pop_reference(Demand::Initialized)?;
        let class = self.class_unless_null(index, object)?;
        if let Some(class) = class.filter(|&class| self.site.classes.class(class).superclass.is_some()) {
            self.builder.check(Check::Cast(class), &[object.value]);
        }
        let reference = class.map_or(ReferenceType::ANY, |class| self.references.add(Source::Class(class)));
        self.frame.push(Operand { reference, ..object });
        Ok(())
    }

    pub(super) fn instance_of(&mut self, index: u16) -> Result<(), Failure> {
        let object = self.pop_reference(Demand::Initialized)?;
        let result = match self.class_unless_null(index, object)? {
            Some(class) => self.builder.push(Op::InstanceOf(class), &[object.value]),
            None => self.builder.constant(false),
        };
        self.push(result, Kind::Boolean);
        Ok(())
    }

    /// A test of null does not resolve its class. If resolving fails, only null gets past this.
    fn class_unless_null(&mut self, index: u16, object: Operand) -> Result<Option<ClassId>, Failure> {
        let error = match self.site.class(index) {
            Err(Failure::Link(error)) => error,
            other => return other.map(Some),
        };
        let null = self.builder.constant(Constant::Null);
        let is_null = self.builder.compare(Condition::Eq, object.value, null);
        emit::unless(&mut self.builder, is_null, |builder| emit::throw_link_error(builder, &error));
        Ok(None)
    }
}
