//! What the JDK's smaller modules and its tools need at run time: naming, preferences, row sets, logins and the like.

use super::Need::{self, *};
use super::{FeatureSwitch, Given};

const ROW_SETS: &str = "java.sql.rowset";
const COMPILER: &str = "jdk.compiler";
const SIGNATURES: &str = "java.xml.crypto";

pub(super) fn of_method(names: (&str, &str)) -> &'static [Need<'static>] {
    match names {
        ("java/util/prefs/Preferences", "<clinit>") => &[
            Instances(&["java.util.prefs.FileSystemPreferencesFactory"]),
            PlugIns(&["java/util/prefs/PreferencesFactory"]),
        ],

        ("jdk/internal/foreign/MemorySessionImpl", "createShared") => &[Feature(FeatureSwitch::SharedArenas)],

        // Databases.
        ("java/sql/DriverManager", "ensureDriversInitialized") => &[PlugIns(&["java/sql/Driver"])],
        ("javax/sql/rowset/spi/SyncFactory", "initMapIfNecessary") => &[
            Files(ROW_SETS, "javax/sql/rowset/rowset.properties"),
            InstancesUnder("com/sun/rowset/providers/"),
            PlugIns(&["javax/sql/rowset/spi/SyncProvider"]),
        ],
        ("com/sun/rowset/JdbcRowSetResourceBundle", "<init>") => {
            &[Bundles(ROW_SETS, "com/sun/rowset/RowSetResourceBundle")]
        }
        ("com/sun/rowset/internal/XmlResolver", "resolveEntity") => &[Files(ROW_SETS, ".xsd")],

        // Naming.
        ("com/sun/naming/internal/ResourceManager", "getApplicationResources") => {
            &[Configuration("jndi.properties")]
        }
        ("javax/naming/spi/NamingManager", "getInitialContext") => {
            &[PlugIns(&["javax/naming/spi/InitialContextFactory"])]
        }
        ("com/sun/naming/internal/ResourceManager", "getFactory" | "getFactories") => &[
            InstancesUnder("com/sun/jndi/url/*URLContextFactory.class"),
            Files("java.naming", "jndiprovider.properties"),
            PlugIns(&[
                "javax/naming/spi/ObjectFactory",
                "javax/naming/spi/DirObjectFactory",
                "javax/naming/spi/StateFactory",
                "javax/naming/spi/DirStateFactory",
                "javax/naming/ldap/ControlFactory",
            ]),
        ],
        ("javax/naming/ldap/StartTlsRequest", "createExtendedResponse") => {
            &[Instances(&["com.sun.jndi.ldap.ext.StartTlsResponseImpl"])]
        }
        ("com/sun/jndi/ldap/Connection", "getSocketFactory") => {
            &[Method("javax.net.ssl.SSLSocketFactory", "getDefault")]
        }

        // Logins and signatures.
        ("javax/security/auth/login/Configuration", "getConfiguration") => &[
            Instances(&["sun.security.provider.ConfigFile"]),
            PlugIns(&["javax/security/auth/login/Configuration"]),
        ],
        ("javax/security/auth/login/LoginContext", "invoke") => &[PlugIns(&[
            "javax/security/auth/spi/LoginModule",
            "javax/security/auth/callback/CallbackHandler",
        ])],
        ("javax/security/sasl/Sasl", "createSaslClient" | "getSaslClientFactories") => {
            &[Algorithms("SaslClientFactory", Given::Any)]
        }
        ("javax/security/sasl/Sasl", "createSaslServer" | "getSaslServerFactories") => {
            &[Algorithms("SaslServerFactory", Given::Any)]
        }
        ("sun/security/jgss/ProviderList", "<init>") => &[Algorithms("GssApiMechanism", Given::Any)],
        ("javax/security/cert/X509Certificate", "getInst") => {
            &[Instances(&["com.sun.security.cert.internal.x509.X509V1CertImpl"])]
        }
        ("com/sun/org/apache/xml/internal/security/Init", "dynamicInit") => &[
            Bundles(SIGNATURES, "com/sun/org/apache/xml/internal/security/resource/xmlsecurity"),
            InstancesUnder("com/sun/org/apache/xml/internal/security/algorithms/implementations/"),
            InstancesUnder("com/sun/org/apache/xml/internal/security/c14n/implementations/Canonicalizer"),
            InstancesUnder("com/sun/org/apache/xml/internal/security/transforms/implementations/Transform"),
        ],

        // The network's rarer ways.
        ("java/net/URLConnection", "lookupContentHandlerClassFor") => {
            &[InstancesUnder("sun/net/www/content/text/")]
        }
        ("sun/net/httpserver/simpleserver/FileServerHandler", "<init>") => {
            &[Files("jdk.httpserver", "favicon.ico")]
        }

        ("com/sun/beans/finder/PropertyEditorFinder", "<init>") => &[Instances(&[
            "com.sun.beans.editors.BooleanEditor",
            "com.sun.beans.editors.ByteEditor",
            "com.sun.beans.editors.DoubleEditor",
            "com.sun.beans.editors.FloatEditor",
            "com.sun.beans.editors.IntegerEditor",
            "com.sun.beans.editors.LongEditor",
            "com.sun.beans.editors.ShortEditor",
            "com.sun.beans.editors.StringEditor",
        ])],

        // These lead to the error that says that remote JMX is not supported.
        ("javax/management/remote/JMXConnectorFactory", "newJMXConnector") => {
            &[Service("javax.management.remote.JMXConnectorProvider")]
        }
        ("javax/management/remote/JMXConnectorServerFactory", "newJMXConnectorServer") => {
            &[Service("javax.management.remote.JMXConnectorServerProvider")]
        }

        // The compiler.
        ("com/sun/tools/javac/util/JavacMessages", "<init>") => {
            &[Bundles(COMPILER, "com/sun/tools/javac/resources/")]
        }
        ("com/sun/tools/javac/processing/JavacProcessingEnvironment", "initProcessorIterator") => &[
            PlugIns(&[
                "javax/annotation/processing/Processor",
                "javax/annotation/processing/AbstractProcessor",
            ]),
            Providers("javax.annotation.processing.Processor"),
        ],
        ("javax/tools/ToolProvider", "getSystemJavaCompiler") => &[Service("javax.tools.JavaCompiler")],
        ("javax/tools/ToolProvider", "getSystemDocumentationTool") => {
            &[Service("javax.tools.DocumentationTool")]
        }
        _ => &[],
    }
}
