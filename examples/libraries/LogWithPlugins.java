import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.ThreadContext;

/** Logs through Log4j 2, whose plugins {@code log-with-plugins/log4j2.xml} names. */
public class LogWithPlugins {
    private static final Logger LOG = LogManager.getLogger(LogWithPlugins.class);

    public static void main(String[] args) {
        ThreadContext.put("order", "42");
        LOG.info("fired {} pots", 12);
        LOG.debug("below the level");
        LOG.warn("a secret glaze");
        LOG.error("cracked", new IllegalStateException("too hot"));
    }
}
