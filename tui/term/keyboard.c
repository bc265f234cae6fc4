#include "tui/term/term_parts.h"

#include <wchar.h>

static const struct {
    bool is_function;
    wint_t code;
    const char *name;
} NAMES[] = {
    {true, KEY_UP, "Up"},
    {true, KEY_DOWN, "Down"},
    {true, KEY_LEFT, "Left"},
    {true, KEY_RIGHT, "Right"},
    {true, KEY_PPAGE, "PgUp"},
    {true, KEY_NPAGE, "PgDn"},
    {true, KEY_HOME, "Home"},
    {true, KEY_END, "End"},
    {true, KEY_ENTER, "Enter"},
    {true, KEY_BTAB, "Shift-Tab"},
    {true, KEY_BACKSPACE, "Backspace"},
    {false, '\n', "Enter"},
    {false, '\r', "Enter"},
    {false, '\t', "Tab"},
    {false, ' ', "Space"},
    {false, '\033', "Esc"},
    {false, '\b', "Backspace"},
    {false, '\177', "Backspace"},
};

// Empty for a key that hubdiff has no name for.
static Label name_of_key(bool is_function, wint_t code) {
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (NAMES[i].is_function == is_function && NAMES[i].code == code)
            return label_printf("%s", NAMES[i].name);
    Label name = {0};
    if (!is_function && code < ' ')
        name = label_printf("Ctrl-%c", (char)('@' + code));
    else if (!is_function)
        g_unichar_to_utf8((gunichar)code, name.text);
    return name;
}

static void pass_on_click(App *app, int button, int column, int row) {
    enum { LEFT_BUTTON = 0, WHEEL_UP = 64, WHEEL_DOWN };
    app_poll(app);
    if (button == LEFT_BUTTON || button == WHEEL_UP || button == WHEEL_DOWN)
        app_click(app, column - 1, row - 1,
                  button == WHEEL_UP     ? ACTION_UP
                  : button == WHEEL_DOWN ? ACTION_DOWN
                                         : ACTION_NONE);
}

// What follows "Esc [" so far, in a sequence that curses does not know. It may take several reads.
static struct {
    bool is_open;
    guchar bytes[32];
    size_t length;
} sequence;

// A mouse reports "<BUTTON;COLUMN;ROWM" or, on an old terminal, "M" and three bytes. Any other
// sequence is dropped whole.
static void continue_sequence(App *app, int code) {
    enum { OLD_REPORT = 4, OLD_OFFSET = 32 };
    guchar *bytes = sequence.bytes;
    bytes[sequence.length++] = (guchar)code;
    bytes[sequence.length] = '\0';
    bool is_old = *bytes == 'M';
    sequence.is_open =
        is_old ? sequence.length < OLD_REPORT
               : code >= ' ' && code < '@' && sequence.length + 1 < sizeof sequence.bytes;
    g_auto(GStrv) numbers =
        *bytes == '<' && code == 'M' ? g_strsplit((char *)bytes + 1, ";", 3) : NULL;
    if (is_old && !sequence.is_open)
        pass_on_click(app, bytes[1] - OLD_OFFSET, bytes[2] - OLD_OFFSET, bytes[3] - OLD_OFFSET);
    else if (numbers && g_strv_length(numbers) == 3)
        pass_on_click(app, (int)g_ascii_strtoll(numbers[0], NULL, 10),
                      (int)g_ascii_strtoll(numbers[1], NULL, 10),
                      (int)g_ascii_strtoll(numbers[2], NULL, 10));
}

// Whether an Esc is the start of such a sequence.
static bool starts_sequence(void) {
    int next = getch();
    if (next != '[' && next != ERR)
        ungetch(next);
    sequence.length = 0;
    return sequence.is_open = next == '[';
}

// Empty until a character is whole. get_wch would drop one whose bytes come in separate reads.
static Label name_of_byte(char byte) {
    static mbstate_t state;
    bool continues = !mbsinit(&state);
    wchar_t character = 0;
    size_t length = mbrtowc(&character, &byte, 1, &state);
    if (length == (size_t)-1) {
        state = (mbstate_t){0};
        return continues ? name_of_byte(byte) : (Label){0};
    }
    return length <= 1 ? name_of_key(false, (wint_t)character) : (Label){0};
}

void keyboard_drain(App *app) {
    for (int code = 0;
         !app->quit && !app->edited_file && !signals_pending() && (code = getch()) != ERR;) {
        if (sequence.is_open) {
            continue_sequence(app, code);
            continue;
        }
        if (code == '\033' && starts_sequence())
            continue;
        Label name = code >= KEY_MIN ? name_of_key(true, (wint_t)code) : name_of_byte((char)code);
        if (g_str_equal(name.text, "Ctrl-L"))
            clearok(curscr, TRUE);
        else if (*name.text)
            app_press_in_burst(app, name.text);
    }
    app_poll(app);
}
