"""Accuracy, totals, tables and filters on figures. All figures are invented."""
from support import ProgramTest, Tmux, command_line, make_repo, write

NUMERICS = """metrics:
- {metric_name: Word Error Rate, metric_unit: '%%', partial_torch_metric: 5.0, device_metric: {Kit A: {
    float: {onnx: {partial_metric: 5.1}}, w8a8: {onnx: {partial_metric: %s}}}}}
- {metric_name: Vibes, partial_torch_metric: 1.0, device_metric: {Kit A: {float: {onnx: {partial_metric: %s}}}}}
"""
TIMES = {"float": {"Encoder": {"onnx": 40, "tflite": 44}, "Decoder": {"onnx": 4, "tflite": 5}},
         "w8a8": {"Encoder": {"onnx": 90, "tflite": 95}, "Decoder": {"onnx": 1}}}


def card(times=None):
    text = "precisions:\n"
    for precision, components in (times or TIMES).items():
        text += f" {precision}:\n  components:\n"
        for component, runtimes in components.items():
            rows = ", ".join(f"{runtime}: {{inference_time_milliseconds: {ms}, job_status: Passed}}"
                             for runtime, ms in runtimes.items())
            text += f"   {component}:\n    performance_metrics:\n     Kit B: {{{rows}}}\n"
    return text


def model(folder, wer=9.0, vibes=1.0, times=None):
    return {f"{folder}/talk/perf.yaml": card(times), f"{folder}/talk/numerics.yaml": NUMERICS % (wer, vibes)}


class Choosing(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save(model("a"))

    def save(self, files):
        for path, text in files.items():
            write(path, text)

    def milliseconds(self, *words):
        return {(r["precision"], r["runtime"], r["component"]): (r["stages"].get("inference", {}).get("time_us") or 0) / 1000
                for r in self.data("list", "a", *words)["reports"]}

    def test_accuracy_stays_with_its_precision_and_runtime(self):
        for path in ("a", "a/talk/perf.yaml"):
            found = {(r["precision"], r["runtime"]): [(m["value"], m["device"]) for m in r["accuracy"]]
                     for r in self.data("list", path)["reports"]}
            self.assertEqual(found, {("float", "onnx"): [(5.1, "Kit A"), (1, "Kit A")], ("w8a8", "onnx"): [(9, "Kit A")],
                                     ("float", "tflite"): [], ("w8a8", "tflite"): []})
        self.assertRegex(self.text("list", "a", "--by=precision"), r"(?s)measured on Kit A.*\* 1\.00 ms · ~9\.0%")
        self.assertRegex(self.text("list", "a", "--by=precision", "--metric=accuracy"), r"\* ~5\.1% +~9\.0%")
        self.assertRegex(self.text("show", "a"), r"Word Error Rate.*5\.1%.*Kit A")

    def test_a_gate_knows_which_way_is_worse(self):
        for wer, vibes, status in ((9.1, 1, 0), (4, 1, 0), (9.5, 1, 1), (9, 1.1, 1), (9, 0.9, 1)):
            with self.subTest(wer=wer, vibes=vibes):
                repo = make_repo(f"repo{wer}{vibes}", [model("zoo"), model("zoo", wer, vibes)])
                self.run_hubdiff("-C", repo, "HEAD~:", "HEAD:", "--fail-on=accuracy=2%", status=status)
        write("b/talk/perf.yaml", card())
        self.assertIn("B has no accuracy", self.text("a", "b", "--fail-on=accuracy=2%", status=1))
        self.assertIn("cannot judge", self.text("b", "b", "--fail-on=accuracy=2%", status=1))

    def test_totals(self):
        self.assertEqual(self.milliseconds("--total=decoder=50"),
                         {("float", "onnx", "total"): 240, ("float", "tflite", "total"): 294,
                          ("w8a8", "onnx", "total"): 140, ("w8a8", "tflite", "total"): 0})
        self.assertRegex(self.text("list", "a", "--total=all"), r"w8a8 .*tflite +part missing")
        self.run_hubdiff("list", "a", "--total=all", "--filter=float", "--budget=time=50ms")
        self.run_hubdiff("list", "a", "--total=all", "--filter=w8a8", "--budget=time=1s", status=1)
        self.assertIn('no model has a component "vocoder"', self.trouble("list", "a", "--total=vocoder=2"))

    def test_a_lost_part_is_no_gain(self):
        self.save(model("b", times={"float": {"Decoder": {"onnx": 4}}}))
        self.assertEqual([pair["verdict"] for pair in self.data("a", "b", "--total=all")["pairs"]], ["unknown"])

    def tables(self, heading, before, after):
        for side, rows in (("x", before), ("y", after)):
            write(f"{side}/r.csv", f"model,device,job_id,{heading}\n" +
                  "".join(f"talk,S24,j{side}00000{n:02},{row}\n" for n, row in enumerate(rows)))
        return "x", "y"

    def test_a_total_hides_no_slowdown(self):
        sides = self.tables("component,precision,latency_ms", *([f"encoder,w8a8,{ms}", "decoder,float,2"] for ms in (30, 300)))
        self.assertIn("cannot judge", self.text(*sides, "--total=all", "--fail-on=time=10%", status=1))
        sides = self.tables("component,latency_ms", *([f"encoder,{ms}", "decoder,2"] for ms in (20.0, 60.0)))
        self.assertIn("120 ms → 160 ms", self.text(*sides, "--total=decoder=50", "--fail-on=time=10%", status=1))

    def test_a_total_keeps_what_its_parts_agree_on(self):
        sides = self.tables("component,latency_ms,peak_mb,wer", *[["encoder,20.0,30,5.5", "decoder,2.00,10,5.5"]] * 2)
        self.run_hubdiff(*sides, "--total=all", "--fail-on=accuracy=2%,peak=20%")
        self.assertEqual(len(self.data("list", "x", "--total=all", "--filter=memory>35MB accuracy<6")["reports"]), 1)

    def test_a_loss_of_accuracy_shows_whatever_its_scale(self):
        sides = self.tables("precision,latency_ms,top1", ["float,5.0,0.80", "w8a8,2.0,"], ["float,5.0,70%", "w8a8,2.0,"])
        self.assertRegex(self.text(*sides), r"(?s)1 less accurate.*0\.8 → 70\.0%")
        self.run_hubdiff(*sides, "--fail-on=accuracy=2%", status=1)
        self.run_hubdiff(*sides, "--fail-on=accuracy=20%")

    def test_the_index_has_its_own_accuracy(self):
        make_repo("repo", [model("zoo")])
        self.save(model("repo/zoo", wer=20))
        self.run_hubdiff("-C", "repo", ":zoo", "zoo", "--fail-on=accuracy=2%", status=1)

    def test_filters(self):
        for query, times in {"time<5ms": [1, 4], "time<=5ms !w8a8": [4, 5], "accuracy>6": [1, 90], "time>0.05s": [90, 95],
                             "decoder runtime=qnn|tflite": [5], "!runtime=onnx|qnn !time>50ms": [5, 44]}.items():
            self.assertEqual(sorted(self.milliseconds("--filter", query).values()), times, query)
        for query in ("time<5", "memory>=200"):
            self.assertIn("needs a unit", self.trouble("list", "a", "--filter", query))

    def test_a_filter_takes_fractions_and_percentages_for_one_scale(self):
        write("t.csv", "model,device,latency_ms,top1,psnr\nelk,S24,1,0.72,\nfox,S24,2,69%,\nowl,S24,3,0.5%,\nbat,S24,4,,0.9\n")
        for query, names in {"accuracy>71": ["elk"], "accuracy>=72%": ["elk"], "accuracy>0.71": ["bat", "elk"],
                             "accuracy<1%": ["bat", "owl"]}.items():
            self.assertEqual(sorted(r["name"] for r in self.data("list", "t.csv", "--filter", query)["reports"]), names, query)

    def test_a_sign_in_a_name_is_still_text(self):
        write("t.csv", "model,device,latency_ms\nelk|fox,S24,1\nelk,S24,2\n!owl,S24,3\n")
        for query in ("elk|fox", "!owl"):
            self.assertEqual([r["name"] for r in self.data("list", "t.csv", "--filter", query)["reports"]], [query])

    def test_a_table_too_wide_is_refused(self):
        write("t.csv", "model,device,latency_ms\n" + "".join(f"net_{n}x,S24,{n + 1}\n" for n in range(501)))
        self.assertIn("501 columns", self.trouble("list", "t.csv", "--by=name"))

    def test_the_table_and_the_plot(self):
        with Tmux(command_line("a", "--by=runtime,precision"), (80, 24)) as screen:
            screen.shows(r"Decoder .*\* 1\.00 ms")
            screen.press("T")
            screen.shows(r"\* 44\.0 ms")
            screen.press("p")
            screen.shows(r"A +float +onnx +44\.0 ms +5\.1% +unbeaten", r"c +w8a8 +onnx +91\.0 ms +9\.0% ")
            screen.press("Space", "j", "j", "d")
            screen.shows(r"2\.07× SLOWER", r"Word Error Rate.*5\.1%.*9\.0%")
