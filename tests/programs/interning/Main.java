import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

/** Interned strings are the literals where those exist, and are otherwise held weakly. */
public class Main {
    public static void main(String[] arguments) {
        System.out.println(new StringBuilder("lit").append("eral").toString().intern() == "literal");
        System.out.println(new String(new char[] {'π', 'r'}).intern() == "πr");
        String[] kept = new String[300];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = ("made " + i).intern();
        }
        Reference<String> dropped = new WeakReference<>(("dropped " + kept.length).intern());
        System.gc();
        int same = 0;
        for (int i = 0; i < kept.length; i++) {
            same += ("made " + i).intern() == kept[i] ? 1 : 0;
        }
        System.out.println(same + " " + dropped.get());
    }
}
