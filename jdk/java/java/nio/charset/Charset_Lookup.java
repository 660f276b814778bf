package java.nio.charset;

import java.nio.charset.spi.CharsetProvider;
import java.util.Collections;
import java.util.Iterator;
import java.util.SortedMap;
import java.util.TreeMap;
import jkiln.data.Charsets;
import jkiln.data.Factories;
import jkiln.data.Features;
import jkiln.vm.Alias;
import jkiln.vm.Mutable;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Reset;
import jkiln.vm.RunTimeState;
import jkiln.vm.SystemCharset;
import jkiln.vm.Unsupported;
import sun.nio.cs.ISO_8859_1;
import sun.nio.cs.US_ASCII;
import sun.nio.cs.UTF_8;

/** The default charset is that of the run, and the others are those that the program can name. */
@Patch
final class Charset_Lookup {
    @Alias static CharsetProvider standardProvider;
    @Alias @Mutable @Reset @RunTimeState static Charset defaultCharset;

    @Alias
    static native void checkName(String name);

    @Alias
    static native Charset lookupViaProviders(String name);

    @Alias
    static native Iterator<CharsetProvider> providers();

    @Replace
    public static Charset defaultCharset() {
        if (defaultCharset == null) {
            defaultCharset = SystemCharset.of(SystemCharset.FILE_CONTENTS);
        }
        return defaultCharset;
    }

    @Replace
    static Charset lookup(String name) {
        if (name == null) {
            throw new IllegalArgumentException("Null charset name");
        }
        // The table takes a lock, which the usual names need not wait for.
        if (name.equals("UTF-8")) {
            return UTF_8.INSTANCE;
        }
        if (name.equals("ISO-8859-1")) {
            return ISO_8859_1.INSTANCE;
        }
        if (name.equals("US-ASCII")) {
            return US_ASCII.INSTANCE;
        }
        Charset charset = Charsets.find(name);
        if (charset == null && Features.charsetProviders) {
            charset = lookupViaProviders(name);
        }
        if (charset == null) {
            checkName(name);
            if (!Features.allCharsets) {
                throw Unsupported.leftOut("The charset", name);
            }
        }
        return charset;
    }

    @Replace
    public static SortedMap<String, Charset> availableCharsets() {
        SortedMap<String, Charset> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : Factories.CHARSETS.names()) {
            Charset charset = Charsets.find(name);
            if (charset != null) {
                byName.put(charset.name(), charset);
            }
        }
        if (Features.charsetProviders) {
            providers().forEachRemaining(provider ->
                    provider.charsets().forEachRemaining(charset -> byName.putIfAbsent(charset.name(), charset)));
        }
        return Collections.unmodifiableSortedMap(byName);
    }
}
