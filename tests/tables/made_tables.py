"""Seeded tables of many kinds, and the habits in which people save them."""

import csv
import io

import numpy as np
import pandas as pd

NAMES = ["Ada", "Bo", "Chen", "Dara", "Émile", "Femi", "Gus", "Hana", "Ivo", "Jun"]
NAMES += ["Kai", "Lena", "Max", "Noor", "Otto", "Pia", "Quin", "Rui", "Sam", "Tove"]
SUMMARIES = {
    "sum": ["Total", "Yhteensä", "Toplam", "Σ", ""],
    "mean": ["Avg.", "Class average", "Keskiarvo", "Průměr", "平均"],
    "std": ["SD", "Écart-type", "Hajonta"],
    "sem": ["SEM", "Fehler"],
    "var": ["Variance", "Rozptyl"],
    "count": ["n", "Anzahl"],
    "median": ["Mediaani", "Med."],
}


def plain_table(rng, rows=None):
    """A table with no summary: counts, ratings, measurements, ids and groups, sorted or not."""
    n = rows or int(rng.choice([4, 5, 6, 8, 10, 15, 20, 30, 60, 150]))
    numbers = [
        lambda: rng.integers(1, 6, n),
        lambda: rng.integers(0, 2, n),
        lambda: rng.integers(0, 11, n),
        lambda: rng.poisson(rng.choice([0.5, 3, 20]), n),
        lambda: rng.integers(20, 100, n),
        lambda: rng.normal(50, 10, n).round(1),
        lambda: rng.normal(0, 1, n).round(2),
        lambda: rng.lognormal(5, 1.5, n).round(),
    ]
    columns = {f"v{k}": numbers[rng.integers(8)]() for k in range(rng.integers(2, 6))}
    labels = {
        "id": np.arange(n) + 1,
        "code": [f"P{k + 1}" for k in range(n)],
        "name": [NAMES[k % 20] + " B" * (k // 20) for k in rng.permutation(n)],
        "group": rng.choice(["North", "South", "East", "Far West"], n, p=[0.4, 0.3, 0.2, 0.1]),
    }
    table = pd.DataFrame({k: v for k, v in labels.items() if rng.random() < 0.35} | columns)
    if rng.random() < 0.3:
        table.loc[rng.integers(n), rng.choice(table.columns)] = None
    if rng.random() < 0.4:
        table = table.sort_values(rng.choice(table.columns), ascending=rng.random() < 0.5)
    return table.reset_index(drop=True)


def measured_table(rng, rows):
    """A table whose every column says what it is, so that any habit can be undone."""
    return pd.DataFrame(
        {
            "name": [NAMES[k % 20] + "-x" * (k // 20 % 3) for k in range(rows)],
            "group": np.sort(rng.choice(["Nord", "Süd", "Far West"], rows)),
            "day": pd.Timestamp(2001, 1, 1) + pd.to_timedelta(rng.integers(0, 8000, rows), "D"),
            "mass": rng.normal(50, 20, rows).round(2),
            "income": rng.integers(500, 90_000, rows).astype(float),
            "score": np.where(rng.random(rows) < 0.1, np.nan, rng.integers(0, 100, rows)),
        }
    )


def saved_with_habits(table, rng):
    """The table as bytes, in a random mix of habits."""

    def pick(*options):
        return options[rng.integers(len(options))]

    sep, decimal = pick(",", ";", "\t", "|", " "), pick(".", ",")
    thousands = pick("", "", ".,".replace(decimal, ""), "\xa0", "'")
    gap, unit = pick("", "NA", "n/a", ".", ":", "?") or "NA" * (sep == " "), pick("", "", " kg")
    dates = pick("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%Y")

    def cell(name, value):
        if isinstance(value, pd.Timestamp):
            return value.strftime(dates)
        if isinstance(value, str):
            return value
        if np.isnan(value):
            return gap
        text = f"{value:,.2f}" if name == "mass" or value % 1 else f"{value:,.0f}"
        text = text.translate({44: thousands, 46: decimal})
        return text + unit * (name == "mass")

    def summary(part, statistic, label):
        values = part[["mass", "income", "score"]].agg(statistic)
        blank = "NA" * (sep == " ")
        return [label or blank, blank, blank, *(cell(*item) for item in values.items())]

    rows, subtotal = [list(table.columns)], pick(None, None, None, "Total", "Ergebnis", "yht.")
    if rng.random() < 0.2:
        rows.append(["(text)", "(text)", "(date)", "(kg)", "(euro)", "(points)"])
    for group, part in table.groupby("group"):
        rows += [[cell(*item) for item in row.items()] for _, row in part.iterrows()]
        if subtotal:
            rows.append(summary(part, "sum", f"{group} {subtotal}"))
    for statistic in rng.choice(list(SUMMARIES), pick(0, 0, 1, 3), replace=False):
        rows.append(summary(table, statistic, pick(*SUMMARIES[statistic])))
    text, quoting = io.StringIO(), pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    closing = [""] * (sep in ",;\t" and rng.random() < 0.2)
    writer = csv.writer(text, delimiter=sep, quoting=quoting, lineterminator=pick("\n", "\r\n"))
    writer.writerows(
        [[c.replace("\xa0", " ") if sep == " " else c for c in row] + closing for row in rows]
    )
    title = pick("", "", "Field notes\n\n", "Survey of spring, second visit\nKept by the class\n\n")
    whole = title + text.getvalue() + pick("", "", "\nSource: our own notes\n")
    return whole.encode(pick("utf-8", "utf-8-sig", "utf-16"))
