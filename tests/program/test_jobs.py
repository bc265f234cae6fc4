"""One job is one row: merging, names, order and repeats. All figures are invented."""
import json

from support import ProgramTest, git, job, make_repo, page, write

S25 = "Samsung Galaxy S25"
GATE = "--fail-on=time=10%"


def bare(microseconds, **more):
    return json.dumps({"execution_summary": {"estimated_inference_time": microseconds}, **more})


def summary(ms, **more):
    return json.dumps({"model": "otter", "device": S25, "inference_ms": ms, **more})


class Jobs(ProgramTest):
    def test_each_fact_comes_from_its_most_exact_file(self):
        write("otter.json", summary(7.01, profile_job="jdemo0001", model="C:\\m\\otter.onnx"))
        write("otter_raw.json", bare(7012))
        report, = self.data("show", ".")["reports"]
        self.assertEqual((report["name"], report["job_id"], report["stages"]["inference"]["time_us"]),
                         ("otter", "jdemo0001", 7012))
        self.assertEqual({key: report["origins"][key]["path"] for key in ("time", "device")},
                         {"time": "otter_raw.json", "device": "otter.json"})
        self.assertRegex(self.text("show", "."), "From otter.json: name, device, job")

    def test_a_profile_that_fits_two_summaries_joins_neither(self):
        for name in ("one", "two"):
            write(f"{name}.json", summary(7.0, job_id=f"j{name}00001"))
        write("profile.json", bare(7000))
        self.assertEqual(len(self.data("list")["reports"]), 3)

    def test_a_job_is_one_point_though_its_files_come_in_turn(self):
        make_repo(".", [{"otter_raw.json": bare(7012)}, {"otter.json": summary(7.01, job_id="jdemo0001")}])
        series, = self.data("log")["series"]
        self.assertEqual([(point["job_id"], point["commit"]) for point in series["points"]],
                         [("jdemo0001", git("rev-parse", "HEAD~").strip())])

    def test_a_rerun_in_one_file_continues_the_job_that_a_stale_page_names(self):
        def notes(number, ms):
            return f"|Model|Part|Device|Latency|Job|\n|-|-|-|-|-|\n|otter|encoder|{S25}|{ms} ms|jdemo000{number}|\n"

        def result(number, ms):
            return {"summary.json": summary(ms, model="encoder.bin", job_id=f"jdemo000{number}")}

        make_repo(".", [{**result(1, 10), "README.md": notes(1, 10)}, result(2, 13),
                        {**result(3, 17), "README.md": notes(3, 17)}, result(4, 22)])
        for back in (3, 2, 1):
            self.assertIn("breaks time=10%", self.text(f"HEAD~{back}:", f"HEAD~{back - 1}:", GATE, status=1))
        series, = self.data("log")["series"]
        self.assertEqual([point["time_us"] for point in series["points"]], [10000, 13000, 17000, 22000])

    def test_a_stale_copy_in_the_same_notes_hides_no_rerun(self):
        def notes(number, ms):
            return (f"|Model|Device|Latency|Job|\n|-|-|-|-|\n|otter|{S25}|{ms} ms|jdemo000{number}|\n\n# Summary\n\n"
                    f"|Model|Device|Latency|\n|-|-|-|\n|otter|{S25}|4.31 ms|\n")

        make_repo(".", [{"README.md": notes(number, ms)} for number, ms in ((1, 4.31), (2, 8.62), (3, 17.1))])
        self.assertIn("4.31 ms → 8.62 ms", self.text("HEAD~2:", "HEAD~:", GATE, status=1))
        self.assertIn("8.62 ms → 17.1 ms", self.text("HEAD~:", "HEAD:", GATE, status=1))
        self.assertIn("17.1 ms", self.text("list", "--budget=time=5ms", status=1))
        series, = self.data("log")["series"]
        self.assertEqual([(point["job_id"], point["time_us"]) for point in series["points"]],
                         [("jdemo0001", 4310), ("jdemo0002", 8620), ("jdemo0003", 17100)])

    def test_a_rerun_without_an_id_is_no_stale_copy(self):
        make_repo(".", [{"README.md": f"|Model|Device|Latency|Peak memory|Job|\n|-|-|-|-|-|\n|otter|{S25}|{cells}|\n"}
                        for cells in ("4.3 ms|20 MB|jdemo0001", "4.4 ms|300 MB|")])
        self.assertIn("15.0×", self.text("HEAD~:", "HEAD:", "--fail-on=peak=10%", status=1))

    def test_a_row_that_is_rerun_in_place_is_compared_with_itself(self):
        times = ((25.0, 5.0), (24.9, 5.0), (24.9, 9.0), (24.8, 9.0))
        make_repo(".", [{"README.md": "|Model|Device|Latency|Notes|\n|-|-|-|-|\n"
                         f"|otter|{S25}|{first} ms|baseline|\n|otter|{S25}|{second} ms|pruned|\n"} for first, second in times])
        self.text("HEAD~3:", "HEAD~2:", GATE)
        self.assertIn("5.0 ms → 9.0 ms", self.text("HEAD~2:", "HEAD~:", GATE, status=1))
        self.text("HEAD~:", "HEAD:", GATE)
        self.assertCountEqual([[point["time_us"] for point in series["points"]] for series in self.data("log")["series"]],
                              [[25000, 24900, 24800], [5000, 9000]])

    def test_a_log_goes_on_after_its_newest_entry_is_corrected(self):
        make_repo(".", [{"r.csv": "model,device,latency_ms\n" + "".join(f"otter,S24,{ms}.0\n" for ms in times)}
                        for times in ((30, 5), (30, 6), (30, 6, 7))])
        self.assertEqual(len(self.data("HEAD~2:", "HEAD~:", "--budget=time=10ms")["pairs"]), 1)
        self.assertEqual(len(self.data("log")["series"]), 1)

    def test_an_amended_entry_stays_in_its_log(self):
        make_repo(".", [{"r.csv": "date,model,device,latency_ms\n" + "".join(
            f"2026-03-0{day},otter,S24,{ms}\n" for day, ms in enumerate((first, 9.0, 9.1), 1))} for first in (5.0, 5.1)])
        self.assertIn("breaks time=10%", self.text("log", GATE, status=1))
        self.text("HEAD~:", "HEAD:", GATE)
        self.assertIn("5.0 ms → 5.1 ms", self.text("HEAD~:", "HEAD:", "--fail-on=time=1%", status=1))

    def test_a_section_is_a_field_that_the_settings_can_make_a_key(self):
        def section(heading, ms):
            return f"{heading}\n\n|Model|Device|Latency|\n|-|-|-|\n|otter|{S25}|{ms}.0 ms|\n\n"

        write("a/t.md", section("## Results", 5))
        write("b/t.md", section("## Results", 5) + section("## CPU only", 25))
        self.assertIn("key=section", self.text("a", "b", GATE, status=1))
        settings = write(".hubdiff.ini", "[read t.md]\nkey=section\n")
        self.assertEqual([job["fields"] for job in self.data("a", "b", GATE)["only_b"]], [{"section": "CPU only"}])
        settings.unlink()
        for old, new in (("## 2026-03-01 (batch 1)", "## 2026-03-02 (batch 1)"), ("## With CPU fallback", "## Input fixed")):
            write("a/t.md", section(old, 5))
            write("b/t.md", section(old, 5) + section(new, 9))
            self.assertIn("breaks time=10%", self.text("a", "b", GATE, status=1), new)

    def test_a_remark_on_a_device_hides_no_rerun(self):
        for side, cells in (("a", "Galaxy S24,5.0"), ("b", "Galaxy S24 (Android 14),7.0")):
            write(f"{side}/r.csv", f"model,device,latency_ms\notter,{cells}\nheron,S23,8.0\n")
        self.assertIn("5.0 ms → 7.0 ms", self.text("a", "b", GATE, status=1))

    def test_one_relabelled_row_renames_no_model(self):
        for side, name, number in (("a", "otter", 3), ("b", "heron", 4)):
            write(f"{side}/r.csv", "model,device,latency_ms,job\notter,S25,4,jdemo0001\n"
                  f"{name},S23,30,jdemo0002\n{name},S24,{number}0,jdemo000{number}\n")
        self.assertEqual([job["job_id"] for job in self.data("a", "b", GATE)["only_b"]], ["jdemo0004"])

    def test_a_rerun_follows_the_rename_that_another_job_shows(self):
        def notes(number, ms):
            return f"|Device|Latency|Job|\n|-|-|-|\n|{S25}|{ms} ms|jdemo000{number}|\n|Galaxy S23|9.0 ms|jdemo0009|\n"

        make_repo(".", [{"otter.md": notes(1, 4.0)}, {"otter.md": None, "docs/hardware.md": notes(2, 8.0)}])
        self.assertIn("4.0 ms → 8.0 ms", self.text("HEAD~:", "HEAD:", GATE, status=1))
        self.assertEqual(sorted(len(series["points"]) for series in self.data("log")["series"]), [1, 2])

    def test_a_dated_job_keeps_no_crowd_of_renamed_rows_from_their_past(self):
        def card(runtime, letter):
            return "performance_metrics:\n" + "".join(
                f"- {{component: c{n}, device: {S25}, runtime: {runtime}, profile_job: {{id: j{letter}{n:07}, status: Passed}},"
                " metrics: {inference_time_milliseconds: 2.0}}\n" for n in range(200))

        make_repo(".", [{"otter/perf.yaml": card("qnn", "a")},
                        {"otter/perf.yaml": card("qnn_dlc", "b"), "otter.txt": page(name="otter", device=S25)}])
        self.assertEqual(sum(len(series["points"]) == 2 for series in self.data("log")["series"]), 200)

    def test_a_folder_called_latest_follows_dated_ones(self):
        make_repo(".", [{"results/2026-02-05/otter.json": bare(4000)}, {"results/latest/otter.json": bare(8000)}])
        self.assertIn("4.00 ms → 8.00 ms", self.text("HEAD~:", "HEAD:", GATE, status=1))
        for folder, time in (("2026-02-06", 4000), ("latest", 4400)):
            write(f"copy/{folder}/otter.json", bare(time))
        self.assertIn("time is 4.40 ms", self.text("list", "copy", "--budget=time=4.3ms", status=1))

    def test_a_dated_copy_of_the_latest_result_adds_no_point(self):
        make_repo(".", [{f"results/{folder}/otter.json": bare(day * 1000) for folder in ("latest", f"2026-03-0{day}")}
                        for day in (1, 2, 3)])
        self.assertIn("2.00 ms → 3.00 ms", self.text("HEAD~:", "HEAD:", GATE, status=1))
        self.assertEqual({tuple(point["time_us"] for point in series["points"]) for series in self.data("log")["series"]},
                         {(1000, 2000, 3000)})

    def test_an_old_job_that_is_listed_again_is_no_rerun(self):
        times = {1: 10.0, 2: 9.0, 3: 8.0, 4: 12.0}

        def result(number):
            return summary(times[number], job_id=f"jdemo000{number}")

        def table(*numbers):
            return "|Model|Device|Latency|Job|\n|-|-|-|-|\n" + "".join(
                f"|otter|{S25}|{times[number]} ms|jdemo000{number}|\n" for number in numbers)

        for name, path, keep, last, newest in (
                ("archive", "a.json", result, {"archive/a.json": result(1)}, 3),
                ("history", "a.json", result, {"README.md": table(1, 2, 3)}, 3),
                ("baseline", "a.json", result, {"README.md": table(3, 1)}, 3),
                ("below", "README.md", table, {"README.md": table(3) + "\n## Earlier\n\n" + table(1)}, 3),
                ("at once", "a.json", result, {"a.json": result(4), "archive/a.json": result(1)}, 4),
                ("rerun", "a.json", result, {"README.md": table(1, 4)}, 4),
                ("beside", "a.json", result, {"b.json": result(4)}, 4)):
            with self.subTest(name):
                make_repo(name, [{path: keep(number)} for number in (1, 2, 3)] + [last])
                pair, = self.data("-C", name, "HEAD~:", "HEAD:", GATE, status=int(newest == 4))["pairs"]
                series, = self.data("-C", name, "log")["series"]
                self.assertEqual((pair["b"]["job_id"], series["points"][-1]["job_id"]), (f"jdemo000{newest}",) * 2)
                self.data("-C", name, "list", "--budget=time=8.5ms", status=int(newest == 4))

    def test_old_jobs_that_are_archived_in_turn_are_no_reruns(self):
        results = {number: summary(11.0 - number, job_id=f"jdemo000{number}") for number in (1, 2, 3)}
        make_repo(".", [{"a.json": text} for text in results.values()] +
                  [{f"archive/{number}/a.json": results[number]} for number in (1, 2)])
        pair, = self.data("HEAD~:", "HEAD:", GATE)["pairs"]
        self.assertEqual((pair["a"]["job_id"], pair["b"]["job_id"]), ("jdemo0003",) * 2)

    def test_a_rerun_that_could_be_of_two_described_jobs_fails_a_gate(self):
        def runs(*jobs):
            return "".join(summary(ms, job_id=f"jdemo000{number}") + "\n" for number, ms in jobs)

        notes = "|Precision|Job|\n|-|-|\n|float|jdemo0001|\n|w8a8|jdemo0002|\n"
        make_repo(".", [{"log.jsonl": runs((1, 10), (2, 4)), "README.md": notes},
                        {"log.jsonl": runs((1, 10), (2, 4), (3, 9))}])
        self.assertIn("cannot judge", self.text("HEAD~:", "HEAD:", GATE, status=1))

    def test_old_links_do_not_order_repeats_or_count_as_new(self):
        def rounds(batch, ms):
            return json.dumps({"model": "otter", "device": S25,
                               "rounds": [{"job": f"jdemo00{batch}{n}", "min_ms": ms + n / 10} for n in (1, 2, 3)]})

        notes = "# W8A8\n\n|Model|Profile jobs|\n|-|-|\n|Otter|jdemo0011 / jdemo0012 / jdemo0013|\n"
        make_repo(".", [{"summary.json": rounds(1, 10), "NOTES.md": notes}, {"summary.json": rounds(2, 13)}])
        diff = self.data("HEAD~:", "HEAD:")
        self.assertEqual([(pair["verdict"], len(pair["repeats"]["a"])) for pair in diff["pairs"]], [("slower", 3)])
        self.assertEqual(diff["only_b"], [])
        series, = self.data("log")["series"]
        self.assertEqual([point["time_us"] for point in series["points"]], [10200, 13200])

    def test_files_that_disagree_stay_apart(self):
        write("a.txt", page(2))
        write("b.txt", page(9))
        self.assertEqual([report["warnings"][0]["code"] for report in self.data("list")["reports"]],
                         ["conflicting_figures"] * 2)

    def test_a_path_fills_in_what_a_file_lacks_and_is_marked(self):
        report, = self.data("show", write("s24/otter_w8a8_qnn_dlc.json", bare(5)))["reports"]
        self.assertEqual((report["name"], report["precision"], report["device"]["name"], report["runtime"]),
                         ("otter", "w8a8", "Samsung Galaxy S24", "qnn_dlc"))
        self.assertEqual({report["origins"][key]["how"] for key in ("name", "precision", "device", "runtime")},
                         {"inferred"})

    def test_float_and_int8_in_one_folder_are_two_series(self):
        make_repo(".", [{"otter/profile_int8.json": bare(300)}, {"otter/profile_float.json": bare(1000)}])
        self.assertEqual([len(series["points"]) for series in self.data("log")["series"]], [1, 1])

    def test_names_compare_after_normalisation(self):
        write("a/x.txt", page(2, "jdemo0001", "caf\u00e9  net"))
        write("b/y.txt", page(4, "jdemo0002", "Cafe\u0301 net"))
        self.assertEqual(self.data("a", "b")["pairs"][0]["matched_by"], "configuration")

    def test_a_family_and_a_proxy_find_their_device(self):
        for old, new in ((S25, f"{S25} (Family)"), ("QCS6490 (Proxy)", "Dragonwing RB3 Gen 2 Vision Kit")):
            write("a/x.txt", page(2, "jdemo0001", device=old))
            write("b/y.txt", page(4, "jdemo0002", device=new))
            self.assertEqual(self.data("a", "b")["pairs"][0]["matched_by"], "device_alias")

    def test_repeats_are_the_same_if_one_was_as_slow_as_the_others_median(self):
        for side, times in {"a": (1000, 1010, 1200), "b": (1150, 1190, 1210)}.items():
            for number, time in enumerate(times):
                write(f"{side}/otter/profile_{number}.json", bare(time))
        self.assertEqual(self.data("a", "b", GATE)["pairs"][0]["verdict"], "same")
        self.assertIn("1.01 ms (of 3)", self.text("a", "b", "--all"))

    def test_one_upload_on_one_day_is_repeated(self):
        for minute, ms in ((10, 4), (20, 5), (30, 6)):
            text = page(ms, f"jdemo00{minute}").replace("Input Specs", "Target Model\nmdemo0001\nInput Specs")
            write(f"{minute}.txt", text.replace(":15:", f":{minute}:"))
        point, = self.data("log")["series"][0]["points"]
        self.assertEqual((point["time_us"], point["repeats"]), (5000, [4000, 5000, 6000]))

    def test_jobs_far_apart_in_no_order_cannot_be_judged(self):
        for side in "ab":
            write(f"{side}/fast.txt", job(1))
            write(f"{side}/slow.txt", job(9))
        self.assertIn("No job was rerun", self.text("a", "b", GATE))
        write("b/third.txt", job(5))
        self.assertRegex(self.text("a", "b", GATE, status=1), "cannot judge.*add a date")

    def test_a_new_job_without_a_name_fails_a_gate(self):
        write("a/x.txt", page())
        write("b/x.txt", page())
        write("b/profile_1.json", bare(5, name="job_jdemo0009_optimized_tflite"))
        (self.folder / "b").rename("results")
        self.assertIn("no usable name", self.text("a", "results", GATE, status=1))

    def test_a_history_holds_a_job_without_a_name_against_every_model(self):
        for ms, status in ((5, 0), (15, 1)):
            make_repo(str(ms), [{"results/otter.json": bare(5000)}, {"results/profile_1.json": bare(ms * 1010)},
                                {"results/profile_2.json": bare(ms * 1020)}])
            self.assertEqual("cannot judge" in self.text("-C", ms, "log", GATE, status=status), ms == 15)

    def test_dates_order_jobs_across_undated_ones(self):
        dates = ({"date": "2026-03-05"}, {}, {"date": "2026-03-01"}, {})
        make_repo(".", [{f"run{n}.json": summary(5 + n / 100, job_id=f"jdemo000{n}", **date)} for n, date in enumerate(dates)])
        series, = self.data("log")["series"]
        self.assertEqual([point["job_id"][-1] for point in series["points"]], list("2013"))

    def test_a_commit_id_that_starts_with_letters_is_no_name(self):
        make_repo(".", [{"otter/a612c41.json": bare(5000), "otter/face256.json": bare(7000)}, {"otter/adfc371.json": bare(9000)}])
        self.assertEqual([report["name"] for report in self.data("list")["reports"]], ["face256", "otter", "otter"])
        self.assertIn("5.00 ms → 9.00 ms", self.text("HEAD~:", "HEAD:", GATE, status=1))

    def test_sorting_by_date_uses_commits(self):
        make_repo(".", [{f"{name}.json": bare(5)} for name in ("otter", "badger", "heron")])
        self.assertEqual([report["name"] for report in self.data("list", "--sort=date")["reports"]],
                         ["otter", "badger", "heron"])

    def test_a_log_shows_the_own_dates_of_jobs_that_came_in_one_commit(self):
        make_repo(".", [{f"2025-01-0{day}.json": summary(7.0, job_id=f"jdemo000{day}") for day in (1, 2)},
                        {"2025-01-03.json": summary(7.0, job_id="jdemo0003")}])
        self.assertRegex(self.text("log"), r"(?s)Date.*2026-03-02.*2025-01-02.*2025-01-01")

    def test_a_table_shows_the_newest_job_not_the_fastest(self):
        write("log.jsonl", "\n".join(summary(ms, job_id=f"jdemo000{ms}") for ms in (1, 3)))
        self.assertIn("3.00 ms (of 2)", self.text("list", "--by=device"))

    def test_a_language_models_unit_and_context_are_its_configuration(self):
        rows = "".join(f"  - {{context_length: 512, desired_compute_unit: {unit}, tokens_per_second: {rate},"
                       " prefill_tokens_per_second: 80}\n" for unit, rate in (("cpu", 4), ("npu", 9)))
        write("llm/perf.yaml", f"performance_metrics:\n- device: Phone\n  llm_metrics:\n{rows}")
        report, = self.data("list", "--filter=compute=cpu context=512")["reports"]
        self.assertEqual((report["llm"]["tokens_per_second"], report["llm"]["prefill_tokens_per_second"]), (4, 80))
        self.assertIn(",npu,512,80,", self.text("list", "--format=csv"))

    def test_a_summary_does_not_take_another_models_profile(self):
        write("lynx.json", json.dumps({"execution_summary": {
            "estimated_inference_time": 3600, "all_inference_times": [3600] * 3}}))
        for row, count in (("otter,S24,5.0", 2), ("lynx,S24,5.0", 2), ("otter,S24,3.6", 2), ("lynx,S24,3.6", 1)):
            write("s.csv", f"model,device,mean_ms\n{row}\n")
            self.assertEqual(len(self.data("list")["reports"]), count, row)

    def test_a_number_is_part_of_a_name_unless_it_plainly_counts(self):
        names = {"resnet_18": "resnet_18", "qwen_2.5": "qwen_2.5", "otter_run_2": "otter", "net_05": "net_05",
                 "otter_s24_2": "otter", "otter_2026-03-01_2": "otter", "otter_12.30.45": "otter"}
        for stem, name in names.items():
            self.assertEqual(self.data("show", write(f"{stem}.json", bare(5)))["reports"][0]["name"], name)

    def test_a_gate_cannot_judge_a_new_number(self):
        make_repo(".", [{"resnet_18.json": bare(1000)}, {"resnet_50.json": bare(3000)}])
        self.assertEqual([len(series["points"]) for series in self.data("log")["series"]], [1, 1])
        self.assertRegex(self.text("HEAD~:", "HEAD:", GATE, status=1), "resnet_50.*cannot judge")

    def test_a_number_in_a_key_is_part_of_its_name(self):
        for side, keys in {"a": ["gpt_2"], "b": ["gpt_2", "gpt_3"]}.items():
            write(f"{side}/r.json", json.dumps({key: {"device": S25, "latency_ms": int(key[-1])} for key in keys}))
        self.assertRegex(self.text("a", "b", GATE, status=1), "gpt_3.*cannot judge")

    def test_the_next_number_with_the_same_layers_is_a_rerun(self):
        layers = [{"name": "conv", "type": "Conv", "compute_unit": "NPU", "execution_time": 9}]
        make_repo(".", [{f"otter_{n}.json": bare(n * 1000, execution_detail=layers)} for n in (1, 2)])
        pair, = self.data("HEAD~:", "HEAD:")["pairs"]
        self.assertEqual((pair["matched_by"], pair["verdict"]), ("layers", "slower"))

    def test_rows_under_other_conditions_are_no_reruns(self):
        for column, (one, two, three) in {"threads": (1, 4, 8), "compute_unit": ("CPU", "NPU", "GPU")}.items():
            for side, rows in {"a": {one: 9.0, two: 3.0}, "b": {one: 9.1, two: 8.0, three: 2.0}}.items():
                write(f"{side}/r.csv", f"model,device,{column},latency_ms\n"
                      + "".join(f"otter,S24,{value},{ms}\n" for value, ms in rows.items()))
            failure, = self.data("a", "b", GATE, status=1)["gate"]["failures"]
            self.assertRegex(failure, "r.csv:3.*3.0 ms → 8.0 ms")

    def test_rows_that_differ_in_their_notes_are_a_log(self):
        head = "model,device,run,notes,latency_ms\notter,S24,1,first,9.0\notter,S24,2,fused,3.0\n"
        write("a/r.csv", head)
        write("b/r.csv", head + "otter,S24,3,wider,4.0\n")
        self.assertIn("3.0 ms → 4.0 ms", self.text("a", "b", GATE, status=1))

    def test_runs_under_one_key_are_repeats(self):
        for side, times in {"a": (3.0, 3.1, 3.5), "b": (3.5, 3.0, 3.6)}.items():
            write(f"{side}/r.json", json.dumps(
                {"model": "otter", "device": S25, "runs": [{"latency_ms": ms} for ms in times]}))
        self.assertEqual(self.data("a", "b", GATE)["pairs"][0]["repeats"],
                         {"a": [3000, 3100, 3500], "b": [3000, 3500, 3600]})

    def test_many_jobs_with_one_time_are_told_apart(self):
        for side in "ab":
            write(f"{side}/r.csv", "model,device,latency_ms\notter,S24,5.0\n"
                  + "".join(f"{side * 3}{n}x,S24,5.0\n" for n in range(200)))
        self.assertEqual(len(self.data("a", "b")["pairs"]), 1)

    def test_numbered_trials_are_repeats(self):
        for column, verdict in {"trial": "same", "run_index": "same", "run": "slower"}.items():
            for side, times in {"a": (3.5, 3.1, 3.0), "b": (3.0, 3.1, 3.6)}.items():
                write(f"{side}/r.csv", f"model,device,{column},latency_ms\n"
                      + "".join(f"otter,S24,{number},{ms}\n" for number, ms in enumerate(times)))
            self.assertEqual([pair["verdict"] for pair in self.data("a", "b")["pairs"]], [verdict], column)

    def test_a_unit_that_was_asked_for_is_another_variant(self):
        make_repo(".", [{"otter.json": summary(2, compute_unit="npu")},
                        {"cpu/otter.json": summary(30, compute_unit="cpu")},
                        {"otter.json": summary(30, compute_unit="cpu")}])
        self.assertNotIn("slower", self.text("HEAD~2:", "HEAD~:", GATE))
        self.assertIn("2.00 ms → 30.0 ms", self.text("HEAD~:", "HEAD:", GATE, status=1))

    def test_a_readmes_copy_of_a_summary_is_the_same_job(self):
        def notes(ms):
            return f"|Model|Device|Latency|\n|-|-|-|\n|otter|{S25}|{ms} ms|\n"

        make_repo(".", [{"r.json": summary(7.012, job_id="jdemo0001"), "README.md": notes(7.01)},
                        {"r.json": summary(9.5, job_id="jdemo0002")}])
        self.assertEqual([report["job_id"] for report in self.data("list", "HEAD~:")["reports"]], ["jdemo0001"])
        self.assertIn("7.01 ms → 9.50 ms", self.text("HEAD~:", "HEAD:", GATE, status=1))

    def test_the_newest_result_is_no_copy_of_an_outdated_one(self):
        notes = f"|Model|Device|Latency|\n|-|-|-|\n|otter|{S25}|12.0 ms|\n|otter|{S25}|10.0 ms|\n"
        make_repo(".", [{"README.md": notes, "r.json": summary(10.02, job_id="jdemo0001")},
                        {"r.json": summary(12.03, job_id="jdemo0002")}, {"r.json": summary(12.4, job_id="jdemo0003")}])
        self.assertIn("breaks time=10%", self.text("log", GATE, status=1))
        self.assertIn("breaks time=10%", self.text("HEAD~2:", "HEAD~:", GATE, status=1))

    def test_a_fallback_in_a_file_about_fallbacks_is_not_asked_for(self):
        head = "model,device,compute_unit,latency_ms\notter,S24,NPU,10\n"
        write("a/cpu_fallback.csv", head)
        write("b/cpu_fallback.csv", head + "otter,S24,CPU,80\n")
        self.assertIn("otter", self.text("a", "b", GATE, status=1))

    def test_a_narrow_list_keeps_what_tells_reruns_apart(self):
        for dated, telling in ((False, "jdemo0002"), (True, "2026-03-02")):
            write("log.jsonl", "".join(summary(2, job_id=f"jdemo000{day}", runtime="tflite", peak_memory_range="12-48 MB",
                                               date=f"2026-03-0{day}" if dated else None) + "\n" for day in (1, 2)))
            self.assertIn(telling, self.text("list", "--width=64"))

    def test_a_table_under_a_new_heading(self):
        def section(heading, number, ms):
            return f"{heading}\n\n|Device|Latency|Job|\n|-|-|-|\n|{S25}|{ms} ms|jdemo000{number}|\n\n"

        for old, new, outcome in (("# Otter", "## Rerun 2026-10-02", "breaks"), ("# Otter", "## After the fix", "breaks"),
                                  ("# Otter\n## Results", "## Fused attention", "cannot judge"),
                                  ("# Otter", "## HeronNet", "PASSED"), ("# Zoo\n## Otter", "## Heron", "PASSED")):
            write("a/t.md", section(old, 1, 4))
            write("b/t.md", section(old, 1, 4) + section(new, 2, 6))
            self.assertIn(outcome, self.text("a", "b", GATE, status=int(outcome != "PASSED")), new)
