#include "report/lg-report-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *extension;
  LgSinkKind kind;
  LgReportWriter write;
} Format;

static const Format formats[] = {
  { .extension = ".xlsx", .kind = LG_SINK_ZIP, .write = lg_report_write_workbook },
  { .extension = ".html", .kind = LG_SINK_FILE, .write = lg_report_write_html },
  { .extension = ".xml", .kind = LG_SINK_FILE, .write = lg_report_write_junit },
  { .extension = ".csv", .kind = LG_SINK_FILE, .write = lg_report_write_csv },
  { .extension = ".jsonl", .kind = LG_SINK_FILE, .write = lg_report_write_jsonl },
};

gboolean
lg_report_has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}

gboolean
lg_report_refuse_extension (const char *path, const char *extensions, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_FORMAT,
                  _ ("The name “%s” does not say which format to write. End it with one of: %s."),
                  name, extensions);
}

static const Format *
find_format (const char *path, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      if (lg_report_has_extension (path, formats[i].extension))
        return &formats[i];
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", formats[i].extension);
    }
  lg_report_refuse_extension (path, known->str, error);
  return NULL;
}

gboolean
lg_report_check_path (const char *path, GError **error)
{
  return find_format (path, error) != NULL && lg_output_check_path (path, error);
}

gboolean
lg_report_shows_evidence (const char *path)
{
  return path != NULL
         && (lg_report_has_extension (path, ".html") || lg_report_has_extension (path, ".xlsx"));
}

gboolean
lg_report_write_many (const LgResult *const *results, guint n_results, const char *path,
                      GCancellable *cancellable, GError **error)
{
  const Format *format = find_format (path, error);
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (lg_report_view_free);
  g_autoptr (LgSink) sink = NULL;

  if (format == NULL)
    return FALSE;
  for (guint i = 0; i < n_results; i++)
    g_ptr_array_add (views, lg_report_view_new (results[i]));

  LgReportJobs jobs = { .results = (const LgResult *const *) views->pdata, .n_results = n_results };
  sink = lg_sink_open (n_results > 0 ? results[0]->project : NULL, path, format->kind, cancellable,
                       error);
  return sink != NULL && format->write (sink, &jobs, error) && lg_sink_finish (sink, error);
}

gboolean
lg_report_write (const LgResult *result, const char *path, GCancellable *cancellable,
                 GError **error)
{
  return lg_report_write_many (&result, 1, path, cancellable, error);
}

gboolean
lg_report_each_finding (const LgReportJobs *jobs, LgFindingFunc func, gpointer data, GError **error)
{
  for (guint job = 0; job < jobs->n_results; job++)
    for (guint t = 0; t < jobs->results[job]->tables->len; t++)
      {
        const LgTableResult *table = g_ptr_array_index (jobs->results[job]->tables, t);
        guint32 size = table->findings != NULL ? lg_finding_list_get_size (table->findings) : 0;

        for (guint32 i = 0; i < size; i++)
          {
            LgFinding finding;

            lg_finding_list_get (table->findings, i, &finding);
            if (!func (&finding, data, error))
              return FALSE;
          }
      }
  return TRUE;
}
