#include "tui/cli/commands.h"

const Command COMMANDS[] = {
    {"diff", "A B",
     "compare two reports, folders or revisions, or the ends of A..B or A...B; the word diff is "
     "optional",
     FOR_DIFF, run_diff},
    {"compare", "PATH...", "set many jobs side by side: those named, or a folder's variants",
     FOR_COMPARE, run_compare},
    {"log", "[REV or REV..REV] [PATH...]", "trace jobs through git history, worst regression first",
     FOR_LOG, run_log},
    {"list", "[PATH...]", "print one row a job", FOR_LIST, run_list},
    {"show", "PATH...", "print each report whole, one fact a line", FOR_SHOW, run_show},
    {"fetch", "[JOB...]", "save jobs from AI Hub, by link or id, through Qualcomm's client",
     FOR_FETCH, run_fetch},
    {"git-diff", "...", "act as git's external diff driver", FOR_GIT_DIFF, run_git_diff},
    {0},
};

const Example EXAMPLES[] = {
    {"hubdiff", "browse the reports in this folder"},
    {"hubdiff a.txt b.txt", "did it get slower, and why?"},
    {"hubdiff LINK LINK", "the same for two jobs on AI Hub"},
    {"hubdiff log", "since when?"},
    {"hubdiff HEAD: .", "the last commit against the working tree"},
    {"hubdiff compare a.json b.json c.json", "which one do I ship?"},
    {"hubdiff list --by runtime,precision", "which runtime and precision is fastest?"},
    {"hubdiff main: . --fail-on time=10%", "fail a CI job on a regression"},
    {0},
};
