import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.time.DayOfWeek;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads a timetable with Gson and writes it again: records, private fields, generics and classes without constructors. */
public class BindGson {
    record Stop(@SerializedName("at") String name, int minutes) {}

    enum Vehicle {
        @SerializedName("tram") TRAM,
        @SerializedName("bus") BUS
    }

    @JsonAdapter(Fare.InCents.class)
    record Fare(int cents) {
        static class InCents extends TypeAdapter<Fare> {
            @Override
            public void write(JsonWriter output, Fare fare) throws IOException {
                output.value(fare.cents + "c");
            }

            @Override
            public Fare read(JsonReader input) throws IOException {
                return new Fare(input.nextInt());
            }
        }
    }

    static class Service<T> {
        private LinkedList<T> stops;
        private T[] requested;
        transient int passengers = 7;
    }

    static class Route extends Service<Stop> {
        private final Vehicle vehicle;
        private TreeMap<DayOfWeek, Fare> fares;

        Route(Vehicle vehicle) {
            this.vehicle = vehicle;
        }
    }

    private static final String ROUTES = """
            {"1": [{"vehicle": "tram", "fares": {"SUNDAY": 150, "MONDAY": 210},
                    "stops": [{"at": "Markt", "minutes": 0}, {"at": "Haven", "minutes": 12}], "requested": [{"at": "Molen"}]}]}""";

    public static void main(String[] args) {
        Gson gson = new GsonBuilder().setPrettyPrinting().create();
        Map<Integer, List<Route>> routes = gson.fromJson(ROUTES, new TypeToken<Map<Integer, List<Route>>>() {});
        System.out.println(gson.toJson(routes));
        System.out.println(routes.get(1).getFirst().passengers + " " + gson.toJsonTree(new Route(Vehicle.BUS)));
        System.out.println(gson.fromJson(ROUTES, Object.class));
        for (Object unfit : List.of("{\"minutes\": []}", java.time.Duration.ZERO)) {
            try {
                System.out.println(unfit instanceof String text ? gson.fromJson(text, Stop.class) : gson.toJson(unfit));
            } catch (JsonParseException failure) {
                System.out.println(failure.getMessage().lines().findFirst().orElseThrow());
            }
        }
    }
}
