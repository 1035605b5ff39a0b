"""A damaged or outdated cache is made again, and never read as a smaller graph."""

import os
import re
import shutil

import pytest

from ontokit import EventGraph
from ontokit.corpus import Document
from ontokit.errors import GraphError
from ontokit.graph.browsing import Filter
from ontokit.graph.derived import cache
from ontokit.graph.sparql import index

EVERYTHING = "CONSTRUCT WHERE { ?s ?p ?o }"
DAMAGE = {
    "deleted": None,
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "cut at a line": lambda data: b"".join(data.splitlines(True)[:-1]),
    "changed": lambda data: data[: len(data) // 2] + data[len(data) // 2 :].swapcase(),
}


def damage(path, how):
    if DAMAGE[how]:
        path.write_bytes(DAMAGE[how](path.read_bytes()))
    else:
        path.unlink()


def triples(graph):
    """Blank nodes get new labels in each index."""
    return sorted(re.sub(r"_:\w+", "_", str(triple)) for triple in graph.query(EVERYTHING))


def stores(graph):
    return set((graph.path / "cache/index").glob("*/"))


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize(
    "pattern", ["*.json", "*.nt", "*/MANIFEST*", "*/CURRENT", "*/*.sst", "*/*.log", "*/OPTIONS*"]
)
def test_a_damaged_index_is_rebuilt(graph, pattern, how):
    expected = triples(graph)
    damage(max((graph.path / "cache/index").glob(pattern), key=os.path.getsize), how)
    assert triples(graph) == expected


@pytest.mark.parametrize("how", DAMAGE)
def test_damaged_inferences_correlations_and_tables_are_rebuilt(graph, tmp_path, how):
    def seen():
        graph.export(path := tmp_path / "all.nt")
        found = graph.browser().now().search(Filter())
        return sorted(path.read_bytes().splitlines()), graph.infer(), graph.correlate(), found

    graph.infer()
    graph.correlate()
    expected = seen()
    for pattern in ("inferred/*", "correlations*", "search/*"):
        paths = list((graph.path / "cache").glob(pattern))
        assert paths
        for path in paths:
            damage(path, how)
        assert seen() == expected


def test_other_code_uses_nothing_that_this_code_cached(graph, monkeypatch):
    def made():
        graph.query("ASK {}")
        graph.browser()
        return {path for part in ("inferred/*", "search/*", "index/*/") for path in home.glob(part)}

    home = graph.path / "cache"
    graph.infer()
    before = made()
    assert made() == before
    monkeypatch.setattr(cache, "_code", lambda: "another version")
    assert made().isdisjoint(before)


def test_a_whole_index_is_kept_through_an_update_and_a_copy(graph, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "_ALWAYS_CHECKED", 0)
    graph.query("ASK {}")
    [store] = stores(graph)
    with graph.writer(graph.ontology, "model 1") as writer:
        writer.add([Document("d4", "More.")])
    assert graph.query("ASK { ?d nif:isString 'More.' }")
    copy = EventGraph(shutil.copytree(graph.path, tmp_path / "copy", copy_function=shutil.copy))
    assert copy.query("ASK { ?d nif:isString 'More.' }")
    assert {each.name for each in stores(graph) | stores(copy)} == {store.name}


def test_damage_that_keeps_a_large_file_s_size_and_time_is_found_by_reading(graph, monkeypatch):
    monkeypatch.setattr(index, "_ALWAYS_CHECKED", 0)
    expected = triples(graph)
    for path in (graph.path / "cache/index").glob("*/*.sst"):
        before, data = path.stat(), path.read_bytes()
        if len(data) > 5000:  # Its first bytes are data, which opening the store does not read.
            path.write_bytes(data[:100] + bytes(100) + data[200:])
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(GraphError, match="is damaged; run the query again"):
        graph.query(EVERYTHING)
    assert triples(graph) == expected


def test_one_cache_file_cannot_pass_for_another(tmp_path):
    cache.write_cache(tmp_path / "a", b"")
    assert cache.cached(tmp_path / "a", lambda: b"made") == b""
    shutil.copy(tmp_path / "a", tmp_path / "b")
    assert cache.cached(tmp_path / "b", lambda: b"made") == b"made"
