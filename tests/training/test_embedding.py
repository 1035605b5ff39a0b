import pytest
from pyoxigraph import NamedNode, Triple

from ontokit.corpus import Document, Event, Relation
from ontokit.ontology import Ontology
from ontokit.reasoning import Closure
from ontokit.training import Settings

torch = pytest.importorskip("torch")

from torch.nn.functional import normalize  # noqa: E402

from ontokit.training.ontology.embedding import OntologyEmbedding  # noqa: E402
from ontokit.training.ontology.rule_losses import RuleLoss  # noqa: E402
from ontokit.training.ontology.type_graph import TypeGraph  # noqa: E402

OK, EX = "urn:ontokit:core#", "urn:example#"
TYPES = ["Storm", "Flood", "Quake", "Rescue", "Repair"]
OWL = f"""
@prefix : <{EX}> . @prefix ok: <{OK}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Disaster a owl:Class ; rdfs:subClassOf ok:Event .
:Response a owl:Class ; rdfs:subClassOf ok:Event .
:Storm a owl:Class ; rdfs:subClassOf :Disaster ; ok:cause :Flood ; :enables :Flood .
:Flood a owl:Class ; rdfs:subClassOf :Disaster ; ok:before :Rescue ; :enables :Rescue .
:Quake a owl:Class ; rdfs:subClassOf :Disaster .
:Rescue a owl:Class ; rdfs:subClassOf :Response .
:Repair a owl:Class ; rdfs:subClassOf :Response .
:enables a owl:ObjectProperty .
:needs a owl:ObjectProperty .
"""


@pytest.fixture
def ontology(tmp_path):
    def load(more=""):
        (tmp_path / "example.ttl").write_text(OWL + more)
        return Ontology.load(tmp_path / "example.ttl")

    return load


def labelled(*types, links=()):
    events = tuple(Event(name, n, n + 1, "x", name) for n, name in enumerate(types))
    return Document("d", "x" * len(types), events=events, relations=tuple(links))


def embed(ontologies, types=TYPES, documents=None, described=(), **changes):
    settings = Settings.paper(**{"rules": "grounded"} | changes)
    documents = [labelled(*types)] if documents is None else documents
    torch.manual_seed(0)
    graph = TypeGraph.build(ontologies, types, documents, settings.inference)
    return OntologyEmbedding(graph, 32, settings, described)


def rows(count=5):
    return normalize(torch.randn(count, 32, generator=torch.Generator().manual_seed(1)))


def matrices(model):
    return torch.eye(32) + model.left @ model.right.mT


def fit(model, steps):
    optimiser = torch.optim.Adam(model.parameters(), lr=0.02)
    for _ in range(steps):
        optimiser.zero_grad()
        with torch.autocast("cpu", torch.bfloat16):
            loss = sum(model.losses(rows()))
        loss.backward()
        optimiser.step()
    return model


@pytest.mark.parametrize("form", ["matrix", "grounded"])
@pytest.mark.parametrize(
    ("kind", "axiom", "follows"),
    [
        (0, ":enables rdfs:subPropertyOf :needs .", ("Storm", "needs", "Flood")),
        (1, ":enables owl:inverseOf :needs .", ("Flood", "needs", "Storm")),
        (2, ":enables a owl:TransitiveProperty .", ("Storm", "enables", "Rescue")),
        (2, ":needs owl:propertyChainAxiom (:enables :enables) .", ("Storm", "needs", "Rescue")),
    ],
)
def test_an_axiom_in_the_file_changes_closure_and_loss(ontology, form, kind, axiom, follows):
    weights = fit(embed([ontology()], rules="none", inference=False), 40).state_dict()

    def look(ontology, psi):
        model = embed([ontology], rules=form, psi=psi, inference=False)
        model.load_state_dict(weights)
        closed = Triple(*(NamedNode(EX + name) for name in follows)) in Closure(ontology.triples)
        return closed, model.losses(rows())[1].item()

    only = tuple(float(n == kind) for n in range(3))
    (was, old), (now, new) = look(ontology(), only), look(ontology(axiom), only)
    assert (was, now) == (False, True)
    assert new != pytest.approx(old, rel=0.01)
    others = tuple(1 - weight for weight in only)
    assert look(ontology(axiom), others)[1] == pytest.approx(look(ontology(), others)[1])
    assert (follows[0], EX + follows[1], follows[2]) in embed([ontology(axiom)]).graph.links


def test_triples_are_the_tree_and_the_asserted_lifted_and_entailed_links(ontology):
    links = [Relation("quake", "Repair", "before"), Relation("quake", "Storm", "none")]
    untyped = Document("u", "x", events=(Event("e", 0, 1, "x"),))
    documents = [labelled("quake", "Repair", "Storm", links=links)] * 10 + [untyped]
    plain = embed([ontology()], documents=documents, inference=False).graph.links
    assert plain >= {
        ("Storm", OK + "subSuper", EX + "Disaster"),
        (EX + "Disaster", OK + "superSub", "Storm"),
        ("Storm", OK + "coSuper", "Quake"),
        ("Storm", OK + "cause", "Flood"),
        ("Quake", OK + "before", "Repair"),
    }
    entailed = embed([ontology()], documents=documents).graph.links - plain
    assert entailed >= {("Storm", OK + "before", "Rescue"), ("Repair", OK + "after", "Quake")}


def test_two_parents_do_not_make_cousins_siblings(ontology):
    graph = embed([ontology(":Quake rdfs:subClassOf :Response .")]).graph
    assert ("Quake", OK + "coSuper", "Repair") in graph.links
    assert ("Storm", OK + "coSuper", "Repair") not in graph.links


def test_ontologies_share_a_type_by_its_key():
    ontologies = [Ontology.load("ontoevent"), Ontology.load("maven")]
    graph = embed(ontologies, ["Bodily_harm", "Attack", "Motion"]).graph
    assert ("Attack", OK + "cause", "Bodily_harm") in graph.links
    parents = [t for h, r, t in graph.links if (h, r) == ("Bodily_harm", OK + "subSuper")]
    assert len({parent.partition("#")[0] for parent in parents}) == 2


def test_a_type_without_labels_takes_after_its_neighbours(ontology):
    model = embed([ontology()], [*TYPES, "Alone"], [labelled(*TYPES[:4], "Alone")], keep=0.9)
    prototypes = rows(6)
    prototypes[4] = 0
    moved = model.propagate(prototypes)
    assert torch.allclose(moved.norm(dim=1), torch.ones(6))
    assert moved[4] @ prototypes[3] > 0.95
    assert torch.allclose(moved[5], prototypes[5])
    prototypes[4] = rows(7)[6]
    assert torch.allclose(model.propagate(prototypes)[:4], moved[:4])
    assert model.propagate(prototypes)[4] @ prototypes[3] > 0.5


def test_a_described_type_keeps_its_prototype_without_labels(ontology):
    model = embed([ontology()], documents=[labelled(*TYPES[:4])], described=["Repair"], keep=1)
    assert torch.allclose(model.propagate(rows()), rows(), atol=1e-6)


def test_links_are_lifted_from_predictions_which_label_no_type(ontology):
    links = [Relation("Quake", "Repair", "before")]
    predicted = [labelled("Quake", "Repair", "Storm", links=links)] * 10
    graph = TypeGraph.build([ontology()], TYPES, [labelled("Storm")], False, predicted)
    assert graph.labelled == {"Storm"}
    model = embed([ontology()], inference=False)
    assert not model.names()["lifted"]
    model.relink(graph)
    assert model.names()["lifted"] == [("Quake", OK + "before", "Repair")]


def test_propagation_is_equations_6_and_7(ontology):
    model, prototypes = embed([ontology()], keep=0.7), rows()
    graph = model.graph
    supertypes = normalize(torch.stack([prototypes[:3].sum(0), prototypes[3:].sum(0)]))
    vector = dict(zip(graph.nodes, [*prototypes, *supertypes], strict=True))
    matrix = dict(zip(graph.relations, matrices(model), strict=True))
    mean = torch.stack([vector[h] @ matrix[r] for h, r, t in graph.links if t == "Flood"]).mean(0)
    wanted = normalize(0.7 * vector["Flood"] + 0.3 * normalize(mean, dim=0), dim=0)
    assert torch.allclose(model.propagate(prototypes)[1], wanted, atol=1e-5)


def test_the_matrix_form_is_table_1(ontology):
    model = embed([ontology()], rules="matrix", psi=(0, 0, 1))
    matrix = dict(zip(model.graph.relations, matrices(model), strict=True))
    names = ["before", "after", "equal", "subSuper", "superSub", "coSuper"]
    gaps = torch.stack([(m @ m - m).square().sum() for m in (matrix[OK + n] for n in names)])
    assert model.losses(rows())[1].item() == pytest.approx(gaps.log1p().mean().item(), rel=1e-4)


def test_training_tells_before_from_after(ontology):
    model = fit(embed([ontology()]), 150)
    before = model.truth(rows())[model.graph.relations.index(OK + "before")]
    assert before[0, 3] > 0.9
    assert before[3, 0] < 0.1


def test_mentions_pay_only_for_a_scored_conclusion_below_its_premises(ontology):
    rules = RuleLoss(ontology().axioms, [OK + "before"], (1, 1, 1))

    def loss(conclusion, scored=None):
        before = torch.tensor([[0, 0.9, conclusion], [0, 0, 0.8], [0, 0, 0]], requires_grad=True)
        value = rules.grounded(before[None], scored)
        return value.item(), torch.autograd.grad(value, before)[0]

    assert loss(0.73)[0] == 0
    value, gradient = loss(0.36)
    assert value == pytest.approx(0.72 * 0.6931, rel=1e-3)
    assert gradient[0, 2] < 0 < gradient[0, 1]
    assert loss(0.0)[1].isfinite().all()
    assert loss(0.0, torch.tensor([[0, 1, 0], [1, 0, 1], [0, 1, 0]]) > 0)[0] == 0


def test_a_conclusion_must_be_as_true_as_its_weakest_believed_premise(ontology):
    rules = RuleLoss(ontology().axioms, [OK + "before"], (1, 1, 1))

    def loss(premise, conclusion, scored=True):
        before = torch.tensor([[[0, 0.9, conclusion], [0, 0, premise], [0, 0, 0]]])
        return rules.believed(before, torch.full((3, 3), scored)).item()

    assert loss(0.8, 0.4) == pytest.approx(0.6931, rel=1e-3)
    assert loss(0.8, 0.8) == loss(0.4, 0.1) == loss(0.8, 0.4, scored=False) == 0


def test_a_rule_reaches_a_relation_through_its_inverse(ontology):
    link = torch.tensor([[0, 0.9], [0, 0]])
    rules = RuleLoss(ontology().axioms, [OK + "cause", OK + "after"], (1, 1, 1))
    assert rules.grounded(torch.stack([link, link.T])) == 0
    assert rules.grounded(torch.stack([link, link])) > 1
