import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class Timing {
    public static void main(String[] arguments) {
        System.out.println(Forced.TEXT + " " + Registry.names + " " + Suggested.TEXT + " " + Inferred.TEXT);
        System.out.println(Late.NUMBERS[0] + " " + (Clock.START > 0));
    }
}

class Registry {
    static List<String> names = new ArrayList<>();
}

class Forced {
    static final String TEXT = System.getProperty("given") + "," + System.getProperty("unset", "fallback") + ","
            + System.getenv("GIVEN") + "," + System.getProperty("org.graalvm.nativeimage.imagecode") + ","
            + new Random(1).nextInt(100);

    static {
        try {
            Integer.parseInt("no number");
        } catch (NumberFormatException expected) {
            Registry.names.add("forced");
        }
    }
}

class Suggested {
    static final String TEXT = System.getProperty("given");
}

class Inferred {
    static final String TEXT = System.getProperty("given");
}

class Late {
    static final int[] NUMBERS = {7};
}

class Clock {
    static final long START = System.currentTimeMillis();
}

class Captures {
    public static void main(String[] arguments) {
        System.out.println(List.of(Worker.IT, Dice.IT, Home.IT, Name.IT, Indirect.IT, Log.IT, Child.IT).size());
        System.out.println(List.of(Boxed.IT, Chance.IT, Printer.IT, Cleaning.IT).size());
    }
}

class Worker {
    static final Object IT = new Thread();
}

class Dice {
    static final Object IT = new Random();
}

class Home {
    static final Object IT = System.getenv("HOME");
}

class Name {
    static final Object IT = System.getProperty("user.name");
}

class Indirect {
    static final Object IT = Helper.make();
}

class Helper {
    static final Object POOL = java.util.concurrent.Executors.newCachedThreadPool();

    static Object make() {
        return POOL;
    }
}

class Log {
    static final Object IT;

    static {
        try {
            IT = new FileOutputStream("touched");
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}

class Child {
    static final Object IT;

    static {
        try {
            IT = new ProcessBuilder("touch", "touched").start();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}

class Boxed {
    static final Object IT = new Boxed();
    final List<Thread> workers = List.of(new Thread());
}

class Chance {
    static final Object IT = Math.random();
}

class Printer {
    static final Object IT;

    static {
        try {
            IT = new java.io.PrintWriter("touched");
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}

class Cleaning {
    static final Object IT = java.lang.ref.Cleaner.create();
}
