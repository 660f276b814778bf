// Finds Main's leak in a heap dump, as someone would in a profiler. The arguments are the file and how many leaked.
import java.io.File;
import java.util.*;
import org.netbeans.lib.profiler.heap.*;

public class ReadDump {
    static void check(String what, Object found, Object expected) {
        if (!found.equals(expected)) throw new AssertionError(what + ": " + found + ", not " + expected);
        System.out.println("ok      " + what + ": " + found);
    }

    static List<String> values(Object array) { return ((PrimitiveArrayInstance) array).getValues().stream().map(Object::toString).toList(); }

    public static void main(String[] args) throws Exception {
        Heap heap = HeapFactory.createHeap(new File(args[0]));
        int count = Integer.parseInt(args[1]);
        Instance list = (Instance) heap.getJavaClassByName("Main").getValueOfStaticField("LEAKS");
        check("size of the static list", list.getValueOfField("size"), count);
        Instance leak = ((ObjectArrayInstance) list.getValueOfField("elementData")).getValues().get(700);
        check("class of an element", leak.getJavaClass().getName() + " " + leak.getJavaClass().getSuperClass().getName(), "Main$Leak Main$Base");
        check("inherited field", leak.getValueOfField("serial"), 700);
        check("long array", values(leak.getValueOfField("ballast")).subList(0, 3), List.of("0", "-700", "0"));
        StringBuilder label = new StringBuilder();
        for (String unit : values(((Instance) leak.getValueOfField("label")).getValueOfField("value"))) label.append((char) Integer.parseInt(unit));
        check("string", label.toString(), "leak 700");
        check("the list retains the heap", list.getRetainedSize() > 8000L * count, true);
        check("path to a root", leak.getNearestGCRootPointer().getInstanceId(), ((Instance) list.getValueOfField("elementData")).getInstanceId());
        List<String> methods = new ArrayList<>();
        for (GCRoot root : heap.getGCRoots())
            if (root instanceof ThreadObjectGCRoot thread)
                for (StackTraceElement frame : thread.getStackTrace()) methods.add(frame.getClassName() + "." + frame.getMethodName());
        check("frames", methods.subList(methods.size() - 2, methods.size()), List.of("Main.leak", "Main.main"));
    }
}
