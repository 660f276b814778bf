import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

final class Documents {
    /** Scans a table with quoted cells a character at a time, and writes its rows in another form. */
    static LongSupplier csv(Input input) {
        var source = new StringBuilder();
        for (String word : Text.words(input, input.size(20_000))) {
            source.append(" " + word + " ," + input.nextInt(10_000) + ",\"" + word + ", and more\"," + input.nextInt(900) / 4.0 + "\n");
        }
        String table = source.toString();
        return () -> {
            long sum = 0;
            String previous = "";
            for (List<String> row : rows(table)) {
                String name = row.get(0).strip();
                var line = new StringJoiner("; ", "[", "]").add(name).add(row.get(2).toLowerCase(Locale.ROOT));
                line.add(String.valueOf(Long.parseLong(row.get(1)) * Double.parseDouble(row.get(3))));
                sum += line.toString().lastIndexOf("more") + name.compareTo(previous) + (name.equalsIgnoreCase(previous) ? 1 : 0);
                previous = name;
            }
            return sum;
        };
    }

    private static List<List<String>> rows(String table) {
        List<List<String>> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        var cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < table.length(); i++) {
            char c = table.charAt(i);
            if (c == '"') {
                quoted = !quoted;
            } else if (quoted || (c != ',' && c != '\n')) {
                cell.append(c);
            } else {
                row.add(cell.toString());
                cell.setLength(0);
                if (c == '\n') {
                    rows.add(row);
                    row = new ArrayList<>();
                }
            }
        }
        return rows;
    }

    /** Replaces addresses and dates in prose by formatted text, and splits the result into sentences. */
    static LongSupplier rewriting(Input input) {
        var source = new StringBuilder();
        for (String word : Text.words(input, input.size(15_000))) {
            source.append(switch (input.nextInt(12)) {
                case 0 -> word + "@example.org ";
                case 1 -> input.nextInt(1900, 2100) + "-" + input.nextInt(1, 13) + "-" + input.nextInt(1, 29) + " ";
                case 2 -> word + ".  ";
                default -> word + " ";
            });
        }
        String prose = source.toString();
        Pattern address = Pattern.compile("\\b([a-z0-9._]+)@([a-z]+(?:\\.[a-z]+)+)", Pattern.CASE_INSENSITIVE);
        Pattern date = Pattern.compile("(?<year>\\d{4})-(?<month>\\d\\d?)-(?<day>\\d\\d?)");
        Pattern end = Pattern.compile("(?<=[.!?])\\s+");
        return () -> {
            String text = date.matcher(address.matcher(prose).replaceAll("<$1 at $2>")).replaceAll(match -> String.format(
                    Locale.ROOT, "%3s/%s/%04x", match.group("day"), match.group("month"), Integer.parseInt(match.group("year"))));
            long sum = 0;
            for (String sentence : end.split(text)) {
                sum = sum * 31 + sentence.hashCode();
            }
            return sum;
        };
    }
}
