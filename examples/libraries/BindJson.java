import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Reads an order with Jackson and writes it again: records, beans, builders, generics and polymorphic types. */
public class BindJson {
    record Page<T>(int number, List<T> items) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Line(String productName, BigDecimal unitPrice, @JsonSerialize(using = Tally.class) int count, Size[] sizes) {}

    enum Size {
        @JsonProperty("s") SMALL,
        @JsonProperty("l") LARGE
    }

    static class Tally extends JsonSerializer<Integer> {
        @Override
        public void serialize(Integer count, JsonGenerator output, SerializerProvider provider) throws IOException {
            output.writeString("|".repeat(count));
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "by")
    @JsonSubTypes({@JsonSubTypes.Type(value = Card.class, name = "card"), @JsonSubTypes.Type(value = Cash.class, name = "cash")})
    interface Payment {}

    record Card(Digits digits) implements Payment {}

    static class Cash implements Payment {
        public Map<String, int[]> coins;
    }

    static final class Digits {
        private final String text;

        @JsonCreator
        Digits(String text) {
            this.text = text;
        }

        @JsonValue
        String masked() {
            return "*" + text.substring(text.length() - 4);
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
    abstract static class Delivery {
        public TimeUnit within;
    }

    static class Courier extends Delivery {
        public Address to;
    }

    @JsonDeserialize(builder = Address.Builder.class)
    record Address(String city) {
        static class Builder {
            private String town;

            Builder withTown(String name) {
                town = name;
                return this;
            }

            Address build() {
                return new Address(town);
            }
        }
    }

    @JsonPropertyOrder(alphabetic = true)
    static class Order {
        private UUID id;
        private boolean paid;
        private final Map<String, Object> others = new TreeMap<>();
        public List<Line> lines;
        public List<Payment> payments;
        public Delivery delivery;
        public SortedSet<String> tags;
        @JsonIgnore public String secret = "unseen";

        public UUID getId() {
            return id;
        }

        public void setId(UUID id) {
            this.id = id;
        }

        public boolean isPaid() {
            return paid;
        }

        @JsonAnySetter
        void put(String key, Object value) {
            others.put(key, value);
        }

        @JsonAnyGetter
        Map<String, Object> others() {
            return others;
        }
    }

    private static final String ORDERS = """
            {"number": 1, "items": [{
              "id": "123e4567-e89b-12d3-a456-426614174000", "paid": true, "note": {"gift": [1, 2.5, null]},
              "lines": [{"product_name": "kiln", "unit_price": 1299.50, "count": 3, "sizes": ["s", "l"]}],
              "payments": [{"by": "card", "digits": "1234567890"}, {"by": "cash", "coins": {"euro": [1, 2]}}],
              "delivery": {"@class": "BindJson$Courier", "within": "DAYS", "to": {"town": "Delft"}},
              "tags": ["fragile", "bulky"]
            }]}""";

    public static void main(String[] args) throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        Page<Order> page = mapper.readValue(ORDERS, new TypeReference<Page<Order>>() {});
        System.out.println(mapper.writerWithDefaultPrettyPrinter().writeValueAsString(page));
        System.out.println(mapper.readTree(ORDERS).at("/items/0/lines/0"));
        System.out.println(mapper.convertValue(page.items().getFirst().delivery, Map.class));
        System.out.println(mapper.writeValueAsString(List.of(Map.entry("size", Size.LARGE), new Address("Meissen"))));
        for (String faulty : List.of("{\"product_name\": \"kiln\", \"colour\": 1}", "{\"sizes\": [\"xl\"]}", "{\"count\": ")) {
            try {
                mapper.readValue(faulty, Line.class);
            } catch (JsonProcessingException failure) {
                System.out.println(failure.getClass().getSimpleName() + " at " + failure.getLocation().getColumnNr());
            }
        }
    }
}
