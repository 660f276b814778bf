package cases;

public class Main {
    public static void main(String[] args) throws Exception {
        Mutable.run(args);
        Immutable.run(args);
        Caches.run(args);
        Reflected.run(args);
        Locks.run(args);
        Resources.run(args);
        Identities.run(args);
        Lifetimes.run(args);
        Globals.run(args);
    }
}
