package ember.tree;

import ember.runtime.Environment;
import ember.runtime.GuestRoutine;
import ember.syntax.Ast;

/** A function that the tree interpreter runs. Its frame has one more slot, for the result. */
public final class TreeRoutine extends GuestRoutine {
    private final int resultSlot;
    private final Statement body;

    public TreeRoutine(Ast.Function function, Environment environment) {
        super(function, 1);
        resultSlot = function.slots();
        body = new TreeBuilder(this, resultSlot, environment).functionBody(function.body());
        environment.routines.add(this);
    }

    @Override
    protected Object execute(Object[] args) {
        Object[] frame = newFrame(args);
        body.run(frame);
        return frame[resultSlot];
    }
}
