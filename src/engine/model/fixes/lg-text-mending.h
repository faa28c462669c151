/* What fixes do to text. Each takes a cell that has some, and returns it or new text in @arena. */
#pragma once

#include "model/fixes/lg-fix.h"
#include "value/lg-arena.h"

LgCell lg_text_replace (LgCell text, LgCell part, LgCell with, LgArena *arena);
LgCell lg_text_change_case (LgCell text, LgLetterCase letters, LgArena *arena);

/* Leaves alone what is not all digits. */
LgCell lg_text_pad_digits (LgCell text, guint width, LgArena *arena);

/* Undoes reading UTF-8 as Windows-1252 or Latin-1, also where that happened more than once. */
LgCell lg_text_repair (LgCell text, LgArena *arena);
