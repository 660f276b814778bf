package shop;

import java.io.IOException;
import java.io.InputStream;
import java.util.ServiceLoader;
import java.util.function.IntUnaryOperator;

public class Main {
    public static void main(String[] arguments) throws Exception {
        Module shop = Main.class.getModule();
        Module words = plain.Words.class.getModule();
        System.out.println(shop.getDescriptor().toNameAndVersion() + " " + words.getDescriptor());
        for (String name : new String[] {"tax", "unused", "java.se"}) {
            System.out.println(name + " " + ModuleLayer.boot().findModule(name).isPresent());
        }
        IntUnaryOperator rate = ServiceLoader.load(IntUnaryOperator.class).findFirst().orElseThrow();
        Module tax = rate.getClass().getModule();
        System.out.println(rate.applyAsInt(100) + " " + tax + " " + shop.canRead(tax) + " " + tax.canRead(shop));
        System.out.println(tax.isExported("tax.internal", shop) + " " + tax.isOpen("tax.internal", shop));
        ServiceLoader.load(Runnable.class).forEach(Runnable::run);

        print(Main.class.getResourceAsStream("prices/list.txt"));
        print(ClassLoader.getSystemResourceAsStream("shop/prices/list.txt"));
        print(ClassLoader.getSystemResourceAsStream("notice.txt"));
        print(tax.getResourceAsStream("notice.txt"));
        try {
            Class.forName("unused.Unused");
        } catch (ClassNotFoundException absent) {
            System.out.println(absent);
        }
        try {
            rate.applyAsInt(-1);
        } catch (IllegalArgumentException refusal) {
            System.out.println(refusal.getStackTrace()[0] + " " + refusal.getStackTrace()[1]);
        }
        System.out.println(StringBuilder.class.getSuperclass().getDeclaredField("count").trySetAccessible());
    }

    static void print(InputStream resource) throws IOException {
        System.out.println(resource == null ? null : new String(resource.readAllBytes()).strip());
    }
}
