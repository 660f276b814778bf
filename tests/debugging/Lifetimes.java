import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

/** Prints whether a collection spares an object that only a local refers to. */
final class Lifetimes {
    private static WeakReference<Object> watched;

    static void run() {
        boolean yes = System.nanoTime() != 0;
        cleared();
        unused();
        oneBranch(yes);
        presetToNull(yes);
        bothBranches(yes);
        fenced();
        usedLater();
        outOfScope();
        slotReusedInLoop(yes ? 1 : 2);
        assignedInLoop(yes ? 1 : 2);
        parameter(watch());
        clearedParameter(watch());
        inHandler();
    }

    static Object watch() {
        Object object = new int[4];
        watched = new WeakReference<>(object);
        return object;
    }

    static void report(String name) {
        System.gc();
        System.out.println(name + (watched.refersTo(null) ? " collected" : " kept"));
    }

    static void cleared() {
        Object local = watch();
        local = null;
        report("cleared");
    }

    static void unused() {
        Object local = watch();
        report("unused");
    }

    static void oneBranch(boolean yes) {
        Object local;
        if (yes) {
            local = watch();
        }
        report("oneBranch");
    }

    static void presetToNull(boolean yes) {
        Object local = null;
        if (yes) {
            local = watch();
        }
        report("presetToNull");
    }

    static void bothBranches(boolean yes) {
        Object local;
        if (yes) {
            local = watch();
        } else {
            local = new Object();
        }
        report("bothBranches");
    }

    static void fenced() {
        Object local = watch();
        report("fenced");
        Reference.reachabilityFence(local);
    }

    static void usedLater() {
        Object local = watch();
        report("usedLater");
        System.identityHashCode(local);
    }

    static void outOfScope() {
        {
            Object local = watch();
        }
        report("outOfScope");
    }

    static void slotReusedInLoop(int rounds) {
        {
            Object local = watch();
        }
        while (rounds > 0) {
            report("slotReusedInLoop");
            int number = rounds--;
        }
    }

    static void assignedInLoop(int rounds) {
        Object local = null;
        while (rounds-- > 0) {
            local = watch();
        }
        report("assignedInLoop");
    }

    static void parameter(Object local) {
        report("parameter");
    }

    static void clearedParameter(Object local) {
        local = null;
        report("clearedParameter");
    }

    static void inHandler() {
        Object local = null;
        try {
            local = watch();
            Integer.parseInt("none");
        } catch (NumberFormatException expected) {
            report("inHandler");
        }
    }
}
