import jkiln.jit.CallTarget;

public class Unfit extends CallTarget {
    @Override
    protected Object execute(Object[] args) {
        return describeAll(args);
    }

    static String describeAll(Object[] args) {
        String last = "";
        for (Object arg : args) {
            last = String.format("<%s>", arg);
        }
        return last;
    }

    public static void main(String[] args) {
        System.out.println(new Unfit().call((Object[]) args));
    }
}
