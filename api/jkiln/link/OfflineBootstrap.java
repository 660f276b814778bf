package jkiln.link;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the twin of an {@link OnlineBootstrap} method, which links from symbolic descriptors alone. It is static, and has
 * the signature of {@link Bootstraps.CallSiteTwin} or {@link Bootstraps.ConstantTwin}. Its result should depend on
 * nothing but its arguments.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OfflineBootstrap {}
