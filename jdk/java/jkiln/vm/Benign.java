package jkiln.vm;

import java.lang.annotation.*;

/**
 * Has only effects that nobody can observe, such as filling a cache, so it may use shared state at build time.
 * That extends to the JDK code that it calls. On a class, it marks every method; on a field, the cache itself.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.FIELD})
public @interface Benign {}
