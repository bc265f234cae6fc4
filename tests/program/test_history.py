"""Series, however people keep their reports."""
import os

from support import ROOT, SAMPLES, HistoryTest, git, job, make_demo_repo, make_repo, page, write


class History(HistoryTest):
    def test_events_have_their_commit_and_cause(self):
        make_demo_repo(".")
        worst = self.data("log")["series"][0]
        spike, step = worst["events"]
        self.assertEqual((worst["name"], spike["kind"], step["kind"]), ("demo_decoder", "spike", "step"))
        self.assertEqual(step["commit"], git("rev-parse", "HEAD~4").strip())
        self.assertEqual(step["causes"][0]["kind"], "placement")
        self.assertIn("12 layers left the NPU", self.text("log"))

    def test_a_path_is_followed_through_a_move(self):
        make_repo(".", [{"old/a.txt": job(1)}, {"old/a.txt": job(2)}, {"old/a.txt": None, "new/b.txt": job(2)},
                        {"new/b.txt": job(3), "other.txt": page(name="other")}])
        self.assertEqual(self.times("new/b.txt"), [[1, 2, 3]])
        self.assertEqual(self.times("-C", "new", "b.txt"), [[1, 2, 3]])

    def test_a_file_for_each_job_is_one_series(self):
        make_repo(".", [{f"jdemo{ms:04}.txt": job(ms)} for ms in (1, 2, 3)])
        self.assertEqual(self.times(), [[1, 2, 3]])

    def test_two_files_that_both_change_are_two_series(self):
        make_repo(".", [{"a.txt": job(1), "b.txt": job(5)}, {"a.txt": job(2), "b.txt": job(6)}])
        self.assertEqual(self.times(), [[1, 2], [5, 6]])

    def test_a_new_variant_follows_no_kept_one_by_chance(self):
        def table(*rows):
            return {"r.csv": "model,device,recipe,share,latency_ms\n" + "".join(f"otter,S24,{row}\n" for row in rows)}
        old = ("a,100,30", "b,90,15")
        for folder, new, wanted in (("equally_near", ["c,80,31"], [[15], [30], [31]]),
                                    ("second_choice", ["a,100,31", "c,100,32"], [[15], [30, 31], [32]]),
                                    ("one_nearest", ["c,100,31"], [[15], [30, 31]])):
            make_repo(folder, [table(*old), table(*old, *new)])
            self.assertEqual(sorted(self.times("-C", folder)), wanted, folder)
        self.assertIn("cannot judge", self.text("-C", "equally_near", "HEAD~1:", "HEAD:", "--fail-on=time=10%", status=1))

    def test_kept_variants_hide_no_slowdown(self):
        for second in (30.1, 15.0):
            rows = [f"otter,S24,2.{30 + index},{time}\n" for index, time in enumerate((30.0, second, 30.2, 45.0, 45.1))]
            make_repo(str(second), [{"r.csv": "model,device,sdk,latency_ms\n" + "".join(rows[:end])} for end in range(2, 6)])
            self.assertIn("45.0 ms", self.text("-C", second, "log", "--fail-on=time=10%", status=1))

    def test_a_series_runs_through_changes_of_layout(self):
        cases = ROOT / "tests/fuzz/cases/perf"
        old = (cases / "layout1.yaml").read_text().replace("Samsung Galaxy S23", "Phone")
        new = (cases / "layout3.yaml").read_text().replace("1.5", "3.0").replace("jdemo0001", "jdemo0003")
        make_repo(".", [{"net_quantized/perf.yaml": old}, {"net_quantized/perf.yaml": None, "net/perf.yaml": new}])
        self.assertEqual(self.times("--filter", "runtime=qnn_dlc"), [[1.5, 3]])

    def test_a_renamed_job_follows_the_row_that_was_there_last(self):
        def rows(runtime, *times):
            return {"net/perf.yaml": "performance_metrics:\n" + "".join(
                f"- {{device: Phone, runtime: {runtime}, inference_time_milliseconds: {ms}}}\n" for ms in times)}

        make_repo(".", [rows("qnn", 1), rows("qnn", 2, 9), rows("qnn", 3), rows("qnn_dlc", 4)])
        self.assertEqual(self.times(), [[1, 2, 3, 4], [9]])

    def test_uncommitted_work_is_the_newest_point_but_not_in_a_range(self):
        make_repo(".", [{"a.txt": job(ms)} for ms in (1, 2, 3)])
        write("a.txt", job(4))
        self.assertIsNone(self.data("log")["series"][0]["points"][-1]["commit"])
        self.assertEqual(self.times(), [[1, 2, 3, 4]])
        self.assertEqual(self.times("HEAD~2..HEAD"), [[2, 3]])

    def test_a_removed_job_is_ended_and_last(self):
        make_repo(".", [{"a.txt": job(1), "b.txt": page(name="other")}, {"a.txt": job(9)}, {"a.txt": None}])
        self.assertEqual([series["ended"] for series in self.data("log")["series"]], [False, True])

    def test_an_unreadable_version_is_a_gap(self):
        profile = (SAMPLES / "invented/detector_before.json").read_text()
        later = (SAMPLES / "invented/detector_after.json").read_text()
        make_repo(".", [{"a.json": profile}, {"a.json": profile[:400]}, {"a.json": later}])
        self.assertEqual(self.times(), [[1.83, 2.816]])
        self.assertIn("line 3", self.problems())

    def test_a_merge_counts_once(self):
        make_repo(".", [{"a.txt": job(1)}])
        git("switch", "-c", "side")
        for ms in (2, 3):
            write("a.txt", job(ms))
            git("commit", "-am", "Try")
        git("switch", "main")
        git("merge", "--no-ff", "-m", "Merge", "side")
        self.assertEqual(self.times(), [[1, 3]])

    def test_a_folder_outside_a_repo_is_ordered_by_date(self):
        for ms, day in ((1, 9), (2, 3), (3, 5)):
            write(f"{ms}.txt", job(ms).replace("3/2/2026", f"3/{day}/2026"))
        self.assertEqual(self.times(), [[2, 3, 1]])

    def test_pages_in_one_file_keep_their_own_dates(self):
        write("all.txt", "\n".join(job(ms).replace("3/2/2026", f"3/{day}/2026") for ms, day in ((1, 9), (2, 3), (3, 5))))
        self.assertEqual(self.times(), [[2, 3, 1]])

    def test_a_log_may_put_its_newest_job_first(self):
        make_repo(".", [{"a.txt": "\n".join(job(ms) for ms in range(newest, 0, -1))} for newest in (1, 2, 3)])
        self.assertEqual(self.times(), [[1, 2, 3]])

    def test_a_log_may_drop_its_oldest_job(self):
        make_repo(".", [{"a.txt": job(ms) + "\n" + job(ms + 1)} for ms in (1, 2, 3, 4)])
        self.assertEqual(self.times(), [[1, 2, 3, 4, 5]])

    def test_rows_that_swap_places_keep_their_series(self):
        def rows(*runs):
            return "".join(f'{{"name": "net", "options": "{options}", "estimated_inference_time": {ms}000}}\n'
                           for options, ms in runs)

        make_repo(".", [{"a.jsonl": rows(("--npu", 1), ("--cpu", 8))}, {"a.jsonl": rows(("--cpu", 9), ("--npu", 2))}])
        self.assertEqual(self.times(), [[1, 2], [8, 9]])

    def test_equal_figures_do_not_make_one_model_another(self):
        one, other = (f'{{"name": "{name}", "estimated_inference_time": 1000}}' for name in ("one", "other"))
        make_repo(".", [{"a.json": one}, {"a.json": None, "b.json": other}])
        self.assertEqual(self.times(), [[1], [1]])

    def test_one_job_is_not_called_steady(self):
        make_repo(".", [{"a.txt": job(1), "b.txt": page(name="other")}, {"a.txt": job(2)}])
        self.assertIn("1 slower · 1 with one job", self.text("log"))

    def test_a_newest_job_without_a_time_is_not_called_steady(self):
        perf = (ROOT / "tests/fuzz/cases/perf/layout3.yaml").read_text()
        make_repo(".", [{"perf.yaml": perf}, {"perf.yaml": perf.replace("1.5", "1,5")}])
        self.assertIn("1 series · 1 untimed", self.text("log"))

    def test_a_copy_of_an_old_job_is_no_new_point(self):
        make_repo(".", [{"a.txt": job(1)}, {"a.txt": job(2)}, {"baseline.txt": job(1)}])
        self.assertEqual(self.times(), [[1, 2]])
        self.assertIn("1 slower", self.text("log"))

    def test_a_job_committed_late_takes_its_place_by_date(self):
        make_repo(".", [{f"jdemo{ms:04}.txt": job(ms).replace("3/2/2026", f"3/{ms}/2026")} for ms in (2, 4, 1, 3)])
        self.assertEqual(self.times(), [[1, 2, 3, 4]])
        self.assertEqual(self.times("HEAD~2..HEAD"), [[1, 3]])

    def test_the_date_of_an_sdk_in_a_path_does_not_outrank_a_job(self):
        make_repo(".", [{"sdk-2026-01-15/a.txt": job(1)}, {"sdk-2025-11-01/a.txt": job(3).replace("3/2/", "3/30/")}])
        self.assertEqual(self.times(), [[1, 3]])

    def test_a_removed_job_is_not_the_present_one(self):
        make_repo("reverted", [{f"jdemo{ms:04}.txt": job(ms)} for ms in (1, 2, 9)] + [{"jdemo0009.txt": None}])
        make_repo("copied", [{"a.txt": job(1)}, {"a.txt": job(3)}, {"base.txt": job(1)}, {"a.txt": None}])
        for repo, wanted in (("reverted", [(2000, False), (9000, True)]), ("copied", [(1000, False), (3000, True)])):
            self.assertEqual([(series["points"][-1]["time_us"], series["ended"])
                              for series in self.data("-C", repo, "log")["series"]], wanted)

    def test_a_log_may_be_started_afresh_or_rotated(self):
        grown = [{"a.txt": "\n".join(job(ms) for ms in range(1, newest + 1))} for newest in (1, 2, 3)]
        make_repo("afresh", grown + [{"a.txt": job(4)}])
        make_repo("rotated", grown + [{"a.1.txt": grown[-1]["a.txt"], "a.txt": job(4)}])
        for repo in ("afresh", "rotated"):
            self.assertEqual(self.times("-C", repo), [[1, 2, 3, 4]])
            self.assertIn("3.00 ms → 4.00 ms", self.text("-C", repo, "HEAD~:", "HEAD:", "--fail-on=time=10%", status=1))

    def test_a_sparkline_reaches_back_to_the_step_that_stands(self):
        make_repo(".", [{f"{name}.txt": page(1 if day < 5 else 2, f"j{name}{day:07}", name) for name in "abcdef"}
                        for day in range(30)])
        self.assertIn("▁███████████", self.text("log", "--width=160", env={**os.environ, "LC_ALL": "C.UTF-8"}))

    def test_a_revision_without_its_colon_gets_a_hint(self):
        make_repo(".", [{"a.txt": job(1)}])
        self.assertIn('write "main:"', self.trouble("main", "."))
