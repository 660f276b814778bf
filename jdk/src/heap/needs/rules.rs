//! What each of the JDK's methods needs at run time, beyond what its code names.

use super::Need::{self, *};
use super::{FeatureSwitch as Switch, Given};

const BASE: &str = "java.base";
const XML: &str = "java.xml";

const LOGGING: &[Need] = &[
    Feature(Switch::Logging),
    Feature(Switch::DateConversions),
    HomeFile("conf/logging.properties"),
    Bundles("java.logging", "sun/util/logging/resources/logging"),
    Instances(&[
        "java.util.logging.ConsoleHandler",
        "java.util.logging.FileHandler",
        "java.util.logging.MemoryHandler",
        "java.util.logging.StreamHandler",
        "java.util.logging.SimpleFormatter",
        "java.util.logging.XMLFormatter",
    ]),
    InstancesNamedIn("logging.properties"),
    PlugIns(&[
        "java/util/logging/ConsoleHandler",
        "java/util/logging/FileHandler",
        "java/util/logging/Filter",
        "java/util/logging/Formatter",
        "java/util/logging/Handler",
        "java/util/logging/LogManager",
        "java/util/logging/SimpleFormatter",
        "java/util/logging/StreamHandler",
    ]),
];

pub(super) const NETWORK_HANDLERS: Need = Instances(&[
    "sun.net.www.protocol.ftp.Handler",
    "sun.net.www.protocol.http.Handler",
    "sun.net.www.protocol.https.Handler",
    "sun.net.www.protocol.mailto.Handler",
]);

const LOCALE_SERVICES: &[Need] = &[
    FeatureIfProvided("java.text.spi.", Switch::LocaleProviders),
    FeatureIfProvided("java.util.spi.Calendar", Switch::LocaleProviders),
    FeatureIfProvided("java.util.spi.CurrencyName", Switch::LocaleProviders),
    FeatureIfProvided("java.util.spi.LocaleName", Switch::LocaleProviders),
    FeatureIfProvided("java.util.spi.TimeZoneName", Switch::LocaleProviders),
];

/// The needs of a method, whoever calls it.
pub(super) fn of_method(names: (&str, &str)) -> &'static [Need<'static>] {
    match names {
        // Text.
        ("jdk/internal/icu/impl/Norm2AllModes$NFCSingleton", "<clinit>") => &[Files(BASE, "/nfc.nrm")],
        ("jdk/internal/icu/impl/Norm2AllModes$NFKCSingleton", "<clinit>") => &[Files(BASE, "/nfkc.nrm")],
        ("jdk/internal/icu/impl/UCharacterProperty", "<init>") => &[Files(BASE, "/uprops.icu")],
        ("jdk/internal/icu/impl/UBiDiProps", "<init>") => &[Files(BASE, "/ubidi.icu")],
        ("java/util/regex/Pattern", "compile") => &[PatternFlags],
        ("java/util/regex/Pattern", "readObject") => &[Pattern(Given::Any)],
        ("java/lang/CharacterName", "<init>") => &[Files(BASE, "java/lang/uniName.dat")],
        ("java/nio/charset/Charset", "availableCharsets") => &[Charsets(Given::Any)],
        ("jkiln/data/Charsets", "find") => &[
            FeatureIfProvided("java.nio.charset.spi.CharsetProvider", Switch::CharsetProviders),
            RequestedCharsets,
        ],

        // Locales and time.
        ("jkiln/data/NumberSymbols", "lookUp")
        | ("sun/util/locale/provider/LocaleProviderAdapter", "forType") => LOCALE_SERVICES,
        ("sun/util/locale/provider/SPILocaleProviderAdapter", "<init>") => &[
            Providers("java.text.spi."),
            Providers("java.util.spi."),
            InstancesUnder("sun/util/locale/provider/SPILocaleProviderAdapter$"),
        ],
        ("java/util/Currency", "getDisplayName") => &[Feature(Switch::CurrencyNames)],
        ("java/time/zone/TzdbZoneRulesProvider", "<init>")
        | ("sun/util/calendar/ZoneInfoFile", "loadTZDB") => &[HomeFile("lib/tzdb.dat")],
        ("sun/util/calendar/CalendarSystem", "forName") => {
            &[Instances(&["sun.util.calendar.JulianCalendar"])]
        }
        ("java/time/chrono/HijrahChronology", "readConfigProperties") => {
            &[Files(BASE, "java/time/chrono/hijrah-config-")]
        }

        // Logging.
        ("java/util/logging/LogManager", "<init>") => LOGGING,
        ("jdk/internal/logger/LazyLoggers", "getLogger" | "getLazyLogger") => {
            &[FeatureIfProvided("java.lang.System$LoggerFinder", Switch::Logging)]
        }

        // Security.
        ("java/security/Security$SecPropLoader", "loadMaster") => &[HomeFile("conf/security/java.security")],
        ("sun/security/jca/ProviderConfig", "load") => {
            &[FeatureIfProvided("java.security.Provider", Switch::AllSecurityProviders)]
        }
        ("java/security/SecureRandom", "getDefaultPRNG") => &[Algorithms("SecureRandom", Given::Any)],
        ("sun/security/util/UntrustedCertificates", "<clinit>") => &[HomeFile("lib/security/blocked.certs")],
        ("sun/security/util/DomainName$Rules", "getPubSuffixStream") => {
            &[HomeFile("lib/security/public_suffix_list.dat")]
        }
        ("java/security/SecureRandom", "getInstanceStrong") => &[Algorithms("SecureRandom", Given::Any)],
        ("java/security/Provider$Service", "getKeyClass") => &[
            InstancesUnder("java/security/interfaces/"),
            InstancesUnder("javax/crypto/interfaces/"),
            Instances(&["javax.crypto.SecretKey"]),
        ],
        ("java/security/Security", "getSpiClass") => &[Instances(&[
            "java.security.AlgorithmParameterGeneratorSpi",
            "java.security.AlgorithmParametersSpi",
            "java.security.KeyStoreSpi",
            "java.security.MessageDigestSpi",
        ])],
        ("sun/security/x509/OIDMap", "getClass") => &[InstancesUnder("sun/security/x509/*Extension.class")],
        ("sun/security/x509/UnparseableExtension", "<init>") => {
            &[FieldsUnder("sun/security/x509/*Extension.class", "NAME")]
        }
        ("sun/security/util/KeyStoreDelegator", "<init>") => {
            &[Instances(&["sun.security.pkcs12.PKCS12KeyStore", "sun.security.provider.JavaKeyStore$JKS"])]
        }
        ("sun/security/util/ResourcesMgr", _) => &[Bundles(BASE, "sun/security/util/resources/")],

        // The network.
        ("java/net/HttpConnectSocketImpl", "doTunnel") => {
            &[NETWORK_HANDLERS, Feature(Switch::UrlConnections)]
        }
        ("java/net/URL", "getURLStreamHandler") => &[RequestedProtocols],
        ("jdk/internal/net/http/FilterFactory", "getFilterChain") => &[Instances(&[
            "jdk.internal.net.http.AuthenticationFilter",
            "jdk.internal.net.http.CookieFilter",
            "jdk.internal.net.http.RedirectFilter",
        ])],
        ("sun/net/www/protocol/https/DelegateHttpsURLConnection", "<init>") => &[FieldsUnder(
            "sun/net/www/protocol/https/DelegateHttpsURLConnection.class",
            "httpsURLConnection",
        )],
        ("java/net/ProxySelector", "<clinit>") => &[Instances(&["sun.net.spi.DefaultProxySelector"])],
        ("sun/net/www/protocol/http/NTLMAuthenticationProxy", "tryLoadNTLMAuthentication") => {
            &[Instances(&["sun.net.www.protocol.http.ntlm.NTLMAuthentication"])]
        }
        ("jdk/net/ExtendedSocketOptions$PlatformSocketOptions", "create") => {
            &[Instances(&["jdk.net.LinuxSocketOptions"])]
        }
        ("sun/net/NetProperties", "loadDefaultProperties") => &[HomeFile("conf/net.properties")],

        (class, method) if class.starts_with("com/sun/org/apache/") && !class.contains("/security/") => {
            of_xml_implementation(&class["com/sun/org/apache/".len()..], method)
        }
        ("jdk/xml/internal/SecuritySupport", "getResourceBundle" | "getErrorMessage") => {
            &[Files(XML, ".properties")]
        }
        ("jdk/xml/internal/JdkXmlConfig$CatalogHolder", "<clinit>") => &[
            Files(XML, "jdk/xml/internal/jdkcatalog/JDKCatalog.xml"),
            Files(XML, "jdk/xml/internal/jdkcatalog/java/"),
            Files(XML, "jdk/xml/internal/jdkcatalog/w3c/dtd/"),
        ],
        ("org/xml/sax/helpers/XMLReaderFactory", "findServiceProvider") => &[Factory],
        ("org/w3c/dom/bootstrap/DOMImplementationRegistry", "newInstance") => {
            &[Instances(&["com.sun.org.apache.xerces.internal.dom.DOMXSImplementationSourceImpl"])]
        }
        (class, "find") if class.starts_with("javax/xml/") && class.ends_with("/FactoryFinder") => &[Factory],
        _ => super::services::of_method(names),
    }
}

/// The class's name is what follows `com/sun/org/apache/`.
fn of_xml_implementation(class: &str, method: &str) -> &'static [Need<'static>] {
    match (class, method) {
        (
            "xerces/internal/utils/ObjectFactory" | "xalan/internal/utils/ObjectFactory",
            "newInstance" | "findProviderClass",
        )
        | (
            "xerces/internal/impl/dv/SchemaDVFactory" | "xerces/internal/impl/dv/DTDDVFactory",
            "getInstance",
        ) => &[Factory],
        ("xerces/internal/impl/XMLEntityManager", "setupCurrentEntity") => {
            &[NETWORK_HANDLERS, Feature(Switch::UrlConnections)]
        }
        ("xerces/internal/impl/xs/traversers/XSDHandler", "<init>") => {
            &[Files(XML, "jdk/xml/internal/jdkcatalog/w3c/xsd/")]
        }
        ("xpath/internal/compiler/FunctionTable", "getFunction") => &[
            InstancesUnder("com/sun/org/apache/xpath/internal/functions/Func"),
            Instances(&["com.sun.org.apache.xalan.internal.templates.FuncKey"]),
        ],
        ("xpath/internal/res/XPATHMessages", _) => {
            &[Bundles(XML, "com/sun/org/apache/xpath/internal/res/XPATHErrorResources")]
        }
        ("xalan/internal/res/XSLMessages", _) => {
            &[Bundles(XML, "com/sun/org/apache/xalan/internal/res/XSLTErrorResources")]
        }
        ("xml/internal/res/XMLMessages", _) => {
            &[Bundles(XML, "com/sun/org/apache/xml/internal/res/XMLErrorResources")]
        }
        ("xml/internal/serializer/utils/Messages", "createMessage") => {
            &[Bundles(XML, "com/sun/org/apache/xml/internal/serializer/utils/SerializerMessages")]
        }
        ("xalan/internal/xsltc/compiler/util/ErrorMsg", "<clinit>") => {
            &[Bundles(XML, "com/sun/org/apache/xalan/internal/xsltc/compiler/util/ErrorMessages")]
        }
        ("xalan/internal/xsltc/runtime/BasisLibrary", "<clinit>") => {
            &[Bundles(XML, "com/sun/org/apache/xalan/internal/xsltc/runtime/ErrorMessages")]
        }
        (
            "xml/internal/serializer/Encodings$EncodingInfos" | "xml/internal/serializer/CharInfo",
            "<init>",
        ) => &[Files(XML, ".properties")],
        _ => &[],
    }
}

/// The needs of a method that only arise when the application calls it.
pub(super) fn of_application_call(names: (&str, &str)) -> &'static [Need<'static>] {
    match names {
        ("java/util/Locale", "forLanguageTag" | "lookup" | "filter")
        | ("java/util/Locale$Builder", "build") => &[Feature(Switch::UnusualLocales)],
        ("java/lang/System", "getLogger") | ("java/lang/System$LoggerFinder", "getLoggerFinder") => {
            &[Feature(Switch::Logging), Feature(Switch::DateConversions)]
        }
        (
            "java/security/Security",
            "getProviders" | "getProvider" | "getAlgorithms" | "addProvider" | "insertProviderAt"
            | "removeProvider",
        ) => &[SecurityProviders],
        ("java/lang/System" | "java/security/Security", "setProperty") => &[PropertyValue],
        ("java/util/Locale", "getDisplayName") => &[Feature(Switch::LocaleNames)],
        ("java/net/URL", "<init>" | "of") | ("java/net/URI", "toURL") => &[UrlHandlers],
        ("java/net/URL", "openConnection" | "openStream" | "getContent")
        | ("java/net/URLClassLoader", "<init>" | "newInstance") => &[Feature(Switch::UrlConnections)],
        ("java/security/Provider$Service", "newInstance") => &[Algorithms("", Given::Any)],
        _ => &[],
    }
}
