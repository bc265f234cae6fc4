"""Results as people keep them: tables, summaries, logs and settings. All figures are invented."""
import gzip
import json
import os
import re

from support import ROOT, SAMPLES, ProgramTest, git, make_repo, page, write

CASES = ROOT / "tests/fuzz/cases"
S25 = "Samsung Galaxy S25"
BUDGET = "--budget=time=1s"


def time_of(report):
    return report["stages"].get("inference", {}).get("time_us")


def grid(*rows):
    header, *rest = (f"| {row} |\n" for row in rows)
    return header + "|---" * header.count(" | ") + "|---|\n" + "".join(rest) + "\n"


def link(number, text=None):
    return f"[{text or f'jdemo000{number}'}](https://app.aihub.qualcomm.com/jobs/jdemo000{number}/)"


class Reading(ProgramTest):
    def reports(self, path):
        return self.data("show", path)["reports"]

    def jobs(self, path, *keys):
        return [(*(report[key] for key in keys), time_of(report)) for report in self.reports(path)]

    def summary(self, **members):
        report, = self.reports(write("a.json", json.dumps({"job_id": "jdemo0001", **members})))
        return report

    def table(self, *rows):
        return write("t.md", grid(*rows))

    def notes(self, path):
        return " ".join(problem["message"] for problem in self.data("list", path)["problems"])

    def devices(self, text):
        return [(report["job_id"], report["device"]["name"]) for report in self.reports(write("t.md", text))]

    def follow(self, hint):
        write(".hubdiff.ini", "\n".join(re.search(r"(\[(?:read|set) .*\]) (.*)", hint).groups()))


class Tables(Reading):
    def test_the_sample_table_and_its_matrix(self):
        self.assertEqual(self.jobs(SAMPLES / "invented/tables/RESULTS.md", "name", "precision", "job_id"), [
            ("demo_depth", "float", "jdemo0021", 12400), ("demo_depth", "w8a16", "jdemo0022", 6310),
            ("demo_depth", "w8a8", "jdemo0023", 3920), ("demo_pose", "float", None, 5400), ("demo_pose", "w8a8", None, 2200)])

    def test_a_cell_of_a_matrix_gives_memory_and_layers(self):
        report = self.reports(SAMPLES / "invented/tables/RESULTS.md")[-1]
        self.assertEqual((report["device"]["name"], report["compute_units"], report["stages"]["inference"]["peak_memory_bytes"]),
                         ("Snapdragon X Elite CRD", {"NPU": 421}, 9 << 20))

    def test_keys_may_run_down_the_first_column(self):
        self.assertEqual(self.jobs(CASES / "table/turned.md", "name", "precision", "job_id", "status"),
                         [("otter", "fp32", "jdemo0001", "passed", 5200), ("otter", "int8", "jdemo0002", "failed", None)])

    def test_ids_down_the_first_column_are_no_keys(self):
        self.assertEqual(self.jobs(self.table("Job | Notes", "jdemo0001 | fast", "jdemo0002 | slow"), "job_id"),
                         [("jdemo0001", None), ("jdemo0002", None)])

    def test_a_limit_a_range_or_a_change_is_no_time(self):
        for cell in ("< 50 ms", "5-6 ms", "9 ms → 5 ms", "5 / 6 ms", "5 FPS"):
            self.assertEqual(self.jobs(self.table("Job | Latency", f"jdemo0001 | {cell}")), [(None,)], cell)
        for cell in ("~5 ms", "5 ms (200 FPS)", "**5** ms ✅", "5,000 µs", "5 ± 1 ms"):
            self.assertEqual(self.jobs(self.table("Job | Latency", f"jdemo0001 | {cell}")), [(5000,)], cell)

    def test_a_row_without_an_id_needs_a_device_of_the_hub(self):
        table = self.table("Model | Device | Latency (ms)", f"otter | {S25} | 2", "otter | my laptop | 30")
        self.assertEqual(self.jobs(table), [(2000,)])

    def test_a_spreadsheets_csv(self):
        good, failed, _ = self.reports(SAMPLES / "invented/tables/fleet.csv")
        self.assertEqual({key: good["stages"]["inference"][key] for key in ("time_us", "statistic", "p95_us")},
                         {"time_us": 18250, "statistic": "median", "p95_us": 19400})
        self.assertEqual(failed["failure"], "The model does not fit in memory")
        self.assertIn("does not fit", self.text("list", SAMPLES, BUDGET, "--filter=job:jdemo0032", status=1))

    def test_a_comma_is_decimal_only_where_the_table_says_so(self):
        for text, time in (("job;ms\njdemo0001;5,250\n", 5250), ('job,ms\njdemo0001,"5,250"\n', 5250000),
                           ("job\tms\tp95_ms\njdemo0001\t1.005,5\t9,5\n", 1005500)):
            self.assertEqual(self.jobs(write("t.csv", text)), [(time,)], text)

    def test_qualcomms_scorecard(self):
        self.assertEqual(self.jobs(CASES / "csv/scorecard.csv", "name", "component", "completed", "failure"),
                         [("otter", "encoder", "2026-03-04", None, 2500),
                          ("otter", "decoder", "2026-03-04", "out of memory", None)])

    def test_hubdiffs_own_csv(self):
        keys = "name", "precision", "runtime", "job_id", "compute_units"
        perf = SAMPLES / "invented/demo_segmenter"
        self.assertCountEqual(self.jobs(write("t.csv", self.text("list", perf, "--format=csv")), *keys), self.jobs(perf, *keys))

    def test_a_table_has_a_history(self):
        make_repo(".", [{"r.md": f"| Model | Job | ms |\n|---|---|---|\n| otter | jdemo000{ms} | {ms}.0 |\n"} for ms in (1, 2)])
        self.assertEqual([point["time_us"] for point in self.data("log")["series"][0]["points"]], [1000, 2000])

    def test_a_table_past_the_limit_is_refused(self):
        self.assertIn("1,000 columns", self.trouble("show", write("t.csv", "job,ms" + ",x" * 999 + "\njdemo0001,2\n")))


class Lookalikes(Reading):
    HEADER = "model,device,latency_ms\n"
    OTTER = grid("Model | Latency (ms)", "otter | 5.0")

    def named(self, name, text):
        return self.jobs(write(name, text), "name")

    def test_a_rate_is_no_time(self):
        for heading in ("inference_per_sec", "Inference/s", "Inference (per s)"):
            text = f"model,device,latency_ms,{heading}\nelk,S24,5.0,200\n"
            self.assertEqual(self.named("t.csv", text), [("elk", 5000)], heading)
        self.assertEqual(self.named("t.csv", "model,device,latency/s\nelk,S24,2\n"), [("elk", 2000000)])

    def test_another_machine_ends_the_device_above(self):
        for rest in ("## Desktop RTX 4090\n" + grid("Model | Latency (ms)", "otter | 1.0"),
                     grid("Model | Hardware | Latency (ms)", "otter | RTX 4090 | 1.0"),
                     grid("Model | Platform | Latency (ms)", "otter | Windows, RTX 4090 | 1.0")):
            self.assertEqual(self.named("t.md", "# Galaxy S24\n" + self.OTTER + rest), [("otter", 5000)], rest)
            self.assertIn("RTX 4090", self.text("list", "--explain"))

    def test_marks_around_a_time_are_passed_over(self):
        for cell in ("5.0e+00", "0.5e1 ms", "5.0[^1]", "5.0<sup>1</sup>", "~~9.0~~ 5.0"):
            table = write("t.md", grid("Model | Device | Latency (ms)", f"otter | S24 | {cell}") + "[^1]: warm\n")
            self.assertEqual(self.jobs(table), [(5000,)], cell)

    def test_a_row_with_an_unreadable_time_is_named_and_fails_a_gate(self):
        files = [("t.md", "# Galaxy S24\n" + grid("Model | Latency (ms)", "otter | 5.0", f"lynx | {cell}"))
                 for cell in (">1000", "12.1-14.0", "1 250", "~~9.0~~", "10<sup>3</sup>")]
        files += [("t.json", json.dumps([{"model": name, "device": "S24", "latency_ms": time}
                                         for name, time in (("otter", 5), ("lynx", [30.0] * runs))])) for runs in (2, 50)]
        for name, text in files:
            self.assertEqual(self.named(name, text), [("otter", 5000)], text)
            self.assertIn("is not one time", json.dumps(self.data("list", name, BUDGET, status=1)))

    def test_an_unreadable_time_of_a_local_run_is_no_job(self):
        text = "# Galaxy S24\n" + grid("Model | ms | Job", "otter | 5 | jdemo0001", "lynx | 1-7 | local run")
        self.assertEqual(self.named("t.md", text), [("otter", 5000)])

    def test_a_target_or_a_jobs_length_is_no_time(self):
        self.assertEqual(time_of(self.summary(config={"latency_ms": 33}, results={"mean_ms": 5.0})), 5000)
        self.assertIsNone(time_of(self.summary(job={"time_ms": 93000})))
        self.assertEqual(time_of(self.summary(job={"latency_ms": 5})), 5000)
        results, targets = ([{"model": "otter", "latency_ms": time}] for time in (5, 33))
        self.assertEqual(self.named("a.json", json.dumps({"device": "S24", "results": results, "targets": targets})),
                         [("otter", 5000)])
        self.assertEqual(self.named("a.json", json.dumps({"targets": [{"device": "S24", **results[0]}]})), [("otter", 5000)])

    def test_times_under_a_caption_about_loading_are_no_inference_times(self):
        for rest in ("## First load time\n\n" + grid("Model | S24 | S23", "otter | 900 ms | 950 ms"),
                     "Load times:\n\n" + grid("Model | FP32 (ms) | INT8 (ms)", "otter | 900 | 950")):
            self.assertEqual(self.named("t.md", "# Profiling results on S24\n" + self.OTTER + rest), [("otter", 5000)], rest)

    def test_totals_layers_stages_and_changes_are_no_jobs(self):
        for rest in (grid("Model | Latency (ms)", "**Total** | 9", "Average | 4"), grid("Layer | Time (us)", "conv1 | 90"),
                     grid("Model | FP32 (ms) | INT8 (ms)", "Total (all) | 9 | 4"), grid("Stage | Time (ms)", "Resize | 2"),
                     grid("模型 | 延迟 (ms)", "合计 | 9", "평균 | 4")):
            self.assertEqual(self.named("t.md", "# Results on Galaxy S24\n" + self.OTTER + rest), [("otter", 5000)], rest)
        text = "# Galaxy S24\n" + grid("Metric | Before | After | Change", "Latency (ms) | 9 | 5 | 4")
        self.assertCountEqual(self.jobs(write("t.md", text)), [(9000,), (5000,)])
        self.assertEqual(self.named("t.csv", self.HEADER + "Mean Teacher,S24,5\n"), [("Mean Teacher", 5000)])

    def test_a_blank_model_is_the_one_above_and_is_marked(self):
        self.assertCountEqual(self.named("t.csv", self.HEADER + "otter,S24,5\n,S23,6\nlynx,S24,7\n,S23,8\n"),
                              [("otter", 5000), ("otter", 6000), ("lynx", 7000), ("lynx", 8000)])
        self.assertEqual([report["name_from_path"] for report in self.reports("t.csv")].count(True), 2)

    def test_each_column_has_its_own_decimal_mark(self):
        for heading, cells, time in (("QAIRT version", "5,123;2.31", 5123), ("top1", "5,12;76.1", 5120),
                                     ("top1", "5.12;76,1", 5120)):
            text = f"Model;Device;Latency (ms);{heading}\notter;S24;{cells}\n"
            self.assertEqual(self.named("t.csv", text), [("otter", time)], cells)
        self.assertIn("5.123 or 5123", self.trouble("list", write("t.csv", text.replace("5.12;76,1", "5,123;76.1"))))

    def test_tables_are_read_as_github_shows_them(self):
        for rule in ("|---|---|", "|--|--|", "|-|-|", "|:-:|-:|"):
            text = f"On the Galaxy S24:\n| Model | ms |\n{rule}\n| otter | 5 |\n| - | - |\n| lynx | 6 |\n"
            self.assertCountEqual(self.named("t.md", text), [("otter", 5000), ("lynx", 6000)], rule)
        write("t.md", "Times:\n| Device | ms |\n|-|-|\n| S24 | 5 |\n| my laptop | 6 |\n")
        self.assertIn("line 5", self.notes("t.md"))

    def test_an_unclosed_quote_costs_its_line_and_fails_a_gate(self):
        for last in ("fox,S24,7\n", '"fox",S24,7\n'):
            self.assertCountEqual(self.named("t.csv", self.HEADER + 'otter,S24,5\n"lynx,S24,6\n' + last),
                                  [("otter", 5000), ("fox", 7000)])
            self.assertIn("t.csv:3: cannot judge: a quote",
                          " ".join(self.data("list", "t.csv", BUDGET, status=1)["gate"]["failures"]))

    def test_rows_on_unlisted_devices_are_named(self):
        rows = [("otter", "S24", 5), ("lynx", "Acme Board", 30), ("fox", "Acme Phone", 30)]
        write("t.csv", self.HEADER + "".join("%s,%s,%d\n" % row for row in rows))
        write("t.json", json.dumps([dict(zip(("model", "device", "latency_ms"), row)) for row in rows]))
        for name in ("t.csv", "t.json"):
            self.assertRegex(self.notes(name), 'left out 2 times.*"Acme Board", "Acme Phone"')


class Ids(Reading):
    def test_the_words_beside_an_id_give_its_kind(self):
        for cell in (f"Profile: {link(1)}<br>Compile: {link(2)}<br>Quant: {link(3)}",
                     f"{link(2, 'compile')} {link(1, 'profile')}", f"{link(1, 'profile')} · {link(2, 'compile')}",
                     "infer `jdemo0002`, profile `jdemo0001`", "jdemo0002 (compile), jdemo0001 (profile)",
                     "jdemo0002 compile, jdemo0001 profile", "compile / profile: jdemo0002 / jdemo0001",
                     "jdemo0001, compiled by jdemo0002", link(1, "link")):
            for heading in ("Job", "Evidence jobs"):
                self.assertEqual(self.jobs(self.table(f"{heading} | ms", f"{cell} | 2"), "job_id"),
                                 [("jdemo0001", 2000)], (heading, cell))

    def test_a_heading_may_give_the_kinds_in_order(self):
        for heading, job in (("Compile / profile job", "jdemo0002"), ("Jobs (compile / link)", None)):
            table = self.table(f"Device | {heading} | ms", f"{S25} | jdemo0001 / jdemo0002 | 2")
            self.assertEqual(self.jobs(table, "job_id"), [(job, 2000)])

    def test_ids_that_nothing_tells_apart_give_none(self):
        for heading, cells in (("Job", "jdemo0001 / jdemo0002"), ("Erst | Dann", f"{link(1)} | {link(2)}")):
            table = self.table(f"Model | {heading} | ms", f"otter | {cells} | 2")
            self.assertEqual(self.jobs(table, "job_id"), [(None, 2000)])
            self.assertIn("jdemo0001 or jdemo0002", self.notes(table))
        self.follow(self.notes(table).replace("COLUMN", "Dann"))
        self.assertEqual(self.jobs(table, "job_id"), [("jdemo0002", 2000)])

    def test_an_id_in_a_remark_is_not_the_rows(self):
        table = self.table("Device | ms | Notes", f"{S25} | 2 | slower than profile jdemo0001")
        self.assertEqual(self.jobs(table, "job_id"), [(None, 2000)])

    def test_one_id_beside_variants_is_of_neither_and_is_noted(self):
        rows = grid("Model | S24 latency | S23 latency | Profile job", "otter | 2 ms | 3 ms | jdemo0001")
        self.assertCountEqual(self.jobs(write("t.md", rows), "job_id"), [(None, 2000), (None, 3000)])
        self.assertIn("job jdemo0001", self.notes("t.md"))

    def test_parallel_lists_are_one_job_each(self):
        table = self.table("Model | Latency | Peak memory | Job", f"front / back | 5 / 8.5 ms | 9 MB | {link(1)} / {link(2)}")
        self.assertCountEqual(self.jobs(table, "name", "job_id"), [("front", "jdemo0001", 5000), ("back", "jdemo0002", 8500)])
        self.assertNotIn(str(9 << 20), json.dumps(self.reports(table)))
        for row in ("a / b | 5 / 6 / 7 ms | jdemo0001 / jdemo0002", "a | 5 / 6 ms | jdemo0001 / jdemo0002"):
            self.assertIn("no id is taken", self.trouble("show", self.table("Model | Latency | Job", row)))

    def test_a_block_takes_only_the_id_of_its_own_job(self):
        block = "Performance results on-device for Otter.\nEstimated inference time (ms) : 2.0\n"
        result = "InferenceJobResult\nEstimated Inference Time (ms) : 2.0\n"
        printed = "{'execution_summary': {'estimated_inference_time': 2000}}\n"
        profile, inference = (f"Waiting for {kind} job (jdemo0001) completion.\n" for kind in ("profile", "inference"))
        for text, job in ((profile + block, "jdemo0001"), (inference + result, "jdemo0001"), (inference + block, None),
                          (inference + printed, None), (f"{profile}```\n{block}```\n", "jdemo0001"),
                          (f"```\n{profile}```\n```\n{block}```\n", None), (f"{profile}## Next\n{block}", None),
                          (f"{profile}## Next\n{printed}", None)):
            self.assertEqual(self.jobs(write("a.md", text), "job_id"), [(job, 2000)], text)


class Wording(Reading):
    def test_chinese_headings(self):
        table = self.table("模型 | 编译任务 | 测速任务 | 平均延迟 (ms) | 上次耗时 (ms)", f"otter | {link(2)} | {link(1)} | 2 | 9")
        report, = self.reports(table)
        self.assertEqual((report["name"], report["job_id"], time_of(report), report["stages"]["inference"]["statistic"]),
                         ("otter", "jdemo0001", 2000, "mean"))

    def test_qualifiers_that_keep_a_time_and_those_that_do_not(self):
        for heading, cell, time in (("Warm latency", "2 ms", 2000), ("NPU time per call", "2 ms", 2000),
                                    ("Latency", "2 ms / token", 2000), ("Latency", "2 ms / epoch", None),
                                    ("Warm (ms)", "2", None), ("Cold latency", "2 ms", None), ("加载 (ms)", "2", None)):
            self.assertEqual(self.jobs(self.table(f"Job | {heading}", f"jdemo0001 | {cell}")), [(time,)], (heading, cell))

    def test_layer_counts_in_words(self):
        for heading, cell, units in (("Operator split", "40 NPU, 2 CPU ops (fallback)", {"NPU": 40, "CPU": 2}),
                                     ("Placement", "all NPU (42 NPU ops, 3.5x)", {"NPU": 42}),
                                     ("Placement", "NPU (42 / 42 layers)", {"NPU": 42}), ("NPU layers", "42 / 42", {"NPU": 42}),
                                     ("NPU layers", "40 / 42", None), ("Placement", "Gen 3 NPU", None),
                                     ("Placement", "NPU 40 CPU 2 ops, mostly", None)):
            report, = self.reports(self.table(f"Job | {heading}", f"jdemo0001 | {cell}"))
            self.assertEqual(report["compute_units"] or None, units, cell)

    def test_a_column_about_the_model_names_it_unless_it_names_a_part(self):
        rows = grid("Model variant | Job", "Heron detector | jdemo0001", "encoder | jdemo0002")
        self.assertCountEqual(self.jobs(write("t.md", "# Otter\n" + rows), "name", "component"),
                              [("Heron detector", None, None), ("Otter", "encoder", None)])

    def test_a_rows_own_hardware_beats_the_text_above(self):
        rows = grid("Job | Target hardware | ms", "jdemo0001 | Galaxy S23 | 1", "jdemo0002 | Office PC | 2",
                    "jdemo0003 | NPU | 3", "none | Office PC | 4")
        self.assertCountEqual(self.devices(f"## On the {S25}\n" + rows),
                              [("jdemo0001", "Galaxy S23"), ("jdemo0002", "Office PC"), ("jdemo0003", S25)])

    def test_a_files_only_device_covers_later_jobs_that_have_an_id(self):
        text = f"## Setup\nWe use a {S25}.\n## Otter\n" + grid("Job | ms", "jdemo0001 | 2", "none | 30")
        self.assertEqual(self.devices(text), [("jdemo0001", S25)])
        self.assertIn(S25 + "?", self.text("list", "t.md"))
        self.assertEqual(self.devices(text + "The Galaxy S23 is next.\n"), [("jdemo0001", None)])

    def test_a_time_of_two_digits_is_a_quote_only_with_a_word_of_the_name(self):
        first = grid("Model | Job | ms", "otter | jdemo0001 | 2.04", "heron | jdemo0002 | 7", "heron | jdemo0003 | 7")
        for row, count in (("otter | 2.0", 3), ("otter | 2.2", 4), ("stoat | 2.0", 4), ("heron | 7", 3)):
            table = write("t.md", first + grid("Device | Model | ms", f"{S25} | {row}"))
            self.assertEqual(len(self.reports(table)), count, row)


class Hints(Reading):
    def test_a_rejected_cell_is_quoted_and_no_setting_is_offered(self):
        self.table("Job | Latency", "jdemo0001 | 5 ms to 9 ms")
        text = self.text("list", "--explain")
        self.assertIn('"5 ms to 9 ms" under "Latency" is not one time', text)
        self.assertNotIn("[read", text)

    def test_the_setting_for_an_unknown_heading_works(self):
        table = self.table("Device | Runs | Mean lap", f"{S25} | 50 | 2 ms")
        self.follow(self.trouble("show", table))
        report, = self.reports(table)
        self.assertEqual((time_of(report), report["stages"]["inference"]["statistic"]), (2000, "mean"))

    def test_times_apart_from_their_ids_are_pointed_out(self):
        table = write("t.md", grid("Model | ms", "otter | 2") + grid("Model | Job", "otter | jdemo0001"))
        self.assertEqual(self.jobs(table), [(None,)])
        self.follow(self.text("list", "--explain").replace("NAME", S25))
        self.assertIn((2000,), self.jobs(table))


class Summaries(Reading):
    def test_the_sample_takes_no_target_and_no_compile_job(self):
        report, = self.reports(SAMPLES / "invented/tables/summary.json")
        self.assertEqual((report["name"], report["job_id"], time_of(report), report["compute_units"]),
                         ("demo_denoiser", "jdemo0041", 8125, {"NPU": 120, "CPU": 2}))
        self.assertEqual(report["origins"]["time"]["at"], "results.latency_ms")

    def test_keys_that_are_a_time_and_keys_that_are_not(self):
        for key in ("latencyMs", "inference_time_ms", "On-device inference (ms)", "reported_ms", "npu_latency_ms"):
            self.assertEqual(time_of(self.summary(**{key: 2.5})), 2500, key)
        for key in ("wall_s", "time_s", "ttft_p50_ms", "first_inference_ms", "cpu_latency_ms", "latency"):
            report = self.summary(**{key: 2.5})
            self.assertEqual((time_of(report), report["warnings"][0]["code"]), (None, "no_time"), key)

    def test_keys_that_compete_give_no_time_but_the_setting_that_chooses(self):
        report = self.summary(inference_ms=2, results={"inference_ms": 3})
        self.assertIsNone(time_of(report))
        self.follow(report["warnings"][0]["message"].replace("COLUMN", "inference_ms"))
        self.assertEqual(self.jobs("a.json"), [(2000,)])

    def test_like_is_compared_with_like(self):
        write("b.json", json.dumps({"job_id": "jdemo0002", "mean_ms": 9}))
        self.summary(latency_ms=5, stat="median", latency_min_ms=4)
        self.assertEqual(self.data("a.json", "b.json")["pairs"][0]["verdict"], "unknown")
        write("b.json", json.dumps({"job_id": "jdemo0002", "p50_ms": 5}))
        self.assertEqual(self.data("a.json", "b.json")["pairs"][0]["verdict"], "same")

    def test_keys_name_models_devices_and_precisions(self):
        write("a.json", json.dumps({"otter": {"Galaxy S24": {"int8": {"latency_ms": 2}, "fp32": {"latency_ms": 4}}}}))
        self.assertEqual(self.jobs("a.json", "name", "precision"), [("otter", "int8", 2000), ("otter", "fp32", 4000)])


class Logs(Reading):
    def test_a_dict_and_a_failure(self):
        self.assertEqual(self.jobs(CASES / "printed/dict.log", "job_id", "failure"),
                         [("jdemo0001", None, 1750), ("jdemo0002", "The device went away", None)])

    def test_the_newer_clients_result(self):
        block = "InferenceJobResult\n---\nurl : https://app.aihub.qualcomm.com/jobs/jdemo0001/\n"
        self.assertEqual(self.jobs(write("a.log", block + "Estimated Inference Time (ms) : 1.250\n"), "job_id"),
                         [("jdemo0001", 1250)])

    def test_a_notebooks_markdown_counts_and_cells_alone_make_no_notebook(self):
        cells = [{"cell_type": "markdown", "source": ["| Job | ms |\n", "|---|---|\n", "| jdemo0001 | 2.0 |"]}]
        self.assertEqual(self.jobs(write("a.ipynb", json.dumps({"nbformat": 4, "cells": cells}))), [(2000,)])
        self.assertEqual(time_of(self.summary(cells=[1, 2], latency_ms=3)), 3000)

    def test_a_signed_in_page_with_its_layers(self):
        report, = self.reports(CASES / "page/signed_in.txt")
        self.assertEqual((report["completed"], report["stages"]["inference"]["median_us"], report["warnings"]),
                         ("2026-03-09T14:26:41", 2100, []))
        self.assertEqual([tuple(layer.values()) for layer in report["layers"]],
                         [("Name", "CONV_2D", "NPU", 15, 19109), ("tail", "WHERE", "CPU", 1205, None)])


class Damage(Reading):
    def test_damage_fails_a_gate(self):
        row = "| Job | ms |\n|---|---|\n| jdemo0002 | 9"
        for name, content, reason in (
                ("a.txt", page().replace("4.10 ms\n", "<<<<<<< ours\n4.10 ms\n=======\n9 ms\n>>>>>>> theirs\n"), "conflict"),
                ("a.log", "Performance results on-device for Net.\nEstimated inference time (ms) : 9", "no inference time"),
                ("a.md", row, "inside a number"),
                ("a.csv", "job,ms\njdemo0002,9,5\n", "a.csv:2: cannot judge: the row has 3 cells"),
                ("perf.yaml", "performance_metrics:\n- device: Phone\n  inference_time_milliseconds: 9", "cut inside"),
                ("wide.txt", page().encode("utf-16"), "iconv"),
                ("profile.txt.gz", gzip.compress(page().encode()), "gunzip")):
            folder = write(f"with_{name}/{name}", content).parent
            write(folder / "good.txt", page(name="other", job="jdemo0009"))
            self.assertIn(reason, " ".join(self.data("list", folder, BUDGET, status=1)["gate"]["failures"]))

    def test_a_broken_line_costs_that_line_alone(self):
        line = '{"job_id": "jdemo000%d", "inference_ms": 2}\n'
        result = self.data("list", write("a.jsonl", line % 1 + line[:30] % 2 + "\n" + line % 3))
        self.assertEqual([report["job_id"] for report in result["reports"]], ["jdemo0001", "jdemo0003"])
        self.assertIn("line 2", result["problems"][0]["message"])

    def test_a_key_given_twice_gives_no_figure(self):
        result = self.data("list", write("a.json", '{"job_id": "jdemo0001", "inference_ms": 2, "inference_ms": 9}'))
        self.assertIsNone(time_of(result["reports"][0]))
        self.assertIn("several keys", result["reports"][0]["warnings"][0]["message"])

    def test_other_files_are_no_problem(self):
        write("good.txt", page())
        write("requirements.txt", "numpy\n".encode("utf-16"))
        write("LICENSE.txt", "version https://git-lfs.github.com/spec/v1\n")
        write("data.csv", "a,b\n1,2,3\n")
        write("config.json", '{"name": ')
        write("notes.md", "<<<<<<< ours\n=======\n>>>>>>> theirs\n")
        os.truncate(write("data.log", "rows\n"), 200 << 20)
        result = self.data("list", BUDGET)
        self.assertEqual((len(result["reports"]), result["problems"]), (1, []))


class Meanings(Reading):
    """Headings and cells whose words change what a figure is."""

    def test_the_id_of_an_upload_is_no_name(self):
        rows = (f"Component | Model ID | Job | Latency\nvision | {upload} | {job} | {ms} ms".split("\n")
                for upload, job, ms in (("mq1x7k2vn", "jdemo0001", 10), ("mn3z4g9wp", "jdemo0002", 13)))
        make_repo(".", [{"otter.md": grid(*each)} for each in rows])
        self.assertIn("10 ms → 13 ms", self.text("HEAD~:", "HEAD:", "--fail-on=time=10%", status=1))
        self.assertEqual(self.jobs(self.table("Model ID | Job | Latency", "mnasnet05 | jdemo0001 | 2 ms"), "name"),
                         [("mnasnet05", 2000)])

    def test_a_remark_does_not_hide_the_column_of_names(self):
        table = self.table("Model (w8a16) | Job | Hardware latency | Latency (desktop)", "otter | jdemo0001 | 2 ms | 9 ms")
        self.assertEqual(self.jobs(table, "name"), [("otter", 2000)])

    def test_a_share_is_no_count_of_layers(self):
        report, = self.reports(self.table("Job | Latency | NPU %", "jdemo0001 | 2 ms | 100.0"))
        self.assertFalse(report["compute_units"])

    def test_words_after_a_time_may_make_it_another_measure(self):
        for cell, time in (("50 ms TTFT", None), ("50 ms (TTFT)", None), ("50 ms faster", None), ("50 ms (target)", None),
                           ("50 ms on NPU", 50000), ("50 ms per step", 50000), ("50 ms (target 33 ms)", 50000),
                           ("50 ms (now 80)", None), ("50 ms (was 80)", 50000)):
            self.assertEqual(self.jobs(self.table("Job | Latency", f"jdemo0001 | {cell}")), [(time,)], cell)

    def test_a_cell_with_two_times_gives_neither(self):
        for cell, time in (("12.0 ms (CPU) / 3.0 ms (NPU)", None), ("12.0 (old) → 3.0 (new)", None),
                           ("12.0 ms (encoder) + 3.0 ms (decoder)", None), ("12.0 ms (CPU),3.0 ms (NPU)", None),
                           ("12.0 ms (CPU) / 3.0", None), ("12.0 ms (NPU) on Android 14 (API 34)", 12000),
                           ("12.0 (CPU) vs 3.0 (NPU)", None), ("12.0 ms (median) ± 0.3 ms", 12000),
                           ("12.0 ms (median), n=100", 12000), ("12.0 ms (NPU), 3.2× faster", 12000),
                           ("12.0 ms (NPU) 415/415", 12000), ("12.0 ms (NPU) 2026-03-01", 12000),
                           ("12.0 ms (was 3.0 ms)", 12000), ("12.0 ms (83 FPS) on S25", 12000)):
            self.assertEqual(self.jobs(self.table("Job | Latency (ms)", f"jdemo0001 | {cell}")), [(time,)], cell)

    def test_a_mark_before_a_time_is_skipped_but_an_arrow_is_not(self):
        for mark, time in (("✅", 5400), ("⚠️ 🔥", 5400), ("↓", None)):
            self.assertEqual(self.jobs(self.table("Job | Latency", f"jdemo0001 | {mark} 5.4 ms")), [(time,)], mark)
        self.assertEqual(self.jobs(self.table(f"Model | {S25}", "otter | ✅ 5.4ms 5MB NPU415"), "compute_units"),
                         [({"NPU": 415}, 5400)])

    def test_a_cell_may_name_its_statistic(self):
        for remark, time in (("p95", None), ("P95 latency", None), ("p95, n=100", None), ("max 15.0", 9000)):
            self.assertEqual(self.jobs(self.table("Job | Latency", f"jdemo0001 | 9.0 ms ({remark})")), [(time,)], remark)
        self.assertIn("Statistic: median", self.text("show", self.table("Latency (ms) | S25", "otter | 5.4 (median)")))
        for side, cell in (("a", "5.0 ms (min)"), ("b", "8.0 ms (median)")):
            write(f"{side}/t.md", grid("Model | Device | Latency", f"otter | {S25} | {cell}"))
        self.assertEqual(self.data("a", "b")["pairs"][0]["verdict"], "unknown")

    def test_a_cell_may_say_that_it_counts_ops(self):
        table = self.table("Job | Latency | Hexagon NPU Delegation", "jdemo0001 | 2 ms | 100.0% (387/387 ops)")
        self.assertEqual(self.jobs(table, "compute_units"), [({"NPU": 387}, 2000)])
        for cell in ("97% (3/3 ops fell back)", "95% (20 CPU ops)"):
            report, = self.reports(self.table("Job | Latency | NPU Delegation", f"jdemo0001 | 2 ms | {cell}"))
            self.assertFalse(report["compute_units"], cell)

    def test_a_table_of_failures_alone_gets_a_note(self):
        write("t.md", grid("Model | Device | Latency", f"otter | {S25} | 2 ms")
              + "# Open\n\n" + grid("Model | Device | Status", f"heron | {S25} | failed"))
        self.assertIn("left out 1 failed row", self.notes("t.md"))

    def test_a_new_header_in_a_sheet_rules_the_rows_below_it(self):
        path = write("r.csv", "model,device,latency_us\notter,S24,5000\nmodel,device,latency_us\notter,S24,6000\n"
                              "device,model,load_ms,latency_ms\nS24,otter,201,7.0\n")
        self.assertEqual(self.jobs(path, "name"), [("otter", 5000), ("otter", 6000), ("otter", 7000)])
        self.assertEqual(self.notes(path), "")

    def test_no_row_under_a_new_header_is_lost_silently(self):
        start = "model,device,latency_ms\notter,S24,5.0\n"
        path = write("r.csv", f"{start}Model,Device,Status,latency_ms\notter,S24,failed,\n")
        self.assertEqual(self.jobs(path, "status"), [("passed", 5000), ("failed", None)])
        self.assertIn("best_ms=lat_ms", self.notes(write("r.csv", f"{start}model,device,lat_ms\notter,S24,9.0\n")))

    def test_text_right_below_a_table_ends_it(self):
        def table(number):
            return grid("Model | Job", f"otter | jdemo000{number}").strip()

        for caption in ("## On {}", "\nOn {}:", "\nOn {}:\n"):
            text = "\n".join((caption.format("S23"), table(1), caption.format("S24"), table(2)))
            self.assertEqual(self.devices(text), [("jdemo0001", "Samsung Galaxy S23"), ("jdemo0002", "Samsung Galaxy S24")])
        self.assertEqual(len(self.devices(f"{table(1)}\nwrapped\n| heron | jdemo0002 |\n")), 2)

    def test_the_corner_of_a_matrix_may_say_what_it_holds(self):
        for rows in (("Latency (ms) | S24 | S23", "otter | 5 | 6"), ("Latency (ms) | otter", "S24 | 5", "S23 | 6")):
            self.assertEqual(sorted(self.jobs(self.table(*rows), "name")), [("otter", 5000), ("otter", 6000)], rows)

    def test_no_column_of_a_matrix_is_lost_silently(self):
        path = self.table("Latency (ms) | Galaxy A54 | QCS6490 | S24", "otter | 20.0 | 30.0 | 31.0")
        self.assertEqual(self.jobs(path), [(30000,), (31000,)])
        self.assertIn('"Galaxy A54"', self.notes(path))

    def test_a_column_of_newer_times_gets_a_hint(self):
        path = self.table("Model | Device | Latency (ms) | New latency (ms)", f"otter | {S25} | 5.0 | 7.0")
        self.assertEqual(self.jobs(path), [(5000,)])
        self.follow(self.notes(path))
        self.assertEqual((self.jobs(path), self.notes(path)), ([(7000,)], ""))

    def test_merged_cells_hold_for_the_rows_below(self):
        rows = ["Model | Device | Latency (ms)", "otter | S24 | 5", "heron | | 6", "otter | S23 | 7", "heron | | 8"]
        self.assertEqual([report["device"]["name"] for report in self.reports(self.table(*rows))],
                         ["S24", "S24", "S23", "S23"])
        self.assertIn("left out 1 time", self.notes(self.table(*rows[:2], *rows[3:])))
        table = self.table("Model | Precision | Job", "otter | int8 | jdemo0001", "otter | | jdemo0002",
                           "heron | int8 | jdemo0003")
        self.assertIn(("jdemo0002", None, None), self.jobs(table, "job_id", "precision"))

    def test_rows_that_are_commented_out_are_no_jobs(self):
        table = grid("Model | Device | Latency", f"otter | {S25} | 5 ms")
        for text in (f"{table}<!-- old\n{table.replace('5 ms', '9 ms')}-->\n", f"<!-- start -->\n{table}<!-- end -->",
                     f"```\n<!--\n```\n{table}A --> B\n"):
            self.assertEqual(self.jobs(write("t.md", text)), [(5000,)], text)

    def test_a_status_does_not_compete_with_the_time(self):
        table = self.table("Field | Value", "Inference | SUCCESS", "Inference latency | 20.5 ms", "Job | jdemo0001")
        self.assertEqual(self.jobs(table), [(20500,)])

    def test_a_metric_may_be_named_in_a_cell(self):
        report = self.summary(latency_ms=2, accuracy_metric="Top-1", accuracy_value=70, top5_accuracy=90)
        self.assertEqual([(each["metric"], each["value"]) for each in report["accuracy"]],
                         [("Top-1", 70), ("top5_accuracy", 90)])

    def test_keys_may_start_with_a_component(self):
        path = write("a.json", json.dumps({"model": "otter", "image_profile_job": "jdemo0001", "image_latency_ms": 20,
                                           "text_profile_job": "jdemo0002", "text_latency_ms": 4}))
        self.assertEqual(self.jobs(path, "component", "job_id"), [("image", "jdemo0001", 20000), ("text", "jdemo0002", 4000)])

    def test_a_matrix_is_of_inference_if_the_file_knows_no_other_time(self):
        matrix = grid("Model | Galaxy S24 | Galaxy A53", "otter | 5 ms | 50 ms", "Preprocessing | 1 ms | 2 ms")
        self.assertEqual(sorted(self.jobs(write("t.md", f"From AI Hub.\n\n# Gap\n\n{matrix}"), "name")),
                         [("otter", 5000), ("otter", 50000)])
        self.assertIn("best_ms=", self.trouble("list", write("t.md", f"AI Hub also gives load times.\n\n# Gap\n\n{matrix}")))

    def test_words_in_a_variants_column_are_no_job(self):
        table = grid("Stage | Model | float (ms) | INT8 (HTP)", "find | otter | 4 | 2 ms", "sort | heron | 8 | pending")
        self.assertEqual(sorted(self.jobs(write("t.md", f"# Latency on {S25}\n\n{table}"), "name", "precision")),
                         [("heron", "float", 8000), ("otter", "float", 4000), ("otter", "int8", 2000)])

    def test_a_time_said_to_be_ai_hubs_takes_the_files_device(self):
        start = f"# Otter\n\n## Set-up\n\nOn a {S25}.\n\n## Results\n\n"
        self.assertEqual(self.devices(start + grid("Model | AI Hub profile latency", "otter | 30 us")), [(None, S25)])
        self.assertIn("no device", self.trouble("list", write("t.md", start + grid("Model | Latency", "otter | 30 us"))))

    def test_an_id_that_is_described_as_a_compilation_is_no_job(self):
        table = self.table("Job ID | Purpose", "jdemo0001 | INT8 compilation", "jdemo0002 | profile after compilation")
        self.assertEqual(self.jobs(table, "job_id"), [("jdemo0002", None)])

    def test_a_comparison_that_repeats_a_time_adds_no_job(self):
        first = grid("Model | Device | Latency", f"otter wide | {S25} | 480 ms")
        for again, count in (("otter | 480 ms", 1), ("otter wide | 480 ms", 1), ("otter | 470 ms", 2)):
            text = first + "Latency again:\n\n" + grid("Model | Galaxy S25", again)
            self.assertEqual(len(self.reports(write("t.md", text))), count, again)


class Layouts(Reading):
    def test_a_row_called_encoder_is_part_of_the_headings_model(self):
        for column in ("Piece", "组件"):
            text = "".join(f"## {name}\n" + grid(f"{column} | Job | ms", f"encoder | jdemo000{number} | 2")
                           for number, name in enumerate(("Heron", "Otter")))
            self.assertEqual(self.jobs(write("t.md", text), "name", "component"),
                             [("Heron", "encoder", 2000), ("Otter", "encoder", 2000)])

    def test_a_cell_that_is_a_device_beats_the_heading(self):
        text = f"# On the {S25}\n" + grid("Job | Rig | ms", "jdemo0001 | Samsung Galaxy S23 | 2")
        self.assertEqual(self.devices(text), [("jdemo0001", "Samsung Galaxy S23")])

    def test_ai_hubs_own_wording_takes_the_files_device(self):
        text = f"## Set-up\n\nOn a {S25}.\n\n## Log\n\n" + grid("Model | Estimated inference time", "otter | 3 ms")
        self.assertEqual(self.devices(text), [(None, S25)])

    def test_a_loose_time_beside_an_id_is_noted(self):
        text = grid("Job | ms", "jdemo0001 | 2") + "profile job = jdemo0001 2ms\nprofile job = jdemo0002 13.8ms\n"
        self.assertIn("line 6: the time beside job jdemo0002 is not read", self.notes(write("t.md", text)))

    def test_several_statistics_in_one_column(self):
        for cell, best, median in (("5.1 / 5.4 ms", 5100, 5400), ("5.1ms/5.4ms", 5100, 5400), ("5.1 ms", 5100, None),
                                   ("5.1 / 5.4 / 9 ms", None, None)):
            report, = self.reports(self.table("Job | Latency (min / median)", f"jdemo0001 | {cell}"))
            self.assertEqual((time_of(report), report["stages"].get("inference", {}).get("median_us")), (best, median), cell)
        report, = self.reports(self.table("Metric | Value", "Job | jdemo0001", "p50/p95 (ms) | 2 / 3"))
        self.assertEqual((time_of(report), report["stages"]["inference"]["p95_us"]), (2000, 3000))

    def test_a_time_in_the_cell_of_the_id(self):
        for label, time in (("Latency", 4900), ("Load latency", None)):
            table = self.table("Model | Profile", f"otter | Job: {link(1)}<br>**{label}: 4.9 ms** \\| RAM: 102 MB")
            self.assertEqual(self.jobs(table), [(time,)], label)

    def test_a_long_heading_that_starts_with_a_model(self):
        rows = grid("Device | Latency", f"{S25} | 2 ms")
        for heading, name in (("OtterNet-S (MIT) — for reference only, never shipped", "OtterNet-S"),
                              ("2. otter11: trained again without its last two blocks", "otter11"),
                              ("🚀 Otter-18 — Snapdragon benchmark", "Otter-18"),
                              ("Step 2: trained again without its last two blocks", "Heron")):
            self.assertEqual(self.jobs(write("t.md", f"# Heron\n\n## {heading}\n\n{rows}"), "name"), [(name, 2000)])

    def test_a_column_of_remarks_beside_the_values(self):
        table = self.table("Metric | Measured value | Impact", f"Device | {S25} | a phone",
                           "Latency | 0.5 ms | per 20 ms chunk", "Job | jdemo0001 | checked")
        self.assertEqual(self.jobs(table, "job_id"), [("jdemo0001", 500)])

    def test_rows_that_are_taken_for_stages_are_noted(self):
        path = write("t.md", f"# On {S25}\n\n" + grid("Stage | ms", "upscale | 5"))
        self.follow(self.trouble("list", path))
        self.assertEqual(self.jobs(path, "name"), [("upscale", 5000)])

    def test_layers_that_do_not_add_up_to_their_total(self):
        for total, units in ((60, {"NPU": 60}), (352, None)):
            self.assertEqual(self.summary(latency_ms=2, layers_npu=60, layers_total=total)["compute_units"] or None, units)

    def test_a_time_that_cannot_be_read_fails_a_gate_when_it_changes(self):
        for side, cell in {"a": "6-7 ms", "b": "9-10 ms"}.items():
            write(f"{side}/t.md", grid("Model | Device | Latency", f"otter | {S25} | {cell}", f"heron | {S25} | 2 ms"))
        self.assertIn("cannot judge", self.text("a", "b", "--fail-on=time=10%", status=1))


class Shapes(Reading):
    """Shapes of tables beyond one header and a job in each row."""

    def results(self, text, name="t.md"):
        return sorted((report["name"], report["precision"], report["device"]["name"][-3:], time_of(report))
                      for report in self.reports(write(name, text)))

    def test_a_header_of_two_rows_in_markdown_and_in_html(self):
        markdown = grid("Model | S23 |  | S24", " | FP16 (ms) | INT8 (ms) | INT8 (ms)", "otter | 3 | 2 | 1")
        html = ('<table><tr><th rowspan="2">Model<th colspan=2>S23<th>S24</tr>\n\n<tr><th>FP16 (ms)<th>INT8 (ms)'
                "<th>INT8 (ms)\n<tr><td>otter</td><td>3</td><td><b>2</b></td><td>1</td></tr></table>")
        for text in (markdown, html):
            self.assertEqual(self.results(text), [("otter", "fp16", "S23", 3000), ("otter", "int8", "S23", 2000),
                                                  ("otter", "int8", "S24", 1000)], text)

    def test_html_has_links_and_cells_that_span_rows(self):
        rows = "".join(f'<tr>{start}<td><a href="https://aihub.qualcomm.com/jobs/jdemo000{ms}">see</a></td><td>{ms} ms</td></tr>'
                       for ms, start in ((1, '<td\n  rowspan="2">otter</td>'), (2, "")))
        text = f"On the {S25}:\n<table><thead><tr><th>Model</th><th>Job</th><th>Latency</th></tr></thead>{rows}</table>"
        self.assertEqual(self.jobs(write("t.md", text), "name", "job_id"),
                         [("otter", "jdemo0001", 1000), ("otter", "jdemo0002", 2000)])
        self.assertEqual({device for _, device in self.devices(text)}, {S25})
        self.assertIn("line 2: a <table> is never closed", self.trouble("list", write("t.md", text.replace("</table>", ""))))

    def test_html_may_only_lay_out_tables_of_markdown(self):
        cells = "".join(f"<td>\n\nOn the {device}:\n\n{grid('Model | Latency', 'otter | 2 ms')}</td>"
                        for device in ("S23", "S24"))
        self.assertEqual(self.results(f"<table><tr>{cells}</tr></table>"),
                         [("otter", None, "S23", 2000), ("otter", None, "S24", 2000)])

    def test_a_matrix_in_either_direction(self):
        for rows in (("Model \\ Device | S23 | S24", "OtterNet | 2 | 1"), ("Device / Model | OtterNet", "S23 | 2", "S24 | 1"),
                     ("Device | OtterNet", "S23 | 2 ms", "S24 | 1 ms")):
            self.assertEqual(self.results("Inference time (ms)\n\n" + grid(*rows)),
                             [("OtterNet", None, "S23", 2000), ("OtterNet", None, "S24", 1000)], rows)
        self.trouble("list", write("t.md", "Inference time (ms)\n\n" + grid("Device | FPS | Speedup", "S23 | 200 | 1.5")))

    def test_a_row_may_head_those_below_it(self):
        self.assertEqual(self.results(grid("Device | Latency", "**OtterNet** | ", "S23 | 2 ms", "**HeronNet** | ", "S23 | 3 ms")),
                         [("HeronNet", None, "S23", 3000), ("OtterNet", None, "S23", 2000)])
        rows = grid("Model | Latency", "heron_w8a8 | ", "otter | 2 ms", "**S24** | ", "stoat_w8a8 | ", "otter | 1 ms")
        self.assertEqual(self.results(f"# On the S23\n\n{rows}"), [("otter", None, "S23", 2000), ("otter", None, "S24", 1000)])

    def test_units_may_have_a_column(self):
        text = grid("Metric | Value | Unit", "Model | otter | ", "Device | S24 | -", "Latency | 412 | us")
        self.assertEqual(self.results(text), [("otter", None, "S24", 412)])

    def test_numbered_captions_may_stand_above_or_below(self):
        tables = [grid("Model | Latency", f"otter | {ms} ms") for ms in (2, 1)]
        captions = [f"*Table {number}: AI Hub, on the {device}*\n\n" for number, device in ((1, "S23"), (2, "S24"))]
        for pairs in (zip(tables, captions), zip(captions, tables), zip([*captions, "Table 2 shows it."], [*tables, ""])):
            self.assertEqual(self.results("".join(map("".join, pairs))),
                             [("otter", None, "S23", 2000), ("otter", None, "S24", 1000)])

    def test_a_log_may_say_what_will_run_before_it_waits(self):
        runs = [f"Model: {name}\nDevice: {device}\nWaiting for profile job (jdemo000{ms}) completion.\n"
                f"    ✅ SUCCESS\nInference time: {ms} ms\n" for name, device, ms in (("otter", "S23", 2), ("stoat", "S24", 1))]
        for gap in ("", "\n"):
            self.assertEqual(self.results(gap.join(runs), "run.log"),
                             [("otter", None, "S23", 2000), ("stoat", None, "S24", 1000)])

    def test_no_other_block_is_taken_for_a_logs_intro(self):
        run = "Waiting for profile job (jdemo000{0}) completion.\nInference time: {0} ms\n".format
        for text in ("Device: S23\n" + "epoch\n" * 9 + run(1), "Device: S23\nCompile failed\n" + run(1),
                     run(1) + "\nDevice: S23\n\n" + run(2)):
            self.assertNotRegex(self.text("list", write("run.log", text)), r"S23(?!\?)", text)

    def test_a_first_row_of_values_is_no_header(self):
        for rows in ((" | Device | Precision | Latency", "otter | S24 | INT8 | ~2 ms", "heron | S24 | INT8 | ~3 ms"),
                     (" | otter | heron", "Device | S24 | S24", "Precision | INT8 | INT8", "Latency | 2 ms | 3 ms")):
            self.assertEqual(self.results(grid(*rows)), [("heron", "int8", "S24", 3000), ("otter", "int8", "S24", 2000)])

    def test_a_row_that_has_not_run_heads_no_others(self):
        for rows in (("Model | Latency", "heron_w8a8 | ", "OtterNet | 2 ms", "stoat_fp16 | ", "OtterNet | 3 ms"),
                     ("Device | Latency", "S22 | ", "S24 | 2 ms", "IoT | ", "S24 | 3 ms")):
            self.assertEqual(self.results("# OtterNet\n\n## On the S24\n\n" + grid(*rows)),
                             [("OtterNet", None, "S24", 2000), ("OtterNet", None, "S24", 3000)])

    def test_pictures_in_html_change_no_result(self):
        table = grid("Model | Latency", "otter | 410&nbsp;&micro;s")
        for pictures in ('<table><tr></tr><tr><td>Latency</td></tr></table>', '<table><tr><td>a<tr><td><img src="a.png">'):
            for text in (f"AI Hub, on the S24.\n\n{pictures}\n\n{table}", f"AI Hub, on the S24.\n\n{table}{pictures}"):
                self.assertEqual((self.results(text + "\n\nNext: S23"), self.notes("t.md")), ([("otter", None, "S24", 410)], ""))

    def test_the_ops_of_a_job_are_no_models(self):
        text = json.dumps({"device": "S24", "inference_ms": 5, "slowest": [{"name": "conv", "latency_ms": 2}]})
        self.assertEqual(self.results(text, "otter.json"), [("otter", None, "S24", 5000)])

    def test_an_average_hides_no_model(self):
        for results in ({"results": [{"model": "otter", "latency_ms": 2}]}, {"models": {"otter": {"latency_ms": 2}}}):
            self.assertEqual(self.results(json.dumps({"device": "S24", "avg_latency_ms": 9, **results}), "r.json"),
                             [("otter", None, "S24", 2000)])

    def test_a_change_and_a_laptop_are_no_jobs(self):
        text = json.dumps({"model": "otter", "device": "S24", "int8": {"latency_ms": 2}, "delta": {"latency_ms": 3}})
        self.assertEqual(self.results(text, "r.json"), [("otter", "int8", "S24", 2000)])
        text = "# On the S24\n\n" + grid("Model | Latency", "otter | 2 ms", "otter (laptop) | 45 ms")
        self.assertEqual(self.results(text), [("otter", None, "S24", 2000)])
        self.assertIn("otter (laptop)", self.notes("t.md"))


class Guesses(Reading):
    def test_the_only_time_beside_an_id_is_its_time_and_is_marked(self):
        table = self.table("Model | Profile job | Thoi gian | First load", "otter | jdemo0001 | 7.5 ms | 730 ms")
        self.assertEqual(self.jobs(table, "job_id"), [("jdemo0001", 7500)])
        self.assertIn("7.5 ms?", self.run_hubdiff("list", table).stdout)
        self.assertEqual(self.notes(table), "")

    def test_two_times_seconds_and_known_other_times_are_not_guessed(self):
        for header, cells in (("Uno | Dos", "7.5 ms | 9 ms"), ("Tiempo", "45 s"), ("Compile", "450 ms")):
            table = self.table(f"Model | Profile job | {header}", f"otter | jdemo0001 | {cells}")
            self.assertEqual(self.jobs(table), [(None,)], header)

    def test_a_time_amid_words_is_reported(self):
        table = self.table("Stage | Job ID | Result", "Profile | jdemo0001 | took 3.4 ms on all 40 layers")
        self.assertIn("the time beside job jdemo0001 is not read", self.notes(table))

    def test_ids_that_fit_none_of_a_rows_times_are_reported(self):
        table = self.table("Model | Device | Float latency | INT8 latency | Job",
                           f"otter | {S25} | 4 ms | 2 ms | {link(1)} / {link(2)}")
        self.assertIn("jdemo0001", self.notes(table))

    def test_a_status_a_backend_an_upload_and_a_chip_are_no_models(self):
        for header, cell in (("Ergebnis", "PASS"), ("Backend", "Hexagon HTP v73"), ("模型ID", "mm6vzjpe2"),
                             ("Era", "Snapdragon 845"), ("Platform", "Android 15")):
            path = write("t.md", "# OtterNet\n\n" + grid(f"{header} | Job | Latency", f"{cell} | jdemo0001 | 2 ms"))
            self.assertEqual(self.jobs(path, "name"), [("OtterNet", 2000)], header)

    def test_the_id_of_a_lone_job_may_stand_further_down_its_section(self):
        table = grid("Metric | Value", f"Device | {S25}", "Latency | 2 ms") + "To repeat it, run make.\n\n"
        links = f"- compile: {link(1)}\n- profile: {link(2)}\n"
        self.assertEqual(self.jobs(write("t.md", table + links), "job_id"), [("jdemo0002", 2000)])
        for text in (table + "# Another\n" + links, table + links + f"- profile: {link(3)}\n"):
            self.assertEqual(self.jobs(write("t.md", text), "job_id"), [(None, 2000)])

    def test_printed_results_with_other_layers_are_other_builds(self):
        write("otter/quantize.log", "".join(
            f"ProfileJobResult\n----\nurl : https://app.aihub.qualcomm.com/jobs/jdemo000{n}/\n"
            f"Estimated Inference Time (ms) : {n}.25\nCompute Units (layers) : NPU: {n}0\n\n" for n in (1, 2, 3)))
        make_repo(".", [{"README.md": "Builds"}])
        self.assertEqual([(series["name"], len(series["points"])) for series in self.data("log")["series"]],
                         [("otter", 1)] * 3)


class Mentions(Reading):
    """Ids that stand in the text around a table."""
    ONE = grid("Metric | Value", f"Device | {S25}", "Latency | 2 ms")
    TWO = f"On the {S25}:\n\n" + grid("Part | Latency", "Encoder | 9 ms", "Decoder (one step) | 2 ms")

    def ids(self, text):
        return sorted(self.jobs(write("t.md", text), "job_id"), key=lambda job: job[1] or 0)

    def test_an_id_above_its_table(self):
        line = "- Compile job: jdemo0001\n- Profile job: jdemo0002\n\n"
        for text in (line + self.ONE, f"## Otter\n\n{line}### Figures\n\n{self.ONE}",
                     f"## Jobs\n\n{line}## Figures\n\n{self.ONE}"):
            self.assertEqual(self.ids(text), [("jdemo0002", 2000)], text)
        self.assertIn("Job (inferred): jdemo0002", self.text("show", "t.md"))

    def test_an_id_of_another_section_is_not_taken(self):
        text = f"## First\n\nProfile job: jdemo0001\n\n## Second\n\n{self.ONE}## Third\n\n{self.ONE.replace('2 ms', '7 ms')}"
        self.assertEqual(self.ids(text), [(None, 2000), (None, 7000)])

    def test_a_table_without_times_takes_no_id(self):
        text = self.ONE + grid("Compute unit | Layers", "NPU | 40") + f"- profile: {link(1)}\n"
        self.assertEqual(self.ids(text), [("jdemo0001", 2000)])

    def test_labels_pick_rows(self):
        for line in (f"Details: {link(2, 'decoder profile')}, {link(1, 'encoder profile')}.",
                     f"**Encoder profile**: {link(1)}\n\n**Decoder profile**: {link(2)}\n\n**Check**: {link(3)}"):
            self.assertEqual(self.ids(self.TWO + line), [("jdemo0002", 2000), ("jdemo0001", 9000)], line)

    def test_labels_that_pick_no_row_or_the_same_give_no_id(self):
        for line in ("Profile: jdemo0001", "Encoder profile: jdemo0001, encoder profile: jdemo0002",
                     "Encoder decoder profile: jdemo0001", "Encoder compile: jdemo0001",
                     "Profile jobs: jdemo0001 (encoder), jdemo0002 (decoder).", "Heron encoder profile job: jdemo0001"):
            self.assertEqual(self.ids(self.TWO + line), [(None, 2000), (None, 9000)], line)

    def test_a_line_with_a_result_of_its_own_is_about_another_run(self):
        for line in ("Profile job: jdemo0001. It took 12.4 ms.", "The first profile job, jdemo0001, failed."):
            self.assertEqual(self.ids(f"{line}\n\n{self.ONE}"), [(None, 2000)], line)

    def test_an_id_makes_no_job_of_a_desktops_time_or_of_a_guess(self):
        for table in (grid("Host | Latency", "Desktop RTX 4090 | 2 ms"), grid("Model | Tiempo", "otter | 2 ms"),
                      grid("Device | Latency", "OnePlus 12 | 2 ms"), "## Target\n\n" + grid("Model | Time", "otter | 33 ms")):
            self.trouble("list", write("t.md", table + "Profile job: jdemo0001\n"))

    def test_the_message_names_the_profile_job(self):
        path = write("t.md", f"Compile job {link(1)}\n\nProfile job `jdemo0002` was quick.\n")
        self.assertIn("mentions job jdemo0002", self.trouble("list", path))


class Cells(Reading):
    def test_an_id_may_have_no_digit(self):
        table = self.table("Job | Latency", "jgdexkmvp | 2 ms", "jewellery | 3 ms", "jpegtopng | 4 ms")
        self.assertEqual(self.jobs(table, "job_id"), [("jgdexkmvp", 2000)])

    def test_a_percentage_may_have_a_remark(self):
        for cell in ("65.9% (−0.5)", "**65.9 %** (−0.18 pp)", "65.9 (−0.5)"):
            report, = self.reports(self.table("Job | ms | Top-1 | Top-5", f"jdemo0001 | 2 | {cell} | 90%"))
            self.assertEqual([score["value"] for score in report["accuracy"]], [65.9, 90], cell)

    def test_a_time_before_its_link_or_a_dot(self):
        for cell, time in ((f"2 ms ({link(1)})", 2000), (f"2 ms · 500 FPS · {link(1)}", 2000),
                           (f"2 ms · 3 ms · {link(1)}", None)):
            path = write("t.md", "Latency:\n\n" + grid(f"Model | {S25}", f"otter | {cell}"))
            self.assertEqual(self.jobs(path, "job_id"), [("jdemo0001", time)], cell)

    def test_what_shows_a_median(self):
        for heading, cell, best, median in (("Latency", "2.5 ms (400.0 FPS) — median", 2500, 2500),
                                            ("Latency", "2.5 ms (median 2.9)", 2500, None),
                                            ("Latency", "2.5 ms (median 3, std 0.2)", 2500, None),
                                            ("Latency", "2.5 ms (median of 100)", 2500, 2500),
                                            ("median_p50_ms", "2.5", 2500, 2500),
                                            ("Latency (estimate / median)", "2.5 ms / 2.9 ms", 2500, 2900),
                                            ("Median/estimated latency", "2.5 ms", 2500, None)):
            report, = self.reports(self.table(f"Job | {heading}", f"jdemo0001 | {cell}"))
            self.assertEqual((time_of(report), report["stages"]["inference"].get("median_us")), (best, median), (heading, cell))

    def test_layers_under_any_heading(self):
        for heading, cell, units in (("Hardware execution", "46 NPU / 1 CPU ops", {"NPU": 46, "CPU": 1}),
                                     ("Operations given to the NPU", "14 / 14", {"NPU": 14}),
                                     ("NPU coverage", "18 / 18 layers, no CPU fallback", {"NPU": 18}),
                                     ("NPU checks", "8 / 8", None), ("Layers fused", "8 / 8", None),
                                     ("Notes", "3 NPU ops fell back to the CPU", None), ("Notes", "Gen 3 NPU, all layers", None),
                                     ("NPU layers", "42 / 42 fell back to CPU (no NPU support)", None),
                                     ("NPU layers", "42 / 42, 10 CPU", None)):
            report, = self.reports(self.table(f"Job | {heading}", f"jdemo0001 | {cell}"))
            self.assertEqual(report["compute_units"] or None, units, (heading, cell))

    def test_a_result_beside_an_id(self):
        table = self.table("Stage | Job | Result", "compile | jdemo0001 | success", "profile | jdemo0002 | 507 µs")
        self.assertEqual(self.jobs(table, "job_id"), [("jdemo0002", 507)])

    def test_only_what_leads_a_row_names_its_model(self):
        for table in (grid("Job | Latency | 비고", "jdemo0001 | 2 ms | hosted"),
                      grid("路径 | Job | Latency", "基线 | jdemo0001 | 2 ms"),
                      grid("Metric | Value", "Execution | NPU_CONFIRMED", "Job | jdemo0001", "Latency | 2 ms")):
            self.assertEqual(self.jobs(write("t.md", "# OtterNet实测\n\n" + table), "name"), [("OtterNet", 2000)], table)

    def test_a_column_with_words_for_a_time_is_a_remark(self):
        for words in ("약 2배 향상", "1.8× speedup", "as we hoped"):
            table = self.table("Metric | FP32 | INT8 | Gain", f"Device | {S25} | {S25} | ", f"Latency | 4 ms | 2 ms | {words}")
            self.assertEqual((self.jobs(table, "precision"), self.notes(table)), ([("fp32", 4000), ("int8", 2000)], ""), words)
        rows = (f"Device | {S25} | {S25}", "Latency | 4 ms | 1.5 ms TTFT")
        self.assertIn("is not one time", self.notes(self.table("Metric | FP32 | W4A8", *rows)))
        table = self.table("Property | Status", f"Device | {S25}", "Estimated inference time | 36 µs")
        self.assertEqual(self.jobs(table), [(36,)])

    def test_the_setting_for_seconds_works(self):
        table = self.table("Model | Job | Tiempo (s)", "otter | jdemo0001 | 1.5")
        self.follow(self.reports(table)[0]["warnings"][0]["message"])
        self.assertEqual(self.jobs(table), [(1500000,)])

    def test_two_times_under_a_device_are_not_lost_silently(self):
        table = grid(f"Model | {S25}", "otter | 2 ms", "heron | 3.9 / 3.2 ms")
        self.assertIn('"3.9 / 3.2 ms" under', self.notes(write("t.md", "Latency:\n\n" + table)))

    def test_a_printed_time_takes_the_id_of_its_block(self):
        text = "".join(f"{part} profile job: jdemo000{ms}\n  Estimated inference time : {ms}.0 ms\n\n"
                       for part, ms in (("Decoder", 1), ("Encoder", 2)))
        self.assertEqual(self.jobs(write("t.txt", text), "job_id", "component"),
                         [("jdemo0001", "decoder", 1000), ("jdemo0002", "encoder", 2000)])

    def test_a_block_with_a_label_of_the_clients_keeps_its_model(self):
        text = "".join(f"- Model: {name}\n- Profile job: jdemo000{ms}\n- Estimated inference time: {ms}.0 ms\n\n"
                       for name, ms in (("otter", 1), ("wren", 2)))
        self.assertEqual(self.jobs(write("t.md", text), "name"), [("otter", 1000), ("wren", 2000)])

    def test_an_id_above_the_clients_block_takes_nothing_from_it(self):
        block = f"Device : {S25} (15)\nEstimated inference time (ms) : 2.0\nTotal # Ops : 9\n"
        report, = self.reports(write("t.txt", "Profile job: jdemo0001\n" + block))
        self.assertEqual((report["job_id"], report["device"]["name"], report["fields"]), ("jdemo0001", S25, {}))

    def test_an_unread_column_beside_that_of_a_part_is_named(self):
        self.assertIn("Tracker ms", self.notes(write("t.md", grid("Device | Detector ms | Tracker ms", f"{S25} | 1.5 | 2.5"))))


class Objects(Reading):
    def read(self, value, *keys):
        return sorted(self.jobs(write("a.json", json.dumps(value)), "job_id", *keys))

    def test_an_object_with_an_id_is_a_job_under_any_name(self):
        first, second = ({"job_id": f"jdemo000{ms}", "latency_ms": ms} for ms in (1, 2))
        for value in ({"profiles": {"stage_0": first, "stage_1": second}}, {"npu": first, "cpu": second},
                      {"compile": {"otter": {"job_id": "jdemo0009"}}, "profile": {"otter": first, "heron": second}}):
            self.assertEqual(self.read(value), [("jdemo0001", 1000), ("jdemo0002", 2000)], value)

    def test_any_word_for_a_profile_job_may_stand_in_a_key(self):
        for word in ("profile", "prof"):
            jobs = {f"{name}-{word}": {"job": f"jdemo000{ms}", "latency_ms": ms} for ms, name in ((1, "otter"), (2, "wren"))}
            self.assertEqual(self.read({"jobs": jobs}), [("jdemo0001", 1000), ("jdemo0002", 2000)], word)

    def test_a_bare_id_beside_labelled_profile_jobs_is_no_row(self):
        checks = {"check": {"job_id": "jdemo0002"}}
        self.assertEqual(self.read({"otter": {"profile_job": "jdemo0001", "latency_ms": 1}, **checks}), [("jdemo0001", 1000)])
        self.assertIn("jdemo0002", self.text("list", "--explain"))
        self.assertEqual(len(self.read({"otter": {"job_id": "jdemo0001", "latency_ms": 1}, **checks})), 2)

    def test_a_failed_job_stays_beside_another_of_its_object(self):
        value = {"profile_job_id": "jdemo0001", "profile_status": "FAILED", "debug_profile_job_id": "jdemo0002"}
        self.assertIn(("jdemo0001", "failed", None), self.read(value, "status"))

    def test_a_list_of_runs_beside_its_median(self):
        value = {"ms_median": 2, "ms_runs": [1, 2, 3], "profile_jobs": [f"jdemo000{ms}" for ms in (1, 2, 3)]}
        self.assertEqual(self.read(value), [(f"jdemo000{ms}", ms * 1000) for ms in (1, 2, 3)])

    def test_the_best_run_wins_in_any_order(self):
        rows = [{"job_id": "jdemo0001", "metric": f"inference_time_{metric}", "value": value, "unit": "us"}
                for metric, value in (("p50", 2500), ("min", 2400))]
        for order in (rows, rows[::-1]):
            self.assertEqual(self.read(order), [("jdemo0001", 2400)])

    def test_a_link_under_inference_is_no_time(self):
        value = {"job_id": "jdemo0001", "inference": "https://app.aihub.qualcomm.com/jobs/jdemo0002/", "inference_ms": 2}
        self.assertEqual(self.read(value), [("jdemo0001", 2000)])

    def test_figures_ran_where_their_item_did(self):
        items = [{"model": name, "target_hardware": S25, "execution_unit": unit, "latency_stats": {"min_ms": 2}}
                 for name, unit in (("otter", "NPU"), ("heron", "Dev Host"))]
        self.assertEqual(self.read({"models": items}, "name"), [(None, "otter", 2000)])

    def test_a_top_score_is_no_accuracy(self):
        self.assertEqual([score["metric"] for score in self.summary(top_score=0.5, top_1=0.7)["accuracy"]], ["top_1"])


class Phantoms(Reading):
    """What looks like a job, or like a second job, and is none."""

    def test_an_inference_job_without_a_time(self):
        rows = [{"kind": "profile", "job_id": "jdemo0001", "latency_ms": 2}, {"kind": "inference", "job_id": "jdemo0002"},
                {"kind": "inference", "job_id": "jdemo0003", "status": "FAILED"},
                {"kind": "inference", "job_id": "jdemo0005", "status": "running"},
                {"kind": "inference", "job_id": "jdemo0004", "latency_ms": 3}]
        path = write("a.json", json.dumps(rows))
        self.assertCountEqual(self.jobs(path, "job_id"),
                              [("jdemo0001", 2000), ("jdemo0003", None), ("jdemo0004", 3000), ("jdemo0005", None)])
        self.assertIn("left out 1 inference job with no time", self.text("list", "--explain"))

    def test_a_time_from_another_machine_than_the_target(self):
        table = self.table("Model | Target device | Execution | Latency", f"otter | {S25} | NPU | 2 ms",
                           f"stoat | {S25} | Desktop RTX 4090 | 9 ms")
        self.assertEqual(self.jobs(table, "name"), [("otter", 2000)])

    def test_the_figures_of_a_list_of_jobs(self):
        overall = {"device": S25, "job_ids": ["jdemo0001", "jdemo0002"], "latency_ms": 2.5}
        each = [{"job_id": f"jdemo000{number}", "latency_ms": number + 1} for number in (1, 2)]
        path = write("a.json", json.dumps({"overall": overall, "each": each}))
        self.assertEqual(self.jobs(path, "job_id"), [("jdemo0001", 2000), ("jdemo0002", 3000)])
        path = write("a.json", json.dumps(overall))
        self.assertEqual(self.jobs(path, "job_id"), [(None, 2500)])
        self.assertIn("no id is taken", self.notes(path))
        path = write("a.json", json.dumps({"overall": overall, "sent": [{"job_id": "jdemo0001"}]}))
        self.assertIn((None, 2500), self.jobs(path, "job_id"))

    def test_a_failed_job_whose_note_speaks_of_compiling(self):
        table = self.table("Job | Status | Notes", "jdemo0001 | FAILED | graph compilation error")
        self.assertEqual(self.jobs(table, "status"), [("failed", None)])

    def test_times_under_a_caption_about_something_else(self):
        for caption in ("Latency budget", "Time to first token", "Camera preprocessing"):
            text = f"From AI Hub.\n\n## {caption}\n\n" + grid("Model | Galaxy S24 | Galaxy S23", "otter | 3 ms | 4 ms")
            self.assertIn("best_ms=", self.trouble("list", write("t.md", text)), caption)

    def test_models_that_share_a_word_and_a_time(self):
        text = "".join(grid("Model | Device | Latency", f"Otter {size} | {S25} | 12.3 ms") for size in ("tiny", "base"))
        self.assertCountEqual(self.jobs(write("t.md", text), "name"), [("Otter tiny", 12300), ("Otter base", 12300)])

    def test_a_log_that_only_mentions_a_job_is_no_table(self):
        log = write("run.log", "step, job\nsubmitted, jdemo0001\n")
        self.assertIn("no table", self.trouble("list", log))
        self.assertEqual(self.jobs(write("run.log", "job,ms\njdemo0001,2\n"), "job_id"), [("jdemo0001", 2000)])

    def test_an_id_that_a_path_repeats(self):
        report = self.summary(latency_ms=2, artifact={"path": "out/jdemo0001/profile.json", "bytes": 9})
        self.assertEqual(time_of(report), 2000)

    def test_an_id_beside_the_object_that_has_its_figures(self):
        for ids in ({"encoder_job": "jdemo0001", "decoder_job": "jdemo0002"},
                    {"jobs": {"profile_encoder": "jdemo0001", "profile_decoder": "jdemo0002"}}):
            path = write("a.json", json.dumps({"model": "otter", "device": S25, **ids,
                                               "encoder": {"latency_ms": 20}, "decoder": {"latency_ms": 4}}))
            self.assertEqual(self.jobs(path, "job_id"), [("jdemo0001", 20000), ("jdemo0002", 4000)], ids)
        report = {"model": "otter", "device": S25, "encoder_job": "jdemo0001", "encoder": {"latency_ms": 20}}
        self.assertEqual(self.jobs(write("a.json", json.dumps(report)), "job_id"), [("jdemo0001", 20000)])
        report = {"model": "otter", "int8_job": "jdemo0001", "results": [{"precision": "fp16", "device": S25, "latency_ms": 20}]}
        self.assertCountEqual(self.jobs(write("a.json", json.dumps(report)), "job_id"), [("jdemo0001", None), (None, 20000)])

    def test_a_row_for_each_figure(self):
        path = write("a.csv", "job_id,metric,value,unit\njdemo0001,inference_time_min,2400,us\n"
                              "jdemo0001,npu_layers,40,count\n")
        report, = self.reports(path)
        self.assertEqual((time_of(report), report["compute_units"]), (2400, {"NPU": 40}))

    def test_an_earlier_paragraph_may_name_the_device(self):
        rest = "Lower is better.\n\n" + grid("Model | Latency", "otter | 2 ms")
        self.assertEqual(self.devices(f"# Results\n\nProfiled with AI Hub on a {S25}.\n\n{rest}"), [(None, S25)])
        self.assertIn("no device", self.trouble("list", write("t.md", f"# Results\n\nMeant for a {S25}.\n\n{rest}")))


class PlainText(Reading):
    def test_columns_under_a_rule(self):
        for rule in ("-----   -------   ---", "=" * 30):
            path = write("run.log", f"On {S25}:\n\nModel   Latency   Job\n{rule}\notter   2.0 ms    jdemo0001\n"
                                    "heron             jdemo0002\nstoat   1.2 ms    jdemo0003\n")
            self.assertEqual(self.jobs(path, "name", "job_id"), [("otter", "jdemo0001", 2000), ("stoat", "jdemo0003", 1200)])
            self.assertIn("line 6: the row has 2 cells", self.notes(path))

    def test_a_block_of_keys_needs_an_id_and_a_time(self):
        path = write("otter.md", f"Goal\n- Device: {S25}\n- Latency: 33 ms\n\nINT8\n- **Min inference:** 0.7 ms\n"
                                 "- **Job ID**: `jdemo0001`\n\nLinks\n- Job: jdemo0002\n")
        self.assertEqual(self.jobs(path, "precision", "job_id"), [("int8", "jdemo0001", 700)])

    def test_a_key_that_comes_again_starts_another_job(self):
        block = "Model: {}\nProfile job: jdemo000{}\nInference time: {} ms\n"
        path = write("run.log", block.format("otter", 1, 2) + block.format("stoat", 2, 3))
        self.assertEqual(self.jobs(path, "name", "job_id"), [("otter", "jdemo0001", 2000), ("stoat", "jdemo0002", 3000)])

    def test_a_block_takes_the_id_of_the_job_just_waited_for(self):
        def waited(kind, number, rest):
            return f"Waiting for {kind} job (jdemo000{number}) completion.\n    ✅ SUCCESS\n{rest}\n"

        path = write("run.log", waited("compile", 1, "Latency: 9 ms") + waited("profile", 2, "Latency: 5 ms\nLatency: 70 ms")
                     + waited("profile", 3, "Device: Desktop RTX 4090\nLatency: 1 ms")
                     + waited("profile", 4, "Estimated inference time (ms): 2.5"))
        self.assertEqual(self.jobs(path, "job_id"), [("jdemo0002", 5000), ("jdemo0004", 2500)])
        self.assertNotIn("SUCCESS", self.text("list", path))

    def test_a_goal_does_not_take_the_id_of_the_job(self):
        for label in ("Target:", "Budget"):
            path = write("run.log", f"Waiting for profile job (jdemo0001)\n\n{label}\nLatency: 33 ms\n\nLatency: 10 ms\n")
            self.assertEqual(self.jobs(path, "job_id"), [("jdemo0001", 10000)], label)

    def test_results_after_two_waits_take_no_id(self):
        waits = "".join(f"Waiting for profile job (jdemo000{number}) completion.\n" for number in (1, 2))
        blocks = "".join(f"\nModel: {name}\nDevice: {S25}\nLatency: {ms} ms\n" for name, ms in (("otter", 10), ("lynx", 4)))
        path = write("run.log", waits + blocks + "\nLatency: 7 ms\n")
        self.assertCountEqual(self.jobs(path, "name", "job_id"), [("otter", None, 10000), ("lynx", None, 4000)])
        self.assertIn("line 12: left out 1 time", self.notes(path))

    def test_a_result_takes_an_id_only_where_one_job_is_awaited(self):
        wait = "Waiting for profile job (jdemo000{}) completion.\n    ✅ SUCCESS\n".format
        for result in ("{{'execution_summary': {{'estimated_inference_time': {}000}}}}\n".format,
                       "Performance results on-device for Otter.\nEstimated inference time (ms) : {}.0\n".format):
            in_turn = wait(1) + "Downloading\n" * 5 + result(4) + wait(2) + result(9) + result(7)
            self.assertCountEqual(self.jobs(write("run.log", in_turn), "job_id"),
                                  [("jdemo0001", 4000), ("jdemo0002", 9000), (None, 7000)])
            for between in ("", "Waiting for compile job (jdemo0003) completion.\n"):
                at_once = wait(1) + between + wait(2) + result(4) + result(9)
                self.assertCountEqual(self.jobs(write("run.log", at_once), "job_id"), [(None, 4000), (None, 9000)])
        mixed = wait(1) + result(4) + "{'execution_summary': {'estimated_inference_time': 9000}}\n"
        self.assertCountEqual(self.jobs(write("run.log", mixed), "job_id"), [("jdemo0001", 4000), (None, 9000)])

    def test_a_part_is_a_component_under_any_heading(self):
        down = self.table("Model | Branch | Device | Latency (ms)", f"otter | Image | {S25} | 14", f"otter | Text | {S25} | 4")
        self.assertCountEqual(self.jobs(down, "component"), [("Image", 14000), ("Text", 4000)])
        across = self.table("Model | Device | Det ms | Landmark ms", f"otter | {S25} | 3 | 5")
        self.assertCountEqual(self.jobs(across, "component"), [("det", 3000), ("landmark", 5000)])

    def test_the_encoders_of_two_folders_are_two_series_but_no_gate_passes_one(self):
        def summary(number, ms):
            return json.dumps({"model": "encoder.bin", "device": S25, "job_id": f"jdemo000{number}", "latency_ms": ms})
        make_repo("repo", [{"otter/summary.json": summary(1, 10)}, {"otter/summary.json": summary(2, 10.1)},
                           {"lynx/summary.json": summary(3, 60)}, {"lynx/summary.json": summary(4, 60.1)}])
        self.assertCountEqual([len(series["points"]) for series in self.data("-C", "repo", "log")["series"]], [2, 2])
        for words in (["HEAD~2:", "HEAD~:"], ["log"]):
            self.assertIn("cannot judge", self.run_hubdiff("-C", "repo", *words, "--fail-on", "time=10%", status=1).stdout)

    def test_a_new_time_without_a_device_in_a_file_of_jobs_passes_no_gate(self):
        def notes(rerun="", host="Desk | 80"):
            return {"r.md": f"## On {S25}\n\n" + grid("Model | Latency (ms)", "otter | 7.5") +
                    "## Elsewhere\n\n" + grid("Model | Latency (ms)", host) + rerun}
        rerun = "## Rerun\n\n" + grid("Model | Latency (ms)", "otter | 15.5")
        make_repo("repo", [notes(), notes(host="Own build | 80"), notes(rerun)])
        self.run_hubdiff("-C", "repo", "HEAD~2:", "HEAD~:", "--fail-on=time=10%")
        for words in (["HEAD~:", "HEAD:"], ["log"]):
            self.assertIn("r.md:17: cannot judge", self.text("-C", "repo", *words, "--fail-on=time=10%", status=1))

    def test_a_table_with_a_blank_line_after_every_line_is_none_but_is_noted(self):
        text = grid("Model | Job | Latency", "otter | jdemo0001 | 2 ms").replace("\n", "\n\n")
        self.assertIn("line 5: the time beside job jdemo0001", self.trouble("list", write("t.md", text)))


class Lines(Reading):
    def test_a_time_beside_a_link_in_prose_is_noted_and_not_read(self):
        table = grid("Model | Latency | Job", "heron | 3 ms | jdemo0001")
        for line in ("- otter: **1.4 ms** (LINK)", "- otter: 1.9 s (LINK)", "- INT8: 2 ms (LINK)", "LINK took 2 ms."):
            path = write("t.md", table + line.replace("LINK", link(2)))
            self.assertEqual(self.jobs(path, "name"), [("heron", 3000)], line)
            self.assertIn("beside job jdemo0002 is not read;", self.notes(path), line)
        path = write("t.md", table + "".join(f"- first load: 90 ms ({link(number)})\n" for number in (1, 2, 3)))
        self.assertEqual(re.findall(r"job (\w+) is not read", self.notes(path)), ["jdemo0002", "jdemo0003"])

    def test_a_mention_names_the_profile_job(self):
        self.assertIn("mentions job jdemo0002", self.trouble("list", write("r.txt", f"Compile {link(1)}\nProfile {link(2)}\n")))

    def test_a_metric_may_name_its_data_but_no_other_source(self):
        metrics = "Top-1, ImageNet val (50k) | Top-5 (paper, val) | mAP (val, unquantized)"
        report, = self.reports(self.table(f"Job | Latency | {metrics}", "jdemo0001 | 2 ms | 71.5% | 90% | 1.5"))
        self.assertEqual([one["value"] for one in report["accuracy"]], [71.5])


class Settings(Reading):
    def test_a_section_and_its_key_may_stand_on_one_line(self):
        table = self.table("Model | Device | Lap", f"otter | {S25} | 2")
        write(".hubdiff.ini", "[read t.md] best_ms=Lap\n")
        self.assertEqual(self.jobs(table), [(2000,)])
        write(".hubdiff.ini", "[read t.md] best_ms=Lap\n[read u.md] worst=Lap\n")
        self.assertIn("line 2", self.run_hubdiff("list", table, status=2).stderr)

    FILES = {".hubdiff.ini": re.search(r"```ini\n(.*?)```", (ROOT / "docs/settings.md").read_text(), re.S)[1],
             "sheets/a.csv": "network,t,ticket\notter_v1,1250,jdemo0001\n", "vendor/x.txt": page(),
             "boards/heron/phone.json": '{"latency_ms": 3}'}

    def test_the_manuals_example_applies_in_any_folder_and_revision(self):
        make_repo("repo", [self.FILES])
        git("clone", "--bare", "repo", "bare")
        for words in (["-C", "repo", "list"], ["-C", "repo/sheets", "list", ".."], ["-C", "bare", "list", "HEAD:"]):
            self.assertEqual([(report["name"], report["device"]["name"], time_of(report))
                              for report in self.data(*words)["reports"]],
                             [("heron", "Samsung Galaxy S23", 3000), ("otter", None, 1250)])
        self.assertEqual(len(self.data("-C", "repo", "log")["series"]), 2)

    def test_explain_names_each_file_key_and_setting(self):
        for path, text in self.FILES.items():
            write(path, text)
        write("README.md", "Hello\n")
        self.assertRegex(self.text("list", "--explain"),
                         r"(?s)\[set boards.*sheets/a.csv: 1 job.*time: from t \(best_us.*vendor/x.txt: ignored")
        self.assertIn("README.md: no table, block or page", self.text("list", "--explain"))

    def test_a_flag_wins_over_its_default(self):
        write(".hubdiff.ini", "[hubdiff]\nthreshold=90\n")
        sides = write("a.txt", page(2)), write("b.txt", page(3))
        self.assertEqual([self.data(*sides, *more)["pairs"][0]["verdict"] for more in ([], ["--threshold=5"])],
                         ["same", "slower"])

    def test_a_mistake_is_named_with_its_line(self):
        for text, reason in (("[read *.csv]\nnmae=net", "line 3: .*nmae"), ("[hubdif]", "line 2: no section"),
                             ("[hubdiff]\ndirectory=/", "line 3: .*directory"),
                             ("[hubdiff]\nthreshold=x", "line 3: .*percentage"),
                             ("[set {nope}/a]", "line 2: braces"), ("[read]\nbest=t", "line 3: .*unit"),
                             ("[set]\nwhat", "line 3")):
            write(".hubdiff.ini", f"# settings\n{text}\n")
            self.assertRegex(self.trouble("list"), reason)
