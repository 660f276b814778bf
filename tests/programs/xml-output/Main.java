import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.util.List;
import java.util.Properties;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.bootstrap.DOMImplementationRegistry;
import org.w3c.dom.ls.DOMImplementationLS;
import org.xml.sax.InputSource;

/** Writes XML in each of the JDK's ways. */
public class Main {
    public static void main(String[] arguments) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        String page = "<!DOCTYPE html [<!ENTITY eacute '&#233;'>]>"
                + "<html><body><p>caf&eacute; &lt;</p></body></html>";
        Document document = factory.newDocumentBuilder().parse(new InputSource(new StringReader(page)));
        for (String method : List.of("xml", "html", "text")) {
            Transformer copier = TransformerFactory.newInstance().newTransformer();
            copier.setOutputProperty(OutputKeys.METHOD, method);
            copier.setOutputProperty(OutputKeys.INDENT, "yes");
            copier.setOutputProperty(OutputKeys.ENCODING, "US-ASCII");
            copier.transform(new DOMSource(document.getDocumentElement()), new StreamResult(System.out));
        }
        DOMImplementationLS saver = (DOMImplementationLS) DOMImplementationRegistry.newInstance().getDOMImplementation("LS");
        System.out.println(saver.createLSSerializer().writeToString(document.getDocumentElement()).length());
        System.out.println(DatatypeFactory.newInstance().newDuration("P1DT2H").getHours());

        Properties properties = new Properties();
        properties.setProperty("key", "a < b");
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        properties.storeToXML(stored, null);
        properties.clear();
        properties.loadFromXML(new ByteArrayInputStream(stored.toByteArray()));
        System.out.println(properties);

        ByteArrayOutputStream trace = new ByteArrayOutputStream();
        new javax.xml.transform.TransformerException(new IllegalStateException("the cause")).printStackTrace(new java.io.PrintStream(trace));
        System.out.println(trace.toString().lines().filter(line -> line.contains("the cause")).toList());
    }
}
