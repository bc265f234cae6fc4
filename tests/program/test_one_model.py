"""The history of one model leaves other models' scorecards unread, and loses nothing by it."""
from support import SAMPLES, ProgramTest, make_repo

PERF = (SAMPLES / "invented/demo_segmenter/perf.yaml").read_text(encoding="utf-8")


def scorecard(mark):
    return PERF.replace("jdemo", f"j{mark}")


class OneModel(ProgramTest):
    def assert_whole(self):
        whole = [series for series in self.data("log")["series"] if series["name"] == "otter"]
        self.assertTrue(any(len(series["points"]) == 2 for series in whole))
        self.assertEqual([series["points"] for series in self.data("log", "--filter", "name=otter")["series"]],
                         [series["points"] for series in whole])

    def test_through_a_move_of_all_models(self):
        make_repo(".", [{"old/otter/perf.yaml": scorecard("aaaa"), "old/heron/perf.yaml": scorecard("bbbb")},
                        {"old/otter/perf.yaml": None, "old/heron/perf.yaml": None, "new/README.md": "Moved.\n",
                         "new/otter/perf.yaml": scorecard("cccc"), "new/heron/perf.yaml": scorecard("dddd")}])
        self.assert_whole()

    def test_through_a_new_name(self):
        make_repo(".", [{"heron/perf.yaml": scorecard("aaaa")}, {"heron/perf.yaml": scorecard("bbbb")},
                        {"heron/perf.yaml": None, "otter/perf.yaml": scorecard("bbbb") + "\n"}])
        self.assert_whole()
