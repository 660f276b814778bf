package jkiln.extract;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import jkiln.data.BundleArchive;

/** Writes what {@link BundleArchive} reads. */
final class ArchiveWriter {
    private final Map<String, Integer> keys = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> bundles;

    ArchiveWriter(Map<String, Map<String, Object>> bundles) {
        this.bundles = bundles;
        // Bundles list their keys in much the same order, so the fullest sets it.
        bundles.values().stream()
                .sorted(Comparator.comparingInt(bundle -> -bundle.size()))
                .forEach(bundle -> bundle.keySet().forEach(key -> keys.putIfAbsent(key, keys.size())));
    }

    byte[] toBytes() throws IOException {
        Output archive = new Output();
        Output keyList = new Output();
        keyList.number(keys.size());
        keys.keySet().forEach(keyList::text);
        archive.entry("", keyList);
        for (Map.Entry<String, Map<String, Object>> bundle : bundles.entrySet()) {
            archive.entry(bundle.getKey(), encode(bundle.getValue()));
        }
        return archive.toByteArray();
    }

    private Output encode(Map<String, Object> bundle) {
        Output out = new Output();
        out.number(bundle.size());
        int previous = 0;
        for (Map.Entry<String, Object> pair : bundle.entrySet()) {
            int key = keys.get(pair.getKey());
            out.number(Math.floorMod(key - previous, keys.size()));
            out.value(pair.getValue());
            previous = key;
        }
        return out;
    }

    private static final class Output extends ByteArrayOutputStream {
        private final Map<Object, Integer> earlier = new HashMap<>();

        void entry(String name, Output content) throws IOException {
            ByteArrayOutputStream deflated = new ByteArrayOutputStream();
            try (Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
                    OutputStream out = new DeflaterOutputStream(deflated, deflater)) {
                content.writeTo(out);
            }
            text(name);
            number(content.size());
            bytes(deflated.toByteArray());
        }

        void value(Object value) {
            Object identity = value instanceof String[] texts ? List.of(texts) : value;
            if (earlier.containsKey(identity)) {
                number(BundleArchive.FIRST_REFERENCE + earlier.get(identity));
                return;
            }
            if (value instanceof String[] texts) {
                number(BundleArchive.TEXTS);
                number(texts.length);
                Arrays.stream(texts).forEach(this::value);
            } else if (value instanceof byte[] bytes) {
                number(BundleArchive.BYTES);
                bytes(bytes);
            } else {
                number(BundleArchive.TEXT);
                text((String) value);
            }
            earlier.put(identity, earlier.size());
        }

        void text(String text) {
            if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
                throw new IllegalArgumentException("A bundle has half of a surrogate pair");
            }
            bytes(text.getBytes(StandardCharsets.UTF_8));
        }

        void bytes(byte[] bytes) {
            number(bytes.length);
            writeBytes(bytes);
        }

        void number(int number) {
            int rest = number;
            for (; rest >= 0x80; rest >>>= 7) {
                write(rest | 0x80);
            }
            write(rest);
        }
    }
}
