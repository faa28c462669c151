#include "pages/first-look/lg-suggestion-dialog.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-form-dialog.h"

#define OFFERED_IMPACTS                                                                            \
  (1u << LG_IMPACT_WARNING | 1u << LG_IMPACT_REMOVE_VALUE | 1u << LG_IMPACT_REMOVE_ROW             \
   | 1u << LG_IMPACT_FAIL_JOB)

typedef struct
{
  LgInspection *inspection;
  GPtrArray *suggestions;
  LgSuggestion *original;
  void (*saved) (gpointer owner);
  gpointer owner;

  LgSuggestion *draft;
  LgTable *table; /* the file's columns, to choose from */
  char *lines;    /* the draft's values, as typed */
  LgChoice types[LG_N_TYPES + 1];
} Edit;

static void
edit_free (gpointer data)
{
  Edit *edit = data;

  lg_suggestion_free (edit->draft);
  lg_table_free (edit->table);
  g_free (edit->lines);
  g_object_unref (edit->owner);
  g_ptr_array_unref (edit->suggestions);
  lg_inspection_unref (edit->inspection);
  g_free (edit);
}

static gboolean
has_lines (const LgSuggestion *suggestion)
{
  return suggestion->kind == LG_SUGGESTION_LOOKUP || suggestion->kind == LG_SUGGESTION_NULLS;
}

static void
build_settings (LgForm *form, Edit *edit)
{
  LgSuggestion *draft = edit->draft;

  switch (draft->kind)
    {
    case LG_SUGGESTION_KEY:
      lg_form_add_columns (form, _ ("Key"), _ ("Together, these tell the rows apart."), edit->table,
                           draft->texts);
      break;
    case LG_SUGGESTION_TYPE:
      lg_form_add_choice (form, _ ("Type"), edit->types, 0, &draft->type);
      break;
    case LG_SUGGESTION_NULLS:
    case LG_SUGGESTION_LOOKUP:
      lg_form_add_group (form, _ ("Values"), _ ("Write one on each line."));
      lg_form_add_lines (form, _ ("Values"), &edit->lines);
      break;
    case LG_SUGGESTION_RANGE:
      lg_form_add_text (form, _ ("Lowest"), &LG_RANGE_RULE (draft->rule)->min.literal);
      lg_form_add_text (form, _ ("Highest"), &LG_RANGE_RULE (draft->rule)->max.literal);
      break;
    case LG_SUGGESTION_PATTERN:
      lg_form_add_text (form, _ ("Pattern"), &LG_PATTERN_RULE (draft->rule)->pattern);
      break;
    case LG_SUGGESTION_ORDER:
      lg_form_add_column (form, _ ("Not Before"), edit->table, draft->types, NULL,
                          &LG_RANGE_RULE (draft->rule)->min.column);
      break;
    case LG_SUGGESTION_STANDARD:
    case LG_SUGGESTION_FORMULA:
      lg_form_add_kind (form, draft->rule->kind, draft->rule, edit->table);
      break;
    case LG_SUGGESTION_GUARD:
      /* xgettext:no-c-format */
      lg_form_add_threshold (form, _ ("Threshold (100, or 2% of stored rows)"),
                             &draft->guard->threshold);
      break;
    default:
      break;
    }
}

static void
build (LgForm *form, gpointer data)
{
  Edit *edit = data;
  LgSuggestionKind kind = edit->draft->kind;
  g_autofree char *title = lg_suggestion_dup_title (edit->original, edit->inspection);

  lg_form_add_group (form, title, edit->draft->evidence);
  build_settings (form, edit);
  if (kind == LG_SUGGESTION_KEY || kind == LG_SUGGESTION_NULLS || kind == LG_SUGGESTION_GUARD)
    return;
  lg_form_add_group (form, _ ("When a Row Breaks It"), NULL);
  lg_form_add_choice (form, _ ("Consequence"), lg_impacts, OFFERED_IMPACTS, &edit->draft->impact);
}

static void
take_lines (Edit *edit)
{
  g_auto (GStrv) lines = g_strsplit (edit->lines != NULL ? edit->lines : "", "\n", -1);
  GPtrArray *texts = edit->draft->texts;

  g_ptr_array_set_size (texts, 0);
  for (GStrv line = lines; *line != NULL; line++)
    if (*g_strstrip (*line) != '\0'
        && !g_ptr_array_find_with_equal_func (texts, *line, g_str_equal, NULL))
      g_ptr_array_add (texts, g_strdup (*line));
}

static void
swap (Edit *edit)
{
  LgSuggestion former = *edit->original;

  *edit->original = *edit->draft;
  *edit->draft = former;
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  Edit *edit = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LgConfig) config = NULL;

  if (has_lines (edit->draft))
    take_lines (edit);
  if (edit->draft->texts != NULL && edit->draft->texts->len == 0)
    {
      lg_form_dialog_tell (dialog, _ ("Give at least one, or cancel and untick the suggestion."),
                           TRUE);
      return;
    }
  edit->draft->ticked = TRUE;
  swap (edit);
  config = lg_suggest_build_config (edit->inspection, edit->suggestions, edit->table->name, NULL,
                                    &error);
  if (config == NULL)
    {
      swap (edit);
      lg_form_dialog_tell_error (dialog, error);
      return;
    }
  edit->saved (edit->owner);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

void
lg_suggestion_dialog_present (GtkWidget *parent, LgInspection *inspection, GPtrArray *suggestions,
                              LgSuggestion *suggestion, void (*saved) (gpointer owner),
                              gpointer owner)
{
  static const LgFormDialogType type = { build, submit, edit_free };
  g_autofree LgType *types = lg_suggestions_dup_types (suggestions, inspection);
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ ("Edit Suggestion"), _ ("_Apply"));
  g_autoptr (GString) lines = g_string_new (NULL);
  Edit *edit = g_new (Edit, 1);

  for (guint i = 0; has_lines (suggestion) && i < suggestion->texts->len; i++)
    g_string_append_printf (lines, "%s\n", (const char *) suggestion->texts->pdata[i]);
  *edit = (Edit){ lg_inspection_ref (inspection),
                  g_ptr_array_ref (suggestions),
                  suggestion,
                  saved,
                  g_object_ref (owner),
                  lg_suggestion_copy (suggestion),
                  lg_table_new ("extract"),
                  g_strdup (lines->str) };
  for (guint i = 0; i < inspection->profile->n_columns; i++)
    g_ptr_array_add (edit->table->columns,
                     lg_column_new (inspection->profile->columns[i].name, types[i]));
  for (LgType i = 0; i < LG_N_TYPES; i++)
    edit->types[i] = (LgChoice){ lg_type_get_name (i), lg_type_get_label (i) };
  g_object_set (dialog, "default-height", 500, NULL);
  lg_form_dialog_present (dialog, &type, edit);
}
