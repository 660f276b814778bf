package jkiln.vm;

import java.lang.ref.WeakReference;

/** The strings that are interned at run time, held weakly, behind the image's index of literals. */
@Internal
public final class InternedStrings {
    private static final int SMALLEST_TABLE = 64;

    @RunTimeState private static Entry[] table;
    /** With those that have been cleared since the table was last rebuilt. */
    @RunTimeState private static int entries;

    private InternedStrings() {}

    private static final class Entry extends WeakReference<String> {
        final int hash;
        Entry next;

        Entry(String string, int hash) {
            super(string);
            this.hash = hash;
        }
    }

    public static synchronized String intern(String string) {
        if (table == null) {
            table = new Entry[SMALLEST_TABLE];
        }
        int hash = string.hashCode();
        for (Entry entry = table[index(hash, table)]; entry != null; entry = entry.next) {
            if (entry.hash == hash && entry.get() instanceof String known && known.equals(string)) {
                return known;
            }
        }
        // A literal is entered too, so that the slower search happens once.
        String literal = findInImage(string);
        Entry added = new Entry(literal != null ? literal : string, hash);
        if (entries >= table.length) {
            rebuild();
        }
        link(added, table);
        entries++;
        return literal != null ? literal : string;
    }

    /** Drops cleared entries, and leaves the table at most half full. */
    private static void rebuild() {
        int live = 0;
        for (Entry first : table) {
            for (Entry entry = first; entry != null; entry = entry.next) {
                live += entry.refersTo(null) ? 0 : 1;
            }
        }
        Entry[] rebuilt = new Entry[Math.max(SMALLEST_TABLE, Integer.highestOneBit(Math.max(4 * live - 1, 1)))];
        for (Entry entry : table) {
            for (Entry next; entry != null; entry = next) {
                next = entry.next;
                if (!entry.refersTo(null)) {
                    link(entry, rebuilt);
                }
            }
        }
        table = rebuilt;
        entries = live;
    }

    private static void link(Entry entry, Entry[] into) {
        int index = index(entry.hash, into);
        entry.next = into[index];
        into[index] = entry;
    }

    private static int index(int hash, Entry[] in) {
        return (hash ^ hash >>> 16) & in.length - 1;
    }

    private static native String findInImage(String string);
}
