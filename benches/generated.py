"""Writes the Java programs on which the analysis's scaling is measured."""

VIRTUAL_METHODS = 8
# With the constructor and the factory.
METHODS_IN_A_CLASS = VIRTUAL_METHODS + 2
CHAIN_DEPTH = 50
CLASSES_IN_A_FILE = 100


def hierarchy_class(index, count):
    """Even classes extend Node directly. Odd ones form chains, and call the methods that they override."""
    is_chained = index % 2 == 1 and index // 2 % CHAIN_DEPTH > 0
    children = [child for child in (2 * index + 1, 2 * index + 2) if child < count]
    # The loops keep the methods from being inlined before the analysis.
    methods = "".join(
        f"""
    int m{k}(Node other, int n) {{
        int sum = {f"super.m{k}(other, n - 1)" if is_chained else index};
        if (other instanceof C{index} same) twin{index} = same;
        for (int i = 0; i < n; i++) sum += other.m{(k + 1) % VIRTUAL_METHODS}(this, n - 1);
        return n > 0 && twin{index} != null ? sum + twin{index}.m{k}(other, n - 1) : sum;
    }}"""
        for k in range(VIRTUAL_METHODS)
    )
    return f"""
class C{index} extends {f"C{index - 2}" if is_chained else "Node"} {{
    C{index} twin{index};
    C{index}(int n) {{ super(n); for (int i = 0; i < n; i++) weight += i; }}
    static Node make(Node next, int n) {{
        Node node = new C{index}(n);
        node.next = next;
        {" ".join(f"node = C{child}.make(node, n);" for child in children)}
        return node;
    }}{methods}
}}"""


def write_hierarchies(folder, methods):
    """A program `Main` with that many reachable methods: half in one wide hierarchy, half in deep ones."""
    count = methods // METHODS_IN_A_CLASS
    declarations = " ".join(f"abstract int m{k}(Node other, int n);" for k in range(VIRTUAL_METHODS))
    (folder / "Main.java").write_text(f"""
abstract class Node {{ Node next; int weight; Node(int n) {{ weight = n; }} {declarations} }}
public class Main {{
    public static void main(String[] arguments) {{
        int n = arguments.length + 1, sum = 0;
        for (Node node = C0.make(null, n); node.next != null; node = node.next) sum += node.m0(node.next, n) + node.weight;
        System.out.println(sum);
    }}
}}""")
    for start in range(0, count, CLASSES_IN_A_FILE):
        indexes = range(start, min(count, start + CLASSES_IN_A_FILE))
        (folder / f"Part{start}.java").write_text("".join(hierarchy_class(index, count) for index in indexes))


def write_small_calls(folder, calls):
    """A program `Main` whose one large method makes that many calls, each to a nest of methods that may be inlined."""
    nest = "".join(f"static int f{k}(int x) {{ return f{k + 1}(x * 31 ^ x >>> {k + 1}) + x; }}\n" for k in range(10))
    (folder / "Main.java").write_text(f"""
public class Main {{
    {nest} static int f10(int x) {{ return x; }}
    public static void main(String[] arguments) {{
        int x = arguments.length;
        {"x = f0(x); " * calls}
        System.out.println(x);
    }}
}}""")
