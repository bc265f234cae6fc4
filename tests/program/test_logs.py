"""A job's runtime log. All logs here are invented."""
import json

from support import ProgramTest, Tmux, command_line, make_repo, page, write

JOB = "jdemo0001"
CONVS = [{"name": f"/net/Conv_{n}", "type": "Conv", "execution_time": 100, "compute_unit": "NPU"} for n in range(10)]


def line(message, level="info", job=JOB, model="onnx"):
    where = f"[job_id: {job}] [model.{model}] " if job else ""
    return f"[03/Sept/2026:10:00:00 +00:00: profiler/{level}] {where}{message}\n"


def task(name):
    return line(f"-=- Tungsten running task: {name} -=-", job=None)


def stage(name, time, **where):
    return line(f"Status Successfully {name} with t = {time} us and usage: before = 1.0 kB; peak = 2.0-3.5 kB", **where)


def refusals(*names, **where):
    return "".join(line(f"[onnxruntime] QNN.backendValidateOpConfig() failed for node `{name}{again}` of type `Erf` "
                        "with error code 3110", "warning", **where) for again in ("", "_2") for name in names)


def start(loading="", **where):
    return (line("Detected Qualcomm SOC=SM8650. SOC Model=57", job=None) + task("loading")
            + line("Loading the model", **where) + loading)


def passed(loading="", time=4100, **where):
    return (start(loading, **where) + stage("Loaded Cold", 900000, **where) + stage("Loaded Warm", 200000, **where)
            + task("performing inference") + stage("Loaded Warm", 210000, **where)
            + stage("Performed Inference", time, **where) + task("performing inference by layer") + loading
            + stage("Performed Inference By Layer", 70000, **where))


def on_cpu(op):
    return {"name": op.lower(), "type": op, "execution_time": 5, "compute_unit": "CPU"}


def profile(layers, job=JOB, time=4100):
    return json.dumps({"model": "otter", "job_id": job, "execution_detail": layers,
                       "execution_summary": {"estimated_inference_time": time}})


class Logs(ProgramTest):
    def job(self, text):
        report, = self.data("show", write("otter.log", text))["reports"]
        return report

    def test_a_log_alone_is_a_job(self):
        job = self.job(passed(line("Loaded ONNX Runtime version 1.2.3.") + line("profiling_level = optrace")
                              + line("enable_htp_fp16_precision = 1. It may be 0.")))
        self.assertEqual([job["job_id"], job["status"], job["runtime"], job["device"]["chipset"], job["versions"]],
                         [JOB, "passed", "onnx", "SM8650", {"ONNX Runtime": "1.2.3"}])
        self.assertEqual({name: figures["time_us"] for name, figures in job["stages"].items()},
                         {"first_load": 900000, "warm_load": 200000, "inference": 4100})
        self.assertEqual(job["stages"]["inference"]["memory_bytes"], [2048, 3584])
        self.assertEqual(job["runtime_options"], {"QNN Execution Provider": {"enable_htp_fp16_precision": "1"}})

    def test_qnn_gives_its_mode_and_a_reason_only_for_the_next_node(self):
        messages = ("Loaded QNN backend from libQnnHtp.so (build ID v2.9.0.123)",
                    "Applying performance mode Burst to device 0, core 0.", "QnnDsp <E> Input[0] has incorrect Rank 6.",
                    "Failed to validate op fold with error 0xc26", "Failed to validate op pick with error 0xc26")
        job = self.job(passed("".join(line(message, model="dlc") for message in messages), model="dlc"))
        self.assertEqual([job["runtime"], job["versions"], list(job["runtime_options"]["QNN"].values())],
                         ["qnn_dlc", {"QAIRT": "v2.9.0.123"}, ["Burst"]])
        self.assertEqual(job["refused"], [{"name": "fold", "op": None, "reason": "Input[0] has incorrect Rank 6"},
                                          {"name": "pick", "op": None, "reason": None}])

    def test_each_refused_node_counts_once(self):
        names = ["erf", "erf_1", "erf_2"]
        cut = start("".join(refusals(*names).splitlines(keepends=True)[:5]))
        for text in (passed(refusals(*names)), cut):
            self.assertEqual([node["name"] for node in self.job(text)["refused"]], names)

    def test_an_error_is_no_failure_and_repeats_are_folded(self):
        job = self.job(passed(line("Error 0xd: retrying", "error") * 3))
        self.assertEqual([job["status"], job["log_messages"]],
                         ["passed", [{"level": "error", "text": "Error 0xd: retrying", "count": 6}]])

    def test_the_browser_has_a_pane_for_its_warnings(self):
        write("otter.log", passed(line("Rounding is off", "warning")))
        with Tmux(command_line("otter.log"), (120, 30)) as terminal:
            terminal.shows("7 Runtime log")
            terminal.shows("2× Rounding is off")

    def test_a_failed_log_fails_a_gate(self):
        write("a/good.txt", page(job="jdemo0002"))
        write("b/good.txt", page(job="jdemo0002"))
        for ending in (line("Error loading: no memory", "error"), "The process ended because of no memory.\n  frame 0\n"):
            write("b/otter.log", start(ending))
            self.assertIn("no memory", self.text("list", "b", "--budget", "time=1s", status=1))
            self.text("a", "b", "--fail-on", "time=10%", status=1)
            self.assertRegex(self.text("a/good.txt", "b/otter.log"), "B's error: .*no memory")

    def test_a_log_cut_short_never_passes(self):
        whole = passed()
        for end in range(60, len(whole) - 2, 41):
            job = self.job(whole[:end])
            self.assertEqual([job["status"], job["warnings"][0]["code"]], ["unknown", "incomplete"], whole[:end])
            self.text("list", "otter.log", "--budget", "time=1s", status=1)

    def test_joined_logs_are_several_jobs(self):
        jobs = self.data("show", write("all.log", passed() + passed(time=5000, job="jdemo0002")))["reports"]
        self.assertEqual([(job["status"], job["stages"]["inference"]["time_us"]) for job in jobs],
                         [("passed", 4100), ("passed", 5000)])

    def test_notes_that_quote_a_log_hold_no_job(self):
        write("set/NOTES.md", "# A crash\n\n```\n" + start() + "```\n")
        write("set/good.txt", page(job="jdemo0002"))
        self.assertEqual(len(self.data("list", "set")["reports"]), 1)

    def test_a_log_takes_nothing_away_from_its_job(self):
        write("set/otter/result.json", json.dumps({"job_id": JOB, "runtime": "precompiled_qnn_onnx", "latency_ms": 4.1}))
        for text in (passed(), start()):
            write("set/crash/attempt.log", text)
            job, = self.data("list", "set")["reports"]
            self.assertEqual([job["name"], job["runtime"], job["status"], job["device"]["chipset"]],
                             ["otter", "precompiled_qnn_onnx", "passed", "SM8650"])

    def test_the_name_of_a_downloaded_log_is_no_model(self):
        job, = self.data("list", write(f"otter/device_logs/{JOB}_runtime.log", passed()).parents[1])["reports"]
        self.assertEqual(job["name"], "otter")

    def test_findings_and_diffs_name_the_refused_nodes(self):
        write("a/otter.json", profile(CONVS, "jdemo0002", 2000))
        write("b/otter.json", profile(CONVS[:5] + [on_cpu("Erf")] + CONVS[5:]))
        write("b/device.log", passed(refusals("gelu_7")))
        job, = self.data("show", "b")["reports"]
        self.assertRegex(job["findings"][0]["message"], r"1 of 11 layers .* refused 1 node: gelu_7 \(Erf\)")
        self.assertIn("gelu_7", self.text("a/otter.json", "b"))

    def test_a_newly_refused_node_is_a_cause_of_a_slowdown(self):
        before = write("a.log", passed(refusals("old")))
        after = write("b.log", passed(refusals("old", "new", job="jdemo0002"), 9000, job="jdemo0002"))
        self.assertEqual(self.data(before, after)["pairs"][0]["causes"],
                         [{"kind": "placement", "message": "the NPU refused 1 node: new (Erf)"}])
        self.assertEqual(self.data(after, before)["pairs"][0]["causes"], [])

    def test_conversions_are_a_fallback_only_inside_a_model(self):
        def found(layers):
            job, = self.data("show", write("p.json", profile(layers)))["reports"]
            return [finding["message"][:14] for finding in job["findings"]]
        first, last = on_cpu("QuantizeLinear"), on_cpu("DequantizeLinear")
        self.assertEqual(found([first, first, *CONVS, last]), [])
        self.assertEqual(found([first, *CONVS, last, first, *CONVS, last]), ["2 of 24 layers"])

    def test_it_reads_back_from_json(self):
        job = self.job(passed(refusals("erf") + line("Slow path", "warning")))
        again, = self.data("show", write("saved.json", self.text("show", "otter.log", "--format=json")))["reports"]
        for key in ("status", "refused", "log_messages"):
            self.assertEqual(again[key], job[key])

    def test_logs_have_a_history(self):
        make_repo("repo", [{"otter.log": passed(refusals("erf", job=job), job=job)} for job in (JOB, "jdemo0002", "jdemo0003")])
        series, = self.data("-C", "repo", "log")["series"]
        self.assertEqual(len(series["points"]), 3)
