"""Generates tables of invented jobs in the forms that people keep, and their everyday edits."""
import csv
import io
import json
from dataclasses import dataclass, field, replace

MODELS = ["heron", "otter", "badger", "stoat", "lynx"]
DEVICES = ["Samsung Galaxy S24", "Samsung Galaxy S23", "Snapdragon X Elite CRD"]
TIME, JOB = "Latency (ms)", "Profile job"
LABELS = ["Notes", "Author", "Branch", "Commit", "Ticket"]
WORDS = ["alpha", "bravo", "cedar", "dune", "ember", "fjord", "grove", "haze"]


def as_csv(columns, rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *([row.get(key, "") for key in columns] for row in rows)])
    return text.getvalue()


def as_markdown(columns, rows):
    lines = [columns, ["---"] * len(columns), *([str(row.get(key, "")) for key in columns] for row in rows)]
    return "# Results\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def as_json(columns, rows):
    def value(key, text):
        return float(text) if key == TIME and text.replace(".", "").isdigit() else text
    return json.dumps([{key: value(key, row[key]) for key in columns if key in row} for row in rows], indent=1)


def as_log(columns, rows):
    return "".join("".join(f"{key}: {row[key]}\n" for key in columns if key in row) + "\n" for row in rows)


FORMS = {"csv": as_csv, "md": as_markdown, "json": as_json, "log": as_log}


@dataclass
class Table:
    rng: object
    form: str
    columns: list
    rows: list = field(default_factory=list)
    stem: str = "results/runs"
    day: int = 1
    digits: int = 3
    others: dict = field(default_factory=dict)

    @property
    def path(self):
        return f"{self.stem}.{self.form}"

    def text(self):
        return FORMS[self.form](self.columns, self.rows)

    def files(self):
        return {self.path: self.text(), **self.others}

    def copy(self):
        return replace(self, columns=list(self.columns), rows=[dict(row) for row in self.rows], others=dict(self.others))

    def run(self, like, factor=1):
        """Another run of a job, with new labels."""
        self.day += 1
        fresh = {TIME: f"{float(like[TIME]) * factor:.{self.digits}f}", JOB: f"j{self.rng.randrange(10**8):08}",
                 "Date": f"2026-{1 + self.day // 28:02}-{1 + self.day % 28:02}"}
        fresh |= {label: f"{self.rng.choice(WORDS)}{self.day}" for label in LABELS}
        return like | {key: text for key, text in fresh.items() if key in self.columns}

    def newest(self):
        """The index of the newest row of each variant."""
        keys = [key for key in self.columns if key in ("Model", "Device", "Precision", "Recipe")]
        return list({tuple(row[key] for key in keys): index for index, row in enumerate(self.rows)}.values())


def generate(rng):
    form = rng.choice(list(FORMS))
    optional = ["Precision", "Recipe", "Date", *rng.sample(LABELS, 2), *([] if form == "log" else [JOB])]
    columns = ["Model", "Device", TIME, *([JOB] if form == "log" else []), *(key for key in optional if rng.random() < 0.5)]
    rng.shuffle(columns)
    table = Table(rng, form, columns, digits=rng.choice([2, 3]))
    variants = [{"Model": model, "Device": device, "Precision": precision, "Recipe": recipe}
                for model in rng.sample(MODELS, rng.randint(2, 3)) for device in rng.sample(DEVICES, rng.randint(1, 2))
                for precision in ["float", "w8a8"][:rng.randint(1, 1 + ("Precision" in columns))]
                for recipe in ["small", "large"][:rng.randint(1, 1 + ("Recipe" in columns))]]
    # A column that hubdiff does not know may tell variants apart, so under it each variant runs once.
    for _ in range(1 if "Ticket" in columns else rng.randint(1, 2)):
        for variant in variants:
            first = {key: text for key, text in variant.items() if key in columns}
            table.rows.append(table.run(first | {TIME: rng.uniform(11, 99)}))
    return table


def readme(table):
    """A document that repeats the newest times, rounded, and under other names."""
    rows = [{"Net": f"our {row['Model']}", "Device": row["Device"], TIME: f"{float(row[TIME]):.2f}"}
            for row in map(table.rows.__getitem__, table.newest())]
    return as_markdown(["Net", "Device", TIME], rows)


# Each of these writes a rerun of the row at `index`.

def append(table, index, row):
    table.rows.append(row)


def overwrite(table, index, row):
    table.rows[index] = row


def rewording(key, reword, write=overwrite):
    def edit(table, index, row):
        write(table, index, row | {key: reword(row[key])} if key in row else row)
    edit.__name__ = f"{write.__name__} with another {key}"
    return edit


def swap_letters(text):
    return text[0] + text[2] + text[1] + text[3:] if text[1] != text[2] else text[:2] + text[3:]


def mistype_year(table, index, row):
    table.rows.append(row | {"Date": row["Date"].replace("2026", "2025")} if "Date" in row else row)


def in_another_file(table, index, row):
    table.others[f"results/more.{table.form}"] = FORMS[table.form](table.columns, [row])


RERUNS = [append, append, overwrite, overwrite, mistype_year, in_another_file,
          rewording("Model", "{}_v2".format), rewording("Model", swap_letters), rewording("Model", swap_letters, append),
          rewording("Model", "{}_retry".format, append), rewording("Model", "{}_final".format, append),
          rewording("Precision", {"float": "FP16", "w8a8": "INT8"}.get),
          rewording("Device", lambda name: name.replace("Galaxy", "Galxy")),
          rewording("Device", lambda name: name.replace("Galaxy", "Galxy"), append),
          rewording("Device", lambda name: name.removeprefix("Samsung "), append)]


# These change no result.

def shuffle_columns(table):
    table.rng.shuffle(table.columns)


def add_column(table):
    table.columns.insert(table.rng.randrange(len(table.columns)), "Reviewer")
    for number, row in enumerate(table.rows):
        row["Reviewer"] = f"{table.rng.choice(WORDS)}{number}"


def move_file(table):
    table.stem = "measured/runs"


def add_model(table):
    table.rows.append(table.run(table.rows[0] | {"Model": "walrus"}, 5))


def add_prose(table):
    table.others["NOTES.md"] = "# Notes\n\nWe aim for 33 ms on a Samsung Galaxy S24.\n"


HARMLESS = [lambda table: None, shuffle_columns, add_column, move_file, add_model, add_prose]


def damaged(table, index):
    """The table's text in each of the ways in which one row may become unreadable."""
    for cell in ("n/a", "", "see log", "30-40"):
        lost = table.copy()
        lost.rows[index][TIME] = cell
        yield lost.text()
    if table.form in ("csv", "md"):
        mark, lines = {"csv": ",", "md": " | "}[table.form], table.text().splitlines(keepends=True)
        line = len(lines) - len(table.rows) + index
        for text in (lines[line].replace(mark, f"{mark}x{mark}", 1), lines[line].replace(mark, " ", 1)):
            yield "".join([*lines[:line], text, *lines[line + 1:]])
    if table.form == "md":
        yield "".join([*lines[:line], *lines[line + 1:], "\n", lines[line]])
