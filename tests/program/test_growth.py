"""A file that only gains lines has the same history as if each of its versions were read. All figures are invented."""
import itertools
import json
import random

from support import ProgramTest, make_repo

S24 = "Samsung Galaxy S24"


def row(rng, n):
    """Now and then a row changes how the others are read, or is no job."""
    time = rng.choice([f"{rng.uniform(9, 12):.1f}"] * 9 + ["10.125", "n/a", "31"])
    device = rng.choice([S24] * 19 + ["Desktop RTX 4090"])
    return f"net{n % 3},{device},{time},{rng.choice([1, 2, 3, 4, 5, 6, 7, 14])}/{1 + n // 9}/2026\n"


def line(rng, n):
    return json.dumps({"name": f"net{n % 3}", "device": S24, "job_id": f"j{n:08}", "latency_ms": rng.randrange(9, 14)}) + "\n"


def block(rng, n):
    progress = "Uploading 10%\rUploading 90%\r" * rng.randrange(4)
    return (f"{progress}Performance results on-device for net{n % 3}.\nDevice : {S24} (14)\nRuntime : TFLITE\n"
            f"Estimated inference time (ms) : {rng.uniform(9, 12):.1f}\n" + rng.choice(["", "", "", "Total # Ops : 30\n"]))


def printed(rng, n):
    return "Waiting 10%\rWaiting 90%\r" * rng.randrange(4) + "Result:\n" + line(rng, n)


def pieces(rng, entry):
    """What each commit adds: mostly an entry, at times two, or half of one."""
    for n in range(0, 60, 2):
        text = entry(rng, n) + (entry(rng, n + 1) if rng.random() < 0.2 else "")
        cut = text.find("Estimated") if rng.random() < 0.1 else 0
        yield from (text[:cut], text[cut:]) if cut > 0 else (text,)


class Growth(ProgramTest):
    def history(self, repo, path, versions):
        make_repo(repo, ({path: text} for text in versions))
        return [{**point, "commit": None}
                for series in json.loads(self.run_hubdiff("-C", repo, "log", "--format", "json").stdout)["series"]
                for point in series["points"]]

    def test_reading_fewer_versions_changes_no_point(self):
        for seed, (path, header, entry) in enumerate(
                [("r.csv", "Model,Device,Latency (ms),Date\n", row), ("r.jsonl", "", line), ("r.log", "", block),
                 ("r.log", "", printed)] * 3):
            versions = list(itertools.accumulate(pieces(random.Random(seed), entry), initial=header))[1:]
            # With a space at its end, no version is the start of the next.
            apart = [text[:-1] + " \n" for text in versions]
            with self.subTest(seed=seed):
                points = self.history(f"grown{seed}", path, versions)
                self.assertGreater(len(points), 10)
                self.assertEqual(points, self.history(f"apart{seed}", path, apart))
