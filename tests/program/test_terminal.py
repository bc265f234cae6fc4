"""The screens in a real terminal: tmux."""
import os
import signal
from pathlib import Path

from support import AFTER, BEFORE, SAMPLES, ProgramTest, Tmux, command_line, make_demo_repo, page, wait_for, write

BROWSE = command_line("-C", SAMPLES, "real")


def mouse(button, x, y):
    return "\x1b[M" + "".join(chr(32 + number) for number in (button, x, y))


class Terminal(ProgramTest):
    def test_browse_mark_diff_and_quit(self):
        with Tmux(BROWSE) as tmux:
            tmux.shows("Jobs · 4")
            tmux.press("Space", "j", "d")
            tmux.shows("12.0× FASTER")
            tmux.press("Escape")
            tmux.shows("Jobs · 4")
            tmux.press("q")
            tmux.shows("exit=0", without="Jobs")

    def test_history_of_a_job_down_to_a_diff(self):
        make_demo_repo(".")
        with Tmux(command_line()) as tmux:
            tmux.shows("Jobs · 3")
            tmux.press("H")
            tmux.shows("14 points")
            tmux.press("n", "Enter")
            tmux.shows("1.55× SLOWER", "12 layers left the NPU")

    def test_reload_takes_in_a_new_file(self):
        write("a.txt", page())
        with Tmux(command_line()) as tmux:
            tmux.shows("Jobs · 1")
            write("b.txt", page(name="other"))
            tmux.press("R")
            tmux.shows("Jobs · 2")

    def test_any_size_and_back(self):
        with Tmux(BROWSE) as tmux:
            tmux.shows("Jobs")
            for width, height in ((1, 1), (9, 3), (200, 60)):
                tmux.call("resize-window", "-x", width, "-y", height)
                tmux.press("j")
            tmux.shows("(?m)^┌.{198}┐$")

    def test_terminals_of_every_kind(self):
        for setting, patterns in (("TERM=no-such-terminal", ["not known here", "┌"]), ("TERM=vt100", ["Jobs"]),
                                  ("TERM=dumb", ["trocr_decoder", "exit=0"]), ("LC_ALL=C", [r"\A[ -~\n]*Jobs[ -~\n]*\Z"])):
            with self.subTest(setting), Tmux(f"{setting} {BROWSE}") as tmux:
                tmux.shows(*patterns)

    def test_colours_suit_the_terminal(self):
        diff = command_line(BEFORE, AFTER, "--theme", "dark")
        for setting, eight, many in (("", False, True), ("TERM=xterm", True, False), ("NO_COLOR=1", False, False)):
            with self.subTest(setting), Tmux(f"{setting} {diff}") as tmux:
                tmux.shows("SLOWER")
                painted = tmux.screen("-e")
                self.assertEqual(("\x1b[31m" in painted, "38;5;" in painted), (eight, many))

    def test_wide_and_combining_characters_keep_columns_straight(self):
        write("a.txt", page(name="模型模型"))
        write("b.txt", page(name="cafe\u0301_net"))
        with Tmux(command_line()) as tmux:
            wide, combined = (next(line for line in tmux.shows("Jobs · 2").splitlines() if name in line)
                              for name in ("模型", "_net"))
            self.assertEqual(wide.index("tflite") + 4, combined.index("tflite") - 1)

    def test_keys_work_with_piped_input(self):
        with Tmux(f"cat {BEFORE} | {command_line('-')}") as tmux:
            tmux.shows("demo_decoder")
            tmux.press("q")
            tmux.shows("exit=0")

    def test_clicks_and_the_wheel(self):
        with Tmux(f"{BROWSE} --mouse") as tmux:
            tmux.shows("> *pi05")
            tmux.press("-l", mouse(0, 10, 4) + mouse(3, 10, 4))
            tmux.shows("> *trocr")
            tmux.press("-l", mouse(64, 10, 4))
            tmux.shows("> *pi05")

    def test_copy_reaches_the_clipboard(self):
        with Tmux(command_line(BEFORE, AFTER)) as tmux:
            tmux.shows("SLOWER")
            tmux.press("y")
            self.assertIn("1.55× SLOWER", wait_for(lambda: tmux.call("show-buffer"), tmux.screen))

    def test_suspend_and_resume(self):
        with Tmux("PS1=prompt: bash --norc") as tmux:
            tmux.shows("prompt:")
            tmux.press(BROWSE, "Enter")
            tmux.shows("Jobs · 4")
            tmux.press("C-z")
            tmux.shows("Stopped", without="Jobs ·")
            tmux.press("fg", "Enter")
            tmux.shows("Jobs · 4")
            tmux.press("j")
            tmux.shows("> *trocr")

    def test_every_way_out_restores_the_terminal(self):
        for way in ("Q", "C-c", signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            run = f"trap : INT; stty -g >before; sh -c 'echo $$ >pid; exec {BROWSE} --mouse'; stty -g >after"
            with self.subTest(way), Tmux(run) as tmux:
                tmux.shows("Jobs")
                if isinstance(way, str):
                    tmux.press(way)
                else:
                    os.kill(int(Path("pid").read_text()), way)
                tmux.shows("exit=")
                self.assertEqual(Path("before").read_text(), Path("after").read_text())
                self.assertEqual(tmux.call("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"), "001\n")
