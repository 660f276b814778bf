package java.lang;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jkiln.vm.Alias;
import jkiln.vm.Internal;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.WalkedFrame;

/** Walks a captured trace, instead of calling back and forth with the VM. */
@Patch
final class StackWalker_Frames {
    @Alias boolean retainClassRef;

    @Alias
    native boolean hasOption(StackWalker.Option option);

    @Replace
    @Internal
    public <T> T walk(Function<? super Stream<StackWalker.StackFrame>, ? extends T> function) {
        try (Stream<StackWalker.StackFrame> stream = Arrays.stream(frames())) {
            return function.apply(stream);
        }
    }

    @Replace
    @Internal
    public void forEach(Consumer<? super StackWalker.StackFrame> action) {
        Objects.requireNonNull(action);
        for (StackWalker.StackFrame frame : frames()) {
            action.accept(frame);
        }
    }

    @Replace
    @Internal
    public Class<?> getCallerClass() {
        if (!retainClassRef) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        StackWalker.StackFrame[] frames = WalkedFrame.all(true, false);
        if (frames.length < 2) {
            throw new IllegalCallerException("no caller frame");
        }
        return frames[1].getDeclaringClass();
    }

    @Internal
    private StackWalker.StackFrame[] frames() {
        return WalkedFrame.all(retainClassRef,
                hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES) || hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES));
    }
}
