"""The laws of reading and of gates, over generated tables. HUBDIFF_TABLES=2000 tries more of them."""
import json
import os
import random
import subprocess

import tables
from support import ProgramTest, make_repo, program, write

GATE = "--fail-on=time=10%"
COUNT = int(os.environ.get("HUBDIFF_TABLES", 60))


def facts(report):
    """What a row states, wherever it stands."""
    return json.dumps({key: value for key, value in report.items() if key != "quotes"}, sort_keys=True)


class TableTest(ProgramTest):
    def each_table(self):
        for seed in range(COUNT):
            yield seed, tables.generate(random.Random(seed))

    def put(self, folder, files):
        for path, text in files.items():
            write(f"{folder}/{path}", text)
        return folder

    def result(self, *words):
        return json.loads(subprocess.run([program(), *words, "--format=json"], capture_output=True, encoding="utf-8").stdout)

    def rows(self, folder, files):
        return sorted(map(facts, self.result("-C", self.put(folder, files), "list")["reports"]))

    def rerun(self, table, factor, edit=None):
        after = table.copy()
        index = table.rng.choice(table.newest())
        edit = edit or table.rng.choice(tables.RERUNS)
        edit(after, index, after.run(after.rows[index], factor))
        return after, edit.__name__


class Reading(TableTest):
    def test_each_row_is_one_job(self):
        for seed, table in self.each_table():
            reports = self.result("-C", self.put(f"{seed}", table.files()), "list")["reports"]
            self.assertCountEqual(
                [(one["name"], one["device"]["name"], round(one["stages"]["inference"]["time_us"])) for one in reports],
                [(row["Model"], row["Device"], round(float(row[tables.TIME]) * 1000)) for row in table.rows], seed)

    def test_a_document_that_quotes_changes_no_row_and_no_verdict(self):
        def verdicts(a, b):
            diff = self.result(a, b, GATE)
            return (diff["gate"]["passed"], len(diff["only_a"]), len(diff["only_b"]),
                    sorted((pair["verdict"], pair["time_ratio"]) for pair in diff["pairs"]))

        for seed, table in self.each_table():
            after, _ = self.rerun(table, table.rng.choice([1, 3]))
            old, new = ({"README.md": tables.readme(each)} for each in (table, after))
            self.assertEqual(self.rows(f"{seed}/a", table.files()), self.rows(f"{seed}/quoted", table.files() | old), seed)
            plain = verdicts(f"{seed}/a", self.put(f"{seed}/b", after.files()))
            for before, name, quotes in (("a", "fresh", new), ("quoted", "fresh", new), ("quoted", "stale", old),
                                         ("quoted", "b", {})):
                self.assertEqual(verdicts(f"{seed}/{before}", self.put(f"{seed}/{name}", after.files() | quotes)), plain,
                                 (seed, before, name))

    def test_another_row_or_order_of_columns_changes_no_job(self):
        for seed, table in self.each_table():
            rows = self.rows(f"{seed}/a", table.files())
            longer, _ = self.rerun(table, 2, tables.append)
            self.assertLess(set(rows), set(self.rows(f"{seed}/b", longer.files())), seed)
            tables.shuffle_columns(table)
            self.assertEqual(self.rows(f"{seed}/c", table.files()), rows, seed)

    def test_every_id_is_a_row_or_a_message(self):
        for seed, table in self.each_table():
            index = table.rng.randrange(len(table.rows))
            for text in tables.damaged(table, index) if tables.JOB in table.columns and table.form != "log" else ():
                listed = self.result("list", write(f"{seed}/{table.path}", text).parent)
                lacking = {row[tables.JOB] for row in table.rows} - {report["job_id"] for report in listed["reports"]}
                self.assertLessEqual(len(lacking), len(listed["problems"]), (seed, text))


class Gates(TableTest):
    def gate(self, folder, commits, *words):
        versions = [each if isinstance(each, dict) else each.files() for each in commits]
        make_repo(folder, [dict.fromkeys(before) | files for before, files in zip([{}, *versions], versions)])
        return self.result("-C", folder, *(words or ("HEAD~:", "HEAD:")), GATE)["gate"]

    def edited(self, table, factor):
        after, name = self.rerun(table, factor)
        harmless = table.rng.choice(tables.HARMLESS)
        harmless(after)
        return after, (table.form, name, harmless.__name__, table.columns)

    def test_a_slowdown_never_passes(self):
        passed = []
        for seed, table in self.each_table():
            after, how = self.edited(table, table.rng.choice([1.5, 3]))
            if self.gate(f"{seed}", [table, after])["passed"]:
                passed.append((seed, how))
        self.assertEqual(passed, [])

    def test_an_unchanged_rerun_never_fails(self):
        failed = []
        for seed, table in self.each_table():
            after, how = self.edited(table, 1)
            failed += [(seed, how, failure) for failure in self.gate(f"{seed}", [table, after])["failures"]]
        self.assertEqual(failed, [])

    def test_a_time_that_becomes_unreadable_never_passes(self):
        for seed, table in self.each_table():
            index = table.rng.choice(table.newest())
            slower = table.copy()
            slower.rows[index] = slower.run(slower.rows[index], 3)
            text = table.rng.choice(list(tables.damaged(slower, index)))
            self.assertFalse(self.gate(f"{seed}", [table, {table.path: text}])["passed"], (seed, text))

    def test_a_log_fails_once_a_second_job_confirms_a_slowdown(self):
        passed = []
        for seed, table in self.each_table():
            edit = table.rng.choice([edit for edit in tables.RERUNS if edit not in (tables.in_another_file, tables.mistype_year)])
            after, name = self.rerun(table, 3, edit)
            slow, = (row for row in after.rows if row not in table.rows)
            again = after.copy()
            again.rows.append(again.run(slow, 1.001))
            if self.gate(f"{seed}", [table, after, again], "log")["passed"]:
                passed.append((seed, table.form, name, table.columns))
        self.assertEqual(passed, [])
