@Deprecated(since = "1")
package plugins;
