// A grid of styled cells. Screens draw on it; a terminal or a test shows it.
#pragma once

#include "tui/style/line.h"

enum { CELL_CHARACTERS = 4 };

typedef struct {
    gunichar characters[CELL_CHARACTERS]; // one and its accents; none right of a wide one
    Role role;
} Cell;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int width, height;
    Cell *cells;
} Canvas;

Canvas *canvas_new(int width, int height);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

static inline Cell *canvas_cell(const Canvas *canvas, int x, int y) {
    return &canvas->cells[y * canvas->width + x];
}

// These draw nothing outside `area`, which lies within the canvas.
void canvas_line(Canvas *canvas, Rect area, int y, const Line *line);
void canvas_lines(Canvas *canvas, Rect area, const GPtrArray *lines);
void canvas_restyle(Canvas *canvas, Rect area, int y, Role role);
// `corner` is optional, and goes at the bottom right.
void canvas_box(Canvas *canvas, Rect area, Role role, const Line *title, const Line *corner);
// What a box leaves of `area`.
Rect canvas_inside(Rect area);

// These cut a piece off `area`, and return it.
Rect rect_take_top(Rect *area, int height);
Rect rect_take_bottom(Rect *area, int height);
Rect rect_take_left(Rect *area, int width);
bool rect_holds(Rect area, int x, int y);
