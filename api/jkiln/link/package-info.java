/**
 * Linking that jkiln can finish while it builds, and that works on any JVM: bootstrap methods with an offline twin
 * ({@link jkiln.link.Bootstraps}), and proxies whose methods are call sites ({@link jkiln.link.ProxyFactory}).
 */
package jkiln.link;
