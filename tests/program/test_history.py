"""Series in repos as people keep them."""
import os
from pathlib import Path

from support import ROOT, SAMPLES, ProgramTest, git, make_demo_repo, make_repo, page, write


def job(ms):
    return page(ms, f"jdemo{ms:04}")


class History(ProgramTest):
    def times(self, *words):
        """The milliseconds of each series."""
        return sorted([point["time_us"] / 1000 for point in series["points"]]
                      for series in self.data("log", *words)["series"])

    def problems(self, *words):
        return " ".join(problem["message"] for problem in self.data("log", *words)["problems"])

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

    def test_a_series_runs_through_changes_of_layout(self):
        cases = ROOT / "tests/fuzz/cases/perf"
        old = (cases / "layout1.yaml").read_text().replace("Samsung Galaxy S23", "Phone")
        new = (cases / "layout3.yaml").read_text().replace("1.5", "3.0").replace("jdemo0001", "jdemo0003")
        make_repo(".", [{"net_quantized/perf.yaml": old}, {"net_quantized/perf.yaml": None, "net/perf.yaml": new}])
        self.assertEqual(self.times("--filter", "runtime=qnn_dlc"), [[1.5, 3]])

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

    def test_a_revision_without_its_colon_gets_a_hint(self):
        make_repo(".", [{"a.txt": job(1)}])
        self.assertIn('write "main:"', self.trouble("main", "."))

    def clone(self, *flags):
        make_repo("origin", [{"a.txt": job(ms)} for ms in (1, 2, 3)])
        git("-C", "origin", "config", "uploadpack.allowFilter", "true")
        git("clone", *flags, Path("origin").resolve().as_uri(), "clone")
        os.chdir("clone")

    def test_a_bare_repo_and_its_worktree(self):
        self.clone("--bare")
        self.assertEqual(self.times(), [[1, 2, 3]])
        git("worktree", "add", "--detach", "../tree", "HEAD~1")
        self.assertEqual(self.times("-C", "../tree"), [[1, 2]])

    def test_a_shallow_clone_says_that_it_is_cut(self):
        self.clone("--depth=2")
        self.assertEqual(self.times(), [[2, 3]])
        self.assertIn("history is cut", self.problems())
        self.assertIn("GATE FAILED", self.text("HEAD~1:", ".", "--fail-on=time=10%", status=1))
        self.assertIn("shallow", self.trouble("HEAD~2:", "."))

    def test_a_partial_clone_counts_what_it_lacks(self):
        self.clone("--filter=blob:none", "--sparse")
        self.assertEqual(self.times(), [[3]])
        self.assertIn("not downloaded", self.problems())

    def test_repos_without_a_readable_history_say_why(self):
        git("init", "unborn")
        self.assertIn("no commit", self.trouble("-C", "unborn", "log"))
        git("init", "--object-format=sha256", "modern")
        write("modern/a.txt", page())
        self.assertIn("SHA-256", self.trouble("-C", "modern", "log"))
        self.assertEqual(len(self.data("list", "modern")["reports"]), 1)

    def test_an_lfs_pointer_is_named(self):
        make_repo(".", [{"a.json": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"}])
        self.assertIn("LFS", self.trouble("show", "HEAD:a.json"))
