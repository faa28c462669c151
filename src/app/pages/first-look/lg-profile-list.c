#include "pages/first-look/lg-profile-list.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"

#define N_COMMONEST 4
#define BAR_HEIGHT 48

typedef struct
{
  LgInspection *inspection;
  GPtrArray *suggestions;
  LgType *types;
} Columns;

static GtkWidget *
create_line (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "max-width-chars",
                                   1, "hexpand", TRUE, "tooltip-text", text, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

static GtkBox *
create_part (void)
{
  return g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 1,
                       "valign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
}

static void
on_type_chosen (GtkDropDown *choice, GParamSpec *pspec, Columns *columns)
{
  guint index = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (choice), "column"));

  columns->types[index] = (LgType) gtk_drop_down_get_selected (choice);
  lg_suggestions_set_type (columns->suggestions, index, columns->types[index]);
  gtk_widget_activate_action (GTK_WIDGET (choice), "look.retyped", "s", "columns");
}

static GtkWidget *
create_type_choice (Columns *columns, guint index)
{
  g_autofree char *name =
      g_strdup_printf (_ ("Type of “%s”"), columns->inspection->profile->columns[index].name);
  const char *labels[LG_N_TYPES + 1] = { NULL };
  GtkWidget *choice;

  for (LgType type = 0; type < LG_N_TYPES; type++)
    labels[type] = lg_type_get_label (type);
  choice = gtk_drop_down_new_from_strings (labels);
  g_object_set (choice, "selected", (guint) columns->types[index], "halign", GTK_ALIGN_START,
                "width-request", 160, "margin-top", 2, "margin-bottom", 2, NULL);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (choice), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  lg_set_accessible_name (choice, name);
  g_object_set_data (G_OBJECT (choice), "column", GUINT_TO_POINTER (index));
  g_signal_connect (choice, "notify::selected", G_CALLBACK (on_type_chosen), columns);
  return choice;
}

static GtkWidget *
create_facts (Columns *columns, guint index)
{
  const LgColumnProfile *column = &columns->inspection->profile->columns[index];
  const LgHabits *habits = &columns->inspection->habits[index];
  GtkBox *part = create_part ();
  g_autofree char *n_empty = lg_count_format (column->n_empty);
  g_autofree char *n_distinct = lg_count_format (column->n_distinct);
  g_autofree char *n_strays = lg_count_format (habits->n_misfits);
  g_autofree char *counts =
      column->distinct_is_exact
          ? g_strdup_printf (_ ("%s distinct, %s empty"), n_distinct, n_empty)
          : g_strdup_printf (_ ("About %s distinct, %s empty"), n_distinct, n_empty);

  gtk_box_append (part, create_line (column->name, "heading"));
  gtk_box_append (part, create_type_choice (columns, index));
  gtk_box_append (part, create_line (counts, "note"));
  if (habits->misfit != NULL)
    {
      g_autofree char *strays = g_strdup_printf (
          ngettext ("%s does not fit: “%s”", "%s do not fit, such as “%s”", habits->n_misfits),
          n_strays, habits->misfit);
      GtkWidget *line = create_line (strays, "error");

      gtk_widget_add_css_class (line, "caption");
      gtk_box_append (part, line);
    }
  return GTK_WIDGET (part);
}

static GtkWidget *
create_bar (const LgFrequency *tally, guint32 highest)
{
  g_autofree char *count = lg_count_format (tally->count);
  g_autofree char *words = g_strdup_printf ("%s: %s", tally->label, count);
  int height = (int) ((guint64) tally->count * BAR_HEIGHT / MAX (highest, 1));
  GtkWidget *slot = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, "tooltip-text", words,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

  lg_set_accessible_name (slot, words);
  gtk_box_append (GTK_BOX (slot),
                  g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, "valign", GTK_ALIGN_END,
                                "height-request", tally->count > 0 ? MAX (height, 2) : 0,
                                "css-classes", (const char *[]){ "bar", NULL }, NULL));
  return slot;
}

static GtkWidget *
create_histogram (const LgColumnProfile *column)
{
  GtkBox *part = create_part ();
  GtkBox *bars;
  g_autofree char *caption = NULL;
  guint32 highest = 0;

  if (column->histogram->len == 0)
    return GTK_WIDGET (part);
  bars = g_object_new (GTK_TYPE_BOX, "spacing", 2, "height-request", BAR_HEIGHT, "css-classes",
                       (const char *[]){ "histogram", "horizontal", NULL }, NULL);
  for (guint i = 0; i < column->histogram->len; i++)
    highest = MAX (highest, g_array_index (column->histogram, LgFrequency, i).count);
  for (guint i = 0; i < column->histogram->len; i++)
    gtk_box_append (bars, create_bar (&g_array_index (column->histogram, LgFrequency, i), highest));

  if (column->min != NULL)
    caption = g_strdup_printf (_ ("%s to %s"), column->min, column->max);
  else if (column->histogram->len == 1)
    caption =
        g_strdup_printf (_ ("Length %s"), g_array_index (column->histogram, LgFrequency, 0).label);
  else
    caption = g_strdup (_ ("Length of the text, short to long"));
  gtk_widget_set_visible (GTK_WIDGET (bars), column->histogram->len > 1);
  gtk_box_append (part, GTK_WIDGET (bars));
  gtk_box_append (part, create_line (caption, "note"));
  return GTK_WIDGET (part);
}

static GtkWidget *
create_commonest (const LgColumnProfile *column)
{
  GtkBox *part = create_part ();

  if (column->commonest->len > N_COMMONEST && column->distinct_is_exact
      && g_array_index (column->commonest, LgFrequency, 0).count == 1)
    {
      gtk_box_append (part, create_line (column->n_distinct == column->n_values
                                             ? _ ("No value repeats")
                                             : _ ("Hardly any value repeats"),
                                         "note"));
      return GTK_WIDGET (part);
    }
  for (guint i = 0; i < MIN (column->commonest->len, N_COMMONEST); i++)
    {
      const LgFrequency *tally = &g_array_index (column->commonest, LgFrequency, i);
      g_autofree char *count = lg_count_format (tally->count);
      g_autofree char *times = g_strdup_printf ("× %s", count);
      GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));

      gtk_box_append (line, create_line (tally->label, "caption"));
      gtk_box_append (line, g_object_new (GTK_TYPE_LABEL, "label", times, "css-classes",
                                          (const char *[]){ "note", "numeric", NULL }, NULL));
      gtk_box_append (part, GTK_WIDGET (line));
    }
  return GTK_WIDGET (part);
}

static void
bind_column (GtkListItemFactory *factory, GtkListItem *item, Columns *columns)
{
  guint index = gtk_list_item_get_position (item);
  const LgColumnProfile *column = &columns->inspection->profile->columns[index];
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 24, "homogeneous", TRUE, NULL);

  gtk_box_append (row, create_facts (columns, index));
  gtk_box_append (row, create_histogram (column));
  gtk_box_append (row, create_commonest (column));
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

GtkWidget *
lg_look_list_new (const char *name, gpointer model, GtkListItemFactory *factory)
{
  GtkWidget *view = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (model)), factory);

  gtk_list_view_set_show_separators (GTK_LIST_VIEW (view), TRUE);
  gtk_widget_add_css_class (view, "look-list");
  lg_set_accessible_name (view, name);
  return view;
}

static void
columns_free (gpointer data, GClosure *closure)
{
  Columns *columns = data;

  g_ptr_array_unref (columns->suggestions);
  lg_inspection_unref (columns->inspection);
  g_free (columns->types);
  g_free (columns);
}

GtkWidget *
lg_profile_list_new (LgInspection *inspection, GPtrArray *suggestions)
{
  const LgProfile *profile = inspection->profile;
  Columns columns = { lg_inspection_ref (inspection), g_ptr_array_ref (suggestions),
                      lg_suggestions_dup_types (suggestions, inspection) };
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkStringList *names = gtk_string_list_new (NULL);

  for (guint i = 0; i < profile->n_columns; i++)
    gtk_string_list_append (names, profile->columns[i].name);
  g_signal_connect_data (factory, "bind", G_CALLBACK (bind_column),
                         g_memdup2 (&columns, sizeof columns), columns_free, 0);
  return lg_look_list_new (_ ("Column Profiles"), names, factory);
}
