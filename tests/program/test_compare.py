"""`compare`, `list --overview`, and tables of variants, on the invented tour."""
import re

from support import SAMPLES, ProgramTest, write

TOUR = SAMPLES / "tour"
ON_S24 = [TOUR / "variants.csv", "--filter=device:S24"]


class Compare(ProgramTest):
    def test_each_variant_has_a_column(self):
        found = self.data("compare", *ON_S24)
        self.assertEqual([round(column["time_ratio"], 3) for column in found["columns"]], [1, 0.933, 0.567])
        self.assertIn(["float", "w8a8", "w8a8"], [row["values"] for row in found["differences"]])

    def test_the_verdict_names_the_fastest_and_its_cost(self):
        for form in ("text", "markdown"):
            self.assertRegex(self.text("compare", *ON_S24, "--format", form, "--width=200"),
                             r"FASTEST.*1\.76× faster than float, for 0\.3 less top1")

    def test_a_median_is_not_set_against_a_best_run(self):
        write("a.csv", "model,device,latency_ms\notter,Samsung Galaxy S24,5.0\n")
        write("b.csv", "model,device,median_ms\nheron,Samsung Galaxy S24,3.0\n")
        self.assertIn("NO TIMES TO COMPARE", self.text("compare", "a.csv", "b.csv"))

    def test_a_failed_job_is_no_baseline(self):
        rows = ("fp32,,failed,jdemo0001", "fp16,4.0,passed,jdemo0002", "int8,2.0,passed,jdemo0003")
        write("r.csv", "precision,latency_ms,status,job_id\n" + "\n".join(rows))
        self.assertRegex(self.text("compare", "r.csv"), r"FASTEST +int8, 2\.00× faster than fp16")

    def test_each_part_of_a_model_has_its_own_fastest(self):
        rows = ("decoder,fp16,4.0", "decoder,int8,2.0", "encoder,fp16,90.0", "encoder,int8,30.0")
        write("r.csv", "device,component,precision,latency_ms\n" + "".join(f"S24,{row}\n" for row in rows))
        self.assertRegex(self.text("compare", "r.csv"), r"decoder int8, 2\.00× faster.*\n.*encoder int8, 3\.00× faster")
        self.assertIn("different parts", self.text("compare", "r.csv", "--filter=precision=fp16"))
        write("r.csv", "device,component,latency_ms\nS24,whole,94.0\nS24,encoder,90.0\nS24,decoder,4.0\n")
        self.assertIn("different parts", self.text("compare", "r.csv"))
        for names in (("text_encoder", "image_encoder"), ("otter_part_1", "otter_part_2"), ("otter_det", "otter_rec")):
            write("r.csv", f"model,device,latency_ms\n{names[0]},S24,1.0\n{names[1]},S24,9.0\n")
            self.assertIn("different parts", self.text("compare", "r.csv"), names)

    def test_in_a_folder_each_model_with_variants_has_its_own_fastest(self):
        rows = ("otter,fp16,4.0", "otter,int8,2.0", "lynx,fp16,90.0", "lynx,int8,30.0", "wren,fp16,1.0")
        write("set/r.csv", "device,model,precision,latency_ms\n" + "".join(f"S24,{row}\n" for row in rows))
        self.assertEqual(re.findall(r"FASTEST OF ITS KIND +(.*)", self.text("compare", "set")),
                         ["otter int8, 2.00× faster than otter fp16", "lynx int8, 3.00× faster than lynx fp16"])
        self.assertRegex(self.text("compare", "set/r.csv"), "FASTEST +wren")
        self.assertRegex(self.text("compare", "set", "--filter=precision=fp16"), "FASTEST +wren")

    def test_no_job_is_starred_if_one_of_another_statistic_may_be_faster(self):
        for best, has_winner in ((1.0, False), (7.0, True)):
            write("r.csv", f"model,device,min_ms,mean_ms\notter,S22,,6.0\notter,S23,,5.0\notter,S24,{best},\n")
            self.assertEqual("FASTEST" in self.text("compare", "r.csv"), has_winner)
            self.assertEqual("* 5.0" in self.text("list", "r.csv", "--by=device"), has_winner)

    def test_a_memory_of_nothing_is_not_starred(self):
        write("r.csv", "model,device,latency_ms,peak_mb\notter,S22,3.0,0\notter,S23,2.0,20\notter,S24,1.0,30\n")
        self.assertRegex(self.text("compare", "r.csv"), r"peak memory +0 B +20.0 MB ★")

    def test_one_job_is_too_few(self):
        self.assertIn("2 to 50 jobs", self.trouble("compare", TOUR / "night1.txt"))

    def test_a_table_counts_every_variant(self):
        self.assertRegex(self.text("list", *ON_S24, "--by=precision"), r"3\.00 ms +1\.76×.*\* 1\.70 ms")

    def test_the_overview_puts_trouble_first(self):
        self.assertEqual([(model["name"], model["series"], model["jobs"], model["slower"])
                          for model in self.data("list", TOUR, "--overview")["models"]],
                         [("demo_captioner", 1, 8, 1), ("demo_classifier", 6, 6, 0)])
