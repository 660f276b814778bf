import com.squareup.moshi.FromJson;
import com.squareup.moshi.Json;
import com.squareup.moshi.JsonAdapter;
import com.squareup.moshi.Moshi;
import com.squareup.moshi.ToJson;
import com.squareup.moshi.Types;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;

/** Reads shelves with Moshi, and writes them again. */
public class BindMoshi {
    public enum Glaze { @Json(name = "matte") MATTE, GLOSS }

    public record Pot(@Json(name = "id") int number, Glaze[] glazes) {}

    static class Shelf {
        private final List<Pot> pots;
        private LocalDate filled;

        Shelf(List<Pot> pots) {
            this.pots = pots;
        }
    }

    static class Dates {
        @ToJson
        String write(LocalDate date) {
            return date.toString();
        }

        @FromJson
        LocalDate read(String text) {
            return LocalDate.parse(text).plusDays(1);
        }
    }

    public static void main(String[] args) throws IOException {
        Moshi moshi = new Moshi.Builder().add(new Dates()).build();
        JsonAdapter<List<Shelf>> adapter = moshi.adapter(Types.newParameterizedType(List.class, Shelf.class));
        String shelves = "[{\"filled\": \"2024-02-28\", \"pots\": [{\"id\": 7, \"glazes\": [\"matte\", \"GLOSS\"]}]}]";
        System.out.println(adapter.indent("  ").toJson(adapter.fromJson(shelves)));
    }
}
