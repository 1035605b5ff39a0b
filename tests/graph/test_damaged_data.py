"""Damage never reads as a smaller graph."""

import pytest

from ontokit import EventGraph
from ontokit.errors import GraphError

COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"

DAMAGE = {
    "deleted": None,
    "emptied": lambda data: b"",
    "cut at a line": lambda data: b"".join(data.splitlines(True)[:-1]),
    "cut in a line": lambda data: data[:-9],
    "one letter changed": lambda data: b"E".join(data.rsplit(b"e", 1)),
    "a count changed": lambda data: data.replace(b"3", b"2", 1),
}


def damage(path, how):
    if change := DAMAGE[how]:
        path.write_bytes(change(path.read_bytes()))
    else:
        path.unlink()


@pytest.fixture
def full(graph, tmp_path):
    (tmp_path / "notes.nt").write_text("".join(f'<urn:e> <urn:p> "{n}" .\n' for n in range(4)))
    graph.load(tmp_path / "notes.nt")
    graph.reject("mention:d1_34-41")
    return graph


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_damaged_journal_file_is_named(full, number, how):
    [path] = full.path.glob(f"journal/{number:08}*")
    damage(path, how)
    with pytest.raises(GraphError, match=rf"damaged.*{number:08}|{path.name} is damaged"):
        EventGraph(full.path).query(COUNT)


@pytest.mark.parametrize("how", DAMAGE)
def test_the_ontologys_copy_is_mended_from_its_file_or_else_named(graph, weather, how):
    expected = len(graph.to_rdflib())
    [path] = graph.path.glob("ontology/*")
    damage(path, how)
    assert len(graph.to_rdflib()) == expected
    weather.unlink()
    damage(path, how)
    with pytest.raises(GraphError, match=f"{path.name} is damaged"):
        graph.to_rdflib()


def test_a_graph_without_its_manifest_is_neither_empty_nor_new(graph, cli, tmp_path):
    (graph.path / "manifest.json").unlink()
    (tmp_path / "a.txt").write_text("It rained.")
    before = sorted(graph.path.rglob("*"))
    for command in ["info"], ["load", "a.txt"], ["populate", "a.txt"]:
        assert "manifest.json is missing" in cli(*command, status=1).stderr
    assert sorted(graph.path.rglob("*")) == before
