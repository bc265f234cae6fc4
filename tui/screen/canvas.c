#include "tui/screen/canvas.h"

#include "tui/style/glyph.h"

Canvas *canvas_new(int width, int height) {
    Canvas *canvas = g_new(Canvas, 1);
    *canvas = (Canvas){width, height, g_new(Cell, (size_t)width * (size_t)height)};
    for (int i = 0; i < width * height; i++)
        canvas->cells[i] = (Cell){{' '}, ROLE_PLAIN};
    return canvas;
}

void canvas_free(Canvas *canvas) {
    g_free(canvas->cells);
    g_free(canvas);
}

static void add_accent(Cell *cell, gunichar accent) {
    for (int i = 1; cell && i < CELL_CHARACTERS; i++)
        if (!cell->characters[i]) {
            cell->characters[i] = accent;
            return;
        }
}

void canvas_line(Canvas *canvas, Rect area, int y, const Line *line) {
    if (y < 0 || y >= area.height)
        return;
    Cell *last = NULL;
    int x = 0;
    for (const char *at = line->text->str; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        Role role = line_role(line, (size_t)(at - line->text->str));
        int width = glyph_width(character);
        if (x + width > area.width)
            return;
        if (!width) {
            add_accent(last, character);
            continue;
        }
        last = canvas_cell(canvas, area.x + x, area.y + y);
        last[width - 1] = (Cell){.role = role};
        last[0] = (Cell){{character}, role};
        x += width;
    }
}

void canvas_lines(Canvas *canvas, Rect area, const GPtrArray *lines) {
    for (guint i = 0; i < lines->len; i++)
        canvas_line(canvas, area, (int)i, lines->pdata[i]);
}

void canvas_restyle(Canvas *canvas, Rect area, int y, Role role) {
    for (int x = 0; y >= 0 && y < area.height && x < area.width; x++)
        canvas_cell(canvas, area.x + x, area.y + y)->role = role;
}

static void add_label(Line *line, const Line *label, int room) {
    if (!label || !label->width || room < 4)
        return;
    line_pad_to(line, line->width + 1);
    line_append_cut(line, label, room - 2, CUT_END);
    line_pad_to(line, line->width + 1);
}

static bool has_room_for_box(Rect area) {
    return area.width >= 4 && area.height >= 3;
}

Rect canvas_inside(Rect area) {
    return has_room_for_box(area) ? (Rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2}
                                  : area;
}

void canvas_box(Canvas *canvas, Rect area, Role role, const Line *title, const Line *corner) {
    if (!has_room_for_box(area))
        return;
    g_autoptr(Line) line = line_new();
    line_add(line, role, "┌");
    add_label(line, title, area.width - 2);
    line_repeat(line, role, "─", area.width - 1 - line->width);
    line_add(line, role, "┐");
    canvas_line(canvas, area, 0, line);

    line_clear(line);
    line_add(line, role, "│");
    line_pad_to(line, area.width - 1);
    line_add(line, role, "│");
    for (int y = 1; y < area.height - 1; y++)
        canvas_line(canvas, area, y, line);

    g_autoptr(Line) label = line_new();
    add_label(label, corner, area.width - 2);
    line_clear(line);
    line_add(line, role, "└");
    line_repeat(line, role, "─", area.width - 2 - label->width);
    line_append(line, label);
    line_add(line, role, "┘");
    canvas_line(canvas, area, area.height - 1, line);
}

Rect rect_take_top(Rect *area, int height) {
    Rect top = {area->x, area->y, area->width, CLAMP(height, 0, area->height)};
    area->y += top.height;
    area->height -= top.height;
    return top;
}

Rect rect_take_bottom(Rect *area, int height) {
    height = CLAMP(height, 0, area->height);
    area->height -= height;
    return (Rect){area->x, area->y + area->height, area->width, height};
}

Rect rect_take_left(Rect *area, int width) {
    Rect left = {area->x, area->y, CLAMP(width, 0, area->width), area->height};
    area->x += left.width;
    area->width -= left.width;
    return left;
}

bool rect_holds(Rect area, int x, int y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
