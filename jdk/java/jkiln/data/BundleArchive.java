package jkiln.data;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * Reads resource bundles that are packed as data.
 *
 * <p>An archive is a row of entries, each a name, its size, its deflated size and the deflated bytes. The first lists
 * the keys of all bundles. Each other is a bundle: a count, and that many pairs of a key and a value. A key is given
 * by how far it comes after the previous one in that list, wrapping around. Numbers take seven bits to a byte, lowest
 * first, and text is its length and UTF-8.
 */
public final class BundleArchive {
    // What a value starts with. Any higher number refers to an earlier value of the bundle.
    public static final int TEXT = 0;
    public static final int TEXTS = 1;
    public static final int BYTES = 2;
    public static final int FIRST_REFERENCE = 3;

    private final byte[] archive;
    private final String[] keys;

    public BundleArchive(byte[] archive) {
        this.archive = archive;
        Cursor in = open("");
        keys = new String[in.number()];
        for (int index = 0; index < keys.length; index++) {
            keys[index] = in.text();
        }
    }

    /** The keys and values of a bundle, or null if there is none of that name. */
    public Object[][] read(String name) {
        Cursor in = open(name);
        if (in == null) {
            return null;
        }
        Object[][] contents = new Object[in.number()][];
        ArrayList<Object> earlier = new ArrayList<>();
        for (int index = 0, key = 0; index < contents.length; index++) {
            key = (key + in.number()) % keys.length;
            contents[index] = new Object[] {keys[key], value(in, earlier)};
        }
        return contents;
    }

    /** Whether the build keeps the data of a locale, given as a language tag or as the end of a bundle's name. */
    public static boolean isKept(String locale) {
        int end = locale.replace('-', '_').indexOf('_');
        String language = end < 0 ? locale : locale.substring(0, end);
        return language.isEmpty() || Settings.languages.contains(" " + language + " ");
    }

    /** The builder calls this, to drop the bundles of other languages. */
    private static byte[] narrow(byte[] archive) {
        byte[] kept = new byte[archive.length];
        int size = 0;
        for (Cursor entries = new Cursor(archive); entries.position < archive.length; ) {
            int start = entries.position;
            String name = entries.text();
            entries.number();
            int deflatedSize = entries.number();
            entries.position += deflatedSize;
            if (name.indexOf('_') < 0 || isKept(name.substring(name.indexOf('_') + 1))) {
                System.arraycopy(archive, start, kept, size, entries.position - start);
                size += entries.position - start;
            }
        }
        return Arrays.copyOf(kept, size);
    }

    private static Object value(Cursor in, ArrayList<Object> earlier) {
        int start = in.number();
        if (start >= FIRST_REFERENCE) {
            return earlier.get(start - FIRST_REFERENCE);
        }
        Object value = start == TEXT ? in.text() : start == BYTES ? in.bytes() : texts(in, earlier);
        earlier.add(value);
        return value;
    }

    private static String[] texts(Cursor in, ArrayList<Object> earlier) {
        String[] texts = new String[in.number()];
        for (int index = 0; index < texts.length; index++) {
            texts[index] = (String) value(in, earlier);
        }
        return texts;
    }

    private Cursor open(String name) {
        for (Cursor entries = new Cursor(archive); entries.position < archive.length; ) {
            boolean isWanted = entries.text().equals(name);
            int size = entries.number();
            int deflatedSize = entries.number();
            if (isWanted) {
                return new Cursor(inflate(entries.position, deflatedSize, size));
            }
            entries.position += deflatedSize;
        }
        return null;
    }

    private byte[] inflate(int start, int deflatedSize, int size) {
        byte[] bytes = new byte[size];
        Inflation.expand(archive, start, deflatedSize, bytes);
        return bytes;
    }

    private static final class Cursor {
        private final byte[] bytes;
        int position;

        Cursor(byte[] bytes) {
            this.bytes = bytes;
        }

        int number() {
            int number = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = bytes[position++];
                number |= (next & 0x7f) << shift;
                if (next >= 0) {
                    return number;
                }
            }
        }

        byte[] bytes() {
            int length = number();
            return Arrays.copyOfRange(bytes, position, position += length);
        }

        String text() {
            return new String(bytes(), StandardCharsets.UTF_8);
        }
    }
}
