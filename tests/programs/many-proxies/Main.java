import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.Arrays;
import javax.sql.RowSet;
import javax.sql.rowset.CachedRowSet;

/** The first proxies have so many methods that the later ones are not specialized for their handlers. */
public class Main {
    interface Late {
        long sum(int first, long second);

        void fail(Throwable failure) throws IOException;

        default String greet(String name) {
            return "hello " + name;
        }
    }

    static final InvocationHandler HANDLER = (proxy, method, arguments) -> switch (method.getName()) {
        case "sum" -> (int) arguments[0] == 0 ? null : (Object) ((int) arguments[0] + (long) arguments[1]);
        case "fail" -> throw (Throwable) arguments[0];
        case "greet" -> InvocationHandler.invokeDefault(proxy, method, arguments) + "!";
        default -> method.getName() + Arrays.toString(arguments);
    };

    static void attempt(java.util.concurrent.Callable<?> call) {
        try {
            System.out.println(call.call());
        } catch (Exception failure) {
            System.out.println(failure.getClass() + " " + failure.getCause());
        }
    }

    public static void main(String[] arguments) throws Exception {
        ClassLoader loader = Main.class.getClassLoader();
        for (Class<?> type : new Class<?>[] {
            CachedRowSet.class, RowSet.class, CallableStatement.class, ResultSet.class, DatabaseMetaData.class
        }) {
            System.out.println(Proxy.newProxyInstance(loader, new Class<?>[] {type}, HANDLER));
        }
        Later.run(loader);
    }

    static final class Later {
        static void run(ClassLoader loader) throws Exception {
            Late late = (Late) Proxy.newProxyInstance(loader, new Class<?>[] {Late.class}, HANDLER);
            attempt(() -> late.sum(1, 2));
            attempt(() -> late.sum(0, 2));
            attempt(() -> late.greet("kiln"));
            for (Throwable failure : new Throwable[] {new IOException(), new IllegalStateException(), new Exception("x")}) {
                attempt(() -> {
                    late.fail(failure);
                    return null;
                });
            }
            System.out.println(late.getClass().getConstructor(InvocationHandler.class).newInstance(HANDLER));
        }
    }
}
