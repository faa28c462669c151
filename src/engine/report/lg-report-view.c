/* Reports are sent to others, to whom a folder would tell users' and customers' names. */
#include "report/lg-report-private.h"

/* An absolute path in a message, up to its last slash. Names may have spaces in them, so it ends
 * only at the punctuation that follows a file's name. */
#define FOLDER_IN_MESSAGE "(?<![^\\s“\"(])/(?:(?![:,.] )[^”\"\\n])*/"

static char *
dup_replacing_folder (const char *text, const char *file, const char *instead)
{
  g_autofree char *folder = file != NULL ? g_path_get_dirname (file) : NULL;
  GString *shown = g_string_new (text);

  if (folder != NULL && !g_str_equal (folder, ".") && !g_str_equal (folder, "/"))
    {
      g_autofree char *valid = g_utf8_make_valid (folder, -1);
      g_autofree char *prefix = g_strconcat (valid, "/", NULL);

      g_string_replace (shown, prefix, instead, 0);
    }
  return g_string_free (shown, FALSE);
}

/* The extract's name is its path as given, and then perhaps that of a member of a zip. */
char *
lg_report_dup_file_name (const LgTableResult *table)
{
  if (table->file == NULL)
    return NULL;
  if (table->path == NULL)
    return g_path_is_absolute (table->file) ? g_path_get_basename (table->file)
                                            : g_strdup (table->file);

  g_autofree char *name = g_filename_display_basename (table->path);
  g_autofree char *zip = g_strconcat ("/", name, "/", NULL);
  const char *start = g_strrstr (table->file, zip);
  if (start != NULL)
    return g_strdup (start + 1);
  return g_str_has_prefix (table->file, zip + 1) ? g_strdup (table->file)
                                                 : g_path_get_basename (table->file);
}

static void
table_view_free (gpointer data)
{
  LgTableResult *view = data;

  g_free (view->file);
  g_ptr_array_unref (view->notes);
  g_free (view);
}

static LgTableResult *
table_view_new (const LgTableResult *table)
{
  LgTableResult *view = g_memdup2 (table, sizeof *table);

  view->file = lg_report_dup_file_name (table);
  view->notes = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < table->notes->len; i++)
    g_ptr_array_add (view->notes, dup_replacing_folder (table->notes->pdata[i], table->path, ""));
  return view;
}

/* A job that could not run has only its reason to say which file it missed. */
static char *
dup_reason (const LgResult *result)
{
  g_autoptr (GRegex) folder = g_regex_new (FOLDER_IN_MESSAGE, 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (result->reason, -1);
  /* This folder is known, and so goes whatever punctuation it has. */
  g_autofree char *beside = dup_replacing_folder (valid, result->project, "/…/");

  return g_regex_replace_literal (folder, beside, -1, 0, "", 0, NULL);
}

LgResult *
lg_report_view_new (const LgResult *result)
{
  LgResult *view = g_memdup2 (result, sizeof *result);

  view->reason = result->reason != NULL ? dup_reason (result) : NULL;
  view->tables = g_ptr_array_new_with_free_func (table_view_free);
  for (guint i = 0; i < result->tables->len; i++)
    g_ptr_array_add (view->tables, table_view_new (result->tables->pdata[i]));
  return view;
}

void
lg_report_view_free (gpointer view)
{
  g_free (((LgResult *) view)->reason);
  g_ptr_array_unref (((LgResult *) view)->tables);
  g_free (view);
}
