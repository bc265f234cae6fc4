#include "tui/view/mine.h"

#include "core/compare/mine.h"
#include "core/report/runs.h"
#include "tui/view/words.h"

static void add_figure(Line *line, const char *name, Quantity time) {
    if (known(time.value))
        line_add_item(line, ROLE_DIM, label_printf("%s %s", name, format_time(time).text).text);
}

static void add_figures(Line *line, const Report *report) {
    RunStats runs = {.warm_up = NAN};
    report_runs(report, &runs);
    add_figure(line, "median",
               report->statistic == STATISTIC_MEDIAN ? NO_QUANTITY : report->details->median);
    add_figure(line, "first run", (Quantity){runs.warm_up, 0});
    add_figure(line, "first load", report->details->stages[STAGE_FIRST_LOAD].time);
    add_figure(line, "subsequent load", report->details->stages[STAGE_WARM_LOAD].time);
}

static void add_verdict(Table *notes, const Report *report, const Mine *mine) {
    Line *line = note(notes, 0);
    line_addf(line, mine_is_slower(mine) ? ROLE_SLOWER : ROLE_PLAIN, "Your %s is %s AI Hub's ",
              format_time((Quantity){mine->time, 0}).text, format_factor(mine->ratio).text);
    add_report_timing(line, report);
    line_add(line, ROLE_PLAIN, statistic_remark(report->statistic));
    add_figures(line, report);
}

static void add_nothing_fits(Table *notes, const Report *report) {
    Line *line = note(notes, 0);
    line_add(line, ROLE_WARNING, "Nothing in this job explains the gap.");
    line_add(
        line, ROLE_DIM,
        " Check that your clock covers only the model's run, and that the NPU is in use: a job "
        "profiled with --compute_unit cpu, given beside this one, would tell.");
    if (!report->details->settings->len && report->job_id)
        line_addf(line, ROLE_DIM, " This report lacks the runtime's settings: hubdiff fetch %s",
                  report->job_id);
}

Table *mine_view(const Report *report, double time, const GPtrArray *others) {
    Table *notes = notes_new();
    g_auto(Mine) mine = mine_explain(report, time, others);
    g_autofree char *title = configuration_title(&report->config);
    Line *line = note(notes, 0);
    line_add(line, ROLE_TITLE, title);
    line_add_item(line, ROLE_JOB, report->job_id);
    if (!known(mine.ratio)) {
        line_addf(note(notes, 0), ROLE_WARNING, "There is nothing to set your time against: %s.",
                  report->status == STATUS_FAILED ? "the job failed"
                  : report->suspect               ? "the job's figures cannot be believed"
                                                  : "the job has no inference time");
        return notes;
    }
    add_verdict(notes, report, &mine);
    guint number = 0;
    FOR_EACH (const Explanation, explanation, mine.explanations) {
        line = note(notes, 1);
        line_addf(line, ROLE_KEY, "%u. ", ++number);
        line_addf(line, ROLE_PLAIN, "%s.", explanation->evidence);
        line_addf(line, ROLE_DIM, " %s", explanation->advice);
    }
    if (!number && mine_is_slower(&mine))
        add_nothing_fits(notes, report);
    else if (!number)
        line_add(note(notes, 0), ROLE_FASTER,
                 "Your app is no slower: there is nothing to explain.");
    return notes;
}
