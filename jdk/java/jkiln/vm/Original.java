package jkiln.vm;

import java.lang.annotation.*;

/** Gives this bodiless method the code that the named method, of the same type, had before it was replaced. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD})
public @interface Original {
    String value();
}
