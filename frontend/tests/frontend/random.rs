//! Random control flow, with irreducible loops and overlapping handlers, and random damage to it.

use crate::assembler::opcode::*;
use crate::assembler::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

const STATEMENT_SIZE: usize = 7;

/// Each statement leaves the stack empty, and the types of the parameters as they were.
fn statement(choice: u8, [x, y]: [u8; 2], distance: isize) -> [u8; STATEMENT_SIZE] {
    let [high, low] = ((distance * STATEMENT_SIZE as isize - 4) as i16).to_be_bytes();
    match choice {
        0 => [ILOAD, x, ISTORE, y, 0, 0, 0],
        1 => [IINC, x, 1, 0, 0, 0, 0],
        2 => [ILOAD, x, ILOAD, y, IDIV, ISTORE, x],
        3 => [ALOAD, 2, CHECKCAST, 0, STRING_CLASS, ASTORE, 2],
        4 => [ILOAD, x, I2L, LSTORE, 3 + y, 0, 0],
        5 => [ALOAD, 2, ASTORE, 3 + y, 0, 0, 0],
        6 => [0, 0, 0, 0, GOTO, high, low],
        7 => [0, 0, 0, 0, 0, ACONST_NULL, ATHROW],
        _ => [0, 0, ILOAD, x, IFEQ, high, low],
    }
}

fn valid_method() -> impl Strategy<Value = Method> {
    let statements = vec((0..12u8, [0..2u8, 0..2u8], any::<Index>()), 1..16);
    (statements, vec(any::<[Index; 3]>(), 0..4)).prop_map(|(statements, handlers)| {
        let count = statements.len();
        let mut method = Method::default();
        for (position, (choice, locals, target)) in statements.into_iter().enumerate() {
            method.code.extend(statement(
                choice,
                locals,
                target.index(count + 1) as isize - position as isize,
            ));
        }
        method.code.extend([ILOAD, 0, IRETURN]);
        for indices in handlers {
            let [a, b, resume] = indices.map(|index| (index.index(count) * STATEMENT_SIZE) as u16);
            let handler = method.code.len() as u16;
            method.handlers.push([a.min(b), a.max(b) + STATEMENT_SIZE as u16, handler]);
            method.code.extend([POP, GOTO].into_iter().chain(resume.wrapping_sub(handler + 1).to_be_bytes()));
        }
        method
    })
}

/// All cases go into one class, since opening a class path for each would be slow.
fn sample(strategy: impl Strategy<Value = Method>) -> Vec<Method> {
    let mut runner = TestRunner::deterministic();
    (0..5000).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn valid_control_flow_is_accepted() {
    let methods = sample(valid_method());
    for (method, parsed) in methods.iter().zip(parse_all(&methods)) {
        assert_eq!(parsed.errors, [""; 0], "{method:?}");
    }
}

#[test]
fn damaged_code_still_gives_well_formed_graphs() {
    let damaged = (valid_method(), vec(any::<(Index, u8)>(), 1..4)).prop_map(|(mut method, changes)| {
        changes.into_iter().for_each(|(position, byte)| *position.get_mut(&mut method.code) = byte);
        method
    });
    let rejected = parse_all(&sample(damaged)).iter().filter(|parsed| !parsed.errors.is_empty()).count();
    assert!((1000..4900).contains(&rejected), "{rejected} were rejected");
}
