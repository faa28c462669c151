#include "pages/jobs/lg-job-entries.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "core/lg-navigation.h"
#include "store/lg-job-query.h"
#include "views/lg-run-figures.h"
#include "model/results/lg-verdict.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-verdict.h"

#define PAGE_SIZE 40

struct _LgJobItem
{
  GObject parent_instance;

  gint64 job;
  gboolean is_run;

  /* Properties. */
  char *title;
  char *verdict;
  char *state;
  char *time;
  char *icon_name;
  GStrv icon_classes;
};

G_DEFINE_FINAL_TYPE (LgJobItem, lg_job_item, G_TYPE_OBJECT)

static void
lg_job_item_class_init (LgJobItemClass *klass)
{
  lg_class_add_field (klass, LgJobItem, title, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, verdict, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, time, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, icon_name, G_TYPE_STRING);
  lg_class_add_field (klass, LgJobItem, icon_classes, G_TYPE_STRV);
}

static void
lg_job_item_init (LgJobItem *self)
{
}

gboolean
lg_job_item_equal (gconstpointer a, gconstpointer b)
{
  const LgJobItem *first = a, *second = b;

  return g_str_equal (first->title, second->title) && g_str_equal (first->state, second->state)
         && g_str_equal (first->verdict, second->verdict);
}

void
lg_job_item_show (LgJobItem *self, GtkWidget *from)
{
  (self->is_run ? lg_show_run : lg_show_job) (from, self->job);
}

static LgJobItem *
item_new (gint64 job, const LgChoice *ending, LgTone tone, const char *kind)
{
  LgJobItem *item = g_object_new (LG_TYPE_JOB_ITEM, NULL);

  item->job = job;
  item->state = g_strjoin (" · ", _ (ending->label), kind, NULL);
  item->icon_name = g_strdup (lg_tone_get_icon_name (tone));
  item->icon_classes = g_strdupv ((char *[]){ (char *) lg_tone_get_css_class (tone), NULL });
  return item;
}

static LgJobItem *
describe_job (const LgJobRecord *record)
{
  const LgResult *result = record->result;
  LgJobItem *item = item_new (result->job, lg_result_get_ending (result),
                              lg_tone_for_result (result), lg_job_get_kind (record));

  /* The verdict says so too, but its line may be cut short. */
  if (lg_result_is_overridden (result))
    {
      g_autofree char *state = item->state;

      item->state = g_strjoin (" · ", _ ("Overridden"), state, NULL);
    }
  item->title = lg_job_dup_listed_title (record);
  item->verdict = lg_result_dup_verdict (result);
  item->time = lg_job_dup_time (result);
  return item;
}

static LgJobItem *
describe_run (LgProject *project, gint64 id, GError **error)
{
  g_autoptr (LgRecordedRun) run = lg_recorded_run_load (project, id, error);

  if (run == NULL)
    return NULL;

  g_autofree char *verdict = lg_run_summary_dup_verdict (run->summary);
  g_autofree char *changes = lg_run_summary_dup_changes (run->summary);
  LgJobItem *item = item_new (id, lg_run_summary_get_ending (run->summary),
                              lg_tone_for_run (run->summary), lg_run_get_kind (run));

  item->is_run = TRUE;
  item->title = lg_run_dup_title (run);
  item->verdict =
      changes != NULL ? g_strjoin (" ", changes, verdict, NULL) : g_steal_pointer (&verdict);
  item->time = lg_run_dup_time (run);
  return item;
}

static gboolean
mentions (const LgJobRecord *outline, gpointer search)
{
  const LgResult *result = outline->result;
  g_autofree char *title = lg_job_dup_listed_title (outline);
  g_autofree char *time = lg_job_dup_time (result);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s %s %s %s %s %s", title, time, _ (lg_statuses[result->status].label),
                   lg_job_get_kind (outline), result->user != NULL ? result->user : "",
                   result->reason != NULL ? result->reason : "");
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      g_string_append_printf (text, " %s %s", table->name, table->file != NULL ? table->file : "");
    }
  return g_str_match_string (search, text->str, TRUE);
}

GPtrArray *
lg_job_search_read_page (LgJobSearch *search, LgProject *project, GError **error)
{
  const LgJobQuery query = {
    .source = search->source,
    .statuses = search->statuses,
    .mode = search->mode,
    .before = search->before,
    .filter = *search->text != '\0' ? mentions : NULL,
    .filter_data = search->text,
    .limit = PAGE_SIZE,
  };
  gboolean lists_all = query.source == NULL && query.statuses == 0 && query.mode == LG_MODE_DEFAULT
                       && query.filter == NULL;
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) records =
      lists_all ? lg_history_list_entries (project, query.before, query.limit, error)
                : lg_history_find (project, &query, error);

  if (records == NULL)
    return NULL;
  for (guint i = 0; i < records->len; i++)
    {
      const LgJobRecord *record = records->pdata[i];
      LgJobItem *item = lists_all && record->run != 0 ? describe_run (project, record->run, error)
                                                      : describe_job (record);

      if (item == NULL)
        return NULL;
      g_ptr_array_add (items, item);
      search->next_page = records->len == PAGE_SIZE ? record->result->job : 0;
    }
  return g_steal_pointer (&items);
}

void
lg_job_search_free (LgJobSearch *search)
{
  g_free (search->text);
  g_free (search->source);
  g_free (search);
}
