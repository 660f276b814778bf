package java.lang.invoke;

import jkiln.vm.Internal;

/** The exceptions of an access that does not fit its handle. */
@Internal
final class VarHandleFailures {
    private VarHandleFailures() {}

    static RuntimeException unsupported(String access) {
        return new UnsupportedOperationException();
    }

    static RuntimeException wrongType(String access) {
        return new WrongMethodTypeException("cannot convert the handle's type to that of ".concat(access));
    }
}
