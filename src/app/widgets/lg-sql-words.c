#include "widgets/lg-sql-words.h"

#include "store/lg-query-text.h"

#define LG_TYPE_SQL_WORD (lg_sql_word_get_type ())
G_DECLARE_FINAL_TYPE (LgSqlWord, lg_sql_word, LG, SQL_WORD, GObject)

struct _LgSqlWord
{
  GObject parent_instance;

  char *folded;
  char *text; /* as it is inserted */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (LgSqlWord, lg_sql_word, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void
lg_sql_word_finalize (GObject *object)
{
  g_free (LG_SQL_WORD (object)->folded);
  g_free (LG_SQL_WORD (object)->text);
  G_OBJECT_CLASS (lg_sql_word_parent_class)->finalize (object);
}

static void
lg_sql_word_class_init (LgSqlWordClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_sql_word_finalize;
}

static void
lg_sql_word_init (LgSqlWord *self)
{
}

struct _LgSqlWords
{
  GObject parent_instance;

  GPtrArray *words; /* LgSqlWord */
};

static void provider_init (GtkSourceCompletionProviderInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LgSqlWords, lg_sql_words, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                      provider_init))

static const char built_in_words[] =
    "BETWEEN CASE CAST CURRENT_DATE DESC DISTINCT ELSE EXCEPT EXISTS FROM GROUP HAVING INTERSECT "
    "JOIN LEFT LIKE LIMIT NULL ORDER OVER PARTITION REGEXP REGEXP_LIKE SELECT THEN UNION USING "
    "WHEN WHERE WITH abs avg casefold coalesce count date datetime decimal_cmp group_concat "
    "instr julianday length lower max min nullif replace round strftime substr sum trim upper";

/* Takes @text. */
static void
add_word (LgSqlWords *self, const char *name, char *text)
{
  LgSqlWord *word = g_object_new (LG_TYPE_SQL_WORD, NULL);

  word->folded = g_utf8_casefold (name, -1);
  word->text = text;
  g_ptr_array_add (self->words, word);
}

void
lg_sql_words_set_names (LgSqlWords *self, const char *const *names)
{
  g_auto (GStrv) built_in = g_strsplit (built_in_words, " ", -1);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  g_ptr_array_set_size (self->words, 0);
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    if (g_hash_table_add (seen, (gpointer) names[i]))
      add_word (self, names[i], lg_query_dup_name (names[i]));
  for (guint i = 0; built_in[i] != NULL; i++)
    add_word (self, built_in[i], g_strdup (built_in[i]));
}

/* A word that is typed in full ends the list, so that Enter starts a new line. */
static void
refilter (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GListModel *model)
{
  GPtrArray *words = LG_SQL_WORDS (provider)->words;
  g_autofree char *typed = gtk_source_completion_context_get_word (context);
  g_autofree char *prefix = g_utf8_casefold (typed, -1);
  g_autoptr (GPtrArray) matches = g_ptr_array_new ();
  gboolean requested = gtk_source_completion_context_get_activation (context)
                       == GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;

  for (guint i = 0; i < words->len && (requested || g_utf8_strlen (prefix, -1) > 2); i++)
    {
      LgSqlWord *word = g_ptr_array_index (words, i);

      if (!requested && g_str_equal (word->folded, prefix))
        {
          g_ptr_array_set_size (matches, 0);
          break;
        }
      if (g_str_has_prefix (word->folded, prefix))
        g_ptr_array_add (matches, word);
    }
  g_list_store_splice (G_LIST_STORE (model), 0, g_list_model_get_n_items (model), matches->pdata,
                       matches->len);
}

static void
populate_async (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (provider, cancellable, callback, data);
  GListModel *model = G_LIST_MODEL (g_list_store_new (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL));

  refilter (provider, context, model);
  g_task_return_pointer (task, model, g_object_unref);
}

static GListModel *
populate_finish (GtkSourceCompletionProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
display (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
         GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
  gboolean is_word =
      gtk_source_completion_cell_get_column (cell) == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT;

  gtk_source_completion_cell_set_text (cell, is_word ? LG_SQL_WORD (proposal)->text : NULL);
}

static void
activate (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GtkSourceCompletionProposal *proposal)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (gtk_source_completion_context_get_buffer (context));
  const char *text = LG_SQL_WORD (proposal)->text;
  GtkTextIter start, end, before;

  gtk_source_completion_context_get_bounds (context, &start, &end);
  before = start;
  if (text[0] == '"' && gtk_text_iter_backward_char (&before)
      && gtk_text_iter_get_char (&before) == '"')
    start = before;
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, text, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static void
provider_init (GtkSourceCompletionProviderInterface *iface)
{
  iface->populate_async = populate_async;
  iface->populate_finish = populate_finish;
  iface->refilter = refilter;
  iface->display = display;
  iface->activate = activate;
}

static void
lg_sql_words_finalize (GObject *object)
{
  g_ptr_array_unref (LG_SQL_WORDS (object)->words);
  G_OBJECT_CLASS (lg_sql_words_parent_class)->finalize (object);
}

static void
lg_sql_words_class_init (LgSqlWordsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_sql_words_finalize;
}

static void
lg_sql_words_init (LgSqlWords *self)
{
  self->words = g_ptr_array_new_with_free_func (g_object_unref);
  lg_sql_words_set_names (self, NULL);
}
