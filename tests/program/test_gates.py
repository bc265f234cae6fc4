"""--fail-on and --budget."""
from support import AFTER, BEFORE, SAMPLES, ProgramTest, page, write


class Gates(ProgramTest):
    def passes(self, *words):
        self.assertEqual(self.data(*words)["gate"], {"passed": True, "failures": []})

    def failure(self, *words):
        failure, = self.data(*words, status=1)["gate"]["failures"]
        return failure

    def test_a_failure_names_the_job_the_amount_and_the_cause(self):
        self.assertRegex(self.failure(BEFORE, AFTER, "--fail-on=time=10%"),
                         r"demo_decoder.*4.10 ms → 6.35 ms \(\+55%\).*12 layers left the NPU")

    def test_each_rule_on_both_sides_of_its_limit(self):
        for option, loose, tight in (("--fail-on", "time=55%", "time=54%"), ("--fail-on", "time=2.25ms", "time=2.2ms"),
                                     ("--fail-on", "load=2%", "load=1.5%"), ("--fail-on", "missing", "fallback"),
                                     ("--budget", "time=6.35ms", "time=6.3ms"), ("--budget", "load=3.2s", "load=3s"),
                                     ("--budget", "memory=74MB", "memory=73MB")):
            self.passes(BEFORE, AFTER, option, loose)
            self.assertIn(tight, self.failure(BEFORE, AFTER, option, tight))

    def test_memory_grows_only_when_ranges_part(self):
        self.passes(BEFORE, AFTER, "--fail-on=memory=1%")
        write("b.txt", page().replace("0 ‑ 71", "90 ‑ 99").replace("0‑71", "90‑99"))
        self.assertIn("+39%", self.failure(BEFORE, "b.txt", "--fail-on=memory=20%"))

    def test_rounding_fails_nothing(self):
        log = SAMPLES / "invented/export.log"
        self.passes(log, write("b.log", log.read_text().replace("1.4", "1.5")), "--fail-on=time=5%")

    def test_only_the_missing_rule_minds_a_missing_job(self):
        write("a/one.txt", page())
        write("a/two.txt", page(name="other"))
        write("b/one.txt", page())
        self.passes("a", "b", "--fail-on=time=1%")
        self.assertRegex(self.failure("a", "b", "--fail-on=missing"), "other.*missing from B")

    def test_a_gate_that_cannot_judge_fails(self):
        write("failed.txt", page().replace("Results Ready", "Failed"))
        for other, rule, reason in (("failed.txt", "time=10%", "failed"),
                                    (SAMPLES / "real/whisper_float.txt", "time=10%", "cannot be right"),
                                    (SAMPLES / "invented/export.log", "load=10%", "cannot judge")):
            self.assertIn(reason, self.failure(BEFORE, other, "--fail-on", rule))

    def test_a_broken_file_or_no_pair_fails(self):
        write("a/one.txt", page())
        write("b/two.txt", page(name="other"))
        self.assertIn("nothing to compare", self.failure("a", "b", "--fail-on=time=10%"))
        write("b/cut.json", '{"execution_summary": {"estimated_inference_time": 1')
        self.assertIn("cut.json cannot be read", self.failure("list", "b", "--budget=time=1s"))

    def test_a_mistyped_rule_is_trouble(self):
        for rule in ("tiem=10%", "time", "time=10", "time=-1%", "memory=1ms", "fallback=1", ""):
            self.assertIn("--fail-on", self.trouble(BEFORE, AFTER, "--fail-on", rule))
