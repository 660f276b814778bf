package cases;

import java.util.*;

class Identities {
    interface Operand {}
    interface Label {}
    static class Spec implements Operand {
        final int number;
        Spec(int number) { this.number = number; }
        public boolean equals(Object other) { return this == other || other instanceof Spec it && it.number == number; } // finds identity #equals in $Spec low
        public int hashCode() { return number; }
        synchronized void locked() {} // finds identity #locked in $Spec
    }
    static class Wide extends Spec { Wide() { super(2); } }
    static class Other implements Operand, Label {}
    record Use(Spec spec) {}

    static final Spec FIRST = new Spec(1), SECOND = new Spec(2);

    static boolean direct(Spec a, Spec b) { return a == b; } // finds identity #direct
    static boolean differs(Spec a, Wide b) { return a != b; } // finds identity #differs
    static boolean folded() { return FIRST == SECOND; } // finds identity #folded
    static boolean byInterface(Operand a, Operand b) { return a == b; } // finds identity #byInterface
    static <T> boolean erased(T a, T b) { return a == b; } // finds identity #erased
    static boolean inList(List<Object> all, Object[] more) { return all.get(0) == more[0]; } // finds identity #inList
    static boolean inLambda(List<Spec> all) { return all.stream().anyMatch(it -> it == FIRST); } // finds identity #inLambda
    static int hash(Object it) { return System.identityHashCode(it); } // finds identity #hash
    static void map(Operand key) { Map<Operand, String> map = new IdentityHashMap<>(); map.put(key, "a"); } // finds identity #map
    static void set(Spec key) { Collections.newSetFromMap(new IdentityHashMap<>()).add(key); } // finds identity #set
    static void lock(Operand it) { synchronized (it) {} } // finds identity #lock

    static boolean againstNull(Spec a) { return a == null; }
    static boolean byValue(Spec a, Spec b) { return a.equals(b) && Objects.equals(a, b) && new Use(a).equals(new Use(b)) && a.number == b.number; }
    static boolean others(Operand a, Operand b) { synchronized (a) { return a == b && System.identityHashCode(a) > 0; } }
    static boolean sentinel(Object a, Label b) { return a == b; }
    static boolean classes(Spec a, Spec b) { return a.getClass() == b.getClass(); }
    static void asValue(Spec value) { new IdentityHashMap<Object, Spec>().put(new Other(), value); }
    static void hashed(Spec key) { Map<Spec, String> map = new HashMap<>(); map.put(key, "a"); }
    static boolean unreachable(Spec a, Spec b) { return a == b; }

    static void run(String[] args) {
        Spec a = new Spec(args.length), b = new Spec(2);
        direct(a, b); differs(a, new Wide()); folded(); byInterface(a, args.length > 0 ? b : new Other()); erased(a, b);
        inList(List.of(a), new Object[] {b}); inLambda(List.of(a)); hash(a); map(a); set(a); lock(a); a.locked();
        againstNull(a); byValue(a, b); others(new Other(), new Other()); sentinel(a, new Other()); classes(a, b); asValue(a); hashed(a);
    }
}
