package jkiln.vm;

import java.lang.annotation.*;

/** Filled in by the builder when it is first read, so it costs nothing in a program that never reads it. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD})
public @interface Computed {}
