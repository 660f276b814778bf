public class RepeatScript {
    public static void main(String[] arguments) throws Exception {
        Repeats.time(arguments, InterpretScript::main);
    }
}
