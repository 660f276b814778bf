import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;

/** Runs JavaScript in Rhino's interpreter. Takes a library, an expression to print, and a file that it sees as `text`. */
public class InterpretScript {
    public static void main(String[] arguments) throws Exception {
        try (Context context = Context.enter()) {
            context.setInterpretedMode(true);
            Scriptable scope = context.initStandardObjects();
            scope.put("text", scope, Files.readString(Path.of(arguments[2])));
            context.evaluateString(scope, Files.readString(Path.of(arguments[0])), "library", 1, null);
            System.out.println(Context.toString(context.evaluateString(scope, arguments[1], "expression", 1, null)));
        }
    }
}
