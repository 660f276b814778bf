package ember;

import ember.Program.Backend;
import ember.runtime.GuestError;
import ember.runtime.Values;
import ember.syntax.SyntaxError;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Runs an Ember program from a file. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        boolean usesBytecode = args.length > 0 && args[0].equals("--bytecode");
        if (args.length != (usesBytecode ? 2 : 1) || args[args.length - 1].startsWith("--")) {
            fail("usage: ember [--bytecode] FILE");
        }
        String file = args[args.length - 1];
        try {
            String source = Files.readString(Path.of(file));
            new Program(source, usesBytecode ? Backend.BYTECODE : Backend.TREE, System.out::println).run();
        } catch (NoSuchFileException _) {
            fail(file + ": there is no such file");
        } catch (CharacterCodingException _) {
            fail(file + ": this is not UTF-8 text; save it in that encoding");
        } catch (IOException failure) {
            fail(file + ": cannot be read: " + failure);
        } catch (SyntaxError error) {
            fail(file + ":" + error.getMessage());
        } catch (GuestError error) {
            fail(file + (error.line == GuestError.NO_LINE ? "" : ":" + error.line) + ": " + Values.show(error.value));
        } catch (StackOverflowError _) {
            fail(file + ": the program nests or recurses too deeply");
        }
    }

    private static void fail(String message) {
        System.err.println(message);
        System.exit(1);
    }
}
