package ember.bytecode;

/** The instructions of a stack machine. Each has a number and an object as its operands; comments name those it uses. */
final class Opcodes {
    static final byte CONSTANT = 0; // the value
    static final byte POP = 1;
    static final byte READ_SLOT = 2; // the slot
    static final byte WRITE_SLOT = 3; // the slot
    static final byte READ_CELL = 4; // the slot
    static final byte WRITE_CELL = 5; // the slot
    static final byte READ_GLOBAL = 6; // the line, and the Global
    static final byte WRITE_GLOBAL = 7; // the Global
    static final byte READ_FIELD = 8; // the FieldSite
    static final byte WRITE_FIELD = 9; // the FieldSite
    static final byte READ_ELEMENT = 10; // the ElementSite
    static final byte WRITE_ELEMENT = 11; // the ElementSite
    static final byte ARITHMETIC = 12; // the ArithmeticSite
    static final byte CALL = 13; // the number of values with the callee, and the CallSite
    static final byte NEW_CELL = 14;
    static final byte NEW_CLOSURE = 15; // the GuestRoutine
    static final byte NEW_ARRAY = 16; // the number of elements
    static final byte NEW_OBJECT = 17; // the number of fields, and the Shape
    static final byte JUMP = 18; // the destination
    static final byte JUMP_UNLESS_TRUE = 19; // the destination, and the line
    static final byte JUMP_UNLESS_RELATED = 20; // the destination, and the ComparisonSite
    static final byte REPEAT = 21; // the destination, and the LoopEntry
    static final byte RETURN = 22;
    static final byte THROW = 23; // the line

    private Opcodes() {}
}
