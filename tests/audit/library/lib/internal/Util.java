package lib.internal;

public class Util {
    static int count;

    public static synchronized void count() { count++; }
}
