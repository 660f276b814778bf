//! Writes the one class file that the builder needs to make.

const INVOKESTATIC: u8 = 0xB8;
const RETURN: u8 = 0xB1;
const STATIC: u16 = 0x8;

/// A class whose only member is a static initializer that calls these methods of that class, all `()V`.
pub(crate) fn calling_initializer(class: &str, methods: &[String]) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    let text = |text: &str| [&[1], &words(&[text.len() as u16])[..], text.as_bytes()].concat();
    let entry = |tag: u8, indices: &[u16]| [vec![tag], words(indices)].concat();

    let mut pool = vec![text(class), entry(7, &[1]), text("<clinit>"), text("()V"), text("Code")];
    let (this_class, name, descriptor, code_name) = (2, 3, 4, 5);
    let mut code = Vec::new();
    for method in methods {
        let next = pool.len() as u16 + 1;
        pool.extend([text(method), entry(12, &[next, descriptor]), entry(10, &[this_class, next + 1])]);
        code.extend(entry(INVOKESTATIC, &[next + 2]));
    }
    code.push(RETURN);
    // No stack, no locals, the code, no handlers and no attributes.
    let body = [words(&[0, 0, 0, code.len() as u16]), code, words(&[0, 0])].concat();
    [
        words(&[0xCAFE, 0xBABE, 0, 52, pool.len() as u16 + 1]),
        pool.concat(),
        // Flags, this class, no superclass, interfaces or fields, and one method.
        words(&[0, this_class, 0, 0, 0, 1]),
        words(&[STATIC, name, descriptor, 1, code_name, 0, body.len() as u16]),
        body,
        words(&[0]),
    ]
    .concat()
}
