//! Evaluates the conditions of GraalVM's substitutions.

use super::{Evaluator, string};
use classpath::Condition;
use ir::Constant;
use model::Classes;
use snapshot::Outcome;

pub(super) fn settle_conditions(evaluator: &mut Evaluator) {
    let classes = evaluator.machine.classes;
    let mut holding = classes.substitution_conditions();
    holding.retain(|condition| {
        evaluator.evaluate_forced(|evaluator| evaluate(evaluator, condition)).unwrap_or_else(|| {
            let (class, target) = (condition.class.replace('/', "."), condition.target.replace('/', "."));
            classes.warn_about_substitution(format!(
                "a substitution of {target} is left out: its condition {class} cannot be evaluated at build time"
            ));
            false
        })
    });
    classes.settle_conditions(holding);
}

fn evaluate(evaluator: &mut Evaluator, condition: &Condition) -> Outcome<bool> {
    let (world, classes) = (evaluator.machine, evaluator.machine.classes);
    let Some(class) = classes.find_class(&condition.class) else { return evaluator.refuse() };
    let Some(constructor) = classes.find_method(class, "<init>", "()V") else { return evaluator.refuse() };
    evaluator.initialize(class)?;
    let object = evaluator.new_instance(class)?;
    evaluator.call(constructor, &[object])?;
    let supplier = "java/util/function/BooleanSupplier";
    let verdict = if classes.is_subtype(class, world.class(supplier)) {
        evaluator.call_virtual(world.method(supplier, "getAsBoolean"), &[object])?
    } else if classes.is_subtype(class, world.class("java/util/function/Predicate")) {
        let name = string(evaluator, &condition.target.replace('/', "."));
        evaluator.call_virtual(world.method("java/util/function/Predicate", "test"), &[object, name])?
    } else {
        return evaluator.refuse();
    };
    Ok(verdict != Constant::from(false))
}
