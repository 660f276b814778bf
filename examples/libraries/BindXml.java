import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Marshaller;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlEnumValue;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.adapters.XmlAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import java.io.StringReader;
import java.time.Year;
import java.util.List;

/** Reads a catalogue with JAXB, and writes it again. */
public class BindXml {
    enum Clay {
        @XmlEnumValue("red") EARTHENWARE,
        @XmlEnumValue("white") PORCELAIN
    }

    static class Years extends XmlAdapter<Integer, Year> {
        @Override
        public Year unmarshal(Integer number) {
            return Year.of(number);
        }

        @Override
        public Integer marshal(Year year) {
            return year.getValue();
        }
    }

    @XmlAccessorType(XmlAccessType.FIELD)
    static class Pot {
        @XmlAttribute private Clay clay;
        @XmlJavaTypeAdapter(Years.class) private Year made;
        private double[] size;
    }

    @XmlRootElement
    static class Catalogue {
        @XmlElement(name = "pot") List<Pot> pots;
    }

    public static void main(String[] args) throws JAXBException {
        JAXBContext context = JAXBContext.newInstance(Catalogue.class);
        Object catalogue = context.createUnmarshaller().unmarshal(new StringReader(
                "<catalogue><pot clay='white'><made>1710</made><size>1.5</size><size>2</size></pot><pot clay='red'/></catalogue>"));
        Marshaller marshaller = context.createMarshaller();
        marshaller.setProperty(Marshaller.JAXB_FORMATTED_OUTPUT, true);
        marshaller.marshal(catalogue, System.out);
    }
}
