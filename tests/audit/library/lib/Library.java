package lib;

import java.util.*;

public class Library {
    public interface Listener { void hear(String text); }
    public interface Step { void take(); }
    public static class Options { public boolean verbose; public Step step; }
    static class Counted implements Step { public void take() { steps++; } }

    static final Library SHARED = new Library();
    static final List<String> NAMES = new ArrayList<>();
    static int afterCallback, whenVerbose, steps, overloaded, elsewhere, made;
    private final List<String> names = NAMES;
    private int uses;

    public Library() { if (SHARED != null) made++; }

    public static void process(Listener listener, Options options) {
        listener.hear("a");
        afterCallback++;
        if (options.verbose) whenVerbose++;
        options.step.take();
        lib.internal.Util.count();
    }

    public static void process(int number) { overloaded = number; }

    public void remember(String name) {
        names.add(name);
        uses++;
    }

    public static void other() { elsewhere++; }

    public static void main(String[] args) { System.exit(0); }
}
