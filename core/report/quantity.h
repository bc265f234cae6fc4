// Figures with the rounding of their source. Times are microseconds, memory is bytes, and NaN is
// "not known".
#pragma once

#include <math.h>

#include "core/base/text.h"

#define MEBIBYTE 1048576.0

// The true figure is within `rounding` of `value`.
typedef struct {
    double value, rounding;
} Quantity;

typedef struct {
    double low, high, rounding;
} Range;

#define NO_QUANTITY ((Quantity){NAN, 0})
#define NO_RANGE ((Range){NAN, NAN, 0})

static inline bool known(double figure) {
    return !isnan(figure);
}

// Whether two known figures differ by more than their rounding can explain.
bool quantities_differ(Quantity a, Quantity b);
// As 0.24 does to 0.2.
bool one_rounds_to_other(Quantity a, Quantity b);
// The figure that the source shows: for "<0.1" that bound, though the value lies halfway to it.
double quantity_stated(Quantity quantity);
bool ranges_differ(Range a, Range b);
bool ranges_overlap(Range a, Range b);

// Multiplies without leaving binary noise: 2.58 ms is exactly 2580 µs.
Quantity quantity_scale(Quantity quantity, double factor);

// Reads "1,303", "2.58", "2,58" or "<0.1" and moves `cursor` past it.
bool quantity_scan(const char **cursor, Quantity *out);

// The microseconds in the unit at `cursor`, which moves past it; 0 if there is none.
double time_unit_scan(const char **cursor);

// These read a whole string. `unit` serves when the text names none; with NULL it must name one.
bool parse_time(const char *text, const char *unit, Quantity *out);
bool parse_memory(const char *text, const char *unit, Range *out);

// Three significant digits, but never more than the source gave.
Label format_time(Quantity time);
// In milliseconds, with every digit that the source gave.
Label format_time_in_full(Quantity time);
// "1.2–3.4 ms": a unit that both ends have is said once, and so are equal ends.
Label format_span(Label low, Label high);
Label format_time_range(Range range);
Label format_bytes(double bytes);
Label format_memory(Range range);

// "1.42×", "193×"
Label format_factor(double factor);

// "+42%", "−12%"; from a doubling "2.40×", and from a tenth "÷12.5".
Label format_change(double ratio);
Label format_percent(double share);

// "1.10M", "53.2k"
Label format_magnitude(double number);
