//! An access through a `VarHandle` is a virtual call. Each class of handle has a static method for each mode that it
//! supports, and gets an adapter to it for each descriptor that call sites use. A constant handle thus inlines
//! down to one memory access, and any other costs a dispatch.

use super::conversions::widens;
use super::{HANDLE, VAR_HANDLE};
use crate::World;
use crate::code::invokers::{element, require};
use crate::names::OBJECT_TYPE;
use ir::{Builder, Check, Condition, Constant, Edge, Exit, Graph, Op, Value};
use model::{ClassId, Classes, Flags, Kind, MethodId};

const FAILURES: &str = "java/lang/invoke/VarHandleFailures";
const SEGMENT: &str = "java/lang/invoke/SegmentVarHandle";
const FORM: &str = "java/lang/invoke/VarForm";

/// Where the methods of a handle's modes are.
#[derive(Clone, Copy)]
struct Form {
    class: ClassId,
    /// For a handle of memory segments, how many it has: two, or three with an offset. That picks an overload.
    coordinates: Option<i32>,
}

impl World<'_> {
    /// What a native method of `VarHandle` does on one class of handle.
    pub(in crate::code) fn var_handle_method(
        &self,
        builder: Builder,
        handle: ClassId,
        call: MethodId,
    ) -> Graph {
        match &*self.classes.method(call).name {
            "supportedModes" => self.supported_modes(builder, handle),
            "access" => self.boxed_access(builder, handle),
            _ => self.var_handle_access(builder, handle, call),
        }
    }

    /// The names of their methods, in the order of `AccessMode`.
    pub(super) fn access_modes(&self) -> Vec<String> {
        let fields = self.classes.class(self.class("java/lang/invoke/VarHandle$AccessMode")).fields.iter();
        let constants =
            fields.map(|&field| self.classes.field(field)).filter(|it| it.flags.contains(Flags::ENUM));
        let camel_case = |name: &str| {
            let word = |(index, word): (usize, &str)| {
                let (capital, rest) = word.split_at(index.min(1));
                capital.to_owned() + &rest.to_ascii_lowercase()
            };
            name.split('_').enumerate().map(word).collect()
        };
        constants.map(|constant| camel_case(&constant.name)).collect()
    }

    /// A handle of memory segments may have any of several. Any other is its own.
    fn forms(&self, handle: ClassId) -> Vec<Form> {
        if &*self.classes.class(handle).name != SEGMENT {
            return vec![Form { class: handle, coordinates: None }];
        }
        let types = ["Ints", "Longs", "Doubles", "Floats", "Bytes", "Shorts", "Chars", "Booleans"];
        let names = types
            .iter()
            .flat_map(|ty| ["Aligned", ""].map(|it| format!("java/lang/invoke/VarHandleSegmentAs{ty}{it}")));
        let classes = names.filter_map(|name| self.classes.find_class(&name));
        classes.flat_map(|class| [2, 3].map(|count| Form { class, coordinates: Some(count) })).collect()
    }

    /// `body` ends the block for a handle of this form. Other handles go on, in a block that is dead if there are none.
    fn in_form(&self, builder: &mut Builder, form: Form, body: impl FnOnce(&mut Builder)) {
        let others = builder.new_block();
        if let Some(count) = form.coordinates {
            let own = builder.load(self.field(VAR_HANDLE, "vform"), &builder.parameters()[..1]);
            builder.check(Check::NotNull, &[own]);
            for (field, wanted) in
                [("implClass", Constant::Class(form.class)), ("coordinateCount", count.into())]
            {
                let (value, wanted) =
                    (builder.load(self.field(FORM, field), &[own]), builder.constant(wanted));
                let matches = builder.compare(Condition::Eq, value, wanted);
                require(builder, matches, others);
            }
        }
        body(builder);
        builder.block = others;
    }

    fn mode_method(&self, form: Form, name: &str) -> Option<MethodId> {
        let lineage = std::iter::successors(Some(form.class), |&class| self.classes.class(class).superclass);
        let methods = lineage.flat_map(|class| self.classes.class(class).methods.iter().copied());
        let mut overloads = methods
            .filter(|&it| self.classes.method(it).is_static() && &*self.classes.method(it).name == name);
        let arity = |&method: &MethodId| self.classes.method(method).signature.parameters.len();
        match form.coordinates {
            None => overloads.next(),
            Some(2) => overloads.min_by_key(arity),
            Some(_) => overloads.max_by_key(arity),
        }
    }

    fn supported_modes(&self, mut builder: Builder, handle: ClassId) -> Graph {
        for form in self.forms(handle) {
            self.in_form(&mut builder, form, |builder| {
                let bit =
                    |(name, bit): (String, i32)| i32::from(self.mode_method(form, &name).is_some()) << bit;
                let modes = builder.constant(self.access_modes().into_iter().zip(0..).map(bit).sum::<i32>());
                builder.exit(Exit::Return(Some(modes)));
            });
        }
        builder.graph
    }

    fn boxed_access(&self, mut builder: Builder, handle: ClassId) -> Graph {
        for form in self.forms(handle) {
            self.in_form(&mut builder, form, |builder| self.switch_on_mode(builder, form));
        }
        builder.graph
    }

    /// Only supported modes get here.
    fn switch_on_mode(&self, builder: &mut Builder, form: Form) {
        let (entry, [this, ordinal, array]) =
            (builder.block, [0, 1, 2].map(|index| builder.parameters()[index]));
        let (mut keys, mut edges) = (Vec::new(), Vec::new());
        for (key, name) in (0..).zip(self.access_modes()) {
            let Some(mode) = self.mode_method(form, &name) else { continue };
            builder.block = builder.new_block();
            keys.push(key);
            edges.push(Edge::new(builder.block, &[]));
            let (parameters, result_type) = self.parts(mode);
            let mut args = vec![this];
            for (index, parameter) in parameters.into_iter().enumerate().skip(1) {
                let boxed = element(builder, array, index);
                args.push(frontend::adapt(builder, boxed, OBJECT_TYPE, parameter));
            }
            let result = self.call_mode(builder, mode, &args);
            let result = frontend::adapt(builder, result, result_type, OBJECT_TYPE);
            builder.exit(Exit::Return(Some(result)));
        }
        edges.push(Edge::new(builder.new_block(), &[]));
        builder.block = entry;
        builder.exit(Exit::Switch { value: ordinal, keys: keys.into(), edges: edges.into() });
    }

    fn var_handle_access(&self, mut builder: Builder, handle: ClassId, call: MethodId) -> Graph {
        let mut args = builder.parameters();
        let site = self.classes.method(call);
        let sort = self.classes.class(handle).name.rsplit('/').next();
        if sort == Some("LazyInitializingVarHandle") {
            args[0] = builder.call_virtual(self.method(VAR_HANDLE, "target"), &args[..1]);
            let result = builder.call_virtual(call, &args);
            return builder.finish(Some(result));
        }
        let ordinal = self.access_modes().iter().take_while(|&name| **name != *site.name).count();
        let ordinal = builder.constant(ordinal as i32);
        if !self.is_exact_view(handle, call) {
            self.check_if_exact(&mut builder, ordinal, call);
        }
        if sort == Some("IndirectVarHandle") {
            let adapter = builder.call(self.method(VAR_HANDLE, "getMethodHandle"), &[args[0], ordinal]);
            args[0] = builder.call_virtual(self.method(VAR_HANDLE, "asDirect"), &args[..1]);
            args.insert(0, adapter);
            let descriptor = format!("(L{VAR_HANDLE};{}", &site.descriptor[1..]);
            let result = builder.call_virtual(self.polymorphic(HANDLE, "invoke", &descriptor), &args);
            return builder.finish(Some(result));
        }

        let modes = self
            .forms(handle)
            .into_iter()
            .filter_map(|form| Some((form, self.mode_method(form, &site.name)?)));
        let mut modes: Vec<_> = modes.collect();
        let failure = if modes.is_empty() { "unsupported" } else { "wrongType" };
        modes.retain(|&(_, mode)| self.fits(call, mode));
        // The forms that need no conversion are the likely ones.
        let kinds = |method| &self.classes.method(method).signature;
        modes.sort_by_key(|&(_, mode)| kinds(mode) != kinds(call));
        for (form, mode) in modes {
            self.in_form(&mut builder, form, |builder| self.adapted_mode(builder, call, mode));
        }
        let access = builder.string(&format!("{}{}", site.name, site.descriptor));
        let exception = match sort {
            Some("SegmentVarHandle") => {
                builder.call(self.method(SEGMENT, "misfit"), &[args[0], ordinal, access])
            }
            _ => builder.call(self.method(FAILURES, failure), &[access]),
        };
        builder.exit(Exit::Throw(exception));
        builder.graph
    }

    fn fits(&self, call: MethodId, mode: MethodId) -> bool {
        let ((given, wanted_result), (wanted, given_result)) = (self.parts(call), self.parts(mode));
        given.len() + 1 == wanted.len()
            && given.iter().zip(&wanted[1..]).all(|(from, to)| converts(from, to))
            && (wanted_result == "V" || given_result == "V" || converts(given_result, wanted_result))
    }

    fn adapted_mode(&self, builder: &mut Builder, call: MethodId, mode: MethodId) {
        let ((given, wanted_result), (wanted, given_result)) = (self.parts(call), self.parts(mode));
        let mut args = builder.parameters();
        for ((arg, from), to) in args[1..].iter_mut().zip(given).zip(&wanted[1..]) {
            *arg = frontend::adapt(builder, *arg, from, to);
        }
        let result = self.call_mode(builder, mode, &args);
        let result = frontend::adapt(builder, result, given_result, wanted_result);
        builder.exit(Exit::Return((wanted_result != "V").then_some(result)));
    }

    /// Whether every handle of the class has exactly the call's type, as the views of a `byte[]` that digests use do.
    fn is_exact_view(&self, handle: ClassId, call: MethodId) -> bool {
        let (name, site) = (&self.classes.class(handle).name, self.classes.method(call));
        let mode = self.mode_method(Form { class: handle, coordinates: None }, &site.name);
        let own = mode.and_then(|mode| self.classes.method(mode).descriptor.split_once(OBJECT_TYPE));
        name.starts_with("java/lang/invoke/VarHandleByteArrayAs")
            && name.ends_with("$ArrayHandle")
            && own.is_some_and(|(_, rest)| site.descriptor.strip_prefix("([B") == Some(rest))
    }

    fn check_if_exact(&self, builder: &mut Builder, ordinal: Value, call: MethodId) {
        let this = builder.parameters()[0];
        let is_exact = builder.load(self.field(VAR_HANDLE, "exact"), &[this]);
        let [exact, checked] = builder.branch(is_exact);
        builder.block = exact;
        let shown =
            |ty: &str| classpath::external_type(ty).rsplit(['.', '$']).next().unwrap_or_default().to_owned();
        let (parameters, result) = self.parts(call);
        let parameters: Vec<_> = parameters.into_iter().map(shown).collect();
        let shown = builder.string(&format!("({}){}", parameters.join(","), shown(result)));
        let descriptor = builder.string(&self.classes.method(call).descriptor);
        builder.call(self.method(VAR_HANDLE, "checkExact"), &[this, ordinal, descriptor, shown]);
        builder.jump(checked, &[]);
        builder.block = checked;
    }

    fn call_mode(&self, builder: &mut Builder, mode: MethodId, args: &[Value]) -> Value {
        builder.push(Op::Initialize(self.classes.method(mode).class), &[]);
        builder.call(mode, args)
    }

    fn parts(&self, method: MethodId) -> (Vec<&str>, &str) {
        model::split_descriptor(&self.classes.method(method).descriptor).unwrap_or_default()
    }
}

/// Whether a value of one field descriptor could ever become one of the other. Casts are checked at run time.
fn converts(from: &str, to: &str) -> bool {
    let kind = |descriptor: &str| Kind::from_letter(descriptor.as_bytes()[0]);
    let may_be_box =
        |descriptor: &str| descriptor.starts_with("Ljava/lang/") || descriptor == "Ljava/io/Serializable;";
    match (kind(from), kind(to)) {
        (Some(Kind::Reference), Some(Kind::Reference)) => true,
        (Some(Kind::Reference), _) => may_be_box(from),
        (_, Some(Kind::Reference)) => may_be_box(to),
        (from, to) => from.zip(to).is_some_and(|(from, to)| widens(from, to)),
    }
}
