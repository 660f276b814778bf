package checks;

public class Shallow {
    public static void check() {
        assert false : "shallow";
    }
}
