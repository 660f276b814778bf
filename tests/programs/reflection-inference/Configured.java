/** Only a resource names it. */
public class Configured {
    @Override
    public String toString() {
        return "configured";
    }
}
