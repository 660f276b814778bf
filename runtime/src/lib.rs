//! The collector, threads, unwinding and native methods of every executable.
