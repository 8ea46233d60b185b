import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.queryparser.classic.QueryParser;

/** Takes a synonym file, two queries and texts. Prints them parsed, then each text's tokens. */
class Lucene {
    public static void main(String[] arguments) throws Exception {
        var analyzer = new StandardAnalyzer();
        var parser = new SolrSynonymParser(true, true, analyzer);
        parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
        var synonyms = parser.build();
        for (var query : List.of(arguments).subList(1, 3)) {
            System.out.println(new QueryParser("text", analyzer).parse(query));
        }
        for (var text : List.of(arguments).subList(3, arguments.length)) {
            var tokens = new TreeSet<String>();
            try (var stream = new SynonymGraphFilter(analyzer.tokenStream("text", text), synonyms, true)) {
                var term = stream.addAttribute(CharTermAttribute.class);
                stream.reset();
                while (stream.incrementToken()) {
                    tokens.add(term.toString());
                }
            }
            System.out.println(tokens);
        }
    }
}
