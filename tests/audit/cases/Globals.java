package cases;

import java.io.*;
import java.net.*;
import java.time.ZoneId;
import java.util.*;
import java.util.function.IntConsumer;
import java.util.logging.Logger;

class Globals {
    static final Logger LOG = Logger.getLogger("cases"); // finds process-global #<clinit>
    static final PrintStream OUT = System.out; // finds process-global #<clinit> low

    static void exit() { System.exit(1); } // finds process-global #exit
    static void halt() { Runtime.getRuntime().halt(1); } // finds process-global #halt
    static IntConsumer referred() { return System::exit; } // finds process-global #referred
    static void set() { System.setProperty("a", "b"); } // finds process-global #set
    static String get() { return System.getProperty("a"); } // finds process-global #get low
    static boolean flag() { return Boolean.getBoolean("a"); } // finds process-global #flag low
    static void redirect() { System.setErr(OUT); } // finds process-global #redirect
    static void complain() { System.err.println(); } // finds process-global #complain low
    static void read() throws IOException { System.in.read(); } // finds process-global #read low
    static void trace(Exception e) { e.printStackTrace(); } // finds process-global #trace low
    static void hook() { Runtime.getRuntime().addShutdownHook(new Thread(Globals::inHook)); } // finds process-global #hook
    static void inHook() { System.clearProperty("a"); } // finds process-global #inHook
    static void temporary() { new File("a").deleteOnExit(); } // finds process-global #temporary
    static void logger() { Logger.getGlobal().info("a"); } // finds process-global #logger
    static void locale() { Locale.setDefault(Locale.ROOT); } // finds process-global #locale
    static Object readLocale() { return Locale.getDefault(); } // finds process-global #readLocale low
    static void zone() { TimeZone.setDefault(null); } // finds process-global #zone
    static Object readZone() { return ZoneId.systemDefault(); } // finds process-global #readZone low
    static void listen() throws IOException { new ServerSocket(0).close(); } // finds process-global #listen
    static Object resolve() throws IOException { return InetAddress.getByName("localhost"); } // finds process-global #resolve
    static void unreachable() { System.exit(1); }

    static void harmless(PrintStream out, Exception e) {
        out.println(String.format(Locale.ROOT, "%d", System.nanoTime()) + System.lineSeparator());
        e.printStackTrace(new PrintWriter(new StringWriter()));
        new Properties().setProperty("a", "b");
        OUT.println(Runtime.getRuntime().availableProcessors());
        LOG.fine("a");
    }

    static void run(String[] args) throws Exception {
        harmless(new PrintStream(new ByteArrayOutputStream()), new Exception());
        set(); get(); flag(); redirect(); complain(); read(); trace(new Exception()); hook(); temporary(); logger();
        locale(); readLocale(); zone(); readZone(); listen(); resolve();
        if (args.length == 1) halt();
        if (args.length == 2) referred().accept(1);
        exit();
    }
}
