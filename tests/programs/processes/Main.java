import java.io.*;
import java.util.*;

/** Child processes and their handles. */
public class Main {
    static class Worker {
        void main(String[] arguments) throws Exception {
            boolean asserts = false;
            assert asserts = true;
            System.out.println(List.of(arguments) + " " + System.getProperty("role") + " " + asserts);
            System.out.println(String.class.getDeclaredField("value").trySetAccessible());
            throw new IllegalStateException("the worker's end");
        }
    }

    static void java(String... words) throws Exception {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(words));
        Process child = new ProcessBuilder(command).start();
        System.out.print(new String(child.getInputStream().readAllBytes()));
        System.out.println(child.errorReader().lines().filter(line -> line.startsWith("Exception")).toList() + " " + child.waitFor());
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            System.out.println("again with " + List.of(arguments));
            return;
        }
        java("Main", "--", "-Dkept");
        java("Main$Worker");
        java("-ea", "-Drole=a b", "--add-opens", "java.base/java.lang=ALL-UNNAMED", Worker.class.getName(), "", "-x");

        ProcessBuilder shell = new ProcessBuilder("sh", "-c", "read line; echo \"$line $WORD $1\"; pwd >&2; exit 3", "", "a b");
        shell.environment().put("WORD", "kiln");
        Process child = shell.directory(new File("/")).redirectErrorStream(true).start();
        try (OutputStream input = child.getOutputStream()) {
            input.write("hello\n".getBytes());
        }
        System.out.print(new String(child.getInputStream().readAllBytes()));
        System.out.println(child.waitFor() + " " + child.isAlive());

        Process waiting = new ProcessBuilder("sh", "-c", "echo; read line").start();
        waiting.getInputStream().read();
        ProcessHandle self = ProcessHandle.current();
        System.out.println(waiting.toHandle().parent().equals(Optional.of(self)));
        System.out.println(self.children().anyMatch(handle -> handle.pid() == waiting.pid()));
        System.out.println(Arrays.toString(waiting.info().arguments().orElseThrow()));
        System.out.println(waiting.toHandle().destroyForcibly() + " " + waiting.waitFor());

        try {
            new ProcessBuilder("/no/such/program").start();
        } catch (IOException failure) {
            System.out.println(failure.getMessage());
        }
    }
}
