// The platform's MBeanServer, with the platform's beans and the program's own.
import java.lang.management.*;
import java.util.*;
import javax.management.*;
import javax.management.openmbean.*;

public class Main {
    public interface CounterMBean { int getCount(); void setCount(int count); String add(int amount, String unit); }

    public static class Counter extends NotificationBroadcasterSupport implements CounterMBean {
        private int count;
        public int getCount() { return count; }
        public void setCount(int count) { this.count = count; sendNotification(new Notification("set", this, 1, "to " + count)); }
        public String add(int amount, String unit) { return (count += amount) + unit; }
    }

    public enum Level { LOW, HIGH }

    public record Sample(String name, Level level, long[] values) {}

    public static class Range {
        private final int low;
        @ConstructorParameters("low") public Range(int low) { this.low = low; }
        public int getLow() { return low; }
    }

    @MXBean
    public interface Store { List<Sample> getSamples(); Map<String, Range> getRanges(); Set<Level> getLevels(); int widen(Range range); }

    static class Shelf implements Store {
        public List<Sample> getSamples() { return List.of(new Sample("a", Level.HIGH, new long[] {1, 2})); }
        public Map<String, Range> getRanges() { return Map.of("r", new Range(4)); }
        public Set<Level> getLevels() { return Set.of(Level.LOW); }
        public int widen(Range range) { return range.getLow() - 1; }
    }

    public interface Unsuffixed { boolean isOpen(); }

    public static void main(String[] args) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (String type : List.of("java.lang:type=Runtime", "java.lang:type=Memory", "java.lang:type=Threading", "java.lang:type=OperatingSystem", "java.lang:type=ClassLoading",
                "java.nio:type=BufferPool,name=direct", "java.util.logging:type=Logging", "jdk.management:type=VirtualThreadScheduler", "com.sun.management:type=HotSpotDiagnostic")) {
            MBeanInfo info = server.getMBeanInfo(new ObjectName(type));
            System.out.println(type + " " + Arrays.stream(info.getAttributes()).map(it -> it.getName() + ":" + it.getType()).sorted().toList() + " " + info.getOperations().length);
        }
        System.gc();
        Set<String> failures = new TreeSet<>();
        for (ObjectName name : server.queryNames(null, null))
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes())
                try {
                    if (!name.getDomain().equals("jdk.management.jfr")) server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    failures.add(e.getCause().toString());
                }
        System.out.println(failures);
        System.out.println(new TreeSet<>(((CompositeData) server.getAttribute(new ObjectName("java.lang:type=Memory"), "HeapMemoryUsage")).getCompositeType().keySet()));
        ThreadMXBean threads = ManagementFactory.newPlatformMXBeanProxy(server, ManagementFactory.THREAD_MXBEAN_NAME, ThreadMXBean.class);
        ThreadInfo self = threads.getThreadInfo(Thread.currentThread().threadId(), 100);
        System.out.println(self.getThreadName() + " " + self.getThreadState() + " " + self.getStackTrace()[self.getStackTrace().length - 1].getMethodName());
        System.out.println(ManagementFactory.getPlatformMXBean(server, RuntimeMXBean.class).getSystemProperties().get("file.separator"));

        ObjectName counter = new ObjectName("app:type=Counter"), store = new ObjectName("app:type=Store"), door = new ObjectName("app:type=Door");
        server.registerMBean(new Counter(), counter);
        server.addNotificationListener(counter, (it, unused) -> System.out.println(it.getSource() + " " + it.getMessage()), null, null);
        server.setAttribute(counter, new Attribute("Count", 5));
        System.out.println(server.invoke(counter, "add", new Object[] {2, " kg"}, new String[] {"int", "java.lang.String"}) + " "
                + JMX.newMBeanProxy(server, counter, CounterMBean.class, true).getCount() + " " + server.isInstanceOf(counter, "Main$CounterMBean"));
        server.registerMBean(new Shelf(), store);
        System.out.println(((CompositeData[]) server.getAttribute(store, "Samples"))[0].get("level") + " " + ((TabularData) server.getAttribute(store, "Ranges")).size());
        Store proxy = JMX.newMXBeanProxy(server, store, Store.class);
        System.out.println(proxy.getSamples().get(0).values()[1] + " " + proxy.getRanges().get("r").getLow() + " " + proxy.getLevels() + " " + proxy.widen(new Range(9)));
        server.registerMBean(new StandardMBean((Unsuffixed) () -> true, Unsuffixed.class), door);
        server.createMBean("javax.management.timer.Timer", new ObjectName("app:type=Timer"));
        System.out.println(server.getAttribute(door, "Open") + " " + new TreeSet<>(server.queryNames(new ObjectName("app:*"), null))
                + " " + server.queryNames(null, Query.eq(Query.attr("Count"), Query.value(7))));
        try { server.registerMBean(new Object(), new ObjectName("app:type=Plain")); } catch (NotCompliantMBeanException e) { System.out.println(e.getClass()); }
    }
}
