#include "commands/lg-commands.h"

#include "lg-inspecting.h"
#include "lg-read-flags.h"
#include "print/lg-json-output.h"
#include "print/lg-row-printer.h"
#include "print/lg-terminal.h"

#define N_ROWS_FOR_PEOPLE 10u
#define N_COMMONEST 10u

static void
set_text (JsonObject *object, const char *name, const char *text)
{
  if (text != NULL)
    json_object_set_string_member (object, name, text);
  else
    json_object_set_null_member (object, name);
}

static JsonObject *
column_to_json (const LgColumnProfile *column, const LgHabits *habits)
{
  JsonObject *object = json_object_new ();
  JsonArray *commonest;

  set_text (object, "name", column->name);
  set_text (object, "type", lg_type_get_name (column->type));
  json_object_set_int_member (object, "empty", column->n_empty);
  json_object_set_int_member (object, "placeholders", habits->n_placeholders);
  json_object_set_int_member (object, "distinct", column->n_distinct);
  json_object_set_boolean_member (object, "distinct_is_exact", column->distinct_is_exact);
  set_text (object, "min", column->min);
  set_text (object, "max", column->max);
  commonest = lg_json_set_array (object, "commonest");
  for (guint i = 0; i < MIN (column->commonest->len, N_COMMONEST); i++)
    {
      const LgFrequency *tally = &g_array_index (column->commonest, LgFrequency, i);
      JsonObject *entry = json_object_new ();

      set_text (entry, "value", tally->label);
      json_object_set_int_member (entry, "count", tally->count);
      json_array_add_object_element (commonest, entry);
    }
  return object;
}

static JsonObject *
oddity_to_json (const LgOddity *oddity, const LgProfile *profile)
{
  JsonObject *object = json_object_new ();
  JsonArray *also_in, *rows;

  set_text (object, "kind", lg_oddity_kind_get_name (oddity->kind));
  set_text (object, "column", oddity->column >= 0 ? profile->columns[oddity->column].name : NULL);
  also_in = lg_json_set_array (object, "also_in");
  for (guint i = 0; i < oddity->also_in->len; i++)
    json_array_add_string_element (also_in,
                                   profile->columns[g_array_index (oddity->also_in, int, i)].name);
  json_object_set_int_member (object, "count", oddity->count);
  rows = lg_json_set_array (object, "rows");
  for (guint i = 0; i < oddity->rows->len; i++)
    json_array_add_int_element (rows, g_array_index (oddity->rows, guint32, i));
  set_text (object, "message", oddity->message);
  return object;
}

static void
print_json (const LgInspection *inspection)
{
  const LgProfile *profile = inspection->profile;
  g_autoptr (JsonObject) object = json_object_new ();
  JsonArray *list;

  json_object_set_int_member (object, "rows", profile->n_rows + profile->n_broken);
  list = lg_json_set_array (object, "columns");
  for (guint i = 0; i < profile->n_columns; i++)
    json_array_add_object_element (list,
                                   column_to_json (&profile->columns[i], &inspection->habits[i]));
  list = lg_json_set_array (object, "oddities");
  for (guint i = 0; i < inspection->oddities->len; i++)
    json_array_add_object_element (list, oddity_to_json (inspection->oddities->pdata[i], profile));
  lg_cli_print_object (object);
}

static void
print_oddity (const LgOddity *oddity)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < MIN (oddity->rows->len, N_ROWS_FOR_PEOPLE); i++)
    g_string_append_printf (rows, "%s%u", i > 0 ? ", " : "",
                            g_array_index (oddity->rows, guint32, i));
  if (oddity->count > N_ROWS_FOR_PEOPLE)
    g_string_append (rows, ", …");
  lg_print_line (LG_STYLE_PLAIN, "  %s", oddity->message);
  lg_print (LG_STYLE_PLAIN, "    ");
  lg_print_line (LG_STYLE_FAINT, g_dngettext (GETTEXT_PACKAGE, "Row %s", "Rows %s", oddity->count),
                 rows->str);
}

/* Returns: (transfer full): the range of a column's values or, for text, the commonest. */
static char *
dup_values (const LgColumnProfile *column)
{
  GString *values = g_string_new (NULL);

  if (column->min != NULL)
    g_string_printf (values, _ ("%s to %s"), column->min, column->max);
  for (guint i = 0; column->min == NULL && i < MIN (column->commonest->len, 3); i++)
    g_string_append_printf (values, "%s%s", i > 0 ? ", " : "",
                            g_array_index (column->commonest, LgFrequency, i).label);
  return g_string_free (values, FALSE);
}

static void
print_columns (const LgProfile *profile)
{
  const char *const titles[] = { _ ("Column"),   _ ("Type"),   _ ("Empty"),
                                 _ ("Distinct"), _ ("Values"), NULL };
  g_autoptr (LgRowPrinter) printer = lg_row_printer_new (LG_ROWS_TABLE, titles);

  for (guint i = 0; i < profile->n_columns; i++)
    {
      const LgColumnProfile *column = &profile->columns[i];
      g_autofree char *n_empty = lg_count_format (column->n_empty);
      g_autofree char *n_distinct = lg_count_format (column->n_distinct);
      g_autofree char *distinct =
          g_strconcat (column->distinct_is_exact ? "" : "≈ ", n_distinct, NULL);
      g_autofree char *values = dup_values (column);
      LgCell cells[] = { lg_cell_from_string (column->name),
                         lg_cell_from_string (lg_type_get_label (column->type)),
                         lg_cell_from_string (n_empty), lg_cell_from_string (distinct),
                         lg_cell_from_string (values) };

      cells[2].flags = cells[3].flags = LG_CELL_NATIVE;
      lg_row_printer_add (printer, cells);
    }
  lg_row_printer_finish (printer);
}

static void
print_for_people (const LgInspection *inspection)
{
  g_autofree char *verdict = lg_inspection_dup_verdict (inspection);

  lg_print_line (inspection->oddities->len > 0 ? LG_STYLE_WARNING : LG_STYLE_GOOD, "%s", verdict);
  for (guint i = 0; i < inspection->oddities->len; i++)
    print_oddity (inspection->oddities->pdata[i]);
  if (inspection->profile->n_columns == 0)
    return;
  lg_print_line_end ();
  print_columns (inspection->profile);
}

LgExit
lg_command_profile (LgCli *cli, GError **error)
{
  g_auto (LgReadFlags) read = { 0 };
  g_autofree char *member = NULL;
  g_autofree char *threads = NULL;
  const GOptionEntry entries[] = {
    LG_MEMBER_ENTRY (&member),
    LG_THREADS_ENTRY (&threads),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (LgInspection) inspection = NULL;
  guint n_threads = g_get_num_processors ();

  lg_read_flags_add (&read, cli);
  if (!lg_cli_parse (cli, entries,
                     _ ("An oddity is a way in which some cells are unlike the rest of the file. "
                        "It needs no rules, and does not change the exit code."),
                     error)
      || !lg_read_flags_finish (&read, error) || !lg_cli_parse_threads (threads, &n_threads, error))
    return LG_EXIT_ERROR;
  extract = lg_cli_open_extract (cli, cli->arguments[0], member, FALSE, error);
  inspection =
      extract != NULL ? lg_cli_inspect (cli, extract, read.settings, n_threads, error) : NULL;
  if (inspection == NULL)
    return LG_EXIT_ERROR;
  if (cli->json)
    print_json (inspection);
  else
    print_for_people (inspection);
  return LG_EXIT_PASSED;
}
