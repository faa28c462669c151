/* Whether something that is not read as a record looks like one: a row above the header, or a line
 * inside a quoted cell. */
#pragma once

#include "value/lg-cell.h"

typedef enum
{
  LG_LOOK_WORDS,
  LG_LOOK_CODE, /* letters and digits, with no space */
  LG_LOOK_NUMBER,
  LG_LOOK_MOMENT, /* a date or a time */
} LgLook;

/* @cell is trimmed. */
LgLook lg_cell_get_look (LgCell cell);

typedef struct
{
  guint n_alike;
  guint n_unlike;
} LgLikeness;

/* Counts one cell for or against a column whose cells have the look @usual. A column of words takes
 * anything, so it counts neither way. */
void lg_likeness_add (LgLikeness *likeness, LgLook usual, LgCell cell);
