package sun.security.util;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Stamps the lines of {@code java.security.debug} without {@code DateTimeFormatter}, which needs every locale's data. */
@Patch
final class Debug_Stamp {
    @Replace
    String extraInfo() {
        long now = System.currentTimeMillis();
        long local = now + TimeZone.getDefault().getOffset(now);
        LocalDateTime time = LocalDateTime.ofEpochSecond(Math.floorDiv(local, 1000), 0, ZoneOffset.UTC);
        Thread thread = Thread.currentThread();
        return String.format((Locale) null, "[0x%X|%s|%s|%s %02d:%02d:%02d.%03d]",
                thread.threadId(), thread.getName(), caller(), time.toLocalDate(),
                time.getHour() == 0 ? 24 : time.getHour(), time.getMinute(), time.getSecond(),
                Math.floorMod(local, 1000));
    }

    private static String caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().startsWith("sun.security.util.Debug")) {
                return frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "unknown caller";
    }
}
