//! The parts of the JDK that no executable has yet. Each way into them throws an error that says so.

use crate::World;
use ir::{Builder, Exit, Graph};
use model::{Classes, Flags, MethodId, Origin};

impl World<'_> {
    pub(crate) fn unsupported(&self, id: MethodId) -> Option<Graph> {
        let method = self.classes.method(id);
        let Origin::Jdk { module } = &self.classes.class(method.class).origin else { return None };
        // Libraries probe for these, and catch what a JVM without them would throw.
        let (thrower, feature) = match self.names(id) {
            ("java/lang/foreign/Linker", "nativeLinker")
            | ("java/lang/foreign/SymbolLookup", "libraryLookup" | "loaderLookup") => {
                ("operation", "Calling foreign functions")
            }
            ("sun/nio/ch/sctp/SctpNet", "socket0") => ("operation", "SCTP"),
            ("sun/awt/PlatformGraphicsInfo", "createGE" | "createToolkit") => ("library", "AWT"),
            ("javax/imageio/spi/IIORegistry", "getDefaultInstance") => ("library", "ImageIO"),
            (_, name) if method.flags.contains(Flags::NATIVE) && !name.starts_with("init") => {
                ("library", native_feature(module).filter(|_| name != "registerNatives")?)
            }
            _ => return None,
        };
        let mut builder = Builder::new(self.classes, id).with_frame();
        let feature = builder.string(feature);
        builder.call(self.method("jkiln/vm/Unsupported", thrower), &[feature]);
        builder.exit(Exit::Unreachable);
        Some(builder.graph)
    }
}

/// What the native methods of a module are for, if the runtime has none of them.
fn native_feature(module: &str) -> Option<&'static str> {
    Some(match module {
        "java.desktop" => "The native code of AWT, ImageIO and sound",
        "java.instrument" => "Instrumentation",
        "java.security.jgss" => "Native Kerberos",
        "java.smartcardio" => "PC/SC",
        "jdk.attach" => "Attaching to a JVM",
        "jdk.crypto.cryptoki" => "PKCS #11",
        "jdk.jfr" => "Flight Recorder",
        _ => return None,
    })
}
