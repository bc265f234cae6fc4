"""hubdiff as git's diff driver, textconv and difftool."""
import os
import subprocess

from support import ProgramTest, Tmux, command_line, git, make_repo, page, write


class UnderGit(ProgramTest):
    def setUp(self):
        super().setUp()
        make_repo(".", [{".gitattributes": "*.txt diff=hubdiff\n", "a.txt": page(), "notes.txt": "one\n"}])
        git("config", "diff.hubdiff.command", command_line("git-diff"))

    def test_a_changed_report(self):
        write("a.txt", page(8.2))
        self.assertRegex(git("diff"), r"hubdiff a.txt\n\s*2.00× SLOWER")

    def test_added_and_deleted_reports(self):
        git("rm", "a.txt")
        self.assertRegex(git("diff", "HEAD"), r"(?s)a.txt \(deleted\).*4.10 ms")
        self.assertRegex(git("diff", "-R", "HEAD"), r"(?s)a.txt \(added\).*4.10 ms")

    def test_a_renamed_report(self):
        git("mv", "a.txt", "b.txt")
        write("b.txt", page(8.2))
        self.assertRegex(git("diff", "-M", "HEAD"), r"a.txt → b.txt\n\s*2.00× SLOWER")

    def test_an_unmerged_report(self):
        for branch, ms in (("one", 5), ("two", 6)):
            git("switch", "-c", branch, "main")
            write("a.txt", page(ms))
            git("commit", "-am", branch)
        subprocess.run(["git", "merge", "one"], capture_output=True)
        self.assertIn("a.txt (unmerged)", git("diff", "--cached"))

    def test_other_text_gets_an_ordinary_diff_without_control_codes(self):
        write("notes.txt", "two\x1b[2J\n")
        text = git("diff")
        self.assertIn("-one\n+two", text)
        self.assertNotIn("\x1b", text)

    def test_a_change_outside_the_report_still_shows(self):
        write("notes.txt", "one\nEstimated inference time (ms) : 1.4\n")
        git("commit", "-am", "Note a run")
        write("notes.txt", "two\nEstimated inference time (ms) : 1.4\n")
        self.assertIn("-one\n+two", git("diff"))

    def test_a_change_of_mode_shows_with_or_without_other_changes(self):
        os.chmod("a.txt", 0o755)
        self.assertIn("mode 100644 → 100755\nthe content is unchanged", git("diff"))
        write("a.txt", page(8.2))
        self.assertRegex(git("diff"), r"mode 100644 → 100755\n\s*2.00× SLOWER")
        git("rm", "-f", "a.txt")
        self.assertNotIn("mode 100", git("diff", "HEAD"))

    def test_a_change_of_mode_between_two_paths_has_eight_words(self):
        # As git 2.56 passes them for `git diff --no-index`.
        write("-b.txt", page())
        words = ["a.txt", "a.txt", "0" * 40, "100644", "-b.txt", "0" * 40, "100755", "-b.txt"]
        self.assertEqual(self.text("git-diff", *words),
                         "hubdiff a.txt → -b.txt\nmode 100644 → 100755\nthe content is unchanged\n\n")
        self.assertIn("for git to run", self.trouble("git-diff", *["a.txt"] * 8))

    def test_colour_follows_the_settings_of_git_in_a_pipe(self):
        write("a.txt", page(8.2))
        self.assertIn("\x1b[", git("-c", "color.ui=always", "diff"))
        git("config", "color.ui", "always")
        self.assertIn("\x1b[", git("diff"))
        self.assertNotIn("\x1b[", git("-c", "color.diff=never", "diff"))
        git("config", "diff.hubdiff.command", command_line("git-diff", "--color=never"))
        self.assertNotIn("\x1b[", git("diff"))

    def test_colour_follows_the_settings_of_git_on_a_terminal(self):
        write("a.txt", page(8.2))
        for options, coloured in (("-P", True), ("-P -c color.ui=never", False), ("-p", True),
                                  ("-p -c color.diff=false", False), ("-p -c color.pager=false", False)):
            with self.subTest(options), Tmux(f"GIT_PAGER='cat -' git {options} diff") as tmux:
                tmux.shows("SLOWER", "exit=0")
                self.assertEqual("\x1b[" in tmux.screen("-e"), coloured)

    def test_textconv(self):
        git("config", "diff.hubdiff.textconv", command_line("show"))
        write("a.txt", page(8.2))
        changed = [line for line in git("diff", "--no-ext-diff").splitlines()[4:] if line[0] in "+-"]
        self.assertRegex("\n".join(changed), r"\A-.*4.10 ms.*\n\+.*8.20 ms.*\Z")

    def test_difftool(self):
        write("a.txt", page(8.2))
        git("config", "--unset", "diff.hubdiff.command")
        self.assertIn("2.00× SLOWER", git("difftool", "-y", "-x", command_line("diff")))
