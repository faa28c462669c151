#include "config.h"

#include "pages/sources/input/lg-input-forms.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form-lists.h"
#include "pages/sources/input/lg-expression-field.h"

static const LgTable *
get_table (const LgInputContext *context)
{
  return lg_config_find_table (context->config, context->input->table);
}

/* Without a file to look at, the header is typed. */
static void
add_header_choice (LgForm *form, const LgInputContext *context)
{
  const char *title = _ ("Header with the Source’s Own Key");
  char **slot = &context->input->custom_key->name;
  g_autoptr (GPtrArray) headers = g_ptr_array_new ();

  if (context->seen == NULL)
    {
      lg_form_add_text (form, title, slot);
      return;
    }
  for (guint i = 0; i < context->seen->headers->len; i++)
    g_ptr_array_add (headers, ((LgMapping *) context->seen->headers->pdata[i])->header);
  lg_form_add_name (form, title, headers, _ ("None"), slot);
}

gboolean
lg_input_offers_custom_key (const LgInputContext *context)
{
  return get_table (context)->custom_keys != NULL || context->input->custom_key->name != NULL;
}

static void
add_custom_key (LgForm *form, const LgInputContext *context)
{
  LgCustomKey *key = context->input->custom_key;

  if (!lg_input_offers_custom_key (context))
    {
      gboolean can_keep = get_table (context)->key->len == 1;
      GtkWidget *row = lg_form_add_row (
          form, _ ("Custom Key"),
          can_keep ? _ ("To match rows by this source’s own keys, the table must keep custom keys.")
                   : _ ("Only a table with a key of one column can keep a source’s own keys."));

      if (can_keep)
        adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                                   g_object_new (GTK_TYPE_BUTTON, "label",
                                                 _ ("Turn On Custom _Keys"), "use-underline", TRUE,
                                                 "valign", GTK_ALIGN_CENTER, "action-name",
                                                 "input.keep-custom-keys", NULL));
      return;
    }
  lg_form_add_group (form, _ ("Custom Key"),
                     _ ("Rows are matched by what the source’s system calls them, which is "
                        "remembered. A system with several kinds of key needs a name for each."));
  add_header_choice (form, context);
  lg_form_add_text (form, _ ("Kind of Key"), &key->item);
}

static void
add_custom_reference (gpointer references, const char *column)
{
  g_ptr_array_add (references, lg_custom_key_new (column));
}

static gboolean
is_for_column (gconstpointer key, gconstpointer column)
{
  return g_str_equal (((const LgCustomKey *) key)->name, column);
}

static void
add_custom_references (LgForm *form, const LgInputContext *context)
{
  const LgTable *table = get_table (context);
  GPtrArray *references = context->input->custom_references;
  g_autoptr (GPtrArray) offered = g_ptr_array_new ();

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      const LgTable *target = lg_config_find_table (context->config, column->reference_table);

      if (target != NULL && target->custom_keys != NULL
          && !g_ptr_array_find_with_equal_func (references, column->name, is_for_column, NULL))
        g_ptr_array_add (offered, column->name);
    }
  if (offered->len + references->len == 0)
    return;
  lg_form_add_group (form, _ ("References by Custom Key"),
                     _ ("Columns in which the source names a parent, or another row, by its own "
                        "key."));
  lg_form_add_group_picker (form, _ ("Add Column"), offered, add_custom_reference, references);
  for (guint i = 0; i < references->len; i++)
    {
      LgCustomKey *key = references->pdata[i];
      g_autofree char *title = g_strdup_printf (_ ("Kind of Key in “%s”"), key->name);
      g_autofree char *remove = g_strdup_printf (_ ("Remove %s"), key->name);

      lg_row_add_remove_button (lg_form_add_text (form, title, &key->item), remove, references,
                                key);
    }
}

void
lg_build_matching_form (LgForm *form, gpointer data)
{
  const LgInputContext *context = data;
  const LgPairing *pairing = get_table (context)->reference_data;
  gboolean can_download = pairing->match->len > 0;
  g_autofree char *about =
      can_download ? g_strdup_printf (_ ("A new row that matches one row of “%s” is completed from "
                                         "it, with its sub-objects."),
                                      pairing->table)
                   : g_strdup (_ ("Needs Reference Data, from the table’s Relations tab."));

  add_custom_key (form, context);
  add_custom_references (form, context);
  lg_form_add_group (form, NULL, NULL);
  gtk_widget_set_sensitive (
      lg_form_add_switch (form, _ ("Match and Download"), about, &context->input->download),
      can_download || context->input->download);
}

char *
lg_input_describe_matching (const LgInput *input)
{
  GString *text = g_string_new (NULL);

  if (input->custom_key->name != NULL)
    g_string_printf (text, _ ("By the custom key in “%s”"), input->custom_key->name);
  else
    g_string_assign (text, _ ("By the table’s key"));
  if (input->custom_references->len > 0)
    g_string_append_printf (text, " · %s", _ ("References by custom key"));
  if (input->download)
    g_string_append_printf (text, " · %s", _ ("Downloads from reference data"));
  return g_string_free (text, FALSE);
}

static void
add_test (GtkWidget *button, GPtrArray *tests)
{
  g_ptr_array_add (tests, lg_acceptance_new ("", NULL));
  lg_form_changed (button, NULL);
}

static void
on_expression_changed (GtkWidget *field)
{
  lg_form_changed (field, field);
}

static void
add_test_rows (LgForm *form, const LgInputContext *context, LgAcceptance *test)
{
  GtkWidget *field = g_object_new (LG_TYPE_EXPRESSION_FIELD, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *row = g_object_new (ADW_TYPE_PREFERENCES_ROW, "child", box, "activatable", FALSE,
                                 "focusable", FALSE, NULL);

  lg_expression_field_edit (LG_EXPRESSION_FIELD (field), context->project, get_table (context),
                            LG_POINT_UPDATED, &test->expression);
  g_signal_connect (field, "changed", G_CALLBACK (on_expression_changed), NULL);
  gtk_box_append (GTK_BOX (box), gtk_label_new (_ ("Accept if")));
  gtk_box_append (GTK_BOX (box), field);
  gtk_widget_add_css_class (row, "chip-row");
  lg_form_add_group (form, NULL, NULL);
  lg_form_add (form, row);
  lg_row_add_remove_button (lg_form_add_text (form, _ ("Reason for Dropping a Row"), &test->reason),
                            _ ("Remove Test"), context->input->accept, test);
}

void
lg_build_acceptance_form (LgForm *form, gpointer data)
{
  const LgInputContext *context = data;
  GPtrArray *tests = context->input->accept;
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Add Test"), "halign", GTK_ALIGN_START, NULL);

  lg_form_add_note (form, _ ("Each is an SQL expression, such as new.price >= old.price, and drops "
                             "the rows for which it is false. “old” is the stored row, and “new” "
                             "the row as it would be."));
  for (guint i = 0; i < tests->len; i++)
    add_test_rows (form, context, tests->pdata[i]);
  g_signal_connect (lg_form_reshapes (button), "clicked", G_CALLBACK (add_test), tests);
  gtk_box_append (GTK_BOX (form), button);
}

char *
lg_input_describe_acceptance (const LgInput *input)
{
  guint n_tests = input->accept->len;

  return n_tests > 0 ? g_strdup_printf (ngettext ("%u test", "%u tests", n_tests), n_tests)
                     : g_strdup (_ ("Only the table’s rules drop rows"));
}

void
lg_build_where_form (LgForm *form, gpointer data)
{
  const LgInputContext *context = data;

  lg_form_add_condition (form, get_table (context), &context->input->where);
}

/* The identifier means nothing without a subject, so it comes and goes with it. */
static void
on_subject_changed (GtkEditable *subject, GtkWidget *identifier)
{
  gboolean has_subject = *gtk_editable_get_text (subject) != '\0';

  gtk_widget_set_visible (identifier, has_subject);
  if (!has_subject)
    adw_combo_row_set_selected (ADW_COMBO_ROW (identifier), 0);
}

void
lg_build_dataset_form (LgForm *form, gpointer data)
{
  const LgInputContext *context = data;
  const LgTable *table = get_table (context);
  LgDataset *dataset = context->input->dataset;
  guint types = 1U << LG_TYPE_DATETIME;
  g_autoptr (GPtrArray) timestamps = lg_table_list_columns (table, types);
  GtkWidget *subject, *identifier;

  lg_form_reshapes (
      lg_form_add_choice (form, _ ("Kind of Rows"), lg_dataset_types, 0, &dataset->type));
  if (dataset->type != LG_DATASET_PLAIN || dataset->created != NULL)
    lg_form_add_column (form, _ ("Created Timestamp"), table, types, _ ("None"), &dataset->created);
  lg_form_add_column (form, _ ("Updated Timestamp"), table, types, _ ("None"), &dataset->updated);
  if (timestamps->len == 0)
    lg_form_add_note (form,
                      _ ("A timestamp is a column of dates with times, and this table has none."));

  lg_form_add_group (form, NULL, NULL);
  subject = lg_form_add_text (form, _ ("Subject, Such As Contacts (Optional)"), &dataset->subject);
  identifier = lg_form_add_column (form, _ ("Shared Identifier"), table, 0, _ ("None"),
                                   &dataset->identifier);
  lg_form_add_note (form,
                    _ ("Datasets about one subject share its identifier, and no other field."));
  gtk_widget_set_visible (identifier, dataset->subject != NULL);
  g_signal_connect_object (subject, "changed", G_CALLBACK (on_subject_changed), identifier, 0);
}

char *
lg_input_describe_dataset (const LgInput *input)
{
  const LgDataset *dataset = input->dataset;
  const char *kind = _ (lg_dataset_types[dataset->type].label);

  if (dataset->subject != NULL)
    /* Translators: Events about “contacts”. */
    return g_strdup_printf (_ ("%s about “%s”"), kind, dataset->subject);
  return g_strdup (dataset->type != LG_DATASET_PLAIN ? kind : _ ("Timestamps and subject, if any"));
}
