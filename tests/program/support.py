"""What the tests of the whole program share: running it, making reports and repos, and tmux."""
import atexit
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
BEFORE, AFTER = SAMPLES / "invented/before.txt", SAMPLES / "invented/after.txt"
PATIENCE = 60  # seconds; it bounds a failure, and times nothing
CACHE_HOME = tempfile.TemporaryDirectory()  # never the user's

for name in ("NO_COLOR", "HUBDIFF_THEME", "TMUX", "COLORTERM", "LINES", "COLUMNS"):
    os.environ.pop(name, None)
os.environ.update(
    LC_ALL="C.UTF-8", GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1", XDG_CACHE_HOME=CACHE_HOME.name,
    GIT_AUTHOR_NAME="Nightly", GIT_AUTHOR_EMAIL="nightly@example.invalid",
    GIT_COMMITTER_NAME="Nightly", GIT_COMMITTER_EMAIL="nightly@example.invalid")
atexit.register(CACHE_HOME.cleanup)


def program():
    return os.environ["HUBDIFF"]


def page(ms=4.10, job="jdemo0001", name="demo_decoder", device="Samsung Galaxy S24", cpu=0):
    """The invented sample page, with other figures."""
    text = BEFORE.read_text(encoding="utf-8")
    for old, new in {"4.10 ms": f"{ms:#.3g}".rstrip(".") + " ms", "jdemo0001": job, "demo_decoder": name,
                     "Samsung Galaxy S24": device,
                     "NPU\n412": f"NPU\n{412 - cpu}" + (f"\nCPU\n{cpu}" if cpu else "")}.items():
        text = text.replace(old, new)
    return text


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def job(ms):
    return page(ms, f"jdemo{ms:04}")


def git(*words):
    # Maintenance goes on in the background, and would write while the folder is removed.
    command = ["git", "-c", "maintenance.auto=false", "-c", "gc.auto=0", *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def make_repo(folder, commits, subject="Profile run {}"):
    """One commit a day for each {path: text, or None to delete}."""
    git("init", "-q", "-b", "main", folder)
    with subprocess.Popen(["git", "-C", str(folder), "fast-import", "--quiet"], stdin=subprocess.PIPE) as stream:
        def send(head, body):
            stream.stdin.write(f"{head}\ndata {len(body.encode())}\n{body}\n".encode())

        for number, files in enumerate(commits):
            when = 1772355600 + 86400 * number
            send(f"commit refs/heads/main\ncommitter Nightly <nightly@example.invalid> {when} +0000", subject.format(number))
            for path, text in files.items():
                if text is None:
                    stream.stdin.write(f"D {path}\n".encode())
                else:
                    send(f"M 100644 inline {path}", text)
    git("-C", folder, "reset", "-q", "--hard")
    return folder


def make_demo_repo(folder):
    """Three invented models: a spike and then a step, a gain, and a steady one."""
    decoder = [4.10, 4.12, 4.08, 4.11, 9.80, 4.13, 4.09, 4.12, 4.10, 6.35, 6.31, 6.38, 6.33, 6.36]
    return make_repo(folder, (
        {"decoder.txt": page(ms, f"jdeco{day:04}", cpu=40 if ms > 9 else 12 if ms > 6 else 0),
         "encoder.txt": page((31.0 if day < 6 else 24.0) + day % 3 / 10, f"jenco{day:04}", "demo_encoder"),
         "vocoder.txt": page(1.50 + day % 2 / 100, f"jvoco{day:04}", "demo_vocoder")}
        for day, ms in enumerate(decoder)))


def wait_for(condition, describe):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(describe())
        time.sleep(0.02)
    return result


class Tmux:
    """A shell command in a tmux server of its own."""

    def __init__(self, command, size=(100, 30)):
        self.folder = tempfile.TemporaryDirectory()
        self.call("-f", os.devnull, "start-server", ";", "set", "-g", "default-terminal", "tmux-256color", ";",
                  "set", "-g", "status", "off", ";", "set", "-s", "set-clipboard", "on", ";",
                  "new-session", "-d", "-x", size[0], "-y", size[1], "sh", "-c",
                  f"{command}; echo exit=$?; sleep {PATIENCE}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.call("kill-server")
        self.folder.cleanup()

    def call(self, *words):
        return subprocess.run(["tmux", "-u", "-S", f"{self.folder.name}/socket", *map(str, words)],
                              capture_output=True, encoding="utf-8").stdout

    def press(self, *keys):
        self.call("send-keys", *keys)

    def screen(self, *flags):
        return self.call("capture-pane", "-p", *flags)

    def shows(self, *patterns, without="loading"):
        def matching():
            text = self.screen()
            found = all(re.search(p, text) for p in patterns) and without not in text
            return found and text == self.screen() and text  # one look may catch a screen half drawn

        return wait_for(matching, lambda: f"not all of {patterns} on:\n{self.screen()}")


def command_line(*words):
    return shlex.join([program(), *map(str, words)])


class ProgramTest(unittest.TestCase):
    """Runs each test in an empty folder."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        self.folder = Path(folder.name)
        os.chdir(self.folder)

    def run_hubdiff(self, *words, status=0, **options):
        if "input" not in options:
            options["stdin"] = subprocess.DEVNULL
        done = subprocess.run([program(), *map(str, words)], capture_output=True, encoding="utf-8",
                              timeout=PATIENCE, **options)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def text(self, *words, **options):
        return self.run_hubdiff(*words, **options).stdout

    def trouble(self, *words, **options):
        return self.run_hubdiff(*words, status=2, **options).stderr

    def data(self, *words, **options):
        return json.loads(self.text(*words, "--format", "json", **options))


class HistoryTest(ProgramTest):
    def times(self, *words):
        """The milliseconds of each series."""
        return sorted([point["time_us"] / 1000 for point in series["points"]]
                      for series in self.data("log", *words)["series"])

    def problems(self, *words):
        return " ".join(problem["message"] for problem in self.data("log", *words)["problems"])
