//! The entries that name classes: for reflection, proxies and serialization.

use super::shorthand::{Shortened, Shorthand};
use super::{Condition, OtherKeys, Output};
use crate::{Extent, Item, MethodName, TypeItem};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with a \"type\"")]
pub(super) struct Class {
    #[serde(rename = "type", alias = "name")]
    ty: Shortened<Type>,
    condition: Option<Condition>,
    #[serde(default)]
    fields: Vec<Field>,
    #[serde(default)]
    methods: Vec<MethodName>,
    #[serde(default)]
    all_declared_fields: bool,
    #[serde(default)]
    all_public_fields: bool,
    #[serde(default)]
    all_declared_methods: bool,
    #[serde(default)]
    all_public_methods: bool,
    #[serde(default)]
    all_declared_constructors: bool,
    #[serde(default)]
    all_public_constructors: bool,
    #[serde(default)]
    unsafe_allocated: bool,
    #[serde(default)]
    serializable: bool,
    /// The superclass whose constructor deserialization runs.
    custom_target_constructor_class: Option<String>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Type {
    #[serde(skip)]
    Named(String),
    Proxy(Vec<String>),
    #[serde(rename_all = "camelCase")]
    Lambda {
        declaring_class: String,
    },
}

impl Shorthand for Type {
    type Short = String;
    const EXPECTED: &str = "the name of a class, or an object with \"proxy\" or \"lambda\"";

    fn expand(name: String) -> Type {
        Type::Named(name)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the name of a field")]
struct Field {
    name: String,
}

impl Class {
    pub fn serializable(self) -> Class {
        Class { serializable: true, ..self }
    }

    pub fn add_to(self, output: &mut Output) {
        output.check(&self.others);
        let item = match self.ty.0 {
            Type::Proxy(interfaces) => Item::Proxy(interfaces),
            Type::Lambda { declaring_class } => Item::Lambdas(declaring_class),
            Type::Named(name) => Item::Type(TypeItem {
                name,
                all_fields: Extent { declared: self.all_declared_fields, public: self.all_public_fields },
                all_methods: Extent { declared: self.all_declared_methods, public: self.all_public_methods },
                all_constructors: Extent {
                    declared: self.all_declared_constructors,
                    public: self.all_public_constructors,
                },
                fields: self.fields.into_iter().map(|field| field.name).collect(),
                methods: self.methods,
                is_unsafe_allocated: self.unsafe_allocated,
                is_serializable: self.serializable,
            }),
        };
        output.add(self.condition.as_ref(), item);
        if let Some(name) = self.custom_target_constructor_class {
            let methods = vec![MethodName { name: "<init>".into(), parameter_types: Some(Vec::new()) }];
            output
                .add(self.condition.as_ref(), Item::Type(TypeItem { name, methods, ..TypeItem::default() }));
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Proxy {
    interfaces: Vec<String>,
    condition: Option<Condition>,
}

impl Shorthand for Proxy {
    type Short = Vec<String>;
    const EXPECTED: &str = "an object with \"interfaces\"";

    fn expand(interfaces: Vec<String>) -> Proxy {
        Proxy { interfaces, condition: None }
    }
}

impl Proxy {
    pub fn add_to(self, output: &mut Output) {
        output.add(self.condition.as_ref(), Item::Proxy(self.interfaces));
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Serialization {
    types: Vec<Class>,
    lambda_capturing_types: Vec<Class>,
    proxies: Vec<Shortened<Proxy>>,
    #[serde(flatten)]
    others: OtherKeys,
}

impl Shorthand for Serialization {
    type Short = Vec<Class>;
    const EXPECTED: &str = "an object with \"types\"";

    fn expand(types: Vec<Class>) -> Serialization {
        Serialization { types, ..Serialization::default() }
    }
}

impl Serialization {
    pub fn add_to(self, output: &mut Output) {
        output.check(&self.others);
        self.types.into_iter().for_each(|class| class.serializable().add_to(output));
        for class in self.lambda_capturing_types {
            if let Type::Named(name) = class.ty.0 {
                output.add(class.condition.as_ref(), Item::Lambdas(name));
            }
        }
        self.proxies.into_iter().for_each(|proxy| proxy.0.add_to(output));
    }
}
