#include "job/lg-request-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-model-private.h"
#include "store/lg-project.h"

G_DEFINE_QUARK (lg_job_error, lg_job_error)

gboolean
lg_job_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (LG_JOB_ERROR, LG_JOB_ERROR_REQUEST, format, arguments));
  va_end (arguments);
  return FALSE;
}

static void
requested_extract_free (gpointer data)
{
  LgRequestedExtract *requested = data;

  g_free (requested->table);
  g_free (requested->path);
  g_clear_pointer (&requested->extract, lg_extract_unref);
  g_free (requested);
}

static void
add_requested (LgRequest *request, const char *table, const char *path, LgExtract *extract)
{
  LgRequestedExtract *requested = g_new (LgRequestedExtract, 1);

  *requested = (LgRequestedExtract){ g_strdup (table), g_strdup (path),
                                     extract != NULL ? lg_extract_ref (extract) : NULL };
  g_ptr_array_add (request->extracts, requested);
}

void
lg_request_add_file (LgRequest *request, const char *table, const char *path)
{
  add_requested (request, table, path, NULL);
}

void
lg_request_add_extract (LgRequest *request, const char *table, LgExtract *extract)
{
  add_requested (request, table, NULL, extract);
}

gboolean
lg_code_is_named (const char *name, const char *table, const char *code)
{
  gsize length = strlen (table);

  if (g_str_has_prefix (name, table) && name[length] == '.')
    name += length + 1;
  return g_str_equal (name, code);
}

void
lg_request_expect (LgRequest *request, const char *code, const char *figure)
{
  LgMapping *given = lg_items_find (request->expected, code);

  if (given != NULL)
    g_ptr_array_remove (request->expected, given);
  if (figure != NULL)
    lg_mappings_set (request->expected, code, figure);
}

const char *
lg_request_find_expected (const LgRequest *request, const char *table, const char *code)
{
  const char *found = NULL;

  /* One that names the table comes before one that does not. */
  for (guint i = 0; i < request->expected->len; i++)
    {
      const LgMapping *given = request->expected->pdata[i];

      if (lg_code_is_named (given->header, table, code)
          && (found == NULL || !g_str_equal (given->header, code)))
        found = given->column;
    }
  return found;
}

static void
make_containers (LgRequest *request)
{
  request->extracts = g_ptr_array_new_with_free_func (requested_extract_free);
  request->read = lg_read_settings_new ();
  request->map = lg_mappings_new ();
  request->overrides = g_ptr_array_new_with_free_func (g_free);
  request->expected = lg_mappings_new ();
  request->tables = g_ptr_array_new_with_free_func (g_free);
}

LgRequest *
lg_request_new (LgJobKind kind, const char *project)
{
  LgRequest *request = g_new0 (LgRequest, 1);

  request->kind = kind;
  request->project = g_strdup (project);
  make_containers (request);
  return request;
}

static gpointer
copy_string (gconstpointer text, gpointer data)
{
  return g_strdup (text);
}

void
lg_mappings_overlay (GPtrArray *mappings, const GPtrArray *over)
{
  for (guint i = 0; i < over->len; i++)
    {
      const LgMapping *mapping = over->pdata[i];

      lg_mappings_set (mappings, mapping->header, mapping->column);
    }
}

LgRequest *
lg_request_copy (const LgRequest *request)
{
  LgRequest *copy = g_memdup2 (request, sizeof *request);

  make_containers (copy);
  copy->project = g_strdup (request->project);
  copy->config = request->config != NULL ? lg_config_ref (request->config) : NULL;
  copy->source = g_strdup (request->source);
  copy->reason = g_strdup (request->reason);
  copy->layout = g_strdup (request->layout);
  copy->comment = g_strdup (request->comment);
  copy->out_folder = g_strdup (request->out_folder);
  copy->expected_version = g_strdup (request->expected_version);
  copy->checked = request->checked != NULL ? lg_result_ref (request->checked) : NULL;
  copy->only_code = g_strdup (request->only_code);
  if (request->stored_cache != NULL)
    lg_stored_cache_ref (request->stored_cache);
  lg_read_settings_overlay (copy->read, request->read);
  lg_mappings_overlay (copy->map, request->map);
  lg_mappings_overlay (copy->expected, request->expected);
  g_ptr_array_extend (copy->overrides, request->overrides, copy_string, NULL);
  g_ptr_array_extend (copy->tables, request->tables, copy_string, NULL);
  for (guint i = 0; i < request->extracts->len; i++)
    {
      const LgRequestedExtract *requested = request->extracts->pdata[i];

      add_requested (copy, requested->table, requested->path, requested->extract);
    }
  return copy;
}

void
lg_request_free (LgRequest *request)
{
  if (request == NULL)
    return;
  g_free (request->project);
  g_clear_pointer (&request->config, lg_config_unref);
  g_free (request->source);
  g_ptr_array_unref (request->extracts);
  lg_read_settings_free (request->read);
  g_ptr_array_unref (request->map);
  g_ptr_array_unref (request->overrides);
  g_ptr_array_unref (request->expected);
  g_free (request->reason);
  g_free (request->out_folder);
  g_free (request->comment);
  g_free (request->layout);
  g_ptr_array_unref (request->tables);
  g_free (request->expected_version);
  g_clear_pointer (&request->checked, lg_result_unref);
  g_free (request->only_code);
  g_clear_pointer (&request->stored_cache, lg_stored_cache_unref);
  g_free (request);
}

LgRequest *
lg_request_new_again (const char *project, const LgResult *result)
{
  LgRequest *request = lg_request_new (LG_JOB_RUN, project);
  guint n_inputs = 0;

  request->source = g_strdup (result->source);
  request->mode = result->mode;
  request->strategy = result->strategy;
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      if (result->action == LG_ACTION_VALIDATE)
        g_ptr_array_add (request->tables, g_strdup (table->name));
      else if (table->file != NULL && !lg_result_has_query (result))
        lg_request_add_file (request, table->name, table->path != NULL ? table->path : table->file);
      n_inputs += table->input != NULL;
    }

  /* A source's inputs each have settings of their own, which one request cannot hold. */
  for (guint i = 0; i < result->tables->len && (n_inputs == 1 || result->source == NULL); i++)
    {
      const LgInput *input = ((const LgTableResult *) result->tables->pdata[i])->input;

      if (input != NULL && n_inputs == 1)
        lg_read_settings_overlay (request->read, input->read);
      if (input != NULL)
        lg_mappings_overlay (request->map, input->map);
    }
  return request;
}

LgConfig *
lg_request_load_config (const LgRequest *request, GError **error)
{
  g_autoptr (LgProject) project = NULL;

  if (request->config != NULL)
    return lg_config_validate (request->config, error) ? lg_config_ref (request->config) : NULL;
  project = lg_project_open (request->project, error);
  return project != NULL ? lg_project_load_config (project, error) : NULL;
}

gboolean
lg_request_check_reason (const LgRequest *request, GError **error)
{
  return request->overrides->len == 0
         || (request->reason != NULL
             && lg_text_trim (lg_cell_from_string (request->reason)).len > 0)
         || lg_job_refuse (error, _ ("An override needs a reason, for the audit log."));
}

LgMode
lg_request_get_mode (const LgRequest *request, const LgSource *source)
{
  LgMode mode = request->mode == LG_MODE_DEFAULT && source != NULL ? source->mode : request->mode;

  return request->kind == LG_JOB_RUN && mode != LG_MODE_DEFAULT ? mode : LG_MODE_TEST;
}

gboolean
lg_job_mode_runs_stage (LgMode mode, LgStage stage)
{
  return stage <= LG_STAGE_GUARDS || mode == LG_MODE_SIMULATION || mode == LG_MODE_SAVE;
}
