package jkiln.vm;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Executable_Invoker;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import jdk.internal.misc.MethodFinder;
import jdk.internal.misc.Unsafe;

/** Stands for {@code bin/java} under {@code java.home}: the child process is this executable, with another main class. */
@Internal
public final class JavaCommand {
    /** The child's first argument tells it that options, {@link #END} and a class follow. The runtime knows it too. */
    private static final String SELF = "/proc/self/./exe";
    private static final String END = "--";

    /** By their names. Null unless the builder has seen the program put such a command together. */
    private static HashMap<String, Class<?>> mainClasses;

    private JavaCommand() {}

    /** At build time only. */
    @Benign
    static void add(Class<?> mainClass) {
        if (mainClasses == null) {
            mainClasses = new HashMap<>();
        }
        mainClasses.put(mainClass.getName(), mainClass);
    }

    /** What to start for a command, which is the same unless it is one for {@code java}. */
    public static String[] translate(String[] command) throws IOException {
        if (!command[0].startsWith(RunProperties.JAVA_HOME + "/") || !new File(command[0]).getName().equals("java")) {
            return command;
        }
        String[] own = mainClasses == null ? null : forOwnClass(command);
        if (own == null) {
            throw new IOException("an executable has no JDK of its own, and this command is for none of its main classes;"
                    + " name a JDK with -Djava.home=FOLDER in JAVA_TOOL_OPTIONS");
        }
        return own;
    }

    private static String[] forOwnClass(String[] command) {
        List<String> words = new ArrayList<>();
        words.add(SELF);
        String name = null;
        int next = 1;
        while (name == null && next < command.length) {
            String word = command[next++];
            String value = next < command.length ? command[next] : "";
            switch (word) {
                case "-cp", "-classpath", "--class-path", "-p", "--module-path" -> next++;
                case "--add-opens", "--add-exports", "--add-reads", "--add-modules", "--enable-native-access" -> {
                    words.add(word + "=" + value);
                    next++;
                }
                case "-m", "--module" -> {
                    name = value.substring(value.indexOf('/') + 1);
                    next++;
                }
                case "-jar" -> {
                    name = value.equals(Build.classPath()) ? "" : word;
                    next++;
                }
                default -> {
                    if (word.startsWith("-")) {
                        words.add(word);
                    } else {
                        name = word.replace('/', '.');
                    }
                }
            }
        }
        if (name == null || next > command.length || !name.isEmpty() && !mainClasses.containsKey(name)) {
            return null;
        }
        words.add(END);
        words.add(name);
        words.addAll(Arrays.asList(command).subList(next, command.length));
        return words.toArray(new String[0]);
    }

    static boolean isThisProcess() {
        return mainClasses != null && isChild();
    }

    /** The words are {@link #END}, the main class and its arguments. */
    static void callMain(String[] words) throws Throwable {
        String[] arguments = Arrays.copyOfRange(words, 2, words.length);
        Class<?> mainClass = mainClasses.get(words[1]);
        if (mainClass == null) {
            Build.callMain(arguments);
            return;
        }
        Unsafe.getUnsafe().ensureClassInitialized(mainClass);
        Method main = MethodFinder.findMainMethod(mainClass);
        if (main == null) {
            throw new NoSuchMethodError(words[1].concat(".main"));
        }
        Object instance = Modifier.isStatic(main.getModifiers()) ? null : call(mainClass.getDeclaredConstructor(), null);
        call(main, instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    private static Object call(Executable target, Object receiver, Object... arguments) throws Throwable {
        return ((Executable_Invoker) (Object) target).invoker().invoke(receiver, arguments);
    }

    private static native boolean isChild();
}
