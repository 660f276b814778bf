package jdk.internal.foreign;

import java.lang.foreign.AddressLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.internal.misc.ScopedMemoryAccess;
import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Reads and writes a segment directly. The JDK goes through a {@code VarHandle} that each layout makes on first use. */
@Patch
final class AbstractMemorySegmentImpl_Access {
    @ForceInline
    private long read(ValueLayout layout, long offset, int size) {
        AbstractMemorySegmentImpl segment = (AbstractMemorySegmentImpl) (Object) this;
        segment.checkEnclosingLayout(offset, layout, true);
        ScopedMemoryAccess memory = ScopedMemoryAccess.getScopedMemoryAccess();
        MemorySessionImpl session = segment.sessionImpl();
        Object base = segment.unsafeGetBase();
        long place = segment.unsafeGetOffset() + offset;
        boolean isBigEndian = layout.order() == ByteOrder.BIG_ENDIAN;
        return switch (size) {
            case Byte.BYTES -> memory.getByte(session, base, place);
            case Short.BYTES -> memory.getShortUnaligned(session, base, place, isBigEndian);
            case Integer.BYTES -> memory.getIntUnaligned(session, base, place, isBigEndian);
            default -> memory.getLongUnaligned(session, base, place, isBigEndian);
        };
    }

    @ForceInline
    private void write(ValueLayout layout, long offset, int size, long bits) {
        AbstractMemorySegmentImpl segment = (AbstractMemorySegmentImpl) (Object) this;
        segment.checkEnclosingLayout(offset, layout, false);
        ScopedMemoryAccess memory = ScopedMemoryAccess.getScopedMemoryAccess();
        MemorySessionImpl session = segment.sessionImpl();
        Object base = segment.unsafeGetBase();
        long place = segment.unsafeGetOffset() + offset;
        boolean isBigEndian = layout.order() == ByteOrder.BIG_ENDIAN;
        switch (size) {
            case Byte.BYTES -> memory.putByte(session, base, place, (byte) bits);
            case Short.BYTES -> memory.putShortUnaligned(session, base, place, (short) bits, isBigEndian);
            case Integer.BYTES -> memory.putIntUnaligned(session, base, place, (int) bits, isBigEndian);
            default -> memory.putLongUnaligned(session, base, place, bits, isBigEndian);
        }
    }

    private static long offsetOf(ValueLayout layout, long index) {
        Utils.checkElementAlignment(layout, "Layout alignment greater than its size");
        return index * layout.byteSize();
    }

    private static long addressOf(MemorySegment segment) {
        if (!segment.isNative()) {
            throw new IllegalArgumentException("Heap segment not allowed: " + segment);
        }
        return segment.address();
    }

    @Replace
    boolean get(ValueLayout.OfBoolean layout, long offset) {
        return read(layout, offset, Byte.BYTES) != 0;
    }

    @Replace
    void set(ValueLayout.OfBoolean layout, long offset, boolean value) {
        write(layout, offset, Byte.BYTES, value ? 1 : 0);
    }

    @Replace
    boolean getAtIndex(ValueLayout.OfBoolean layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfBoolean layout, long index, boolean value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    byte get(ValueLayout.OfByte layout, long offset) {
        return (byte) read(layout, offset, Byte.BYTES);
    }

    @Replace
    void set(ValueLayout.OfByte layout, long offset, byte value) {
        write(layout, offset, Byte.BYTES, value);
    }

    @Replace
    byte getAtIndex(ValueLayout.OfByte layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfByte layout, long index, byte value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    char get(ValueLayout.OfChar layout, long offset) {
        return (char) read(layout, offset, Character.BYTES);
    }

    @Replace
    void set(ValueLayout.OfChar layout, long offset, char value) {
        write(layout, offset, Character.BYTES, value);
    }

    @Replace
    char getAtIndex(ValueLayout.OfChar layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfChar layout, long index, char value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    short get(ValueLayout.OfShort layout, long offset) {
        return (short) read(layout, offset, Short.BYTES);
    }

    @Replace
    void set(ValueLayout.OfShort layout, long offset, short value) {
        write(layout, offset, Short.BYTES, value);
    }

    @Replace
    short getAtIndex(ValueLayout.OfShort layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfShort layout, long index, short value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    int get(ValueLayout.OfInt layout, long offset) {
        return (int) read(layout, offset, Integer.BYTES);
    }

    @Replace
    void set(ValueLayout.OfInt layout, long offset, int value) {
        write(layout, offset, Integer.BYTES, value);
    }

    @Replace
    int getAtIndex(ValueLayout.OfInt layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfInt layout, long index, int value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    long get(ValueLayout.OfLong layout, long offset) {
        return read(layout, offset, Long.BYTES);
    }

    @Replace
    void set(ValueLayout.OfLong layout, long offset, long value) {
        write(layout, offset, Long.BYTES, value);
    }

    @Replace
    long getAtIndex(ValueLayout.OfLong layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfLong layout, long index, long value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    float get(ValueLayout.OfFloat layout, long offset) {
        return Float.intBitsToFloat((int) read(layout, offset, Float.BYTES));
    }

    @Replace
    void set(ValueLayout.OfFloat layout, long offset, float value) {
        write(layout, offset, Float.BYTES, Float.floatToRawIntBits(value));
    }

    @Replace
    float getAtIndex(ValueLayout.OfFloat layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfFloat layout, long index, float value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    double get(ValueLayout.OfDouble layout, long offset) {
        return Double.longBitsToDouble(read(layout, offset, Double.BYTES));
    }

    @Replace
    void set(ValueLayout.OfDouble layout, long offset, double value) {
        write(layout, offset, Double.BYTES, Double.doubleToRawLongBits(value));
    }

    @Replace
    double getAtIndex(ValueLayout.OfDouble layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(ValueLayout.OfDouble layout, long index, double value) {
        set(layout, offsetOf(layout, index), value);
    }

    @Replace
    MemorySegment get(AddressLayout layout, long offset) {
        return Utils.longToAddress(read(layout, offset, Long.BYTES), layout);
    }

    @Replace
    void set(AddressLayout layout, long offset, MemorySegment value) {
        write(layout, offset, Long.BYTES, addressOf(value));
    }

    @Replace
    MemorySegment getAtIndex(AddressLayout layout, long index) {
        return get(layout, offsetOf(layout, index));
    }

    @Replace
    void setAtIndex(AddressLayout layout, long index, MemorySegment value) {
        set(layout, offsetOf(layout, index), value);
    }
}
