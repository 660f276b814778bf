package jkiln.vm;

import java.security.SecureRandom;

/** The kernel's generator, for JDK classes that need unguessable names but no security provider. */
public final class KernelRandom extends SecureRandom {
    private static final long serialVersionUID = 1;

    public KernelRandom() {
        super(null, null);
        Build.requireRunTime();
    }

    @Override
    public void nextBytes(byte[] bytes) {
        long bits = 0;
        for (int index = 0; index < bytes.length; index++) {
            bits = index % Long.BYTES == 0 ? Platform.randomBits() : bits >>> Byte.SIZE;
            bytes[index] = (byte) bits;
        }
    }
}
