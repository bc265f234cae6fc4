"""Input that is too large, broken or hostile."""
import os

from support import BEFORE, ProgramTest, make_repo, page, write

ESCAPES = "\x1b]0;title\x07\x1b[2J\u009b"


class BadInput(ProgramTest):
    def test_an_unusable_file_gets_one_line(self):
        for path in (write("empty.txt", ""), write("notes.txt", "hello"), write("wide.txt", page().encode("utf-16")), "gone.txt"):
            line, = self.trouble("show", path).splitlines()
            self.assertIn(str(path), line)

    def test_the_size_limit_holds_for_files_pipes_and_git(self):
        large = "x" * ((64 << 20) + 1)
        make_repo(".", [{"large.txt": large}])
        self.assertIn("64 MiB", self.trouble("show", "large.txt"))
        self.assertIn("64 MiB", self.trouble("show", "-", input=large))
        self.assertIn("64 MiB", self.trouble("show", "HEAD:large.txt"))
        make_repo("larger", [{"a.txt": large * 2}])
        self.assertIn("64 MiB", self.trouble("-C", "larger", "show", "HEAD:a.txt"))

    def test_models_fifos_and_loops_in_a_folder_are_passed_over(self):
        write("a.txt", page())
        os.truncate(write("model.onnx", ""), 8 << 30)
        os.mkfifo("pipe.txt")
        os.symlink(".", "loop")
        os.symlink("self.txt", "self.txt")
        self.assertEqual(len(self.data("list")["reports"]), 1)

    def test_a_broken_report_is_listed_and_the_rest_load(self):
        write("a.txt", page())
        write("b.json", '{"execution_summary": {\n"estimated_inference_time": }')
        data = self.data("list")
        self.assertEqual(len(data["reports"]), 1)
        self.assertRegex(data["problems"][0]["message"], "line 2, column")

    def test_saved_json_recalls_what_it_left_out(self):
        write("in/a.txt", page())
        write("in/b.json", '{"execution_summary": ')
        write("saved.json", self.text("list", "in", "--format=json"))
        self.assertIn("1 problem, starting with in/b.json", self.data("list", "saved.json")["problems"][0]["message"])

    def test_control_codes_reach_no_output(self):
        make_repo(".", [{f"a{ESCAPES}.txt": page(ms, f"jdemo000{ms}", f"net{ESCAPES}")} for ms in (1, 2)], ESCAPES)
        write(f"broken{ESCAPES}.json", '{"execution_summary": ')
        for words in (["list"], ["show", "."], ["log"], ["HEAD~1:", "HEAD:"], [BEFORE, f"a{ESCAPES}.txt"]):
            for form in ("text", "json", "markdown", "csv"):
                done = self.run_hubdiff(*words, "--format", form)
                self.assertIn("net", done.stdout)
                self.assertNotRegex(done.stdout + done.stderr, "[\x07\x1b\u009b]")
        self.assertNotRegex(self.trouble("show", ESCAPES), "[\x07\x1b\u009b]")
