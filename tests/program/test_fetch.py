"""Jobs by link or id, from a stand-in for Qualcomm's client. All jobs are invented."""
import json
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from unittest import mock

from support import PATIENCE, ProgramTest, Tmux, command_line, git, page, program, wait_for, write

STAND_IN = Path(__file__).resolve().parent / "stand_in"
ONE, TWO, THREE, FOUR = (f"jdemo000{number}" for number in range(1, 5))
COMPILE = "jcomp0001"


def link(job):
    return f"https://workbench.aihub.qualcomm.com/jobs/{job}/"


class Fetch(ProgramTest):
    def setUp(self):
        super().setUp()
        self.hub = self.folder / ".hub"
        environment = mock.patch.dict(os.environ, HUB=str(self.hub), PYTHONPATH=str(STAND_IN), HUBDIFF_PYTHON=sys.executable,
                                      PYTHONDONTWRITEBYTECODE="1", TZ="ABC-9")
        environment.start()
        self.addCleanup(environment.stop)
        self.serve({ONE: {}, TWO: {"us": 6000, "day": 1, "qairt": "2.41.0"}})

    def serve(self, jobs, new=False, **state):
        write(self.hub / "hub.json", json.dumps({"jobs": jobs, "new": new, **state}))
        write(self.hub / "asked", "")

    def asked(self):
        return (self.hub / "asked").read_text().split()[::2]

    def assert_python_ended(self):
        with self.assertRaises(ProcessLookupError):
            os.kill(int((self.hub / "asked").read_text().split()[-1]), 0)

    def saved(self):
        return sorted(path.stem[-9:] for path in Path().glob("*.json"))

    def report(self, word):
        report, = self.data("show", word)["reports"]
        return report

    def one_line(self, *words, **options):
        line, = self.trouble(*words, **options).splitlines()
        return line

    def test_a_job_is_saved_whole(self):
        self.serve({ONE: {"made_by": COMPILE, "options": "--compute_unit npu"},
                    COMPILE: {"kind": "compile", "options": "--target_runtime=tflite --quantize_io --output_names a b"}})
        self.assertEqual(self.text("fetch", link(ONE), "--into", "a/b"), f"a/b/otter_samsung_galaxy_s24_{ONE}.json\n")
        report = self.report("a")
        expected = {
            "job_id": ONE, "name": "otter", "runtime": "tflite", "status": "passed", "completed": "2026-03-01T09:00:00",
            "options": "--compute_unit npu", "samples_us": [4000, 4010, 4020], "warnings": [],
            "inputs": [{"name": "image", "dtype": "float32", "shape": [1, 3, 64, 64]}],
            "versions": {"QAIRT": "2.40.0", "AI Hub": "aihub-2026.03.01.0"},
            "runtime_options": {"QNN Delegate": {"htp_options.performance_mode": "kHtpBurst"},
                                "Compile options": {"--target_runtime": "tflite", "--quantize_io": "set",
                                                    "--output_names": "a b"}}}
        self.assertEqual({key: report[key] for key in expected}, expected)
        self.assertEqual([report["device"][key] for key in ("name", "os", "chipset")], ["Samsung Galaxy S24", "14", "sm8650"])
        self.assertEqual([(layer["unit"], layer["time_us"]) for layer in report["layers"]], [("NPU", 3500), ("CPU", 500)])
        self.assertEqual((report["compute_units"]["CPU"], list(report["stages"])), (1, ["first_load", "inference"]))
        self.assertEqual(report["stages"]["inference"]["memory_bytes"], [1 << 20, 5 << 20])

    def test_both_interfaces_trace_an_unnamed_job_to_its_model(self):
        for new in (False, True):
            self.serve({ONE: {"name": "job_jlink0001_linked", "made_by": "jlink0001", "model_type": "QNN_CONTEXT_BINARY"},
                        "jlink0001": {"kind": "link", "name": "", "made_by": COMPILE},
                        COMPILE: {"kind": "compile", "name": "job_jquan0001_qdq", "made_by": "jquan0001",
                                  "options": "--target_runtime qnn_dlc"},
                        "jquan0001": {"kind": "quantize", "name": "heron.onnx"}}, new)
            report = self.report(ONE)
            self.assertEqual([report[key] for key in ("name", "runtime", "precision")], ["heron", "qnn_context_binary", "w8a16"])

    def test_an_inference_job_needs_a_newer_client_and_a_profile(self):
        jobs = {ONE: {"kind": "inference", "made_by": COMPILE, "model_type": "ONNX"}, TWO: {"kind": "inference", "us": 0},
                COMPILE: {"kind": "compile", "options": "--target_runtime precompiled_qnn_onnx"}}
        self.serve(jobs)
        self.assertIn("--upgrade qai-hub", self.one_line("fetch", ONE))
        self.serve(jobs, new=True)
        report = self.report(ONE)
        self.assertEqual([report["runtime"], report["inputs"][0]["name"], report["versions"]["QAIRT"]],
                         ["precompiled_qnn_onnx", "sound", "2.40.0"])
        self.assertIn("profile=True", self.one_line("fetch", TWO))

    def test_a_mixed_precision_is_kept(self):
        for options, precision in (("--lite_mp percentage=10;override_qtype=fp16", "w8a16_mixed_fp16"),
                                   ("--lite_mp", "w8a16_mixed"), ("--range_scheme min_max", "w8a16")):
            self.serve({ONE: {"made_by": "jquan0001"}, "jquan0001": {"kind": "quantize", "options": options}})
            self.assertEqual(self.report(ONE)["precision"], precision)

    def test_the_compile_options_are_those_that_made_the_graph(self):
        self.serve({ONE: {"made_by": "jwrap0001", "model_type": "ONNX"},
                    "jwrap0001": {"kind": "compile", "made_by": "jlink0001"},
                    "jlink0001": {"kind": "link", "made_by": COMPILE},
                    COMPILE: {"kind": "compile", "options": "--quantize_io", "made_by": "jquan0001"},
                    "jquan0001": {"kind": "quantize", "made_by": "jonnx0001"},
                    "jonnx0001": {"kind": "compile", "options": "--target_runtime onnx"}}, new=True)
        report = self.report(ONE)
        self.assertEqual([report["runtime"], report["precision"], report["runtime_options"]["Compile options"]],
                         ["precompiled_qnn_onnx", "w8a16", {"--quantize_io": "set"}])

    def test_versions_come_from_the_result_that_is_filled(self):
        self.serve({ONE: {"result": "inference"}, TWO: {"result": "neither"}}, new=True)
        self.assertEqual(self.report(ONE)["versions"]["QAIRT"], "2.40.0")
        self.assertIn("did not give its versions", self.run_hubdiff("fetch", TWO).stderr)

    def test_logs_are_saved_if_asked_for_or_if_the_job_failed(self):
        self.serve({ONE: {"logs": {"a $(b).txt": "first\0\xff", "z.log": "second"}},
                    TWO: {"status": "FAILED", "logs": {"run.log": "why"}}}, new=True)
        self.assertEqual(self.text("fetch", ONE, TWO, "--into", "r").split()[2:], [f"r/{TWO}.log"])
        self.assertEqual(self.run_hubdiff("fetch", ONE, TWO, "--logs", "--into", "r").stdout.split(),
                         [f"r/{ONE}.log", f"r/{ONE}_2.log"])
        self.assertEqual([path.read_bytes() for path in sorted(Path("r").glob("*.log"))], [b"first\0\xff", b"second", b"why"])
        self.assertEqual(self.asked(), [ONE, TWO, TWO, ONE])

    def test_a_missing_log_is_trouble_only_if_it_was_asked_for(self):
        for new, reason in ((False, "--upgrade qai-hub"), (True, "has none")):
            self.serve({ONE: {"status": "FAILED"}, TWO: {}, THREE: {"status": "CREATED"}}, new)
            self.assertRegex(self.run_hubdiff("fetch", ONE, "--into", new).stderr, f"no log saved: .*{reason}")
            self.assertIn(reason, self.one_line("fetch", TWO, "--logs", "--into", new))
            self.assertIn("not finished", self.one_line("fetch", THREE, "--logs"))
            self.assertEqual(len(os.listdir(str(new))), 2)

    def test_the_client_beside_the_program_comes_first(self):
        for name in ("own", "other"):
            venv.create(name, symlinks=True)
        own, other = (next(Path(name).glob("lib/*/site-packages")) for name in ("own", "other"))
        shutil.copy(program(), "own/bin")
        os.symlink("own/bin/hubdiff", "linked")
        environment = dict(os.environ, HUBDIFF_PYTHON="", PYTHONPATH="", PATH=str(self.folder / "other/bin"))

        def show():
            return subprocess.run(["./linked", "show", ONE], env=environment, capture_output=True, encoding="utf-8")
        self.assertRegex(show().stderr, "own/bin/python3 -m venv .* && pip install")
        write(other / "stand_in.pth", str(STAND_IN))
        self.assertIn("otter", show().stdout)
        write(own / "qai_hub.py", "")
        self.assertIn("not configured", show().stderr)

    def test_links_and_ids_are_paths_and_save_nothing(self):
        pair, = self.data(f"app.aihub.qualcomm.com/jobs/{ONE}?tab=layers", TWO)["pairs"]
        self.assertEqual(pair["verdict"], "slower")
        self.assertIn("version", [cause["kind"] for cause in pair["causes"]])
        self.assertEqual(os.listdir(), [".hub"])

    def test_nothing_else_asks_for_a_job(self):
        write(ONE, page(name="on_disk"))
        write("fetch/a.txt", page(name="in_folder"))
        write("notes.md", link(TWO))
        self.assertEqual(self.report(ONE)["name"], "on_disk")
        self.assertIn("in_folder", self.text("fetch"))
        self.assertIn("in_folder", self.text("list"))
        for word in (f"https://example.invalid/aihub.qualcomm.com/jobs/{TWO}/", link("../users"), link(TWO + "x")):
            self.assertIn("no job's link", self.one_line("show", word))
            self.assertIn("no job's link", self.one_line("fetch", word, "--into=."))
        self.assertEqual(self.asked(), [])

    def test_the_loop_from_a_profile_to_a_gate(self):
        git("init")
        for job in (ONE, TWO):
            self.text("fetch", job, "--into", "reports")
            git("add", "reports")
            git("commit", "-m", "Profile")
        self.assertIn("GATE FAILED", self.text("HEAD~1:reports", "reports", "--fail-on", "time=10%", status=1))
        series, = self.data("log")["series"]
        self.assertEqual([point["job_id"] for point in series["points"]], [ONE, TWO])

    def test_a_saved_job_is_skipped_under_any_name(self):
        Path(self.text("fetch", ONE, ONE).strip()).rename("mine.json")
        self.assertIn("1 job saved already", self.run_hubdiff("fetch", ONE, TWO).stderr)
        self.assertEqual(self.asked(), [ONE, TWO])

    def test_another_file_is_never_replaced(self):
        path = write(f"otter_samsung_galaxy_s24_{ONE}.json", "mine")
        self.assertIn("move it", self.one_line("fetch", ONE))
        self.assertEqual(path.read_text(), "mine")
        self.assertIn("--into", self.one_line("fetch", ONE, "--into", path))

    def test_mentioned_jobs_are_fetched_and_merge(self):
        self.serve({ONE: {}, TWO: {}, THREE: {}, COMPILE: {"kind": "compile"}})
        write("notes/results.csv", f"model,device,job_id,latency_ms\notter,Samsung Galaxy S24,{ONE},4.0\n")
        write("links.md", f"Compiled in {link(COMPILE)}, and run in {link(TWO)} and {link(THREE)}.")
        self.text("fetch", THREE, "--into", "notes")
        done = self.run_hubdiff("fetch", "--mentioned", "notes", "--mentioned", "links.md")
        self.assertIn(f"{COMPILE}: skipped", done.stderr)
        self.assertEqual(self.saved(), [ONE, TWO])
        self.assertEqual({report["job_id"]: len(report["sources"]) for report in self.data("list")["reports"]},
                         {ONE: 2, TWO: 1, THREE: 1})
        self.assertIn("absent", self.one_line("fetch", "--mentioned", "absent"))

    def test_recent_jobs_are_the_users_own(self):
        jobs = {f"jdemo000{day}": {"day": day} for day in range(1, 5)}
        jobs |= {"jother001": {"day": 9, "creator": "other@example.invalid"}, COMPILE: {"kind": "compile", "day": 8},
                 "jinfer001": {"kind": "inference", "day": 7}}
        for new, expected in ((False, [FOUR, THREE, TWO]), (True, ["jinfer001", FOUR, THREE])):
            self.serve(jobs, new)
            self.text("fetch", "--recent", 3, "--into", new)
            self.assertEqual(self.asked(), expected)

    def test_it_goes_on_past_a_job_that_it_cannot_get(self):
        self.serve({ONE: {"status": "MEASURING_PERFORMANCE"}, COMPILE: {"kind": "compile"}, THREE: {"refusal": 0},
                    FOUR: {"status": "FAILED", "message": "out of memory"}})
        lines = self.trouble("fetch", ONE, COMPILE, TWO, THREE, FOUR).splitlines()
        self.assertEqual(len(lines), 5)
        reasons = ("not finished", "a compile job", "Refused for a reason; check", "connection", "no log")
        for line, expected in zip(lines, reasons):
            self.assertIn(expected, line)
        self.assertEqual([self.report(".")[key] for key in ("status", "failure")], ["failed", "out of memory"])

    def test_trouble_with_the_service_is_one_line_and_loses_nothing(self):
        for facts, advice in (({"refusal": 429}, "rate limit"), ({"refusal": 0}, "connection"), ({"refusal": 401}, "configure"),
                              ({"refusal": 426}, "--upgrade"), ({"results_status": 503}, "try again"),
                              ({"crashes": True}, "ended early")):
            with self.subTest(facts):
                self.serve({ONE: {}, TWO: facts, THREE: facts, FOUR: facts})
                self.assertRegex(self.trouble("fetch", ONE, TWO, THREE, FOUR), f"(?m)^hubdiff: 3 jobs not fetched: .*{advice}")
                self.assertEqual(self.saved(), [ONE])
                self.assertNotIn(FOUR, self.asked())
                self.assertIn(advice, self.one_line("fetch", TWO, THREE))

    def test_a_job_is_saved_without_its_versions_and_says_so(self):
        self.serve({ONE: {"results_status": 403}})
        self.assertIn("did not give its versions", self.run_hubdiff("fetch", ONE).stderr)
        self.assertEqual([warning["code"] for warning in self.report(".")["warnings"]], ["partly_fetched"])

    def test_what_is_not_set_up_is_one_line_with_the_next_step(self):
        write(".broken/qai_hub.py", "import no_such_module")
        for words in (["fetch", ONE, TWO], ["fetch", "--recent=1"], ["show", link(ONE)]):
            self.serve({}, unconfigured=True)
            self.assertRegex(self.one_line(*words), "not configured; run: .*qai-hub configure --api_token TOKEN$")
            self.assertIn("pip install --upgrade qai-hub", self.one_line(*words, env=dict(os.environ, PYTHONPATH=".broken")))
            self.assertIn("needs Python", self.one_line(*words, env=dict(os.environ, HUBDIFF_PYTHON="./absent")))
        self.assertIn("--recent", self.one_line("fetch"))

    def test_a_jobs_name_stays_text(self):
        names = {ONE: "../../up/$(touch x)\x1b[2J\n", TWO: "-" + "long" * 200, THREE: "模型"}
        self.serve({job: {"name": name, "device": "/"} for job, name in names.items()})
        paths = self.text("fetch", *names).split()
        self.assertEqual(sorted(os.listdir()), sorted([".hub", *paths]))
        for path, name in zip(paths, names.values(), strict=True):
            self.assertRegex(path, r"^\w{9,120}\.json$")
            self.assertEqual(json.loads(Path(path).read_text())["reports"][0]["name"], name)
        self.assertNotIn("\x1b", self.text("list"))

    def test_nothing_is_imported_from_the_working_folder(self):
        for module in ("qai_hub", "json", "shlex", "sitecustomize"):
            write(f"{module}.py", "open('imported', 'w')")
        # Before 3.11, Python does not know PYTHONSAFEPATH.
        older = write("older", f'#!/bin/sh\nunset PYTHONSAFEPATH; echo Starting; exec "{sys.executable}" "$@"\n')
        older.chmod(0o755)
        for python in (sys.executable, "./older"):
            self.text("show", ONE, env=dict(os.environ, PYTHONPATH=f":.:{STAND_IN}", HUBDIFF_PYTHON=python))
        self.assertFalse(Path("imported").exists())

    def test_an_interrupt_keeps_what_is_saved(self):
        self.serve({ONE: {}, TWO: {"hangs": True}})
        with subprocess.Popen([program(), "fetch", ONE, TWO], stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8",
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            path = process.stdout.readline().strip()
            process.send_signal(signal.SIGINT)
            line, = process.communicate(timeout=PATIENCE)[1].splitlines()
        self.assertIn("1 job saved; run it again", line)
        self.assertEqual((process.returncode, sorted(os.listdir())), (-signal.SIGINT, [".hub", path]))
        self.assert_python_ended()

    def test_a_screen_shows_a_job_and_fetches_it_once(self):
        with Tmux(command_line(link(ONE)), size=(160, 50)) as tmux:
            tmux.shows("otter", "CONV_2D")
            tmux.press("Escape")
            tmux.shows("Jobs · 1", "QAIRT", "image", "CONV_2D")
            tmux.press("R")
            tmux.shows("Reloaded 1 job")
            tmux.press("H")
            tmux.shows("no history")
        self.assertEqual(self.asked(), [ONE])

    def test_a_screen_shows_progress_and_can_be_cancelled(self):
        self.serve({ONE: {}, TWO: {}, THREE: {"hangs": True}})
        with Tmux(command_line(ONE, TWO, THREE)) as tmux:
            wait_for(lambda: "2 fetched jobs" in tmux.screen(), tmux.screen)
            tmux.press("q")
            tmux.shows("exit=0")
        self.assert_python_ended()
