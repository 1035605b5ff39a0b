"""Turns the packages' places into the few arrays that the gazetteer keeps in the cache."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontokit.model.weights import Tensors
from ontokit.population.places.names import ENGLISH, Form, Level, hashed
from ontokit.population.places.sources import Entry, country_code
from ontokit.population.places.words import DIVISIONS

Doubles = NDArray[np.float64]
Rows = NDArray[np.int32]

# A place's weight is how often English news is expected to name it. It grows with its population.
_POWER, _FEWEST_PEOPLE = 0.8, 300
_BY_LEVEL = (3.0, 10.0, 1.0, 0.3, 1.0)
_CAPITAL, _ENGLISH_SPEAKING = 6.0, 2.0
# Places in one square are near each other. A second grid, shifted by half, covers its edges.
_SQUARE_DEGREES = 2
_LARGE_TOWN = 15_000


def compact(entries: Sequence[Entry]) -> Tensors:
    """A row for each place, and a table of names that is sorted by their hashes.

    A place's `areas` are its continent, country, region and county (itself, at its own level),
    and then its two squares, with -1 for none. Squares are numbered after the places.
    """
    levels = np.array([each.level for each in entries], dtype=np.uint8)
    areas = _enclosing(entries, levels)
    points = _points(entries, levels, areas)
    squares = _squares(points, levels)
    areas = np.column_stack([areas, np.where(squares < 0, -1, squares + len(entries))])
    _tell_regions_from_towns(entries, levels, areas)
    table = _name_table(entries)
    capitals = _capitals(entries, areas, table)
    weights = _weights(entries, levels, areas, capitals)
    names = [each.name.encode() for each in entries]
    codes = "".join(each.code[:2] for each in entries[: len(capitals)])
    return table | {
        "geonames": np.array([each.geonames for each in entries], dtype=np.int32),
        "levels": levels,
        "areas": areas.astype(np.int32),
        "points": points.astype(np.float32),
        "weights": weights.astype(np.float32),
        "totals": _sums(areas, weights, int(areas.max()) + 1).astype(np.float32),
        "capitals": capitals,
        "codes": np.frombuffer(codes.encode(), dtype=np.uint8).reshape(-1, 2),
        "labels": np.frombuffer(b"".join(names), dtype=np.uint8),
        "label_ends": np.cumsum([0, *map(len, names)], dtype=np.int32),
    }


def _enclosing(entries: Sequence[Entry], levels: NDArray[np.uint8]) -> Rows:
    rows = {entry: row for row, entry in enumerate(entries)}
    parents = np.array([rows[each.parent or each] for each in entries])
    areas = np.full((len(entries), Level.TOWN), -1, dtype=np.int32)
    for level in Level:
        own = np.flatnonzero(levels == level)
        areas[own] = areas[parents[own]]
        if level < Level.TOWN:
            areas[own, level] = own
    return areas


def _sums(areas: Rows, values: Doubles, size: int) -> Doubles:
    """For each area, the sum of the values of the places in it."""
    rows, columns = np.nonzero(areas >= 0)
    return np.bincount(areas[rows, columns], values[rows], size).astype(np.float64)


def _points(entries: Sequence[Entry], levels: NDArray[np.uint8], areas: Rows) -> Doubles:
    """An area is put at its most central town, since its towns' mean may be at sea or abroad."""
    points = np.array([(each.lat, each.lon) for each in entries])
    points[levels < Level.TOWN] = np.nan
    towns = np.flatnonzero(levels == Level.TOWN)
    lat, lon = np.radians(points[towns]).T
    vectors = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    means = np.column_stack([_sums(areas[towns], axis, len(entries)) for axis in vectors.T])
    for around in areas[towns].T:
        order = np.lexsort((-(vectors * means[around]).sum(1), around))
        own, first = np.unique(around[order], return_index=True)
        points[own[own >= 0]] = points[towns[order[first[own >= 0]]]]
    return points


def _squares(points: Doubles, levels: NDArray[np.uint8]) -> Rows:
    known = (levels >= Level.COUNTY) & ~np.isnan(points[:, 0])
    side = 360 // _SQUARE_DEGREES + 1
    squares = np.full((len(points), 2), -1, dtype=np.int32)
    for grid in range(2):
        lat, lon = ((points[known] + 180) / _SQUARE_DEGREES + grid / 2).astype(int).T
        squares[known, grid] = (grid * side + lat) * side + lon
    return squares


def _capitals(entries: Sequence[Entry], areas: Rows, table: Tensors) -> Rows:
    """For the continents and countries, which come first. A country's file only names it."""
    wanted = [each.capital for each in entries if each.level <= Level.COUNTRY]
    capitals = np.full(len(wanted), -1, dtype=np.int32)
    for country, name in enumerate(wanted):
        rows = table["rows"][table["hashes"] == hashed(name)] if name else []
        own = (row for row in rows if areas[row, Level.COUNTRY] == country)
        towns = [row for row in own if entries[row].level == Level.TOWN]
        # Delhi is larger than New Delhi, and has its name as an alias.
        ranked = ((entries[row].name == name, entries[row].population, row) for row in towns)
        capitals[country] = max(ranked, default=(-1,))[-1]
    return capitals


def _weights(
    entries: Sequence[Entry], levels: NDArray[np.uint8], areas: Rows, capitals: Rows
) -> Doubles:
    people = np.array([each.population for each in entries], dtype=np.float64)
    in_towns = _sums(areas[:, : Level.TOWN], people * (levels == Level.TOWN), len(entries))
    weights: Doubles = (np.maximum(people, in_towns) + _FEWEST_PEOPLE) ** _POWER
    weights *= np.array(_BY_LEVEL)[levels]
    weights[capitals[capitals >= 0]] *= _CAPITAL
    english = [row for row in range(len(capitals)) if country_code(entries[row]) in ENGLISH]
    weights[np.isin(areas[:, Level.COUNTRY], english)] *= _ENGLISH_SPEAKING
    return weights


def _tell_regions_from_towns(
    entries: Sequence[Entry], levels: NDArray[np.uint8], areas: Rows
) -> None:
    """A region named after one of its larger towns is shown as "Kano State", and not as "Kano"."""
    for row in np.flatnonzero((levels == Level.TOWN) & (areas[:, Level.REGION] >= 0)).tolist():
        town, region = entries[row], entries[areas[row, Level.REGION]]
        if town.population < _LARGE_TOWN or (region.name, Form.USUAL) in region.names:
            continue
        if region.name == town.name:
            kind = region.kind if region.kind.lower() in DIVISIONS else "Region"
            region.name = f"{town.name} {kind}"
            region.called(Form.MAIN, region.name)


def _name_table(entries: Sequence[Entry]) -> Tensors:
    counts = [len(each.names) for each in entries]
    rows = np.repeat(np.arange(len(entries), dtype=np.int32), counts)
    hashes = np.fromiter((hashed(name) for each in entries for name, _ in each.names), np.int64)
    forms = np.fromiter((form for each in entries for _, form in each.names), np.uint8)
    order = np.lexsort((forms, rows, hashes))
    hashes, rows, forms = hashes[order], rows[order], forms[order]
    first = np.append(True, (hashes[1:] != hashes[:-1]) | (rows[1:] != rows[:-1]))
    return {"hashes": hashes[first], "rows": rows[first], "forms": forms[first]}
