"""What Qualcomm's late perf.yaml and numerics.yaml leave unsaid. All figures are invented."""
import json

from support import ProgramTest, make_repo, write


def perf(*rows):
    return write("otter/perf.yaml", "performance_metrics:\n" + "".join(
        f"- device: {device}\n  metrics:\n    inference_time_milliseconds: 2.0\n  precision: PRECISION_FLOAT\n"
        f"  profile_job:\n    id: {job_id}\n    status: Passed\n  runtime: RUNTIME_TFLITE\n" for device, job_id in rows))


class Catalogue(ProgramTest):
    def test_only_a_copy_is_marked(self):
        perf(("SA8650P ADP", "jdemo0001"), ("SA8775P ADP", "jdemo0001"), ("SA8255P ADP", "jdemo0002"))
        devices = [report["device"] for report in self.data("list", "otter")["reports"]]
        self.assertEqual({device["name"]: device["measured_on"] for device in devices},
                         {"SA8650P ADP": "SA8775P ADP", "SA8775P ADP": None, "SA8255P ADP": None})
        for more in ((), ("--by", "device")):
            self.assertEqual(self.text("list", "otter", *more).count("≈2.00 ms"), 1)
        self.assertEqual(self.text("list", "otter", "--format=csv").count(",SA8775P ADP\n"), 1)

    def test_a_copied_rate_is_marked_unless_it_is_round(self):
        for rate, lender in ((17.502406, "SA8775P ADP"), (17.5, None)):
            write("otter/perf.yaml", "precisions:\n w4:\n  components:\n   otter:\n    performance_metrics:\n" + "".join(
                f"     {device}:\n      genie:\n       llm_metrics:\n       - tokens_per_second: {rate}\n"
                for device in ("SA8650P ADP", "SA8775P ADP")))
            reports = self.data("list", "otter")["reports"]
            self.assertEqual([report["device"]["measured_on"] for report in reports], [lender, None])

    def test_a_profile_joins_the_device_that_ran_it(self):
        perf(("SA8650P ADP", "jdemo0001"), ("SA8775P ADP", "jdemo0001"))
        write("otter/z_jdemo0001_results.json", json.dumps({"execution_summary": {"estimated_inference_time": 2000}}))
        self.assertEqual({report["device"]["name"]: len(report["sources"]) for report in self.data("list", "otter")["reports"]},
                         {"SA8650P ADP": 1, "SA8775P ADP": 2})

    def test_higher_is_better_unless_the_file_says_otherwise(self):
        perf(("SA8775P ADP", "jdemo0001"))
        scores = "device_metrics: [{device: SA8775P ADP, partial_metric: 4, precision: PRECISION_FLOAT, runtime: RUNTIME_TFLITE}]"
        write("otter/numerics.yaml", f"metrics:\n- {{metric_name: Charm, {scores}}}\n"
              f"- {{metric_name: Blur, higher_is_better: false, {scores}}}\n")
        report, = self.data("list", "otter")["reports"]
        self.assertEqual([(score["value"], score["higher_is_better"]) for score in report["accuracy"]], [(4, True), (4, False)])

    def test_a_history_has_the_accuracy_that_stood_beside_each_job(self):
        def card(job_id):
            return {"otter/perf.yaml": perf(("SA8775P ADP", job_id)).read_text()}

        def scores(value):
            return {"otter/numerics.yaml": "metrics:\n- {metric_name: Charm, device_metrics: [{device: SA8775P ADP, "
                    f"partial_metric: {value}, precision: PRECISION_FLOAT, runtime: RUNTIME_TFLITE}}]}}\n"}

        def accuracies(*words):
            series, = self.data("-C", "repo", "log", *words)["series"]
            return [[score["value"] for score in point["accuracy"]] for point in series["points"]]

        make_repo("repo", [card("jdemo0001"), {**card("jdemo0002"), **scores(80)}, card("jdemo0003"),
                           card("jdemo0004"), scores(60), card("jdemo0005"), card("jdemo0006")])
        self.assertEqual(accuracies(), [[], [80], [80], [80], [60], [60]])
        self.assertEqual(accuracies("otter/perf.yaml"), accuracies())
        self.assertEqual(accuracies("HEAD~5..HEAD~3"), [[80], [80]])
        self.assertIn("Charm", self.text("-C", "repo", "log", "--fail-on", "accuracy=2%", status=1))
        write("repo/otter/numerics.yaml", scores(70)["otter/numerics.yaml"])
        self.assertEqual(accuracies()[-1], [70])

    def test_broken_numerics_are_named(self):
        perf(("SA8775P ADP", "jdemo0001"))
        write("otter/numerics.yaml", "metrics:\n- {metric_name: [\n")
        self.assertIn("the numerics.yaml beside it is left out: line 3", self.data("list", "otter")["problems"][0]["message"])
