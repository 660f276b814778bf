package jkiln.vm;

import java.lang.annotation.*;

/** Replaces the code of a method of the patched class. Without a body, the runtime implements it. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD})
public @interface Replace {
    /** The name, if it differs: {@code <init>} or {@code <clinit>}. */
    String value() default "";
}
