#include "print/lg-diff-view.h"

#include <glib/gi18n-lib.h>

#include "print/lg-json-output.h"
#include "print/lg-terminal.h"

#define MAX_SHOWN_ROWS 50

/* A line is the kind of change, the key's cells, and then these. */
static const struct
{
  const char *name;
  const char *label;
} fields[] = {
  { "column", N_ ("Column") },
  { "earlier", N_ ("Earlier") },
  { "later", N_ ("Later") },
  { "difference", N_ ("Difference") },
};

typedef void (*LineFunc) (const LgChangeSet *set, const LgCell *line, gpointer data);

static LgCell
show (const LgChangeSet *set, guint column, LgCell value)
{
  if (value.text != NULL)
    value = lg_value_display (set->types[column], value);
  if (lg_type_is_number (set->types[column]))
    value.flags |= LG_CELL_NATIVE;
  return value;
}

/* An added or deleted row is one line, and an updated one a line for each cell. */
static void
foreach_line (const LgFileDiff *comparison, guint n_changes, gboolean for_people, LineFunc func,
              gpointer data)
{
  const LgChangeSet *set = lg_file_diff_get_table (comparison)->changes;
  g_autofree LgCell *earlier = g_new (LgCell, set->n_columns);
  g_autofree LgCell *later = g_new (LgCell, set->n_columns);
  g_autofree LgCell *update = g_new (LgCell, lg_listing_get_n_columns (comparison->updates));
  g_autofree LgCell *line = g_new (LgCell, 1 + set->n_key + G_N_ELEMENTS (fields));
  LgCell *rest = line + 1 + set->n_key;

  for (guint c = 0; c < n_changes; c++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, c);
      const LgChoice *kind = &lg_change_kinds[change->kind];

      lg_row_list_get (set->rows,
                       change->kind == LG_CHANGE_DELETED ? change->old_values : change->new_values,
                       later);
      line[0] = lg_cell_from_string (for_people ? _ (kind->label) : kind->name);
      for (guint k = 0; k < set->n_key; k++)
        line[1 + k] = show (set, set->key[k], later[set->key[k]]);
      if (change->kind != LG_CHANGE_UPDATED)
        {
          memset (rest, 0, G_N_ELEMENTS (fields) * sizeof (LgCell));
          func (set, line, data);
          continue;
        }
      lg_row_list_get (set->rows, change->old_values, earlier);
      lg_listing_get_row (comparison->updates, c, update);
      for (guint i = 0; i < set->n_columns; i++)
        if (!lg_cell_equal (earlier[i], later[i]))
          {
            int difference = comparison->difference_of[i];

            rest[0] = lg_cell_from_string (set->columns[i]);
            rest[1] = show (set, i, earlier[i]);
            rest[2] = show (set, i, later[i]);
            rest[3] = difference >= 0 ? update[difference] : LG_CELL_NULL;
            rest[3].flags |= LG_CELL_NATIVE;
            func (set, line, data);
          }
    }
}

static void
print_line (const LgChangeSet *set, const LgCell *line, gpointer printer)
{
  lg_row_printer_add (printer, line);
}

static void
print_lines (const LgFileDiff *comparison, guint n_changes, LgRowFormat format)
{
  const LgChangeSet *set = lg_file_diff_get_table (comparison)->changes;
  gboolean for_people = format == LG_ROWS_TABLE;
  g_autofree const char **titles = g_new0 (const char *, 2 + set->n_key + G_N_ELEMENTS (fields));
  g_autoptr (LgRowPrinter) printer = NULL;

  titles[0] = for_people ? _ ("Change") : "change";
  for (guint k = 0; k < set->n_key; k++)
    titles[1 + k] = set->columns[set->key[k]];
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    titles[1 + set->n_key + i] = for_people ? _ (fields[i].label) : fields[i].name;
  printer = lg_row_printer_new (format, titles);
  foreach_line (comparison, n_changes, for_people, print_line, printer);
  lg_row_printer_finish (printer);
}

static void
add_line (const LgChangeSet *set, const LgCell *line, gpointer array)
{
  JsonObject *object = json_object_new ();
  JsonArray *key;

  json_object_set_string_member (object, "change", line[0].text);
  key = lg_json_set_array (object, "key");
  for (guint k = 0; k < set->n_key; k++)
    json_array_add_string_element (key, line[1 + k].text);
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    json_object_set_string_member (object, fields[i].name, line[1 + set->n_key + i].text);
  json_array_add_object_element (array, object);
}

static void
print_as_json (const LgFileDiff *comparison, GStrv key)
{
  JsonNode *node = lg_result_to_json (comparison->result);
  JsonObject *object = json_node_get_object (node), *totals = json_object_new ();
  JsonArray *names;

  json_object_set_boolean_member (object, "same", comparison->is_same);
  for (names = lg_json_set_array (object, "key"); *key != NULL; key++)
    json_array_add_string_element (names, *key);
  lg_json_set_texts (object, "notes", comparison->notes);
  json_object_set_object_member (object, "totals", totals);
  for (guint i = 0; i < comparison->totals->len; i++)
    {
      const LgTotalChange *total = &g_array_index (comparison->totals, LgTotalChange, i);
      JsonObject *figures = json_object_new ();

      json_object_set_string_member (figures, "earlier", total->earlier);
      json_object_set_string_member (figures, "later", total->later);
      json_object_set_string_member (figures, "difference", total->difference);
      json_object_set_object_member (totals, total->column, figures);
    }
  foreach_line (comparison, lg_listing_get_n_rows (comparison->updates), FALSE, add_line,
                lg_json_set_array (object, "differences"));
  lg_cli_print_json (node);
}

static void
print_for_people (const LgFileDiff *comparison, GStrv key)
{
  const LgRowCounts *rows = &lg_file_diff_get_table (comparison)->rows;
  guint n_changes = lg_listing_get_n_rows (comparison->updates);
  g_autofree char *verdict = lg_file_diff_dup_verdict (comparison);
  g_autofree char *unchanged = lg_file_diff_dup_unchanged (comparison);
  g_autofree char *names = g_strjoinv (", ", key);
  g_autofree char *added = lg_count_format (rows->added);
  g_autofree char *updated = lg_count_format (rows->updated);
  g_autofree char *deleted = lg_count_format (rows->deleted);

  lg_print_line (comparison->is_same ? LG_STYLE_GOOD : LG_STYLE_WARNING, "%s", verdict);
  if (n_changes > 0)
    lg_print_line (LG_STYLE_PLAIN, _ ("Added: %s, updated: %s, deleted: %s."), added, updated,
                   deleted);
  lg_print_line (LG_STYLE_PLAIN, "%s", unchanged);
  if (key[0] != NULL)
    lg_print_line (LG_STYLE_PLAIN, _ ("Rows were matched by %s."), names);
  else
    lg_print_line (LG_STYLE_PLAIN, _ ("There is no key, so whole rows were matched."));
  for (guint i = 0; i < comparison->notes->len; i++)
    lg_print_line (LG_STYLE_WARNING, "%s", (const char *) comparison->notes->pdata[i]);
  for (guint i = 0; i < comparison->totals->len; i++)
    {
      g_autofree char *total =
          lg_total_change_describe (&g_array_index (comparison->totals, LgTotalChange, i));

      lg_print_line (LG_STYLE_PLAIN, "%s", total);
    }
  if (n_changes == 0)
    return;
  lg_print_line_end ();
  print_lines (comparison, MIN (n_changes, MAX_SHOWN_ROWS), LG_ROWS_TABLE);
  if (n_changes > MAX_SHOWN_ROWS)
    lg_print_line (LG_STYLE_FAINT, _ ("These are the first rows. --csv prints them all."));
}

void
lg_file_diff_print (const LgFileDiff *comparison, GStrv key, LgRowFormat format)
{
  if (format == LG_ROWS_JSON)
    print_as_json (comparison, key);
  else if (format == LG_ROWS_TABLE)
    print_for_people (comparison, key);
  else
    {
      lg_print_messages (_ ("Note:"), comparison->notes);
      print_lines (comparison, lg_listing_get_n_rows (comparison->updates), format);
    }
}
