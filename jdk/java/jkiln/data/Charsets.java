package jkiln.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import jkiln.vm.Benign;
import jkiln.vm.Build;

/** The JDK's charsets by name. There is one object for each, whatever it is called. */
public final class Charsets {
    /** The key under which the builder adds the provider in jdk.charsets, which its charsets ask for their aliases. */
    private static final String EXTENDED_PROVIDER = " ";

    /** By name or alias, in lower case. */
    private static final HashMap<String, Charset> KNOWN = new HashMap<>();

    private static Object extendedProvider;

    static {
        remember(StandardCharsets.UTF_8);
        remember(StandardCharsets.US_ASCII);
        remember(StandardCharsets.ISO_8859_1);
    }

    private Charsets() {}

    /** Null if there is none. */
    public static Charset find(String name) {
        String key = lowerCase(name);
        if (Build.isBuildTime()) {
            return findForInitializer(key);
        }
        synchronized (KNOWN) {
            Charset known = KNOWN.get(key);
            if (known != null || key.equals(EXTENDED_PROVIDER)) {
                return known;
            }
            if (extendedProvider == null) {
                extendedProvider = Factories.CHARSETS.create(EXTENDED_PROVIDER);
            }
            return Factories.CHARSETS.create(key) instanceof Charset made ? remember(shared(made)) : null;
        }
    }

    /** Any other charset would be made a second time in the executable. */
    private static Charset findForInitializer(String key) {
        Charset charset = known(key);
        if (charset == null) {
            Build.requireRunTime();
        }
        return charset;
    }

    @Benign
    private static Charset known(String key) {
        return KNOWN.get(key);
    }

    /** Programs compare these with the constants by identity. */
    private static Charset shared(Charset made) {
        return switch (made) {
            case sun.nio.cs.UTF_16 _ -> StandardCharsets.UTF_16;
            case sun.nio.cs.UTF_16BE _ -> StandardCharsets.UTF_16BE;
            case sun.nio.cs.UTF_16LE _ -> StandardCharsets.UTF_16LE;
            case sun.nio.cs.UTF_32 _ -> StandardCharsets.UTF_32;
            case sun.nio.cs.UTF_32BE _ -> StandardCharsets.UTF_32BE;
            case sun.nio.cs.UTF_32LE _ -> StandardCharsets.UTF_32LE;
            case sun.nio.cs.UTF_8 _ -> StandardCharsets.UTF_8;
            case sun.nio.cs.US_ASCII _ -> StandardCharsets.US_ASCII;
            case sun.nio.cs.ISO_8859_1 _ -> StandardCharsets.ISO_8859_1;
            default -> made;
        };
    }

    @Benign
    private static Charset remember(Charset charset) {
        KNOWN.put(lowerCase(charset.name()), charset);
        for (String alias : charset.aliases()) {
            KNOWN.put(lowerCase(alias), charset);
        }
        return charset;
    }

    private static String lowerCase(String name) {
        char[] letters = name.toCharArray();
        for (int index = 0; index < letters.length; index++) {
            letters[index] += letters[index] >= 'A' && letters[index] <= 'Z' ? (char) ('a' - 'A') : (char) 0;
        }
        return new String(letters);
    }
}
