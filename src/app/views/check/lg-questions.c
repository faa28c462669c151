#include "views/check/lg-questions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/lg-column-spelling.h"
#include "widgets/lg-basics.h"

/* The rest wait their turn, so that the findings stay in sight. */
#define MAX_QUESTIONS 2
#define MAX_RIVALS 30
#define SAME_PLACE_WEIGHT 0.3

struct _LgQuestions
{
  AdwBin parent_instance;

  LgConfig *config;
  char *table;
  GtkBox *box;
  guint n_asked;
};

/* The button that gives it owns it. */
typedef struct
{
  LgQuestions *asker;
  char *subject;        /* a column with two readings, or a header */
  LgReading reading;    /* without its label */
  GtkDropDown *columns; /* for a header; its last choice ignores it */
} Answer;

typedef struct
{
  const char *column;
  double lead; /* of a header's claim to it, over the best other header's */
} Candidate;

static guint answered_signal;

G_DEFINE_FINAL_TYPE (LgQuestions, lg_questions, ADW_TYPE_BIN)

static void
answer_free (gpointer data, GClosure *closure)
{
  Answer *answer = data;

  g_free (answer->subject);
  g_free (answer->reading.format);
  g_free (answer);
}

static void
on_answer_clicked (const Answer *answer)
{
  LgQuestions *self = answer->asker;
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

      lg_column_take_reading (column, table, &answer->reading);
    }

  /* A second answer would start from the old configuration, and so take this one back. */
  gtk_widget_set_sensitive (GTK_WIDGET (self->box), FALSE);
  g_signal_emit (self, answered_signal, 0, config);
}

static Answer *
add_answer (LgQuestions *self, GtkBox *row, const char *label, const char *subject)
{
  GtkWidget *button = gtk_button_new_with_label (label);
  Answer *answer = g_new0 (Answer, 1);

  answer->asker = self;
  answer->subject = g_strdup (subject);
  g_signal_connect_data (button, "clicked", G_CALLBACK (on_answer_clicked), answer, answer_free,
                         G_CONNECT_SWAPPED);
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
  const LgColumn *column = index >= 0 ? lg_table_get_column (table, index) : NULL;
  LgSpelling spelling =
      column != NULL ? lg_column_get_spelling (column, table, 0) : (LgSpelling){ 0 };
  g_autoptr (GPtrArray) readings =
      lg_spelling_list_readings_in (&spelling, lg_cell_from_string (ambiguity->example));
  g_autofree char *text = NULL;
  GtkBox *row;

  if (readings->len < 2)
    return;
  if (readings->len > 2)
    text =
        g_strdup_printf (_ ("In “%s”, which day is “%s”?"), ambiguity->column, ambiguity->example);
  else
    text =
        g_strdup_printf (_ ("In “%s”, does “%s” mean %s or %s?"), ambiguity->column,
                         ambiguity->example, ((LgReading *) g_ptr_array_index (readings, 0))->label,
                         ((LgReading *) g_ptr_array_index (readings, 1))->label);
  row = add_question (self, text);
  for (guint i = 0; i < readings->len; i++)
    {
      const LgReading *reading = g_ptr_array_index (readings, i);
      Answer *answer = add_answer (self, row, reading->label, ambiguity->column);

      answer->reading =
          (LgReading){ NULL, g_strdup (reading->format), reading->decimal_mark, reading->order };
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

/* A renamed column tends to keep part of its name, or its place. */
static double
measure_kinship (const LgTable *table, const LgTableResult *result, const char *header,
                 const char *column)
{
  guint place = lg_table_find_column (table, column);
  const LgMapping *there = place < result->headers->len ? result->headers->pdata[place] : NULL;

  return measure_likeness (header, column)
         + (there != NULL && g_str_equal (there->header, header) ? SAME_PLACE_WEIGHT : 0);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  double first = ((const Candidate *) a)->lead;
  double second = ((const Candidate *) b)->lead;

  return (first < second) - (first > second);
}

/* Returns: (transfer full): a Candidate for each missing column, the likeliest first. */
static GArray *
rank_columns (const LgTable *table, const LgTableResult *result, const char *header)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  for (guint c = 0; c < result->missing->len; c++)
    {
      Candidate candidate = { .column = g_ptr_array_index (result->missing, c) };
      double rival = 0;

      for (guint h = 0; h < MIN (result->unknown->len, MAX_RIVALS); h++)
        {
          const char *other = g_ptr_array_index (result->unknown, h);

          if (!g_str_equal (other, header))
            rival = fmax (rival, measure_kinship (table, result, other, candidate.column));
        }
      candidate.lead = measure_kinship (table, result, header, candidate.column) - rival;
      g_array_append_val (candidates, candidate);
    }
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

static void
ask_column (LgQuestions *self, const LgTable *table, const LgTableResult *result,
            const char *header)
{
  g_autofree char *text =
      g_strdup_printf (_ ("The table has no column “%s”. Is it one that was renamed?"), header);
  g_autofree char *name = g_strdup_printf (_ ("Column for “%s”"), header);
  g_autoptr (GArray) candidates = rank_columns (table, result, header);
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkBox *row = add_question (self, text);
  GtkWidget *choice;

  for (guint i = 0; i < candidates->len; i++)
    gtk_string_list_append (names, g_array_index (candidates, Candidate, i).column);
  gtk_string_list_append (names, _ ("No, Ignore It"));

  choice = gtk_drop_down_new (G_LIST_MODEL (names), NULL);
  if (g_array_index (candidates, Candidate, 0).lead < 0)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), candidates->len);
  gtk_widget_set_valign (choice, GTK_ALIGN_CENTER);
  lg_set_accessible_name (choice, name);
  gtk_box_append (row, choice);
  add_answer (self, row, _ ("Apply"), header)->columns = GTK_DROP_DOWN (choice);
}

void
lg_questions_ask (LgQuestions *self, LgConfig *config, const LgTableResult *result)
{
  const LgTable *table = lg_config_find_table (config, result->name);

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
        ask_column (self, table, result, g_ptr_array_index (result->unknown, i));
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
