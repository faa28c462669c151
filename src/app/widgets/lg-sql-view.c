#include "widgets/lg-sql-view.h"

#include "widgets/lg-basics.h"
#include "widgets/lg-sql-words.h"

struct _LgSqlView
{
  GtkSourceView parent_instance;

  LgSqlWords *words; /* NULL in another language */
  const char *language;
  GtkTextTag *error_tag;
  gboolean is_setting_text;
};

G_DEFINE_FINAL_TYPE (LgSqlView, lg_sql_view, GTK_SOURCE_TYPE_VIEW)

static guint changed_signal;

static GtkTextBuffer *
get_buffer (LgSqlView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

GtkWidget *
lg_sql_view_new (const char *label)
{
  GtkWidget *self = g_object_new (LG_TYPE_SQL_VIEW, NULL);

  lg_set_accessible_name (self, label);
  return self;
}

void
lg_sql_view_set_text (LgSqlView *self, const char *text)
{
  GtkSourceCompletion *completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (self));

  self->is_setting_text = TRUE;
  gtk_source_completion_block_interactive (completion);
  gtk_text_buffer_set_text (get_buffer (self), text != NULL ? text : "", -1);
  gtk_source_completion_unblock_interactive (completion);
  self->is_setting_text = FALSE;
}

void
lg_sql_view_insert (LgSqlView *self, const char *text, gboolean replace_all)
{
  GtkSourceCompletion *completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (self));
  GtkTextBuffer *buffer = get_buffer (self);
  GtkTextIter start, end;

  if (replace_all)
    gtk_text_buffer_get_bounds (buffer, &start, &end);
  else
    gtk_text_buffer_get_selection_bounds (buffer, &start, &end);
  gtk_source_completion_block_interactive (completion);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, text, -1);
  gtk_text_buffer_end_user_action (buffer);
  gtk_source_completion_unblock_interactive (completion);
}

char *
lg_sql_view_dup_text (LgSqlView *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (get_buffer (self), &start, &end);
  return gtk_text_iter_get_text (&start, &end);
}

void
lg_sql_view_set_words (LgSqlView *self, const char *const *words)
{
  lg_sql_words_set_names (self->words, words);
}

static gboolean
ends_word (gunichar character, gpointer data)
{
  return !g_unichar_isalnum (character) && character != '_' && character != '"';
}

void
lg_sql_view_mark_error (LgSqlView *self, int offset)
{
  GtkTextBuffer *buffer = get_buffer (self);
  g_autofree char *text = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag (buffer, self->error_tag, &start, &end);
  if (offset < 0)
    return;

  text = lg_sql_view_dup_text (self);
  gtk_text_buffer_get_iter_at_offset (buffer, &start, g_utf8_strlen (text, offset));
  end = start;
  if (gtk_text_iter_is_end (&start))
    gtk_text_iter_backward_char (&start);
  else
    gtk_text_iter_forward_find_char (&end, ends_word, NULL, NULL);
  gtk_text_buffer_apply_tag (buffer, self->error_tag, &start, &end);
}

/* Only once it is shown: loading a language takes 50 ms, and many views are never looked at. */
static void
highlight (LgSqlView *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_source_buffer_set_language (
        GTK_SOURCE_BUFFER (get_buffer (self)),
        gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (),
                                                  self->language));
}

void
lg_sql_view_set_language (LgSqlView *self, const char *id)
{
  self->language = g_intern_string (id);
  highlight (self);
  if (self->words != NULL)
    gtk_source_completion_remove_provider (gtk_source_view_get_completion (GTK_SOURCE_VIEW (self)),
                                           GTK_SOURCE_COMPLETION_PROVIDER (self->words));
  g_clear_object (&self->words);
}

static void
on_edited (LgSqlView *self)
{
  lg_sql_view_mark_error (self, -1);
  if (!self->is_setting_text)
    g_signal_emit (self, changed_signal, 0);
}

static void
follow_style (LgSqlView *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (get_buffer (self)),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
}

static void
lg_sql_view_constructed (GObject *object)
{
  LgSqlView *self = LG_SQL_VIEW (object);
  GtkSourceCompletion *completion;

  G_OBJECT_CLASS (lg_sql_view_parent_class)->constructed (object);

  completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (self));
  g_object_set (completion, "show-icons", FALSE, "select-on-show", TRUE, NULL);
  gtk_source_completion_add_provider (completion, GTK_SOURCE_COMPLETION_PROVIDER (self->words));
  self->error_tag = gtk_text_buffer_create_tag (
      get_buffer (self), NULL, "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
      &(GdkRGBA){ 0.88f, 0.11f, 0.14f, 1 }, "background-rgba",
      &(GdkRGBA){ 0.88f, 0.11f, 0.14f, 0.18f }, NULL);
  self->language = "sql";
  g_signal_connect (self, "map", G_CALLBACK (highlight), NULL);
  follow_style (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_buffer (self), "changed", G_CALLBACK (on_edited), self,
                           G_CONNECT_SWAPPED);
}

static void
lg_sql_view_finalize (GObject *object)
{
  g_clear_object (&LG_SQL_VIEW (object)->words);
  G_OBJECT_CLASS (lg_sql_view_parent_class)->finalize (object);
}

static void
lg_sql_view_class_init (LgSqlViewClass *klass)
{
  gtk_source_init ();
  G_OBJECT_CLASS (klass)->constructed = lg_sql_view_constructed;
  G_OBJECT_CLASS (klass)->finalize = lg_sql_view_finalize;
  changed_signal = g_signal_new ("changed", LG_TYPE_SQL_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_sql_view_init (LgSqlView *self)
{
  self->words = g_object_new (LG_TYPE_SQL_WORDS, NULL);
  g_object_set (self, "monospace", TRUE, "accepts-tab", FALSE, "auto-indent", TRUE, "wrap-mode",
                GTK_WRAP_WORD_CHAR, "top-margin", 8, "bottom-margin", 8, "left-margin", 10,
                "right-margin", 10, NULL);
}
