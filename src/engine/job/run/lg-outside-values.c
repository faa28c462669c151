/* What some steps need from outside the extract: the figure of a total that asks for one, and the
 * values in another file or sheet. A job that cannot have them is refused. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "job/lg-job-paths.h"
#include "model/kinds/lg-value-rules.h"
#include "model/kinds/lg-whole-checks.h"

static gboolean
is_asked_for (const LgConfig *config, const char *name)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];

      for (guint i = 0; i < table->checks->len; i++)
        if (lg_check_asks (table->checks->pdata[i])
            && lg_code_is_named (name, table->name, lg_item_get_name (table->checks->pdata[i])))
          return TRUE;
    }
  return FALSE;
}

static gboolean
check_figure (const LgLoad *load, const LgStep *step, GError **error)
{
  const LgRequest *request = load->job->request;
  const char *figure = lg_request_find_expected (request, load->table->name, step->info.code);
  g_autofree char *subject = lg_total_check_dup_subject (step->check);
  g_autoptr (GError) cause = NULL;

  if (figure != NULL)
    return lg_total_check_accepts (step->check, load->table, figure, &cause)
           || lg_job_refuse (error, _ ("The figure for “%s” cannot be used. %s"), step->info.code,
                             cause->message);
  if (lg_job_is_overridden (load->job, load, step))
    return TRUE;
  load->job->lacks_figures = TRUE;
  if (request->asks_later && request->kind < LG_JOB_RUN)
    return TRUE;
  return lg_job_refuse (
      error,
      _ ("The file rule “%s” of “%s” asks for %s, as the supplier gives it. Enter it on the "
         "Check page, or give --expect %s=FIGURE."),
      step->info.code, load->table->name, subject, step->info.code);
}

gboolean
lg_job_lacks_figures (LgJob *job)
{
  return job->lacks_figures;
}

typedef struct
{
  LgKeySet *values;
  guint header;
  LgSpelling spellings[2]; /* the column's own, and any that has one reading */
} Listing;

static gboolean
add_values (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Listing *listing = data;
  const LgCell *cells = lg_batch_column (batch, listing->header);

  for (guint row = 0; row < batch->n_rows; row++)
    for (gsize i = 0; cells[row].text != NULL && i < G_N_ELEMENTS (listing->spellings); i++)
      {
        LgCell value;

        /* Its cells may have slipped into other columns. */
        if (batch->records[row].flags & LG_RECORD_BROKEN & ~LG_RECORD_MISSING_CELLS)
          return lg_job_refuse (error, _ ("Its row %u is broken. Fix that first."),
                                batch->records[row].row);
        if (lg_spelling_parse (&listing->spellings[i], cells[row], batch->arena, &value)
            == LG_PROBLEM_NONE)
          {
            lg_key_set_add (listing->values, value);
            break;
          }
      }
  return TRUE;
}

static LgReader *
open_list (const LgLoad *load, const LgListedRule *rule, GError **error)
{
  const LgJob *job = load->job;
  g_autoptr (LgReadSettings) settings = lg_read_settings_new ();
  g_autofree char *path =
      rule->file != NULL ? lg_project_file_dup_path (rule->file, job->request->project) : NULL;
  g_autoptr (LgExtract) extract = NULL;

  if (path == NULL && lg_reader_get_layout (load->reader)->sheet == NULL)
    {
      lg_job_refuse (error, _ ("The extract is not a workbook. Give the rule a file to look in."));
      return NULL;
    }
  extract = path != NULL ? lg_extract_open (path, job->cancellable, error)
                         : lg_extract_ref (load->extract);
  settings->sheet = g_strdup (rule->sheet);
  settings->encoding = g_strdup (rule->encoding);
  return extract != NULL ? lg_reader_open (
             extract, settings, (const char *[]){ rule->header, NULL }, job->cancellable, error)
                         : NULL;
}

static gboolean
scan_list (const LgLoad *load, const LgStep *step, GError **error)
{
  const LgListedRule *rule = LG_LISTED_RULE (step->rule);
  const LgColumn *column = step->judge.column;
  g_autoptr (LgReader) reader = open_list (load, rule, error);
  const LgLayout *layout = reader != NULL ? lg_reader_get_layout (reader) : NULL;
  Listing listing = { .spellings = { { column->type, column->format, column->decimal_mark },
                                     { column->type } } };

  if (reader == NULL)
    return FALSE;
  while (listing.header < layout->n_columns
         && !lg_text_is_same_header (layout->headers[listing.header], rule->header))
    listing.header++;
  if (listing.header == layout->n_columns)
    return lg_job_refuse (error, _ ("It has no header “%s”."), rule->header);
  listing.values = ((LgListedValues *) step->judge.state)->values = lg_key_set_new (0);
  return lg_reader_scan (reader,
                         &(LgScan){ load->job->n_threads, .merge = add_values, .data = &listing },
                         load->job->cancellable, error);
}

static gboolean
read_list (const LgLoad *load, const LgStep *step, GError **error)
{
  g_autofree char *place = lg_listed_rule_dup_place (step->rule);

  if (scan_list (load, step, error))
    return TRUE;
  g_prefix_error (error, _ ("The rule “%s” looks in %s: "), step->info.name, place);
  return FALSE;
}

static gboolean
prepare_step (const LgLoad *load, const LgStep *step, GError **error)
{
  if (step->check != NULL && lg_check_asks (step->check) && lg_load_would_run (load, step))
    return check_figure (load, step, error);
  if (step->judge.kind == &lg_listed_rule
      && (lg_load_would_run (load, step)
          || (step->info.enabled && load->related.may_derive
              && LG_LISTED_RULE (step->rule)->file != NULL)))
    return read_list (load, step, error);
  return TRUE;
}

gboolean
lg_job_gather_outside_values (LgJob *job, GError **error)
{
  for (guint i = 0; i < job->request->expected->len; i++)
    {
      const LgMapping *figure = job->request->expected->pdata[i];

      if (!is_asked_for (job->config, figure->header))
        return lg_job_refuse (error, _ ("“%s” is not the code of a total that asks for a figure."),
                              figure->header);
    }
  for (guint l = 0; l < job->loads->len; l++)
    {
      const LgLoad *load = lg_job_get_load (job, l);

      for (guint i = 0; i < load->plan->steps->len; i++)
        if (!prepare_step (load, lg_load_get_step (load, i), error))
          return FALSE;
    }
  return TRUE;
}
