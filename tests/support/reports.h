// Reports for tests: read from text, or from the samples with some words replaced.
#pragma once

#include "core/base/each.h"
#include "core/compare/comparison.h"
#include "core/compare/pair.h"

#define ADD_TEST(function) g_test_add_func("/" #function, function)
#define assert_near(got, wanted) g_assert_cmpfloat_with_epsilon(got, wanted, 1e-6 * (wanted) + 1e-9)
#define assert_holds(text, part) assert_holds_at(text, part, G_STRLOC)
void assert_holds_at(const char *text, const char *part, const char *place);

// Follow the name with pairs of old and new text, then NULL. Each old text must occur.
char *sample_text(const char *name, ...) G_GNUC_NULL_TERMINATED;
#define PAGE "invented/before.txt"
#define PROFILE "invented/detector_before.json"
#define PERF "invented/demo_segmenter/perf.yaml"
#define CASES "../tests/fuzz/cases/"

GPtrArray *try_reading(const char *path, const char *text, GError **error);
// These take the text, which must read.
Collection *read_all(const char *path, char *text);
Report *read_one(const char *path, char *text);
#define SAMPLE(name, ...) read_one(name, sample_text(name, __VA_ARGS__))
void assert_refused(const char *path, const char *text, const char *reason);

static inline double inference_time(const Report *report) {
    return report->inference.time.value;
}

// The report whole, as hubdiff's JSON, but for its path.
char *report_as_json(const Report *report);
// What must hold of any report: no change against itself, and JSON that reads back the same.
void assert_report_laws(const Report *report);

Pair *pair_new(const Report *a, const Report *b, double threshold);
