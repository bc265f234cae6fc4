"""Incidents, their causes and suspects, and the gates of a team. All figures are invented."""
import itertools
import math
import os
import random
import re
import subprocess
import textwrap
from pathlib import Path

from support import ROOT, ProgramTest, Tmux, command_line, git, make_repo, page, program, write

FIELDS = {"name": [f"model_{letter}" for letter in "abcdefghijklmno"], "device": [f"Kit {letter}" for letter in "ABCDEFGHIJ"],
          "runtime": ["onnx", "tflite"], "precision": ["float", "w8a8"]}
JOBS = [dict(zip(FIELDS, values)) for values in itertools.product(*FIELDS.values())]


def cards(night, causes=(), version=lambda job: "2.40.0", noise=0.005):
    """A perf.yaml for each model. A cause is a scope and a factor; a factor of 0 leaves the jobs out."""
    chance, files = random.Random(night), {}
    for number, job in sorted(enumerate(JOBS), key=lambda item: (item[1]["name"], item[1]["precision"])):
        factor = math.prod(factor for scope, factor in causes
                           if (scope(job) if callable(scope) else scope.items() <= job.items()))
        lines = files.setdefault(f"zoo/{job['name']}/perf.yaml", ["precisions:"])
        head = f" {job['precision']}:\n  components:\n   net:\n    performance_metrics:"
        if head not in lines:
            lines.append(head)
            device = None
        if factor and device != job["device"]:
            lines.append(f"     {(device := job['device'])}:")
        if factor:
            lines.append(f"      {job['runtime']}: {{job_id: j{night % 10000:04}{number:04}, job_status: Passed, "
                         f"tool_versions: {{qairt: {version(job)}}}, "
                         f"inference_time_milliseconds: {(3 + number % 17) * factor * math.exp(chance.gauss(0, noise)):.3f}}}")
    return {path: "\n".join(lines) + "\n" for path, lines in files.items()}


def scope_of(incident):
    return {field: value for field, value in incident["scope"].items() if value}


class Incidents(ProgramTest):
    def found(self, *words, kind="slower"):
        return [incident for incident in self.data(*words)["incidents"] if incident["kind"] == kind]

    def sides(self, before, after):
        for side, files in (("a", before), ("b", after)):
            for path, text in files.items():
                write(f"{side}/{path}", text)
        return "a", "b"

    def test_planted_causes_are_named_and_no_others(self):
        shapes = [["name"], ["device"], ["runtime"], ["name", "runtime"], ["name", "precision"], ["device", "runtime"]]
        planted = named = right = 0
        for seed in range(40):
            chance, scopes = random.Random(seed), []
            while len(scopes) < 3:
                scope = {field: chance.choice(FIELDS[field]) for field in chance.choice(shapes)}
                # Two causes that share a value, or that split all jobs between them, have no one right answer.
                if not any(scope.items() & other.items() or list(scope) == list(other) == ["runtime"] for other in scopes):
                    scopes.append(scope)
            causes = [(scope, math.exp(chance.uniform(math.log(1.2), math.log(4)))) for scope in scopes]
            found = [scope_of(incident) for incident in
                     self.found(*self.sides(cards(2 * seed, noise=0.02), cards(2 * seed + 1, causes, noise=0.02)))]
            planted, named, right = planted + 3, named + len(found), right + sum(scope in found for scope in scopes)
        print(f"{right} of {planted} planted causes named; {named} named in all")
        self.assertGreaterEqual(right, 0.95 * max(planted, named))

    def test_a_device_is_not_blamed_for_a_model(self):
        found = self.found(*self.sides(cards(0), cards(1, [({"name": "model_c"}, 6), ({"device": "Kit B"}, 1.4)])))
        self.assertEqual([(scope_of(i), i["jobs"], i["of"], round(i["ratio"], 1)) for i in found],
                         [({"name": "model_c"}, 40, 40, 6.0), ({"device": "Kit B"}, 60, 60, 1.4)])
        self.assertIn("slower: model_c; slower: Kit B", self.text("a", "b", "--format=csv"))
        self.assertRegex(self.text("a", "b", "--format=markdown"), r"(?s)2 incidents explain all .*model_c.*<details>")

    def test_missing_jobs_are_grouped(self):
        gone = {"device": "Kit D", "runtime": "onnx"}
        self.assertEqual([scope_of(i) for i in self.found(*self.sides(cards(0), cards(1, [(gone, 0)])), kind="missing")], [gone])
        make_repo("repo", [cards(0), cards(1, [(gone, 0)]), cards(2, [(gone, 0)])])
        self.assertEqual([scope_of(i) for i in self.found("-C", "repo", "log", kind="missing")], [gone])

    def test_a_version_that_every_job_took_is_no_cause_of_one_model(self):
        incident, = self.found(*self.sides(cards(0), cards(1, [({"name": "model_c"}, 2)], lambda job: "2.45.0")))
        self.assertEqual(incident["causes"], [])

    def test_a_version_taken_at_two_commits_is_one_incident(self):
        def night(number):
            def has_it(job):
                return job["device"] < "Kit F" and number >= (3 if job["runtime"] == "onnx" else 6)
            return cards(number, [(has_it, 1.3)], lambda job: "2.45.0" if has_it(job) else "2.40.0")
        make_repo("repo", map(night, range(9)))
        incident, = self.found("-C", "repo", "log")
        self.assertEqual((scope_of(incident), incident["jobs"]), ({"version": "qairt 2.45.0"}, 300))
        self.assertRegex(incident["causes"][0]["message"], r"2\.40\.0 → 2\.45\.0; of \d+ like jobs without it, none")

    def nights(self):
        slow = [({"name": "model_c"}, 2)]
        return make_repo("repo", [cards(0), cards(1), cards(2), {"zoo/model_c/model.py": "width = 512\n"},
                                  {"tools/run.py": "pass\n"},
                                  cards(5, slow), cards(6, slow + [({"device": "Kit B"}, 3)]), cards(7, slow),
                                  cards(8, slow + [({"name": "model_e"}, 2)])], "Change {}")

    def test_suspects_and_their_patches(self):
        self.nights()
        for words in (["log"], ["HEAD~6:", "HEAD~3:"]):
            incident, = [i for i in self.found("-C", "repo", *words) if scope_of(i) == {"name": "model_c"}]
            self.assertEqual([suspect["subject"] for suspect in incident["suspects"]], ["Change 3", "Change 4"])
        with Tmux(command_line("-C", "repo", "log"), (80, 24)) as screen:
            screen.shows(r"model_c +40 of 40 +(1\.99|2\.0\d)× slower", "Kit B .*spike")
            screen.press("/", "model_c", "Enter")
            screen.shows("40 series", "1 incident explains all of the slowdowns")
            screen.press("Escape")
            screen.shows("600 series")
            screen.press("/", "model_c", "Enter", "Enter", "Tab", "Enter")
            screen.shows(r"zoo/model_c/model\.py", r"\+width = 512")

    def test_rows_differ_on_a_narrow_screen(self):
        self.sides(cards(0), cards(1, [({"name": "model_c"}, 2)]))
        with Tmux(command_line("a", "b"), (50, 24)) as screen:
            screen.shows("model_c")
            screen.press("Enter")
            rows = re.findall(r"(?m)^│.(mod.*?) +[\d.]+× slower", screen.shows("Jobs · 40", "of 40 ┘"))
        self.assertGreater(len(rows), 10)
        self.assertEqual(len(set(rows)), len(rows))

    def test_a_nightly_fails_only_on_a_confirmed_step_that_stands(self):
        self.nights()
        gate = self.data("-C", "repo", "log", "--fail-on=time=10%", status=1)["gate"]
        self.assertEqual({failure.split()[0] for failure in gate["failures"]}, {"model_c"})
        self.assertEqual({note.split(":")[0] for note in gate["notes"]}, {"a past spike", "unconfirmed"})
        for more, status in ((["--since=2026-03-06"], 1), (["--since=2026-03-08"], 0), (["--filter=name=model_e"], 0)):
            self.run_hubdiff("-C", "repo", "log", "--fail-on=time=10%", *more, status=status)
        write("repo/.hubdiff.ini", f"[accept]\n{git('-C', 'repo', 'rev-parse', '--short', 'HEAD~5').strip()}=wider on purpose\n")
        self.assertIn("wider on purpose", "".join(self.data("-C", "repo", "log", "--fail-on=time=10%")["gate"]["notes"]))
        self.run_hubdiff("-C", "repo", "HEAD~6:", "HEAD~3:", "--fail-on=time=10%")
        self.assertIn("accuracy= alone", self.trouble("-C", "repo", "log", "--fail-on=memory=5%"))

    def test_a_budget_on_two_files_says_which_it_judges(self):
        self.sides({"r.txt": page(40)}, {"r.txt": page(5, "jdemo0002")})
        self.assertIn("only the second; hubdiff list", self.text("a/r.txt", "b/r.txt", "--budget=time=10ms"))

    def test_the_settings_give_a_model_limits_of_its_own(self):
        self.sides({"r.txt": page(4)}, {"r.txt": page(5, "jdemo0002")})
        for section, limit, status in (("name:demo]\nfail-on=time=30%", 10, 0), ("name:demo]\nfail-on=time=10%", 90, 1),
                                       ("name:other]\nfail-on=time=30%", 10, 1), ("name:demo]\nbudget=time=4ms", 90, 1)):
            write(".hubdiff.ini", f"[gate {section}\n")
            self.run_hubdiff("a", "b", f"--fail-on=time={limit}%", status=status)


class Nightly(ProgramTest):
    def gate(self, cells, *words, status, limit="10%", last=()):
        """One commit a day for each cell: a time, or a heading and a time."""
        rows = [cell if isinstance(cell, tuple) else ("latency_ms", cell) for cell in cells]
        repo = make_repo(f"repo{len(os.listdir())}", [
            *({"r.csv": f"model,device,job_id,{heading}\nyolo,S24,jnight{n:03},{time}\n"}
              for n, (heading, time) in enumerate(rows)),
            *last])
        gate = self.data("-C", repo, "log", f"--fail-on=time={limit}", *words, status=status)["gate"]
        return " ".join(gate["failures"] + gate["notes"])

    def test_what_cannot_be_judged_fails(self):
        self.assertIn("has no time", self.gate(["10.0", "10.1", "", ""], status=1))
        self.assertIn("another statistic", self.gate(["10.0", "10.1", *[("p50_ms", "30.0")] * 3], status=1))
        cut = {"p.json": '{"execution_summary": {"estimated_inference_time": 1'}
        self.assertIn("p.json cannot be read", self.gate(["10.0", "10.1"], last=[cut], status=1))
        self.gate(["10.0", "10.1"], last=[cut, {"p.json": None}], status=0)

    def test_a_limit_below_the_threshold_counts(self):
        self.gate(["100.0", "100.1", "100.0", "104.0", "104.1", "104.0"], limit="1ms", status=1)

    def test_a_step_counts_when_it_is_confirmed(self):
        self.gate(["10.0", "10.1", "10.0", "20.0", "20.1"], "--since=2026-03-05", status=1)
        self.gate(["10.0", "10.1", "10.0", "20.0", "20.1", "20.0"], "--since=2026-03-05", status=0)

    def test_a_new_high_of_an_unstable_series_stands_and_so_does_a_drift(self):
        self.gate(["10.0", "13.0", "10.0", "13.0", "10.0", "10.1", "15.0", "15.1", "15.0", "15.1"], status=1)
        self.assertIn("over its best", self.gate([f"{100 * 1.08 ** (n // 3):.1f}" for n in range(15)], status=1))

    def accept(self, times, revision):
        make_repo(".", [{"a.txt": page(ms, f"jdemo000{number}")} for number, ms in enumerate(times)])
        write(".hubdiff.ini", f"[accept]\n{git('rev-parse', revision).strip()}=on purpose\n")

    def test_a_commit_that_changed_only_the_report_is_accepted_in_a_log(self):
        self.accept([2, 2, 2, 4, 4, 4], "HEAD~2")
        note, = self.data("log", "--fail-on=time=10%")["gate"]["notes"]
        self.assertIn("accepted, for on purpose", note)

    def test_an_accepted_commit_hides_no_later_slowdown(self):
        self.accept([2, 4, 4.1, 40], "HEAD~2")
        for newest in ("HEAD~2:", "HEAD~1:"):
            self.run_hubdiff("HEAD~3:", newest, "--fail-on=time=10%")
        for newest in ("HEAD:", "."):
            self.assertIn("40.0 ms", self.text("HEAD~3:", newest, "--fail-on=time=10%", status=1))

    def test_an_accepted_commit_excuses_no_earlier_slowdown(self):
        self.accept([2, 20, 21], "HEAD")
        self.run_hubdiff("HEAD~2:", "HEAD:", "--fail-on=time=10%", status=1)
        self.run_hubdiff("HEAD~1:", "HEAD:", "--fail-on=time=1%")

    def test_an_accepted_commit_covers_no_other_row_of_its_file(self):
        def rows(otter, badger):
            return {"r.csv": "model,device,job_id,latency_ms\n"
                    f"otter,S24,jotter00{otter[0]},{otter[1]}.00\nbadger,S24,jbadger0{badger[0]},{badger[1]}.00\n"}

        make_repo(".", [rows((1, 2), (1, 5)), rows((1, 2), (2, 5)), rows((2, 4), (2, 5)),
                        rows((2, 4), (3, 50)), rows((3, 4), (4, 50))])
        write(".hubdiff.ini", f"[accept]\n{git('rev-parse', 'HEAD~2').strip()}=on purpose\n")
        for words in (["log"], ["HEAD~3:", "HEAD:"]):
            failure, = self.data(*words, "--fail-on=time=10%", status=1)["gate"]["failures"]
            self.assertIn("badger", failure)

    def test_a_commit_is_accepted_for_its_own_model_alone(self):
        row = "model,device,job_id,latency_ms\nyolo,S24,jnight00{0},{0}.00\n".format
        for folder, status in (("yolo_seg", 1), ("yolo", 0)):
            make_repo(folder, [{"r.csv": row(1)}, {f"models/{folder}/model.py": ""}, {"r.csv": row(5)}], f"Widen {folder}")
            write(f"{folder}/.hubdiff.ini", f"[accept]\n{git('-C', folder, 'rev-parse', 'HEAD~').strip()}=wider\n")
            self.run_hubdiff("-C", folder, "HEAD~2:", "HEAD:", "--fail-on=time=10%", status=status)


class Recipes(ProgramTest):
    def run_script(self, number, commits):
        scripts = re.findall(r"run: \|\n((?: {10}.*\n)+)", (ROOT / "docs/gates.md").read_text())
        folder = make_repo(f"repo{len(os.listdir())}", commits)
        environment = dict(os.environ, PATH=f"{Path(program()).parent}:{os.environ['PATH']}", GITHUB_STEP_SUMMARY="summary")
        script = textwrap.dedent(scripts[number]).replace("'2 weeks'", "2026-03-01")
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=folder, env=environment,
                              capture_output=True, text=True)
        self.assertEqual(done.stdout, Path(folder, "summary").read_text())
        return done.returncode, re.findall(r"GATE \w+|demo_decoder", done.stdout)[0]

    def test_the_recipes_judge_and_report(self):
        nights = [{"reports/r.txt": page(ms, f"jdemo000{night}")} for night, ms in enumerate([4, 4, 6, 6])]
        self.assertEqual(self.run_script(0, [{"notes.py": ""}, nights[0]]), (0, "demo_decoder"))
        self.assertEqual(self.run_script(0, nights[:2]), (0, "GATE PASSED"))
        self.assertEqual(self.run_script(0, nights[:3]), (1, "GATE FAILED"))
        moved = {"reports/r.txt": None, "results/r.txt": page(6, "jdemo0009")}
        self.assertEqual(self.run_script(0, [nights[0], moved]), (1, "GATE FAILED"))
        self.assertEqual(self.run_script(1, nights[:3]), (0, "GATE PASSED"))
        self.assertEqual(self.run_script(1, nights), (1, "GATE FAILED"))
