import java.util.concurrent.Callable;
import javax.management.MBeanServerFactory;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;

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
        show(() -> JMXConnectorFactory.connect(new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:1/jmxrmi")));
        show(() -> {
            JMXServiceURL address = new JMXServiceURL("service:jmx:rmi://127.0.0.1");
            JMXConnectorServerFactory.newJMXConnectorServer(address, null, MBeanServerFactory.newMBeanServer()).start();
            return null;
        });
    }

    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable failure) {
            System.out.println(failure);
        }
    }
}
