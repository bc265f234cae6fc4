"""The command line: what each command prints, and how it ends."""
import csv
import io
import re
import subprocess

from support import AFTER, BEFORE, SAMPLES, ProgramTest, page, program, write


class Commands(ProgramTest):
    def test_two_paths_are_a_diff_with_the_verdict_first(self):
        text = self.text(BEFORE, AFTER)
        self.assertEqual(text, self.text("diff", BEFORE, AFTER))
        self.assertRegex(text, r"\A 1.55× SLOWER   4.10 ms → 6.35 ms\n.*12 layers left the NPU for the CPU")

    def test_json_lists_each_changed_input_and_text_folds_them(self):
        pages = SAMPLES / "real/whisper_float.txt", SAMPLES / "real/whisper_quantized.txt"
        pair, = self.data(*pages)["pairs"]
        self.assertEqual(sum(change["section"] == "inputs" for change in pair["changes"]), 49)
        self.assertEqual(len(re.findall(r"_cache_.*\{0\.\.11\}.*×12", self.text(*pages))), 4)

    def test_show_reads_back_the_same(self):
        first = self.data("show", SAMPLES)["reports"]
        second = self.data("show", write("saved.json", self.text("show", SAMPLES, "--format=json")))["reports"]
        for report in first + second:
            del report["source"]["path"], report["sources"], report["origins"]
        self.assertGreater(len(first), 20)
        self.assertCountEqual(first, second)

    def test_a_failed_entry_without_an_id_reads_back(self):
        write("a.json", '[{"estimated_inference_time": 3}, {"name": "net", "profile": {}}]')
        write("saved.json", self.text("show", "a.json", "--filter=status:failed", "--format=json"))
        self.assertEqual([report["name"] for report in self.data("show", "saved.json")["reports"]], ["net"])

    def test_standard_input_is_a_path(self):
        self.assertEqual(self.data(BEFORE, "-", input=page(8.2))["pairs"][0]["time_ratio"], 2)

    def test_threshold_moves_the_verdict(self):
        write("b.txt", page(4.22))
        self.assertEqual(self.data(BEFORE, "b.txt")["pairs"][0]["verdict"], "same")
        self.assertEqual(self.data(BEFORE, "b.txt", "--threshold", "2")["pairs"][0]["verdict"], "slower")

    def test_sort_and_filter(self):
        reports = self.data("list", SAMPLES, "--filter", "segmenter S24", "--sort", "-time")["reports"]
        self.assertEqual([report["job_id"] for report in reports], ["jdemo0011", "jdemo0012", "jdemo0015", "jdemo0016"])

    def test_sort_by_any_figure(self):
        rows = (("a", 30, ""), ("b", 10, 71), ("c", 20, 75))
        write("r.csv", "Model,Device,Latency (ms),Peak (MB),Top-1\n" + "".join(
            f"{name},Samsung Galaxy S24,5,{peak},{score}\n" for name, peak, score in rows))
        for key, names in (("-accuracy", "cba"), ("accuracy", "bca"), ("memory", "bca"), ("-memory", "acb")):
            reports = self.data("list", "r.csv", "--sort", key)["reports"]
            self.assertEqual([report["name"] for report in reports], list(names), key)

    def test_a_fraction_and_a_percentage_are_one_scale(self):
        header, job = "Model,Device,Precision,Latency (ms),Top-1\n", "a,Samsung Galaxy S24,{},5,{}\n"
        for low, high in (("69", "0.761"), ("69%", "0.761"), ("0.69", "76.1")):
            write("r.csv", header + job.format("w8a8", low) + job.format("float", high))
            self.assertRegex(self.text("compare", "r.csv"), rf"Top-1 .*{high} ★")
            self.assertIn(f"* {high}", self.text("list", "r.csv", "--by", "precision", "--metric", "accuracy"))
            self.assertEqual(self.data("list", "r.csv", "--sort", "-accuracy")["reports"][0]["precision"], "float")
        sides = [write(f"{score}.csv", header + job.format("float", score)) for score in ("0.761", "76.1")]
        self.assertNotIn("Top-1", self.text(*sides))

    def test_saved_jobs_still_know_which_way_accuracy_gets_better(self):
        write("r.csv", "Model,Device,Latency (ms),Top-1,WER\na,S24,5,70,3\nb,S24,5,71,4\n")
        write("saved.json", self.text("show", "r.csv", "--format=json"))
        self.assertRegex(self.text("compare", "saved.json"), r"Top-1 +70 +71 ★\n +WER +3 ★ +4")

    def test_a_failed_job_is_never_the_best(self):
        write("r.csv", "Model,Device,Status,Latency (ms),Median (ms),Peak (MB),Top-1\n" + "".join(
            f"{name},Samsung Galaxy S24,{status},{n},{n}.5,{n}0,{80 - n}\n"
            for name, status, n in (("a", "passed", 5), ("b", "failed", 1), ("c", "passed", 3))))
        starred = [line for line in self.text("compare", "r.csv").splitlines() if "★" in line]
        self.assertEqual([line.index("★") == len(line) - 1 for line in starred], [True] * 4)
        self.assertEqual([report["name"] for report in self.data("list", "r.csv", "--sort", "time")["reports"]], list("cab"))

    def test_a_filter_on_a_figure_brings_back_no_replaced_job(self):
        write("r.csv", "Model,Device,Date,Latency (ms)\notter,S24,2026-01-01,10\nlynx,S24,2026-01-01,11\n"
                       "wren,S24,2026-01-01,11.5\notter,S24,2026-02-01,15\n")
        self.assertIn("otter", self.text("list", "r.csv", "--filter=time<12ms"))
        for command in (["compare"], ["list", "--by=device"], ["list", "--budget=time=20ms"]):
            text = self.text(*command, "r.csv", "--filter=time<12ms")
            self.assertEqual(("lynx" in text, "otter" in text), (True, False), text)

    def test_by_gives_ratios_to_the_best(self):
        text = self.text("list", SAMPLES / "invented/demo_segmenter", "--by", "runtime,precision")
        row, = (line for line in text.splitlines() if "S24" in line)
        self.assertEqual(sorted(re.findall(r"[\d.]+(?:×| ms)", row)),
                         ["1.14×", "2.22×", "2.53×", "3.25 ms", "3.69 ms", "7.22 ms", "8.20 ms"])

    def test_width_bounds_every_line(self):
        for words in ([BEFORE, AFTER], ["list", SAMPLES], [SAMPLES / "real", SAMPLES]):
            for width in (40, 80):
                self.assertLessEqual(max(map(len, self.text(*words, "--width", width).splitlines())), width)

    def test_colour_and_ascii(self):
        self.assertNotIn("\x1b", self.text(BEFORE, AFTER))
        self.assertIn("\x1b[", self.text(BEFORE, AFTER, "--color", "always"))
        self.assertTrue(self.text("show", SAMPLES, "--ascii").isascii())
        self.assertTrue(self.text(BEFORE, AFTER, env={"LC_ALL": "C"}).isascii())

    def test_a_theme_loads_by_name_from_the_config_folder(self):
        write("config/hubdiff/themes/mine.json", '{"roles": {"verdict_bad": "201"}}')
        environment = {"XDG_CONFIG_HOME": f"{self.folder}/config", "HUBDIFF_THEME": "mine", "TERM": "xterm-256color"}
        self.assertIn("38;5;201m", self.text(BEFORE, AFTER, "--color=always", env=environment))

    def test_mistakes_are_named(self):
        for words, message in ((["lsit"], "list"), (["--treshold=2"], "--threshold"), (["list", BEFORE, "--sort=size"], "device"),
                               (["--theme=pink", BEFORE], "colour-blind"), (["diff", BEFORE], "two"),
                               (["list", "--fail-on=time=1%", BEFORE], "does not apply"), (["list"], "no report")):
            self.assertIn(message, self.trouble(*words))

    def test_csv_has_plain_numbers_and_no_formulas(self):
        write("a.txt", page(name='=SUM(1,"2")'))
        row, = csv.DictReader(io.StringIO(self.text("list", "--format=csv")))
        self.assertEqual((row["name"], row["time_us"]), ('\'=SUM(1,"2")', "4100"))

    def test_markdown_links_jobs_and_keeps_names_as_text(self):
        write("a.txt", page(name="<img src=x>|[a](b)"))
        text = self.text("a.txt", AFTER, "--format=markdown")
        self.assertIn("SLOWER", text.splitlines()[0])
        self.assertIn("(https://workbench.aihub.qualcomm.com/jobs/jdemo0002/)", text)
        self.assertNotRegex(text, r"(?<!\\)(<img|\[a\])")

    def test_markdown_fits_a_comment_and_says_what_it_left_out(self):
        for side, time in (("a", 100), ("b", 200)):
            write(f"{side}.jsonl", "".join(f'{{"name": "net_{n}", "estimated_inference_time": {time}}}\n' for n in range(5000)))
        text = self.text("a.jsonl", "b.jsonl", "--format=markdown", "--all", "--fail-on=time=1%", status=1)
        self.assertLessEqual(len(text), 65536)
        self.assertIn("left out", text)

    def test_a_full_disk_is_trouble(self):
        with open("/dev/full", "wb") as full:
            done = subprocess.run([program(), "list", SAMPLES], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"No space", done.stderr)

    def test_a_closed_pipe_is_quiet(self):
        with subprocess.Popen([program(), "show", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            process.stdout.close()
            process.stdin.write(BEFORE.read_bytes())
            process.stdin.close()
            self.assertEqual(process.stderr.read(), b"")

    def test_a_model_is_not_called_removed_while_a_file_is_broken(self):
        for side in "ab":
            write(f"{side}/kept.txt", page())
        write("a/other.json", '{"name": "other", "estimated_inference_time": 1}')
        self.assertIn("removed model", self.text("a", "b"))
        write("b/other.json", '{"name": "other", "estimated_inference_time": ')
        self.assertNotIn("removed model", self.text("a", "b"))

    def test_jobs_passed_over_for_a_nearer_one_are_not_new(self):
        write("a.txt", page(name="demo_segmenter_w8a8"))
        rows = csv.DictReader(io.StringIO(self.text("a.txt", SAMPLES / "invented/demo_segmenter", "--format=csv")))
        self.assertEqual([row["verdict"] for row in rows].count("unpaired"), 7)

    def test_reach_counts_devices_not_jobs(self):
        for side, slow in (("a", 100), ("b", 200)):
            for path, device, time in (("x", "Phone", slow), ("y", "Phone", slow), ("z", "Car", 100)):
                write(f"{side}/{path}.json", f'{{"name": "net", "device": "{device}", "estimated_inference_time": {time}}}')
        self.assertIn("1 of 2 devices", self.text("a", "b", "--width=200"))
