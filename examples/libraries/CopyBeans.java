import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.beanutils.BeanUtils;
import org.apache.commons.beanutils.ConstructorUtils;
import org.apache.commons.beanutils.MethodUtils;
import org.apache.commons.beanutils.PropertyUtils;

/** Fills, copies and describes beans with Commons BeanUtils, which works through {@code java.beans}. */
public class CopyBeans {
    public static class Pot {
        private BigDecimal price;
        private int[] size = new int[2];
        private Pot lid;

        public BigDecimal getPrice() {
            return price;
        }

        public void setPrice(BigDecimal price) {
            this.price = price;
        }

        public int[] getSize() {
            return size;
        }

        public void setSize(int[] size) {
            this.size = size;
        }

        public Pot getLid() {
            return lid;
        }

        public void setLid(Pot lid) {
            this.lid = lid;
        }

        public String label(String shop) {
            return shop + " " + price;
        }

        @Override
        public String toString() {
            return "pot";
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Pot pot = new Pot();
        pot.setLid(ConstructorUtils.invokeConstructor(Pot.class, new Object[0]));
        BeanUtils.populate(pot, Map.of("price", "12.50", "size[1]", "30", "lid.price", "2"));
        Object copy = BeanUtils.cloneBean(pot);
        System.out.println(new TreeMap<>(BeanUtils.describe(copy)) + " " + PropertyUtils.getProperty(copy, "lid.price"));
        System.out.println(MethodUtils.invokeMethod(copy, "label", "Delft") + " " + MethodUtils.invokeMethod("kiln", "toUpperCase", null));
    }
}
