"""The GPU's code, on a GPU if there is one and otherwise on torch's CPU device."""

import pytest

from ontokit import Populator
from ontokit.errors import ModelError

torch = pytest.importorskip("torch")


def found(documents):
    """Events and links by their spans, which unlike ids do not depend on the other events."""
    events, links = set(), set()
    for document in documents:
        starts = {event.id: event.start for event in document.events}
        events |= {(document.id, e.start, e.end, e.type, e.realis) for e in document.events}
        links |= {(document.id, starts[x.head], starts[x.tail], x.type) for x in document.relations}
    return events, links


def test_torch_finds_what_the_int8_network_finds(populator, stories):
    in_torch = Populator(device="cuda" if torch.cuda.is_available() else "cpu:0")
    records = stories(40)
    both = zip(found(populator.read(records)), found(in_torch.read(records)), strict=True)
    for (ours, theirs), share in zip(both, (0.85, 0.7), strict=True):
        assert len(ours & theirs) > share * len(ours | theirs)


@pytest.mark.parametrize("device", ["cuda:99", "abacus"])
def test_a_missing_device_is_named(device):
    with pytest.raises(ModelError, match=f"cannot use the device '{device}'"):
        Populator(device=device)
