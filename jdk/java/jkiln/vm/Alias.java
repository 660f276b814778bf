package jkiln.vm;

import java.lang.annotation.*;

/** Declares a member that the patched class has, so that support code can use it or annotate it. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Alias {}
