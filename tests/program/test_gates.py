"""--fail-on and --budget."""
import json
import re

from support import AFTER, BEFORE, SAMPLES, ProgramTest, git, make_repo, page, write

PERF = SAMPLES / "invented/demo_segmenter/perf.yaml"


class Gates(ProgramTest):
    def passes(self, *words):
        self.assertEqual(self.data(*words)["gate"]["failures"], [])

    def failure(self, *words):
        failure, = self.data(*words, status=1)["gate"]["failures"]
        return failure

    def test_a_failure_names_the_job_the_amount_and_the_cause(self):
        self.assertRegex(self.failure(BEFORE, AFTER, "--fail-on=time=10%"),
                         r"demo_decoder.*4.10 ms → 6.35 ms \(\+55%\).*12 layers left the NPU")

    def test_each_rule_on_both_sides_of_its_limit(self):
        for option, loose, tight in (("--fail-on", "time=55%", "time=54%"), ("--fail-on", "time=2.25ms", "time=2.2ms"),
                                     ("--fail-on", "load=2%", "load=1.5%"), ("--fail-on", "missing", "fallback"),
                                     ("--budget", "time=6.35ms", "time=6.3ms"), ("--budget", "load=3.2s", "load=3s"),
                                     ("--budget", "memory=74MB", "memory=73MB")):
            self.passes(BEFORE, AFTER, option, loose)
            self.assertIn(tight, self.failure(BEFORE, AFTER, option, tight))

    def test_a_corrected_row_keeps_its_place(self):
        for has_ids in (True, False):
            def log(*times):
                return {"r.csv": "model,device,latency_ms,job_id\n" + "".join(
                    f"otter,Samsung Galaxy S24,{time},{f'jdemo000{n}' * has_ids}\n" for n, time in enumerate(times))}
            times = ["8.00", "8.10", "5.02", "5.03"]
            repo = make_repo(f"r{has_ids}", [*(log(*times[:n]) for n in range(1, 5)), log("8.00", "8.01", *times[2:]),
                                             log("8.00", "8.01", *times[2:], "8.02")])
            self.passes("-C", repo, "HEAD~2:", "HEAD~1:", "--fail-on=time=10%")
            self.passes("-C", repo, "list", "HEAD~1:", "--budget=time=6ms")
            self.assertIn("5.03 ms → 8.02 ms", self.failure("-C", repo, "HEAD~1:", "HEAD:", "--fail-on=time=10%"))
            self.assertIn("5.03 ms → 8.02 ms", self.text("-C", repo, "log", "--fail-on=time=10%"))

    def test_a_branch_that_merged_main_is_still_judged(self):
        def job(n, ms):
            return json.dumps({"model": "otter", "device": "Samsung Galaxy S24", "job_id": f"jdemo000{n}", "latency_ms": ms})
        make_repo(".", [{"1.json": job(1, 5.0)}, {"3.json": job(3, 5.01)}])
        git("checkout", "-qb", "branch", "main~")
        write("2.json", job(2, 8.0))
        git("add", ".")
        git("commit", "-qm", "Run again")
        git("merge", "-q", "--no-edit", "main")
        self.assertIn("+60%", self.failure("main:", "HEAD:", "--fail-on=time=10%"))

    def test_memory_grows_only_when_ranges_part(self):
        self.passes(BEFORE, AFTER, "--fail-on=memory=1%")
        write("b.txt", page().replace("0 ‑ 71", "90 ‑ 99").replace("0‑71", "90‑99"))
        self.assertIn("+39%", self.failure(BEFORE, "b.txt", "--fail-on=memory=20%"))

    def test_rounding_excuses_only_a_figure_that_rounds_to_the_other(self):
        log = SAMPLES / "invented/export.log"
        self.passes(log, write("b.log", log.read_text().replace("1.4", "1.44")), "--fail-on=time=2%")
        write("b.log", log.read_text().replace("1.4", "1.5"))
        self.assertIn("may be only rounding", self.failure(log, "b.log", "--fail-on=time=5%"))

    def test_only_the_missing_rule_minds_a_missing_job(self):
        write("a/one.txt", page())
        write("a/two.txt", page(name="other"))
        write("b/one.txt", page())
        self.passes("a", "b", "--fail-on=time=1%")
        self.assertRegex(self.failure("a", "b", "--fail-on=missing"), "other.*missing from B")

    def test_a_gate_that_cannot_judge_fails(self):
        write("failed.txt", page().replace("Results Ready", "Failed"))
        for other, rule, reason in (("failed.txt", "time=10%", "failed"),
                                    (SAMPLES / "real/whisper_float.txt", "time=10%", "cannot be right"),
                                    (SAMPLES / "invented/export.log", "load=10%", "cannot judge")):
            self.assertIn(reason, self.failure(BEFORE, other, "--fail-on", rule))

    def test_a_broken_file_or_no_pair_fails(self):
        write("a/one.txt", page())
        write("b/two.txt", page(job="jdemo0002", name="other"))
        self.assertIn("nothing to compare", self.failure("a", "b", "--fail-on=time=10%"))
        write("b/cut.json", '{"execution_summary": {"estimated_inference_time": 1')
        self.assertIn("cut.json cannot be read", self.failure("list", "b", "--budget=time=1s"))

    def test_a_mistyped_rule_is_trouble(self):
        for rule in ("tiem=10%", "time", "time=10", "time=-1%", "memory=1ms", "fallback=1", ""):
            self.assertIn("--fail-on", self.trouble(BEFORE, AFTER, "--fail-on", rule))

    def test_a_rerun_is_judged_against_the_job_that_it_follows(self):
        block = (SAMPLES / "invented/export.log").read_text()
        slower = block.replace("1.4", "2.8").replace("jdemo0005", "jdemo0006")
        write("a/run.log", block)
        write("b/run.log", block + slower)
        for sides in (("a", "b"), ("a/run.log", "b/run.log")):
            self.assertIn("1.4 ms → 2.8 ms", self.failure(*sides, "--fail-on=time=10%"))
        for side, runs in (("c", (2, 4)), ("d", (2, 4, 8))):
            for ms in runs:
                write(f"{side}/2026-03-0{ms}.txt", page(ms, f"jdemo000{ms}"))
        self.assertIn("4.00 ms → 8.00 ms", self.failure("c", "d", "--fail-on=time=10%"))

    def test_a_rerun_finds_the_newest_job_however_jobs_are_kept(self):
        def log(name, *runs):
            return write(name, "".join(f'{{"name": "net", "job_id": "jdemo00{ms}", "inference_ms": {ms}}}\n' for ms in runs))

        for a, b in (((30, 10), (10, 20)), ((10, 30), (20, 10, 30)), ((10,), (20, 10))):
            self.assertIn("10.0 ms → 20.0 ms", self.failure(log("a.log", *a), log("b.log", *b), "--fail-on=time=10%"))
        for path, ms in (("a/2026-01-01", 30), ("a/2026-01-02", 10), ("b/2026-01-02", 10), ("b/2026-01-03", 20)):
            log(f"{path}.json", ms)
        for a in ("a", "a/2026-01-02.json"):
            self.assertIn("10.0 ms → 20.0 ms", self.failure(a, "b", "--fail-on=time=10%"))

    def test_a_new_job_like_a_kept_one_is_judged_as_its_rerun(self):
        for side, runs in (("a", (1, 9)), ("b", (1, 9, 20)), ("c", (1, 9, 9.1))):
            for number, ms in enumerate(runs, 8):
                write(f"{side}/run{number}.txt", page(ms, f"jdemo{number:04}"))
        self.assertRegex(self.failure("a", "b", "--fail-on=time=10%"), "run10.txt.*9.00 ms → 20.0 ms")
        self.passes("a", "c", "--fail-on=time=10%")
        write("c/other.txt", page(50, "jdemo0050", device="Other"))
        self.passes("a", "c", "--fail-on=time=10%")

    def test_a_rerun_without_an_id_may_repeat_an_old_figure(self):
        for name, runs in (("a.jsonl", (2, 1)), ("b.jsonl", (2, 1, 2))):
            write(name, "".join(f'{{"name": "net", "estimated_inference_time": {ms}000}}\n' for ms in runs))
        self.assertIn("1.00 ms → 2.00 ms", self.failure("a.jsonl", "b.jsonl", "--fail-on=time=10%"))

    def test_an_old_failure_is_over_once_it_is_rerun(self):
        rows = [f'{{"name": "net", "job_id": "jdemo000{number}", {result}}}\n' for number, result in
                enumerate(['"inference_ms": 1', '"status": "FAILED"', '"inference_ms": 1', '"inference_ms": 1'])]
        logs = [write(f"{count}/a.jsonl", "".join(rows[:count])).parent for count in range(1, 5)]
        for before in logs[:2]:
            self.assertIn("failed", self.failure(before, logs[1], "--fail-on=time=10%"))
        self.passes(logs[2], logs[3], "--fail-on=time=10%")

    def test_an_old_failure_stands_while_nothing_shows_a_later_job(self):
        for side in "ab":
            write(f"{side}/net_jdemo0001_results.json", '{"estimated_inference_time": 1000}')
            write(f"{side}/net_jdemo0002_results.json", "{}")
        self.assertIn("the job in B failed", self.failure("a", "b", "--fail-on=time=10%"))

    def tables(self, before, after):
        header = "| Model | Latency | Job |\n|---|---|---|\n| heron | 3.0 ms | jdemo0009 |\n"
        return [write(f"{side}/t.md", f"{header}| {row} |\n").parent for side, row in (("a", before), ("b", after))]

    def test_an_unchanged_failure_is_only_noted_beside_jobs_that_are_judged(self):
        sides = self.tables("otter | failed | jdemo0001", "otter | failed | jdemo0001")
        note, = self.data(*sides, "--fail-on=time=10%")["gate"]["notes"]
        self.assertRegex(note, "unchanged since A: otter.*failed")
        self.assertIn("failed", self.failure(*sides, "--budget=time=9ms"))
        sides = self.tables("otter | failed | jdemo0001", "otter | failed | jdemo0002")
        self.assertIn("failed", self.failure(*sides, "--fail-on=time=10%"))

    def test_a_reworded_name_hides_no_slowdown(self):
        old = "otter (old) | 7.00 ms | jdemo0001"
        for name in ("otter (shipped)", "otter_final"):
            self.assertIn("7.00 ms → 14.0 ms",
                          self.failure(*self.tables(old, f"{name} | 14.0 ms | jdemo0002"), "--fail-on=time=10%"))
        for new in ("otter (shipped) | 7.40 ms | jdemo0002", "stoat | 14.0 ms | jdemo0002",
                    "otter_large | 30 ms | jdemo0003 |\n| otter | 7.00 ms | jdemo0002"):
            self.passes(*self.tables(old, new), "--fail-on=time=10%")

    def test_a_reworded_description_hides_no_slowdown(self):
        for side, row in (("a", "text encoder | 7.00 ms | jdemo0001"), ("b", "prompt tower | 14.0 ms | jdemo0002")):
            write(f"{side}/t.md", "| Model | Component | Latency | Job |\n|-|-|-|-|\n"
                  f"| otter | {row} |\n| otter | decoder | 3.0 ms | jdemo0009 |\n")
        self.assertRegex(self.failure("a", "b", "--fail-on=time=10%"), "could be the rerun of otter.*text encoder")

    def test_each_reworded_row_is_held_against_the_nearest_that_went(self):
        def sides(*tables):
            for side, times in zip("ab", tables):
                rows = (f"otter,{name},{ms:.1f},jdemo00{side}{number}\n" for number, (name, ms) in enumerate(times.items()))
                write(f"{side}/r.csv", "model,component,latency_ms,job\nheron,all,1.0,jdemo0009\n" + "".join(rows))
            return "a", "b"

        old = {"decoder": 20, "encoder": 3}
        self.assertIn("3.0 ms → 9.0 ms", self.failure(*sides(old, {"encoder (shipped)": 9}), "--fail-on=time=10%"))
        self.assertIn("3.0 ms → 9.0 ms", self.failure(*sides(old, {"head": 20, "tower": 9}), "--fail-on=time=10%"))

    def test_a_small_memory_is_no_bound(self):
        for side, cell in (("a", "0 - 0.4"), ("b", "5 - 6")):
            write(f"{side}/t.md", f"|Model|Latency|Peak memory|Job|\n|-|-|-|-|\n|otter|1 ms|{cell} MB|jdemo000{side}|\n")
        self.assertIn("15.0×", self.failure("a", "b", "--fail-on=peak=1000%"))

    def test_a_new_statistic_hides_no_step(self):
        for median, status in ((7.0, 1), (5.4, 0)):
            make_repo(f"r{status}", [{"r.csv": f"model,device,{keys}\notter,S24,{times}\n"} for keys, times in (
                ("median_ms", "5.01"), ("median_ms", "5.02"),
                ("min_ms,median_ms", f"4.90,{median}"), ("min_ms,median_ms", f"4.91,{median}2"))])
            self.run_hubdiff("-C", f"r{status}", "log", "--fail-on=time=10%", status=status)

    def test_a_bound_is_compared_as_it_is_written(self):
        make_repo(".", [{"t.md": f"| Model | Latency | Job |\n|-|-|-|\n| otter | {ms} ms | jdemo000{number} |\n"}
                        for number, ms in enumerate(("<0.1", "<0.1", "0.4", "0.4", "0.4"))])
        for command in (("HEAD~3:", "HEAD:"), ("log",)):
            self.assertIn("(4.00×)", self.failure(*command, "--fail-on=time=299%"))
            self.passes(*command, "--fail-on=time=300%")
            self.assertRegex(self.text(*command), "4.00×")

    def test_every_time_rule_compares_a_bound_as_it_is_written(self):
        for name, ms in (("a.md", "<0.1"), ("b.md", "0.4")):
            write(name, f"| Model | Median | p95 | Job |\n|-|-|-|-|\n| otter | {ms} ms | {ms} ms | jdemo000{name[0]} |\n")
        for rule in ("median", "p95"):
            self.assertIn("(4.00×)", self.failure("a.md", "b.md", f"--fail-on={rule}=299%"))
            self.passes("a.md", "b.md", f"--fail-on={rule}=300%")

    def test_an_impossible_layer_count_cannot_be_judged(self):
        write("b.txt", page().replace("\n412", "\n412\nCPU\n4294967296"))
        self.assertIn("cannot judge", self.failure(BEFORE, "b.txt", "--fail-on=fallback"))

    def test_files_named_by_job_pair_within_their_folder(self):
        for side, times in (("a", {"phone": 100}), ("b", {"car": 900, "phone": 100})):
            for folder, time in times.items():
                write(f"{side}/{folder}/net_j{side}{time:07}_results.json", f'{{"estimated_inference_time": {time}}}')
        self.passes("a", "b", "--fail-on=time=10%")

    def test_perf_files_pair_whatever_their_folders_are_called(self):
        for side in ("old", "new"):
            write(f"{side}/perf.yaml", PERF.read_text().replace("jdemo", f"j{side}0"))
        self.passes("old", "new", "--fail-on=missing")

    def test_a_job_of_another_model_is_no_baseline(self):
        write("a.json", '{"name": "zebra_w8a8", "device": "Samsung Galaxy S24", "runtime": "tflite",'
                        ' "estimated_inference_time": 1}')
        self.assertIn("another name", self.failure(PERF, "a.json", "--fail-on=time=10%"))
        self.passes(PERF, "a.json", "--fail-on=time=10%", "--filter=job:jdemo0015")

    def test_no_kind_of_damage_passes_for_another_file(self):
        for name, content in (("cut.jsonl", '{"job_id": "jdemo0001", "inference_ms": 2}\n{"job_id": "jde'),
                              ("printed.json", 'Done.\n{"estimated_inference_time": 3'),
                              ("profile.json", "version https://git-lfs.github.com/spec/v1\n"),
                              ("nul.log", "\0\nEstimated inference time (ms) : 1.4\n"),
                              ("link.txt", None)):
            folder = write(f"with_{name}/good.txt", page()).parent
            if content:
                write(folder / name, content)
            else:
                (folder / name).symlink_to("nowhere")
            self.assertRegex(self.failure("list", folder, "--budget=time=1s"), f"/{name}.* cannot")


HEAD = "model,device,recipe,latency_ms\n"
OTTER = "otter,Samsung Galaxy S24,base,5.00\n"


class Arrivals(ProgramTest):
    def gate(self, rows, *words, status):
        write("a/runs.csv", HEAD + OTTER)
        write("b/runs.csv", HEAD + OTTER + rows)
        return self.data("a", "b", "--fail-on=time=10%", *words, status=status)["gate"]

    def test_a_new_model_passes_unless_a_rule_minds(self):
        heron = "heron,Samsung Galaxy S24,base,9.00\n"
        self.assertEqual(self.gate(heron, status=0)["arrivals"]["new"], 1)
        self.assertIn("heron", self.gate(heron, "--fail-on=new", status=1)["failures"][0])

    def test_a_slower_row_with_another_field_needs_a_setting(self):
        row = "otter,Samsung Galaxy S24,wide,9.00\n"
        self.assertIn("key=recipe", self.gate(row, status=1)["failures"][0])
        write(".hubdiff.ini", "[read runs.csv]\nkey=recipe\n")
        self.assertEqual(self.gate(row, status=0)["arrivals"]["new"], 1)
        write(".hubdiff.ini", "[read runs.csv]\nnote=recipe\n")
        self.assertIn("+80%", self.gate(row, status=1)["failures"][0])

    def test_a_row_without_an_id_is_accepted_by_its_address(self):
        row = "otter,Samsung Galaxy S24,base,9.00\n"
        self.assertIn("runs.csv:3", self.gate(row, status=1)["failures"][0])
        write(".hubdiff.ini", "[accept]\nb/runs.csv:3=a larger input\n")
        self.assertIn("a larger input", self.gate(row, status=0)["notes"][0])

    def test_a_row_that_cannot_be_read_is_named(self):
        gate = self.gate("otter,Samsung Galaxy S24,base,9,00\n", status=1)
        self.assertEqual(gate["arrivals"]["unread"], 1)
        self.assertRegex(gate["failures"][0], r"runs\.csv.*3")

    def edit(self, name, before, after, rule="time=10%", *, status):
        write(f"a/{name}", before)
        write(f"b/{name}", after)
        return self.data("a", "b", "--fail-on", rule, status=status)["gate"]["failures"]

    def test_a_heading_that_names_a_run_is_no_new_model(self):
        def section(heading, ms):
            return f"## {heading}\n\n| Device | Latency (ms) |\n|-|-|\n| Samsung Galaxy S24 | {ms} |\n\n"
        before = "# Otter\n\n" + section("March results", 2.01)
        for heading in ("April results", "Rerun with QAIRT 2.40", "Pruned"):
            self.assertIn("+50%", self.edit("README.md", before, before + section(heading, 3.02), status=1)[0])
        self.edit("README.md", before, before + section("HeronNet", 3.02), status=0)
        self.edit("README.md", section("Otter", 2.01), section("Otter", 2.01) + section("Heron", 3.02), status=0)

    def test_a_row_that_is_split_by_precision_is_still_judged(self):
        before = "model,device,latency_ms\notter,Samsung Galaxy S24,2.0\n"
        after = "model,device,precision,latency_ms\notter,Samsung Galaxy S24,fp16,{}\notter,Samsung Galaxy S24,int8,1.0\n"
        self.edit("r.csv", before, after.format(2.0), status=0)
        self.assertIn("2.00×", self.edit("r.csv", before, after.format(4.0), status=1)[0])

    def test_a_row_that_slows_to_another_variants_time_is_no_quote(self):
        for side in "ab":
            write(f"{side}/r.csv", "model,precision,device,latency_ms,job_id\notter,int8,Samsung Galaxy S24,1.572,jdemo0001\n"
                                   "otter,fp16,Samsung Galaxy S24,2.869,jdemo0002\n")
        table = ("| Model | Precision | Device | Latency (ms) |\n|-|-|-|-|\n"
                 "| otter | int8 | Samsung Galaxy S24 | {} |\n| otter | fp16 | Samsung Galaxy S24 | 2.9 |\n")
        self.assertIn("int8", self.edit("README.md", table.format(1.6), table.format(2.9), status=1)[0])

    def test_a_row_that_slows_to_another_models_time_is_no_quote(self):
        for side in "ab":
            write(f"{side}/r.csv", "model,device,latency_ms,job_id\notter,S24,10.0,jdemo0001\nlynx,S24,15.0,jdemo0002\n")
        for name, status in (("otter", 1), ("lynx", 0), ("Our best", 0)):
            write("b/NEW.md", f"| Model | Device | Latency (ms) |\n|-|-|-|\n| {name} | S24 | 15.0 |\n")
            self.data("a", "b", "--fail-on=time=10%,new", status=status)

    def test_another_spelling_of_a_device_hides_no_slowdown(self):
        for device in ("Samsung S24", "Samsung Galaxy S24 5G", "Samsung Galaxy S24 / Android 14"):
            self.assertIn("+80%", self.gate(f"otter,{device},base,9.00\n", status=1)["failures"][0])
            self.gate(f"otter,{device},base,5.00\n", status=0)
        for device in ("Samsung Galaxy S24 Ultra", "Samsung S24+", "Samsung Galaxy S24 (CPU)"):
            self.gate(f"otter,{device},base,9.00\n", status=0)

    def test_advice_can_be_pasted_whatever_the_file_is_called(self):
        name, after = "r[v2]#{1}.csv", HEAD + OTTER + "otter,Samsung Galaxy S24,wide,9.00\n"
        failure, = self.edit(name, HEAD + OTTER, after, status=1)
        write(".hubdiff.ini", re.search(r"\[read .*key=recipe", failure)[0])
        self.edit(name, HEAD + OTTER, after, status=0)

    def test_a_filter_on_a_figure_hides_no_unordered_job_from_a_budget(self):
        for name, model, ms in (("here", "otter", 4), ("there", "otter", 9), ("other", "lynx", 4)):
            write(f"{name}.csv", f"model,device,latency_ms,top1\n{model},S24,{ms},75\n")
        self.assertIn("otter", self.data("list", "--filter=accuracy>70", "--budget=time=5ms", status=1)["gate"]["failures"][0])

    def test_a_peak_that_grows_does_not_pass_a_rule_for_ranges(self):
        table = "model,device,latency_ms,peak_mb\notter,Samsung Galaxy S24,2.0,{}\n"
        self.assertIn("use peak=", self.edit("r.csv", table.format(338), table.format(938), "memory=20%", status=1)[0])

    def test_a_log_fails_on_a_drift(self):
        make_repo(".", [{"job.txt": page(4 * 1.04 ** day, f"jdemo000{day}")} for day in range(8)])
        self.assertIn("drift", self.data("log", "--fail-on=time=10%", status=1)["gate"]["failures"][0])

    def test_a_row_that_two_tables_have_may_slow_to_its_neighbours_time(self):
        def tables(ms):
            return "".join(f"| Model | Precision | Device | {time} |\n|-|-|-|-|\n| otter | fp16 | S24 | 0.707 ms |\n"
                           f"| otter | int8 | S24 | {ms} ms |\n\n" for time in ("Latency", "Inference"))
        self.assertIn("2.28×", self.edit("README.md", tables("0.310"), tables("0.707"), status=1)[0])

    def test_a_dated_copy_of_a_file_is_another_run(self):
        table = "| Model | Device | Latency (ms) |\n|-|-|-|\n| otter | S24 | 6.1 |\n| lynx | S24 | 9.4 |\n| heron | S24 | {} |\n"
        for ms, status in ((6.9, 1), (2.3, 0)):
            write("b/results_2026-01-10.md", table.format(ms))
            self.edit("results.md", table.format(2.3), table.format(2.3), status=status)

    def test_a_mark_of_a_rerun_makes_no_new_job(self):
        head = "model,component,device,latency_ms\notter.onnx,encoder,S24,2.0\n"
        for row in ("otter.onnx (rerun),encoder,S24", "otter.onnx,encoder (rerun 2),S24", "otter.onnx,encoder,S24 (again)",
                    "otter.onnx,encoder_retry,S24"):
            self.assertIn("3.00×", self.edit("r.csv", head, f"{head}{row},6.0\n", status=1)[0], row)
            self.edit("r.csv", head, f"{head}{row},2.0\n", status=0)

    def test_a_file_with_a_version_may_be_a_second_try(self):
        for model, status in (({}, 1), ({"model": "otter_v2"}, 0)):
            write("b/otter_v2.json", json.dumps({"device": "S24", "latency_ms": 6, **model}))
            job = json.dumps({"device": "S24", "latency_ms": 2})
            write("a/lynx.json", job)
            write("b/lynx.json", job)
            self.edit("otter.json", job, job, status=status)

    def test_a_version_of_a_file_is_of_the_same_model(self):
        write("otter_profile_v2.json", json.dumps({"device": "S24", "latency_ms": 6}))
        self.assertEqual(self.data("list")["reports"][0]["name"], "otter")

    def test_old_trouble_does_not_fail_a_harmless_edit(self):
        rows = ("model,device,status,latency_ms", "otter,S24,ok,2.0", "heron,S24,running,", "lynx,S24,ok,6-7")
        self.edit("r.csv", "\n".join(rows) + "\n", "".join(f"{row},notes\n" for row in rows), status=0)

    def test_a_key_keeps_the_name_that_its_column_gave(self):
        write(".hubdiff.ini", "[read r.csv]\nkey=piece\n")
        write("r.csv", "piece,device,latency_ms\nOtterNet,S24,2.0\n")
        self.assertEqual(self.data("list", "r.csv")["reports"][0]["name"], "OtterNet")

    def test_a_log_names_a_broken_line_and_takes_its_address(self):
        rows = "model,device,latency_ms\nlynx,S24,6-7\notter,S24,2.0\n"
        make_repo(".", [{"r.csv": rows}, {"r.csv": rows + "otter,S24,2.01\n"}])
        self.assertIn("r.csv:2: cannot judge", self.data("log", "--fail-on=time=10%", status=1)["gate"]["failures"][0])
        write(".hubdiff.ini", "[accept]\nr.csv:2=a range\n")
        self.data("log", "--fail-on=time=10%")
