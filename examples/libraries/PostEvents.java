import com.google.common.base.Enums;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ObjectArrays;
import com.google.common.eventbus.DeadEvent;
import com.google.common.eventbus.EventBus;
import com.google.common.eventbus.Subscribe;
import com.google.common.hash.Hashing;
import com.google.common.primitives.UnsignedBytes;
import com.google.common.reflect.Reflection;
import com.google.common.reflect.TypeToken;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.SettableFuture;
import java.io.IOException;
import java.time.Month;
import java.util.List;
import java.util.Map;

/** Uses the parts of Guava that reflect: the event bus, type tokens, proxies, and its probes for {@code Unsafe}. */
public class PostEvents {
    interface Kiln {
        String fire(int degrees);
    }

    static class Listener {
        @Subscribe
        private void onNumber(Number number) {
            System.out.println("number " + number);
        }

        @Subscribe
        void onOther(DeadEvent event) {
            System.out.println("unheard " + event.getEvent());
        }
    }

    public static void main(String[] args) throws Exception {
        EventBus bus = new EventBus();
        bus.register(new Listener());
        ImmutableList.of(1, 2.5, "three").forEach(bus::post);

        TypeToken<Map<String, List<int[]>>> token = new TypeToken<>() {};
        System.out.println(token.resolveType(Map.class.getMethod("entrySet").getGenericReturnType()));
        System.out.println(new TypeToken<List<String>>() {}.getSubtype(ImmutableList.class));
        System.out.println(Reflection.newProxy(Kiln.class, (proxy, method, given) -> method.getName() + given[0]).fire(900));
        System.out.println(Enums.getIfPresent(Month.class, "MAY") + " " + Enums.getField(Month.MAY));
        System.out.println(ObjectArrays.newArray(Listener.class, 2).getClass());
        System.out.println(UnsignedBytes.lexicographicalComparator().compare(new byte[] {-1}, new byte[] {1}));
        System.out.println(Hashing.farmHashFingerprint64().hashBytes(new byte[40]));

        SettableFuture<Integer> future = SettableFuture.create();
        var doubled = Futures.transform(future, number -> 2 * number, MoreExecutors.directExecutor());
        future.setException(new Exception("cracked"));
        try {
            Futures.getChecked(doubled, IOException.class);
        } catch (IOException failure) {
            System.out.println(Throwables.getRootCause(failure));
        }
    }
}
