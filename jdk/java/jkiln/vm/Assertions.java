package jkiln.vm;

import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jkiln.data.Settings;

/** The assertions of a program whose build had no {@code -ea} or {@code -da} option. */
@Internal
public final class Assertions {
    /** Set once it is known that neither an option nor the program has said anything about assertions. */
    private static boolean areAllOff;
    private static boolean mayBeOn;

    private Assertions() {}

    /** Stands for each read of {@code $assertionsDisabled}. */
    @ForceInline
    static boolean areOffIn(Class<?> type) {
        return Build.isBuildTime() || areAllOff || !lookUp(type);
    }

    @DontInline
    private static boolean lookUp(Class<?> type) {
        boolean areOn = settle(type);
        areAllOff = !mayBeOn;
        return areOn;
    }

    /** A class keeps the status that it had when it first asked. */
    private static boolean settle(Class<?> type) {
        Boolean status = Settled.STATUS.get(type);
        if (status == null) {
            String name = type.getName();
            int nesting = name.indexOf('$');
            status = desiredFor(type.getClassLoader(), nesting > 0 ? name.substring(0, nesting) : name);
            Settled.STATUS.put(type, status);
        }
        return status;
    }

    public static boolean desiredFor(ClassLoader loader, String className) {
        if (loader == null) {
            return Settings.assertions.lastIndexOf("-esa") > Settings.assertions.lastIndexOf("-dsa");
        }
        return ((ClassLoader_Assertions) (Object) loader).status(className);
    }

    public static void noteChange() {
        mayBeOn = true;
        areAllOff = false;
    }

    /** Stands for the call with which an initializer sets {@code $assertionsDisabled}. */
    static boolean initialize(Class<?> type) {
        return !areOffIn(type);
    }

    private static final class Settled {
        static final ConcurrentHashMap<Class<?>, Boolean> STATUS = new ConcurrentHashMap<>();
    }
}
