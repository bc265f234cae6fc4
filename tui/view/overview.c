#include "tui/view/incidents.h"
#include "tui/view/sets.h"
#include "tui/view/words.h"

static void add_count(Line *line, Role role, guint count, const char *word) {
    if (count)
        line_add_item(line, role, label_printf("%s %s", format_count(count).text, word).text);
}

// Counts the jobs that pass `query`. With `models`, only those of whole models, which it counts.
static guint count_lone(const GArray *rows, const Query *query, guint *models) {
    guint jobs = 0;
    FOR_EACH (const LoneRow, row, rows) {
        guint before = jobs;
        for (guint i = 0; (!models || row->whole_model) && i < row->reports->len; i++)
            jobs += query_accepts(query, row->reports->pdata[i]);
        if (models)
            *models += jobs > before;
    }
    return jobs;
}

static void add_verdicts(Table *notes, const Overview *overview, const Query *query) {
    guint verdicts[VERDICT_COUNT] = {0}, pairs = 0, timed = 0, less_accurate = 0;
    FOR_EACH (const PairRow, row, overview->rows) {
        guint copies = query_matches(query, row->search) ? row->copies : 0;
        verdicts[row->pair->judgement.verdict] += copies;
        pairs += copies;
        less_accurate += pair_lost_accuracy(row->pair) ? copies : 0;
        timed += known(row->pair->judgement.ratio) ? copies : 0;
    }
    g_autoptr(Line) rest = line_new();
    add_count(rest, ROLE_SLOWER, less_accurate, "less accurate");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdict != VERDICT_SLOWER)
            add_count(rest, verdict == VERDICT_SAME ? ROLE_PLAIN : verdict_role(verdict),
                      verdicts[verdict], VERDICT_NAMES[verdict]);
    add_count(rest, ROLE_WARNING, count_lone(overview->missing, query, NULL), "missing");
    add_count(rest, ROLE_PLAIN, count_lone(overview->added, query, NULL), "new");
    Line *line = note(notes, 0);
    if (verdicts[VERDICT_SLOWER])
        line_addf(line, ROLE_VERDICT_BAD, " %s of %s SLOWER ",
                  format_count(verdicts[VERDICT_SLOWER]).text, format_count(pairs).text);
    else if (verdicts[VERDICT_FAILED])
        line_add(line, ROLE_VERDICT_BAD, " FAILED ");
    else if (!timed)
        line_add(line, ROLE_VERDICT, " NO TIMES TO COMPARE ");
    else if (timed < pairs)
        line_addf(line, ROLE_VERDICT, " NONE OF %s TIMED IS SLOWER ", format_count(timed).text);
    else
        line_add(line, ROLE_VERDICT_GOOD, " NONE SLOWER ");
    line_add(line, ROLE_PLAIN, "  ");
    line_append(line, rest);
}

static void add_missing(Table *notes, const Overview *overview, const Query *query) {
    guint models = 0, jobs = count_lone(overview->missing, query, &models),
          missing = count_lone(overview->missing, query, NULL);
    if (!missing)
        return;
    Line *line = note(notes, 1);
    line_add(line, ROLE_DIM, "Missing: ");
    if (models)
        line_addf(line, ROLE_PLAIN, "%s of %s%s", format_noun(jobs, "job").text,
                  format_noun(models, "removed model").text, jobs < missing ? "; " : "");
    if (jobs < missing)
        line_addf(line, ROLE_PLAIN, "%s that may have failed",
                  format_noun(missing - jobs, models ? "other" : "job").text);
}

static void add_no_match(Table *notes, const Pairing *pairing) {
    g_autofree char *title = configuration_title(&pairing->seeker->config);
    Line *line = note(notes, 0);
    line_add(line, ROLE_VERDICT, " NO ONE MATCH ");
    if (pairing->candidates->len)
        line_addf(line, ROLE_PLAIN, "  %s fit %s equally; choose one with --filter",
                  format_noun(pairing->candidates->len, "job").text, title);
    else
        line_addf(line, ROLE_PLAIN, "  no job is like %s", title);
}

Table *overview_view(const Comparison *comparison, const Query *query, const Incidents *incidents) {
    Table *notes = notes_new();
    if (comparison->pairing->seeker) {
        add_no_match(notes, comparison->pairing);
        return notes;
    }
    add_verdicts(notes, comparison->overview, query);
    if (incidents_are_telling(incidents))
        add_incidents_headline(notes, incidents);
    else
        add_missing(notes, comparison->overview, query);
    return notes;
}
