package ember.tree;

import ember.runtime.ComparisonSite;
import ember.runtime.Values;

/** An expression that can give its boolean without a box. */
interface Condition extends Expression {
    boolean test(Object[] frame);

    @Override
    default Object evaluate(Object[] frame) {
        return test(frame);
    }

    record Comparison(ComparisonSite site, Expression left, Expression right) implements Condition {
        public boolean test(Object[] frame) {
            return site.test(left.evaluate(frame), right.evaluate(frame));
        }
    }

    record And(Condition left, Condition right) implements Condition {
        public boolean test(Object[] frame) {
            return left.test(frame) && right.test(frame);
        }
    }

    record Not(Condition operand) implements Condition {
        public boolean test(Object[] frame) {
            return !operand.test(frame);
        }
    }

    record IsTrue(Expression operand, int line) implements Condition {
        public boolean test(Object[] frame) {
            return Values.isTrue(operand.evaluate(frame), line);
        }
    }
}
