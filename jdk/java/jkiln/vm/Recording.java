package jkiln.vm;

import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import jdk.internal.access.SharedSecrets;

/**
 * Records a run's lookups as a file of metadata, after those of earlier runs. The file is complete after each entry, so
 * it does not matter how the process ends.
 */
@Internal
public final class Recording {
    private static final String ALL = "jkiln.recordLookups";
    private static final String MISSED = "jkiln.recordMissed";

    private static final String HEAD = "{\n  \"comment\": \"Recorded by a jkiln executable\",\n  \"resources\": [";
    private static final String MIDDLE = "\n  ],\n  \"reflection\": [";
    private static final String TAIL = "\n  ]\n}\n";
    private static final String INDENT = "\n    ";

    /** Positive if every lookup is recorded, and zero until that is known. */
    @RunTimeState private static byte mode;
    @RunTimeState private static Recording instance;

    /** Null once writing has failed. */
    private FileDescriptor file;
    private final HashSet<String> entries = new HashSet<>();
    private final StringBuilder resources = new StringBuilder();
    private final StringBuilder reflection = new StringBuilder();

    private Recording() {}

    /** Whether the lookups that succeed are to be {@linkplain #add added} too. */
    public static boolean takesAll() {
        if (Build.isBuildTime()) {
            return false;
        }
        if (mode == 0) {
            mode = (byte) (RunProperties.option(ALL) == null ? -1 : 1);
        }
        return mode > 0;
    }

    static void addMissed(String entry) {
        if (takesAll() || RunProperties.option(MISSED) != null) {
            add(entry);
        }
    }

    public static synchronized void add(String entry) {
        String path = RunProperties.option(takesAll() ? ALL : MISSED);
        try {
            if (instance == null) {
                instance = new Recording();
                instance.open(path);
            }
            instance.write(entry);
        } catch (IOException failure) {
            instance.file = null;
            LeftOut.say("cannot record lookups in " + path + ": " + failure.getMessage());
        }
    }

    private void open(String path) throws IOException {
        file = new FileDescriptor();
        int number = Descriptors.open(path, Descriptors.READ_WRITE | Descriptors.CREATE);
        SharedSecrets.getJavaIOFileDescriptorAccess().set(file, number);
        byte[] bytes = new byte[Math.toIntExact(Descriptors.length(file))];
        for (int filled = 0, count = 0; filled < bytes.length && count >= 0; filled += count) {
            count = Descriptors.read(file, bytes, filled, bytes.length - filled);
        }
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        for (int start = text.indexOf(INDENT); start >= 0; start = text.indexOf(INDENT, start + 1)) {
            int end = text.indexOf('\n', start + 1);
            if (end > start + INDENT.length()) {
                remember(text.substring(start + INDENT.length(), text.charAt(end - 1) == ',' ? end - 1 : end));
            }
        }
        if (!text.isEmpty() && !text.equals(contents())) {
            throw new IOException("it is not as a recording left it, so it is kept as it is; name a new file");
        }
    }

    private void write(String entry) throws IOException {
        int known = reflection.length();
        if (file == null || !remember(entry)) {
            return;
        }
        boolean isAtEnd = known > 0 && reflection.length() > known;
        byte[] bytes = (isAtEnd ? reflection.substring(known).concat(TAIL) : contents()).getBytes(StandardCharsets.ISO_8859_1);
        Descriptors.seek(file, isAtEnd ? Descriptors.length(file) - TAIL.length() : 0);
        Descriptors.write(file, bytes, 0, bytes.length);
    }

    private boolean remember(String entry) {
        boolean isNew = entries.add(entry);
        if (isNew) {
            StringBuilder list = MetadataEntries.isResource(entry) ? resources : reflection;
            list.append(list.isEmpty() ? "" : ",").append(INDENT).append(entry);
        }
        return isNew;
    }

    private String contents() {
        return HEAD + resources.toString() + MIDDLE + reflection.toString() + TAIL;
    }
}
