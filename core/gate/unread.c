#include "core/gate/unread.h"

#include "core/gate/acceptance.h"

void contents_add(GHashTable *contents, const GArray *problems) {
    for (guint i = 0; problems && i < problems->len; i++)
        key_map_count(contents, g_array_index(problems, Problem, i).content);
}

void check_unread(Ledger *ledger, const Problem *problem) {
    guint first = ledger->entries->len;
    g_autofree char *address = address_of(problem->file, problem->path, problem->line);
    const char *message =
        text_or(text_after(problem->message, label_printf("line %u: ", problem->line).text),
                problem->message);
    if (problem->severity == PROBLEM_MISTAKEN)
        ledger_fail(ledger, INFINITY, NULL, "%s: %s", problem->path, problem->message);
    else if (problem->severity >= PROBLEM_BROKEN && !problem->line)
        ledger_fail(ledger, INFINITY, NULL, "%s cannot be read: %s", problem->path, message);
    else
        ledger_fail(ledger, INFINITY, NULL, "%s: cannot judge: %s", address, message);
    ledger_accept(ledger, first, acceptance_at(address));
    ledger->arrivals[ARRIVAL_UNREAD]++;
}
