package java.lang;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import jkiln.vm.Alias;
import jkiln.vm.FrameWalk;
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
        Objects.requireNonNull(function);
        FrameWalk frames = frames();
        try {
            return function.apply(StreamSupport.stream(frames, false));
        } finally {
            frames.close();
        }
    }

    @Replace
    @Internal
    public void forEach(Consumer<? super StackWalker.StackFrame> action) {
        frames().forEachRemaining(Objects.requireNonNull(action));
    }

    @Replace
    @Internal
    public Class<?> getCallerClass() {
        if (!retainClassRef) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
        FrameWalk frames = new FrameWalk(true, false, false);
        frames.next();
        for (WalkedFrame frame = frames.next(); frame != null; frame = frames.next()) {
            if (!frame.getClassName().startsWith("java.lang.invoke.")) {
                return frame.getDeclaringClass();
            }
        }
        throw new IllegalCallerException("no caller frame");
    }

    @Internal
    private FrameWalk frames() {
        return new FrameWalk(retainClassRef, !hasOption(StackWalker.Option.DROP_METHOD_INFO),
                hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES) || hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES));
    }
}
