//! `String.format` with a constant format of the commonest conversions becomes calls of `jkiln.vm.ConstantFormat`.
//! That is quicker, and keeps `Formatter` out of programs that reach it only through the JDK's error messages.

use crate::World;
use crate::names::OBJECT;
use ir::{Access, Builder, Check, Constant, Graph, Op, Order, Place, Stamp, Value};
use model::{ClassId, Classes, Kind, MethodId};

const STEPS: &str = "jkiln/vm/ConstantFormat";

/// A conversion, and the text before it.
#[derive(Debug, PartialEq)]
struct Piece {
    before: Vec<u16>,
    letter: char,
    /// Zero is none, and a negative one pads on the right.
    width: i32,
    pads_with_zeros: bool,
}

impl World<'_> {
    /// For `format`, with or without a locale, and for `formatted`.
    pub(super) fn constant_format(&self, graph: &Graph, call: Value, callee: MethodId) -> Option<Graph> {
        let (locale, &[format, array]) = graph.nodes[call].args.split_last_chunk()?;
        let Constant::String(format) = graph.constant(format)? else { return None };
        let (pieces, rest) = parse(self.classes.text(format))?;
        let mut arguments = (0..).zip(self.element_classes(graph, array, call)?);

        let mut builder = Builder::new(self.classes, callee);
        let parameters = builder.parameters();
        let start = if locale.is_empty() { "inDefaultLocale" } else { "inLocale" };
        let out = builder.call(self.method(STEPS, start), &parameters[..locale.len()]);
        let text =
            |builder: &mut Builder, units| builder.constant(Constant::String(self.classes.intern(units)));
        for piece in &pieces {
            let mut args = vec![out, text(&mut builder, &piece.before)];
            let mut step = "line";
            if piece.letter != 'n' {
                let (index, class) = arguments.next()?;
                let index = builder.constant(Constant::Int(index));
                let load = Op::Memory(Place::Element(Kind::Reference), Access::Load(Order::Plain));
                let argument = builder.push(load, &[parameters[locale.len() + 1], index]);
                builder.graph.nodes[argument].stamp = Stamp::declared(Some(class));
                let settings;
                (step, settings) = piece.step(&self.classes.class(class).name)?;
                args.push(argument);
                args.extend(settings.into_iter().map(|setting| builder.constant(setting)));
            }
            builder.call(self.method(STEPS, step), &args);
        }
        let rest = text(&mut builder, &rest);
        let result = builder.call(self.method(STEPS, "finish"), &[out, rest]);
        Some(builder.finish(Some(result)))
    }

    /// The class of each element of an array that is made and filled for `call` alone.
    fn element_classes(&self, graph: &Graph, array: Value, call: Value) -> Option<Vec<ClassId>> {
        let Op::NewArray(_) = graph.nodes[array].op else { return None };
        let length = graph.constant(graph.nodes[array].args[0])?.integer()?;
        let mut classes = vec![None; usize::from(u8::try_from(length).ok()?)];
        for (user, node) in graph.nodes.iter().filter(|(_, node)| node.args.contains(&array)) {
            match (&node.op, &node.args[..]) {
                (Op::Memory(Place::Element(_), Access::Store(_)), &[_, index, element])
                    if element != array =>
                {
                    let slot = classes.get_mut(usize::try_from(graph.constant(index)?.integer()?).ok()?)?;
                    let class = graph.nodes[element].stamp.class.unwrap_or_else(|| self.class(OBJECT));
                    if slot.replace(class).is_some() {
                        return None;
                    }
                }
                (Op::Check(Check::Store | Check::NotNull) | Op::Length, _) => {}
                _ if user == call => {}
                _ => return None,
            }
        }
        let mut edges = graph.blocks.values().flat_map(|block| block.exit.edges());
        edges.all(|edge| !edge.args.contains(&array)).then(|| classes.into_iter().collect())?
    }
}

impl Piece {
    /// The method that converts an argument of this class, and its last parameters.
    fn step(&self, class: &str) -> Option<(&'static str, Vec<Constant>)> {
        let mask = || match class {
            "java/lang/Byte" => Some(0xff),
            "java/lang/Short" => Some(0xffff),
            "java/lang/Integer" => Some(0xffff_ffff),
            "java/lang/Long" => Some(-1),
            _ => None,
        };
        let (width, zeros) = (self.width.into(), self.pads_with_zeros.into());
        match self.letter {
            'c' if class != "java/lang/Character" => None,
            's' | 'c' => Some(("string", vec![width])),
            'd' => mask().map(|_| ("decimal", vec![width, zeros])),
            letter => {
                Some(("hexadecimal", vec![width, zeros, Constant::Long(mask()?), (letter == 'X').into()]))
            }
        }
    }
}

/// The conversions and the text after the last, unless the format needs `Formatter`, if only to reject it.
fn parse(format: &[u16]) -> Option<(Vec<Piece>, Vec<u16>)> {
    let is = |letter: char| move |unit: &u16| *unit == letter as u16;
    let mut units = format.iter().copied().peekable();
    let (mut pieces, mut text) = (Vec::new(), Vec::new());
    while let Some(unit) = units.next() {
        if !is('%')(&unit) || units.next_if(is('%')).is_some() {
            text.push(unit);
            continue;
        }
        let is_left = units.next_if(is('-')).is_some();
        let pads_with_zeros = !is_left && units.next_if(is('0')).is_some();
        let mut width: i32 = 0;
        let letter = loop {
            let next = char::from_u32(units.next()?.into())?;
            let Some(digit) = next.to_digit(10) else { break next };
            width = width.checked_mul(10)?.checked_add(digit as i32).filter(|&width| width > 0)?;
        };
        let is_valid = match letter {
            _ if width == 0 && (is_left || pads_with_zeros) => false,
            'n' => width == 0,
            's' | 'c' => !pads_with_zeros,
            _ => matches!(letter, 'd' | 'x' | 'X'),
        };
        let (before, width) = (std::mem::take(&mut text), if is_left { -width } else { width });
        pieces.push(is_valid.then_some(Piece { before, letter, width, pads_with_zeros })?);
    }
    Some((pieces, text))
}
