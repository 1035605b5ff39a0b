import json

import pytest

from ontokit.ontology import read_rdf
from ontokit.ontology.vocabulary import OWL, RDF

ONTOLOGY = """
PREFIX owl: <http://www.w3.org/2002/07/owl#>
<urn:x:onto> a owl:Ontology .
<urn:x:p> a owl:TransitiveProperty .
<urn:x:knows> a owl:ReflexiveProperty .
"""
DATA = "<urn:x:a> <urn:x:p> <urn:x:b> .\n<urn:x:b> <urn:x:p> <urn:x:c> .\n"
FOLLOWS = "<urn:x:a> <urn:x:p> <urn:x:c> ."


@pytest.fixture
def files(tmp_path):
    (tmp_path / "onto.owl").write_text(ONTOLOGY)
    (tmp_path / "data.nt").write_text(DATA * 2)
    return "onto.owl", "data.nt"


def test_the_output_holds_the_input_once_and_what_follows(cli, files, tmp_path):
    result = cli("infer", "--closure", *files, "-o", "out.nt")
    stated = {f"{quad.triple} ." for name in files for quad in read_rdf(tmp_path / name)}
    assert sorted((tmp_path / "out.nt").read_text().splitlines()) == sorted([*stated, FOLLOWS])
    assert "1 owl:ReflexiveProperty (knows)" in result.stderr
    assert result.stdout == ""


def test_a_closed_file_can_be_closed_onto_itself_and_gains_nothing(cli, files, tmp_path):
    cli("infer", "--closure", *files, "-o", "out.ttl")
    before = set(read_rdf(tmp_path / "out.ttl"))
    assert " 0 inferred" in cli("infer", "--closure", "out.ttl", "-o", "out.ttl").stderr
    assert set(read_rdf(tmp_path / "out.ttl")) == before


def test_a_contradiction_fails_the_command_but_the_closure_is_written(cli, files, tmp_path):
    (tmp_path / "more.nt").write_text(
        f"<urn:x:p> {RDF.type} {OWL.IrreflexiveProperty} .\n<urn:x:b> <urn:x:p> <urn:x:a> .\n"
    )
    result = cli("infer", "--closure", *files, "more.nt", "-o", "out.nt", status=1)
    assert "<urn:x:a> <urn:x:p> <urn:x:a>  [prp-trp]" in result.stdout
    assert "2 contradictions" in result.stderr
    assert FOLLOWS in (tmp_path / "out.nt").read_text()


def test_imports_are_followed_and_blank_nodes_of_two_files_stay_apart(cli, files, tmp_path):
    header = f"<urn:x:mine> {RDF.type} {OWL.Ontology} ; {OWL.imports} <urn:x:onto> ."
    (tmp_path / "one.ttl").write_text(f"{header} {DATA} <urn:x:d> <urn:x:p> _:b .")
    (tmp_path / "two.ttl").write_text("_:b <urn:x:p> <urn:x:e> .")
    assert " 1 inferred" in cli("infer", "--closure", "one.ttl", "two.ttl", "-o", "out.nt").stderr
    assert FOLLOWS in (tmp_path / "out.nt").read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("-o out.nt", 2, "--closure"),
        ("--closure", 2, "-o OUT"),
        ("--closure -o out.txt", 1, ".ttl"),
        ("--closure -o nowhere/out.nt", 1, "no folder"),
        ("--closure absent.nt -o out.nt", 1, "absent.nt"),
        ("--closure bad.nt -o out.nt", 1, "bad.nt: line 3"),
        ("--closure -o out.nt --limit 0", 1, "<urn:x:p>"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(cli, files, tmp_path, arguments, status, cause):
    (tmp_path / "bad.nt").write_text(DATA + "<urn:x:a> oops .\n")
    assert cause in cli("infer", *files, *arguments.split(), status=status).stderr
    assert {path.name for path in tmp_path.iterdir()} == {*files, "bad.nt"}


def test_the_graph_is_closed_and_explained(cli, tmp_path):
    storm = {"id": "e1", "start": 4, "end": 9, "trigger": "storm", "type": "Attack"}
    flood = {"id": "e2", "start": 10, "end": 17, "trigger": "flooded", "type": "Damaging"}
    record = {"id": "d1", "text": "The storm flooded the town.", "events": [storm, flood]}
    record["relations"] = [{"head": "e1", "tail": "e2", "type": "cause"}]
    (tmp_path / "records.jsonl").write_text(json.dumps(record))
    cli("load", "records.jsonl")
    cli("infer", "--closure")
    query = "SELECT ?a ?b { ?a a ok:EventMention ; ok:after ?b }"
    (row,) = json.loads(cli("query", query, "--format", "json").stdout)["results"]["bindings"]
    later, earlier = row["a"]["value"], row["b"]["value"]
    proof = cli("explain", later, "ok:after", earlier).stdout
    assert "ok:cause rdfs:subPropertyOf ok:before  [axiom]" in proof
    assert "The storm flooded the town." in proof
    assert "does not follow" in cli("explain", earlier, "ok:after", later, status=1).stderr
