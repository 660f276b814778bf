//! Writes a class with static methods made of the given bytes, which javac would not write.

use crate::{assert_well_formed, link_errors, open};
use frontend::Frontend;
use ir::Graph;
use model::Classes;

/// The pool indices that code may use.
pub const STRING_CLASS: u8 = 2;
pub const OBJECT_CLASS: u8 = 4;
pub const MISSING_CLASS: u8 = 6;
pub const OBJECT_CONSTRUCTOR: u8 = 10;
pub const STRING_LENGTH: u8 = 14;
pub const RUNNABLE_RUN: u8 = 19;

/// Its descriptor is `(IILjava/lang/Object;)I`, and it has six locals.
#[derive(Clone, Debug, Default)]
pub struct Method {
    pub code: Vec<u8>,
    /// Each is a start, an end and a target, and catches everything.
    pub handlers: Vec<[u16; 3]>,
}

pub struct Parsed {
    pub graph: Graph,
    pub errors: Vec<String>,
}

/// Parses each method, and asserts that its graph is well formed.
pub fn parse_all(methods: &[Method]) -> Vec<Parsed> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Sample.class"), class_file(methods)).unwrap();
    let classes = open(&[folder.path().to_owned()]);
    let frontend = Frontend::new(&classes);
    let parse = |&method| {
        let graph = frontend.parse(method);
        assert_well_formed(&graph, &classes);
        Parsed { errors: link_errors(&graph, &classes), graph }
    };
    classes.class(classes.load("Sample").unwrap()).methods.iter().map(parse).collect()
}

pub fn parse(code: &[u8], handlers: &[[u16; 3]]) -> Parsed {
    parse_all(&[Method { code: code.to_vec(), handlers: handlers.to_vec() }]).remove(0)
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn class_file(methods: &[Method]) -> Vec<u8> {
    let text = |text: &str| [&[1], &words(&[text.len() as u16])[..], text.as_bytes()].concat();
    let entry = |tag: u8, indices: &[u16]| [vec![tag], words(indices)].concat();
    #[rustfmt::skip]
    let mut pool = vec![
        text("java/lang/String"), entry(7, &[1]),
        text("java/lang/Object"), entry(7, &[3]),
        text("Missing"), entry(7, &[5]),
        text("<init>"), text("()V"), entry(12, &[7, 8]), entry(10, &[4, 9]),
        text("length"), text("()I"), entry(12, &[11, 12]), entry(10, &[2, 13]),
        text("java/lang/Runnable"), entry(7, &[15]), text("run"), entry(12, &[17, 8]), entry(11, &[16, 18]),
        text("Sample"), entry(7, &[20]), text("Code"), text("(IILjava/lang/Object;)I"),
    ];
    let (this_class, code_name, descriptor) = (21, 22, 23);

    let mut members = words(&[0x21, this_class, OBJECT_CLASS.into(), 0, 0, methods.len() as u16]);
    for (index, Method { code, handlers }) in methods.iter().enumerate() {
        pool.push(text(&format!("method{index}")));
        let mut attribute =
            [words(&[6, 6, 0, code.len() as u16]), code.clone(), words(&[handlers.len() as u16])].concat();
        attribute.extend(handlers.iter().flat_map(|&[start, end, target]| words(&[start, end, target, 0])));
        attribute.extend(words(&[0]));
        members.extend(words(&[0x9, pool.len() as u16, descriptor, 1, code_name, 0, attribute.len() as u16]));
        members.extend(attribute);
    }
    [words(&[0xCAFE, 0xBABE, 0, 49, pool.len() as u16 + 1]), pool.concat(), members, words(&[0])].concat()
}

pub mod opcode {
    pub const ACONST_NULL: u8 = 1;
    pub const ICONST_0: u8 = 3;
    pub const ICONST_1: u8 = 4;
    pub const LCONST_0: u8 = 9;
    pub const ILOAD: u8 = 21;
    pub const LLOAD: u8 = 22;
    pub const ALOAD: u8 = 25;
    pub const IALOAD: u8 = 46;
    pub const ISTORE: u8 = 54;
    pub const LSTORE: u8 = 55;
    pub const ASTORE: u8 = 58;
    pub const POP: u8 = 87;
    pub const DUP: u8 = 89;
    pub const IDIV: u8 = 108;
    pub const IINC: u8 = 132;
    pub const I2L: u8 = 133;
    pub const LCMP: u8 = 148;
    pub const IFEQ: u8 = 153;
    pub const IFLT: u8 = 155;
    pub const GOTO: u8 = 167;
    pub const JSR: u8 = 168;
    pub const RET: u8 = 169;
    pub const IRETURN: u8 = 172;
    pub const ARETURN: u8 = 176;
    pub const INVOKEVIRTUAL: u8 = 182;
    pub const INVOKESPECIAL: u8 = 183;
    pub const INVOKEINTERFACE: u8 = 185;
    pub const NEW: u8 = 187;
    pub const ATHROW: u8 = 191;
    pub const CHECKCAST: u8 = 192;
    pub const MONITORENTER: u8 = 194;
    pub const MONITOREXIT: u8 = 195;
}
