"""The picture of the whole-process results."""

from __future__ import annotations

from pathlib import Path

COLOURS = {"irdlvm": "#1f77b4", "mlir-opt": "#a0a0a0"}


def draw(results: dict[str, dict[str, dict[str, float]]], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 1.4 + 0.55 * len(results)), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    measures = (("seconds", "CPU time (s)", "%.2f"), ("megabytes", "Peak memory (MB)", "%.0f"))
    for axes, (measure, label, style) in zip(panels, measures, strict=True):
        for shift, (tool, colour) in zip((-0.2, 0.2), COLOURS.items(), strict=True):
            rows = {i: row[tool] for i, row in enumerate(results.values()) if tool in row}
            places, sizes = [i + shift for i in rows], [row[measure] for row in rows.values()]
            axes.bar_label(
                axes.barh(places, sizes, 0.38, color=colour, label=tool), fmt=style, padding=3
            )
        axes.set_xlabel(label)
        axes.margins(x=0.12)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(results)), [name.replace("$", r"\$") for name in results])
    panels[0].invert_yaxis()
    panels[0].legend(frameon=False)
    figure.suptitle(title)
    figure.savefig(path, dpi=110)
