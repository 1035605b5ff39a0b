import os
import re

import pytest
from pyoxigraph import CanonicalizationAlgorithm, Dataset, RdfFormat, parse

from ontokit.errors import OntologyError
from ontokit.ontology import read_rdf
from ontokit.ontology.vocabulary import RDF, XSD
from ontokit.reasoning import Closure
from ontokit.reasoning.closure import numbering

LINES = [
    line
    for n in range(40)
    for line in (
        f'<urn:x:{n}> <urn:x:says> "a . b \\u00e9\\n_:c {n}"@en . # note',
        f"_:n{n}\t<urn:x:next>   _:n{n + 1}.",
        f'_:n{n} <urn:x:is> "{n}" .',
        "",
    )
]


@pytest.fixture(autouse=True)
def small_shares(monkeypatch):
    monkeypatch.setattr(numbering, "_SHARE", 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3), raising=False)


def canonical(quads):
    dataset = Dataset(quads)
    dataset.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


@pytest.mark.parametrize(
    ("text", "in_shares"),
    [
        ("\n".join(LINES), True),
        ("\r\n".join(LINES).strip(), True),
        ("\r".join(LINES), True),
        ("\ufeff" + "\n".join(LINES), False),
        (
            "\n".join([*LINES, "_:n1 <urn:x:p> <<( _:n2 <urn:x:p> 'x' )>> .".replace("'", '"')]),
            False,
        ),
    ],
    ids=["lf", "crlf", "cr", "bom", "triple-term"],
)
def test_shares_give_what_the_general_reader_gives(tmp_path, text, in_shares):
    files = [tmp_path / "one.nt", tmp_path / "two.nt"]
    for file in files:
        file.write_bytes(text.encode())
    assert bool(numbering.number_file(files[0])) == in_shares
    stated = parse(b"".join(Closure.of_files(*files).stated()), RdfFormat.N_TRIPLES)
    expected = [quad for file in files for quad in read_rdf(file)]
    assert len(list(stated)) == len(set(expected))
    one = parse(b"".join(Closure.of_files(files[0]).stated()), RdfFormat.N_TRIPLES)
    assert canonical(one) == canonical(read_rdf(files[0]))


def test_a_cut_anywhere_neither_loses_nor_repeats_a_line(tmp_path, monkeypatch):
    monkeypatch.setattr(numbering, "_CHUNK", 3)
    (path := tmp_path / "lines").write_bytes(text := b"one\n\nb\nthree and more\nend")
    for cut in range(1, len(text)):
        halves = [*numbering._lines(path, 0, cut), *numbering._lines(path, cut, len(text))]
        assert b"".join(halves) == text


def test_a_fault_in_a_later_share_is_given_its_line(tmp_path):
    (path := tmp_path / "bad.nt").write_text("\n".join([*LINES, "<urn:x:a> <urn:x:b> <no good> ."]))
    with pytest.raises(OntologyError, match=f"line {len(LINES) + 1}"):
        Closure.of_files(path)


WORDS = [
    *("<urn:x:a>", "<http://x.org/a#b>", "<http://x.org:80/%41>", "<urn:\\u0061>", "<a>", "_:b"),
    *(
        "<http://x.org/a#b#c>",
        "<http://x.org/%zz>",
        "<urn:x:a>.#",
        "<urn:é>",
        "<urn://:x>",
        "#",
        "",
    ),
    *('"a b"', '"a"@EN', '"\\u0041"', '"a" . # c', '"a', '"\t"', '"\x7f"', '"1"^^<urn:x:t>'),
    *(f'"a"^^{XSD.string}', f'"a"^^{RDF.langString}'),
]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("word", WORDS)
def test_a_line_that_is_only_split_means_what_it_would_if_parsed(tmp_path, place, word):
    terms = ["<urn:x:s>", "<urn:x:p>", "<urn:x:o>"]
    terms[place] = word
    path = tmp_path / "line.nt"
    path.write_bytes(f'<urn:x:s> <urn:x:p> "{"A" * 60}" .\n{" ".join(terms)} .\n'.encode())

    def outcome(read):
        try:
            return re.sub(rb"_:\w+", b"_:", b"".join(read().stated()))
        except OntologyError as error:
            return str(error)

    assert outcome(lambda: Closure.of_files(path)) == outcome(lambda: Closure(read_rdf(path)))


def test_deep_triple_terms_in_a_share_are_refused_unless_they_are_text(tmp_path):
    deep = "<<( <urn:s> <urn:p> " * 30_000 + "<urn:o>" + " )>>" * 30_000
    (path := tmp_path / "deep.nt").write_text(f"<urn:s> <urn:p> {deep} .\n")
    with pytest.raises(OntologyError, match="200 deep"):
        Closure.of_files(path)
    path.write_text(f'<urn:s> <urn:p> "{deep}" .\n')
    assert b"".join(Closure.of_files(path).stated()) == path.read_bytes()
