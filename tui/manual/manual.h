// Documents that are written from the program's tables, at build time.
#pragma once

#include "tui/cli/commands.h"
#include <stdio.h>

void write_man_page(void);
void write_keys_page(void);
void write_bash_completion(void);
void write_zsh_completion(void);
void write_fish_completion(void);
