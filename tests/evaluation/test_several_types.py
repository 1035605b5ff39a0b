"""One trigger with two types, from the labels to every export."""

import csv
from types import SimpleNamespace

import networkx
import pytest
import rdflib

from ontokit import EventGraph, Ontology, evaluate
from ontokit.corpus import read_corpus
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.folder import Model
from ontokit.model.pieces import load_tokenizer

TYPES = {"Attack", "Killing"}
EVENTS = [{"start": 5, "end": 13, "type": name, "realis": "actual"} for name in sorted(TYPES)]
RECORD = {"id": "d1", "text": "They murdered him.", "events": EVENTS}


@pytest.fixture
def export(tmp_path):
    graph = EventGraph(tmp_path / "kg")
    with graph.writer(Ontology.load(), "labels") as writer:
        writer.add(list(read_corpus([RECORD])))

    def run(suffix):
        graph.export(path := tmp_path / f"out{suffix}")
        return path

    return run


def test_training_targets_have_both_types_on_the_word():
    pytest.importorskip("torch")
    from ontokit.training.data.schema import Schema
    from ontokit.training.data.targets import Dataset

    schema, tokenizer = Schema([Ontology.load()]), load_tokenizer(Model().tokenizer())
    sources = schema.read([[RECORD, RECORD | {"id": "d2"}]])
    config = schema.config(sources[0], SimpleNamespace(name="", revision=None, window=128), False)
    assert config.companions == (("Attack", "Killing"),)
    dataset = Dataset(sources, config, tokenizer, LinkLabels(schema.entailment, ()))
    targets = dataset.targets.toarray()[1, : len(config.types)]
    assert {name for name, target in zip(config.types, targets, strict=True) if target} == TYPES


@pytest.mark.parametrize("suffix", [".owl", ".ttl", ".nt", ".jsonld"])
def test_rdf_has_one_mention_of_both_types(export, suffix):
    instance_of = rdflib.URIRef("urn:ontokit:core#instanceOf")
    pairs = list(rdflib.Graph().parse(export(suffix)).subject_objects(instance_of))
    assert len({mention for mention, _ in pairs}) == 1
    assert {kind.fragment for _, kind in pairs} == TYPES


def test_graphml_has_one_node_with_two_edges(export):
    network = networkx.read_graphml(export(".graphml"))
    [mention] = [node for node, kind in network.nodes(data="kind") if kind == "mention"]
    assert {node.rpartition("#")[2] for node in network.successors(mention)} == TYPES


def test_tables_and_records_have_an_entry_for_each_type(export, tmp_path):
    with export(".csv").open(encoding="utf-8-sig") as stream:
        assert {row["type"] for row in csv.DictReader(stream)} == TYPES
    (tmp_path / "d1.txt").write_text(RECORD["text"])
    for suffix in (".jsonl", ".tbf"):
        assert {each.type for each in next(read_corpus(export(suffix))).events} == TYPES
        report = evaluate([RECORD], predictions=export(suffix), tac=True)
        assert report.micro["mention_type+realis_status"].f1 == 100
