//! Follows an exit's recipe: makes the objects that were replaced, and then the record of the abandoned frames.

use abi::Kind;
use abi::known::KnownClass;
use abi::memory::ImageAddress;
use abi::object::elements_offset;
use deopt::record::{FIRST_FRAME, HEADER_SIZE, Header, WORDS};
use jit::{Operand, Recipe, Step};
use runtime::api::{Handle, Mutator, Objects, Result};

/// The order of `Machine.BOXES`.
const CACHED: [Kind; 5] = [Kind::Byte, Kind::Char, Kind::Short, Kind::Int, Kind::Long];

#[derive(Clone, Copy)]
enum Word {
    Bits(u64),
    Reference(Option<Handle>),
}

struct Cook<'a> {
    mutator: &'a mut Mutator,
    constants: Handle<Objects>,
    inputs: Vec<Word>,
    results: Vec<Word>,
}

/// # Safety
/// `spilled` must point to the words of the recipe's inputs, and no safepoint may have passed since they were stored.
pub unsafe fn unpack(
    mutator: &mut Mutator,
    recipe: &Recipe,
    spilled: *const u64,
    constants: Handle<Objects>,
) -> Result<Option<Handle>> {
    let input = |(index, &is_reference): (usize, &bool)| {
        // SAFETY: the caller's promise.
        unsafe {
            let word = *spilled.add(index);
            if is_reference { Word::Reference(mutator.adopt(word)) } else { Word::Bits(word) }
        }
    };
    let inputs = recipe.inputs.iter().enumerate().map(input).collect();
    let mut cook = Cook { mutator, constants, inputs, results: Vec::with_capacity(recipe.steps.len()) };
    for step in &recipe.steps {
        let result = cook.step(step)?;
        cook.results.push(result);
    }
    cook.record(recipe)
}

impl Cook<'_> {
    fn word(&self, operand: Operand) -> Word {
        match operand {
            Operand::Bits(bits) => Word::Bits(bits),
            // SAFETY: the compiler has seen an object there, and those of the image stay.
            Operand::Image(address) => Word::Reference(unsafe { self.mutator.adopt(address.0.into()) }),
            Operand::Constant(index) => Word::Reference(self.mutator.element(self.constants, index)),
            Operand::Input(index) => self.inputs[index],
            Operand::Step(index) => self.results[index],
        }
    }

    /// A reference's are its address, which lasts until the next allocation.
    fn bits(&self, word: Word) -> u64 {
        match word {
            Word::Bits(bits) => bits,
            Word::Reference(handle) => handle.map_or(0, |handle| self.mutator.address(handle)),
        }
    }

    fn store(&self, object: Word, offset: u32, kind: Kind, value: Word) {
        // SAFETY: the compiled code would have made this very store.
        unsafe { self.mutator.store(self.bits(object) + u64::from(offset), kind, self.bits(value)) }
    }

    fn allocate(&mut self, hub: ImageAddress, length: Option<u32>) -> Result<Word> {
        // SAFETY: the catalog has the address of each hub, and only an array has a length.
        Ok(Word::Reference(Some(unsafe { self.mutator.allocate(hub, length) }?)))
    }

    fn step(&mut self, step: &Step) -> Result<Word> {
        Ok(match *step {
            Step::New { hub, length } => self.allocate(hub, length)?,
            Step::Store { object, offset, kind, value } => {
                self.store(self.word(object), offset, kind, self.word(value));
                Word::Bits(0)
            }
            Step::Box { kind, hub, offset, value } => {
                match self.cached_box(kind, self.bits(self.word(value))) {
                    Some(cached) => Word::Reference(Some(cached)),
                    None => {
                        let made = self.allocate(hub, None)?;
                        self.store(made, offset, kind, self.word(value));
                        made
                    }
                }
            }
            Step::Same([x, y]) => Word::Bits((self.bits(self.word(x)) == self.bits(self.word(y))).into()),
            Step::Select([condition, x, y]) => {
                self.word(if self.bits(self.word(condition)) as u32 != 0 { x } else { y })
            }
        })
    }

    fn cached_box(&self, kind: Kind, bits: u64) -> Option<Handle> {
        let value = i8::try_from(if kind == Kind::Long { bits as i64 } else { (bits as i32).into() }).ok()?;
        let table: Handle<Objects<Objects>> = self.mutator.element(self.constants.cast(), jit::BOXES)?;
        let boxes = self.mutator.element(table, CACHED.iter().position(|&it| it == kind)?)?;
        self.mutator.element(boxes, (i32::from(value) + 129) as usize)
    }

    fn record(&mut self, recipe: &Recipe) -> Result<Option<Handle>> {
        let length =
            FIRST_FRAME + recipe.frames.iter().map(|frame| HEADER_SIZE + frame.values.len()).sum::<usize>();
        let words = self.allocate(runtime::hub_of(KnownClass::LongArray), Some(length as u32))?;
        let references = self.allocate(self.mutator.hub(self.constants), Some(length as u32))?;
        let put = |index: usize, word| {
            let (array, kind) = match word {
                Word::Bits(_) => (words, Kind::Long),
                Word::Reference(_) => (references, Kind::Reference),
            };
            self.store(array, elements_offset(kind) + index as u32 * kind.size(), kind, word);
        };
        put(WORDS, words);
        let mut start = FIRST_FRAME;
        for frame in &recipe.frames {
            let next = start + HEADER_SIZE + frame.values.len();
            put(start + Header::Target as usize, Word::Bits(frame.target as u64));
            put(start + Header::Entry as usize, Word::Bits(frame.entry.into()));
            put(start + Header::Callee as usize, Word::Bits(next as u64));
            (start + HEADER_SIZE..)
                .zip(&frame.values)
                .for_each(|(index, &value)| put(index, self.word(value)));
            start = next;
        }
        let Word::Reference(record) = references else { unreachable!("it was allocated") };
        Ok(record)
    }
}
