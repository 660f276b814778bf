import java.util.concurrent.Callable;

/** Each line is the error for something that executables cannot do. */
public class NotYet {
    public static void main(String[] arguments) {
        show(() -> new ClassLoader() {
            final Class<?> defined = defineClass(null, new byte[0], 0, 0);
        });
        show(() -> {
            System.loadLibrary("z");
            return null;
        });
        show(java.lang.foreign.Linker::nativeLinker);
        show(java.awt.GraphicsEnvironment::getLocalGraphicsEnvironment);
        show(javax.imageio.spi.IIORegistry::getDefaultInstance);
        show(jdk.jfr.FlightRecorder::getFlightRecorder);
    }

    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable failure) {
            System.out.println(failure);
        }
    }
}
