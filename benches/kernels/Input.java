import java.util.Random;

/** The source of a kernel's data. A profile is trained on another seed and other sizes than are timed. */
@SuppressWarnings("serial")
final class Input extends Random {
    private final double scale;

    private Input(long seed, double scale) {
        super(seed);
        this.scale = scale;
    }

    static Input timed(String kernel) {
        return new Input(kernel.hashCode(), 1);
    }

    static Input training(String kernel) {
        return new Input(~kernel.hashCode(), 0.6);
    }

    int size(int whenTimed) {
        return (int) (whenTimed * scale);
    }

    byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        nextBytes(bytes);
        return bytes;
    }
}
