/* A way in which some cells are unlike the rest of their own file. */
#pragma once

#include <glib.h>

/* For as many rows, the most telling first. */
typedef enum
{
  LG_ODDITY_NONE,
  LG_ODDITY_NO_MOMENT, /* 00:00:00 or 1900-01-01 throughout */
  LG_ODDITY_SCIENTIFIC,
  LG_ODDITY_LOST_ZEROS,
  LG_ODDITY_BROKEN_ROWS,
  LG_ODDITY_REPEATED_ROWS,
  LG_ODDITY_GARBLED,
  LG_ODDITY_MISFIT,
  LG_ODDITY_FAR,
  LG_ODDITY_CUT,
  LG_ODDITY_JUNK_ROWS,
  LG_ODDITY_NEAR_COPY,
  LG_ODDITY_BLANKS,
  LG_ODDITY_PLACEHOLDERS,
  LG_ODDITY_VARIANTS,
  LG_ODDITY_ONE_MOMENT,
  LG_N_ODDITY_KINDS
} LgOddityKind;

typedef struct
{
  LgOddityKind kind;
  int column;          /* in the profile; -1 for whole rows */
  guint32 count;       /* of rows */
  guint64 fingerprint; /* of those rows */
  GArray *also_in;     /* int: the later columns that are blank in just the same rows */
  char *message;
  GPtrArray *examples; /* a few, each in quotes */

  /* guint32, for the first rows: their numbers, and their places in the inspection's listing. */
  GArray *rows;
  GArray *origins;
} LgOddity;

const char *lg_oddity_kind_get_name (LgOddityKind kind);  /* for scripts */
const char *lg_oddity_kind_get_label (LgOddityKind kind); /* translated */
