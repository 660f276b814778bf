import com.oracle.svm.core.annotate.*;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.graalvm.nativeimage.ImageInfo;

public class Library {
    static final boolean EARLY = ImageInfo.inImageRuntimeCode() && !ImageInfo.inImageBuildtimeCode();

    public static void main(String[] arguments) {
        System.out.println(List.of(arguments) + " " + System.getProperty("key") + " " + (Runtime.getRuntime().maxMemory() < 40 << 20));
        System.out.println(EARLY + " " + ImageInfo.inImageCode() + " " + System.getProperty(ImageInfo.PROPERTY_IMAGE_CODE_KEY)
                + " " + System.getProperty(ImageInfo.PROPERTY_IMAGE_KIND_KEY));
        Engine engine = new Engine(1);
        System.out.println(engine.describe() + " " + engine.wrapped() + " " + Engine.Part.name() + " " + Engine.mode + " " + Engine.other);
        System.out.println(((Target_Engine) (Object) engine).size + " " + Engine.present() + " " + Engine.absent() + " " + new java.util.StringTokenizer("a").countTokens());
    }
}

class Engine {
    static String mode = "original", other = "kept";
    private final int size;
    private String secret = "secret";

    Engine(int size) { this.size = size; }
    String describe() { return "original"; }
    String wrapped() { return "inner"; }
    private String twice(String text) { return text + text; }
    static String present() { return "original"; }
    static String absent() { return "original"; }

    static class Part {
        static String name() { return "original"; }
    }
}

@TargetClass(Engine.class)
final class Target_Engine {
    @Alias @RecomputeFieldValue(kind = RecomputeFieldValue.Kind.FromAlias) static String mode = "aliased";
    @Alias int size;
    @Alias @TargetElement(name = "secret") String hidden;
    @Inject int calls;

    @Substitute
    Target_Engine(int size) { this.size = size + 1; hidden = "set"; }

    @Alias native String twice(String text);
    @Alias @TargetElement(name = "wrapped") native String originalWrapped();

    @Substitute
    String describe() {
        Supplier<String> text = () -> twice(hidden) + ++calls;
        return text.get();
    }

    @Substitute String wrapped() { return "<" + originalWrapped() + ">"; }
    @Substitute @TargetElement(onlyWith = {IsPresent.class, IsEngine.class}) static String present() { return "substituted"; }
    @Substitute @TargetElement(onlyWith = IsAbsent.class) static String absent() { return "substituted"; }
    @Substitute void gone() {}
}

@TargetClass(className = "Engine", innerClass = "Part")
final class Target_Part {
    @Substitute static String name() { return "part"; }
}

@TargetClass(java.util.StringTokenizer.class)
final class Target_Tokenizer {
    @Substitute public int countTokens() { return 42; }
}

@TargetClass(className = "optional.Dependency")
final class Target_Optional {
    @Substitute static void anything() {}
}

class IsPresent implements BooleanSupplier {
    static boolean has(String name) {
        try {
            Class.forName(name);
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    public boolean getAsBoolean() { return has("Greeting"); }
}

class IsAbsent implements BooleanSupplier {
    public boolean getAsBoolean() { return IsPresent.has("optional.Dependency"); }
}

class IsEngine implements Predicate<String> {
    public boolean test(String name) { return name.equals("Engine"); }
}
