import java.util.Date;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.Constructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Loads a deployment with SnakeYAML into beans and plain collections, and dumps both. */
public class LoadYaml {
    public enum Restart { ALWAYS, NEVER }

    public static class Limit {
        public final String text;

        public Limit(String text) {
            this.text = text;
        }
    }

    public static class Container {
        public String image;
        public int[] ports;
        public Restart restart;
    }

    public static class Deployment {
        private String name;
        private Date created;
        private Map<String, Container> containers;
        private List<Limit> limits;

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }

        public Date getCreated() {
            return created;
        }

        public void setCreated(Date created) {
            this.created = created;
        }

        public Map<String, Container> getContainers() {
            return containers;
        }

        public void setContainers(Map<String, Container> containers) {
            this.containers = containers;
        }

        public List<Limit> getLimits() {
            return limits;
        }

        public void setLimits(List<Limit> limits) {
            this.limits = limits;
        }
    }

    private static final String DEPLOYMENT = """
            name: shop
            created: 2024-02-29T10:15:00Z
            containers:
              web: &web {image: "nginx:1", ports: [80, 0x1bb], restart: ALWAYS}
              spare: *web
            limits: [2 cores, 1 GB]
            """;

    public static void main(String[] args) {
        Yaml typed = new Yaml(new Constructor(Deployment.class, new LoaderOptions()));
        Deployment deployment = typed.load(DEPLOYMENT);
        System.out.print(typed.dump(deployment));
        Yaml plain = new Yaml();
        System.out.print(plain.dump(plain.load(DEPLOYMENT)));
        System.out.println(plain.loadAs("{image: redis, restart: NEVER}", Container.class).restart);
        try {
            typed.load("owner: nobody");
        } catch (YAMLException failure) {
            System.out.println(failure.getCause().getMessage());
        }
    }
}
