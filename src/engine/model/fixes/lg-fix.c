#include "model/fixes/lg-fix.h"

#include <glib/gi18n-lib.h>

#include "model/validation/lg-validation-private.h"
#include "value/lg-shortened.h"

#define FIX(member) offsetof (LgFix, member)
#define NAMING (LG_FIELD_REQUIRED | LG_FIELD_ATTRIBUTE)
#define N_CELLS_NAMED 3
#define MAX_CELL_SHOWN 24

static const LgField sent_cell_fields[] = {
  { "column", &lg_codec_column, offsetof (LgSentCell, column), .flags = NAMING },
  { "value", &lg_codec_scalar, offsetof (LgSentCell, value) },
  { NULL },
};

const LgRecordType lg_sent_cell_record = { LG_RECORD_OF (LgSentCell, lg_sent_cell),
                                           sent_cell_fields, N_ ("column"), "column", "Cell" };

static const LgField fix_fields[] = {
  { "code", &lg_codec_string, FIX (code), .flags = NAMING },
  { "kind", &lg_codec_kind, FIX (kind), .flags = LG_FIELD_REQUIRED },
  { "column", &lg_codec_column, FIX (column), .label = N_ ("Column") },
  { "enabled", &lg_codec_boolean, FIX (enabled), .initial = TRUE },
  { "key", &lg_codec_scalars, FIX (key) },
  { "row", &lg_codec_list, FIX (row), &lg_sent_cell_record },
  { NULL },
};

const LgRecordType lg_fix_record = { LG_RECORD_OF (LgFix, lg_fix), fix_fields, N_ ("fix"), "code",
                                     .kinds = lg_fix_kinds,        FIX (kind) };

LgFix *
lg_fix_new (const LgKind *kind, const char *column)
{
  LgFix *fix = lg_record_new (&lg_fix_record, kind);

  fix->column = g_strdup (column);
  return fix;
}

LgFix *
lg_fix_new_value (const char *column, const char *from, const char *to)
{
  LgFix *fix = lg_fix_new (&lg_value_fix, column);

  g_ptr_array_add (fix->values, g_strdup (from != NULL ? from : ""));
  fix->to = to != NULL && *to != '\0' ? g_strdup (to) : NULL;
  return fix;
}

LgFix *
lg_table_find_fix (const LgTable *table, const char *code)
{
  return lg_items_find (table->fixes, code);
}

/* A fix of one row never travels, so its code is of a sort that no package's fix will have. */
LgFix *
lg_table_add_fix (LgTable *table, LgFix *fix)
{
  const char *what = lg_fix_names_row (fix)                          ? "one row"
                     : fix->kind == &lg_value_fix && fix->to != NULL ? fix->to
                                                                     : fix->kind->name;
  g_autofree char *name = g_strconcat (fix->column, " ", what, NULL);
  g_autofree char *stem = lg_table_make_code (table, name);

  lg_replace_string (&fix->code, stem);
  for (guint number = 2; lg_table_find_fix (table, fix->code) != NULL; number++)
    {
      g_free (fix->code);
      fix->code = g_strdup_printf ("%s_%u", stem, number);
    }
  g_ptr_array_add (table->fixes, fix);
  return fix;
}

gboolean
lg_table_has_enabled_fixes (const LgTable *table)
{
  for (guint i = 0; i < table->fixes->len; i++)
    if (((const LgFix *) table->fixes->pdata[i])->enabled)
      return TRUE;
  return FALSE;
}

void
lg_table_forget_fixes_of (LgTable *table, const char *column)
{
  for (guint i = table->fixes->len; i-- > 0;)
    {
      LgFix *fix = table->fixes->pdata[i];
      int known = lg_items_find_index (fix->row, column);

      if (g_str_equal (fix->column, column) || (known >= 0 && fix->row->len == 1))
        g_ptr_array_remove_index (table->fixes, i);
      else if (known >= 0)
        g_ptr_array_remove_index (fix->row, (guint) known);
    }
}

static char *
dup_row_name (const LgFix *fix)
{
  g_autoptr (GPtrArray) cells = lg_names_new ();

  if (fix->key->len > 0)
    return lg_names_join (fix->key, fix->key->len);
  for (guint i = 0; i < fix->row->len; i++)
    {
      const LgSentCell *cell = fix->row->pdata[i];

      if (cell->value != NULL && g_strcmp0 (cell->column, fix->column) != 0)
        g_ptr_array_add (cells, lg_dup_shown (cell->value, MAX_CELL_SHOWN));
    }
  return lg_names_join (cells, N_CELLS_NAMED);
}

char *
lg_fix_describe (const LgFix *fix)
{
  g_autofree char *what = fix->kind->describe (fix);
  g_autofree char *row = dup_row_name (fix);

  if (*row == '\0')
    /* Translators: a column, and what a fix does there, such as: “opn” becomes “Open” */
    return g_strdup_printf (_ ("In “%s”, %s."), fix->column, what);
  return g_strdup_printf (_ ("In “%s” of the row “%s”, %s."), fix->column, row, what);
}

static gboolean
validate_fix (const LgFix *fix, const LgTable *table, GError **error)
{
  if (!lg_require_code (fix->code, error)
      || lg_require_column (table, "column", fix->column, error) == NULL)
    return FALSE;
  if (fix->key->len > 0 && table->key->len == 0)
    return lg_refuse_key (error, "key",
                          _ ("It names a row by its key, but the table has none. Delete the fix, "
                             "or give the table its key."));
  if (fix->key->len > 0 && fix->key->len != table->key->len)
    {
      g_autofree char *key = lg_names_join (table->key, table->key->len);

      return lg_refuse_key (
          error, "key", _ ("It must name its row by one value for each part of the key: %s."), key);
    }
  for (guint i = 0; i < fix->row->len; i++)
    if (lg_require_column (table, "row", lg_item_get_name (fix->row->pdata[i]), error) == NULL)
      return FALSE;
  return lg_kind_validate (fix->kind, fix, NULL, table, error);
}

void
lg_table_take_fixes (LgTable *table, const LgTable *other)
{
  g_ptr_array_set_size (table->fixes, 0);
  for (guint i = 0; i < other->fixes->len; i++)
    if (validate_fix (other->fixes->pdata[i], table, NULL))
      g_ptr_array_add (table->fixes, lg_fix_copy (other->fixes->pdata[i]));
}

gboolean
lg_table_validate_fixes (const LgTable *table, GError **error)
{
  g_autoptr (GHashTable) codes = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < table->fixes->len; i++)
    {
      const LgFix *fix = table->fixes->pdata[i];

      if (!validate_fix (fix, table, error)
          || !(g_hash_table_add (codes, fix->code)
               || lg_refuse (error, _ ("Another fix of this table has the same code."))))
        return lg_refuse_in (error, _ ("fix"), fix->code);
    }
  return TRUE;
}
