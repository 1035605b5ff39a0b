import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** Loads each file as Protégé does, and prints what was not parsed or is outside OWL 2 DL. */
public class Profile {
    public static void main(String[] files) throws Exception {
        for (String file : files) {
            var manager = OWLManager.createOWLOntologyManager();
            var ontology = manager.loadOntologyFromOntologyDocument(new File(file));
            var loading = ontology.getFormat().getOntologyLoaderMetaData().get();
            loading.getUnparsedTriples().forEach(System.out::println);
            new OWL2DLProfile().checkOntology(ontology).getViolations().forEach(System.out::println);
            System.out.println("checked " + ontology.getOntologyID().getOntologyIRI().get());
        }
    }
}
