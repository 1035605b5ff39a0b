"""The ablation's tables and its drawing, from results keyed by (variant, percent, seed)."""

from statistics import fmean

from matplotlib import rc_context
from matplotlib.figure import Figure
from scipy import stats

BASELINE, DEFAULT = "No ontology", "Descriptions (the default)"

F1 = {"macro": "Macro F1", "macro_labelled": "Macro F1, labelled types", "micro": "Micro F1"}
HELD_OUT = {
    "held_types": "Held-out types",
    "held_types_by_siblings": "The same by their siblings' mean",
    "held_links": "Held-out links",
}
LINKS = {
    "violated": "Violated groundings",
    "violated_share": "As % of groundings",
    "precision": "Precision",
    "order": "Order",
    "macro": "Macro F1",
    "micro": "Micro F1",
    "lifted": "Links lifted",
}


def trigger_tables(results):
    """Each variant against the baseline, and any further one against the default too."""
    variants, percents = _axes(results)

    def table(measures, rivals, baseline):
        rows = [
            [f"{percent}%", v, *(_cell(results, m, v, percent, baseline) for m in measures)]
            for percent in percents
            for v in rivals
        ]
        return _table(["Data", "Variant", *measures.values()], rows)

    yield table(F1, variants, BASELINE)
    yield table(HELD_OUT, variants, BASELINE)
    if len(variants) > 2:
        yield table(F1 | HELD_OUT, variants[1:], DEFAULT)


def link_table(results):
    variants, (percent,) = _axes(results)
    rows = [
        [title, *(_cell(results, measure, v, percent, variants[0]) for v in variants)]
        for measure, title in LINKS.items()
    ]
    return _table(["", *variants], rows)


def draw(results, path):
    """A panel for each F1: the mean over the seeds, in a band from the worst to the best."""
    variants, percents = _axes(results)
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    for panel, (measure, title) in zip(figure.subplots(1, len(F1)), F1.items(), strict=True):
        for number, variant in enumerate(variants):
            points = [_values(results, measure, variant, percent) for percent in percents]
            low, mean, high = ([*map(f, points)] for f in (min, fmean, max))
            style = {"color": f"C{number}", "marker": "os"[number % 2], "markersize": 4}
            panel.plot(percents, mean, label=variant, **style)
            panel.fill_between(percents, low, high, color=style["color"], alpha=0.12, lw=0)
        panel.set(title=title, xscale="log", xlabel="training data")
        panel.set_xticks(percents, [f"{percent}%" for percent in percents])
        panel.minorticks_off()
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(handles=figure.axes[0].lines, loc="outside lower center", ncols=2, frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "ablation"}):
        figure.savefig(path)


def _axes(results):
    return list(dict.fromkeys(key[0] for key in results)), sorted({key[1] for key in results})


def _values(results, measure, variant, percent):
    return [results[key][measure] for key in sorted(results) if key[:2] == (variant, percent)]


def _cell(results, measure, variant, percent, baseline):
    """The mean, and the gain over `baseline` with its 95% paired t interval."""
    own, other = (_values(results, measure, each, percent) for each in (variant, baseline))
    if variant == baseline or len(own) < 2:
        return f"{fmean(own):,.1f}"
    gains = [a - b for a, b in zip(own, other, strict=True)]
    margin = stats.t.ppf(0.975, len(gains) - 1) * stats.sem(gains)
    return f"{fmean(own):,.1f} ({fmean(gains):+,.1f} ± {margin:,.1f})"


def _table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
