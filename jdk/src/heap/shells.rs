//! Infers the interfaces that the program implements with method handles at run time. Each list of them needs a subclass
//! of `java.lang.invoke.Shell`.

use super::BootedHeap;
use crate::names::{OBJECT, SHELL};
use ir::Constant;
use model::{ClassId, Classes, Flags, MethodId, OrderedSet};

/// Who asks for a shell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Client {
    /// `LambdaMetafactory` or `MethodHandleProxies`, for a functional interface.
    Function,
    /// `altMetafactory`, which may add markers.
    MarkedFunction,
    /// `jkiln.link.ProxyFactory`, whose linker may call any of the methods.
    Factory,
}

#[derive(Default)]
pub(super) struct Shells {
    /// Those whose interface is no constant, and so may be any literal of the application.
    open: OrderedSet<Client>,
    /// The lists that metadata names, until there is an open client.
    pub lists: OrderedSet<Vec<ClassId>>,
    /// How many of the classes in use have been searched for literals.
    searched: usize,
    /// The program makes proxies for the interfaces of an object's class.
    pub copies_interfaces: bool,
}

impl BootedHeap<'_> {
    /// Also gives the argument that is the interface, if one is.
    fn shell_client(&self, method: MethodId) -> Option<(Client, Option<usize>)> {
        Some(match self.world.names(method) {
            ("java/lang/invoke/LambdaMetafactory", "metafactory") => (Client::Function, None),
            ("java/lang/invoke/LambdaMetafactory", "altMetafactory") => (Client::MarkedFunction, None),
            ("java/lang/invoke/MethodHandleProxies", "asInterfaceInstance") => (Client::Function, Some(0)),
            ("jkiln/link/ProxyFactory", "of") => (Client::Factory, Some(1)),
            _ => return None,
        })
    }

    pub(super) fn makes_shells(&self, method: MethodId) -> bool {
        self.shell_client(method).is_some()
    }

    pub(super) fn observe_shells(&mut self, callee: MethodId, arguments: &[Option<Constant>]) {
        let Some((client, index)) = self.shell_client(callee) else { return };
        if let Some(Constant::Class(interface)) = index.and_then(|index| arguments[index]) {
            self.include_shell(client, &[interface]);
        } else if self.shells.open.insert(client) {
            self.shells.searched = 0;
        }
    }

    pub(super) fn include_shells(&mut self) {
        if self.shells.open.is_empty() {
            return;
        }
        let world = self.world;
        let (clients, searched) =
            (self.shells.open.clone(), std::mem::replace(&mut self.shells.searched, self.used.len()));
        for list in self.shells.lists.clone() {
            clients.iter().for_each(|&client| self.include_shell(client, &list));
        }
        let classes = self.used[searched..].iter().filter(|&&class| !world.classes.class(class).is_jdk());
        let literals: OrderedSet<_> =
            classes.flat_map(|&class| world.interface_literals(class)).flatten().collect();
        for (&client, &interface) in
            clients.iter().flat_map(|client| literals.iter().map(move |it| (client, it)))
        {
            if client == Client::Factory || self.is_functional(interface) {
                self.include_shell(client, &[interface]);
                if client == Client::MarkedFunction {
                    self.include_shell(client, &[interface, world.class("java/io/Serializable")]);
                }
            }
        }
    }

    fn include_shell(&mut self, client: Client, interfaces: &[ClassId]) {
        if client == Client::Factory {
            self.world
                .proxied_methods(interfaces)
                .iter()
                .for_each(|group| self.world.make_invocable(group[0]));
        }
        if client == Client::MarkedFunction {
            self.world.make_invocable(self.world.method(SHELL, "writeReplace"));
        }
        self.include_prototype(SHELL, interfaces);
    }

    /// Its abstract methods have one name at most: the factory takes a marker too.
    fn is_functional(&self, interface: ClassId) -> bool {
        let world = self.world;
        let methods =
            world.proxied_methods(&[interface]).into_iter().map(|group| world.classes.method(group[0]));
        let is_abstract =
            |it: &&model::Method| it.flags.contains(Flags::ABSTRACT) && it.class != world.class(OBJECT);
        methods.filter(is_abstract).map(|method| &method.name).collect::<OrderedSet<_>>().len() <= 1
    }
}
