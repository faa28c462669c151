#include "job/recorded/lg-entity.h"
#include "lg-test-desk.h"

static LgDesk *
create_desk (void)
{
  LgDesk *desk = lg_desk_new (
      "'tables': ["
      " {'name': 'phone', 'key': ['number'], 'parent': 'site', 'columns': [{'name': 'number'},"
      "   {'name': 'site', 'type': 'integer', 'references': {'table': 'site'}}]},"
      " {'name': 'site', 'key': ['id'], 'parent': 'firm', 'columns': ["
      "   {'name': 'id', 'type': 'integer'}, {'name': 'firm', 'references': {'table': 'firm'}},"
      "   {'name': 'open', 'type': 'boolean'}, {'name': 'rank', 'type': 'integer',"
      "    'ordinal': {'active_when': {'column': 'open', 'op': 'is_true'}}}]},"
      " {'name': 'firm', 'key': ['code'], 'columns': [{'name': 'code'}, {'name': 'name'}]},"
      " {'name': 'note', 'key': ['id'], 'columns': [{'name': 'id'}]}]");

  lg_desk_add (desk, "firm", "code,name\nA,Acme\nB,Bolt\n");
  lg_desk_add (desk, "site", "id,firm,open\n9,A,yes\n10,A,yes\n11,B,yes\n");
  lg_desk_add (desk, "phone", "number,site\np1,9\np2,10\np3,11\n");
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  return desk;
}

static void
load (LgDesk *desk, LgMode mode, const char *table, const char *csv)
{
  lg_desk_add (desk, table, csv);
  g_free (lg_desk_run (desk, mode, NULL));
}

/* A row is its key, then + ~ or - if it changes, ^ if that is derived, > if it moves away, and * if
 * it was asked for. */
static void
append_row (GString *text, const LgEntityRow *row)
{
  static const char *const signs[] = { "+", "~", "-" };

  g_string_append_printf (text, "%s%s%s%s%s", row->key, row->is_changed ? signs[row->kind] : "",
                          row->is_derived && row->cause != NULL ? "^" : "",
                          row->moves_away ? ">" : "", row->is_asked_for ? "*" : "");
  for (guint i = 0; i < row->sub_objects->len; i++)
    append_row (g_string_append (text, i == 0 ? "(" : " "), row->sub_objects->pdata[i]);
  g_string_append (text, row->sub_objects->len > 0 ? ")" : "");
}

static guint32
find_change (const LgChangeSet *set, const char *key)
{
  g_autofree LgCell *cells = g_new (LgCell, set->n_columns);

  for (guint32 i = 0; i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);

      lg_row_list_get (set->rows,
                       change->kind == LG_CHANGE_DELETED ? change->old_values : change->new_values,
                       cells);
      if (g_str_equal (cells[0].text, key))
        return i;
    }
  g_error ("“%s” does not change", key);
}

static char *
draw (LgDesk *desk, const char *name, const char *key)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  const LgResult *result = lg_job_get_result (desk->job);
  const LgTableResult *table = lg_result_find_table (result, name);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgEntityRow) top =
      lg_entity_gather (project, config, result, table, find_change (table->changes, key), &error);
  GString *text = g_string_new (error != NULL ? error->message : NULL);

  if (top != NULL)
    append_row (text, top);
  return g_string_free (text, FALSE);
}

static void
test_simulated_and_saved_look_alike (void)
{
  g_autoptr (LgDesk) desk = create_desk ();

  for (LgMode mode = LG_MODE_SIMULATION; mode <= LG_MODE_SAVE; mode++)
    {
      lg_desk_add (desk, "phone", "number,site\np4,12\n");
      load (desk, mode, "site", "id,firm,open\n9,A,no\n12,A,no\n");
      lg_assert_text (draw (desk, "phone", "p4"), "A(9~(p1) 10~^(p2) 12+(p4+*))");
      lg_assert_text (draw (desk, "site", "10"), "A(9~(p1) 10~^*(p2) 12+(p4+))");
    }
}

static void
test_deleted_entity (void)
{
  g_autoptr (LgDesk) desk = create_desk ();

  desk->request->strategy = LG_STRATEGY_DELETE;
  load (desk, LG_MODE_SAVE, "firm", "code\nB\n");
  lg_assert_text (draw (desk, "phone", "p3"), "B-(11-^(p3-^*))");
}

static void
test_moved_row_is_in_both_entities (void)
{
  g_autoptr (LgDesk) desk = create_desk ();

  lg_desk_add (desk, "firm", "code,name\nA,Apex\n");
  load (desk, LG_MODE_SIMULATION, "site", "id,firm\n10,B\n");
  lg_assert_text (draw (desk, "firm", "A"), "A~*(9(p1) 10~>)");
  lg_assert_text (draw (desk, "site", "10"), "B(10~*(p2) 11(p3))");
}

static void
test_added_rows_of_which_only_keys_are_kept (void)
{
  g_autoptr (LgDesk) desk = create_desk ();
  LgChangeSet *set;

  load (desk, LG_MODE_SAVE, "phone", "number,site\np4,11\n");
  set = lg_desk_get_table (desk, 0)->changes;
  set->keys_only = TRUE;
  g_array_index (set->changes, LgChange, 0).new_values =
      lg_row_list_append (set->rows, (LgCell[]){ lg_cell_from_string ("p4"), LG_CELL_NULL });
  g_assert_true (lg_row_list_seal (set->rows, NULL));
  lg_assert_text (draw (desk, "phone", "p4"), "B(11(p3 p4+*))");
}

static void
test_reshaped_table_is_refused (void)
{
  g_autoptr (LgDesk) desk = create_desk ();
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  g_autofree char *message = NULL;

  g_ptr_array_add (lg_config_find_table (config, "phone")->columns,
                   lg_column_new ("kind", LG_TYPE_TEXT));
  g_assert_true (lg_project_save_config (project, config, NULL, NULL));
  message = draw (desk, "firm", "A");
  lg_assert_contains (message, "“phone” has been changed since this job");
}

static void
test_only_related_tables_have_entities (void)
{
  g_autoptr (LgDesk) desk = create_desk ();
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);

  for (guint i = 0; i < 3; i++)
    g_assert_true (lg_entity_can_gather (config, lg_desk_get_table (desk, i)));
  load (desk, LG_MODE_SIMULATION, "note", "id\n1\n");
  g_assert_false (lg_entity_can_gather (config, lg_desk_get_table (desk, 0)));
}

static void
test_result_lists_main_tables_first (void)
{
  g_autoptr (LgDesk) desk = create_desk ();

  lg_desk_add (desk, "site", "id,firm\n9,B\n");
  load (desk, LG_MODE_SIMULATION, "note", "id\n1\n");
  g_assert_cmpstr (lg_desk_get_table (desk, 0)->name, ==, "note");
  g_assert_cmpstr (lg_desk_get_table (desk, 1)->name, ==, "site");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/entity/simulated-and-saved-look-alike", test_simulated_and_saved_look_alike);
  g_test_add_func ("/entity/deleted", test_deleted_entity);
  g_test_add_func ("/entity/moved-row-is-in-both", test_moved_row_is_in_both_entities);
  g_test_add_func ("/entity/only-keys-kept", test_added_rows_of_which_only_keys_are_kept);
  g_test_add_func ("/entity/reshaped-table-is-refused", test_reshaped_table_is_refused);
  g_test_add_func ("/entity/only-related-tables", test_only_related_tables_have_entities);
  g_test_add_func ("/entity/main-tables-first", test_result_lists_main_tables_first);
  return g_test_run ();
}
