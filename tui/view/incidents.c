#include "tui/view/incidents.h"

#include "core/compare/loss.h"
#include "tui/view/history.h"

enum { WHAT, JOBS, CHANGE, SINCE, WHY };

static const char *kind_word(IncidentKind kind) {
    return kind == INCIDENT_LESS_ACCURATE ? "less accurate" : INCIDENT_NAMES[kind];
}

void add_incidents_headline(Table *notes, const Incidents *incidents) {
    guint count = 0, explained = incidents_count_slower(incidents, false),
          slower = incidents_count_slower(incidents, true);
    FOR_EACH_PTR (const Incident, incident, incidents->all)
        count += incident->kind == INCIDENT_SLOWER && !incident->is_rest;
    if (!slower)
        return;
    Line *line = note(notes, 1);
    if (count)
        line_addf(line, ROLE_TITLE, "%s explain%s %s of the slowdowns",
                  format_noun(count, "incident").text, count == 1 ? "s" : "",
                  explained == slower ? "all"
                                      : label_printf("%u%%", explained * 100 / slower).text);
    if (explained < slower)
        line_add_item(line, ROLE_DIM,
                      count ? "the rest are scattered" : "the slowdowns are scattered");
}

static void add_scope(Line *line, const Incident *incident) {
    static const Facet ORDER[] = {FACET_NAME,   FACET_COMPONENT, FACET_PRECISION,
                                  FACET_DEVICE, FACET_RUNTIME,   FACET_VERSION};
    int start = line->width;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        const char *text = incident->scope[ORDER[i]];
        line_add(line, ROLE_DIM, text && line->width > start ? ", " : NULL);
        line_add(line, ROLE_PLAIN, text);
    }
    if (line->width == start)
        line_add(line, incident->is_rest ? ROLE_DIM : ROLE_PLAIN,
                 incident->is_rest ? "scattered, in no pattern" : "every job");
}

void add_incident_name(Line *line, const Incident *incident) {
    line_addf(line, ROLE_PLAIN, "%s: ", INCIDENT_NAMES[incident->kind]);
    add_scope(line, incident);
}

static void add_change(Line *line, const Incident *incident) {
    static const Role ROLES[INCIDENT_KIND_COUNT] = {
        ROLE_SLOWER, ROLE_SLOWER, ROLE_SLOWER, ROLE_WARNING, ROLE_WARNING, ROLE_FASTER, ROLE_PLAIN};
    Role role = incident->is_rest ? ROLE_DIM : ROLES[incident->kind];
    if (known(incident->ratio))
        line_addf(line, role, "%s ", format_factor(MAX(incident->ratio, 1 / incident->ratio)).text);
    if (known(incident->loss))
        line_addf(line, role, "%s ", format_percent(incident->loss).text);
    line_add(line, role, kind_word(incident->kind));
}

static Label format_jobs(const Incident *incident) {
    Label jobs = format_count(incident->jobs->len);
    return incident->is_rest ? jobs
                             : label_printf("%s of %s", jobs.text, format_count(incident->of).text);
}

static Label format_since(const Incident *incident) {
    if (!incident->revision || incident->is_rest)
        return (Label){""};
    Label first = format_revision(incident->revision);

    return incident->revisions > 1 ? label_printf("%s +%u", first.text, incident->revisions - 1)
                                   : first;
}

// The ratio is a median, which says nothing of a job that is much worse.
static void add_worst(Line *line, const Incident *incident) {
    double worst = exp(incident_worst_job(incident)->change);
    if (incident_is_of_times(incident) && !(fabs(log(worst / incident->ratio)) < log(1.5)))
        line_add_item(line, ROLE_DIM,
                      label_printf("up to %s", format_factor(MAX(worst, 1 / worst)).text).text);
}

static void add_loss(Line *line, const Incident *incident) {
    if (incident->kind != INCIDENT_LESS_ACCURATE)
        return;
    const Case *worst = incident_worst_job(incident);
    g_autofree char *figures = loss_describe(loss_between(worst->before, worst->after));
    line_add_item(line, ROLE_PLAIN, figures);
    line_add(line, ROLE_DIM,
             fabs(worst->change - incident->loss) < LEAST_LOSS / 10 ? NULL : " at worst");
}

static void add_commit(Line *line, const Incidents *incidents, const Incident *incident) {
    g_autoptr(GArray) suspects = incident_suspects(incidents, incident);
    guint count = 0;
    FOR_EACH (const Suspect, suspect, suspects) {
        if (!suspect_may_be_reason(suspect) || count++)
            continue;
        g_autofree char *name = g_path_get_basename(suspect->file);
        g_autofree char *text =
            g_strdup_printf("%s changed: \"%s\"", name, suspect->commit->subject);
        line_add_item(line, ROLE_PLAIN, text);
    }
    if (count > 1)
        line_addf(line, ROLE_DIM, " or %u more", count - 1);
}

static void add_why(Line *line, const Incidents *incidents, const Incident *incident) {
    const GArray *causes = incident_causes(incident);
    add_loss(line, incident);
    if (incident_model(incident))
        add_commit(line, incidents, incident);
    if (incident->opposite * 2 >= incident->jobs->len)
        line_add_item(line, ROLE_PLAIN,
                      label_printf("erratic: %u went the other way", incident->opposite).text);
    const Cause *cause = causes->len ? &g_array_index(causes, Cause, 0) : NULL;
    if (cause)
        line_add_item(line, cause->kind == CAUSE_GRAPH ? ROLE_DIM : ROLE_PLAIN, cause->message);
    if (incident->kind == INCIDENT_FAILED)
        line_add_item(line, ROLE_PLAIN, ((const Case *)incident->jobs->pdata[0])->after->failure);
    add_worst(line, incident);
    line_add_item(line, ROLE_DIM, incident_is_unconfirmed(incident) ? "unconfirmed" : NULL);
}

static void format_incident(const Table *table, const Node *node, Row *row) {
    const Incident *incident = node->item;
    add_scope(cell(row, WHAT), incident);
    put(row, JOBS, ROLE_PLAIN, format_jobs(incident).text);
    add_change(cell(row, CHANGE), incident);
    put(row, SINCE, ROLE_PLAIN, format_since(incident).text);
    add_why(cell(row, WHY), table->data, incident);
}

static Key incident_key(const Incident *incident) {
    Key key = key_add_number(KEY_START, incident->kind * 2 + incident->is_rest);
    for (Facet facet = 0; facet < FACET_COUNT; facet++)
        key = key_add_text(key, incident->scope[facet]);
    return key_add_number(key, incident->revision ? incident->revision->order : 0);
}

static void add_incident(Table *table, const Incident *incident, guint8 depth) {
    table_add(table, (Node){incident, incident_key(incident), .depth = depth, .is_change = true});
}

// Those past the limit are folded under a row that counts them.
static void add_kind(Table *table, const Incidents *incidents, IncidentKind kind, guint limit) {
    g_autoptr(GPtrArray) more = g_ptr_array_new();
    guint count = 0;
    FOR_EACH_PTR (Incident, incident, incidents->all)
        if (incident->kind == kind && count++ < limit)
            add_incident(table, incident, 0);
        else if (incident->kind == kind)
            g_ptr_array_add(more, incident);
    if (more->len > 1)
        line_addf(table_add_span(table, (Node){.key = kind + 1, .folded = true}, WHAT), ROLE_DIM,
                  "%s more: %s", format_count(more->len).text, kind_word(kind));
    FOR_EACH_PTR (const Incident, incident, more)
        add_incident(table, incident, more->len > 1);
}

Table *incidents_view(const Incidents *incidents, guint limit) {
    static const Column COLUMNS[] = {
        {"What", .least = 30, .cut = CUT_MIDDLE, .ends_cursor = true},
        {"Jobs", .right = true, .spare = 1},
        {"Change", .right = true},
        {"Since", .spare = 2},
        {"Why", .least = 14, .spare = 4},
    };
    Table *table = TABLE_NEW(COLUMNS);
    table->format = format_incident;
    table->data = (gpointer)incidents;
    table->is_tree = table->stays_open = true;
    line_add(table->title, ROLE_TITLE, "Incidents");
    for (IncidentKind kind = 0; kind < INCIDENT_KIND_COUNT; kind++)
        add_kind(table, incidents, kind, kind == INCIDENT_SLOWER ? limit : limit / 4);
    return table;
}

Table *incident_view(const Incident *incident) {
    Table *notes = notes_new();
    Line *line = note(notes, 0);
    add_scope(line, incident);
    line_addf(line, ROLE_PLAIN, " · %s job%s ", format_jobs(incident).text,
              incident->of > 1 ? "s" : "");
    add_change(line, incident);
    if (*format_since(incident).text)
        line_addf(line, ROLE_PLAIN, " at %s", format_since(incident).text);
    add_loss(line, incident);
    add_worst(line, incident);
    FOR_EACH (const Cause, cause, incident_causes(incident)) {
        line = note(notes, 1);
        // A count of layers shows that the graph changed, but not which way that moves the time.
        line_add(line, ROLE_DIM, cause->kind == CAUSE_GRAPH ? "Also changed: " : "Likely cause: ");
        line_add(line, ROLE_PLAIN, cause->message);
    }
    return notes;
}

static void format_suspect(const Table *table, const Node *node, Row *row) {
    (void)table;
    const Suspect *suspect = node->item;
    const PastCommit *commit = suspect->commit;
    line_addf(cell(row, 0), ROLE_KEY, "%.7s", commit->id.hex);
    line_addf(cell(row, 1), ROLE_DIM, "%.10s", commit->date.text);
    put(row, 2, ROLE_DIM, commit->author);
    put(row, 3, suspect_may_be_reason(suspect) ? ROLE_TITLE : ROLE_PLAIN, commit->subject);
    put(row, 4, ROLE_PLAIN, suspect->file);
    if (commit->files->len > 1)
        line_addf(cell(row, 4), ROLE_DIM, " +%u", commit->files->len - 1);
}

Table *suspects_view(GArray *suspects) {
    static const Column COLUMNS[] = {{"Commit"},
                                     {"Date", .spare = 4},
                                     {"Author", .spare = 5},
                                     {"Subject", .least = 24},
                                     {"Files", .least = 24, .cut = CUT_MIDDLE, .spare = 1}};
    Table *table = TABLE_NEW(COLUMNS);
    table->format = format_suspect;
    table->data = suspects;
    table->free_data = (GDestroyNotify)g_array_unref;
    line_addf(table->title, ROLE_TITLE, "Suspects · %s", format_count(suspects->len).text);
    FOR_EACH (const Suspect, suspect, suspects)
        table_add(table, (Node){suspect, (Key)(guintptr)suspect});
    return table;
}

static Role role_in_patch(const char *line) {
    switch (*line) {
    case '+':
        return ROLE_FASTER;
    case '-':
        return ROLE_SLOWER;
    case '@':
        return ROLE_DIM;
    default:
        return ROLE_PLAIN;
    }
}

Table *patch_view(const Suspect *suspect, const char *patch) {
    static const Column COLUMNS[] = {{0}};
    Table *table = TABLE_NEW(COLUMNS);
    line_addf(table->title, ROLE_TITLE, "%.7s %s", suspect->commit->id.hex,
              suspect->commit->subject);
    g_autofree char *valid = g_utf8_make_valid(patch, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *path = text_after(*line, "+++ ");
        line_add(table_add_span(table, (Node){0}, 0), path ? ROLE_TITLE : role_in_patch(*line),
                 g_strdelimit((char *)text_or(path, *line), "\t\r", ' '));
    }
    return table;
}
