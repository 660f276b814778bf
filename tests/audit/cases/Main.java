package cases;

public class Main {
    public static void main(String[] args) throws Exception {
        switch (args[0].length()) {
            case 0 -> Mutable.run(args);
            case 1 -> Immutable.run(args);
            case 2 -> Caches.run(args);
            case 3 -> Reflected.run(args);
            case 4 -> Locks.run(args);
            case 5 -> Resources.run(args);
            case 6 -> Identities.run(args);
            case 7 -> Lifetimes.run(args);
            case 8 -> Idioms.run(args);
            case 9 -> Globals.run(args);
        }
    }
}
