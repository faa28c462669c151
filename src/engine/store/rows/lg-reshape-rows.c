/* Converting stored rows to new columns, types and key, or saying which do not fit. */
#include <glib/gi18n-lib.h>
#include "model/lg-column-spelling.h"

#include "store/rows/lg-reshape-private.h"
#include "store/rows/lg-key-picker-private.h"
#include "store/rows/lg-row-writer-private.h"
#include "store/lg-schema-private.h"
#include "store/lg-stored-rows.h"
#include "value/lg-shortened.h"
#include "value/types/lg-spelling.h"
#include "value/types/lg-figures.h"

#define MAX_EXAMPLES 3
#define MAX_EXAMPLE_LENGTH 40

typedef struct
{
  gint64 count;
  GPtrArray *examples;
} LgMisfits;

/* What a column's new type would lose. */
typedef struct
{
  LgMisfits misfits;
  LgKeySet *before; /* its distinct values, before and after */
  LgKeySet *after;
  GArray *firsts; /* guint32 per value after: the first value before that gave it */
} LgLosses;

typedef struct
{
  LgProject *project;
  const LgTable *before;
  const LgTable *after;
  const int *origins;
  LgRowWriter *writer;
  LgKeyPicker picker;
  LgSpelling *spellings; /* by column of after, as the next three are */
  gboolean may_rewrite;

  /* Of one pass over the rows. */
  LgEvidence *evidence;
  LgMisfits *values;
  LgLosses *losses;
  LgKeySet *keys;
  LgMisfits repeats;
  gint64 n_keyless;
} LgConversion;

/* Returns: whether @misfits has room for this one as an example. */
static gboolean
count_misfit (LgMisfits *misfits)
{
  if (misfits->count++ == 0)
    misfits->examples = g_ptr_array_new_null_terminated (MAX_EXAMPLES, g_free, TRUE);
  return misfits->examples->len < MAX_EXAMPLES;
}

/* Takes @example. */
static void
add_example (LgMisfits *misfits, char *example)
{
  if (g_ptr_array_find_with_equal_func (misfits->examples, example, g_str_equal, NULL))
    g_free (example);
  else
    g_ptr_array_add (misfits->examples, example);
}

static char *
dup_quoted (const LgCell *parts, guint n_parts)
{
  g_autoptr (GString) text = g_string_new (NULL);

  lg_key_append_text (text, parts, n_parts);

  g_autofree char *shown = lg_dup_shortened (text->str, MAX_EXAMPLE_LENGTH);
  return g_strdup_printf (_ ("“%s”"), shown);
}

static void
add_misfit (LgMisfits *misfits, const LgCell *parts, guint n_parts)
{
  if (count_misfit (misfits))
    add_example (misfits, dup_quoted (parts, n_parts));
}

/* Returns: whether the number that @text spells starts with a plus, or with a zero before another
 * digit, as codes and phone numbers do. */
static gboolean
starts_like_code (LgCell text)
{
  for (guint32 i = 0; i < text.len && strchr (".,", text.text[i]) == NULL; i++)
    {
      if (text.text[i] == '+')
        return TRUE;
      if (g_ascii_isdigit (text.text[i]))
        return text.text[i] == '0' && i + 1 < text.len && g_ascii_isdigit (text.text[i + 1]);
    }
  return FALSE;
}

/* Returns: another value that has become @converted too; null if there is none. */
static LgCell
find_twin (LgLosses *losses, LgCell value, LgCell converted)
{
  if (losses->before == NULL)
    {
      losses->before = lg_key_set_new (0);
      losses->after = lg_key_set_new (0);
      losses->firsts = g_array_new (FALSE, FALSE, sizeof (guint32));
    }

  guint32 before = lg_key_set_add (losses->before, value);
  guint32 after = lg_key_set_add (losses->after, converted);
  if (after == losses->firsts->len)
    g_array_append_val (losses->firsts, before);

  guint32 first = g_array_index (losses->firsts, guint32, after);
  return first != before ? lg_key_set_get (losses->before, first) : LG_CELL_NULL;
}

static void
note_loss (LgLosses *losses, LgType type, LgCell value, LgCell converted)
{
  LgCell twin = find_twin (losses, value, converted);

  if ((twin.text == NULL && !(lg_type_is_number (type) && starts_like_code (value)))
      || !count_misfit (&losses->misfits))
    return;

  LgCell shown = lg_value_display (type, converted);
  g_autofree char *from = dup_quoted (&value, 1);
  g_autofree char *to = dup_quoted (&shown, 1);
  g_autofree char *other = twin.text != NULL ? dup_quoted (&twin, 1) : NULL;
  add_example (&losses->misfits,
               other != NULL
                   ? g_strdup_printf (_ ("%s and %s would both become %s"), other, from, to)
                   : g_strdup_printf (_ ("%s would become %s"), from, to));
}

static void
losses_clear (LgLosses *losses)
{
  g_clear_pointer (&losses->misfits.examples, g_ptr_array_unref);
  g_clear_pointer (&losses->before, lg_key_set_free);
  g_clear_pointer (&losses->after, lg_key_set_free);
  g_clear_pointer (&losses->firsts, g_array_unref);
}

static LgCell
convert_value (LgConversion *conversion, guint index, LgCell value, LgArena *arena)
{
  const LgColumn *column = lg_table_get_column (conversion->after, index);
  LgType from = lg_table_get_column (conversion->before, conversion->origins[index])->type;
  LgCell converted = LG_CELL_NULL;
  guint8 problem;

  if (value.text == NULL)
    return value;
  value = lg_arena_copy (arena, value.text, value.len);
  if (from == column->type)
    return value;
  if (column->type == LG_TYPE_TEXT)
    return lg_value_display (from, value);
  value.flags = from != LG_TYPE_TEXT ? LG_CELL_NATIVE : 0;
  if (value.len == 0)
    return LG_CELL_NULL;
  if (lg_spelling_parse_many (&conversion->spellings[index], &value, 1, arena, &converted, &problem,
                              &conversion->evidence[index])
      != 0)
    {
      add_misfit (&conversion->values[index], &value, 1);
      return LG_CELL_NULL;
    }
  if (!conversion->may_rewrite && converted.text != NULL)
    note_loss (&conversion->losses[index], column->type, value, converted);
  return converted;
}

static gboolean
convert_row (gint64 rowid, const LgCell *stored, gpointer data, GError **error)
{
  LgConversion *conversion = data;
  LgCell *cells = lg_row_writer_get_cells (conversion->writer);
  LgArena *arena = lg_row_writer_get_arena (conversion->writer);
  guint32 n_keys = lg_key_set_get_size (conversion->keys);

  for (guint i = 0; i < conversion->after->columns->len; i++)
    cells[i] = conversion->origins[i] < 0
                   ? LG_CELL_NULL
                   : convert_value (conversion, i, stored[conversion->origins[i]], arena);

  LgCell key = lg_key_picker_pick (&conversion->picker, cells, arena);
  if (key.text == NULL)
    conversion->n_keyless++;
  else if (lg_key_set_add (conversion->keys, key) != n_keys)
    add_misfit (&conversion->repeats, conversion->picker.parts, conversion->picker.n_parts);
  return lg_row_writer_add (conversion->writer, rowid, error);
}

static gboolean
check_values (const LgConversion *conversion, GError **error)
{
  for (guint i = 0; i < conversion->after->columns->len; i++)
    {
      const LgMisfits *misfits = &conversion->values[i];
      const LgColumn *column = lg_table_get_column (conversion->after, i);

      if (misfits->count == 0)
        continue;

      g_autofree char *count = lg_count_format_fixed (misfits->count);
      g_autofree char *examples = g_strjoinv (", ", (GStrv) misfits->examples->pdata);
      return lg_fail (
          error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
          g_dngettext (GETTEXT_PACKAGE,
                       "Column “%s” of “%s” cannot have the type %s: %s stored value does not fit "
                       "it (%s). Correct that value first, or keep the type.",
                       "Column “%s” of “%s” cannot have the type %s: %s stored values do not fit "
                       "it, such as %s. Correct those first, or keep the type.",
                       misfits->count),
          column->name, conversion->after->name, lg_type_get_name (column->type), count, examples);
    }
  return TRUE;
}

/* Names every such column, since whoever agrees to the loss agrees for all. */
static gboolean
check_losses (const LgConversion *conversion, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);

  for (guint i = 0; i < conversion->after->columns->len; i++)
    {
      const LgMisfits *misfits = &conversion->losses[i].misfits;
      const LgColumn *column = lg_table_get_column (conversion->after, i);

      if (misfits->count == 0)
        continue;

      g_autofree char *count = lg_count_format_fixed (misfits->count);
      g_autofree char *examples = g_strjoinv ("; ", (GStrv) misfits->examples->pdata);
      g_string_append (message, message->len > 0 ? " " : "");
      g_string_append_printf (
          message,
          g_dngettext (
              GETTEXT_PACKAGE,
              "Giving column “%s” of “%s” the type %s would lose part of %s stored value: %s.",
              "Giving column “%s” of “%s” the type %s would lose part of %s stored values: %s.",
              misfits->count),
          column->name, conversion->after->name, lg_type_get_name (column->type), count, examples);
    }
  if (message->len > 0)
    g_set_error_literal (error, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_REWRITE, message->str);
  return message->len == 0;
}

static gboolean
check_keys (const LgConversion *conversion, GError **error)
{
  const char *table = conversion->after->name;
  gint64 n_rows = conversion->n_keyless > 0 ? conversion->n_keyless : conversion->repeats.count;
  g_autofree char *count = lg_count_format_fixed (n_rows);

  if (n_rows == 0)
    return TRUE;
  if (conversion->after->key->len == 0)
    g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
                 _ ("Table “%s” has stored rows, so it needs a key."), table);
  else if (conversion->n_keyless > 0)
    g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
                 g_dngettext (GETTEXT_PACKAGE,
                              "Table “%s” cannot have this key: it is empty in %s stored row. Fill "
                              "it in first, or choose another key.",
                              "Table “%s” cannot have this key: it is empty in %s stored rows. "
                              "Fill it in first, or choose another key.",
                              n_rows),
                 table, count);
  else
    {
      g_autofree char *examples = g_strjoinv (", ", (GStrv) conversion->repeats.examples->pdata);

      g_set_error (
          error, LG_STORE_ERROR, LG_STORE_ERROR_UNFIT,
          g_dngettext (GETTEXT_PACKAGE,
                       "Table “%s” cannot have this key: %s stored row would repeat "
                       "another’s (%s). Correct that row first, or choose another key.",
                       "Table “%s” cannot have this key: %s stored rows would repeat "
                       "another’s, such as %s. Correct those first, or choose another key.",
                       n_rows),
          table, count, examples);
    }
  return FALSE;
}

/* Sets @settled (nullable) if a late value has changed how earlier ones are read, as it can in a
 * job. Nothing is judged then. */
static gboolean
convert_rows (LgConversion conversion, gboolean *settled, GError **error)
{
  guint n_columns = conversion.after->columns->len;
  g_autoptr (LgKeySet) keys = conversion.keys = lg_key_set_new (0);
  g_autofree LgMisfits *values = conversion.values = g_new0 (LgMisfits, n_columns);
  g_autofree LgLosses *losses = conversion.losses = g_new0 (LgLosses, n_columns);
  g_autofree LgEvidence *evidence = conversion.evidence = g_new0 (LgEvidence, n_columns);
  gboolean ok = lg_stored_rows_scan (conversion.project, conversion.before, NULL, 0, 0, convert_row,
                                     &conversion, error)
                && lg_row_writer_flush (conversion.writer, error);

  for (guint i = 0; settled != NULL && i < n_columns; i++)
    *settled |= lg_spelling_settle (&conversion.spellings[i], evidence[i]);
  if (ok && (settled == NULL || !*settled))
    ok = check_values (&conversion, error) && check_keys (&conversion, error)
         && check_losses (&conversion, error);

  g_clear_pointer (&conversion.repeats.examples, g_ptr_array_unref);
  for (guint i = 0; i < n_columns; i++)
    {
      g_clear_pointer (&values[i].examples, g_ptr_array_unref);
      losses_clear (&losses[i]);
    }
  return ok;
}

static LgSpelling *
list_spellings (const LgTable *table, GTimeZone *zone)
{
  LgSpelling *spellings = g_new (LgSpelling, table->columns->len);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      spellings[i] = lg_column_get_spelling (column, table, 0);
      spellings[i].zone = column->type == LG_TYPE_DATETIME ? zone : NULL;
    }
  return spellings;
}

gboolean
lg_reshape_copy_rows (LgProject *project, const LgTable *before, const LgTable *after,
                      const int *origins, const char *name, gboolean may_rewrite, GError **error)
{
  g_autoptr (GPtrArray) columns = lg_schema_list_columns (project, name, error);
  const char *rowid_name =
      columns != NULL ? lg_schema_choose_rowid_name (columns, after->name, error) : NULL;
  const char *zone_name = after->read->time_zone;
  g_autoptr (GTimeZone) zone = NULL;

  if (rowid_name == NULL
      || (zone_name != NULL && (zone = lg_time_zone_new (zone_name, error)) == NULL))
    return FALSE;

  /* History knows rows by their rowids, so those are kept. */
  g_autoptr (LgRowWriter) writer = lg_row_writer_new_for_table (project, name, after, rowid_name);
  g_autofree LgSpelling *spellings = list_spellings (after, zone);
  LgConversion conversion = {
    project, before, after, origins, writer, .spellings = spellings, .may_rewrite = may_rewrite
  };
  gboolean settled = FALSE;

  lg_key_picker_init (&conversion.picker, after);
  gboolean ok = convert_rows (conversion, &settled, error)
                && (!settled
                    || (lg_sql_run (project, error, "DELETE FROM main.\"%w\"", name)
                        && convert_rows (conversion, NULL, error)));
  lg_key_picker_clear (&conversion.picker);
  return ok;
}
