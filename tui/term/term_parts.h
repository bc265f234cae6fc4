// Shared by the files of the terminal.
#pragma once

#include "tui/term/term.h"

#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS 1
#include <curses.h>

// paint.c
void paint_set_theme(const Theme *theme, bool colour);
void paint(const Canvas *canvas);

// keyboard.c: passes on every key that is waiting, so that held or pasted keys cost one redraw.
void keyboard_drain(App *app);

// editor.c: runs the editor that the app asks for, and reloads.
void editor_open(App *app, int keyboard);

// signals.c: handlers only take note, and write to `wake`.
void signals_catch(int wake);
// Resizes or suspends as asked. Returns the signal that asks the program to end, or 0.
int signals_handle(void);
bool signals_pending(void);
// Ctrl-C and Ctrl-Z were meant for another program, which had the terminal.
void signals_forget_keys(void);
void signals_release(void);
