// How the models stand: the browser's headline, and `list --overview`.
#pragma once

#include "core/history/models.h"
#include "tui/view/table.h"

// "2.10–9.30 ms"
void add_model_times(Line *line, const Model *model);
// "1.44× slower", "1 failed"
void add_model_trouble(Line *line, const Model *model);

// What matters most, as in "heron is 1.44× slower on Galaxy S24 since 3f2a1c9 · 1 job failed".
void add_headline(Line *line, const Models *models, const Catalog *catalog);
// "12 models · 5 devices · 214 jobs"
void add_counts(Line *line, const Catalog *catalog);

// The Models, trouble first and then by name.
GPtrArray *models_in_order(const Models *models);
// A row for each.
Table *models_view(const Models *models, const Catalog *catalog);
