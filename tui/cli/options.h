// The option table. Parsing, --help, the man page and the completions all come from it.
#pragma once

#include "core/query/pivot.h"
#include "core/query/query.h"
#include "core/query/sort.h"
#include "tui/print/print.h"

typedef enum {
    FOR_LIST = 1 << 0, // and the browser
    FOR_SHOW = 1 << 1,
    FOR_DIFF = 1 << 2,
    FOR_LOG = 1 << 3,
    FOR_GIT_DIFF = 1 << 4,
    FOR_FETCH = 1 << 5,
    FOR_COMPARE = 1 << 6,
    FOR_ALL = (1 << 7) - 1,
} Commands;

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER, COLOUR_CHOICE_COUNT } ColourChoice;

typedef struct {
    char **words;               // what is no option
    guint64 given;              // a bit for each row of the table
    const OutputFormat *format; // NULL unless it was asked for
    char *filter, *theme_name;
    char *into;
    GPtrArray *mentioned; // paths, or NULL
    guint recent;
    Query *query;
    SortOrder order;
    FieldList by;
    Metric metric;
    const char *total; // interned
    double threshold;
    double mine_us; // 0 unless it was given
    GArray *rules;  // Rule
    ColourChoice colour;
    int width; // 0 unless it was asked for
    Grouping layers;
    const char *since; // an ISO date, interned
    bool has_layers, has_order, all, explain, overview, logs, no_cache, ascii, mouse, help, version;
    Theme theme;
} Request;

typedef struct {
    const char *name;
    char letter;
    const char *value;   // its placeholder; NULL for a switch
    const char *choices; // to complete, with spaces between
    Commands commands;
    const char *help;
    bool (*apply)(Request *request, const char *value, GError **error);
    size_t switch_offset; // of the bool that a switch sets
} Option;

// Ends with a row of zeros.
extern const Option OPTIONS[];

// `arguments` starts with the program's name. Clear the request even if it fails.
bool request_parse(Request *request, char **arguments, GError **error);
void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)
// Takes the settings' defaults for the options that the command has a use for and was not given.
bool request_take_defaults(Request *request, Commands command, GError **error);

// An option that was given and that the command has no use for, or NULL.
const Option *request_stray_option(const Request *request, Commands command);

static inline SortOrder request_order(const Request *request, SortKey otherwise) {
    return request->has_order ? request->order : (SortOrder){otherwise};
}

// Which fields there are is known only once the jobs are loaded.
bool request_check_fields(const Request *request, const GPtrArray *reports, GError **error);

GateRequest request_gate(const Request *request);
