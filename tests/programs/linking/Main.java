/** Each way of linking a call site or a constant, and each sort of proxy. */
public class Main {
    interface Probe {
        Object get() throws Throwable;
    }

    static void show(String label, Probe probe) {
        Object result;
        try {
            result = probe.get();
        } catch (Throwable e) {
            result = e.getClass().getName() + (e.getCause() == null ? "" : " from " + e.getCause().getClass().getName());
        }
        System.out.println(label + ": " + result);
    }

    public static void main(String[] args) throws Throwable {
        Sites.run();
        Functions.run();
        LinkedProxies.run();
        Handlers.run();
    }
}
