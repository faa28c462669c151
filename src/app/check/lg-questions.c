#include "check/lg-questions.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-spelling.h"
#include "widgets/lg-dialogs.h"

/* The rest wait their turn, so that the findings stay in sight. */
#define MAX_QUESTIONS 3

struct _LgQuestions
{
  AdwBin parent_instance;

  LgConfig *config;
  char *table;
  GtkBox *box;
  guint n_asked;
};

/* Attached to the button that gives it. */
typedef struct
{
  char *subject; /* a column with two readings, or a header */
  char *format;
  char decimal_mark;
  GtkDropDown *columns; /* for a header; its last choice ignores it */
} Answer;

static guint answered_signal;

G_DEFINE_FINAL_TYPE (LgQuestions, lg_questions, ADW_TYPE_BIN)

static void
answer_free (gpointer data)
{
  Answer *answer = data;

  g_free (answer->subject);
  g_free (answer->format);
  g_free (answer);
}

static void
on_answer_clicked (LgQuestions *self, GtkWidget *button)
{
  const Answer *answer = g_object_get_data (G_OBJECT (button), "lg-answer");
  g_autoptr (LgConfig) config = lg_config_copy (self->config);
  LgTable *table = lg_config_find_table (config, self->table);

  if (answer->columns != NULL)
    {
      GListModel *names = gtk_drop_down_get_model (answer->columns);
      guint chosen = gtk_drop_down_get_selected (answer->columns);

      lg_mappings_set (table->map, answer->subject,
                       chosen + 1 < g_list_model_get_n_items (names)
                           ? gtk_string_list_get_string (GTK_STRING_LIST (names), chosen)
                           : NULL);
    }
  else
    {
      LgColumn *column = lg_table_get_column (table, lg_table_find_column (table, answer->subject));

      g_free (column->format);
      column->format = g_strdup (answer->format);
      column->decimal_mark = answer->decimal_mark;
    }
  g_signal_emit (self, answered_signal, 0, config);
}

static Answer *
add_answer (LgQuestions *self, GtkBox *row, const char *label, const char *subject)
{
  GtkWidget *button = gtk_button_new_with_label (label);
  Answer *answer = g_new0 (Answer, 1);

  answer->subject = g_strdup (subject);
  g_object_set_data_full (G_OBJECT (button), "lg-answer", answer, answer_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_answer_clicked), self);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_box_append (row, button);
  return answer;
}

static GtkBox *
add_question (LgQuestions *self, const char *text)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *label = lg_wrapping_label_new (text, NULL);

  gtk_widget_set_hexpand (label, TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (row), "question");
  gtk_box_append (row, gtk_image_new_from_icon_name ("dialog-question-symbolic"));
  gtk_box_append (row, label);
  gtk_box_append (self->box, GTK_WIDGET (row));
  self->n_asked++;
  return row;
}

static void
ask_reading (LgQuestions *self, const LgTable *table, const LgAmbiguity *ambiguity)
{
  int index = lg_table_find_column (table, ambiguity->column);
  g_autoptr (GPtrArray) readings =
      index >= 0 ? lg_spelling_list_readings (lg_table_get_column (table, index)->type,
                                              lg_cell_from_string (ambiguity->example))
                 : NULL;
  g_autofree char *text = NULL;
  GtkBox *row;

  if (readings == NULL || readings->len < 2)
    return;
  text = g_strdup_printf (_("In “%s”, is %s %s or %s?"), ambiguity->column, ambiguity->example,
                             ((LgReading *) g_ptr_array_index (readings, 0))->label,
                             ((LgReading *) g_ptr_array_index (readings, 1))->label);
  row = add_question (self, text);
  for (guint i = 0; i < readings->len; i++)
    {
      const LgReading *reading = g_ptr_array_index (readings, i);
      Answer *answer = add_answer (self, row, reading->label, ambiguity->column);

      answer->format = g_strdup (reading->format);
      answer->decimal_mark = reading->decimal_mark;
    }
}

/* Returns: the share of neighbouring pairs of bytes that the two names have in common. */
static double
measure_likeness (const char *header, const char *column)
{
  g_autofree char *a = lg_text_dup_header_key (header);
  g_autofree char *b = lg_text_dup_header_key (column);
  guint n_shared = 0;

  for (const char *pair = a; pair[0] != '\0' && pair[1] != '\0'; pair++)
    n_shared += strstr (b, (char[]){ pair[0], pair[1], '\0' }) != NULL;
  return 2.0 * n_shared / (double) MAX (strlen (a) + strlen (b), 1);
}

static int
compare_likeness (gconstpointer a, gconstpointer b, gpointer header)
{
  double first = measure_likeness (header, *(const char *const *) a);
  double second = measure_likeness (header, *(const char *const *) b);

  return (first < second) - (first > second);
}

static void
ask_column (LgQuestions *self, const char *header, GPtrArray *missing)
{
  g_autofree char *text =
      g_strdup_printf (_("The table has no column “%s”. Is it one that was renamed?"), header);
  g_autofree char *name = g_strdup_printf (_("Column for “%s”"), header);
  g_autoptr (GPtrArray) likeliest = g_ptr_array_new ();
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkBox *row = add_question (self, text);
  GtkWidget *choice;

  g_ptr_array_extend (likeliest, missing, NULL, NULL);
  g_ptr_array_sort_with_data (likeliest, compare_likeness, (gpointer) header);
  for (guint i = 0; i < likeliest->len; i++)
    gtk_string_list_append (names, g_ptr_array_index (likeliest, i));
  gtk_string_list_append (names, _("No, Ignore It"));

  choice = gtk_drop_down_new (G_LIST_MODEL (names), NULL);
  gtk_widget_set_valign (choice, GTK_ALIGN_CENTER);
  lg_set_accessible_name (choice, name);
  gtk_box_append (row, choice);
  add_answer (self, row, _("Apply"), header)->columns = GTK_DROP_DOWN (choice);
}

void
lg_questions_ask (LgQuestions *self, LgConfig *config, const LgTableResult *result)
{
  const LgTable *table =
      config != NULL && result != NULL ? lg_config_find_table (config, result->name) : NULL;

  g_clear_pointer (&self->config, lg_config_unref);
  self->config = table != NULL ? lg_config_ref (config) : NULL;
  g_free (self->table);
  self->table = table != NULL ? g_strdup (table->name) : NULL;
  self->n_asked = 0;
  self->box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->box));

  if (table != NULL)
    {
      guint n_renamed = result->missing->len > 0 ? result->unknown->len : 0;

      for (guint i = 0; i < n_renamed && self->n_asked < MAX_QUESTIONS; i++)
        ask_column (self, g_ptr_array_index (result->unknown, i), result->missing);
      for (guint i = 0; i < result->ambiguous->len && self->n_asked < MAX_QUESTIONS; i++)
        ask_reading (self, table, g_ptr_array_index (result->ambiguous, i));
    }
  gtk_widget_set_visible (GTK_WIDGET (self), self->n_asked > 0);
}

static void
lg_questions_finalize (GObject *object)
{
  LgQuestions *self = LG_QUESTIONS (object);

  g_clear_pointer (&self->config, lg_config_unref);
  g_free (self->table);
  G_OBJECT_CLASS (lg_questions_parent_class)->finalize (object);
}

static void
lg_questions_class_init (LgQuestionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_questions_finalize;
  answered_signal = g_signal_new ("answered", LG_TYPE_QUESTIONS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
lg_questions_init (LgQuestions *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
