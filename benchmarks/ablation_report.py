"""The ablation's tables and its drawing, from results keyed by (variant, percent, seed)."""

from statistics import fmean, stdev

from matplotlib import rc_context
from matplotlib.figure import Figure

BASELINE = "no ontology learning"


def _violations(level):
    def share(result):
        if level not in result:
            return None
        grounded, violated = map(sum, zip(*result[level].values(), strict=True))
        return 100 * violated / grounded if grounded else None

    return share


MEASURES = {
    "Trigger F1, micro": lambda result: result["micro_f1"],
    "Trigger F1, macro": lambda result: result["macro_f1"],
    "Held-out types, accuracy": lambda result: result["held_accuracy"],
    "Held-out links, MRR x 100": lambda result: 100 * fmean(1 / r for r, _ in result["ranks"]),
    "Held-out links, Hits@10": lambda result: 100 * fmean(r <= 10 for r, _ in result["ranks"]),
    "Order of mentions, accuracy": lambda result: result["order_accuracy"],
    "Violations among mentions, %": _violations("mention_violations"),
    "Violations among types, %": _violations("type_violations"),
}


def tables(results, ontology):
    """Each measure's mean and standard deviation over the seeds, and then the counts."""
    variants, percents = _axes(results)
    header = ["", *(f"{percent}%" for percent in percents)]
    for title in MEASURES:
        rows = [[v, *(_cell(_values(results, title, v, p)) for p in percents)] for v in variants]
        yield _table(title, header, rows)

    def gains(variant, title):
        measure = MEASURES[title]
        runs = (key for key in results if key[0] == variant)
        return [measure(results[key]) - measure(results[BASELINE, *key[1:]]) for key in runs]

    titles = list(MEASURES)[:6]
    rows = [[v, *(_gain(gains(v, t)) for t in titles)] for v in variants if v != BASELINE]
    yield _table(f"Gain over {BASELINE} on the same split (splits won)", ["", *titles], rows)

    for level in "mention", "type":
        rows = []
        for variant in variants:
            runs = [r.get(f"{level}_violations") for key, r in results.items() if key[0] == variant]
            if all(runs):
                kinds = list(runs[0])
                sums = ([sum(run[kind][n] for run in runs) for n in (1, 0)] for kind in kinds)
                rows.append([variant, *("{:,} of {:,}".format(*pair) for pair in sums)])
        yield _table(f"Violated groundings among {level}s, all runs", ["", *kinds], rows)

    yield _table(
        f"Groundings on {ontology['types']} types with {ontology['links']} asserted links",
        ["Axiom", "On stated links", "With a new conclusion", "After closure"],
        [[name, *counts] for name, counts in ontology["axioms"].items()],
    )
    sizes = [size for result in results.values() for _, size in result["ranks"]]
    mrr = fmean(sum(1 / rank for rank in range(1, size + 1)) / size for size in sizes)
    lifted = [result.get("lifted", 0) for result in results.values()]
    yield (
        f"Ranking by chance gives an MRR x 100 of {100 * mrr:.1f} and Hits@10 of "
        f"{100 * fmean(10 / size for size in sizes):.1f}. A run lifted at most {max(lifted)} links."
    )


def draw(results, path):
    """A panel for each measure: the mean over the seeds, in a band from the worst to the best."""
    variants, percents = _axes(results)
    figure = Figure(figsize=(13, 6.5), layout="constrained")
    for panel, title in zip(figure.subplots(2, 4).flat, MEASURES, strict=True):
        for number, variant in enumerate(variants):
            points = {p: found for p in percents if (found := _values(results, title, variant, p))}
            low, mean, high = ([*map(f, points.values())] for f in (min, fmean, max))
            style = {"color": f"C{number}", "marker": "osD^v"[number % 5], "markersize": 4}
            panel.plot(list(points), mean, label=variant, **style)
            panel.fill_between(list(points), low, high, color=style["color"], alpha=0.12, lw=0)
        panel.set(title=title, xscale="log", xlabel="training data")
        panel.set_xticks(percents, [f"{percent}%" for percent in percents])
        panel.minorticks_off()
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(handles=figure.axes[0].lines, loc="outside lower center", ncols=5, frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "ablation"}):
        figure.savefig(path)


def _axes(results):
    return list(dict.fromkeys(key[0] for key in results)), sorted({key[1] for key in results})


def _values(results, title, variant, percent):
    found = (MEASURES[title](r) for key, r in results.items() if key[:2] == (variant, percent))
    return [value for value in found if value is not None]


def _cell(values):
    if len(values) < 2:
        return f"{values[0]:.1f}" if values else "-"
    return f"{fmean(values):.1f} ± {stdev(values):.1f}"


def _gain(gains):
    return f"{fmean(gains):+.1f} ({sum(gain > 0 for gain in gains)} of {len(gains)})"


def _table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
