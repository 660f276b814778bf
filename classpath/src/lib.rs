//! Jars, folders, the jimage, class files and JVMS resolution.
