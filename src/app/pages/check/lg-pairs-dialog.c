#include "config.h"

#include "pages/check/lg-pairs-dialog.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form-dialog.h"
#include "model/kinds/lg-whole-checks.h"
#include "views/fixes/lg-fix-dialogs.h"
#include "widgets/lg-basics.h"

#define PAIRS_A_PAGE 50
#define DIALOG_WIDTH 860

typedef struct
{
  const char *code;
  const LgNearPair *pair;
  gboolean is_dismissed;
} Choice;

typedef struct
{
  LgFormDialog *dialog;
  LgCheckView *view;
  LgCheckRun *run;
  guint table;
  GPtrArray *lists; /* of LgNearPair, one for each check; NULL while they are read */
  GArray *choices;
  guint first; /* of the page */
} Review;

typedef struct
{
  LgCheckRun *run;
  guint table;
  GPtrArray *codes; /* the result's own strings */
} Reading;

static GPtrArray *
list_codes (const LgConfig *config, const LgTableResult *result)
{
  const LgTable *table = lg_config_find_table (config, result->name);
  GPtrArray *codes = g_ptr_array_new ();

  for (guint i = 0; table != NULL && i < result->rules->len; i++)
    {
      const LgRuleResult *rule = result->rules->pdata[i];
      const LgCheck *check = lg_table_find_check (table, rule->code);

      if (check != NULL && check->kind == &lg_near_duplicates_check)
        g_ptr_array_add (codes, rule->code);
    }
  return codes;
}

gint64
lg_count_near_pairs (const LgConfig *config, const LgTableResult *table)
{
  g_autoptr (GPtrArray) codes = list_codes (config, table);
  gint64 count = 0;

  for (guint i = 0; i < codes->len; i++)
    count += lg_table_result_find_rule (table, codes->pdata[i])->count;
  return count;
}

static const LgTableResult *
get_table (const Review *review)
{
  return review->run->result->tables->pdata[review->table];
}

static void
review_free (gpointer data)
{
  Review *review = data;

  lg_check_run_unref (review->run);
  g_clear_pointer (&review->lists, g_ptr_array_unref);
  g_array_unref (review->choices);
  g_free (review);
}

/* Returns: (transfer full): the record's other cells, which help to tell two firms apart. */
static char *
dup_rest_of_row (const LgListing *rows, guint32 index, const char *name)
{
  guint n_columns =
      rows != NULL && index < lg_listing_get_n_rows (rows) ? lg_listing_get_n_columns (rows) : 0;
  g_autofree LgCell *cells = g_new (LgCell, n_columns + 1);
  GString *rest = g_string_new (NULL);

  if (n_columns > 0)
    lg_listing_get_row (rows, index, cells);
  for (guint i = 1; i < n_columns && rest->len < 200; i++)
    if (cells[i].text != NULL && !lg_cell_equal (cells[i], lg_cell_from_string (name)))
      g_string_append_len (g_string_append (rest, rest->len > 0 ? " · " : ""), cells[i].text,
                           cells[i].len);
  g_strdelimit (rest->str, "\r\n", ' ');
  return g_string_free (rest, FALSE);
}

static GtkWidget *
create_side (const Review *review, const char *name, guint32 row, guint32 index)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
  g_autofree char *rest = dup_rest_of_row (review->run->rows->pdata[review->table], index, name);
  g_autofree char *text = g_strdup_printf (_ ("Row %u: %s"), row, rest);
  GtkWidget *details = lg_wrapping_label_new (row > 0 ? text : rest, "note");

  g_object_set (details, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_box_append (GTK_BOX (box), lg_wrapping_label_new (name, "heading"));
  gtk_box_append (GTK_BOX (box), details);
  return box;
}

static void
on_toggled (GtkWidget *button, Choice *choice)
{
  choice->is_dismissed = gtk_check_button_get_active (GTK_CHECK_BUTTON (button));
  lg_form_changed (button, NULL);
}

static void
add_pair (LgForm *form, const Review *review, Choice *choice)
{
  const LgNearPair *pair = choice->pair;
  g_autofree char *name =
      g_strdup_printf (_ ("Not the Same: %s and %s"), pair->earlier, pair->later);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 12, "margin-end", 12,
                                 "margin-top", 8, "margin-bottom", 8, NULL);
  GtkWidget *sides =
      g_object_new (GTK_TYPE_BOX, "spacing", 18, "homogeneous", TRUE, "hexpand", TRUE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Not the Same"), "active",
                                    choice->is_dismissed, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_box_append (GTK_BOX (sides),
                  create_side (review, pair->earlier, pair->earlier_row, pair->earlier_index));
  gtk_box_append (GTK_BOX (sides),
                  create_side (review, pair->later, pair->later_row, pair->later_index));
  gtk_box_append (GTK_BOX (box), sides);
  gtk_box_append (GTK_BOX (box), button);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  lg_set_accessible_name (button, name);
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), choice);
  lg_form_add (form, g_object_new (ADW_TYPE_PREFERENCES_ROW, "child", box, "activatable", FALSE,
                                   "focusable", FALSE, NULL));
}

static void
turn_page (Review *review)
{
  review->first =
      review->first + PAIRS_A_PAGE < review->choices->len ? review->first + PAIRS_A_PAGE : 0;
  lg_form_queue_rebuild (lg_form_dialog_get_form (review->dialog));
}

/* It starts with the first column of the page's first check. */
static void
merge_variants (Review *review)
{
  g_autoptr (LgFixTarget) target = lg_fix_target_new (review->view, review->run, review->table);
  const LgCheck *check =
      target != NULL ? lg_table_find_check (
          target->table, g_array_index (review->choices, Choice, review->first).code)
                     : NULL;

  for (guint i = 0; i < review->choices->len; i++)
    if (g_array_index (review->choices, Choice, i).is_dismissed)
      {
        lg_form_dialog_tell (review->dialog,
                             _ ("Dismiss the ticked pairs first, so that they are not unified."),
                             TRUE);
        return;
      }
  if (check == NULL)
    return;
  gtk_window_destroy (GTK_WINDOW (review->dialog));
  lg_variants_dialog_show (target, LG_NEAR_DUPLICATES_CHECK (check)->columns->pdata[0]);
}

static void
build (LgForm *form, gpointer data)
{
  Review *review = data;
  guint n_pairs = review->choices->len, end = MIN (n_pairs, review->first + PAIRS_A_PAGE);
  g_autofree char *title =
      g_strdup_printf (_ ("Pairs %u to %u of %u"), review->first + 1, end, n_pairs);

  if (review->lists == NULL)
    {
      lg_form_add_note (form, _ ("Opening…"));
      return;
    }
  if (n_pairs > 0)
    {
      lg_form_add_group (form, NULL,
                         _ ("Those that are the same can be given one spelling, all at once."));
      g_signal_connect_swapped (lg_form_add_group_button (form, _ ("_Unify Variants…"), NULL),
                                "clicked", G_CALLBACK (merge_variants), review);
    }
  lg_form_add_group (form, n_pairs > PAIRS_A_PAGE ? title : NULL,
                     _ ("Tick the pairs that are not the same. They will not be reported again, in "
                        "this file or a later one."));
  if (n_pairs > PAIRS_A_PAGE)
    g_signal_connect_swapped (
        lg_form_add_group_button (form, end < n_pairs ? _ ("_Next Pairs") : _ ("_First Pairs"),
                                  NULL),
        "clicked", G_CALLBACK (turn_page), review);
  for (guint i = review->first; i < end; i++)
    add_pair (form, review, &g_array_index (review->choices, Choice, i));
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const Review *review = data;
  g_autoptr (LgConfig) config = lg_config_copy (lg_form_dialog_get_config (dialog));
  const LgTable *table = lg_config_find_table (config, get_table (review)->name);
  guint n_dismissed = 0;

  for (guint i = 0; i < review->choices->len; i++)
    {
      const Choice *choice = &g_array_index (review->choices, Choice, i);

      n_dismissed += choice->is_dismissed;
      if (choice->is_dismissed)
        lg_near_duplicates_check_dismiss (lg_table_find_check (table, choice->code),
                                          choice->pair->earlier, choice->pair->later);
    }
  if (n_dismissed > 0)
    lg_form_dialog_save (dialog, config, NULL);
  else
    lg_form_dialog_tell (dialog, _ ("Tick at least one pair."), TRUE);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  lg_check_run_unref (reading->run);
  g_ptr_array_unref (reading->codes);
  g_free (reading);
}

static gpointer
read_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Reading *reading = input;
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < reading->codes->len; i++)
    g_ptr_array_add (
        lists, lg_table_result_list_near_pairs (reading->run->result->tables->pdata[reading->table],
                                                reading->codes->pdata[i]));
  return lists;
}

static void
on_read (gpointer dialog, gpointer input, gpointer result, const GError *error)
{
  Review *review = lg_form_dialog_get_data (dialog);

  review->lists = g_ptr_array_ref (result);
  for (guint l = 0; l < review->lists->len; l++)
    {
      const GPtrArray *pairs = review->lists->pdata[l];

      for (guint i = 0; i < pairs->len; i++)
        g_array_append_vals (review->choices,
                             &(Choice){ ((Reading *) input)->codes->pdata[l], pairs->pdata[i] }, 1);
    }
  lg_form_refresh (lg_form_dialog_get_form (dialog));
}

void
lg_pairs_dialog_show (LgCheckView *view, LgCheckRun *run, guint table)
{
  static const LgFormDialogType type = { build, submit, review_free };
  static const LgWorkType work = { read_in_thread, on_read, reading_free,
                                   (GDestroyNotify) g_ptr_array_unref };
  LgFormDialog *dialog =
      lg_form_dialog_new (GTK_WIDGET (view), _ ("Near Duplicates"), _ ("_Dismiss for Good"));
  Review review = { dialog, view, lg_check_run_ref (run),
                    table,  NULL, g_array_new (FALSE, FALSE, sizeof (Choice)) };
  Reading reading = { lg_check_run_ref (run), table,
                      list_codes (lg_form_dialog_get_config (dialog), get_table (&review)) };

  gtk_window_set_default_size (GTK_WINDOW (dialog), DIALOG_WIDTH, 560);
  lg_form_dialog_present (dialog, &type, g_memdup2 (&review, sizeof review));
  lg_worker_run (lg_worker_new (dialog), &work, NULL, g_memdup2 (&reading, sizeof reading));
}
