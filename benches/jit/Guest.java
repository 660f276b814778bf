import ember.Program;
import ember.Program.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code Guest FILE BACKEND STEPS} times an Ember program's function {@code run}. */
public class Guest {
    public static void main(String[] args) throws IOException {
        Program program = new Program(Files.readString(Path.of(args[0])), Backend.valueOf(args[1]), System.out::println);
        program.run();
        long steps = Long.parseLong(args[2]);
        Timing.report(() -> program.call("run", steps));
    }
}
