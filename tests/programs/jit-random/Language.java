import ember.Program;
import ember.Program.Backend;
import ember.runtime.GuestError;
import ember.runtime.Values;
import ember.syntax.SyntaxError;
import java.util.StringJoiner;

/** The right results of small programs. Comparing with HotSpot cannot find a fault in the interpreters themselves. */
final class Language {
    private Language() {}

    static void check() {
        expect("print(1 + 2 * 3 - 8 / 3 % 2); print(-7 / 2); print(7 / 2.0); print(\"a\" + 1 + nil);", "7|-3|3.5|a1nil");
        expect("let m = 9223372036854775807; print(m + 1); print(-m - 1); print(-(-m - 1)); print(m * 2 > m);",
                "9.223372036854776E18|-9223372036854775808|9.223372036854776E18|true");
        expect("print(1 == 1.0); print(nil == false); print(\"a\" < \"b\"); print([] == []); print(true || 1 / 0 == 0);",
                "true|false|true|false|true");
        expect("let all = []; { let i = 0; while i < 2 { let own = i; push(all, fn() { return fn() { own = own + 5; return own; }; });"
                + " i = i + 1; } } all[1]()(); print(all[0]()()); print(all[1]()());", "5|11");
        expect("let o = {a: 1}; o.b = o; o.a = [1.5]; print(o.c); print(o);", "nil|{a: [1.5], b: {a: [1.5], b: {a: ..., b: ...}}}");
        expect("fn f() { return 1; } fn g() { return f(); } print(g()); fn f() { return 2; } print(g());", "1|2");
        expect("fn f() { while true { try { try { throw 1; } catch e { throw e + 1; } } catch e { return e; } } } print(f());", "2");
        // These loops are long enough to be compiled while they run, and leave in each of the three ways.
        String loop = "{ let i = 0; let sum = 0; try { while true { i = i + 1; sum = sum + i; if i == 600 { LEAVE } } }"
                + " catch e { print(e); } print(sum); }";
        expect(loop.replace("LEAVE", "break;"), "180300");
        expect(loop.replace("LEAVE", "throw i;"), "600|180300");
        expect("print(fn() " + loop.replace("LEAVE", "return -sum;") + "());", "-180300");

        expect("\uFEFFprint(1); // one\r\nprint(1 / 0);\r\n", "1|line 2: division by zero");
        expect("if 1 {}", "line 1: expected a boolean, and found an integer");
        expect("print(x); let x = 1;", "line 1: x is used before its definition has run");
        expect("fn f(a) {} f();", "line 1: expected 1 argument for f, and found 0");
        expect("[1][4294967296];", "line 1: an array of length 1 has no element 4294967296");
        expect("nil.x = 1;", "line 1: expected an object with the field x, and found nil");

        expect("let x = 1\nprint(x);", "2:1: expected ';', and found 'print'");
        expect("print(y);", "1:7: y is not defined; declare it with let or fn");
        expect("print(\"a);", "1:7: this string does not end on its line; add a '\"'");
        expect("while true { fn f() { break; } }", "1:23: break is outside of any loop");
        expect("fn f() {\n", "2:1: expected a '}' for the '{' in line 1, and found the end of the file");
        expect("print(1 # 2);", "1:9: the character '#' has no meaning here");
    }

    private static void expect(String source, String expected) {
        for (Backend backend : Backend.values()) {
            StringJoiner lines = new StringJoiner("|");
            try {
                new Program(source, backend, lines::add).run();
            } catch (SyntaxError error) {
                lines.add(error.getMessage());
            } catch (GuestError error) {
                lines.add("line " + error.line + ": " + Values.show(error.value));
            }
            if (!lines.toString().equals(expected)) {
                Main.fail(source, backend + " gives " + lines + " instead of " + expected);
            }
        }
    }
}
