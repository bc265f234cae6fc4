"""The manual is true, and what is installed works."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from support import AFTER, BEFORE, ROOT, SAMPLES, ProgramTest, git, make_repo, page, program, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BUILD = Path(os.environ["BUILD_DIR"])


def output(*words, **options):
    return subprocess.run(words, check=True, capture_output=True, encoding="utf-8", **options).stdout


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def keys_of(value):
    if isinstance(value, list):
        return set().union(*map(keys_of, value))
    if not isinstance(value, dict):
        return set()
    free_text = ("versions", "runtime_options", "origins", "compute_units", "fields", "field_uses")
    return set(value).union(*(keys_of(inner) for key, inner in value.items() if key not in free_text))


class Manual(ProgramTest):
    def setUp(self):
        super().setUp()
        make_repo(".", [{"reports/decoder.txt": page(4.1 + day / 100, f"jdemo000{day}")} for day in range(4)])
        git("tag", "v1", "HEAD~2")
        git("tag", "v2")

    def test_every_command_shown_runs(self):
        shutil.copytree(SAMPLES, "samples")
        for source, name in ((BEFORE, "a.txt"), (AFTER, "b.txt"), (SAMPLES / "invented/demo_segmenter/perf.yaml", "perf.yaml")):
            shutil.copy(source, name)
        shutil.rmtree("samples/real")  # its mis-scaled page fails every gate
        git("add", ".")
        git("commit", "--amend", "--no-edit")
        environment = dict(os.environ, PATH=f"{Path(program()).parent}:{os.environ['PATH']}")
        text = "".join(path.read_text() for path in PAGES)
        commands = "".join(blocks(text, "sh")).splitlines()
        self.assertGreater(len(commands), 25)
        for command in commands:
            done = subprocess.run(command, shell=True, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
            self.assertEqual(done.returncode, 0, (command, done.stdout, done.stderr))

    def test_the_theme_shown_loads(self):
        theme, = blocks((ROOT / "docs/themes.md").read_text(), "json")
        self.assertIn("SLOWER", self.text(BEFORE, AFTER, "--theme", write("mine.json", theme)))

    def test_every_json_key_and_csv_column_is_described(self):
        described = set(re.findall(r"`(\w+)`", (ROOT / "docs/output.md").read_text()))
        write("reports/decoder.txt", page(9))
        for words in (["list", SAMPLES, "--filter=demo", "--budget=time=1s"], ["log"], [BEFORE, AFTER],
                      sorted(SAMPLES.glob("invented/*.json"))):
            self.assertLessEqual(keys_of(self.data(*words)), described)
            self.assertLessEqual(set(self.text(*words, "--format=csv").splitlines()[0].split(",")), described)

    def test_links_lead_somewhere(self):
        for path in PAGES:
            for target in re.findall(r"\]\((?!https:)([^)#]+)", path.read_text()):
                self.assertTrue((path.parent / target).exists(), (path, target))

    def test_the_keys_page_is_current(self):
        written = output(BUILD / "write-manual", "keys")
        if "UPDATE_GOLDEN" in os.environ:
            write(ROOT / "docs/keys.md", written)
        self.assertEqual((ROOT / "docs/keys.md").read_text(), written)

    def test_an_install_runs_and_offers_every_option(self):
        output("cmake", "--install", BUILD, "--prefix", "prefix")
        share = self.folder / "prefix/share"
        self.assertIn("SLOWER", output("prefix/bin/hubdiff", BEFORE, AFTER))
        options = set(re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", self.text("--help")))
        self.assertIn("--fail-on", options)
        zsh = share / "zsh/vendor-completions/_hubdiff"
        output("zsh", "-n", zsh)
        for offered in (
                output("groff", "-man", "-Tascii", "-P-cbou", share / "man/man1/hubdiff.1"),
                output("bash", "-c", f". {share}/bash-completion/completions/hubdiff; COMP_WORDS=(hubdiff --); "
                       'COMP_CWORD=1; _hubdiff hubdiff -- hubdiff; echo "${COMPREPLY[@]}"'),
                output("fish", "--no-config", "-c", f"source {share}/fish/vendor_completions.d/hubdiff.fish; "
                       "complete -C 'hubdiff --'", env=dict(os.environ, HOME=str(self.folder))),
                zsh.read_text()):
            self.assertLessEqual(options, set(re.findall("--[a-z-]+", offered)))
