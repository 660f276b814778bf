import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Parses HTML files with jsoup and prints each one's outline, links, text and tidied markup. */
public class TidyHtml {
    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            System.err.println("usage: tidy-html FILE...");
            System.exit(2);
        }
        var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        for (String name : args) {
            Document page = Jsoup.parse(new File(name), null, "");
            out.println("title: " + page.title());
            for (Element heading : page.select("h1, h2, h3")) {
                out.println(heading.tagName() + ": " + heading.text());
            }
            for (Element link : page.select("a[href]:not([href^=#])")) {
                out.println("link: " + link.attr("href") + " (" + link.text() + ")");
            }
            out.println(page.body().text());
            out.println(page.outerHtml());
            out.flush();
        }
    }
}
