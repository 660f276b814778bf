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
];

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
        ("jkiln/data/Charsets", "find") => {
            &[FeatureIfProvided("java.nio.charset.spi.CharsetProvider", Switch::CharsetProviders)]
        }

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
        ("sun/security/util/ResourcesMgr", _) => &[Bundles(BASE, "sun/security/util/resources/")],

        // The network.
        ("sun/net/NetProperties", "loadDefaultProperties") => &[HomeFile("conf/net.properties")],

        // XML.
        ("jdk/xml/internal/SecuritySupport", "getResourceBundle" | "getErrorMessage") => {
            &[Files(XML, ".properties")]
        }
        (
            "com/sun/org/apache/xml/internal/serializer/Encodings"
            | "com/sun/org/apache/xml/internal/serializer/CharInfo",
            "<clinit>" | "<init>",
        ) => &[Files(XML, ".properties")],
        (class, "find") if class.starts_with("javax/xml/") && class.ends_with("/FactoryFinder") => {
            &[XmlFactory]
        }
        _ => &[],
    }
}

/// The needs of a method that only arise when the application calls it.
pub(super) fn of_application_call(names: (&str, &str)) -> &'static [Need<'static>] {
    match names {
        ("java/util/Locale", "forLanguageTag" | "lookup" | "filter")
        | ("java/util/Locale$Builder", "build") => &[Feature(Switch::UnusualLocales)],
        ("java/lang/System", "getLogger") | ("java/lang/System$LoggerFinder", "getLoggerFinder") => {
            &[Feature(Switch::Logging)]
        }
        (
            "java/security/Security",
            "getProviders" | "getProvider" | "getAlgorithms" | "addProvider" | "insertProviderAt"
            | "removeProvider",
        ) => &[SecurityProviders],
        ("java/security/Provider$Service", "newInstance") => &[Algorithms("", Given::Any)],
        _ => &[],
    }
}
