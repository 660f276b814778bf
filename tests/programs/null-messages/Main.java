import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** The messages of NullPointerException. Random programs cover the names that `javac -g` adds. */
public class Main {
    static Main absent;
    static int[][][] cube = new int[2][2][];
    static int[] indices = {0, 1};
    Main next;
    long wide;
    String text;

    interface Action {
        void run() throws Throwable;
    }

    static <T> T nothing() { return null; }
    static int one(long wide, String[] texts, StringBuilder builder, Object object, Integer box) { return 1; }

    static void show(Action action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (Throwable e) {
            System.out.println(e);
        }
    }

    void parameters(long wide, String first, double real, int[] second, int choice) {
        if (choice == 0) first.length();
        if (choice == 1) second[0] = 1;
        if (choice == 2) text.isEmpty();
        if (choice == 3) first = text;
        if (choice == 3 || choice == 4) first.hashCode();
    }

    static void loop(String text, int rounds) {
        for (int round = 0; round < rounds; round++) {
            text.length();
            text = null;
        }
    }

    static void handler(String text) {
        text = nothing();
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            text.length();
        }
    }

    static void arrays() {
        show(() -> { boolean[] a = nothing(); a[0] = !a[1]; });
        show(() -> { byte[] a = nothing(); a[0] = 1; });
        show(() -> { char[] a = nothing(); a[0]++; });
        show(() -> { short[] a = nothing(); a[0] = 1; });
        show(() -> { long[] a = nothing(); a[0] = 1; });
        show(() -> { float[] a = nothing(); a[0] += 1; });
        show(() -> { double[] a = nothing(); a[0] = 1; });
        show(() -> { Object[] a = nothing(); a[0] = a; });
        show(() -> { int[] a = nothing(); for (int element : a) System.out.println(element); });
        show(() -> { int[] a = nothing(); a.clone(); });
        show(() -> { String[][] a = nothing(); a.clone(); });
        show(() -> cube[1][0][0]++);
        show(() -> { int i = 1; cube[i][i - 1][0] = 5; });
        show(() -> cube[indices[indices[1]]][one(0, null, null, null, null)][0] = 5);
        show(() -> { Main[] many = new Main[40000]; many[200].wide = many[39000].wide; });
        show(() -> { Main[] many = new Main[40000]; many[200].wide = 1; });
        show(() -> { var deep = new int[1][1][1][1][1][1][]; deep[0][0][0][0][0][0][0] = 1; });
        show(() -> (new String[1])[0].length());
    }

    static void members() {
        Main chain = new Main();
        for (int length = 0; length < 7; length++) {
            Main head = chain;
            show(() -> head.next.next.next.next.next.next.next.wide++);
            chain = new Main();
            chain.next = head;
        }
        show(() -> absent.wide = 1);
        show(() -> new Main().next.next = null);
        show(() -> ((Main) null).toString());
        show(() -> Main.<StringBuilder>nothing().append(new StringBuffer()));
        show(() -> Main.<Map<String, int[]>>nothing().put("", null));
        show(() -> Main.<Main>nothing().text.length());
        show(() -> (indices.length > 1 ? absent : new Main()).hashCode());
        show(() -> { Map<String, Integer> map = new HashMap<>(); int value = map.get("key"); });
        show(() -> { throw Main.<RuntimeException>nothing(); });
        show(() -> { synchronized (absent) { indices[0] = 0; } });
        show(() -> { switch (Main.<String>nothing()) { case "a" -> indices[0] = 0; default -> {} } });
        show(() -> { switch (Main.<Thread.State>nothing()) { case NEW -> indices[0] = 0; default -> {} } });
    }

    static void withoutMessages() {
        show(() -> { throw new NullPointerException(); });
        show(() -> { throw new NullPointerException("own"); });
        show(() -> { Function<String, Integer> length = String::length; length.apply(null); });
        show(() -> { IntSupplier unboxing = Main::<Integer>nothing; unboxing.getAsInt(); });
        show(() -> System.arraycopy(nothing(), 0, indices, 0, 0));
        show(() -> { Class<?> type = Main.class; type.isAssignableFrom(nothing()); });
    }

    static void library() {
        show(() -> "text".contains(nothing()));
        show(() -> "text".compareTo(nothing()));
        show(() -> new StringBuilder(Main.<String>nothing()));
        show(() -> new ArrayList<>(Main.<List<String>>nothing()));
        show(() -> new String(Main.<char[]>nothing()));
        show(() -> new java.math.BigDecimal(Main.<String>nothing()));
    }

    public static void main(String[] arguments) {
        for (int choice = 0; choice < 5; choice++) {
            int chosen = choice;
            show(() -> new Main().parameters(0, null, 0, null, chosen));
        }
        show(() -> loop("text", 2));
        show(() -> handler("text"));
        arrays();
        members();
        withoutMessages();
        library();
        try {
            absent.next = null;
        } catch (NullPointerException e) {
            System.out.println(e.getStackTrace()[0] + " " + e.fillInStackTrace().getMessage());
        }
    }
}
