public class RepeatCompiler {
    public static void main(String[] arguments) throws Exception {
        Repeats.time(arguments, CompileSources::main);
    }
}
