package jkiln.extract;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.Provider;
import java.security.Security;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Tells the builder which class each name stands for: a row to a line, with tabs between the columns. */
final class NameTables {
    private static final String ALIAS = "Alg.Alias.";

    private NameTables() {}

    /** The name or alias in lower case, and the class. */
    static byte[] charsets() {
        Set<String> rows = new TreeSet<>();
        for (Charset charset : Charset.availableCharsets().values()) {
            Stream.concat(Stream.of(charset.name()), charset.aliases().stream())
                    .forEach(name -> rows.add(name.toLowerCase(Locale.ROOT) + "\t" + charset.getClass().getName()));
        }
        return toBytes(rows);
    }

    /** The type of service, the algorithm or its alias, the class, and the provider's name and class. */
    static byte[] algorithms() {
        Set<String> rows = new TreeSet<>();
        for (Provider provider : Security.getProviders()) {
            for (String key : provider.stringPropertyNames()) {
                String[] name = (key.startsWith(ALIAS) ? key.substring(ALIAS.length()) : key).split("\\.", 2);
                Provider.Service service = name.length == 2 ? provider.getService(name[0], name[1]) : null;
                if (service != null) {
                    rows.add(String.join(
                            "\t", name[0], name[1], service.getClassName(), provider.getName(),
                            provider.getClass().getName()));
                }
            }
        }
        return toBytes(rows);
    }

    private static byte[] toBytes(Set<String> rows) {
        return String.join("\n", rows).getBytes(StandardCharsets.UTF_8);
    }
}
