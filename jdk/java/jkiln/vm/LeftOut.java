package jkiln.vm;

import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * The errors for what the class path had and the executable lacks. Each names the entry of metadata that brings it in.
 * A library may catch one and go on without, so it is also written to standard error, and the run cannot succeed.
 */
@Internal
public final class LeftOut {
    /** What GraalVM's executables end with for want of metadata. */
    private static final int STATUS = 172;
    /** With these, one entry answers the lookups that will follow too. */
    private static final String ALL_MEMBERS =
            ", \"allDeclaredConstructors\": true, \"allDeclaredMethods\": true, \"allDeclaredFields\": true";

    @RunTimeState private static Reported reported;

    private LeftOut() {}

    private static final class Reported {
        final String entry;
        final Reported next;

        Reported(String entry, Reported next) {
            this.entry = entry;
            this.next = next;
        }
    }

    public static Error type(String name) {
        return error("The class ".concat(name), MetadataEntries.type(name, ALL_MEMBERS));
    }

    public static Error members(Class<?> type) {
        return error("The list of members of ".concat(type.getName()), MetadataEntries.type(type.getName(), ALL_MEMBERS));
    }

    public static Error initializer(String name) {
        return error("The initializer of ".concat(name), MetadataEntries.type(name, ALL_MEMBERS));
    }

    public static Error array(Class<?> component) {
        return error("The array class of ".concat(component.getName()), MetadataEntries.array(component));
    }

    public static Error allocation(Class<?> type) {
        return error("The allocation of ".concat(type.getName()), MetadataEntries.allocation(type));
    }

    public static Error field(Class<?> type, String name) {
        return error("The field " + type.getName() + "." + name, MetadataEntries.field(type, name));
    }

    public static Error method(Class<?> type, String name, Class<?>[] parameters) {
        return error("The code of " + type.getName() + "." + name, MetadataEntries.method(type, name, parameters));
    }

    public static Error proxy(Class<?>[] interfaces) {
        return error("The proxy class", MetadataEntries.proxy(interfaces));
    }

    public static Error resource(String module, String name) {
        return error("The resource ".concat(name), MetadataEntries.resource(module, name));
    }

    public static Error folder(String name) {
        return error("Some file of the folder ".concat(name), MetadataEntries.folder(name));
    }

    /** What the process ends with, if the program asks for {@code status}. */
    public static int exitStatus(int status) {
        return status == 0 && reported != null ? STATUS : status;
    }

    static void say(String message) {
        byte[] line = ("jkiln: " + message + "\n").getBytes(StandardCharsets.UTF_8);
        try {
            Descriptors.write(FileDescriptor.err, line, 0, line.length);
        } catch (IOException closed) {
            // The exit status still tells.
        }
    }

    private static synchronized Error error(String subject, String entry) {
        String message = subject + " is not in this executable. Add " + entry + " to \""
                + (MetadataEntries.isResource(entry) ? "resources" : "reflection")
                + "\" in META-INF/native-image/reachability-metadata.json on the class path, and build again";
        Reported earlier = reported;
        while (earlier != null && !earlier.entry.equals(entry)) {
            earlier = earlier.next;
        }
        if (earlier == null) {
            reported = new Reported(entry, reported);
            say(message);
            Recording.addMissed(entry);
        }
        return new Error(message);
    }
}
