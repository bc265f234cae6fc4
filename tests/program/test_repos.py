"""Repos of every kind, whole or not."""
import os
import subprocess
import unittest
from pathlib import Path

from support import HistoryTest, git, job, make_repo, page, write


class Repos(HistoryTest):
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

    def test_a_bare_repo_without_its_settings(self):
        self.clone("--bare")
        os.remove("config")
        self.assertEqual(self.times(), [[1, 2, 3]])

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

    def test_a_nightly_gate_cannot_judge_what_is_not_downloaded(self):
        for kind in ("blob:none", "tree:0"):
            os.mkdir(self.folder / kind[:4])
            os.chdir(self.folder / kind[:4])
            self.clone(f"--filter={kind}")
            for revision in ("HEAD~1", "main"):
                git("checkout", revision)
            failure, = self.data("log", "--fail-on=time=10%", status=1)["gate"]["failures"]
            self.assertIn("git cannot give all versions", failure)

    def test_a_nightly_gate_needs_no_old_versions_of_other_files(self):
        make_repo("origin", [{"a.txt": page(2, f"jdemo000{n}"), "labels.json": str([n] * 3000)} for n in range(3)])
        git("-C", "origin", "config", "uploadpack.allowFilter", "true")
        git("clone", "--filter=blob:limit=5k", Path("origin").resolve().as_uri(), "clone")
        self.assertIn("not downloaded", str(self.data("-C", "clone", "log", "--fail-on=time=10%")["problems"]))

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

    def test_a_clone_without_trees_shows_what_it_has(self):
        self.clone("--filter=tree:0")
        self.assertEqual(self.times(), [[3]])
        self.assertIn("2 trees not downloaded", self.problems())

    def commit_loosely(self):
        """Commits four jobs, with each object in a file."""
        git("init")
        for ms in (1, 2, 3, 4):
            write("a.txt", job(ms))
            git("add", ".")
            git("commit", "-m", "Profile")

    def take_object(self, name):
        """Removes an object's file, and returns its path and bytes."""
        digits = git("rev-parse", name).strip()
        path = Path(".git/objects", digits[:2], digits[2:])
        content = path.read_bytes()
        path.unlink()
        return path, content

    def test_an_object_that_is_cut_short_is_a_gap(self):
        self.commit_loosely()
        path, content = self.take_object("HEAD~2:a.txt")
        for length in (0, 10, 200, len(content) - 1):
            with self.subTest(length):
                path.write_bytes(content[:length])
                self.assertEqual(self.times(), [[1, 3, 4]])
                self.assertIn("cut short", self.problems())
                self.assertIn("cut short", self.trouble("HEAD~2:a.txt", "a.txt"))

    def test_a_commit_that_is_cut_short_is_named_however_it_is_reached(self):
        self.commit_loosely()
        git("clone", "--shared", ".", "borrower")
        digits = git("rev-parse", "HEAD~1").strip()
        path, content = self.take_object(digits)
        path.write_bytes(content[:60])
        for name in (digits, digits[:7]):
            self.assertIn("cut short", self.trouble(f"{name}:", "HEAD:"))
        self.assertIn("cut short", self.trouble("-C", "borrower", "HEAD~1:", "HEAD:"))

    def test_a_lost_tree_costs_no_other_folder_its_history(self):
        write("docs/notes.txt", "Nothing")
        self.commit_loosely()
        self.take_object("HEAD:docs")
        self.assertEqual(self.times(), [[1, 2, 3, 4]])

    def test_a_lost_object_is_a_gap_and_no_partial_clone(self):
        self.commit_loosely()
        self.take_object("HEAD~1:a.txt")
        self.assertEqual(self.times(), [[1, 2, 4]])
        self.assertNotIn("partial", self.problems())
        self.take_object("HEAD~2^{tree}")
        self.assertEqual(self.times(), [[1, 4]])
        self.assertIn("1 tree not downloaded or damaged", self.problems())

    @unittest.skipUnless(os.getuid() == 0, "only root can give a folder away")
    def test_the_repo_of_another_user_names_the_setting(self):
        make_repo("theirs", [{"reports/a.txt": job(1)}])
        for path in ("theirs", "theirs/.git"):
            os.chown(path, 12345, -1)
        for words in (["log"], ["HEAD:", "."]):
            message = self.trouble("-C", "theirs/reports", *words, env={**os.environ, "HOME": str(self.folder)})
            self.assertIn(f"safe.directory '{Path('theirs').resolve()}'", message)

    @unittest.skipUnless(os.getuid() == 0, "only root can give a folder away")
    def test_only_the_user_can_trust_every_repo(self):
        make_repo("theirs", [{"a.txt": job(1)}])
        git("-C", "theirs", "config", "safe.directory", "*")
        for path in ("theirs", "theirs/.git"):
            os.chown(path, 12345, -1)
        home = {key: value for key, value in os.environ.items() if key != "GIT_CONFIG_GLOBAL"} | {"HOME": str(self.folder)}
        for values, status in (([], 2), (["/other"], 2), (["*", "/other"], 0), (["*", ""], 2)):
            write(".gitconfig", "[safe]\n" + "".join(f"directory = {value}\n" for value in values))
            done = self.run_hubdiff("-C", "theirs", "log", env=home, status=status)
            self.assertEqual("another user" in done.stderr, status == 2)
        self.run_hubdiff("-C", "theirs", "log", env=home | {
            "GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "safe.directory", "GIT_CONFIG_VALUE_0": "*"})

    def listed(self, *words, **options):
        reports = self.data("list", *words, **options)["reports"]
        return sorted(report["stages"]["inference"]["time_us"] / 1000 for report in reports)

    def sides(self, *words):
        pair, = self.data(*words)["pairs"]
        return [pair[side]["stages"]["inference"]["time_us"] / 1000 for side in "ab"]

    def test_the_names_that_git_has_for_a_tree(self):
        make_repo(".", [{"r/a.txt": job(ms)} for ms in (1, 2)])
        tree, folder = git("rev-parse", "HEAD~1^{tree}", "HEAD:r").split()
        for word, ms in (("@:", 2), ("@~1:r", 1), ("@^:r/a.txt", 1), (f"{tree}:r/", 1), (f"{folder[:10]}:", 2), ("@^{tree}:", 2)):
            self.assertEqual(self.listed(word), [ms], word)
        self.assertEqual(self.times("@~1"), [[1]])
        self.assertIn(f'write "{tree}:"', self.trouble("list", tree))
        self.assertIn("not a commit", self.trouble("log", tree))

    def test_the_index_is_a_revision(self):
        make_repo(".", [{"r/a.txt": job(1), "r/.old/a.txt": job(7), "rest/b.txt": page(9, name="other"), ".gitignore": "x.txt"}])
        write("r/a.txt", job(2))
        git("add", "r")
        write("r/a.txt", job(3))
        write("r/x.txt", page(5, name="ignored"))
        self.assertEqual([self.listed(word) for word in (":r/a.txt", ":r", ":0:r/", ":")], [[2], [2], [2], [2, 9]])
        self.assertEqual([self.sides("HEAD:r", ":r"), self.sides(":", "r"), self.sides("-C", "r", ":./a.txt", "a.txt")],
                         [[1, 2], [2, 3], [2, 3]])
        self.assertEqual(self.data(":", "r")["only_b"], [])
        self.assertIn("the index has no", self.trouble("list", ":r/x.txt"))

    def fork(self):
        """main has 1, 2 and 3. `side` leaves it after 2, and has 5 and 6."""
        make_repo(".", [{"r/a.txt": job(ms)} for ms in (1, 2, 3)])
        git("checkout", "-b", "side", "HEAD~1")
        for ms in (5, 6):
            write("r/a.txt", job(ms))
            git("commit", "-am", "Profile")

    def test_a_conflict_in_the_index_is_named_and_its_sides_are_read(self):
        self.fork()
        with self.assertRaises(subprocess.CalledProcessError):
            git("merge", "main")
        self.assertIn("r/a.txt has a merge conflict", self.trouble("list", ":"))
        self.assertEqual([self.listed(f":{stage}:r/a.txt") for stage in (1, 2, 3)], [[2], [6], [3]])
        self.assertEqual([self.sides(":2:", ":3:"), self.sides("HEAD~1:r", ":3:r")], [[6, 3], [5, 3]])

    def test_a_range_is_compared_as_git_does(self):
        self.fork()
        self.assertEqual([self.sides("main..side"), self.sides("diff", "main...", "r"), self.sides("side...main")],
                         [[3, 6], [2, 6], [2, 3]])
        write("r/a.txt", job(8))
        self.assertEqual(self.sides("main...:", "."), [2, 8])
        self.assertIn('no revision "absent"', self.trouble("main...absent"))
        self.assertEqual(self.sides("main^{tree}..side^{tree}"), [3, 6])

    def test_a_diff_says_that_a_range_is_empty(self):
        self.fork()
        for word, count in (("side..HEAD", 1), ("side...side~2", 1), ("side~2...side", 0)):
            self.assertEqual(self.text(word).count("the range is empty") + self.run_hubdiff(word).stderr.count("is empty"), count)

    def test_a_history_says_what_a_range_leaves_out(self):
        self.fork()
        self.assertEqual([self.times("main...side"), self.times("side...side~2")], [[[5, 6]]] * 2)
        self.assertIn("only main has", self.problems("main...side"))
        self.assertEqual(self.problems("main..side") + self.problems("side...side~2"), "")
        self.assertRegex(self.trouble("log", "side..side~1"), "range is empty.*try side~1..side")
        self.assertIn("range is empty", self.trouble("log", "side...HEAD"))

    def test_git_dir_names_the_repo(self):
        make_repo(".", [{"a.txt": job(9)}])
        make_repo("other", [{"a.txt": job(ms)} for ms in (1, 2)])
        write("other/a.txt", job(3))
        environment = dict(os.environ, GIT_DIR=str(self.folder / "other/.git"))
        self.assertEqual(self.listed("HEAD~1:", env=environment), [1])
        series, = self.data("log", "other", env=dict(environment, GIT_WORK_TREE="other"))["series"]
        self.assertEqual([point["time_us"] for point in series["points"]], [1000, 2000, 3000])
        self.assertIn("GIT_DIR is absent", self.trouble("log", env=dict(os.environ, GIT_DIR="absent")))

    def test_extensions_that_change_nothing_are_taken(self):
        make_repo(".", [{"a.txt": job(1)}])
        git("config", "core.repositoryFormatVersion", 1)
        for key, value in (("objectFormat", "sha1"), ("preciousObjects", "true"), ("relativeWorktrees", "true"),
                           ("refStorage", "files")):
            git("config", "--file", ".git/config", f"extensions.{key}", value)
            self.assertEqual(self.times(), [[1]])
        git("config", "--file", ".git/config", "extensions.refStorage", "reftable")
        self.assertIn("reftable", self.trouble("log"))
        git("config", "--file", ".git/config", "--rename-section", "extensions", "gone")
        git("config", "--file", ".git/config", "extensions.unheardOf", "true")
        self.assertIn("unheardof", self.trouble("log"))

    def test_replacement_refs_are_said_to_be_ignored(self):
        make_repo(".", [{"a.txt": job(ms)} for ms in (1, 2, 3)])
        git("replace", "--graft", "HEAD", "HEAD~2")
        self.assertEqual(self.times(), [[1, 2, 3]])
        self.assertIn("replacement refs", self.problems())
        self.assertIn("replacement refs", self.data("HEAD~1:", ".")["problems"][0]["message"])
        self.assertEqual(self.data("log", env=dict(os.environ, GIT_NO_REPLACE_OBJECTS="1"))["problems"], [])

    def test_a_tree_that_was_not_downloaded_is_no_missing_file(self):
        self.clone("--filter=tree:0")
        for word in ("HEAD~1:", "HEAD~1:a.txt"):
            self.assertIn("tree is not downloaded", self.trouble("list", word))
        git("fetch", "--refetch", "--no-filter")
        self.assertEqual(self.listed("HEAD~1:"), [2])

    def test_no_gate_passes_on_the_tops_folder_of_the_same_name(self):
        make_repo(".", [{"reports/a.txt": job(9), "sub/reports/a.txt": job(1)}])
        write("sub/reports/a.txt", job(5))
        gate = "--fail-on=time=10%"
        for folder, *sides in (("sub", "HEAD:reports", "reports"), ("sub", "HEAD:reports/", "HEAD:./reports"),
                               ("sub", "HEAD:reports/a.txt", "reports/a.txt"), ("sub/reports", "HEAD:reports", ".")):
            self.assertIn("write HEAD:sub/reports", self.data("-C", folder, *sides)["problems"][0]["message"])
            for rule in (gate, "--budget=time=1s"):
                self.assertIn("GATE FAILED", self.text("-C", folder, *sides, rule, status=1))
        for folder, *sides in ((".", "HEAD:reports", "sub/reports"), ("sub", "HEAD:reports", "../reports"),
                               ("sub", "HEAD:reports", "HEAD:sub/reports")):
            self.assertIn("GATE PASSED", self.text("-C", folder, *sides, gate))

    def test_links_and_submodules_are_no_uncommitted_work(self):
        make_repo("library", [{"a.txt": job(5)}])
        make_repo("repo", [{"a.txt": job(1)}])
        os.chdir("repo")
        git("-c", "protocol.file.allow=always", "submodule", "add", "../library")
        os.symlink("../library/a.txt", "latest.txt")
        git("add", ".")
        git("commit", "-m", "Link")
        self.assertEqual(self.times(), [[1]])
        self.assertEqual(self.data("HEAD:", ".")["only_b"], [])
        self.assertEqual(sum(len(report["sources"]) for report in self.data("list")["reports"]), 3)

    def test_a_committed_report_is_read_whatever_has_become_of_it(self):
        make_repo(".", [{"a/a.txt": job(1), "b.txt": page(1, name="other")}])
        git("init", "a")
        write("a/a.txt", job(5))
        Path("b.txt").unlink()
        Path("b.txt").symlink_to(write(".hidden/b.txt", page(5, name="other")))
        self.assertEqual([pair["verdict"] for pair in self.data("HEAD:", ".")["pairs"]], ["slower", "slower"])
        self.assertEqual(self.times(), [[1, 5], [1, 5]])

    def test_a_sparse_checkout_says_why_jobs_are_missing(self):
        make_repo(".", [{"a/a.txt": job(1), "b/b.txt": page(name="other")}])
        git("sparse-checkout", "set", "a")
        self.assertIn("sparse checkout", self.data("HEAD:", ".")["problems"][0]["message"])
        self.assertEqual(self.data("HEAD:", "a")["problems"], [])
        git("sparse-checkout", "disable")
        self.assertEqual(self.data("HEAD:", ".")["problems"], [])
