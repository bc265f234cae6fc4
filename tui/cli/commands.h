// The commands, and what they share.
#pragma once

#include "core/base/monitor.h"
#include "tui/cli/options.h"
#include "tui/screen/app.h"

typedef enum { EXIT_DONE, EXIT_GATE_FAILED, EXIT_TROUBLE } ExitStatus;

typedef struct {
    const char *name, *operands, *help;
    Commands kind;
    ExitStatus (*run)(const Request *request, char **words);
} Command;

// Ends with a row of zeros.
extern const Command COMMANDS[];

typedef struct {
    const char *command, *meaning;
} Example;
extern const Example EXAMPLES[];

ExitStatus run_browse(const Request *request, char **words);
ExitStatus run_list(const Request *request, char **words);
ExitStatus run_show(const Request *request, char **words);
ExitStatus run_diff(const Request *request, char **words);
ExitStatus run_compare(const Request *request, char **words);
ExitStatus run_log(const Request *request, char **words);
ExitStatus run_git_diff(const Request *request, char **words);
ExitStatus run_fetch(const Request *request, char **words);

// list.c: the jobs of some paths, with the counts of --total.
Catalog *load_catalog(const Request *request, char **words);
// Says why no job is left to print.
ExitStatus complain_of_nothing(const Collection *collection, char **words);

// Whether "fetch", before these words, is the command rather than a file or folder of that name.
bool fetch_is_meant(const Request *request, char **words);

// How many of the last arguments git added. They may start with a dash, and are no options.
guint git_diff_operands(char **arguments);

// help.c
ExitStatus run_help(void);
Label command_usage(const Command *command);
Label option_usage(const Option *option);

// suggest.c: the command or option that a word is probably a slip for, or NULL.
const char *command_like(const char *word);
const char *option_like(const char *word);

// output.c
ExitStatus complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
ExitStatus complain_of(const GArray *problems);
bool colour_is_allowed(const Request *request);
bool is_paged_by_git(void);
Paper paper_for(const Request *request);
ExitStatus emit(const GString *text);
// Prints the result in the format asked for, and returns the status that it calls for.
ExitStatus emit_result(const Request *request, Result *result);
// Shows progress on standard error, if that is a terminal and the load is long.
Monitor progress_start(void);
void progress_stop(void);

// interactive.c
bool wants_screen(const Request *request);
App *app_for(const Request *request);
// Takes an app with its first screen open.
ExitStatus run_app(const Request *request, App *app);
