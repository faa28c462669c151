/* A data dictionary is a sheet with an entry, one row, for each column. Its own columns are the
 * aspects. A template is a workbook with such a sheet, and with a sheet to fill in for each table.
 */
#pragma once

#include "exchange/formats/lg-formats-private.h"
#include "model/kinds/lg-size-rules.h"
#include "model/kinds/lg-value-rules.h"
#include "read/workbook/lg-sheet-texts.h"
#include "report/xlsx/lg-xlsx-private.h"

/* Those that are written come first, in their order. */
typedef enum
{
  LG_ASPECT_TABLE,
  LG_ASPECT_COLUMN,
  LG_ASPECT_SUMMARY,
  LG_ASPECT_DESCRIPTION,
  LG_ASPECT_TYPE,
  LG_ASPECT_REQUIRED,
  LG_ASPECT_KEY,
  LG_ASPECT_UNIQUE,
  LG_ASPECT_VALUES,
  LG_ASPECT_LIST,
  LG_ASPECT_MIN,
  LG_ASPECT_MAX,
  LG_ASPECT_MIN_LENGTH,
  LG_ASPECT_MAX_LENGTH,
  LG_ASPECT_DIGITS_BEFORE,
  LG_ASPECT_DIGITS_AFTER,
  LG_ASPECT_STANDARD,
  LG_ASPECT_COUNTRY,
  LG_ASPECT_PATTERN,
  LG_ASPECT_FORMAT,
  LG_ASPECT_EQUALS,
  LG_ASPECT_TOLERANCE,
  LG_ASPECT_REFERENCE,
  LG_ASPECT_OTHER_RULES,
  LG_N_WRITTEN_ASPECTS,

  LG_ASPECT_NAME = LG_N_WRITTEN_ASPECTS, /* the column's, unless another header says that better */
  LG_ASPECT_NULLABLE,
  LG_ASPECT_RANGE,
  LG_ASPECT_PRECISION,
  LG_N_ASPECTS
} LgAspect;

/* lg-dictionary-words.c: the words that are written, and all that people write for the same. */

const char *lg_aspect_get_label (LgAspect aspect);
gboolean lg_aspect_is_always_written (LgAspect aspect);

/* Each returns -1 for words that it does not know. */
int lg_words_find_aspect (const char *text);
int lg_words_find_type (const char *text);
int lg_words_find_standard (const char *text);
int lg_words_find_answer (const char *text, LgAspect aspect); /* 1 for yes, 0 for no */

/* Returns: whether all of @text, without its punctuation and brackets, is one of @alternatives. */
gboolean lg_words_match (const char *text, const char *alternatives);

/* Between ${Now.DateUtc} and “today”, and their like. Anything else is returned as it is. */
const char *lg_words_from_literal (const char *literal);
const char *lg_words_to_literal (const char *text);

/* Returns: (transfer full) (nullable): the strptime format for one like DD/MM/YYYY. */
char *lg_words_dup_format (const char *text);

/* lg-dictionary-cells.c: from a column to its entry. */

/* Returns: (nullable): the one rule of @kind that the column's entry holds. */
LgRule *lg_dictionary_find_rule (const LgTable *table, const LgColumn *column, const LgKind *kind);
gboolean lg_dictionary_holds_rule (const LgTable *table, const LgRule *rule);

/* Returns: (nullable): the column's lookup, if that lists its values. */
const LgLookup *lg_dictionary_find_list (const LgConfig *config, const LgColumn *column);

/* Returns: whether the values can be joined in one cell, and be told apart again. */
gboolean lg_list_fits_cell (const LgLookup *list);

/* Returns: (transfer full): a text for each written aspect; "" where there is nothing to say. */
GStrv lg_dictionary_dup_entry (const LgConfig *config, const LgTable *table,
                               const LgColumn *column);

/* lg-dictionary-entry.c: from an entry to its column. */

typedef struct
{
  const LgRulesFile *file;
  const GPtrArray *sheets; /* LgSheetText */
  GHashTable *used_sheets; /* a dictionary to itself, and a sheet of lists to NULL */
  LgConfig *config;        /* what has been read; its tables start as copies of the project's */
  GHashTable *rules;       /* the set of their rules that the dictionary has */
} LgDictionary;

typedef struct
{
  LgDictionary *dictionary;
  const char *place;
  const char *cells[LG_N_ASPECTS]; /* NULL without such a header, and "" if empty */
  LgTable *table;
  LgColumn *column;
  int size, scale; /* as in DECIMAL(5, 2); -1 if the type has none */
  gint64 key_rank; /* from 1; 0 outside the key */
} LgEntry;

/* The rules come once every column has its type, and every table its key. */
void lg_entry_read_column (LgEntry *entry);
void lg_entry_read_rules (LgEntry *entry);

/* lg-template-validation.c */

/* Sets the test that a spreadsheet program can make of the table's column with this @index. */
void lg_validation_set_limits (LgXlsxValidation *validation, const LgTable *table, guint index,
                               LgArena *arena);
