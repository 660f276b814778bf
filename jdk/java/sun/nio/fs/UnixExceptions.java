package sun.nio.fs;

import jkiln.vm.Internal;
import jkiln.vm.UnixFailures;

/** Turns the failures of native methods into {@link UnixException}s. */
@Internal
final class UnixExceptions extends UnixFailures {
    @Override
    protected Throwable make(int errno) {
        return new UnixException(errno);
    }
}
