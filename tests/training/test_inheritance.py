from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit import Ontology
from ontokit.model.config import Config, Inventory
from ontokit.model.folder import Model
from ontokit.training.data.inheritance import Inheritance
from ontokit.training.data.schema import Schema

BUILT_INS = ("ontoevent", "news", "maven")
load = cache(Ontology.load)


@settings(max_examples=20, deadline=None)
@given(st.sampled_from(BUILT_INS), st.sets(st.integers(0, 60), min_size=1, max_size=20))
def test_every_untaught_type_keeps_its_head_under_every_built_in(name, numbers):
    shipped, ontology = Model(), load(name)
    served = shipped.serving(ontology)
    names = list(served.config.columns_of(each.name for each in ontology.types))
    taught = tuple(names[number % len(names)] for number in numbers)
    inheritance = Inheritance(served, Config("", (Inventory(taught),)), Schema([ontology]))
    saved = inheritance.finished(inheritance.config)
    origins = dict(zip(*inheritance.columns, strict=True))
    assert len(set(saved.types)) == len(saved.types)
    assert inheritance.taught[: len(saved.types)].sum() == len(set(taught))
    for other in map(load, BUILT_INS):
        wanted = [each.name for each in other.types if each.name not in taught]
        before, after = (c.serving(other.types).columns_of(wanted) for c in (shipped.config, saved))
        assert {name: origins[after[name]] for name in before} == before
