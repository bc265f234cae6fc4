"""bench.py HUBDIFF BENCH_KEYS BENCH_INCIDENTS [CLONE]: measures against the speed targets, and prints a table.

CLONE is a clone of Qualcomm's ai-hub-models, such as github.com/Zezo-Ai/ZezoAi-ai-hub-models at 5c55709d4; without
it its rows are left out. Each run starts with an empty cache unless its row says otherwise. Exits 1 on a miss.
"""
import csv
import fcntl
import itertools
import json
import os
import pty
import random
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "program"))
from support import CACHE_HOME, SAMPLES, make_repo, write  # noqa: E402

HUBDIFF, BENCH_KEYS, BENCH_INCIDENTS, *CLONE = map(os.path.abspath, sys.argv[1:])


def empty_cache():
    shutil.rmtree(Path(CACHE_HOME.name, "hubdiff"), ignore_errors=True)


def run(command, status=0, warm=False):
    if not warm:
        empty_cache()
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                               stderr=subprocess.DEVNULL if status else None)
    _, ending, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode > max(status, command[0] == "diff"):
        sys.exit(f"{command} failed")
    return {"wall": time.perf_counter() - start, "cpu": usage.ru_utime + usage.ru_stime}


def peak_megabytes(command, check=True):
    """By GNU time, since a child of Python starts with Python's own peak."""
    empty_cache()
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=check)
    return int(done.stderr.split()[-1]) / 1024


def first_screen(command):
    """The time until the newest commit's job, or its subject, is on a terminal."""
    empty_cache()
    near, far = pty.openpty()
    fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    start, shown = time.perf_counter(), b""
    with subprocess.Popen(["setsid", "--ctty", *command], stdin=far, stdout=far, stderr=far,
                          env=dict(os.environ, TERM="xterm-256color")) as process:
        os.close(far)
        while b"IQ-9075" not in shown and b"Profile run" not in shown:
            shown += os.read(near, 65536)
        spent = time.perf_counter() - start
        process.kill()
    os.close(near)
    return {"wall": spent}


def paired(ours, peer, clock="wall", rounds=21, measure=run):
    """The median ratio of alternate runs, and the median of each side."""
    pairs = [(measure(ours)[clock], measure(peer)[clock]) for _ in range(rounds + 1)][1:]
    a, b = (statistics.median(side) * 1000 for side in zip(*pairs))
    return statistics.median(x / y for x, y in pairs), f"{a:,.1f} against {b:,.1f} ms"


def make_history(commits):
    """Each commit overwrites two of 1,000 pages, which have the size of real ones."""
    rng = random.Random(1)
    text = (SAMPLES / "real/trocr_decoder.txt").read_text(encoding="utf-8")

    def files(number):
        for index, model in enumerate(rng.sample(range(1000), 2)):
            yield (f"model_{model // 25}/device_{model % 25}.txt",
                   text.replace("trocr_decoder", f"model_{model}").replace("jpxlm8k1p", f"j{number * 2 + index:08}")
                   .replace("2.58 ms", f"{rng.gauss(2.58, 0.04):.2f} ms"))

    return make_repo(f"history_{commits}", (dict(files(number)) for number in range(commits)))


def make_profiles(layers):
    rng = random.Random(2)
    return [write(f"{side}_{layers}.json", json.dumps({
        "execution_summary": {"estimated_inference_time": 31000},
        "execution_detail": [{"name": f"/net/block{n // 50}/MatMul_{n}", "type": "MatMul", "compute_unit": "NPU",
                              "execution_time": 0, "execution_cycles": rng.randrange(1, 10**6)}
                             for n in range(layers) if rng.random() > 0.02]})) for side in "ab"]


def make_jobs(jobs):
    rng = random.Random(3)
    return write(f"jobs_{jobs}.jsonl", "".join(
        json.dumps({"name": f"model_{n // 50}", "device": f"Device {n % 25}", "runtime": ("tflite", "onnx")[n % 50 // 25],
                    "job_id": f"j{n:08}", "estimated_inference_time": rng.randrange(100, 10**5)}) + "\n"
        for n in range(jobs)))


def make_table(count):
    rng = random.Random(4)
    return write(f"table_{count}.csv", "Model,Device,Job ID,Latency (ms),Peak RAM (MB)\n" + "".join(
        f"model_{n // 25},Device {n % 25},j{n:08},{rng.uniform(1, 99):.2f},{rng.randrange(9, 99)}\n" for n in range(count)))


def log_line(number, microseconds, device="Samsung Galaxy S24", name="net"):
    job = {"name": name, "device": device, "job_id": f"j{number:08}", "estimated_inference_time": microseconds}
    return json.dumps(job) + "\n"


def make_series(name, points, microseconds):
    return make_repo(f"{name}_{points}", [{"log.jsonl": "".join(log_line(n, microseconds(n)) for n in range(points))}])


def make_growing_log(commits):
    """Each commit adds a line, so the bytes of all versions grow as the square of the commits."""
    lines = [log_line(n, 2000 + n % 7, name=f"net{n % 10}") for n in range(commits)]
    return make_repo(f"growing_{commits}", ({"log.jsonl": "".join(lines[:n + 1])} for n in range(commits)))


def make_grown(path, first, entries):
    return make_repo(f"grown_{path}", ({path: text} for text in itertools.accumulate(entries, initial=first)))


def make_many_files(files):
    """Two commits, each of which adds that many files of one model."""
    return make_repo(f"files_{files}", ({f"net_j{n:08}.json": log_line(n, 2000 + n % 97) for n in range(start, start + files)}
                                        for start in (0, files)))


def growth():
    """Rows for the ways in which results pile up."""
    lines = [f"net{n % 10},Samsung Galaxy S24,10.{n % 97:03},j{n:08}\n" for n in range(100000)]
    header, block = "Model,Device,Latency (ms),Job\n", (SAMPLES / "invented/export.log").read_text(encoding="utf-8")
    blocks = (block.replace("jdemo", f"j{n:04}") for n in range(1000))
    for name, repo in (("A CSV that gains a row in each of 2,000 commits", make_grown("r.csv", header, lines[:2000])),
                       ("A log that gains a block in each of 1,000", make_grown("r.log", "", blocks))):
        yield f"{name}, over `git log -p`", 1, *paired([HUBDIFF, "-C", repo, "log"], ["git", "-C", repo, "log", "-p"], rounds=3)
    large, small = ([HUBDIFF, "-C", make_many_files(files), "HEAD~:", "HEAD:"] for files in (5000, 500))
    yield "A diff that adds 5,000 files of one model, CPU over a tenth as many", 12, *paired(large, small, "cpu", rounds=7)
    table = write("rows.csv", header + "".join(lines))
    same = write("rows.json", json.dumps(list(csv.DictReader([header, *lines]))))
    yield "A table of 100,000 rows as CSV, CPU over `jq -c`", 1.5, *paired(
        [HUBDIFF, "list", table, "--format", "csv"], ["jq", "-c", ".[]", same], "cpu", rounds=7)


def shapes():
    """Rows for input that tempts a cost to grow faster than the work."""
    for name, microseconds in (("alternating", lambda n: 2000 + 2000 * (n % 2)),
                               ("climbing", lambda n: 2000 * 1.0001**n * (1 + n // 3 % 2))):
        large, small = ([HUBDIFF, "-C", make_series(name, points, microseconds), "log"] for points in (50000, 5000))
        yield f"50,000 {name} points, CPU over a tenth as many", 12, *paired(large, small, "cpu", rounds=7)

    devices = write("devices.jsonl", "".join(log_line(n, 2000, f"Board {n}", f"net{n}") for n in range(10000)))
    table, plain = [HUBDIFF, "list", devices, "--by", "device"], [HUBDIFF, "list", devices]
    yield "Refusing `--by` over 10,000 devices, over their list", 1.5, *paired(
        table, plain, rounds=7, measure=lambda command: run(command, status=2))
    yield "The same, peak MB", 100, peak_megabytes(table, check=False), ""

    large, small = ([HUBDIFF, "-C", make_growing_log(commits), "log"] for commits in (1000, 316))
    yield "A log grown over 1,000 commits, CPU over a tenth of the bytes", 12, *paired(large, small, "cpu", rounds=7)
    yield "The same, peak MB", 100, peak_megabytes(large), ""


def since_last_tenth(log):
    dates = subprocess.check_output(["git", *log[1:], "--first-parent", "--format=%cs"], text=True).split()
    return [*log, "--since", dates[len(dates) // 10 - 1]]


def rows():
    """Each is a name, a limit, a figure and what lies behind it."""
    pages = [SAMPLES / "real/whisper_float.txt", SAMPLES / "real/whisper_quantized.txt"]
    yield "Two pages, over `diff -u`", 5, *paired([HUBDIFF, *pages], ["diff", "-u", *pages], rounds=101)
    profiles = make_profiles(20000)
    yield "Two 20,000-layer profiles, CPU over `jq empty`", 0.6, *paired([HUBDIFF, *profiles], ["jq", "empty", *profiles], "cpu")

    short, long = ([HUBDIFF, "-C", make_history(commits), "log"] for commits in (10000, 100000))
    yield "`log` of 10,000 commits, over `git log -p`", 0.65, *paired(short, ["git", *short[1:], "-p"], rounds=11)
    yield "The same, peak MB", 60, peak_megabytes(short), ""
    for clone in CLONE:
        whole = [HUBDIFF, "-C", clone, "log"]
        peer = ["git", *whole[1:], "-p", "--first-parent", "--", "*perf.yaml"]
        yield "`log` of ai-hub-models, over `git log -p` of its perf.yaml files", 1, *paired(whole, peer, rounds=7)
        yield "The same, peak MB", 300, peak_megabytes(whole), ""
        yield "The same from the cache", 0.2, *paired(whole, peer, rounds=7, measure=lambda command: run(command, warm=True))
        yield "The same for one model", 0.25, *paired([*whole, "--filter=name=trocr"], peer, rounds=7)
        yield "The same since its last tenth, CPU over the whole", 0.25, *paired(since_last_tenth(whole), whole, "cpu", rounds=7)
        # The commits are releases 0.46.0 and 0.47.0, since a clone may lack the tags.
        for name, *sides in (("history",), ("set diff", "33c3d0323:", "b61a00902:")):
            shares = [float(subprocess.check_output([BENCH_INCIDENTS, *sides], cwd=clone)) for _ in range(7)]
            yield f"What incidents add to its {name}, in CPU", 0.2, statistics.median(shares), ""
    yield "First screen of 100,000 commits, over tig's", 0.15, *paired(
        long, ["tig", *long[1:3]], rounds=7, measure=first_screen)

    for name, large, small in (("100,000 commits", long, short),
                               ("100,000 jobs", *([HUBDIFF, "list", make_jobs(jobs)] for jobs in (100000, 10000))),
                               ("A table of 100,000 rows", *([HUBDIFF, "list", make_table(n)] for n in (100000, 10000))),
                               ("200,000 layers", [HUBDIFF, *make_profiles(200000)], [HUBDIFF, *profiles])):
        yield f"{name}, time over a tenth as many", 12, *paired(large, small, rounds=7)
        more, less = peak_megabytes(large), peak_megabytes(small)
        yield "The same, memory", 12, more / less, f"{more:.0f} against {less:.0f} MB"

    yield from growth()
    yield from shapes()

    runs = [json.loads(subprocess.check_output([BENCH_KEYS, "jobs_100000.jsonl"])) for _ in range(5)]
    for kind, name, limit in (("move", "move", 16), ("arrange", "sort, group or mark", 16), ("filter", "filter key", 100),
                              ("figure", "key of a filter on time", 100), ("arrange_filtered", "sort under that filter", 16)):
        yield f"100,000 jobs, slowest {name}, ms", limit, statistics.median(one[kind] for one in runs), ""
    runs = [json.loads(subprocess.check_output([BENCH_KEYS, "b_200000.json", "layers"])) for _ in range(5)]
    yield "200,000 layers, slowest key on their screen, ms", 16, statistics.median(one["layers"] for one in runs), ""


def main():
    missed = False
    print("| Work | At most | Measured | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, limit, figure, detail in rows():
            missed |= figure > limit
            print(f"| {name} | {limit} | {figure:.3g}{' (missed)' if figure > limit else ''} | {detail} |", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
