import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.spi.ToolProvider;

/** Runs javac for each line of tab-separated arguments, in one JVM, and answers with its exit code and first message. */
public class CompileAll {
    public static void main(String[] unused) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String request; (request = requests.readLine()) != null; ) {
            StringWriter messages = new StringWriter();
            PrintWriter writer = new PrintWriter(messages);
            int code = javac.run(writer, writer, request.split("\t"));
            System.out.println(code + " " + messages.toString().lines().findFirst().orElse(""));
        }
    }
}
