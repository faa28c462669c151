/* A fix changes cells of an extract as they are read, before transforms and types. A table's fixes
 * run in their order, each on what the earlier ones left. */
#pragma once

#include "model/lg-table.h"

typedef enum
{
  LG_LETTERS_UPPER,
  LG_LETTERS_LOWER,
  LG_LETTERS_TITLE,
} LgLetterCase;

extern const LgChoice lg_letter_cases[];

/* One cell of a row that is known by its content. */
typedef struct
{
  char *column;
  char *value; /* as sent; NULL if it is empty */
} LgSentCell;

LG_DECLARE_NAMED_RECORD (LgSentCell, lg_sent_cell)

typedef struct
{
  char *code;
  const LgKind *kind;
  char *column;
  gboolean enabled;
  GPtrArray *key; /* the key of the one row that it is for; or empty */
  GPtrArray *row; /* LgSentCell: or that row's content; or empty */

  /* Each kind has only its own of these. */
  GPtrArray *values; /* value: the whole cells that it looks for; "" is an empty one */
  char *part;        /* replace: what it looks for inside cells */
  char *to;          /* value, replace, fill; NULL: nothing */
  LgLetterCase letters;
  gint64 width;
} LgFix;

LG_DECLARE_RECORD (LgFix, lg_fix)

extern const LgKind lg_value_fix, lg_replace_fix, lg_case_fix, lg_pad_fix, lg_repair_fix,
    lg_fill_fix;
extern const LgKind *const lg_fix_kinds[]; /* ends with NULL */

/* These have no code until they are added to a table. A NULL @from or @to is an empty cell. */
LgFix *lg_fix_new (const LgKind *kind, const char *column);
LgFix *lg_fix_new_value (const char *column, const char *from, const char *to);

/* Adds @fix, which it takes, after the others, and gives it a code. Returns: @fix. */
LgFix *lg_table_add_fix (LgTable *table, LgFix *fix);

/* Gives @table, in the place of its own, copies of those fixes of @other that are valid in it. */
void lg_table_take_fixes (LgTable *table, const LgTable *other);

LgFix *lg_table_find_fix (const LgTable *table, const char *code);
gboolean lg_table_has_enabled_fixes (const LgTable *table);

/* Before @column is deleted: removes its fixes, and what others know of it. */
void lg_table_forget_fixes_of (LgTable *table, const char *column);

/* Such a fix holds data, so packages leave it out. */
static inline gboolean
lg_fix_names_row (const LgFix *fix)
{
  return fix->key->len > 0 || fix->row->len > 0;
}

/* Returns: (transfer full): a sentence: In “state”, “opn” becomes “Open”. */
char *lg_fix_describe (const LgFix *fix);

gboolean lg_table_validate_fixes (const LgTable *table, GError **error);
