import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Fills the FreeMarker templates in {@code fill-templates}, which call the methods of records, beans and JDK classes. */
public class FillTemplates {
    public record Pot(String name, double price) {
        public double discounted(int percent) {
            return price * (100 - percent) / 100;
        }
    }

    public static class Shop {
        public List<Pot> getPots() {
            return List.of(new Pot("jug", 1250), new Pot("bowl & lid", 8.5));
        }

        public LocalDate getOpened() {
            return LocalDate.of(1653, 5, 1);
        }
    }

    public static void main(String[] args) throws IOException, TemplateException {
        Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
        configuration.setClassForTemplateLoading(FillTemplates.class, "/templates");
        configuration.setLocale(Locale.US);
        configuration.getTemplate("prices.ftlh").process(Map.of("shop", new Shop()), new PrintWriter(System.out));
    }
}
