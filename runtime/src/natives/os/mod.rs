//! Native methods that talk to the operating system.
