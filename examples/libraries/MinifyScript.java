import com.google.javascript.jscomp.CommandLineRunner;

/** The Closure Compiler's own command line. */
public class MinifyScript {
    public static void main(String[] arguments) {
        CommandLineRunner.main(arguments);
    }
}
