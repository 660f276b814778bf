import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;

/** {@code Generate} turns each native method into a use of the method of {@link Linkers} that its name starts with. */
final class Sites {
    static native String greet$world(String who);
    static native String describe$all();
    static native long scaled$twice(int number);
    static native long scaledConstant$seven();
    static native String announced$now(int number);
    static native String impure$twin(String who);
    static native String missing$member();

    static native int clamp$evaluated(int number);
    static native Object tableConstant$evaluated();
    static native IntUnaryOperator lambda$evaluated(int addend);
    static native String concat$evaluated(int number, Object object);
    static native int relinking$evaluated(int number);

    static native IntUnaryOperator loudLambda$late(int addend);
    static native int racing$late();
    static native int nested$late();
    static native int flaky$late();
    static native int failing$late();
    static native int failingConstant$late();
    static native Object nullConstant$late();

    private static int secret = 3;

    static void run() throws Exception {
        for (int round = 0; round < 2; round++) {
            Main.show("target", () -> greet$world("you"));
            Main.show("descriptors", () -> describe$all());
            Main.show("generated", () -> scaled$twice(7) + " " + scaledConstant$seven());
            Main.show("late constant in a plan", () -> announced$now(4));
            Main.show("impure twin", () -> impure$twin("me"));

            Main.show("evaluated", () -> clamp$evaluated(-4) + " " + clamp$evaluated(9) + " " + tableConstant$evaluated());
            Main.show("delegating", () -> lambda$evaluated(2).applyAsInt(5) + " " + concat$evaluated(1, null));
            Main.show("relinking", () -> relinking$evaluated(5));

            Main.show("late lambda", () -> loudLambda$late(3).andThen(n -> -n).applyAsInt(5));
            Main.show("nested", () -> nested$late());
            Main.show("flaky", () -> flaky$late());
            Main.show("failing", () -> failing$late());
            Main.show("failing constant", () -> failingConstant$late());
            Main.show("null constant", () -> nullConstant$late());
            secret++;
        }
        Main.show("missing target", () -> missing$member());
        CompletableFuture<Integer> other = CompletableFuture.supplyAsync(Sites::racing$late, task -> new Thread(task).start());
        Main.show("racing threads agree", () -> racing$late() == other.get());
    }
}
