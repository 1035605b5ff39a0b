import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.RDFXMLDocumentFormat;
import org.semanticweb.owlapi.io.FileDocumentSource;
import org.semanticweb.owlapi.io.RDFParserMetaData;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** Loads RDF/XML files as Protege does, and prints "path TAB kind TAB detail" lines about each. */
public class CheckOwl {
    public static void main(String[] paths) {
        for (String path : paths) {
            try {
                check(path);
            } catch (Exception error) {
                say(path, "unreadable", error);
            }
        }
    }

    private static void check(String path) throws Exception {
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        manager.getIRIMappers().add(iri -> {
            throw new IllegalStateException("it needs another file: " + iri);
        });
        OWLOntology ontology = manager.loadOntologyFromOntologyDocument(
            new FileDocumentSource(new File(path), new RDFXMLDocumentFormat()));
        RDFParserMetaData parsed =
            (RDFParserMetaData) ontology.getFormat().getOntologyLoaderMetaData().get();
        parsed.getUnparsedTriples().forEach(triple -> say(path, "unparsed", triple));
        // The parser puts such an entity in place of an expression that it cannot read.
        ontology.signature()
            .filter(entity -> entity.toStringID().contains("owlapi/error#"))
            .forEach(entity -> say(path, "unparsed", entity));
        new OWL2DLProfile().checkOntology(ontology).getViolations()
            .forEach(violation -> say(path, "not DL", violation));
        ontology.logicalAxioms().filter(axiom -> axiom.isAnnotated())
            .forEach(axiom -> say(path, "annotated", axiom.getAxiomType()));
        say(path, "loaded", ontology.getAxiomCount());
    }

    private static void say(String path, String kind, Object detail) {
        System.out.println(path + "\t" + kind + "\t" + detail.toString().replaceAll("\\s+", " "));
    }
}
