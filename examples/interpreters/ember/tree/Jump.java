package ember.tree;

import ember.runtime.Unwind;

/** Carries {@code break} and {@code return} up the tree. A result travels in the frame, so these are constants. */
@SuppressWarnings("serial")
abstract class Jump extends Unwind {
    static final Break BREAK = new Break();
    static final Return RETURN = new Return();

    static final class Break extends Jump {}

    static final class Return extends Jump {}
}
