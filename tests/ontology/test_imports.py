import pytest

from ontokit import EventGraph
from ontokit.errors import OntologyError
from ontokit.ontology import Ontology, read_rdf, read_with_imports
from ontokit.ontology.files import locator
from ontokit.ontology.vocabulary import OWL, RDFS
from ontokit.reasoning import Closure

CATALOG = '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{}</catalog>'


@pytest.fixture
def save(tmp_path):
    """Write an ontology that says which file it is in, on a blank node so that repeats show."""

    def write(name, iri, *imports, more=""):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        lines = [f"<{iri}> a {OWL.Ontology} .", f'[] {RDFS.label} "{name}" .', more]
        path.write_text("\n".join(lines + [f"<{iri}> {OWL.imports} <{i}> ." for i in imports]))
        return path

    return write


def files_read(*paths):
    quads = read_with_imports(*paths)
    return sorted(quad.object.value for quad in quads if quad.predicate == RDFS.label)


def test_a_neighbour_is_found_by_its_iri_and_a_cycle_is_read_once(save):
    save("anything.owl", "urn:x:b", "urn:x:a", "urn:x:c")
    save("c.ttl", "urn:x:c#", "urn:x:b")
    save("broken.ttl", "not an iri")
    assert files_read(save("a.ttl", "urn:x:a", "urn:x:b")) == ["a.ttl", "anything.owl", "c.ttl"]


def test_a_version_iri_a_file_name_and_a_relative_path_are_found(save):
    save("b.ttl", "urn:x:b", more=f"<urn:x:b> {OWL.versionIRI} <urn:x:b:2> .")
    save("c.owl", "urn:x:c")
    save("a folder/d.ttl", "urn:x:d")
    main = save("a.ttl", "urn:x:a", "urn:x:b:2", "http://x.invalid/c.owl", "a%20folder/d.ttl")
    assert files_read(main) == ["a folder/d.ttl", "a.ttl", "b.ttl", "c.owl"]


def test_the_catalog_comes_first_and_serves_imports_of_imports(save, tmp_path):
    save("b.ttl", "urn:x:b")
    save("lib/b 2.ttl", "urn:x:b", "http://x.invalid/c.ttl")
    save("mirror/c.ttl", "urn:x:c")
    entries = """<group xml:base="lib/"><uri name="urn:x:b" uri="b%202.ttl"/></group>
        <rewriteURI uriStartString="http://x.invalid/" rewritePrefix="mirror/"/>
        <nextCatalog catalog="catalog-v001.xml"/>"""
    (tmp_path / "catalog-v001.xml").write_text(CATALOG.format(entries))
    main = save("a.ttl", "urn:x:a", "urn:x:b")
    assert files_read(main) == ["a.ttl", "lib/b 2.ttl", "mirror/c.ttl"]


def test_a_broken_catalog_is_named(save, tmp_path):
    (tmp_path / "catalog-v001.xml").write_text("<catalog>")
    with pytest.raises(OntologyError, match=r"catalog-v001\.xml: .*line 1"):
        files_read(save("a.ttl", "urn:x:a", "urn:x:b"))


def test_a_file_that_is_given_satisfies_an_import(save, caplog):
    main, other = save("a.ttl", "urn:x:a", "urn:x:b"), save("far/b.ttl", "urn:x:b")
    assert files_read(main, other) == ["a.ttl", "far/b.ttl"]
    assert not caplog.text


def test_a_missing_import_is_named_and_a_namesake_is_not_taken_for_it(save, caplog):
    save("core.ttl", "urn:x:unrelated")
    assert files_read(save("a.ttl", "urn:x:a", "http://x.invalid/core")) == ["a.ttl"]
    assert "a.ttl imports <http://x.invalid/core>" in caplog.text


def test_the_built_ins_can_be_imported_from_anywhere(save, caplog):
    mine = Ontology.load(save("a.ttl", "urn:x:a", "urn:ontokit:maven"))
    assert mine.types == Ontology.load("maven").types
    assert not caplog.text


def test_a_backup_that_differs_is_never_taken_for_the_real_file(save, tmp_path):
    save("real.ttl", "urn:x:b", more="<urn:x:New> a <urn:x:Class> .")
    save("backup.ttl", "urn:x:b")
    main = save("a.ttl", "urn:x:a", "urn:x:b")
    with pytest.raises(OntologyError, match=r"<urn:x:b> could be .*backup.ttl or .*real.ttl.*Move"):
        files_read(main)
    catalog = tmp_path / "catalog-v001.xml"
    catalog.write_text(CATALOG.format('<uri name="urn:x:b" uri="real.ttl"/>'))
    assert files_read(main) == ["a.ttl", "real.ttl"]


def test_a_copy_that_says_the_same_is_no_rival(save, tmp_path):
    (tmp_path / "copy.owl").write_text("# A copy.\n" + save("real.ttl", "urn:x:b").read_text())
    assert files_read(save("a.ttl", "urn:x:a", "urn:x:b")) == ["a.ttl", "real.ttl"]


def test_the_file_with_the_iris_name_is_chosen_aloud(save, caplog):
    iri = "http://x.invalid/base"
    save("base.ttl", iri, more="# The longer one.")
    save("base (1).ttl", iri)
    main = save("a.ttl", "urn:x:a", iri)
    assert files_read(main) == ["a.ttl", "base.ttl"]
    assert "not from base (1).ttl" in caplog.text
    save("base.owl", iri)
    with pytest.raises(OntologyError, match=r"base\.owl or .*base\.ttl"):
        files_read(main)


def test_an_export_or_a_closure_is_no_rival_of_its_ontology(save, tmp_path):
    real = save("real.ttl", "urn:x:b", "urn:ontokit:core", more=f"<urn:x:T> a {OWL.Class} .")
    (graph := EventGraph(tmp_path / "kg")).load(ontology=Ontology.load(real))
    graph.export(tmp_path / "events.owl")
    Closure.of_files(real).write(tmp_path / "closed.nt")
    assert locator.Locator().find("urn:x:b", [tmp_path]) == real


def test_files_that_share_a_locator_look_into_each_neighbour_once(save, monkeypatch):
    opened = []
    monkeypatch.setattr(locator, "read_rdf", lambda path: opened.append(path) or read_rdf(path))
    save("z.ttl", "urn:x:base")
    files = [save(f"{n}.ttl", f"urn:x:{n}", "urn:x:base", f"urn:x:lost{n}") for n in range(20)]
    shared = locator.Locator()
    for file in files:
        assert '"z.ttl"' in str([str(quad) for quad in read_with_imports(file, locator=shared)])
    assert len(opened) == 21
