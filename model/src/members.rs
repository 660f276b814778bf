use crate::{ClassId, Flags, Hints, Kind};

#[derive(Clone, Debug)]
pub struct Method {
    pub class: ClassId,
    pub name: Box<str>,
    pub descriptor: Box<str>,
    pub signature: Signature,
    pub flags: Flags,
    pub hints: Hints,
}

impl Method {
    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The receiver comes first, if there is one.
    pub parameters: Box<[Kind]>,
    pub result: Option<Kind>,
}

impl Signature {
    /// `None` if the descriptor is malformed.
    pub fn parse(descriptor: &str, has_receiver: bool) -> Option<Signature> {
        let (parameters, result) = split_descriptor(descriptor)?;
        let kind = |descriptor: &str| Kind::from_letter(descriptor.as_bytes()[0]);
        let receiver = has_receiver.then_some(Kind::Reference);
        let parameters = receiver.into_iter().chain(parameters.into_iter().filter_map(kind)).collect();
        Some(Signature { parameters, result: kind(result) })
    }
}

/// The descriptors of a method's parameters and of its result; `None` if it is malformed.
pub fn split_descriptor(descriptor: &str) -> Option<(Vec<&str>, &str)> {
    fn first_type(text: &str) -> Option<(&str, &str)> {
        let element = text.trim_start_matches('[');
        let length = match *element.as_bytes().first()? {
            b'L' => element.find(';').filter(|&end| end > 1)? + 1,
            letter => Kind::from_letter(letter).map(|_| 1)?,
        };
        Some(text.split_at(text.len() - element.len() + length))
    }

    let mut rest = descriptor.strip_prefix('(')?;
    let mut parameters = Vec::new();
    while !rest.starts_with(')') {
        let (parameter, after) = first_type(rest)?;
        parameters.push(parameter);
        rest = after;
    }
    let result = &rest[1..];
    (result == "V" || first_type(result)?.1.is_empty()).then_some((parameters, result))
}

#[derive(Clone, Debug)]
pub struct Field {
    pub class: ClassId,
    pub name: Box<str>,
    pub descriptor: Box<str>,
    pub kind: Kind,
    pub flags: Flags,
    pub hints: Hints,
    /// From the start of an instance, in bytes. It depends on the class and its superclasses alone, so that
    /// `Unsafe` offsets taken at build time hold at run time. Zero for a static field.
    pub offset: u32,
}

impl Field {
    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }
}
