import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.MarkerFactory;

/** Logs through SLF4J, to the appenders and filters that {@code log-events/logback.xml} sets up. */
public class LogEvents {
    private static final Logger LOG = LoggerFactory.getLogger(LogEvents.class);

    public static void main(String[] args) {
        MDC.put("order", "42");
        LOG.debug("fired {} pots in {}", 12, List.of("kiln 1", "kiln 2"));
        LOG.trace("below the level");
        LOG.atInfo().addMarker(MarkerFactory.getMarker("AUDIT")).addKeyValue("glaze", "celadon").log("glazed");
        LoggerFactory.getLogger("org.example.quiet.Shelf").info("below its parent's level");
        LoggerFactory.getLogger("org.example.quiet.Shelf").error("cracked", new IllegalStateException("too hot"));
    }
}
