package jkiln.vm;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import sun.nio.cs.ISO_8859_1;
import sun.nio.cs.US_ASCII;
import sun.nio.cs.UTF_8;

/**
 * An encoding that the run's locale or options choose, converted by the runtime. Looking it up by name instead
 * would put the tables of every charset into every executable.
 */
public final class SystemCharset extends Charset {
    // What an encoding is used for. The runtime has the same numbers.
    public static final int OUTPUT = 0;
    public static final int ERRORS = 1;
    public static final int FILE_CONTENTS = 2;
    public static final int FILE_NAMES = 3;

    private static final int FAMILY_UTF_8 = 0;
    private static final int FAMILY_ASCII = 1;
    private static final int FAMILY_LATIN_1 = 2;

    private static final int MOST_BYTES = 4;
    private static final long INVALID = -1;
    private static final long INCOMPLETE = -2;

    private final int use;

    private SystemCharset(String name, int use) {
        super(name, null);
        this.use = use;
    }

    /** A charset that can be made at build time, and that converts as {@code of(use)} will. */
    public static Charset deferred(int use) {
        return new SystemCharset("x-system", use);
    }

    /** The run's charset for this use: the JDK's own object for the usual ones. */
    public static Charset of(int use) {
        if (Build.isBooting()) {
            return UTF_8.INSTANCE;
        }
        return switch (family(use)) {
            case FAMILY_UTF_8 -> UTF_8.INSTANCE;
            case FAMILY_ASCII -> US_ASCII.INSTANCE;
            case FAMILY_LATIN_1 -> ISO_8859_1.INSTANCE;
            default -> new SystemCharset(canonicalName(use), use);
        };
    }

    public Charset resolve() {
        return of(use);
    }

    @Override
    public boolean contains(Charset other) {
        return equals(other) || other == US_ASCII.INSTANCE && extendsAscii(use);
    }

    @Override
    public CharsetEncoder newEncoder() {
        return new Encoder(this);
    }

    @Override
    public CharsetDecoder newDecoder() {
        return new Decoder(this);
    }

    private static native int family(int use);

    private static native String canonicalName(int use);

    private static native boolean extendsAscii(int use);

    /** The count of bytes in the high half, and the bytes in the low half, first one lowest; or INVALID. */
    private static native long encodeOne(int use, int codePoint);

    /** The first code point of these bytes, first one lowest; or INVALID or INCOMPLETE. */
    private static native long decodeOne(int use, int bytes, int count);

    private static final class Encoder extends CharsetEncoder {
        private final int use;

        Encoder(SystemCharset charset) {
            super(charset, 1, MOST_BYTES);
            use = charset.use;
        }

        @Override
        public boolean isLegalReplacement(byte[] replacement) {
            return true;
        }

        @Override
        protected CoderResult encodeLoop(CharBuffer in, ByteBuffer out) {
            boolean copiesAscii = extendsAscii(use) && in.hasArray() && out.hasArray();
            while (true) {
                if (copiesAscii) {
                    copyAscii(in, out);
                }
                int position = in.position();
                if (position == in.limit()) {
                    return CoderResult.UNDERFLOW;
                }
                char first = in.get(position);
                int codePoint = first;
                if (Character.isSurrogate(first)) {
                    if (Character.isHighSurrogate(first) && in.remaining() == 1) {
                        return CoderResult.UNDERFLOW;
                    }
                    if (Character.isLowSurrogate(first) || !Character.isLowSurrogate(in.get(position + 1))) {
                        return Results.MALFORMED;
                    }
                    codePoint = Character.toCodePoint(first, in.get(position + 1));
                }
                long encoded = encodeOne(use, codePoint);
                if (encoded == INVALID) {
                    return codePoint == first ? Results.UNMAPPABLE : Results.UNMAPPABLE_PAIR;
                }
                int count = (int) (encoded >>> Integer.SIZE);
                if (count > out.remaining()) {
                    return CoderResult.OVERFLOW;
                }
                for (int index = 0; index < count; index++) {
                    out.put((byte) (encoded >>> index * Byte.SIZE));
                }
                in.position(position + Character.charCount(codePoint));
            }
        }

        private static void copyAscii(CharBuffer in, ByteBuffer out) {
            int copied = StringCoding_Vectors.implEncodeAsciiArray(
                    in.array(), in.arrayOffset() + in.position(),
                    out.array(), out.arrayOffset() + out.position(),
                    Math.min(in.remaining(), out.remaining()));
            in.position(in.position() + copied);
            out.position(out.position() + copied);
        }
    }

    private static final class Decoder extends CharsetDecoder {
        private final int use;

        Decoder(SystemCharset charset) {
            super(charset, 1, 1);
            use = charset.use;
        }

        @Override
        protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
            while (in.hasRemaining()) {
                int bytes = 0;
                int count = 0;
                long decoded = INCOMPLETE;
                while (decoded == INCOMPLETE && count < MOST_BYTES) {
                    if (count == in.remaining()) {
                        return CoderResult.UNDERFLOW;
                    }
                    bytes |= Byte.toUnsignedInt(in.get(in.position() + count)) << count * Byte.SIZE;
                    decoded = decodeOne(use, bytes, ++count);
                }
                if (decoded < 0) {
                    return Results.MALFORMED;
                }
                if (Character.charCount((int) decoded) > out.remaining()) {
                    return CoderResult.OVERFLOW;
                }
                out.put(Character.toChars((int) decoded));
                in.position(in.position() + count);
            }
            return CoderResult.UNDERFLOW;
        }
    }

    /** Fetched at build time, since the factories that return them also reach a concurrent cache. */
    private static final class Results {
        static final CoderResult MALFORMED = error(true, 1);
        static final CoderResult UNMAPPABLE = error(false, 1);
        static final CoderResult UNMAPPABLE_PAIR = error(false, 2);

        @Benign
        private static CoderResult error(boolean malformed, int length) {
            return malformed ? CoderResult.malformedForLength(length) : CoderResult.unmappableForLength(length);
        }
    }
}
