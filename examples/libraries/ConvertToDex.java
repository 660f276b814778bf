import com.android.dx.command.dexer.DxContext;
import com.android.dx.command.dexer.Main;
import java.nio.file.Files;
import java.nio.file.Path;

/** Converts jars with Android's dx, and writes the dex file to standard output. */
public class ConvertToDex {
    public static void main(String[] jars) throws Exception {
        Path dex = Files.createTempFile("classes", ".dex");
        DxContext context = new DxContext(System.err, System.err);
        Main.Arguments arguments = new Main.Arguments(context);
        arguments.parseFlags(new String[] {"--output=" + dex});
        arguments.fileNames = jars;
        arguments.makeOptionsObjects();
        int status = new Main(context).runDx(arguments);
        Files.copy(dex, System.out);
        Files.delete(dex);
        System.out.flush();
        System.exit(status);
    }
}
