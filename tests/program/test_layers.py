"""Where the time goes in a model, and why it changed. All figures are invented."""
import csv
import json

from support import SAMPLES, ProgramTest, page, write

BEFORE, AFTER = (SAMPLES / f"invented/transformer/{name}.json" for name in ("before", "after"))
CONVS = [(f"/net/Conv_{n}", "Conv", 100) for n in range(10)]


def profile(path, layers, time=None, runs=()):
    """A layer is a name, a type, microseconds, and optionally cycles and a unit."""
    detail = [dict(zip(("name", "type", "execution_time", "execution_cycles", "compute_unit"), (*layer, 0, "NPU")[:5]
                       if len(layer) == 3 else (*layer, "NPU")[:5])) for layer in layers]
    summary = {"estimated_inference_time": time or sum(layer[2] for layer in layers), "all_inference_times": runs}
    return write(path, json.dumps({"execution_summary": summary, "execution_detail": detail}))


class Layers(ProgramTest):
    def groups(self, layers, by="tree"):
        report, = self.data("show", profile("p.json", layers, 9), "--layers", by)["reports"]
        return {group["name"]: group["cost"] for group in report["layer_groups"]}

    def causes(self, a, b):
        pair, = self.data(profile("a.json", a), profile("b.json", b))["pairs"]
        return {cause["kind"]: cause["message"] for cause in pair["causes"]}

    def findings(self, layers, **more):
        return [found["kind"] for found in self.data("show", profile("p.json", layers, **more))["reports"][0]["findings"]]

    def test_a_block_is_charged_its_own_layers_however_paths_are_spelled(self):
        for spell in ("/{}/{}", "{}/{};other/fused", "{}.0.{}", "_{}_0_{}"):
            layers = [(spell.format(block, op), op, time)
                      for block, op, time in (("enc", "Conv", 100), ("enc", "Reshape", 0), ("dec", "MatMul", 900))]
            self.assertEqual({name[:3]: cost for name, cost in self.groups(layers).items()}, {"enc": 100, "dec": 900}, spell)

    def test_names_without_paths_fall_back_to_ops(self):
        layers = [("node_Conv_12", "node", 5), ("node_Conv_14", "node", 6), ("node_Add_2", "node", 1)]
        self.assertEqual(self.groups(layers), {"Conv": 11, "Add": 1})

    def test_a_type_that_is_a_piece_of_the_name_is_no_op(self):
        layers = [("/e/self_attn/Softmax_1", "self", 1), ("/e/relu_1/Relu", "/e/relu", 2), ("image_0231", "image", 3)]
        self.assertEqual(self.groups(layers, "op"), {"Softmax": 1, "Relu": 2, "Transpose": 3})

    def test_one_measure_serves_a_whole_profile(self):
        self.assertEqual(self.groups([("a", "Conv", 600, 9000), ("b", "Flatten", 0, 22)], "op"), {"Conv": 600, "Flatten": 0})
        self.assertEqual(self.groups([("a", "Conv", 0, 9000), ("b", "Where", 7, 0, "CPU")], "op"), {"Conv": 9000, "Where": 0})

    def test_the_sample_names_its_block_in_every_format(self):
        self.assertIn("Softmax in decoder/blocks.{0..17}", self.text(BEFORE, AFTER))
        self.assertRegex(self.text(BEFORE, AFTER, "--fail-on=time=10%", "--format=markdown", status=1), "grew: decoder")
        rows = list(csv.DictReader(self.text(BEFORE, AFTER, "--layers=op", "--format=csv").splitlines()))
        self.assertEqual((rows[0]["group"], sum(int(row["b_layers"]) for row in rows)), ("Softmax", 2130))
        self.assertIn("&emsp;blocks.{0..17}", self.text("show", AFTER, "--layers=tree", "--format=markdown"))

    def test_advice_on_layout_names_the_tensors(self):
        def advice(first, last):
            layers = [(name, "Transpose", 400) for name in first] + CONVS + [(name, "Transpose", 300) for name in last]
            return self.data("show", profile("p.json", layers))["reports"][0]["findings"][0]["message"]
        self.assertIn("--force_channel_last_input left,right --force_channel_last_output depth ",
                      advice(["left_0231", "right_0231"], ["/head/Relu_output_0_0312", "depth_0312"]))
        self.assertIn("--force_channel_last_input 'a;b' ", advice(["a;b_0231"], []))
        self.assertIn("does not name the tensors", advice(["Transpose_1"], []))

    def test_an_odd_block_stands_out(self):
        layers = [(f"/blocks.{n}/{op}", op, 900 if n == 4 else 100) for n in range(8) for op in ("Conv", "Add")]
        self.assertRegex(self.text("show", profile("p.json", layers), "--layers=tree"),
                         r"(?s)blocks\.4 .*blocks\.\{0\.\.3,5\.\.7\}")

    def test_an_inserted_layer_renumbers_its_namesakes(self):
        def model(*middle):
            return [("/n/Conv", "Conv", 500), *middle, ("/n/head/Conv", "Conv", 560)]

        a = profile("a.json", model(("/n/Relu", "Relu", 100), ("/n/Add", "Add", 40)))
        b = profile("b.json", model(("/n/Add", "Add", 800), ("/n/Relu", "Relu", 100), ("/n/Add_1", "Add", 40)))
        self.assertEqual([(row["a"] and row["a"]["time_us"], row["b"]["time_us"])
                          for row in self.data(a, b)["pairs"][0]["layers"]],
                         [(500, 500), (None, 800), (100, 100), (40, 40), (560, 560)])

    def test_a_model_that_slowed_evenly_or_not_at_all_has_no_cause(self):
        layers = [(f"/{block}/{op}", op, time) for block, time in (("a", 700), ("b", 100)) for op in ("Conv", "Add")]
        for factor in (1.02, 2):
            self.assertEqual(self.causes(layers, [(name, op, time * factor) for name, op, time in layers]), {})

    def test_added_conversions_and_clamps_are_a_precision_cause(self):
        added = [("q", "QUANTIZE", 10), ("lo", "MAXIMUM", 900), ("hi", "MINIMUM", 900)]
        self.assertEqual(self.causes(CONVS, added + CONVS)["precision"],
                         "3 conversion and clamping layers added, 64% of layer time")

    def test_each_finding_and_a_healthy_profile(self):
        self.assertEqual(self.findings(CONVS), [])
        self.assertEqual(self.findings([("/c/Conv", "Conv", 0), ("/c/Relu", "Relu", 300)] * 5), [])
        for kind, extra in (("fallback", [("/net/NonZero", "NonZero", 900, 0, "CPU")]), ("layout", [("out_0312", "out", 400)]),
                            ("conversion", [("dq", "DEQUANTIZE", 400)]), ("hot_layer", [("/big/Conv", "Conv", 900)]),
                            ("hot_op", [(f"/net/Pad_{n}", "Pad", 200) for n in range(4)])):
            self.assertEqual(self.findings(CONVS + extra), [kind])
        self.assertEqual(self.findings(CONVS, runs=list(range(1000, 2000, 10))), ["slowing_runs"])

    def test_gates_on_the_median_the_cpu_and_the_peak(self):
        a, b = (profile(name, CONVS, runs=[9000, 1000] + [time] * 30) for name, time in (("a.json", 1010), ("b.json", 1300)))
        for rule, status in (("time=10%", 0), ("median=10%", 1), ("median=30%", 0), ("p95=10%", 1)):
            self.text(a, b, "--fail-on", rule, status=status)
        gpu, cpu = (write(f"{unit}.txt", page().replace("NPU\n412", f"{unit}\n412")) for unit in ("GPU", "CPU"))
        self.text(gpu, cpu, "--fail-on=fallback")
        self.text(gpu, cpu, "--fail-on=cpu", status=1)
        large = write("large.txt", page().replace("71 MB", "7,100 MB"))
        wider = write("wider.txt", page().replace("71 MB", "140 MB"))
        self.text(write("small.txt", page()), wider, "--fail-on=memory=10%")
        self.text("small.txt", large, "--fail-on=memory=10%", status=1)
        self.text("small.txt", wider, "--fail-on=peak=10%", status=1)
