"""True reasons: suspects, causes that fit the change, and accuracy through a history. All figures are invented."""
import csv
import json
import re

from support import ProgramTest, git, make_repo, page, write

MODELS = [f"net{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]


def results(night, slow=(), accuracy=lambda model: "76.1", models=MODELS):
    """A file of results for each model."""
    return {f"zoo/{model}/results.csv": "model,device,job_id,latency_ms,top1_accuracy\n" + "".join(
        f"{model},Kit {kit},j{night:03}{model}{kit.lower()},{15.0 if model in slow else 5.0},{accuracy(model)}\n"
        for kit in "ABC") for model in models}


def without_ids(text):
    """Then only the devices show that the figures are AI Hub's."""
    for kit, device in zip("ABC", ("S23", "S24", "S25")):
        text = text.replace(f"Kit {kit}", f"Samsung Galaxy {device}")
    return re.sub(r"job_id,|j\d{3}\w+,", "", text)


class Suspects(ProgramTest):
    def setUp(self):
        super().setUp()
        generated = {f"zoo/{model}/manifest.py": "run = 4\n" for model in MODELS}
        make_repo(".", [{"zoo/netc/model.py": "width = 128\n"}, results(1), {"zoo/netc/model.py": "width = 512\n"},
                        {"tools.py": "retries = 2\n"}, results(4, ["netc", "netd"]) | generated,
                        {"zoo/netc/model.py": "width = 512  # wider\n", "zoo/netd/model.py": "width = 64\n"}], "Change {}")

    def test_they_lie_between_the_jobs_whatever_is_named(self):
        for words in (["log"], ["HEAD~2:", "HEAD~1:"], ["HEAD~4:", "HEAD:"], ["HEAD~2:", "."]):
            found = {incident["scope"]["name"]: [suspect["subject"] for suspect in incident["suspects"]]
                     for incident in self.data(*words)["incidents"]}
            self.assertEqual(found, {"netc": ["Change 2", "Change 3", "Change 4"],
                                     "netd": ["Change 3", "Change 2", "Change 4"]}, words)

    def test_only_a_commit_about_the_model_is_the_reason(self):
        text = self.run_hubdiff("HEAD~2:", "HEAD:").stdout
        self.assertRegex(text, r'netc .* slower +model.py changed: "Change 2"')
        self.assertRegex(text, r"(?m)netd +3 of 3 +3.00× slower *$")

    def test_the_reason_says_how_many_rivals_it_has(self):
        for path, text in results(6, ["netc", "netd"]).items():
            write(path, text)
        self.assertIn('"Change 5" or 1 more', self.run_hubdiff("HEAD~4:", ".").stdout)

    def test_jobs_are_followed_through_a_move_with_or_without_ids(self):
        for repo in ("with", "without"):
            old, new = ({path: text if repo == "with" else without_ids(text)
                         for path, text in files.items()} for files in (results(0), results(3, ["netc"])))
            moved = dict.fromkeys(old) | {f"src/{path}": text for path, text in old.items()}
            make_repo(repo, [old, {"netc.py": "x = 1\n"}, moved, {f"src/{path}": text for path, text in new.items()},
                             {"netc.py": "x = 2\n"}], "Change {}")
            incident, = self.data("-C", repo, "HEAD~2:", "HEAD:")["incidents"]
            self.assertEqual([suspect["subject"] for suspect in incident["suspects"]], ["Change 1"], repo)

    def test_jobs_of_another_repository_have_none_in_this_one(self):
        for name, files in (("a", results(1)), ("b", results(2, ["netc"]))):
            make_repo(name, [files, *({"notes.py": f"x = {n}\n"} for n in range(3 if name == "a" else 0))])
        self.assertEqual([incident["suspects"] for incident in self.data("a", "b")["incidents"]], [[]])


class Causes(ProgramTest):
    def kinds(self, *sides):
        paths = []
        for name, (stem, *more) in zip("ab", sides):
            layers = [("/stem/Conv", "Conv", stem, "NPU"), *((f"/body.{n}/Conv", "Conv", 100, "NPU") for n in range(10)), *more]
            paths.append(write(f"{name}.json", json.dumps({
                "execution_summary": {"estimated_inference_time": sum(layer[2] for layer in layers)},
                "execution_detail": [dict(zip(("name", "type", "execution_time", "compute_unit"), layer)) for layer in layers]})))
        return [cause["kind"] for cause in self.data(*paths)["pairs"][0]["causes"] if cause["kind"] != "graph"]

    def test_what_is_small_or_pulls_the_other_way_is_none(self):
        for layer in (("/in/Quantize", "QUANTIZE", 100, "NPU"), ("/out/TopK", "TopK", 100, "CPU")):
            self.assertEqual(self.kinds([4000], [1000, layer]), ["layers"])
            self.assertEqual(self.kinds([1000], [4000, layer]), ["layers"])

    def test_a_slower_mode_explains_only_a_slower_job(self):
        for ms, kinds in ((8.0, ["setting"]), (2.0, [])):
            saving = write("b.txt", page(ms, "jdemo0002").replace("kHtpBurst", "kHtpPowerSaver"))
            causes = self.data(write("a.txt", page()), saving)["pairs"][0]["causes"]
            self.assertEqual([cause["kind"] for cause in causes], kinds)

    def test_a_quantize_at_the_edge_is_no_fallback_for_a_gate(self):
        for layer, status in ((("/out/Dequantize", "DEQUANTIZE", 1, "CPU"), 0), (("/out/TopK", "TopK", 1, "CPU"), 1)):
            self.kinds([1000], [1000, layer])
            self.data("a.json", "b.json", "--fail-on=fallback", status=status)
            self.data("a.json", "b.json", "--fail-on=cpu", status=1)

    def test_the_largest_share_comes_first(self):
        self.assertEqual(self.kinds([1000], [4000, ("/out/TopK", "TopK", 900, "CPU")]), ["layers", "placement"])
        self.assertEqual(self.kinds([1000], [1100, ("/out/TopK", "TopK", 900, "CPU")]), ["placement", "layers"])

    def test_layers_that_left_the_npu_made_no_job_faster(self):
        jobs = [(9.0, 0), (9.0, 0), (4.0, 3)]
        make_repo(".", [{"a.txt": page(ms, f"jdemo000{n}", cpu=cpu)} for n, (ms, cpu) in enumerate(jobs)])
        for changed in (self.data("HEAD~:", "HEAD:")["pairs"][0], self.data("log")["series"][0]["events"][0]):
            self.assertNotIn("placement", [cause["kind"] for cause in changed["causes"]])


class Accuracy(ProgramTest):
    def history(self, *figures, models=("netc",)):
        make_repo(".", [results(night, accuracy=lambda model: figure if model == "netc" else "76.1", models=models)
                        for night, figure in enumerate(figures)])

    def gate(self, *words, status):
        gate = self.data("log", "--fail-on=accuracy=2%", "--filter=device:A", *words, status=status)["gate"]
        return " ".join(gate["failures"] + gate["notes"])

    def test_a_fall_is_an_incident_at_its_commit(self):
        self.history("80.0", "80.0", "20.0", "80.0", "40.0", "40.0", models=MODELS)
        for words, commit in ((["HEAD~2:", "HEAD:"], None), (["log"], git("rev-parse", "HEAD~").strip())):
            incident, = self.data(*words)["incidents"]
            self.assertEqual([incident[key] for key in ("kind", "jobs", "accuracy_loss", "commit")],
                             ["less_accurate", 3, 0.5, commit])
            self.assertRegex(self.run_hubdiff(*words).stdout, r"netc +3 of 3 +50% less accurate .*80.0 → 40.0")

    def test_a_fall_no_longer_stands_once_the_metric_is_another(self):
        make_repo(".", [{"r.csv": f"model,device,job_id,latency_ms,{metric}\notter,Samsung Galaxy S24,jdemo000{n},2,{top}\n"}
                        for n, (metric, top) in enumerate((("top1", 80), ("top1", 8), ("psnr", 30)))])
        self.assertNotIn("less accurate", self.run_hubdiff("log").stdout)

    def test_each_point_has_its_figure(self):
        self.history("80.0", "40.0")
        self.assertEqual([point["accuracy"][0]["value"] for point in self.data("log")["series"][0]["points"]], [80, 40])
        rows = csv.DictReader(self.run_hubdiff("log", "--format=csv").stdout.splitlines())
        self.assertEqual([row["accuracy"] for row in rows], ["80", "40"] * 3)
        self.assertIn("3 less accurate", self.run_hubdiff("log").stdout)

    def test_a_confirmed_fall_fails_until_it_is_accepted_or_old(self):
        self.history("76.1", "76.1", "0.0", "0.0", "0.0")
        self.assertIn("76.1 → 0.0", self.gate(status=1))
        self.gate("--since=2026-03-03", status=1)
        self.gate("--since=2026-03-05", status=0)
        write(".hubdiff.ini", f"[accept]\n{git('rev-parse', 'HEAD~2').strip()}=on purpose\n")
        self.assertIn("on purpose", self.gate(status=0))

    def test_a_dip_and_an_unconfirmed_fall_pass_with_a_note(self):
        self.history("76.1", "31.2", "76.1", "31.2")
        self.assertRegex(self.gate(status=0), "(?=.*a past dip)(?=.*unconfirmed)")

    def test_small_losses_add_up(self):
        self.history("80.0", "79.0", "78.0", "77.0", "76.0")
        self.assertIn("80.0 → 76.0 (−5%) over several jobs", self.gate(status=1))

    def test_a_rewritten_figure_is_judged(self):
        make_repo(".", [results(0), results(1), results(1, accuracy=lambda model: "31.2")])
        self.assertIn("in a rewritten row", self.gate(status=1))

    def test_a_figure_that_the_newest_job_lacks_cannot_be_judged(self):
        self.history("76.1", "76.1", "")
        self.assertIn("the newest job has no", self.gate(status=1))

    def test_a_history_without_any_cannot_be_judged(self):
        self.history("", "")
        self.assertIn("no job of this history has one", self.gate(status=1))
