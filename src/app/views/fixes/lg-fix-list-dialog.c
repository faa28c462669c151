/* A table's fixes in their order: to read, move, switch off and delete. */
#include "views/fixes/lg-fix-dialogs.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-verdict.h"

#define FIXES_A_PAGE 40

typedef struct
{
  LgFormDialog *dialog;
  LgCheckView *view;  /* or NULL */
  LgTable *table;     /* a copy, whose fixes are edited */
  GHashTable *counts; /* a code -> a gint64, for those that ran */
  guint first;        /* of the page */
} List;

static void
list_free (gpointer data)
{
  List *list = data;

  lg_table_free (list->table);
  g_hash_table_unref (list->counts);
  g_free (list);
}

/* Returns: the index of the fix that @button is for; -1 if an earlier click has deleted it. */
static int
find_fix (const List *list, GtkWidget *button)
{
  guint index;

  return g_ptr_array_find (list->table->fixes, g_object_get_data (G_OBJECT (button), "lg-fix"),
                           &index)
             ? (int) index
             : -1;
}

static void
show_change (List *list, GtkWidget *button)
{
  lg_form_changed (button, NULL);
  lg_form_queue_rebuild (lg_form_dialog_get_form (list->dialog));
}

static void
move (List *list, GtkWidget *button, int by)
{
  GPtrArray *fixes = list->table->fixes;
  int index = find_fix (list, button);

  if (index < 0 || index + by < 0 || index + by >= (int) fixes->len)
    return;
  g_ptr_array_insert (fixes, index + by, g_ptr_array_steal_index (fixes, (guint) index));
  list->first = (guint) (index + by) / FIXES_A_PAGE * FIXES_A_PAGE;
  show_change (list, button);
}

static void
move_up (List *list, GtkWidget *button)
{
  move (list, button, -1);
}

static void
move_down (List *list, GtkWidget *button)
{
  move (list, button, 1);
}

static void
delete_fix (List *list, GtkWidget *button)
{
  int index = find_fix (list, button);

  if (index < 0)
    return;
  g_ptr_array_remove_index (list->table->fixes, (guint) index);
  show_change (list, button);
}

static void
on_switched (GtkWidget *toggle, GParamSpec *pspec, List *list)
{
  int index = find_fix (list, toggle);

  if (index < 0)
    return;
  ((LgFix *) list->table->fixes->pdata[index])->enabled =
      gtk_switch_get_active (GTK_SWITCH (toggle));
  lg_form_changed (toggle, NULL);
}

static gboolean
is_idle (const List *list, const LgFix *fix)
{
  const gint64 *count = g_hash_table_lookup (list->counts, fix->code);

  return count != NULL && *count == 0;
}

static void
delete_idle (List *list, GtkWidget *button)
{
  for (guint i = list->table->fixes->len; i-- > 0;)
    if (is_idle (list, list->table->fixes->pdata[i]))
      g_ptr_array_remove_index (list->table->fixes, i);
  show_change (list, button);
}

static GtkWidget *
add_button (List *list, GtkWidget *row, LgFix *fix, const char *icon, const char *verb,
            void (*clicked) (List *, GtkWidget *))
{
  g_autofree char *description = lg_fix_describe (fix);
  g_autofree char *name = g_strdup_printf ("%s: %s", verb, description);
  GtkWidget *button = lg_row_add_button (row, icon, name);

  gtk_widget_set_tooltip_text (button, verb);
  g_object_set_data (G_OBJECT (button), "lg-fix", fix);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), list);
  return button;
}

static char *
dup_outcome (const List *list, const LgFix *fix)
{
  const gint64 *count = g_hash_table_lookup (list->counts, fix->code);
  g_autofree char *figure = count != NULL ? lg_count_format (*count) : NULL;

  if (count == NULL)
    return NULL;
  if (*count == 0)
    return g_strdup (_ ("Found nothing in this file"));
  return g_strdup_printf (
      ngettext ("Changed %s cell in this file", "Changed %s cells in this file", *count), figure);
}

static void
add_fix (LgForm *form, List *list, guint index)
{
  LgFix *fix = list->table->fixes->pdata[index];
  g_autofree char *description = lg_fix_describe (fix);
  g_autofree char *outcome = dup_outcome (list, fix);
  GtkWidget *row = lg_form_add_row (form, description, outcome);
  GtkWidget *toggle = lg_switch_new (description, fix->enabled);

  gtk_widget_set_focusable (row, FALSE);
  gtk_widget_set_tooltip_text (row, fix->code);
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), toggle);
  g_object_set_data (G_OBJECT (toggle), "lg-fix", fix);
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), list);
  if (is_idle (list, fix))
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), lg_tone_icon_new (LG_TONE_WARNING));
  gtk_widget_set_sensitive (add_button (list, row, fix, "go-up-symbolic", _ ("Move Up"), move_up),
                            index > 0);
  gtk_widget_set_sensitive (
      add_button (list, row, fix, "go-down-symbolic", _ ("Move Down"), move_down),
      index + 1 < list->table->fixes->len);
  add_button (list, row, fix, "user-trash-symbolic", _ ("Delete"), delete_fix);
}

static void
turn_page (List *list)
{
  list->first += FIXES_A_PAGE;
  lg_form_queue_rebuild (lg_form_dialog_get_form (list->dialog));
}

static void
build (LgForm *form, gpointer data)
{
  List *list = data;
  guint n_fixes = list->table->fixes->len, end;
  g_autofree char *title = NULL;
  gboolean has_idle = FALSE;

  if (list->first >= n_fixes)
    list->first = 0;
  end = MIN (n_fixes, list->first + FIXES_A_PAGE);
  title = g_strdup_printf (_ ("Fixes %u to %u of %u"), list->first + 1, end, n_fixes);
  for (guint i = 0; i < n_fixes; i++)
    has_idle |= is_idle (list, list->table->fixes->pdata[i]);
  lg_form_add_group (
      form, NULL,
      n_fixes > 0
          ? _ ("They are made in each file, from the top down, before it is checked.")
          : _ ("This table has no fixes. To make one, check a file and double-click a cell."));
  if (has_idle)
    g_signal_connect_swapped (
        lg_form_add_group_button (form, _ ("_Delete Those That Found Nothing"), NULL), "clicked",
        G_CALLBACK (delete_idle), list);
  if (n_fixes > 0)
    lg_form_add_group (form, n_fixes > FIXES_A_PAGE ? title : NULL, NULL);
  if (n_fixes > FIXES_A_PAGE)
    g_signal_connect_swapped (
        lg_form_add_group_button (form, end < n_fixes ? _ ("_Next Fixes") : _ ("_First Fixes"),
                                  NULL),
        "clicked", G_CALLBACK (turn_page), list);
  for (guint i = list->first; i < end; i++)
    add_fix (form, list, i);
}

static LgConfig *
dup_config (const List *list)
{
  return list->view != NULL ? lg_check_view_dup_config (list->view)
                            : lg_config_copy (lg_form_dialog_get_config (list->dialog));
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  const List *list = data;
  g_autoptr (LgConfig) config = dup_config (list);
  LgTable *table = lg_config_find_table (config, list->table->name);
  g_autoptr (GError) error = NULL;

  if (table != NULL)
    lg_table_take_fixes (table, list->table);
  if (list->view == NULL)
    lg_form_dialog_save (dialog, config, NULL);
  else if (lg_check_view_amend (list->view, config, _ ("The fixes were changed"), &error))
    gtk_window_destroy (GTK_WINDOW (dialog));
  else
    lg_form_dialog_tell_error (dialog, error);
}

void
lg_fix_list_dialog_show (GtkWidget *parent, const char *table, const LgTableResult *result)
{
  static const LgFormDialogType type = { build, submit, list_free };
  g_autofree char *title = g_strdup_printf (_ ("Fixes of “%s”"), table);
  g_autoptr (LgConfig) config = NULL;
  List *list = g_new0 (List, 1);

  list->dialog = lg_form_dialog_new (parent, title, _ ("_Apply"));
  list->view = LG_IS_CHECK_VIEW (parent) ? LG_CHECK_VIEW (parent) : NULL;
  config = dup_config (list);
  list->table = lg_table_copy (lg_config_find_table (config, table));
  list->counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; result != NULL && i < result->fixes->len; i++)
    {
      const LgFixResult *fix = result->fixes->pdata[i];

      g_hash_table_insert (list->counts, g_strdup (fix->code),
                           g_memdup2 (&fix->count, sizeof fix->count));
    }
  gtk_window_set_default_size (GTK_WINDOW (list->dialog), 720, 560);
  lg_form_dialog_present (list->dialog, &type, list);
}
