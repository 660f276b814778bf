//! All that jkiln knows about the JDK.
