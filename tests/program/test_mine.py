"""Why the user's own app is slower. All figures are invented."""
import json

from support import ProgramTest, Tmux, command_line, page, write
from test_catalogue import perf


def job(path, time, unit="NPU", model="otter", device="Samsung Galaxy S24", **summary):
    layers = [{"name": "conv", "type": "Conv", "execution_time": time, "compute_unit": unit}]
    return write(path, json.dumps({"model": model, "device": device, "execution_detail": layers,
                                   "execution_summary": {"estimated_inference_time": time, **summary}}))


class Mine(ProgramTest):
    def setUp(self):
        super().setUp()
        job("npu.json", 2000, warm_load_time=200000, all_inference_times=[40000, 2000] + [2400, 2600] * 20)

    def kinds(self, mine, *paths):
        return [why["kind"] for why in self.data("show", *paths, "--mine", mine)["reports"][0]["mine"]["explanations"]]

    def test_each_figure_meets_what_fits_it(self):
        for mine, kinds in {"1ms": [], "2.5ms": ["spread"], "9ms": [], "38ms": ["first_run"], "210ms": ["load"]}.items():
            self.assertEqual(self.kinds(mine, "npu.json"), kinds, mine)

    def test_it_says_when_nothing_fits(self):
        self.assertIn("Nothing in this job explains", self.text("show", "npu.json", "--mine=9ms"))
        self.assertIn("no slower", self.text("show", "npu.json", "--mine=1ms"))
        self.assertIn("the job failed", self.text("show", write("failed.json", "{}"), "--mine=1ms"))

    def test_only_the_same_model_on_the_cpu_is_evidence(self):
        self.assertEqual(self.kinds("14ms", "npu.json", job("cpu.json", 15000, "CPU")), ["cpu"])
        self.assertEqual(self.kinds("14ms", "npu.json", job("cpu.json", 15000, "CPU", "wren")), [])

    def test_settings_are_spelled_as_the_runtime_does(self):
        self.assertRegex(self.text("show", write("p.txt", page()), "--mine=12ms"), r"htp_options\.performance_mode =\s+kHtp")

    def test_a_proxy_and_a_borrowed_figure_are_estimates(self):
        self.assertEqual(self.kinds("9ms", job("p.json", 2000, device="QCS8550 (Proxy)")), ["proxy"])
        self.assertEqual(self.kinds("9ms", perf(("SA8650P ADP", "jdemo0001"), ("SA8775P ADP", "jdemo0001"))), ["proxy"])

    def test_a_proxy_alone_explains_no_large_gap(self):
        job("p.json", 2000, device="QCS8550 (Proxy)")
        self.assertEqual(["NPU is in use" in self.text("show", "p.json", "--mine", mine, "--width=200")
                          for mine in ("4ms", "40ms")], [False, True])

    def test_the_browser_asks_for_the_time(self):
        with Tmux(command_line(write("p.txt", page()))) as terminal:
            terminal.shows("demo_decoder")
            terminal.press("M", *"12ms", "Enter")
            terminal.shows("Your 12.0 ms is 2.93")
            terminal.press("q", "w")
            terminal.shows("No log of this job")
