#include "pages/jobs/details/lg-explain-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "job/recorded/lg-explain.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-verdict.h"

/* More would take the room of the steps, which have them all. */
#define MOST_REASONS 4
#define LONGEST_REASON 240

typedef struct
{
  gint64 job;
  char *table;
  GStrv key;
} Record;

struct _LgExplainView
{
  AdwBin parent_instance;

  GtkBox *entries;
  LgProgressRow *progress_row;
  AdwStatusPage *status;
  LgVerdict *verdict;
  LgGrid *grid;
  GtkCheckButton *every_cell;

  /* Properties. */
  char *state; /* "status" or "steps" */
  gboolean has_key;

  LgSession *session;
  gint64 job;
  char *table;
  LgListing *steps;
  LgListing *brief_steps;
  LgWorker *worker;
};

G_DEFINE_FINAL_TYPE (LgExplainView, lg_explain_view, ADW_TYPE_BIN)

static void
record_free (gpointer data)
{
  Record *record = data;

  g_free (record->table);
  g_strfreev (record->key);
  g_free (record);
}

static gpointer
explain_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Record *record = input;
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_job_explain (project, record->job, record->table,
                                           (const char *const *) record->key,
                                           lg_work_get_cancellable (work), error)
                         : NULL;
}

static void
show_status (LgExplainView *self, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, markup);
  g_object_set (self, "state", "status", NULL);
}

static void
show_steps (LgExplainView *self)
{
  lg_grid_set_listing (
      self->grid, gtk_check_button_get_active (self->every_cell) ? self->steps : self->brief_steps);
}

static void
forget_steps (LgExplainView *self)
{
  g_clear_pointer (&self->steps, lg_listing_unref);
  g_clear_pointer (&self->brief_steps, lg_listing_unref);
}

static char *
join_reasons (const GPtrArray *reasons)
{
  GString *text = g_string_new (NULL);
  guint n_shown = reasons->len > MOST_REASONS ? MOST_REASONS - 1 : reasons->len;

  for (guint i = 0; i < n_shown; i++)
    {
      g_autofree char *whole =
          g_strdelimit (g_utf8_make_valid (reasons->pdata[i], -1), "\r\n", ' ');
      glong length = g_utf8_strlen (whole, -1);
      g_autofree char *start = g_utf8_substring (whole, 0, MIN (length, LONGEST_REASON));

      g_string_append_printf (text, "%s%s%s", i > 0 ? "\n" : "", start,
                              length > LONGEST_REASON ? "…" : "");
    }
  if (n_shown < reasons->len)
    g_string_append_printf (text, "\n%s", _ ("The steps below have the rest."));
  return g_string_free (text, FALSE);
}

static void
on_explained (gpointer owner, gpointer input, gpointer data, const GError *error)
{
  static const LgTone tones[] = { [LG_FATE_UNTOUCHED] = LG_TONE_NEUTRAL,
                                  [LG_FATE_ACCEPTED] = LG_TONE_GOOD,
                                  [LG_FATE_DOUBTED] = LG_TONE_WARNING,
                                  [LG_FATE_REJECTED] = LG_TONE_BAD };
  LgExplainView *self = owner;
  const LgExplanation *explanation = data;
  g_autofree char *reasons = NULL;

  if (error != NULL)
    {
      show_status (self, _ ("Could Not Follow This Row"), error->message);
      return;
    }
  reasons = join_reasons (explanation->reasons);
  lg_verdict_set_text (self->verdict, tones[explanation->fate], explanation->headline, reasons);
  forget_steps (self);
  self->steps = lg_listing_ref (explanation->steps);
  self->brief_steps = lg_listing_ref (explanation->brief_steps);
  show_steps (self);
  g_object_set (self, "state", "steps", NULL);
}

static void
explain (LgExplainView *self)
{
  static const LgWorkType type = { explain_in_thread, on_explained, record_free,
                                   (GDestroyNotify) lg_explanation_free };
  g_autoptr (GStrvBuilder) key = g_strv_builder_new ();
  Record *record;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->entries)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      if (!GTK_IS_ENTRY (child))
        continue;
      if (gtk_entry_get_text_length (GTK_ENTRY (child)) == 0)
        {
          gtk_widget_grab_focus (child);
          return;
        }
      g_strv_builder_add (key, gtk_editable_get_text (GTK_EDITABLE (child)));
    }
  record = g_new (Record, 1);
  *record = (Record){ self->job, g_strdup (self->table), g_strv_builder_end (key) };
  lg_worker_run (self->worker, &type, lg_session_get_path (self->session), record);
}

void
lg_explain_view_explain (LgExplainView *self, const char *const *key)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->entries)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_ENTRY (child))
      {
        gtk_editable_set_text (GTK_EDITABLE (child), *key != NULL ? *key++ : "");
        gtk_widget_grab_focus (child);
      }
  explain (self);
}

static void
add_entry (LgExplainView *self, const char *column)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 24, NULL);
  g_autofree char *name = g_strdup_printf (_ ("Key: %s"), column);

  lg_set_accessible_name (entry, name);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (explain), self);
  gtk_box_append (self->entries, g_object_new (GTK_TYPE_LABEL, "label", column, "ellipsize",
                                               PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (self->entries, entry);
}

void
lg_explain_view_set_table (LgExplainView *self, LgSession *session, gint64 job, const char *table)
{
  const LgTable *known = lg_config_find_table (lg_session_get_config (session), table);
  guint n_key = known != NULL ? known->key->len : 0;

  self->session = session;
  self->job = job;
  g_free (self->table);
  self->table = g_strdup (table);
  lg_worker_abandon (self->worker);
  forget_steps (self);
  show_steps (self);

  lg_box_clear (self->entries);
  for (guint i = 0; i < n_key; i++)
    add_entry (self, g_ptr_array_index (known->key, i));
  g_object_set (self, "has-key", n_key > 0, NULL);
  show_status (
      self, _ ("Explain a Row"),
      n_key > 0
          ? _ ("Type its key above, to see whether it was added, updated or rejected, and why.")
          : _ ("A row is found by its key, and the project has none for this table."));
}

static void
lg_explain_view_dispose (GObject *object)
{
  g_clear_pointer (&LG_EXPLAIN_VIEW (object)->table, g_free);
  forget_steps (LG_EXPLAIN_VIEW (object));
  lg_template_dispose (object);
}

static void
lg_explain_view_class_init (LgExplainViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_explain_view_dispose;
  lg_class_add_field (klass, LgExplainView, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgExplainView, has_key, G_TYPE_BOOLEAN);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/jobs/lg-explain-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, entries);
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, status);
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgExplainView, grid);
  gtk_widget_class_bind_template_callback (widget_class, explain);
}

static void
lg_explain_view_init (LgExplainView *self)
{
  self->worker = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->every_cell =
      GTK_CHECK_BUTTON (gtk_check_button_new_with_mnemonic (_ ("Every cell as _read")));
  g_signal_connect_swapped (self->every_cell, "toggled", G_CALLBACK (show_steps), self);
  lg_grid_add_tool (self->grid, GTK_WIDGET (self->every_cell));
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Following the row…"));
}
