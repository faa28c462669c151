/* A table's waivers, those that need attention first. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "forms/lg-waiver-dialog.h"
#include "pages/tables/lg-tabs.h"
#include "widgets/lg-controls.h"

static const struct
{
  const char *title;
  const char *description;
} groups[LG_N_WAIVER_STATES] = {
  [LG_WAIVER_ENDING] = { N_ ("About to End"), N_ ("Their last day is within 30 days.") },
  [LG_WAIVER_ENDED] = { N_ ("Ended"), N_ ("Their findings count again.") },
  [LG_WAIVER_UNUSED] = { N_ ("Unused"), N_ ("They covered nothing in the last recorded job, or "
                                            "their rule is gone.") },
  [LG_WAIVER_IN_FORCE] = { N_ ("In Force"), N_ ("The Audit Log says who added each, and when.") },
};

static gint64
get_last_count (const LgShown *shown, const LgWaiver *waiver)
{
  const gint64 *count =
      shown->last_counts != NULL ? g_hash_table_lookup (shown->last_counts, waiver->code) : NULL;

  return count != NULL ? *count : -1;
}

static char *
dup_subtitle (const LgShown *shown, const LgWaiver *waiver)
{
  g_autofree char *rule = lg_waiver_dup_rule_name (waiver, lg_shown_get_table (shown));
  gint64 count = get_last_count (shown, waiver);
  g_autofree char *number = lg_count_format (count);
  GString *text = g_string_new (rule);

  if (waiver->until != NULL)
    g_string_append_printf (g_string_append (text, " · "), _ ("Last day %s"), waiver->until);
  if (count > 0)
    g_string_append_printf (
        g_string_append (text, " · "),
        ngettext ("%s finding in the last job", "%s findings in the last job", count), number);
  g_string_append_printf (text, "\n%s", waiver->reason);
  return g_string_free (text, FALSE);
}

static void
add_group (LgForm *form, LgShown *shown, LgWaiverState state, gint64 now)
{
  const LgTable *table = lg_shown_get_table (shown);
  gboolean has_begun = FALSE;

  for (guint i = 0; i < table->waivers->len; i++)
    {
      const LgWaiver *waiver = table->waivers->pdata[i];

      if (lg_waiver_get_state (waiver, table, now, get_last_count (shown, waiver)) != state)
        continue;

      g_autofree char *title = lg_waiver_describe (waiver);
      g_autofree char *subtitle = dup_subtitle (shown, waiver);
      g_autofree char *deleting = g_strdup_printf (_ ("Delete the waiver for %s"), title);
      if (!lg_shown_admits (shown, title, subtitle))
        continue;
      if (!has_begun)
        lg_form_add_group (form, _ (groups[state].title), _ (groups[state].description));
      has_begun = TRUE;

      AdwActionRow *row =
          lg_form_add_link (form, title, subtitle, "page.edit-waiver", waiver->code);
      g_object_set (row, "subtitle-lines", 0, NULL);
      g_object_set (lg_row_add_button (GTK_WIDGET (row), "user-trash-symbolic", deleting),
                    "action-target", g_variant_new_string (waiver->code), "action-name",
                    "page.delete-waiver", NULL);
    }
}

void
lg_build_waivers_tab (LgForm *form, gpointer data)
{
  LgShown *shown = data;
  gint64 now = g_get_real_time ();

  for (LgWaiverState state = 0; state < LG_N_WAIVER_STATES; state++)
    add_group (form, shown, state, now);
  if (shown->n_listed == 0)
    lg_form_add_group (form, NULL, NULL);
  if (lg_shown_get_table (shown)->waivers->len == 0)
    lg_form_add_note (form,
                      _ ("This table has no waivers. To accept an exception to a rule, check a "
                         "file, select the finding and choose Accept with a Reason."));
  lg_shown_end_list (shown, form);
}

static void
save (GtkWidget *page, LgConfig *config, const char *told)
{
  AdwToast *toast = lg_toast (page, "%s", told);

  lg_edits_save (page, config, NULL, NULL);
  if (toast == NULL)
    return;
  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (lg_edits_undo), page,
                           G_CONNECT_SWAPPED);
}

static void
edit_waiver (GSimpleAction *action, GVariant *code, gpointer data)
{
  const LgShown *shown = data;
  const LgWaiver *waiver =
      lg_table_find_waiver (lg_shown_get_table (shown), g_variant_get_string (code, NULL));

  if (waiver != NULL)
    lg_edit_waiver (shown->page, lg_edits_get_config (shown->page), shown->name, waiver, FALSE,
                    save);
}

static void
delete_waiver (GSimpleAction *action, GVariant *code, gpointer data)
{
  const LgShown *shown = data;
  LgTable *table;
  g_autoptr (LgConfig) config = lg_shown_dup_config (shown, &table);

  if (g_ptr_array_remove (table->waivers,
                          lg_table_find_waiver (table, g_variant_get_string (code, NULL))))
    save (shown->page, config, _ ("Waiver deleted"));
}

void
lg_add_waiver_actions (GActionMap *actions, LgShown *shown)
{
  static const GActionEntry entries[] = {
    { "edit-waiver", edit_waiver, "s" },
    { "delete-waiver", delete_waiver, "s" },
  };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), shown);
}
