import java.io.*;
import java.util.*;

/** Child processes and their handles. */
public class Main {
    public static void main(String[] arguments) throws Exception {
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
