/* Merge Variants: a column's spellings in groups, each of which gets one name. */
#include "views/fixes/lg-fix-dialogs.h"

#include <glib/gi18n-lib.h>

#include "model/fixes/lg-variant-groups.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define GROUPS_A_PAGE 15
#define MAX_SHOWN 120
#define TEXT_COLUMNS (1U << LG_TYPE_TEXT)

typedef struct
{
  LgFormDialog *dialog;
  LgFixTarget *target;
  LgWorker *finder;
  char *column;
  char *found_in;    /* the column that the groups are of */
  GPtrArray *groups; /* LgVariantGroup; NULL while they are sought */
  guint first;       /* of the page */
  GtkLabel *summary;
} Merge;

typedef struct
{
  LgFixTarget *target;
  char *column; /* NULL: the thread chooses */
} Search;

static void
merge_free (gpointer data)
{
  Merge *merge = data;

  lg_fix_target_unref (merge->target);
  g_clear_pointer (&merge->groups, g_ptr_array_unref);
  g_free (merge->column);
  g_free (merge->found_in);
  g_free (merge);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  lg_fix_target_unref (search->target);
  g_free (search->column);
  g_free (search);
}

static gpointer
find_in_thread (LgWork *work, gpointer input, GError **error)
{
  Search *search = input;
  const LgFixTarget *target = search->target;
  g_autoptr (GPtrArray) columns = lg_fix_target_list_columns (target, TEXT_COLUMNS);
  g_autofree char *wanted = g_strdup (search->column);
  g_autoptr (GPtrArray) best = NULL;

  for (guint i = 0; i < columns->len; i++)
    {
      const char *column = columns->pdata[i];
      g_autoptr (GPtrArray) groups = NULL;

      if (wanted != NULL ? !g_str_equal (column, wanted)
                         : lg_table_is_key_column (target->table, column))
        continue;
      groups = lg_variant_groups_find (target->table, column, target->rows,
                                       lg_fix_target_find_column (target, column),
                                       lg_work_get_cancellable (work), error);
      if (groups == NULL)
        return NULL;
      if (best != NULL
          && lg_variant_groups_count_cells (groups) <= lg_variant_groups_count_cells (best))
        continue;
      g_clear_pointer (&best, g_ptr_array_unref);
      best = g_steal_pointer (&groups);
      lg_set_text (&search->column, column);
    }
  return best != NULL ? g_steal_pointer (&best) : g_ptr_array_new ();
}

static void
on_found (gpointer dialog, gpointer input, gpointer groups, const GError *error)
{
  Merge *merge = lg_form_dialog_get_data (dialog);

  if (error != NULL)
    return;
  lg_set_text (&merge->column, ((Search *) input)->column);
  lg_set_text (&merge->found_in, merge->column);
  merge->groups = g_ptr_array_ref (groups);
  lg_form_refresh (lg_form_dialog_get_form (dialog));
}

static void
find (Merge *merge)
{
  static const LgWorkType type = { find_in_thread, on_found, search_free,
                                   (GDestroyNotify) g_ptr_array_unref };
  Search search = { lg_fix_target_ref (merge->target), g_strdup (merge->column) };

  g_clear_pointer (&merge->groups, g_ptr_array_unref);
  lg_set_text (&merge->found_in, merge->column);
  merge->first = 0;
  lg_worker_run (merge->finder, &type, NULL, g_memdup2 (&search, sizeof search));
}

static void
summarize (Merge *merge)
{
  gint64 n_cells = merge->groups != NULL ? lg_variant_groups_count_cells (merge->groups) : 0;
  g_autofree char *count = lg_count_format (n_cells);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%s cell would change", "%s cells would change", n_cells), count);

  if (merge->summary != NULL)
    gtk_label_set_text (merge->summary, text);
}

static void
on_ticked (GtkWidget *button, LgSpellingVariant *variant)
{
  variant->is_merged = gtk_check_button_get_active (GTK_CHECK_BUTTON (button));
  lg_form_changed (button, NULL);
}

static void
use_as_name (GtkWidget *button, GtkEditable *entry)
{
  gtk_editable_set_text (entry, g_object_get_data (G_OBJECT (button), "lg-spelling"));
}

static void
add_variant (LgForm *form, LgSpellingVariant *variant, GtkWidget *entry)
{
  g_autofree char *shown = lg_dup_shown (variant->text, MAX_SHOWN);
  g_autofree char *count = lg_count_format (variant->count);
  g_autofree char *tick_name = g_strdup_printf (_ ("Unify “%s”"), shown);
  g_autofree char *use_name = g_strdup_printf (_ ("Use “%s” as the Name"), shown);
  GtkWidget *row =
      lg_form_add_row (form, shown, variant->is_doubtful ? _ ("May be another name") : NULL);
  GtkWidget *tick = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", variant->is_merged, "valign",
                                  GTK_ALIGN_CENTER, NULL);
  GtkWidget *use;

  lg_set_accessible_name (tick, tick_name);
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), tick);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), tick);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (tick), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_widget_set_focusable (row, FALSE);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), lg_badge_new (count));
  use = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Use as Name"), "has-frame", FALSE, "valign",
                      GTK_ALIGN_CENTER, NULL);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (use), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  lg_set_accessible_name (use, use_name);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), use);
  g_object_set_data (G_OBJECT (use), "lg-spelling", variant->text);
  g_signal_connect (use, "clicked", G_CALLBACK (use_as_name), entry);
  g_signal_connect (tick, "toggled", G_CALLBACK (on_ticked), variant);
}

static void
turn_page (Merge *merge)
{
  merge->first =
      merge->first + GROUPS_A_PAGE < merge->groups->len ? merge->first + GROUPS_A_PAGE : 0;
  lg_form_queue_rebuild (lg_form_dialog_get_form (merge->dialog));
}

static void
tick_all (Merge *merge, gboolean is_merged)
{
  for (guint g = 0; g < merge->groups->len; g++)
    {
      GArray *variants = ((LgVariantGroup *) merge->groups->pdata[g])->variants;

      for (guint i = 0; i < variants->len; i++)
        g_array_index (variants, LgSpellingVariant, i).is_merged = is_merged;
    }
  lg_form_queue_rebuild (lg_form_dialog_get_form (merge->dialog));
}

static void
on_all_clicked (Merge *merge)
{
  tick_all (merge, TRUE);
}

static void
on_none_clicked (Merge *merge)
{
  tick_all (merge, FALSE);
}

static void
add_button (GtkWidget *box, const char *label, void (*clicked) (Merge *), Merge *merge)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), merge);
  gtk_box_append (GTK_BOX (box), button);
}

static void
add_groups (LgForm *form, Merge *merge)
{
  guint n_groups = merge->groups->len, end = MIN (n_groups, merge->first + GROUPS_A_PAGE);
  g_autofree char *title =
      g_strdup_printf (_ ("Groups %u to %u of %u"), merge->first + 1, end, n_groups);
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-top", 12, NULL);

  merge->summary = GTK_LABEL (lg_wrapping_label_new ("", "heading"));
  gtk_widget_set_hexpand (GTK_WIDGET (merge->summary), TRUE);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (merge->summary));
  add_button (bar, _ ("Tick _All"), on_all_clicked, merge);
  add_button (bar, _ ("Tick N_one"), on_none_clicked, merge);
  lg_form_add (form, bar);
  summarize (merge);
  for (guint g = merge->first; g < end; g++)
    {
      LgVariantGroup *group = merge->groups->pdata[g];
      gboolean leads_page = g == merge->first && n_groups > GROUPS_A_PAGE;
      GtkWidget *entry;

      lg_form_add_group (form, leads_page ? title : NULL, NULL);
      if (leads_page)
        g_signal_connect_swapped (
            lg_form_add_group_button (
                form, end < n_groups ? _ ("_Next Groups") : _ ("_First Groups"), NULL),
            "clicked", G_CALLBACK (turn_page), merge);
      entry = lg_form_add_text (form, _ ("Spell It As"), &group->name);
      for (guint i = 0; i < group->variants->len; i++)
        add_variant (form, &g_array_index (group->variants, LgSpellingVariant, i), entry);
    }
}

static void
build (LgForm *form, gpointer data)
{
  Merge *merge = data;
  g_autoptr (GPtrArray) columns = lg_fix_target_list_columns (merge->target, TEXT_COLUMNS);

  if (g_strcmp0 (merge->column, merge->found_in) != 0)
    find (merge);
  merge->summary = NULL;
  lg_form_add_group (form, NULL,
                     _ ("The ticked spellings of each group get its name, in this file and in "
                        "later ones."));
  lg_form_reshapes (lg_form_add_name (form, _ ("Column"), columns, NULL, &merge->column));
  if (merge->groups == NULL)
    lg_form_add_note (form, _ ("Looking for variants…"));
  else if (merge->groups->len == 0)
    lg_form_add_note (form, _ ("No two spellings here seem to mean the same."));
  else
    add_groups (form, merge);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const Merge *merge = data;
  g_autoptr (GPtrArray) fixes = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_fix_free);

  for (guint i = 0; merge->groups != NULL && i < merge->groups->len; i++)
    {
      LgFix *fix = lg_variant_group_make_fix (merge->groups->pdata[i], merge->found_in);

      if (fix == NULL)
        continue;
      g_ptr_array_add (fixes, fix);
      if (fix->to == NULL)
        {
          lg_form_dialog_tell (dialog, _ ("Give each group a name, or untick its spellings."),
                               TRUE);
          return;
        }
    }
  if (fixes->len > 0)
    lg_fix_target_add (merge->target, dialog, (LgFix *const *) fixes->pdata, fixes->len,
                       lg_variant_groups_count_cells (merge->groups));
  else
    lg_form_dialog_tell (dialog, _ ("Tick at least one spelling that is not its group’s name."),
                         TRUE);
}

void
lg_variants_dialog_show (LgFixTarget *target, const char *column)
{
  static const LgFormDialogType type = { build, submit, merge_free };
  g_autoptr (GPtrArray) columns = lg_fix_target_list_columns (target, TEXT_COLUMNS);
  Merge *merge = g_new0 (Merge, 1);

  merge->dialog =
      lg_form_dialog_new (GTK_WIDGET (target->view), _ ("Unify Variants"), _ ("_Unify"));
  merge->target = lg_fix_target_ref (target);
  merge->finder = lg_worker_new (merge->dialog);
  if (column != NULL && g_ptr_array_find_with_equal_func (columns, column, g_str_equal, NULL))
    merge->column = g_strdup (column);
  find (merge);
  g_signal_connect_swapped (lg_form_dialog_get_form (merge->dialog), "changed",
                            G_CALLBACK (summarize), merge);
  gtk_window_set_default_size (GTK_WINDOW (merge->dialog), 640, 620);
  lg_form_dialog_present (merge->dialog, &type, merge);
}
