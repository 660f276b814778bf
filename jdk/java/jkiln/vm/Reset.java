package jkiln.vm;

import java.lang.annotation.*;

/** Never folded, and zero or null when the executable starts, whatever it held at build time. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD})
public @interface Reset {}
