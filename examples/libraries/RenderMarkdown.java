import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Renders Markdown files to HTML with commonmark-java. */
public class RenderMarkdown {
    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            System.err.println("usage: render-markdown FILE...");
            System.exit(2);
        }
        List<Extension> extensions =
                List.of(TablesExtension.create(), StrikethroughExtension.create(), HeadingAnchorExtension.create());
        Parser parser = Parser.builder().extensions(extensions).build();
        HtmlRenderer renderer = HtmlRenderer.builder().extensions(extensions).build();
        var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        for (String name : args) {
            renderer.render(parser.parse(Files.readString(Path.of(name))), out);
            out.flush();
        }
    }
}
