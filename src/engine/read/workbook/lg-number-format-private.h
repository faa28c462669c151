/* A workbook keeps numbers, dates, times and codes alike as binary fractions; only a cell's number
 * format tells which. */
#pragma once

#include "value/lg-cell.h"

typedef enum
{
  LG_NUMBER_PLAIN,
  LG_NUMBER_DATE,
  LG_NUMBER_TIME,
  LG_NUMBER_DURATION,
} LgNumberKind;

/* The part of a format that applies to some numbers, such as the negative ones. */
typedef struct
{
  LgNumberKind kind;
  gboolean shows_nothing;

  /* Of a number that is shown with leading zeros: */
  guint n_whole;    /* the least number of digits before the point; 0 for any other number */
  guint n_decimals; /* and after it */
  char *mask;       /* (nullable): the text around its digits, with a 0 in the place of each */
} LgFormatSection;

typedef struct _LgNumberFormat LgNumberFormat;

/* Both return NULL for a format that leaves every number as it is. */
LgNumberFormat *lg_number_format_new (const char *code);
LgNumberFormat *lg_number_format_new_builtin (gint64 id);
void lg_number_format_free (LgNumberFormat *format);

/* Returns: the section of @format (nullable) for a number as it is @saved. */
const LgFormatSection *lg_number_format_get_section (const LgNumberFormat *format,
                                                     const char *saved);

/* Rewrites a cell's saved number in plain or ISO spelling, or as the code that it is shown as.
 * Returns: its LgCellFlags; none if it is no number. */
guint8 lg_workbook_spell_number (GString *text, const LgNumberFormat *format, gboolean is_1904);

/* Rewrites a count of days as a date, time or duration. Returns: FALSE if it can be none. */
gboolean lg_workbook_spell_days (GString *text, LgNumberKind kind, gboolean is_1904);

/* Rewrites a date, time or duration that is saved in ISO 8601 as if it were a count of days. */
void lg_workbook_spell_iso (GString *text, LgNumberKind kind);

/* Returns: FALSE unless @text is a finite number and nothing else. */
gboolean lg_workbook_read_double (const char *text, double *number);

/* Also drops the point, if no digit is left after it. @text must have one. */
void lg_drop_trailing_zeros (GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgNumberFormat, lg_number_format_free)
