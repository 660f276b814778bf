/** A signal to the process itself runs its hooks, and sets the exit status. */
public class Main {
    public static void main(String[] arguments) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        Thread removed = new Thread(() -> System.out.println("removed hook"));
        runtime.addShutdownHook(removed);
        System.out.println(runtime.removeShutdownHook(removed));
        runtime.addShutdownHook(new Thread(() -> {
            try {
                runtime.addShutdownHook(removed);
            } catch (IllegalStateException e) {
                System.out.println("hook: " + e.getMessage());
            }
        }));
        System.out.println(runtime.freeMemory() <= runtime.totalMemory() && runtime.totalMemory() <= runtime.maxMemory());
        sun.misc.Signal.raise(new sun.misc.Signal("TERM"));
        Thread.sleep(Long.MAX_VALUE);
    }
}
