import java.lang.reflect.Field;
import sun.misc.Unsafe;

/**
 * Makes the analysis's states wrong: it writes the fields of a {@code Victim} through the offsets of a {@code Twin},
 * so nothing tells the analysis that they change.
 */
@SuppressWarnings("removal")
public class Main {
    static class Twin { int count; Object value; Object absent; }
    static class Victim { int count; Object value = new Expected(); Object absent; }
    static class Expected {}
    static class Intruder {}

    static volatile Victim victim;

    public static void main(String[] arguments) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        victim = new Victim();
        switch (arguments[0]) {
            case "constant" -> unsafe.putIntVolatile(victim, offset(unsafe, Twin.class.getDeclaredField("count")), 7);
            case "class" -> unsafe.putObjectVolatile(victim, offset(unsafe, Twin.class.getDeclaredField("value")), new Intruder());
            case "null" -> unsafe.putObjectVolatile(victim, offset(unsafe, Twin.class.getDeclaredField("absent")), new Intruder());
            default -> {}
        }
        System.out.println(victim.count);
        System.out.println(victim.value instanceof Expected);
        System.out.println(victim.absent == null);
    }

    static long offset(Unsafe unsafe, Field field) {
        return unsafe.objectFieldOffset(field);
    }
}
