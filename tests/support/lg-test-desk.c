#include "lg-test-desk.h"

#include "job/recorded/lg-commit.h"
#include "model/lg-config-json.h"
#include "store/lg-console.h"

LgProject *
lg_desk_open (LgDesk *desk)
{
  g_autoptr (GError) error = NULL;
  LgProject *project = lg_project_open (desk->path, &error);

  g_assert_no_error (error);
  return project;
}

static void
configure (LgDesk *desk, const char *members, gboolean keeps_the_rest)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autofree char *whole = g_strdup_printf ("{'format': 1, %s}", members);
  g_autofree char *text = lg_test_json (whole);
  g_autoptr (JsonNode) root = lg_json_parse (text, -1, "test", &error);
  g_autoptr (LgConfig) base = keeps_the_rest ? lg_project_load_config (project, NULL) : NULL;
  g_autoptr (LgConfig) config =
      root != NULL ? lg_config_merge (base, root, FALSE, "test", &error) : NULL;

  g_assert_no_error (error);
  lg_project_save_config (project, config, NULL, &error);
  g_assert_no_error (error);
}

void
lg_desk_import (LgDesk *desk, const char *members)
{
  configure (desk, members, FALSE);
}

void
lg_desk_amend (LgDesk *desk, const char *members)
{
  configure (desk, members, TRUE);
}

LgDesk *
lg_desk_new (const char *members)
{
  static guint n_desks;
  g_autofree char *name = g_strdup_printf ("%u.loadgate", n_desks++);
  LgDesk *desk = g_new0 (LgDesk, 1);

  desk->path = lg_test_path (name);
  lg_project_close (lg_project_create (desk->path, NULL));
  lg_desk_import (desk, members);
  desk->request = lg_request_new (LG_JOB_RUN, desk->path);
  return desk;
}

void
lg_desk_free (LgDesk *desk)
{
  g_clear_pointer (&desk->job, lg_job_unref);
  lg_project_close (desk->reader);
  lg_request_free (desk->request);
  g_free (desk->path);
  g_free (desk);
}

void
lg_desk_add (LgDesk *desk, const char *table, const char *csv)
{
  g_autofree char *name = g_strdup_printf ("extract-%u.csv", desk->n_files++);
  g_autofree char *path = lg_test_write (name, csv, -1);

  lg_request_add_file (desk->request, table, path);
}

static void
sum_up_table (GString *line, const LgTableResult *table, gboolean has_changes)
{
  if (has_changes)
    g_string_append_printf (line, " +%d ~%d -%d", (int) table->rows.added,
                            (int) table->rows.updated, (int) table->rows.deleted);
  for (guint32 i = 0; i < lg_finding_list_get_size (table->findings); i++)
    {
      g_autofree char *key = NULL;
      LgFinding finding;

      lg_finding_list_get (table->findings, i, &finding);
      if (g_str_equal (finding.rule, "structure:missing_column"))
        continue;
      key = lg_finding_dup_key_text (&finding);
      g_string_append_printf (line, " %s", finding.rule);
      if (finding.row > 0)
        g_string_append_printf (line, "@%u", finding.row);
      else if (finding.key != NULL)
        g_string_append_printf (line, "@[%s]", key);
    }
}

char *
lg_desk_run (LgDesk *desk, LgMode mode, const char *csv)
{
  g_autoptr (GError) error = NULL;
  const LgResult *result;
  GString *line;

  if (csv != NULL)
    lg_desk_add (desk, NULL, csv);
  desk->request->mode = mode;
  g_clear_pointer (&desk->job, lg_job_unref);
  desk->job = lg_job_run (desk->request, NULL, &error);
  lg_request_free (desk->request);
  desk->request = lg_request_new (LG_JOB_RUN, desk->path);
  if (desk->job == NULL)
    return g_strconcat ("refused: ", error->message, NULL);

  result = lg_job_get_result (desk->job);
  line = g_string_new (lg_statuses[result->status].name);
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgRowCounts *rows = &lg_desk_get_table (desk, i)->rows;

      g_assert_cmpint (rows->read, ==, rows->accepted + rows->rejected);
      g_string_append (line, i > 0 ? " |" : "");
      sum_up_table (line, lg_desk_get_table (desk, i), result->has_changes);
    }
  return g_string_free (line, FALSE);
}

LgTableResult *
lg_desk_get_table (LgDesk *desk, guint index)
{
  return lg_job_get_result (desk->job)->tables->pdata[index];
}

static gboolean
append_row (const char *const *columns, const LgCell *cells, gpointer data, GError **error)
{
  GString *text = data;

  for (guint i = 0; cells != NULL && columns[i] != NULL; i++)
    {
      g_string_append (text, i > 0 ? "," : text->len > 0 ? " " : "");
      g_string_append_len (text, cells[i].text != NULL ? cells[i].text : "-",
                           cells[i].text != NULL ? cells[i].len : 1);
    }
  return TRUE;
}

char *
lg_desk_query (LgDesk *desk, const char *sql)
{
  g_autoptr (GError) error = NULL;
  GString *text = g_string_new (NULL);

  if (desk->reader == NULL)
    desk->reader = lg_desk_open (desk);
  lg_console_run (desk->reader, sql, append_row, text, &error);
  g_assert_no_error (error);
  return g_string_free (text, FALSE);
}

void
lg_desk_use_source (LgDesk *desk, const char *source)
{
  g_free (desk->request->source);
  desk->request->source = g_strdup (source);
}

static char *
dup_all_rows (LgProject *project)
{
  g_autoptr (LgConfig) config = lg_project_load_config (project, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < config->tables->len; i++)
    {
      g_autofree char *sql = g_strdup_printf ("SELECT rowid, * FROM \"%s\"",
                                              ((const LgTable *) config->tables->pdata[i])->name);

      lg_console_run (project, sql, append_row, text, NULL);
      g_string_append (text, " |");
    }
  return g_string_free (text, FALSE);
}

char *
lg_desk_run_every_way (LgDesk *desk, const char *csv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgProject) project = lg_desk_open (desk);
  g_autofree char *before = dup_all_rows (project);

  if (csv != NULL)
    lg_desk_add (desk, NULL, csv);

  g_autoptr (LgRequest) again = lg_request_copy (desk->request);
  char *line = lg_desk_run (desk, LG_MODE_SIMULATION, NULL);

  lg_assert_text (dup_all_rows (project), before);
  if (desk->job == NULL || lg_job_get_result (desk->job)->status == LG_STATUS_FAILED)
    return line;

  g_autoptr (LgResult) committed =
      lg_test_commit (project, lg_job_get_result (desk->job)->job, &error);
  g_assert_no_error (error);

  g_autofree char *after = dup_all_rows (project);
  lg_job_undo (project, committed->job, &error);
  g_assert_no_error (error);
  lg_assert_text (dup_all_rows (project), before);

  again->mode = LG_MODE_SAVE;
  lg_job_unref (lg_job_run (again, NULL, &error));
  g_assert_no_error (error);
  lg_assert_text (dup_all_rows (project), after);
  return line;
}

LgResult *
lg_test_commit (LgProject *project, gint64 job, GError **error)
{
  g_autoptr (GPtrArray) commits = lg_job_commit_run (project, job, error);

  return commits != NULL ? lg_result_ref (lg_commits_find (commits, job)) : NULL;
}
