package cases;

import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

class Caches {
    static final class Name {
        private int hash;
        public int hashCode() {
            int known = hash;
            if (known == 0) hash = known = 17;
            return known;
        }
    }

    static final Map<String, String> INTERNED = new HashMap<>(); // finds mutable-static #INTERNED low
    static final Map<String, Integer> MEMO = new ConcurrentHashMap<>(); // finds mutable-static #MEMO low
    static final Map<String, Integer> CHECKED = new HashMap<>(); // finds mutable-static #CHECKED low
    static final Map<String, Integer> TOTALS = new HashMap<>(); // finds mutable-static #TOTALS
    static final String[] SMALL = new String[4]; // finds mutable-static #SMALL low
    static final Name NAME = new Name(); // finds mutable-static #NAME low
    static int[] table;
    static volatile Object doubleChecked;
    static int misses;

    static String intern(String text) {
        String known = INTERNED.get(text);
        if (known != null) return known;
        misses++; // finds mutable-static #misses
        INTERNED.put(text, text);
        return text;
    }

    static int[] table() {
        if (table == null) {
            int[] fresh = new int[2];
            fresh[1] = 1;
            table = fresh; // finds mutable-static #table low
        }
        return table;
    }

    Object doubleChecked() {
        Object it = doubleChecked;
        if (it == null) {
            synchronized (this) {
                if ((it = doubleChecked) == null) doubleChecked = it = new Object(); // finds mutable-static #doubleChecked low
            }
        }
        return it;
    }

    static void run(String[] args) {
        String key = intern(args[0]);
        INTERNED.clear();
        MEMO.computeIfAbsent(key, String::length);
        if (!CHECKED.containsKey(key)) CHECKED.put(key, table()[1]);
        Integer total = TOTALS.get(key);
        TOTALS.put(key, total == null ? 1 : total + 1);
        if (SMALL[1] == null) SMALL[1] = key;
        new HashSet<Name>().add(NAME);
        new Caches().doubleChecked();
    }
}
