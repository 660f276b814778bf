package java.lang;

import java.util.Arrays;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Asks the runtime for each fact about a process, so that it need not know this class's fields. */
@Patch
final class ProcessHandleImpl$Info_Natives {
    @Alias String command;
    @Alias String commandLine;
    @Alias String[] arguments;
    @Alias long startTime;
    @Alias long totalTime;
    @Alias String user;

    @Replace
    void info0(long id) {
        startTime = readStartTime(id);
        totalTime = readProcessorTime(id);
        user = readUser(id);
        command = readExecutable(id);
        String[] words = readCommandLine(id);
        if (words.length > 1) {
            arguments = Arrays.copyOfRange(words, 1, words.length);
        }
        if (words.length > 0 && command == null) {
            command = words[0];
            commandLine = String.join(" ", words);
        } else {
            commandLine = command;
        }
    }

    private static native long readStartTime(long id);

    private static native long readProcessorTime(long id);

    private static native String readUser(long id);

    private static native String readExecutable(long id);

    private static native String[] readCommandLine(long id);
}
