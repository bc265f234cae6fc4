"""The cache of histories changes no answer."""
import os
import resource
import shutil
import subprocess

from support import SAMPLES, ProgramTest, git, job, make_repo, program, write
from test_choosing import model

ACCURACY = "Model,Device,Latency (ms),Top-1 accuracy,Threads\notter,Samsung Galaxy S24,{},0.81,4\n"
# It makes a history long enough to be kept.
PADDING = {"notes.txt": "Nothing was measured today.\n" * 100000}


def every_sample():
    return {str(path.relative_to(SAMPLES)): path.read_text(encoding="utf-8") for path in sorted(SAMPLES.rglob("*"))
            if path.suffix in (".txt", ".json", ".log", ".yaml", ".csv", ".md")}


class Cache(ProgramTest):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache/hubdiff"
        self.environment = dict(os.environ, XDG_CACHE_HOME=str(self.cache.parent))
        make_repo("repo", [
            {**every_sample(), **PADDING, "a.txt": job(4), "r.csv": ACCURACY.format(10)},
            {"a.txt": job(5)[:400], "r.csv": ACCURACY.format(12) + 'otter,"open\n'},
            {"a.txt": job(6), "r.csv": ACCURACY.format(14).replace("0.81", "0.62"), "notes.txt": None}])

    def answer(self, *words, **options):
        done = self.run_hubdiff("-C", "repo", "log", "--format", "json", *words, env=self.environment, **options)
        return done.stdout, done.stderr

    def assert_same(self, *words, **options):
        self.assertEqual(self.answer(*words, **options), self.answer(*words, "--no-cache"))

    def packs(self):
        return sorted(self.cache.glob("*"))

    def test_the_answer_is_the_same_without_it_cold_and_warm(self):
        wanted = self.answer("--no-cache")
        self.assertFalse(self.cache.parent.exists())
        self.assertEqual(self.answer(), wanted)
        (pack,) = self.packs()
        self.assertEqual(self.answer(), wanted)
        self.assertEqual(self.packs(), [pack], "a second look has nothing to add")
        self.assertEqual([path.stat().st_mode & 0o077 for path in (self.cache, pack)], [0, 0])
        for words in (["HEAD~2..HEAD"], ["--since", "2026-03-03"], ["notes.txt", "a.txt"], ["--filter", "name=otter"]):
            self.assert_same(*words)

    def test_new_commits_uncommitted_work_and_settings_show(self):
        self.answer()
        write("repo/a.txt", job(77))
        self.assertIn("jdemo0077", self.answer()[0])
        git("-C", "repo", "commit", "-qam", "Another run")
        self.assert_same()
        for name in ("beaver", "badger"):
            write("repo/.hubdiff.ini", f"[rename]\notter={name}\n")
            self.assertIn(name, self.answer()[0])

    def test_a_scorecard_goes_on_from_its_cached_versions(self):
        shutil.rmtree("repo")
        make_repo("repo", [{**model("zoo"), **PADDING}, model("zoo", wer=12.0)])
        self.answer()
        self.assertEqual(len(self.packs()), 1)
        for files in (model("repo/zoo", wer=12.0, times={"w8a8": {"Encoder": {"onnx": 90}}}), model("repo/zoo", wer=20.0)):
            for path, text in files.items():
                write(path, text)
            git("-C", "repo", "commit", "-qam", "Another scorecard")
            self.assert_same()

    def test_a_short_history_and_the_work_tree_write_nothing(self):
        shutil.rmtree("repo")
        make_repo("repo", [{"a.txt": job(4)}, {"a.txt": job(5)}])
        write("repo/notes.txt", PADDING["notes.txt"])
        self.assert_same()
        self.assertFalse(self.cache.parent.exists())

    def test_another_build_has_entries_of_its_own(self):
        self.answer()
        other = shutil.copy(program(), self.folder)
        with open(other, "ab") as file:
            file.write(b"another")
        subprocess.run([other, "-C", "repo", "log"], env=self.environment, capture_output=True, check=True)
        self.assertEqual(len(self.packs()), 2)

    def test_damage_is_passed_over(self):
        wanted = self.answer()
        (pack,) = self.packs()
        whole = pack.read_bytes()
        flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:]
                   for at in (0, 8, len(whole) // 2, len(whole) - 9, len(whole) - 1)]
        for damaged in (b"", whole[:len(whole) // 2], bytes(len(whole)), whole[::-1], *flipped):
            for other in self.packs():
                other.unlink()
            write(pack, damaged)
            self.assertEqual(self.answer(), wanted)

    def test_a_cache_that_cannot_be_written_is_passed_over(self):
        self.assert_same(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual(self.packs(), [])
        write(self.cache, "a file in its place")
        self.assert_same()

    def test_a_folder_that_others_can_write_is_not_used(self):
        self.cache.mkdir(parents=True)
        self.cache.chmod(0o777)
        self.assert_same()
        self.assertEqual(self.packs(), [])

    def test_old_and_half_written_packs_make_room(self):
        self.cache.mkdir(0o700, parents=True)
        old = write(self.cache / "0-0.pack.half", b"")
        os.truncate(old, 256 << 20)
        self.assert_same()
        self.assertEqual([path.suffix for path in self.packs()], [".pack"])

    def test_runs_at_once(self):
        wanted = self.answer("--no-cache")
        runs = [subprocess.Popen([program(), "-C", "repo", "log", "--format", "json"], env=self.environment,
                                 stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") for _ in range(3)]
        self.assertEqual([run.communicate() for run in runs], [wanted] * 3)
        self.assertEqual(self.answer(), wanted)
