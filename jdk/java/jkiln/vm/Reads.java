package jkiln.vm;

import java.lang.annotation.*;

/** Outside the support code, every read of the named field of the patched class calls this method instead. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD})
public @interface Reads {
    String value();
}
